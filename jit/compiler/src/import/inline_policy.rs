//! Decides which calls are worth inlining.
//!
//! Inlining saves one call and costs the callee's size, in code and in compile time. So a callee
//! is weighed by how much it would grow its caller, against an allowance that depends on how often
//! the call is likely to run and on what the optimiser could then do.

use super::scopes::Scope;
use super::{Importer, Item};
use crate::StressMode;
use crate::host::{CALL_SIZE, CallInfo, Dispatch, Estimate, InlineCandidate};
use crate::ir::{Funclet, HandlerKind, Op, ValueType};

/// The estimated bytes that passing one argument takes.
const ARGUMENT_SIZE: u32 = 2;
/// Growth up to this is free: the callee is a wrapper or an accessor.
const FREE_GROWTH: u32 = 6;
/// A constant argument may decide the callee's branches.
const CONSTANT_BONUS: u32 = 16;
/// Only inlining lets a struct that is passed or returned stay in registers.
const STRUCT_BONUS: u32 = 32;
/// With more calls than this left in the callee, saving one matters little.
const FEW_CALLS: u8 = 2;
/// Under stress, any callee up to this many bytes of IL may be chosen.
const STRESS_IL: u32 = 1500;
const MAX_DEPTH: usize = 16;

/// How often a call is likely to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    /// On the way to a `throw`, in a catch or in a static constructor.
    Cold,
    /// In a callee that has used up its call's allowance.
    Spent,
    Normal,
    Loop,
    /// In a loop so short that one call is much of its time.
    TightLoop,
}

impl Heat {
    /// The bytes by which a callee may grow its caller.
    fn allowance(self) -> u32 {
        match self {
            Heat::Cold | Heat::Spent => 0,
            Heat::Normal => 24,
            Heat::Loop => 48,
            Heat::TightLoop => 96,
        }
    }

    fn cooler(self) -> Heat {
        match self {
            Heat::Cold => Heat::Cold,
            Heat::Spent | Heat::Normal => Heat::Spent,
            Heat::Loop => Heat::Normal,
            Heat::TightLoop => Heat::Loop,
        }
    }
}

/// What a method may still take in, its callees' callees included.
#[derive(Clone, Copy)]
pub struct Budget {
    /// In bytes of IL. It bounds the time, so every attempt is charged.
    il: u32,
    /// In estimated bytes of code, for the callees that are neither free nor marked.
    growth: u32,
}

impl Budget {
    pub fn for_method(il_size: usize) -> Budget {
        Budget { il: 4000 + 4 * il_size as u32, growth: 400 + il_size as u32 / 2 }
    }
}

/// A decision to inline.
#[derive(Clone, Copy)]
pub struct Choice {
    il: u32,
    growth: u32,
    /// Of the callee's own calls, outside its loops.
    pub heat: Heat,
}

impl Importer<'_> {
    pub(super) fn choose_to_inline(
        &self,
        candidate: InlineCandidate,
        call: &CallInfo,
        args: &[Item],
    ) -> Option<Choice> {
        let sites = || std::iter::successors(self.site, |site| site.outer);
        // The method being compiled may take in itself, once.
        let repeats = self.site.is_some() && candidate.method == self.method
            || sites().any(|site| site.caller == candidate.method);
        if candidate.never_returns
            || candidate.il_size > self.inline_budget.get().il
            || repeats
            || sites().count() >= MAX_DEPTH
        {
            return None;
        }
        let is_straight = candidate.estimate.is_some_and(|callee| !callee.has_loop);
        let heat = self.heat(is_straight && self.is_recursion(call));
        let free = Choice { il: candidate.il_size, growth: 0, heat };
        let choice = match candidate.estimate {
            _ if candidate.aggressive && (heat != Heat::Cold || self.shares_struct(args)) => {
                Some(free)
            }
            Some(estimate) => self.weigh(estimate, call, args, free),
            None => None,
        };
        let (stress, subject) = (self.options.stress, self.ir.function.insts.len());
        if candidate.il_size > STRESS_IL {
            return choice;
        }
        stress
            .decide(StressMode::RandomInlining, subject, choice.is_some())
            .then(|| choice.unwrap_or(free))
    }

    pub(super) fn pay_for(&self, choice: Choice) {
        self.inline_budget
            .update(|left| Budget { il: left.il - choice.il, growth: left.growth - choice.growth });
    }

    fn weigh(
        &self,
        callee: Estimate,
        call: &CallInfo,
        args: &[Item],
        free: Choice,
    ) -> Option<Choice> {
        let call_size = CALL_SIZE + ARGUMENT_SIZE * args.len() as u32;
        let growth = u32::from(callee.size).saturating_sub(call_size);
        let shares_struct = self.shares_struct(args);
        if free.heat == Heat::Cold && !shares_struct {
            return (growth == 0 && callee.calls == 0).then_some(free);
        }
        if growth <= FREE_GROWTH {
            return Some(free);
        }
        let mut allowance = free.heat.allowance();
        if shares_struct || matches!(call.signature.result, Some(ValueType::Struct(_))) {
            allowance += STRUCT_BONUS;
        }
        if callee.has_branch && self.passes(args, |op| matches!(op, Op::Constant(_))) {
            allowance += CONSTANT_BONUS;
        }
        if callee.has_loop || callee.calls > FEW_CALLS {
            allowance /= 2;
        } else if callee.calls == 0 {
            allowance += allowance / 2;
        }
        (growth <= allowance.min(self.inline_budget.get().growth)).then(|| Choice {
            growth,
            heat: free.heat.cooler(),
            ..free
        })
    }

    fn passes(&self, args: &[Item], wanted: impl Fn(Op) -> bool) -> bool {
        args.iter().any(|arg| {
            let (Item::Scalar { value, .. } | Item::Struct { address: value, .. }) = *arg;
            wanted(self.ir.function[value].op)
        })
    }

    /// Whether the call would keep a struct of the caller's in memory.
    fn shares_struct(&self, args: &[Item]) -> bool {
        let slots = &self.ir.function.slots;
        self.passes(
            args,
            |op| matches!(op, Op::SlotAddress(slot, _) if slots[slot].ty.layout().is_some()),
        )
    }

    fn heat(&self, recurs: bool) -> Heat {
        let scan = &self.state.scan;
        if scan.leads_to_throw(self.offset) || self.is_in_catch() {
            return Heat::Cold;
        }
        let around = self.site.map_or(self.own_heat, |site| site.heat);
        let here = if around == Heat::Cold && self.site.is_some() {
            Heat::Cold
        } else if recurs || scan.is_in_tight_loop(self.offset) {
            Heat::TightLoop
        } else if scan.is_in_loop(self.offset) {
            Heat::Loop
        } else {
            Heat::Cold
        };
        around.max(here)
    }

    fn is_in_catch(&self) -> bool {
        self.scope != Scope::METHOD
            && match self.current_region().funclet {
                Funclet::Body => false,
                Funclet::Filter(_) => true,
                Funclet::Handler(clause) => {
                    self.ir.function.clauses[clause].kind != HandlerKind::Finally
                }
            }
    }

    /// Whether the method being compiled calls itself, which repeats as a loop does. A call in
    /// tail position is left to become a real loop.
    fn is_recursion(&self, call: &CallInfo) -> bool {
        self.site.is_none()
            && matches!(call.dispatch, Dispatch::Static(to) if self.host.is_call_of(to, self.method))
            && !self.returns_next()
    }

    fn returns_next(&self) -> bool {
        let next = self.decode(self.offset).and_then(|call| self.decode(call.next));
        next.is_ok_and(|next| next.op == tatsu_cil::il::Op::Return)
    }
}
