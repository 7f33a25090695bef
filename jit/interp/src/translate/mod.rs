//! Translates a method's IL, once, into the typed [`Code`] that the machine runs.
//!
//! Blocks are visited along control flow with a stack of kinds, so each operation is chosen for the
//! types of its operands. Whatever does not fit is invalid IL. The translation is of one exact
//! instantiation, for one pointer width.

mod access;
mod calls;
mod control;
mod graph;
mod numeric;
mod objects;
mod stack;
mod variables;

use tatsu_cil::il::{Instruction, Op as Il, Prefix};
use tatsu_cil::{ExceptionClause, Token, decode};
use tatsu_corelib::{Fault, Refusal};
use tatsu_types::{Body, LoadError, LoadErrorKind, MethodId, Scope, TypeId, TypeSystem};

pub use self::calls::shape_of;
use self::graph::Graph;
use self::stack::{Kind, Slot, Value};
use self::variables::Variables;
use crate::arithmetic::UnaryOp;
use crate::code::{Code, NO_OFFSET, Op, Reg, Service, Transfer};
use crate::limits::STEPS_PER_REFUSAL;
use crate::trap::{Result, Trap};
use crate::world::World;

/// An invalid method gives the exception that .NET throws at its caller.
pub fn translate(world: &mut World, method: MethodId) -> Result<Code> {
    let mut offset = NO_OFFSET;
    let (refusal, cause) = match translate_body(world, method, &mut offset) {
        Err(Trap::InvalidIl(cause)) => (Refusal::InvalidIl, cause),
        Err(Trap::Load(error)) if !is_missing(&error) => (Refusal::InvalidType, error.to_string()),
        result => return result,
    };
    // The method is translated again at each call, which must not be free.
    world.spend(STEPS_PER_REFUSAL)?;
    let reason = format!("{}: {cause}", world.place(method, offset));
    let exception = world.library().refusal(refusal, &reason)?;
    world.first_refusal.get_or_insert(reason);
    Err(Trap::Throw(exception))
}

fn translate_body(world: &mut World, method: MethodId, offset: &mut u32) -> Result<Code> {
    let types = world.types;
    let Some(body) = types.body(method)? else { return Err(calls::no_body(types, method)) };
    let graph = Graph::scan(&body)?;
    let mut translator = Translator::new(world, method, &body, &graph)?;
    let result = translator.translate_all();
    *offset = translator.offset;
    result.map(|()| translator.finish())
}

fn is_missing(error: &LoadError) -> bool {
    matches!(error.kind(), LoadErrorKind::Missing { .. })
}

#[cold]
fn invalid(reason: impl Into<String>) -> Trap {
    Trap::InvalidIl(reason.into())
}

#[derive(Clone, Copy, Default)]
struct Prefixes {
    constrained: Option<Token>,
    read_only: bool,
    tail: bool,
}

struct Translator<'a, 'w> {
    world: &'a mut World<'w>,
    types: &'w TypeSystem,
    il: &'a [u8],
    clauses: &'a [ExceptionClause],
    scope: Scope,
    graph: &'a Graph,
    variables: Variables,
    result: Option<Slot>,
    /// Holds the object that a synchronized method has locked.
    lock: Option<Reg>,
    code: Code,

    /// For each block, the stack that it is entered with and its first operation.
    entry_stacks: Vec<Option<Box<[Kind]>>>,
    starts: Vec<Option<u32>>,
    pending: Vec<u32>,
    /// Whether a merge has widened a value that a translated block took to be narrower.
    is_stale: bool,

    block: u32,
    /// The instructions of the block so far.
    steps: u32,
    /// Whether control can reach the next instruction.
    is_open: bool,
    offset: u32,
    next: u32,
    prefixes: Prefixes,
    stack: Vec<Value>,
    /// The end of the structs that are on the stack, in the frame's memory.
    temporaries_top: u32,
}

