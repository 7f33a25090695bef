//! Instructions, labels and locals. Each instruction is encoded exactly as it is written.

use rustc_hash::FxHashMap;

use super::attributes::Owner;
use super::handlers::put_inner_first;
use super::{Name, Parser};
use crate::il::format::TINY_MAX_STACK;
use crate::il::{Code, OperandKind};
use crate::model::{Assembly, Body, MethodDef};
use crate::sig::Type;
use crate::text::keywords::opcode_named;
use crate::{ExceptionClause, Opcode, Result, Token};

/// A few bytes of text can ask for 65,536 locals, so such gaps are limited.
const MAX_SKIPPED_LOCALS: usize = 1 << 20;

/// A place in the code.
#[derive(Clone)]
pub(super) enum Place<'a> {
    Offset(u32),
    /// With the position where the text uses it.
    Label(Name<'a>, usize),
}

/// A displacement that waits for its label.
struct Fixup<'a> {
    operand: std::ops::Range<usize>,
    /// The end of the instruction.
    base: usize,
    label: Name<'a>,
    position: usize,
}

#[derive(Clone, Copy)]
struct LocalName {
    slot: u16,
    block_depth: usize,
}

pub(super) struct BodyBuilder<'a> {
    method: Token,
    attribute_owner: Owner,
    il: Vec<u8>,
    labels: FxHashMap<Name<'a>, u32>,
    fixups: Vec<Fixup<'a>>,
    pub clauses: Vec<ExceptionClause<Place<'a>>>,
    args: FxHashMap<String, u16>,
    locals: Vec<Type>,
    local_names: FxHashMap<Name<'a>, LocalName>,
    /// What each declaration of a local hid, to restore at the end of its block.
    hidden_names: Vec<(Name<'a>, Option<LocalName>)>,
    init_locals: bool,
    max_stack: Option<u16>,
}

impl BodyBuilder<'_> {
    pub fn new(token: Token, method: &MethodDef) -> Self {
        let has_hidden_this = method.signature.has_this && !method.signature.explicit_this;
        let this = has_hidden_this.then_some("this");
        let names =
            this.into_iter().chain(method.params[1..].iter().map(|param| param.name.as_str()));
        let mut args = FxHashMap::default();
        for (index, name) in (0..=u16::MAX).zip(names) {
            args.entry(name.to_owned()).or_insert(index);
        }
        BodyBuilder {
            method: token,
            attribute_owner: Owner::Method(token),
            il: Vec::new(),
            labels: FxHashMap::default(),
            fixups: Vec::new(),
            clauses: Vec::new(),
            args,
            locals: Vec::new(),
            local_names: FxHashMap::default(),
            hidden_names: Vec::new(),
            init_locals: false,
            max_stack: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.il.is_empty()
    }

    pub fn offset(&self) -> u32 {
        self.il.len() as u32
    }
}

/// The number in a name such as `V_3`, which the disassembler gives to unnamed variables.
fn default_name_number(name: &str, prefix: &str) -> Option<u16> {
    name.strip_prefix(prefix)?.parse().ok()
}

impl<'a> Parser<'a> {
    /// Code in braces. The names of locals declared inside end with it.
    pub(super) fn scope_block(&mut self, body: &mut BodyBuilder<'a>) -> Result<()> {
        let outer_names = body.hidden_names.len();
        self.block(|this| this.body_item(body))?;
        for (name, hidden) in body.hidden_names.drain(outer_names..).rev() {
            match hidden {
                Some(local) => body.local_names.insert(name, local),
                None => body.local_names.remove(&name),
            };
        }
        Ok(())
    }

    fn body_item(&mut self, body: &mut BodyBuilder<'a>) -> Result<()> {
        if self.at("{") {
            self.scope_block(body)
        } else if self.eat(".try") {
            self.protected_block(body)
        } else {
            self.flat_body_item(body)
        }
    }

