//! The state of the method that is being generated: its variables, and what is allowed where.

use std::mem;

use cranelift_entity::PrimaryMap;

use super::Generator;
use super::faults::Exceptions;
use crate::Feature;
use crate::program::*;

/// What code may do with a place. Each level allows the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
    Address,
}

/// How long an address stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lifetime {
    Frame,
    /// It may be returned, or passed in a tail call.
    Caller,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub place: Place,
    pub access: Access,
    pub lifetime: Lifetime,
    /// Only references that are not null are stored here, so its address is never taken.
    pub never_null: bool,
}

impl Location {
    pub fn new(place: Place, access: Access, lifetime: Lifetime) -> Location {
        Location { place, access, lifetime, never_null: false }
    }

    pub fn never_null(place: Place, access: Access) -> Location {
        Location { place, access, lifetime: Lifetime::Frame, never_null: true }
    }
}

/// What a caller must know of a method.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub cost: f32,
    pub throws: Exceptions,
}

/// The circumstances of the code that is being generated.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// The most times that it runs in one invocation.
    pub repeats: f32,
    /// How often it can be expected to run in the program. Code that may never run stays small.
    pub visits: f32,
    pub nesting: u32,
    /// Something catches whatever is thrown here.
    pub protected: bool,
    pub stack_is_empty: bool,
    pub in_handler: bool,
    pub can_return: bool,
    /// The first of the scope's exits that a jump from here may take.
    pub first_exit: usize,
}

/// What blocks bring into scope.
#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Location>,
    /// Values that are valid indices of every vector.
    pub indices: Vec<Expr>,
    /// Expressions and conditions that can be evaluated again, with their sizes.
    pub expressions: Vec<(Expr, u32)>,
    pub conditions: Vec<(Condition, u32)>,
    /// The labels of `break` and `continue`.
    pub exits: Vec<Label>,
}

/// The generic parameters in scope.
#[derive(Clone, Copy, Default)]
pub struct Generics {
    pub of_type: bool,
    pub of_method: Option<GenericParameter>,
}

#[derive(Default)]
pub struct Frame {
    pub method: Option<MethodId>,
    /// The number of unfinished callers.
    pub depth: u32,
    /// The most times that the first call site invokes the method.
    pub invocations: f32,
    pub generics: Generics,
    pub locals: PrimaryMap<LocalId, Local>,
    pub zeroes_locals: bool,
    pub is_eccentric: bool,
    /// Initialises `variables`, and runs before the body.
    pub prologue: Block,
    /// The variables of the whole method.
    pub variables: Vec<Location>,
    /// A bit for each argument that may be overwritten.
    pub written_arguments: u64,
    /// Collects the checksum without calls, if the method has one.
    pub accumulator: Option<Place>,
    pub scope: Scope,
    pub site: Site,
    pub entry_site: Site,
    pub summary: Summary,
    pub nodes: u32,
    /// Counts what makes code unfit to be copied: calls, faults, allocations and labels.
    pub effects: u32,
    /// The number of unfinished `newobj` expressions.
    pub constructions: u32,
    pub allocates_on_stack: bool,
    labels: u32,
}