impl<'a, 'w> Translator<'a, 'w> {
    fn new(
        world: &'a mut World<'w>,
        method: MethodId,
        body: &'a Body,
        graph: &'a Graph,
    ) -> Result<Self> {
        let types = world.types;
        let mut code = Code {
            method,
            is_synthetic: body.scope == Scope::synthetic(),
            needs_wide_pointers: false,
            ops: Vec::with_capacity(body.il.len() / 2 + 8),
            offsets: Vec::with_capacity(body.il.len() / 2 + 8),
            calls: Vec::new(),
            failures: Vec::new(),
            pins: Vec::new(),
            clauses: Vec::new(),
            blocks: graph.new_blocks(),
            stack: 0..0,
            frame: Vec::new(),
            temporaries: 0..0,
        };
        let variables = Variables::lay_out(types, method, body, graph, &mut code.frame)?;
        code.pins = variables.pins(body);
        let is_synchronized = types.is_synchronized(method);
        let lock = is_synchronized.then(|| variables.end());
        let clauses = body.clauses.len() + usize::from(is_synchronized);
        let scratch = variables.clause_state(clauses);
        code.stack = scratch..scratch + 1;
        code.temporaries = code.frame.len() as u32..code.frame.len() as u32;
        Ok(Translator {
            world,
            types,
            il: body.il,
            clauses: &body.clauses,
            scope: body.scope,
            graph,
            variables,
            result: Slot::of_result(types, types.signature(method)?.result)?,
            lock,
            entry_stacks: vec![None; code.blocks.len()],
            starts: Vec::new(),
            pending: Vec::new(),
            is_stale: false,
            block: 0,
            steps: 0,
            is_open: false,
            offset: NO_OFFSET,
            next: 0,
            prefixes: Prefixes::default(),
            stack: Vec::new(),
            temporaries_top: code.temporaries.start,
            code,
        })
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.offsets.push(self.offset);
    }

    fn service(&mut self, service: Service) {
        self.emit(Op::Service(service));
    }

    fn transfer(&mut self, transfer: Transfer) {
        self.emit(Op::Transfer(transfer));
    }

    fn observe_width(&mut self) {
        self.code.blocks[self.block as usize].observes_width = true;
    }

    fn resolve_type(&self, token: Token) -> Result<TypeId> {
        let ty = self.types.resolve_type(self.scope, token)?;
        self.types.require_defined(ty)?;
        Ok(ty)
    }