    /// Kept out of line so that its large frame is not part of the recursion over blocks.
    #[inline(never)]
    fn flat_body_item(&mut self, body: &mut BodyBuilder<'a>) -> Result<()> {
        if self.at_name() && self.ahead(1) == ":" {
            let (position, label) = (self.position, self.name()?);
            self.advance();
            if body.labels.insert(label.clone(), body.offset()).is_some() {
                return Err(
                    self.error_at(position, format_args!("label `{label}` is defined twice"))
                );
            }
        } else if let Some(opcode) = opcode_named(self.ahead(0)) {
            self.advance();
            opcode.write(&mut body.il);
            self.operand(opcode, body)?;
        } else if self.eat(".maxstack") {
            body.max_stack = Some(self.number::<u32>()?.try_into().unwrap_or(u16::MAX));
        } else if self.eat(".locals") {
            body.init_locals |= self.eat("init");
            self.list(["(", ")"], |this| this.local(body))?;
        } else if self.eat(".zeroinit") {
            body.init_locals = true;
        } else if self.eat(".emitbyte") {
            body.il.push(self.int32()? as u8);
        } else if !self.method_detail(body.method, &mut body.attribute_owner)? {
            return Err(self.expected("an instruction"));
        }
        Ok(())
    }

    fn local(&mut self, body: &mut BodyBuilder<'a>) -> Result<()> {
        let slot = self.bracketed_number::<u16>()?.or(body.locals.len().try_into().ok());
        let slot = slot.ok_or_else(|| self.error("too many locals"))?;
        self.skipped_locals += usize::from(slot).saturating_sub(body.locals.len());
        if self.skipped_locals > MAX_SKIPPED_LOCALS {
            return Err(self.error("too many locals are skipped"));
        }
        // A slot that is skipped becomes an int32, as in ilasm.
        body.locals.resize(body.locals.len().max(usize::from(slot) + 1), Type::Int32);
        body.locals[usize::from(slot)] = self.unnamed_param()?.0;
        if self.at_name() {
            let (name, block_depth) = (self.name()?, self.block_depth);
            if body.local_names.get(&name).is_none_or(|earlier| earlier.block_depth != block_depth)
            {
                let hidden = body.local_names.insert(name.clone(), LocalName { slot, block_depth });
                body.hidden_names.push((name, hidden));
            }
        }
        Ok(())
    }

    fn operand(&mut self, opcode: Opcode, body: &mut BodyBuilder<'a>) -> Result<()> {
        let size = opcode.operand().size() as usize;
        let bits: u64 = match opcode.operand() {
            OperandKind::None => return Ok(()),
            OperandKind::Int8 | OperandKind::UInt8 | OperandKind::Int32 => self.int32()? as u64,
            OperandKind::Int64 => self.int64()? as u64,
            OperandKind::Float32 => self.real()?.to_f32().to_bits().into(),
            OperandKind::Float64 => self.real()?.to_f64().to_bits(),
            OperandKind::ShortArg
            | OperandKind::Arg
            | OperandKind::ShortLocal
            | OperandKind::Local => self.variable(opcode, body)?.into(),
            OperandKind::ShortTarget | OperandKind::Target => {
                let (target, base) = (self.place()?, body.il.len() + size);
                put_displacement(body, target, size, base);
                return Ok(());
            }
            OperandKind::Switch => {
                let targets = self.list(["(", ")"], Self::place)?;
                body.il.extend((targets.len() as u32).to_le_bytes());
                let base = body.il.len() + size * targets.len();
                targets.into_iter().for_each(|target| put_displacement(body, target, size, base));
                return Ok(());
            }
            _ => self.token_operand(opcode)?.0.into(),
        };
        body.il.extend(&bits.to_le_bytes()[..size]);
        Ok(())
    }