impl Generator<'_> {
    /// Generates a method's body in a frame of its own. Its callers pay for running it.
    pub(super) fn build(&mut self, id: MethodId, body: impl FnOnce(&mut Self) -> Block) {
        let method = &self.program.methods[id];
        let site = Site {
            repeats: 1.0,
            visits: self.frame.site.visits,
            protected: self.frame.site.protected,
            stack_is_empty: true,
            can_return: true,
            ..Site::default()
        };
        let frame = Frame {
            method: Some(id),
            depth: self.frame.depth + 1,
            invocations: self.heat(),
            generics: Generics { of_type: self.is_open(method.owner), of_method: method.generic },
            zeroes_locals: true,
            site,
            entry_site: site,
            ..Frame::default()
        };
        let caller = mem::replace(&mut self.frame, frame);
        let work = self.budget.work;
        let body = body(self);
        self.budget.work = work;
        let Frame {
            locals, zeroes_locals, is_eccentric, prologue: mut statements, summary, ..
        } = mem::replace(&mut self.frame, caller);
        statements.extend(body);
        self.summaries[id] = summary;
        self.program.methods[id].body =
            Some(Body { locals, zeroes_locals, is_eccentric, statements });
    }

    /// Adds a method and generates its body.
    pub(super) fn define(
        &mut self,
        method: Method,
        body: impl FnOnce(&mut Self) -> Block,
    ) -> MethodId {
        let id = self.program.methods.push(method);
        self.build(id, body);
        id
    }

    pub(super) fn method(&self) -> &Method {
        &self.program.methods[self.frame.method.expect("code is generated inside a method")]
    }

    /// The argument behind a declared parameter.
    pub(super) fn parameter(&self, index: usize) -> Place {
        let method = self.method();
        let argument = index + usize::from(method.kind.has_this());
        Place::new(method.parameters[index].ty, PlaceKind::Argument(argument as u16))
    }

    pub(super) fn this(&mut self) -> Expr {
        let owner = self.method().owner;
        let ty = if self.program.is_reference(owner) { owner } else { self.by_ref(owner) };
        Place::new(ty, PlaceKind::Argument(0)).into_value()
    }

    pub(super) fn label(&mut self) -> Label {
        self.frame.effects += 1;
        self.frame.labels += 1;
        Label(self.frame.labels)
    }

    pub(super) fn new_local(&mut self, ty: Ty, pinned: bool) -> (LocalId, Place) {
        let local = self.frame.locals.push(Local { ty, pinned });
        (local, Place::new(ty, PlaceKind::Local(local)))
    }

    /// A local that other code does not know of.
    pub(super) fn temporary(&mut self, ty: Ty) -> Place {
        self.new_local(ty, false).1
    }

    /// Stores a value in a new temporary.
    pub(super) fn save(&mut self, value: Expr, block: &mut Block) -> Place {
        let temporary = self.temporary(value.ty);
        self.spend(1);
        block.push(temporary.store(value));
        temporary
    }

    /// How code may use a variable. Most keep their address to themselves, to stay in registers.
    pub(super) fn variable(&mut self, place: Place, never_null: bool) -> Location {
        if let TypeKind::ByRef(referent) = self.kind(place.ty) {
            let is_argument = matches!(place.kind, PlaceKind::Argument(_));
            let lifetime = if is_argument { Lifetime::Caller } else { Lifetime::Frame };
            return Location::new(place.into_value().referent(referent), Access::Address, lifetime);
        }
        if never_null {
            return Location::never_null(place, Access::Write);
        }
        let odds = if place.ty.scalar().is_some() { 4 } else { 2 };
        let access = if self.uses(Feature::Byrefs, odds) { Access::Address } else { Access::Write };
        Location::new(place, access, Lifetime::Frame)
    }

    /// Adds a variable for the whole method, which the prologue initialises.
    pub(super) fn declare_in_prologue(&mut self, ty: Ty, never_null: bool) -> &mut Location {
        let scope = mem::take(&mut self.frame.scope);
        let site = mem::replace(&mut self.frame.site, self.frame.entry_site);
        let place = self.temporary(ty);
        let may_start_as_zero = !never_null && !matches!(self.kind(ty), TypeKind::ByRef(_));
        // An inlined body in a loop must zero its locals every time.
        let odds = if self.method().inlining == Inlining::Aggressive { 2 } else { 6 };
        if !(may_start_as_zero && self.frame.zeroes_locals && self.choices.one_in(odds)) {
            let value = self.value_for(ty, never_null, 0);
            self.spend(1);
            self.frame.prologue.push(place.store(value));
        }
        (self.frame.scope, self.frame.site) = (scope, site);
        let variable = self.variable(place, never_null);
        self.frame.variables.push_mut(variable)
    }

    /// Generates something in a nested scope, at a site that `adjust` derives from this one.
    pub(super) fn nested<T>(
        &mut self,
        adjust: impl FnOnce(&mut Site),
        generate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Frame { scope, site, .. } = &mut self.frame;
        let outer = *site;
        let Scope { variables, indices, expressions, conditions, exits } = scope;
        let marks =
            [variables.len(), indices.len(), expressions.len(), conditions.len(), exits.len()];
        site.nesting += 1;
        adjust(site);
        let product = generate(self);
        let Scope { variables, indices, expressions, conditions, exits } = &mut self.frame.scope;
        variables.truncate(marks[0]);
        indices.truncate(marks[1]);
        expressions.truncate(marks[2]);
        conditions.truncate(marks[3]);
        exits.truncate(marks[4]);
        self.frame.site = outer;
        product
    }

    /// Generates something that runs with the given probability.
    pub(super) fn sometimes<T>(&mut self, odds: f32, generate: impl FnOnce(&mut Self) -> T) -> T {
        self.nested(|site| site.visits *= odds, generate)
    }

    /// Forbids jumps and returns out of the current scope.
    pub(super) fn seal_exits(&mut self) {
        self.frame.site.first_exit = self.frame.scope.exits.len();
        self.frame.site.can_return = false;
    }
}
