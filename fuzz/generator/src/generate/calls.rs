//! Generates calls: the choice of a callee, its arguments, and the way that it is reached.

use super::budget::ALLOCATION;
use super::frame::Lifetime;
use super::weights::Invocation;
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

/// The most activations of a recursive method for each call from outside.
pub const MAX_ACTIVATIONS: i32 = 3;

/// How a call gets its arguments.
#[derive(Clone)]
pub struct Passing {
    /// How long the addresses among them must stay valid.
    pub lifetime: Lifetime,
    /// Whether the caller's own parameters are passed on where they fit.
    pub forwards: bool,
    /// The recursion depth to pass, for a call that continues a recursion.
    pub remaining_depth: Option<Expr>,
}

impl Passing {
    pub const ORDINARY: Passing =
        Passing { lifetime: Lifetime::Frame, forwards: false, remaining_depth: None };
    pub const TAIL: Passing =
        Passing { lifetime: Lifetime::Caller, forwards: true, remaining_depth: None };
}

impl Generator<'_> {
    pub(super) fn parameters_of(&mut self, callee: MethodRef) -> Vec<Parameter> {
        let Program { methods, types, .. } = &mut self.program;
        let instantiate = |parameter: &Parameter| Parameter {
            ty: types.substitute(parameter.ty, callee.owner, callee.argument),
            ..*parameter
        };
        methods[callee.method].parameters.iter().map(instantiate).collect()
    }

    pub(super) fn result_of(&mut self, callee: MethodRef) -> Ty {
        let declared = self.program.methods[callee.method].result;
        self.program.types.substitute(declared, callee.owner, callee.argument)
    }

    pub(super) fn account_for_call(&mut self, callee: MethodId) {
        let summary = self.summaries[callee];
        self.spend(1);
        self.charge(summary.cost);
        self.frame.effects += 1;
        self.note_throw(summary.throws);
    }

    pub(super) fn call_as(
        &mut self,
        method: MethodRef,
        dispatch: Dispatch,
        arguments: Vec<Expr>,
    ) -> Call {
        self.account_for_call(method.method);
        Call { method, dispatch, arguments, result: self.result_of(method) }
    }

    pub(super) fn call(&mut self, method: MethodRef, arguments: Vec<Expr>) -> Expr {
        self.call_as(method, Dispatch::Direct, arguments).into()
    }

    /// A finished method whose result `accepts` takes, and that this place can afford.
    fn known_callee(&mut self, accepts: impl Fn(Ty) -> bool) -> Option<MethodRef> {
        (0..6).find_map(|_| {
            let method = self.choices.pick(&self.callees)?;
            let summary = self.summaries[method];
            let is_safe = summary.throws.is_empty() || self.can_throw();
            if !is_safe || !self.affords(2.0 * summary.cost) || self.is_full() {
                return None;
            }
            let Method { owner, generic, .. } = self.program.methods[method];
            let argument = generic.map(|parameter| self.argument_for(parameter));
            let callee = MethodRef { method, owner: self.instantiate(owner), argument };
            accepts(self.result_of(callee)).then_some(callee)
        })
    }

    /// A method with this result or, for `None`, with any.
    pub(super) fn callee(&mut self, result: Option<Ty>) -> Option<MethodRef> {
        let known = self
            .choices
            .one_in(2)
            .then(|| self.known_callee(|ty| result.is_none_or(|it| it == ty)));
        known.flatten().or_else(|| self.new_callee(result))
    }

    pub(super) fn call_returning(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let callee = self.callee(Some(ty))?;
        Some(self.invoke(callee, &Passing::ORDINARY, depth).into())
    }

    pub(super) fn call_for_number(&mut self, depth: u32) -> Option<Expr> {
        let known = self.choices.one_in(2).then(|| self.known_callee(|ty| ty.scalar().is_some()));
        let callee = known.flatten().or_else(|| {
            let result = self.scalar_type().ty();
            self.new_callee(Some(result))
        })?;
        Some(self.invoke(callee, &Passing::ORDINARY, depth).into())
    }

    /// A type argument that meets the parameter's constraint.
    pub(super) fn argument_for(&mut self, parameter: GenericParameter) -> Ty {
        match parameter.constraint {
            Some(interface) => self.implementer(interface),
            None => self.type_argument(),
        }
    }

    fn is_constrained_to(&self, interface: Ty) -> bool {
        self.frame.generics.of_method == Some(GenericParameter { constraint: Some(interface) })
    }

    fn implementer(&mut self, interface: Ty) -> Ty {
        if self.is_constrained_to(interface) && !self.choices.one_in(8) {
            return Ty::METHOD_PARAMETER;
        }
        let implementations = self.implementations(interface);
        self.choices.pick(&implementations).expect("every interface has an implementation")
    }

    pub(super) fn invoke(&mut self, callee: MethodRef, passing: &Passing, depth: u32) -> Call {
        let special = self.attempt(|this, invocation| match invocation {
            Invocation::Plain => Some(None),
            Invocation::Delegate => this.invoke_delegate(callee, passing, depth).map(Some),
            Invocation::Pointer => this.invoke_pointer(callee, passing, depth).map(Some),
        });
        special.flatten().unwrap_or_else(|| {
            let (receiver, dispatch) = self.receiver(callee, passing.lifetime, depth);
            let arguments = self.arguments(receiver, callee, passing, depth);
            self.call_as(callee, dispatch, arguments)
        })
    }

    fn receiver(
        &mut self,
        callee: MethodRef,
        lifetime: Lifetime,
        depth: u32,
    ) -> (Option<Expr>, Dispatch) {
        let (owner, kind) = (callee.owner, self.program.methods[callee.method].kind);
        match kind {
            MethodKind::Static => return (None, Dispatch::Direct),
            MethodKind::StaticVirtual => {
                return (None, Dispatch::Constrained(self.implementer(owner)));
            }
            _ if !self.program.is_reference(owner) => {
                return (Some(self.address(owner, lifetime, depth)), Dispatch::Direct);
            }
            _ => {}
        }
        let is_interface = self.program.is(owner, DefinitionKind::Interface);
        let is_new = self.callees.last() == Some(&callee.method);
        if is_interface
            && lifetime == Lifetime::Frame
            && (self.is_constrained_to(owner)
                || (!is_new && self.uses(Feature::ConstrainedCalls, 3)))
        {
            let ty = self.implementer(owner);
            let address = if self.program.is(ty, DefinitionKind::Struct) {
                self.address(ty, lifetime, depth)
            } else {
                let (object, mut block) = (self.object(ty, depth), Block::new());
                let saved = self.save(object, &mut block);
                self.address_of(saved).after(block)
            };
            return (Some(address), Dispatch::Constrained(ty));
        }
        let object = self.receiving_object(callee, depth);
        if !is_interface && self.choices.one_in(8) {
            return (Some(object), Dispatch::Direct);
        }
        let is_generic_virtual = callee.argument.is_some() && kind == MethodKind::Virtual;
        let may_be_null =
            self.can_throw() && (!is_generic_virtual || self.uses(Feature::NullGenericVirtuals, 1));
        (Some(if may_be_null { self.maybe_null(object) } else { object }), Dispatch::Virtual)
    }

    fn receiving_object(&mut self, callee: MethodRef, depth: u32) -> Expr {
        let is_virtual = self.program.methods[callee.method].kind == MethodKind::Virtual;
        // The compiler can see the exact class of an object that is made on the spot.
        if is_virtual && self.affords(ALLOCATION) && self.choices.one_in(4) {
            return self.allocate(callee.owner, depth);
        }
        let is_new = self.callees.last() == Some(&callee.method);
        let varies =
            is_virtual && (is_new || self.affords(2.0 * ALLOCATION) && self.choices.one_in(3));
        let varied = varies.then(|| self.varied_object(callee.owner)).flatten();
        varied.unwrap_or_else(|| self.object(callee.owner, depth))
    }

    fn arguments(
        &mut self,
        first: Option<Expr>,
        callee: MethodRef,
        passing: &Passing,
        depth: u32,
    ) -> Vec<Expr> {
        let parameters = self.parameters_of(callee);
        let mut unused: Vec<usize> = Vec::new();
        if passing.forwards {
            unused.extend(0..self.method().parameters.len());
            self.choices.shuffle(&mut unused);
        }
        let mut arguments: Vec<Expr> = first.into_iter().collect();
        for &parameter in &parameters {
            let own = unused.iter().position(|&index| self.method().parameters[index] == parameter);
            // Long lists stay shallow, but for the odd argument that spills those before it.
            let is_deep = parameters.len() <= 4 || self.choices.one_in(6);
            let depth = if is_deep { depth } else { self.choices.within(0..=1) };
            arguments.push(match (parameter.contract, own, self.kind(parameter.ty)) {
                (Contract::RecursionDepth, ..) => {
                    passing.remaining_depth.clone().unwrap_or_else(|| self.initial_depth())
                }
                (_, Some(position), _) if !self.choices.one_in(8) => {
                    self.spend(1);
                    self.parameter(unused.swap_remove(position)).into_value()
                }
                (_, _, TypeKind::ByRef(referent)) => {
                    self.address(referent, passing.lifetime, depth)
                }
                (_, _, TypeKind::Scalar(scalar)) if self.wants_input() => self.input(scalar),
                (contract, ..) => {
                    self.value_for(parameter.ty, contract == Contract::NeverNull, depth)
                }
            });
        }
        if self.uses(Feature::NestedAssignments, 4) {
            self.interfere_with_arguments(&mut arguments);
        }
        arguments
    }

    fn wants_input(&mut self) -> bool {
        let odds = if self.frame.variables.is_empty() { 2 } else { 12 };
        self.choices.one_in(odds) && self.affords(ALLOCATION)
    }

    fn initial_depth(&mut self) -> Expr {
        if self.choices.one_in(2) {
            return Expr::int(MAX_ACTIVATIONS - 1);
        }
        self.unpredictable(0)
            .with(BinaryOp::And, 1)
            .with(BinaryOp::Add, (MAX_ACTIVATIONS - 2).into())
    }

    fn invoke_pointer(&mut self, callee: MethodRef, passing: &Passing, depth: u32) -> Option<Call> {
        let mut pointer = Expr::new(Ty::NATIVE_INT, ExprKind::FunctionPointer(callee));
        let receiver = match self.program.methods[callee.method].kind {
            MethodKind::Static => None,
            MethodKind::Instance if self.program.is_reference(callee.owner) => {
                Some(self.object(callee.owner, depth))
            }
            MethodKind::Virtual => {
                let (object, saved) =
                    (self.receiving_object(callee, depth), self.temporary(callee.owner));
                pointer =
                    saved.load().unary(UnaryOp::VirtualFunctionPointer(callee), Ty::NATIVE_INT);
                Some(saved.assign(object))
            }
            _ => return None,
        };
        let arguments = self.arguments(receiver, callee, passing, depth);
        if !self.choices.one_in(3) {
            pointer = self.opaque(pointer);
        }
        let parameters = self.parameters_of(callee).iter().map(|parameter| parameter.ty).collect();
        self.spend(2);
        Some(self.call_as(callee, Dispatch::Indirect { pointer, parameters }, arguments))
    }

    fn invoke_delegate(
        &mut self,
        callee: MethodRef,
        passing: &Passing,
        depth: u32,
    ) -> Option<Call> {
        let parameters: Vec<Ty> = self.parameters_of(callee).iter().map(|it| it.ty).collect();
        let (kind, result) = (self.program.methods[callee.method].kind, self.result_of(callee));
        let is_open = parameters.iter().chain([&result]).any(|&ty| self.is_open(ty));
        if is_open || kind == MethodKind::StaticVirtual || !self.affords(2.0 * ALLOCATION) {
            return None;
        }
        let invoke = self.helper(Helper::Delegate(parameters.clone(), result), |this| {
            let ty = this.declare("D", DefinitionKind::Delegate, None);
            this.program.methods.push(Method::new(
                ty,
                "Invoke",
                MethodKind::Virtual,
                &parameters,
                result,
            ))
        });
        let constructor = self.helper(Helper::Constructor(invoke.owner), |this| {
            let parameters = [Ty::OBJECT, Ty::NATIVE_INT];
            this.program.methods.push(Method::new(
                invoke.owner,
                ".ctor",
                MethodKind::Instance,
                &parameters,
                Ty::VOID,
            ))
        });
        let target = match kind {
            MethodKind::Static => Expr::null(Ty::OBJECT),
            _ if self.program.is_reference(callee.owner) => self.receiving_object(callee, depth),
            _ => self.instance(callee.owner, depth),
        };
        let pointer = match kind {
            MethodKind::Virtual => Expr::duplicate(target.ty)
                .unary(UnaryOp::VirtualFunctionPointer(callee), Ty::NATIVE_INT),
            _ => Expr::new(Ty::NATIVE_INT, ExprKind::FunctionPointer(callee)),
        };
        let mut delegate = self.new_object(constructor, vec![target, pointer]);
        if kind != MethodKind::Virtual && self.choices.one_in(2) {
            let cache = self.hidden_static(invoke.owner);
            delegate = cache.load().or_else(cache.assign(delegate));
        }
        let arguments = self.arguments(Some(delegate), callee, passing, depth);
        self.spend(3);
        self.account_for_call(callee.method);
        Some(Call { method: invoke, dispatch: Dispatch::Virtual, arguments, result })
    }
}