    fn token_operand(&mut self, opcode: Opcode) -> Result<Token> {
        match opcode.operand() {
            OperandKind::Method => self.method_token_in(
                Assembly::GLOBALS,
                matches!(opcode, Opcode::Newobj | Opcode::Callvirt),
            ),
            OperandKind::Field => self.field_token(),
            OperandKind::Type => self.type_token(),
            OperandKind::String => {
                let bytes = self.string_bytes()?;
                Ok(self.assembly.strings.intern(crate::bytes::utf16_units(&bytes).collect()))
            }
            OperandKind::Signature => {
                let mut signature = self.result()?;
                self.params(&mut signature)?;
                Ok(self.assembly.call_sites.intern(signature))
            }
            _ => self.any_token(),
        }
    }

    fn variable(&mut self, opcode: Opcode, body: &BodyBuilder<'a>) -> Result<u16> {
        let position = self.position;
        let index = if self.at_number() {
            self.number()?
        } else {
            let name = self.name()?;
            let (kind, index) = match opcode.operand() {
                OperandKind::ShortArg | OperandKind::Arg => (
                    "argument",
                    body.args.get(&*name).copied().or_else(|| default_name_number(&name, "A_")),
                ),
                _ => (
                    "local",
                    body.local_names
                        .get(&name)
                        .map(|it| it.slot)
                        .or_else(|| default_name_number(&name, "V_")),
                ),
            };
            index.ok_or_else(|| {
                self.error_at(position, format_args!("no {kind} is named `{name}`"))
            })?
        };
        if opcode.operand().size() == 1 && index > u8::MAX.into() {
            return Err(
                self.error_at(position, format_args!("{opcode} cannot reach variable {index}"))
            );
        }
        Ok(index)
    }

    /// A label or a number, which in a branch is a displacement.
    pub(super) fn place(&mut self) -> Result<Place<'a>> {
        if self.at_number() {
            return Ok(Place::Offset(self.int32()? as u32));
        }
        let position = self.position;
        Ok(Place::Label(self.name()?, position))
    }

    pub(super) fn finish_body(&self, builder: BodyBuilder<'a>) -> Result<Body> {
        let BodyBuilder { mut il, labels, locals, init_locals, max_stack, .. } = builder;
        let offset_of = |label: &Name<'a>, position| {
            let undefined =
                || self.error_at(position, format_args!("label `{label}` is not defined"));
            labels.get(label).copied().ok_or_else(undefined)
        };
        for Fixup { operand, base, label, position } in builder.fixups {
            let displacement = offset_of(&label, position)?.wrapping_sub(base as u32) as i32;
            if operand.len() == 1 && i8::try_from(displacement).is_err() {
                return Err(self
                    .error_at(position, format_args!("`{label}` is too far for a short branch")));
            }
            il[operand.clone()].copy_from_slice(&displacement.to_le_bytes()[..operand.len()]);
        }
        let resolve = |place| match place {
            Place::Offset(offset) => Ok(offset),
            Place::Label(label, position) => offset_of(&label, position),
        };
        let mut clauses: Vec<_> =
            builder.clauses.into_iter().map(|it| it.try_map(resolve)).collect::<Result<_>>()?;
        put_inner_first(&mut clauses);
        if il.is_empty() {
            Opcode::Ret.write(&mut il);
        }
        let mut body = Body { code: Code { il, clauses }, locals, init_locals, max_stack };
        body.max_stack =
            max_stack.or_else(|| Some(self.assembly.max_stack(&body).max(TINY_MAX_STACK)));
        Ok(body)
    }
}

fn put_displacement<'a>(body: &mut BodyBuilder<'a>, target: Place<'a>, size: usize, base: usize) {
    let operand = body.il.len()..body.il.len() + size;
    let displacement = match target {
        Place::Offset(displacement) => displacement,
        Place::Label(label, position) => {
            body.fixups.push(Fixup { operand, base, label, position });
            0
        }
    };
    body.il.extend(&displacement.to_le_bytes()[..size]);
}
