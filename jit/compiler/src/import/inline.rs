//! Inlining: a callee's IL is imported in place of the call.
//!
//! The callee is translated by an importer of its own, into blocks that nothing leads to yet.
//! They are attached only if it gets through, so abandoning an inline needs no undoing, and the
//! call is then made with the very arguments that were folded for the callee.

use super::inline_policy::Heat;
use super::variables::Variable;
use super::{ImportBuffers, Importer, Item, Step, invalid};
use crate::host::{CallInfo, Dispatch, InlineCandidate, MethodHandle, MethodInfo};
use crate::ir::{Block, Builder, Slot, ValueType};
use crate::{Pass, Transformation};

/// A callee's locals join the frame of a caller that may be recursive.
const MAX_LOCAL_BYTES: u32 = 1024;

/// The call that an importer's method is being inlined at.
pub struct InlineSite<'a> {
    pub caller: MethodHandle,
    /// Where the caller is itself being inlined.
    pub outer: Option<&'a InlineSite<'a>>,
    pub heat: Heat,
}

/// Where an inlined method's returns lead.
#[derive(Clone, Copy)]
pub enum Exit {
    /// The only `ret` leaves its block open, for the caller to go on in.
    Open(Block, Option<Item>),
    /// All jump to this block, and leave the result in its parameter or in the slot.
    Joined(Block, Option<Slot>),
}

