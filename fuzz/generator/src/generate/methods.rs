//! Declares new methods for a caller, and the overrides of those that are virtual.
//!
//! All implementations of a virtual method are generated together, before anything may call
//! it, so the call's cost is known and dispatch cannot make a cycle.

use super::Generator;
use super::frame::{Generics, Summary};
use super::weights::CalleeForm;
use crate::Feature;
use crate::program::*;

/// The longest chain of unfinished methods.
const MAX_DEPTH: u32 = 7;
/// A method is made only for a call that is expected to run this often.
const MIN_VISITS_TO_DEFINE: f32 = 2.5;

impl Generator<'_> {
    pub(super) fn can_define(&self) -> bool {
        !self.is_full()
            && self.frame.depth < MAX_DEPTH
            && self.frame.site.visits >= MIN_VISITS_TO_DEFINE
            && self.affords(60.0)
    }

    /// A new method with this result or, for `None`, with any.
    pub(super) fn new_callee(&mut self, result: Option<Ty>) -> Option<MethodRef> {
        self.can_define().then_some(())?;
        let constraint = self.frame.generics.of_method.and_then(|parameter| parameter.constraint);
        self.attempt(|this, form| {
            let on_parameter = constraint.is_some() && this.choices.one_in(2);
            let form = match form {
                CalleeForm::Static if on_parameter => CalleeForm::Interface,
                _ => form,
            };
            this.callee_of_form(form, result)
        })
    }

    pub(super) fn callee_of_form(
        &mut self,
        form: CalleeForm,
        result: Option<Ty>,
    ) -> Option<MethodRef> {
        let (owner, kind, generic) = self.home_for(form)?;
        let argument = generic.map(|parameter| match result {
            Some(ty)
                if parameter.constraint.is_none()
                    && self.can_be_argument(ty)
                    && self.choices.one_in(2) =>
            {
                ty
            }
            _ => self.argument_for(parameter),
        });
        let declared_owner = self.as_declared(owner);
        let variance = self.program.definition(owner)?.parameter;
        let may_return_parameter = variance.is_some_and(|it| it != Variance::Contravariant);
        let result = match result {
            None => None,
            Some(ty) if argument == Some(ty) => Some(Ty::METHOD_PARAMETER),
            Some(ty) if may_return_parameter && self.program.types.inner(owner) == Some(ty) => {
                Some(Ty::TYPE_PARAMETER)
            }
            Some(ty) if self.is_open(ty) => return None,
            closed => closed,
        };

        let generics =
            Generics { of_type: variance == Some(Variance::Invariant), of_method: generic };
        let callers = std::mem::replace(&mut self.frame.generics, generics);
        // Every override repeats the signature, and the code that checks it.
        let is_virtual = !matches!(kind, MethodKind::Static | MethodKind::Instance);
        let mut parameters = if is_virtual && !self.choices.one_in(4) {
            self.few_parameters()
        } else {
            self.parameters()
        };
        let result = result.unwrap_or_else(|| match variance {
            Some(Variance::Covariant) => Ty::TYPE_PARAMETER,
            _ => self.result_type(),
        });
        self.frame.generics = callers;

        let mut extra = Vec::new();
        if variance == Some(Variance::Contravariant) {
            extra.push(Ty::TYPE_PARAMETER.into());
        }
        if let Some(GenericParameter { constraint }) = generic {
            let contract = constraint.map_or(Contract::None, |_| Contract::NeverNull);
            extra.push(Parameter { ty: Ty::METHOD_PARAMETER, contract });
        }
        if !is_virtual && self.affords(400.0) && self.uses(Feature::Recursion, 8) {
            extra.push(Parameter { ty: Ty::I32, contract: Contract::RecursionDepth });
        }
        for parameter in extra {
            parameters.insert(self.choices.below(parameters.len() + 1), parameter);
        }

        let method = Method { generic, parameters, ..self.unnamed(declared_owner, kind, result) };
        let method =
            if is_virtual { self.define_family(method) } else { self.define_callee(method) };
        self.callees.push(method);
        Some(MethodRef { method, owner, argument })
    }

    fn can_be_argument(&self, ty: Ty) -> bool {
        !matches!(self.kind(ty), TypeKind::Void | TypeKind::ByRef(_))
    }

    /// The instantiated owner, the kind and the generic parameter of a new method.
    fn home_for(&mut self, form: CalleeForm) -> Option<(Ty, MethodKind, Option<GenericParameter>)> {
        let unconstrained = Some(GenericParameter { constraint: None });
        let plain_interface =
            self.catalog.interfaces.first().copied().filter(|&ty| !self.is_open(ty));
        let constraint = self.frame.generics.of_method.and_then(|parameter| parameter.constraint);
        let holder = self.choices.pick(&self.catalog.holders).filter(|_| self.choices.one_in(4));
        let class = holder.unwrap_or(self.main_class);
        let (owner, kind, generic) = match form {
            CalleeForm::Static => (class, MethodKind::Static, None),
            CalleeForm::Generic => (class, MethodKind::Static, unconstrained),
            CalleeForm::Constrained => {
                self.has(Feature::Generics).then_some(())?;
                (
                    class,
                    MethodKind::Static,
                    Some(GenericParameter { constraint: Some(plain_interface?) }),
                )
            }
            CalleeForm::StructMethod => {
                (self.choices.pick(&self.catalog.structs)?, MethodKind::Instance, None)
            }
            CalleeForm::ClassMethod => {
                (self.choices.pick(&self.catalog.classes)?, MethodKind::Instance, None)
            }
            CalleeForm::OfGenericType => {
                let kind = self.choices.among([
                    MethodKind::Instance,
                    MethodKind::Instance,
                    MethodKind::Static,
                ]);
                let generic = unconstrained.filter(|_| self.choices.one_in(4));
                (self.choices.pick(&self.catalog.generics)?, kind, generic)
            }
            CalleeForm::Virtual => (self.virtual_root()?, MethodKind::Virtual, None),
            CalleeForm::Interface => {
                let interface =
                    constraint.or_else(|| self.choices.pick(&self.catalog.interfaces))?;
                (interface, MethodKind::Virtual, None)
            }
            CalleeForm::StaticVirtual => (plain_interface?, MethodKind::StaticVirtual, None),
            CalleeForm::GenericVirtual => {
                self.has(Feature::Generics).then_some(())?;
                let interface =
                    self.choices.pick(&self.catalog.interfaces).filter(|_| self.choices.one_in(2));
                (interface.or_else(|| self.virtual_root())?, MethodKind::Virtual, unconstrained)
            }
        };
        Some((self.instantiate(owner), kind, generic))
    }

    fn virtual_root(&mut self) -> Option<Ty> {
        match self.choices.below(4) {
            0 | 1 => self.catalog.classes.first().copied(),
            2 => self.choices.pick(&self.catalog.classes),
            _ => self.catalog.generics.first().copied(),
        }
    }

    /// A method with the next free name and no parameters yet.
    pub(super) fn unnamed(&self, owner: Ty, kind: MethodKind, result: Ty) -> Method {
        Method::new(owner, &format!("M{}", self.program.methods.len()), kind, &[], result)
    }

    pub(super) fn define_callee(&mut self, method: Method) -> MethodId {
        let largest = match (self.choices.below(20), self.frame.depth) {
            (0..4, 0..=2) => self.budget.target / 2,
            (0..14, 0..=2) => 260,
            (0..2, _) => 200,
            (0..12, _) => 60,
            _ => 12,
        };
        let mut nodes = self.choices.within(largest / 4..=largest);
        while nodes > 4 && !self.affords(3.0 * nodes as f32) {
            nodes /= 2;
        }
        self.define_sized(method, nodes)
    }

    fn define_sized(&mut self, mut method: Method, nodes: u32) -> MethodId {
        if self.uses(Feature::InliningAttributes, 2) {
            let is_small = nodes < 60;
            let inlines = self.choices.one_in(if is_small { 2 } else { 6 });
            method.inlining = if inlines { Inlining::Aggressive } else { Inlining::Never };
        }
        let has_monitor = self.program.is(method.owner, DefinitionKind::Class);
        method.synchronized = has_monitor && self.uses(Feature::Synchronized, 24);
        self.define(method, |this| this.method_body(nodes))
    }

    /// Declares a virtual method, and implements it in the types that must and in some that may.
    fn define_family(&mut self, root: Method) -> MethodId {
        let is_static = root.kind == MethodKind::StaticVirtual;
        let in_interface = self.program.is(root.owner, DefinitionKind::Interface);
        let has_body = !in_interface || (!is_static && self.uses(Feature::DefaultMethods, 3));
        let descendants = self.descendants(root.owner);
        let share = 1.0 / descendants.len() as f32;
        let implement = |this: &mut Self, method: Method| {
            let nodes = this.choices.within(1..=if is_static { 4 } else { 24 });
            this.sometimes(share, |this| this.define_sized(method, nodes))
        };
        let id = if has_body {
            implement(self, root.clone())
        } else {
            self.program.methods.push(root.clone())
        };

        let mut implemented: Vec<Ty> = if in_interface { Vec::new() } else { vec![root.owner] };
        let mut default_is_used = false;
        for owner in descendants.into_iter().filter(|&ty| ty != root.owner) {
            let Some(view) = self.supertype_like(owner, root.owner) else { continue };
            let lists_interface =
                self.program.definition(owner).is_some_and(|it| it.interfaces.contains(&view));
            let kind = if lists_interface {
                // Shared code cannot box a generic struct to reach a default method.
                let may_omit =
                    has_body && (self.program.is_reference(owner) || !self.is_open(owner));
                if may_omit && (!default_is_used || self.choices.one_in(3)) {
                    default_is_used = true;
                    continue;
                }
                if is_static { MethodKind::Static } else { MethodKind::Virtual }
            } else {
                let inherits =
                    implemented.iter().any(|&base| self.supertype_like(owner, base).is_some());
                if is_static || !inherits || self.choices.one_in(3) {
                    continue;
                }
                MethodKind::Override
            };
            let inherited = MethodRef { owner: view, ..self.reference_to(id) };
            let (parameters, result) = (self.parameters_of(inherited), self.result_of(inherited));
            let implements = is_static.then_some(id);
            let member = implement(
                self,
                Method { owner, kind, parameters, result, implements, ..root.clone() },
            );
            implemented.push(owner);
            let (all, one) = (self.summaries[id], self.summaries[member]);
            self.summaries[id] =
                Summary { cost: all.cost.max(one.cost), throws: all.throws | one.throws };
        }
        id
    }
}
