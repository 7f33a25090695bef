//! Turns a method's IL into IR.
//!
//! One scan finds where blocks start. Then each block that a branch reaches is translated by
//! running its evaluation stack symbolically, so dead IL costs nothing more. Arguments and locals
//! become frame slots, which the `promote` pass lifts into SSA values; the evaluation stack is in
//! SSA form at once.

mod arithmetic;
mod arrays;
mod builtins;
mod calls;
mod convert;
mod entry;
mod fields;
mod flow;
mod handlers;
mod inline;
mod inline_policy;
mod instruction;
mod memory;
mod objects;
mod rectangular;
mod scan;
mod scopes;
mod stack;
mod type_tests;
mod variables;

use std::cell::Cell;

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;
use tatsu_cil::Token;

use crate::host::{
    ClassInit, GenericContext, Helper, HostError, JitHost, MethodHandle, MethodInfo, ObjectModel,
    Symbol,
};
use crate::ir::{Block, Builder, Clause, Funclet, Function, Op, Region, Slot, Type, Value};
use crate::{CompileError, Options, Pass};
use flow::{Start, StartData};
use inline::{Exit, InlineSite};
use inline_policy::{Budget, Heat};
use instruction::Prefixes;
use scan::Scan;
use scopes::{Scope, Scopes};
use stack::{Item, Temporaries};
use variables::Variable;

/// The most IL that a method may have.
pub const MAX_IL_BYTES: usize = 4 << 20;
/// The most values that may be on the evaluation stack, summed over the starts of all blocks.
pub const MAX_VALUES_ACROSS_BRANCHES: usize = 1 << 20;
/// How often a method is imported again because paths met with values of unequal width.
const MAX_ROUNDS: usize = 64;

/// Why an instruction was not translated.
#[derive(Debug)]
enum Stop {
    Invalid(String),
    Unsupported(String),
    Host(HostError),
}

type Step<T = ()> = Result<T, Box<Stop>>;

impl From<HostError> for Box<Stop> {
    fn from(error: HostError) -> Box<Stop> {
        Box::new(Stop::Host(error))
    }
}

impl Stop {
    fn at(self, offset: u32) -> CompileError {
        match self {
            Stop::Invalid(cause) => CompileError::InvalidIl { offset, cause },
            Stop::Unsupported(cause) => CompileError::Unsupported { offset, cause },
            Stop::Host(cause) => CompileError::Host { offset, cause },
        }
    }

    fn unresolved_symbol(&self) -> Option<Symbol> {
        match self {
            Stop::Host(HostError::Unresolved { symbol, .. }) => Some(*symbol),
            _ => None,
        }
    }
}

#[cold]
fn invalid<T>(cause: impl Into<String>) -> Step<T> {
    Err(Box::new(Stop::Invalid(cause.into())))
}

#[cold]
fn unsupported<T>(cause: impl Into<String>) -> Step<T> {
    Err(Box::new(Stop::Unsupported(cause.into())))
}

/// The importer's memory, which is reused from method to method.
#[derive(Default)]
pub struct ImportBuffers {
    scan: Scan,
    scopes: Scopes,
    variables: Vec<Variable>,
    stack: Vec<Item>,
    /// Blocks that have been reached and not yet translated.
    pending: Vec<Start>,
    starts: PrimaryMap<Start, StartData>,
    /// What the blocks start with on their stacks.
    saved_items: Vec<Item>,
    /// The types that an earlier round found for stack entries, by IL offset and depth.
    widened: FxHashMap<(u32, usize), Type>,
    /// The block that leaves a scope on the way to an IL offset.
    exits: FxHashMap<(Scope, u32), Block>,
    temporaries: Temporaries,
    /// The static constructors that the current block has made sure of.
    initialised: Vec<ClassInit>,
    /// The same again, for the methods that are inlined into this one.
    inlinee: Option<Box<ImportBuffers>>,
}