impl Importer<'_> {
    pub(super) fn inline_candidate(&self, call: &CallInfo) -> Option<InlineCandidate> {
        if !self.options.runs(Pass::Inline) || !matches!(call.dispatch, Dispatch::Static(_)) {
            return None;
        }
        self.host.inline_candidate(self.method, call.callee?)
    }

    /// Returns whether the callee now stands in place of the call, with its result pushed.
    /// `args` has no hidden context.
    pub(super) fn try_inline(
        &mut self,
        candidate: InlineCandidate,
        call: &CallInfo,
        args: &[Item],
    ) -> bool {
        let Some(choice) = self.choose_to_inline(candidate, call, args) else { return false };
        let Ok(info) = self.host.method_info(candidate.method) else { return false };
        if !self.can_share_frame(&info) || info.signature.params.len() != args.len() {
            return false;
        }
        self.pay_for(choice);
        let mut buffers = self.state.inlinee.take().unwrap_or_default();
        let entry = self.extra_block(self.current_region());
        let site = InlineSite { caller: self.method, outer: self.site, heat: choice.heat };
        let outcome =
            self.import_inlinee(candidate.method, &info, &site, args, entry, &mut buffers);
        self.state.inlinee = Some(buffers);
        let Ok(exit) = outcome else {
            self.ir.function.count(Transformation::AbandonInline);
            return false;
        };
        self.ir.function.count(Transformation::Inline);
        self.ir.function.append_block(self.ir.block, entry);
        self.resume_after(exit, entry, &info);
        true
    }

    fn can_share_frame(&self, callee: &MethodInfo<'_>) -> bool {
        let sizes =
            callee.locals.iter().map(|local| u64::from(local.ty.size(self.ir.pointer_size)));
        callee.clauses.is_empty()
            && callee.monitor.is_none()
            && !callee.locals.iter().any(|local| local.pinned)
            && sizes.sum::<u64>() <= MAX_LOCAL_BYTES.into()
    }

    fn import_inlinee(
        &mut self,
        method: MethodHandle,
        info: &MethodInfo<'_>,
        site: &InlineSite<'_>,
        args: &[Item],
        entry: Block,
        state: &mut ImportBuffers,
    ) -> Step<Option<Exit>> {
        let region = self.current_region();
        if state.scan.run(info).is_err()
            || state.scan.needs_own_frame
            || state.scopes.build(info, region).is_err()
        {
            return invalid("the callee cannot be inlined");
        }
        state.widened.clear();
        state.start_round();
        state.initialised.extend_from_slice(&self.state.initialised);
        let mut callee = Importer {
            method,
            info,
            ir: Builder { function: &mut *self.ir.function, block: entry, ..self.ir },
            state,
            site: Some(site),
            exit: None,
            offset: 0,
            scope: super::Scope::METHOD,
            prefixes: Default::default(),
            lock: None,
            has_borrowed_structs: false,
            needs_another_round: false,
            loaded_function: None,
            ..*self
        };
        callee.bind_arguments(args)?;
        callee.add_inlined_locals()?;
        if let Some(init) = info.class_init {
            callee.run_class_constructor(init)?;
        }
        callee.translate_from_start()?;
        if callee.needs_another_round {
            invalid("paths meet with values of unequal width")
        } else {
            Ok(callee.exit)
        }
    }

    /// An argument that the callee only reads is the caller's value. Any other gets a slot.
    fn bind_arguments(&mut self, args: &[Item]) -> Step {
        for (index, (&arg, ty)) in args.iter().zip(&self.info.signature.params).enumerate() {
            let is_borrowed = matches!(arg, Item::Struct { borrowed: true, .. });
            let variable = if self.state.scan.variables[index].is_read_only() && !is_borrowed {
                Variable::Item(self.as_received(arg, ty)?)
            } else {
                let slot = self.ir.add_slot(ty.clone());
                let place = self.slot_place(slot);
                self.store(place, ty, arg)?;
                Variable::in_slot(slot)
            };
            self.state.variables.push(variable);
        }
        Ok(())
    }

    /// What arrives when `item` travels as a `ty`, to a callee or back from one.
    fn as_received(&mut self, item: Item, ty: &ValueType) -> Step<Item> {
        let value = self.operand_of(item, ty)?;
        Ok(match (item, ty) {
            (Item::Scalar { non_null, class, .. }, &ValueType::Scalar(scalar)) => {
                let value = self.ir.narrow(value, scalar);
                Item::Scalar { value: self.ir.retype(value, scalar.ty()), non_null, class }
            }
            _ => item,
        })
    }

    /// The prolog zeroes a slot once, and an inlined body may run many times.
    fn add_inlined_locals(&mut self) -> Step {
        for local in &self.info.locals {
            let slot = self.ir.add_slot(local.ty.clone());
            self.state.variables.push(Variable::in_slot(slot));
            if self.info.init_locals {
                let place = self.slot_place(slot);
                self.zero(place, &local.ty)?;
            }
        }
        Ok(())
    }

    pub(super) fn return_to_caller(&mut self) -> Step {
        let result_type = self.info.signature.result.as_ref();
        let result = match result_type {
            Some(ty) => {
                let item = self.pop_item()?;
                Some(self.as_received(item, ty)?)
            }
            None => None,
        };
        self.require_empty_stack()?;
        if self.state.scan.returns == 1 {
            self.exit = Some(Exit::Open(self.ir.block, result));
            return Ok(());
        }
        let (join, slot) = match self.exit {
            Some(Exit::Joined(join, slot)) => (join, slot),
            _ => {
                let join = self.extra_block(self.current_region());
                if let Some(ValueType::Scalar(scalar)) = result_type {
                    self.ir.function.add_param(join, scalar.ty());
                }
                let struct_type = result_type.filter(|ty| matches!(ty, ValueType::Struct(_)));
                (join, struct_type.map(|ty| self.ir.add_slot(ty.clone())))
            }
        };
        self.exit = Some(Exit::Joined(join, slot));
        match (result.zip(result_type), slot) {
            (Some((item, ty)), Some(slot)) => {
                let place = self.slot_place(slot);
                self.store(place, ty, item)?;
                self.ir.jump(join, &[]);
            }
            (Some((item, _)), None) => self.ir.jump(join, &[self.scalar_of(item)?]),
            (None, _) => self.ir.jump(join, &[]),
        }
        Ok(())
    }

    /// Moves to where the callee returns. Its `entry` has become part of the current block.
    fn resume_after(&mut self, exit: Option<Exit>, entry: Block, callee: &MethodInfo<'_>) {
        let result = match exit {
            Some(Exit::Open(block, result)) => {
                if block != entry {
                    self.ir.block = block;
                }
                result
            }
            Some(Exit::Joined(join, slot)) => {
                self.ir.block = join;
                let param = self.ir.function.block_params(join).first().copied();
                param.map(Item::scalar).or_else(|| slot.map(|slot| self.take_temporary(slot)))
            }
            // Every path throws, so the rest of the caller's block goes where nothing leads.
            None => {
                self.ir.function.blocks[self.ir.block].cold |= self.ir.function.blocks[entry].cold;
                self.ir.block = self.extra_block(self.current_region());
                callee.signature.result.clone().map(|ty| {
                    let slot = self.ir.add_slot(ty);
                    self.take_temporary(slot)
                })
            }
        };
        if let Some(item) = result {
            self.push_item(item);
        }
    }
}