    /// The instruction after the current one.
    fn peek(&self) -> Option<Il<'a>> {
        decode(self.il, self.next).ok().map(|instruction| instruction.op)
    }

    fn translate_block(&mut self, block: u32) -> Result<()> {
        let offsets = self.begin_block(block);
        while self.is_open {
            if self.next == offsets.end {
                return self.go_to(offsets.end);
            }
            let instruction = decode(self.il, self.next).expect("the scan decoded it");
            (self.offset, self.next) = (instruction.offset, instruction.next);
            self.steps += 1;
            match self.instruction(&instruction) {
                Err(Trap::Load(error)) if is_missing(&error) => {
                    self.transfer(Transfer::Fail { failure: self.code.failures.len() as u32 });
                    self.code.failures.push(error);
                    self.is_open = false;
                }
                Err(Trap::Load(error)) if let Some(fault) = Fault::of_load_error(&error) => {
                    self.transfer(Transfer::Raise(fault));
                    self.is_open = false;
                }
                result => result?,
            }
            if !matches!(instruction.op, Il::Prefix(_)) {
                self.prefixes = Prefixes::default();
            }
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &Instruction<'a>) -> Result<()> {
        match instruction.op {
            Il::Nop | Il::Break => {}
            Il::Prefix(Prefix::Constrained(token)) => self.prefixes.constrained = Some(token),
            Il::Prefix(Prefix::ReadOnly) => self.prefixes.read_only = true,
            Il::Prefix(Prefix::Tail) => self.prefixes.tail = true,
            // There is one thread, any alignment will do, and a check that may be skipped is made.
            Il::Prefix(Prefix::Volatile | Prefix::Unaligned(_) | Prefix::No(_)) => {}

            Il::LoadArg(index) => self.load_variable(self.variables.argument(index)?)?,
            Il::LoadLocal(index) => self.load_variable(self.variables.local(index)?)?,
            Il::StoreArg(index) => self.store_variable(self.variables.argument(index)?)?,
            Il::StoreLocal(index) => self.store_variable(self.variables.local(index)?)?,
            Il::LoadArgAddress(index) => self.variable_address(self.variables.argument(index)?),
            Il::LoadLocalAddress(index) => self.variable_address(self.variables.local(index)?),

            Il::LoadNull => self.push_constant(Kind::Object, 0),
            Il::LoadInt32(value) => self.push_constant(Kind::Int32, value.cast_unsigned().into()),
            Il::LoadInt64(value) => self.push_constant(Kind::Int64, value.cast_unsigned()),
            Il::LoadFloat32(value) => self.push_constant(Kind::Float32, value.to_bits().into()),
            Il::LoadFloat64(value) => self.push_constant(Kind::Float64, value.to_bits()),
            Il::LoadString(token) => self.load_string(token)?,
            Il::LoadToken(token) => self.load_token(token)?,
            Il::Dup => self.duplicate()?,
            Il::Pop => drop(self.pop()?),

            Il::Binary(op) => self.binary(op)?,
            Il::Negate => self.unary(UnaryOp::Negate)?,
            Il::Not => self.unary(UnaryOp::Not)?,
            Il::CheckFinite => self.unary(UnaryOp::CheckFinite)?,
            Il::Compare { condition, unsigned } => self.compare(condition, unsigned)?,
            Il::Convert { to, checked, unsigned_source } => {
                self.convert(to, checked, unsigned_source)?;
            }

            Il::Branch(target) => self.go_to(target)?,
            Il::BranchIfFalse(target) => self.branch_on_zero(true, target)?,
            Il::BranchIfTrue(target) => self.branch_on_zero(false, target)?,
            Il::BranchIf { condition, unsigned, target } => {
                self.branch_on_comparison(condition, unsigned, target)?;
            }
            Il::Switch(targets) => self.switch(targets)?,
            Il::Return => self.return_()?,
            Il::Throw => self.throw()?,
            Il::Rethrow => self.rethrow()?,
            Il::Leave(target) => self.leave(target)?,
            Il::EndFinally => self.end_finally()?,
            Il::EndFilter => self.end_filter()?,

            Il::Call(token) => self.call(token)?,
            Il::CallVirtual(token) => self.call_virtual(token)?,
            Il::CallIndirect(token) => self.call_indirect(token)?,
            Il::JumpToMethod(token) => self.jump_to_method(token)?,
            Il::NewObject(token) => self.new_object(token)?,
            Il::LoadFunction(token) => self.load_function(token)?,
            Il::LoadVirtualFunction(token) => self.load_virtual_function(token)?,
            Il::ArgList => return Err(invalid("arglist is in a method without varargs")),

            Il::LoadIndirect(ty) => self.load_indirect(Slot::of_primitive(ty))?,
            Il::StoreIndirect(ty) => self.store_indirect(Slot::of_primitive(ty))?,
            Il::LoadObject(token) => self.load_indirect(self.resolve_slot(token)?)?,
            Il::StoreObject(token) => self.store_indirect(self.resolve_slot(token)?)?,
            Il::CopyObject(token) => self.copy_object(token)?,
            Il::InitObject(token) => self.init_object(token)?,
            Il::CopyBlock => self.copy_block()?,
            Il::InitBlock => self.init_block()?,
            Il::LocalAlloc => self.local_alloc()?,
            Il::SizeOf(token) => self.size_of(token)?,

            Il::LoadField(token) => self.load_field(token)?,
            Il::LoadFieldAddress(token) => self.field_address(token)?,
            Il::StoreField(token) => self.store_field(token)?,
            Il::LoadStatic(token) => self.load_static(self.resolve_field(token)?)?,
            Il::LoadStaticAddress(token) => self.static_address(self.resolve_field(token)?)?,
            Il::StoreStatic(token) => {
                let value = self.pop()?;
                self.store_static(self.resolve_field(token)?, value)?;
            }

            Il::NewArray(token) => self.new_vector(token)?,
            Il::LoadLength => self.load_length()?,
            Il::LoadElement(ty) => self.load_element(Slot::of_primitive(ty))?,
            Il::StoreElement(ty) => self.store_element(Slot::of_primitive(ty))?,
            Il::LoadElementAny(token) => self.load_element(self.resolve_slot(token)?)?,
            Il::StoreElementAny(token) => self.store_element(self.resolve_slot(token)?)?,
            Il::LoadElementAddress(token) => self.element_address(token)?,

            Il::CastClass(token) => self.cast(self.resolve_type(token)?)?,
            Il::IsInstance(token) => self.is_instance(token)?,
            Il::Box(token) => self.box_(token)?,
            Il::Unbox(token) => self.unbox(self.resolve_type(token)?)?,
            Il::UnboxAny(token) => self.unbox_any(token)?,
            Il::MakeTypedRef(token) => self.make_typed_reference(token)?,
            Il::TypedRefValue(token) => self.typed_reference_value(token)?,
            Il::TypedRefType => self.typed_reference_type()?,
        }
        Ok(())
    }
}