struct Importer<'a> {
    host: &'a dyn JitHost,
    method: MethodHandle,
    info: &'a MethodInfo<'a>,
    model: ObjectModel,
    options: &'a Options,
    ir: Builder<'a>,
    state: &'a mut ImportBuffers,
    /// Set if the method is being inlined.
    site: Option<&'a InlineSite<'a>>,
    exit: Option<Exit>,
    inline_budget: &'a Cell<Budget>,
    /// Of the outermost method, outside its loops.
    own_heat: Heat,
    /// Of the current instruction. The IR keeps the offset in the outermost method.
    offset: u32,
    /// The innermost scope of the current instruction.
    scope: Scope,
    prefixes: Prefixes,
    /// Holds the outermost method's `this` as it arrived, or its hidden generic context.
    context: Option<(GenericContext, Slot)>,
    /// Holds the object that a synchronized method has locked.
    lock: Option<Slot>,
    /// Whether the stack may hold a struct that is still in the place it was loaded from.
    has_borrowed_structs: bool,
    needs_another_round: bool,
    /// The result and the operand of the latest `ldftn`.
    loaded_function: Option<(Value, Token)>,
}

#[inline(never)]
pub fn import(
    host: &dyn JitHost,
    method: MethodHandle,
    options: &Options,
    function: &mut Function,
    state: &mut ImportBuffers,
) -> Result<(), CompileError> {
    let info = &host.method_info(method).map_err(|error| Stop::Host(error).at(0))?;
    if info.il.len() > MAX_IL_BYTES {
        let cause = format!("the method has more than {MAX_IL_BYTES} bytes of IL");
        return Err(Stop::Unsupported(cause).at(0));
    }
    // A synchronized method has one more clause, around everything.
    let protected_by = info.monitor.map(|_| Clause::new(info.clauses.len()));
    state.scopes.build(info, Region { funclet: Funclet::Body, protected_by })?;
    state.widened.clear();
    let runs_once = options.runs(Pass::Inline) && host.runs_once(method);
    let own_heat = if runs_once { Heat::Cold } else { Heat::Normal };
    for _ in 0..MAX_ROUNDS {
        state.scan.run(info)?;
        state.start_round();
        function.clear();
        function.insts.reserve(info.il.len() / 2);
        let mut importer = Importer {
            host,
            method,
            info,
            model: host.object_model(),
            options,
            ir: Builder::new(function, options.target.pointer_size(), options.runs(Pass::Simplify)),
            state,
            site: None,
            exit: None,
            inline_budget: &Cell::new(Budget::for_method(info.il.len())),
            own_heat,
            offset: 0,
            scope: Scope::METHOD,
            prefixes: Prefixes::default(),
            context: None,
            lock: None,
            has_borrowed_structs: false,
            needs_another_round: false,
            loaded_function: None,
        };
        let translated = importer.enter_method().and_then(|()| importer.translate_from_start());
        translated.map_err(|stop| stop.at(importer.offset))?;
        if !importer.needs_another_round {
            return Ok(());
        }
    }
    Err(Stop::Unsupported("the types on the evaluation stack do not settle".into()).at(0))
}

impl ImportBuffers {
    fn start_round(&mut self) {
        self.stack.clear();
        self.pending.clear();
        self.starts.clear();
        self.variables.clear();
        self.saved_items.clear();
        self.exits.clear();
        self.temporaries.clear();
        self.initialised.clear();
    }
}

impl Importer<'_> {
    /// Translates the IL, starting in the current block.
    fn translate_from_start(&mut self) -> Step {
        let mut translated = self.translate_block(0, true);
        loop {
            if let Err(stop) = translated {
                let symbol = stop.unresolved_symbol().ok_or(stop)?;
                let symbol = self.symbol_address(symbol);
                self.throw(Helper::ThrowUnresolved, &[symbol]);
            }
            let Some(start) = self.state.pending.pop() else { return Ok(()) };
            self.start_block(start);
            translated = self.translate_block(self.offset, false);
        }
    }

    fn move_to(&mut self, offset: u32) {
        self.offset = offset;
        if self.site.is_none() {
            self.ir.il_offset = offset;
        }
    }

    /// Ends the block with a helper that never returns.
    fn throw(&mut self, helper: Helper, args: &[Value]) {
        self.ir.call_helper(helper, args);
        self.end_after_throw();
    }

    fn end_after_throw(&mut self) {
        self.ir.effect(Op::Unreachable, &[]);
        self.ir.function.blocks[self.ir.block].cold = true;
    }
}
