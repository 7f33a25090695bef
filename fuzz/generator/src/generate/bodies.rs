//! Generates the body of a method: its variables, its statements and the way that it ends.
//!
//! Every parameter and local reaches the checksum at the end, after any stores to its
//! neighbours. A parameter that may be overwritten also does so at the start.

use super::Generator;
use super::calls::{MAX_ACTIVATIONS, Passing};
use super::frame::{Access, Lifetime, Location};
use super::weights::{CalleeForm, MethodEnding};
use crate::Feature;
use crate::program::*;

/// A method this small may be one expression, which any inliner takes.
const MAX_FORMULA_NODES: u32 = 12;

impl Generator<'_> {
    pub(super) fn method_body(&mut self, nodes: u32) -> Block {
        self.frame.zeroes_locals = !self.uses(Feature::UninitialisedLocals, 6);
        self.frame.is_eccentric = self.uses(Feature::EccentricCil, 5);
        let remaining_depth = self.declare_parameters();
        let parameter_count = self.frame.variables.len();
        if nodes <= MAX_FORMULA_NODES
            && parameter_count <= 4
            && remaining_depth.is_none()
            && let Some(formula) = self.formula()
        {
            return vec![formula];
        }
        if remaining_depth.is_some() {
            self.frame.invocations *= MAX_ACTIVATIONS as f32;
        }
        // In a long body some address usually escapes, and then the recursion cannot become a loop.
        let is_lean_recursion = remaining_depth.is_some() && self.choices.one_in(3);
        let nodes = if is_lean_recursion { nodes.min(MAX_FORMULA_NODES) } else { nodes };
        if self.choices.one_in(3) {
            let sum = self.temporary(Ty::I32);
            self.frame.prologue.push(sum.store(Expr::int(0)));
            self.frame.accumulator = Some(sum);
        }
        for _ in 0..self.choices.within(nodes / 60..=nodes / 20 + 1).min(40) {
            let Parameter { ty, contract } = self.variable_type();
            self.declare_in_prologue(ty, contract == Contract::NeverNull);
        }

        let mut block = self.overwrite_parameters(parameter_count);
        self.use_constraint(&mut block);
        block.extend(self.block(nodes));
        let ends_by_recursion = is_lean_recursion || self.choices.one_in(3);
        if let Some(depth) = remaining_depth.as_ref().filter(|_| !ends_by_recursion) {
            block.push(self.recursion(depth, false));
        }
        self.checksum_all(&self.frame.variables.clone(), &mut block);
        self.flush(&mut block);
        if let Some(depth) = remaining_depth.as_ref().filter(|_| ends_by_recursion) {
            block.push(self.recursion(depth, true));
        }
        let ending = self.attempt(|this, ending| this.ending(ending));
        block.push(ending.unwrap_or_else(|| self.return_statement()));

        let mut start = Block::new();
        let mut overwritten = self.frame.variables[..parameter_count].to_vec();
        overwritten.retain(|variable| {
            matches!(variable.place.kind, PlaceKind::Argument(index) if self.frame.written_arguments >> index & 1 != 0)
        });
        self.checksum_all(&overwritten, &mut start);
        start.extend(block);
        if remaining_depth.is_some() {
            self.frame.summary.cost *= MAX_ACTIVATIONS as f32;
        }
        start
    }

    /// Makes variables of `this` and the parameters. Gives the recursion depth, if there is one.
    fn declare_parameters(&mut self) -> Option<Place> {
        let Method { owner, kind, .. } = *self.method();
        if kind.has_this() {
            let this = Place::new(self.this().ty, PlaceKind::Argument(0));
            let variable = match self.program.is_reference(owner) {
                true => Location::never_null(this, Access::Read),
                false => self.variable(this, false),
            };
            self.frame.variables.push(variable);
        }
        let mut remaining_depth = None;
        for index in 0..self.method().parameters.len() {
            let place = self.parameter(index);
            let variable = match self.method().parameters[index].contract {
                Contract::RecursionDepth => {
                    remaining_depth = Some(place.clone());
                    Location::new(place, Access::Read, Lifetime::Frame)
                }
                contract => self.variable(place, contract == Contract::NeverNull),
            };
            self.frame.variables.push(variable);
        }
        remaining_depth
    }

    /// Stores to some of a long list's parameters, which are likely to be on the stack.
    fn overwrite_parameters(&mut self, count: usize) -> Block {
        let mut block = Block::new();
        for index in 4..count {
            let variable = self.frame.variables[index].clone();
            let is_small = variable.place.ty.scalar().is_some_and(Scalar::is_small);
            if let PlaceKind::Argument(argument) = variable.place.kind
                && variable.access >= Access::Write
                && self.choices.one_in(if is_small { 4 } else { 10 })
            {
                self.frame.written_arguments |= 1 << argument;
                block.push(self.assignment(variable, 1));
            }
        }
        block
    }

    /// Calls through the constraint of the method's generic parameter, if it has one.
    fn use_constraint(&mut self, block: &mut Block) {
        if self.method().generic.is_some_and(|parameter| parameter.constraint.is_some())
            && self.can_define()
        {
            let form = if self.uses(Feature::StaticVirtuals, 3) {
                CalleeForm::StaticVirtual
            } else {
                CalleeForm::Interface
            };
            if let Some(callee) = self.callee_of_form(form, None) {
                self.call_statement(callee, block);
            }
        }
    }

    pub(super) fn return_statement(&mut self) -> Stmt {
        let result = self.method().result;
        Stmt::Return(match self.kind(result) {
            TypeKind::Void => None,
            TypeKind::ByRef(referent) => Some(self.address(referent, Lifetime::Caller, 1)),
            _ => Some(self.value(result, 2)),
        })
    }

    fn ending(&mut self, ending: MethodEnding) -> Option<Stmt> {
        let method = self.method();
        let result = method.result;
        let is_closed = method.generic.is_none() && !self.is_open(method.owner);
        let may_leave_frame = !method.synchronized;
        match ending {
            MethodEnding::Return => Some(self.return_statement()),
            MethodEnding::ReturnCall | MethodEnding::TailCall => {
                let callee = if self.can_define() && !self.is_open(result) && self.choices.one_in(2)
                {
                    let mut parameters = self.permuted_parameters();
                    parameters.retain(|parameter| parameter.contract != Contract::RecursionDepth);
                    let method = Method {
                        parameters,
                        ..self.unnamed(self.main_class, MethodKind::Static, result)
                    };
                    let callee = self.define_callee(method);
                    self.callees.push(callee);
                    self.reference_to(callee)
                } else {
                    self.callee(Some(result))?
                };
                let call = self.invoke(callee, &Passing::TAIL, 1);
                Some(self.return_call(call, ending == MethodEnding::TailCall))
            }
            MethodEnding::Jump => {
                let is_plain = method.kind == MethodKind::Static
                    && is_closed
                    && !self.frame.allocates_on_stack;
                let recurses =
                    method.parameters.iter().any(|it| it.contract == Contract::RecursionDepth);
                (is_plain && may_leave_frame && !recurses && self.can_define()).then_some(())?;
                let parameters = method.parameters.clone();
                let target = Method {
                    parameters,
                    ..self.unnamed(self.main_class, MethodKind::Static, result)
                };
                let target = self.define_callee(target);
                self.callees.push(target);
                self.account_for_call(target);
                Some(Stmt::Jump(self.reference_to(target)))
            }
        }
    }

    /// Ends the method with a call whose arguments outlive the frame.
    fn return_call(&mut self, mut call: Call, explicit: bool) -> Stmt {
        let is_constrained = matches!(call.dispatch, Dispatch::Constrained(_));
        if !explicit
            || self.method().synchronized
            || (is_constrained && !self.uses(Feature::ConstrainedTailCalls, 1))
        {
            return Stmt::Return(Some(call.into()));
        }
        for argument in &mut call.arguments {
            let may_be_aliased = self.program.is(argument.ty, DefinitionKind::Struct)
                && matches!(&argument.kind, ExprKind::Load(place) if !place.is_variable());
            if may_be_aliased && !self.uses(Feature::AliasedTailArguments, 1) {
                let mut block = Block::new();
                *argument = self.save(argument.clone(), &mut block).into_value().after(block);
            }
        }
        Stmt::TailCall(call)
    }

    /// Calls this method again while the depth allows, directly or by way of another method.
    fn recursion(&mut self, depth: &Place, is_last: bool) -> Stmt {
        let remaining_depth = Some(depth.load().with(BinaryOp::Subtract, 1));
        let passing =
            Passing { remaining_depth, ..if is_last { Passing::TAIL } else { Passing::ORDINARY } };
        let itself =
            self.reference_to(self.frame.method.expect("code is generated inside a method"));
        let is_closed = itself.argument.is_none() && !self.is_open(itself.owner);
        let callee =
            if is_closed && self.choices.one_in(3) { self.define_relay(itself) } else { itself };
        let mut then = Block::new();
        self.sometimes(0.6, |this| {
            let call = this.invoke(callee, &passing, 1);
            if is_last {
                let explicit = this.uses(Feature::TailCalls, 2);
                then.push(this.return_call(call, explicit));
            } else {
                this.consume(call.into(), &mut then);
            }
        });
        depth.load().compare(Relation::Greater(Sign::Signed), Expr::int(0)).then(then)
    }

    /// A method with another signature that calls `target` back, which makes the recursion mutual.
    fn define_relay(&mut self, target: MethodRef) -> MethodRef {
        let (parameters, result) = (self.permuted_parameters(), self.method().result);
        let relay =
            Method { parameters, ..self.unnamed(self.main_class, MethodKind::Static, result) };
        let relay = self.define(relay, |this| {
            let remaining_depth = this.declare_parameters().map(Place::into_value);
            let mut block = Block::new();
            this.checksum_all(&this.frame.variables.clone(), &mut block);
            let call = this.invoke(target, &Passing { remaining_depth, ..Passing::TAIL }, 0);
            let explicit = this.uses(Feature::TailCalls, 2);
            block.push(this.return_call(call, explicit));
            block
        });
        self.reference_to(relay)
    }
}
