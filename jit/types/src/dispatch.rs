//! Finds the method that a virtual, interface or constrained call runs.
//!
//! Interface dispatch follows ECMA-335 II.12.2 as CoreCLR reads it. From the most derived class
//! up, each class is asked for the interface itself and then for a variant of it. Only if no
//! class answers do default implementations count, and then the most specific one wins.

use smallvec::SmallVec;

use crate::hierarchy::ARRAY_INTERFACES;
use crate::vtable::Override;
use crate::{
    LoadError, LoadErrorKind, MethodId, Result, Storage, TypeId, TypeKind, TypeSystem, WellKnown,
};

/// What `constrained. T` does to the call that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constrained {
    /// Call this method directly, with the pointer as `this` if it takes one.
    Direct(MethodId),
    /// `T` is a reference type: load the object, then make the virtual call.
    Dereference,
    /// `T` is a value type that inherits the method: box it, then make the virtual call.
    Box,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Matching {
    Exact,
    Variant,
}

impl TypeSystem {
    /// The method that `callvirt` runs on an object whose exact type is `ty`, or that implements
    /// a static virtual method for `ty`. A method that is not virtual resolves to itself. If the
    /// result belongs to a value type, it expects `this` unboxed.
    pub fn resolve_virtual(&self, ty: TypeId, method: MethodId) -> Result<MethodId> {
        if !self.is_virtual(method) {
            return Ok(method);
        }
        if let Some(&known) = self.dispatches.borrow().get(&(ty, method)) {
            return Ok(known);
        }
        let generic = self.uninstantiated(method);
        let mut target = match self.is_interface(self.method_owner(method)) {
            true => self.interface_target(ty, generic)?,
            false => self.overrider(ty, generic)?,
        };
        if self.is_abstract(target) {
            return Err(self.not_implemented(ty, method));
        }
        if generic != method {
            target = self.instantiate_method(target, self.method_args(method))?;
        }
        self.dispatches.borrow_mut().insert((ty, method), target);
        Ok(target)
    }

    pub fn resolve_constrained(&self, ty: TypeId, method: MethodId) -> Result<Constrained> {
        if self.is_static(method) {
            return self.resolve_virtual(ty, method).map(Constrained::Direct);
        }
        if !self.is_value_type(ty) {
            return Ok(Constrained::Dereference);
        }
        match self.resolve_virtual(ty, method) {
            Ok(target) if self.is_value_type(self.method_owner(target)) => {
                Ok(Constrained::Direct(target))
            }
            Ok(_) => Ok(Constrained::Box),
            Err(error) if error.throws_when_reached() => Ok(Constrained::Box),
            Err(error) => Err(error),
        }
    }

    fn interface_target(&self, ty: TypeId, method: MethodId) -> Result<MethodId> {
        if let TypeKind::Array(element) = self.kind(ty)
            && let Some(target) = self.array_interface_target(element, method)?
        {
            return Ok(target);
        }
        for &class in self.ancestry(ty)? {
            for matching in [Matching::Exact, Matching::Variant] {
                if let Some(found) = self.implementation_in(class, method, matching)? {
                    let is_overridable = self.is_virtual(found)
                        && !self.is_static(found)
                        && !self.is_interface(self.method_owner(found));
                    return if is_overridable { self.overrider(ty, found) } else { Ok(found) };
                }
            }
        }
        for matching in [Matching::Exact, Matching::Variant] {
            if let Some(found) = self.default_implementation(ty, method, matching)? {
                return Ok(found);
            }
        }
        // An abstract class may leave an interface's method for those that derive from it.
        if !self.is_static(method) && self.interfaces(ty)?.contains(&self.method_owner(method)) {
            let slots = self.vtable(ty)?;
            if let Some(index) = self.find_slot(slots, method, |each| self.is_public(each))? {
                return Ok(slots[index].implementation);
            }
        }
        Err(self.not_implemented(ty, method))
    }

    fn array_interface_target(
        &self,
        element: TypeId,
        method: MethodId,
    ) -> Result<Option<MethodId>> {
        let interface = self.method_owner(method);
        if !self.as_well_known(interface).is_some_and(|known| ARRAY_INTERFACES.contains(&known)) {
            return Ok(None);
        }
        let helper = self.well_known(WellKnown::SZArrayHelper);
        let generic = self.method_named(helper, self.simple_method_name(method))?;
        let viewed_as = self.type_args(interface).first().copied().unwrap_or(element);
        self.instantiate_method(generic, self.list(&[viewed_as])).map(Some)
    }

    fn matches(&self, offered: TypeId, wanted: TypeId, matching: Matching) -> Result<bool> {
        Ok(match matching {
            Matching::Exact => offered == wanted,
            Matching::Variant => offered != wanted && self.converts_by_variance(offered, wanted)?,
        })
    }

    /// What `class` itself contributes for an interface method.
    fn implementation_in(
        &self,
        class: TypeId,
        method: MethodId,
        matching: Matching,
    ) -> Result<Option<MethodId>> {
        let wanted = self.method_owner(method);
        if !matches!(self.kind(class), TypeKind::Defined { .. })
            || (matching == Matching::Variant && self.type_args(wanted).is_empty())
        {
            return Ok(None);
        }
        let (typical, generics) = (self.typical(class), self.type_generics(class));
        for (&open, &offered) in self.interfaces(typical)?.iter().zip(self.interfaces(class)?) {
            if self.matches(offered, wanted, matching)?
                && let Some(found) =
                    self.open_implementation(typical, self.method_like(open, method))?
            {
                return self.substitute_method(found, generics).map(Some);
            }
        }
        Ok(None)
    }

    fn explicit_override(&self, typical: TypeId, method: MethodId) -> Result<Option<MethodId>> {
        let found = self.overrides(typical)?.iter().find(|each| each.declaration == method);
        Ok(found.map(|each| each.body))
    }

    fn open_implementation(&self, class: TypeId, method: MethodId) -> Result<Option<MethodId>> {
        if let Some(body) = self.explicit_override(class, method)? {
            return Ok(Some(body));
        }
        let interface = self.method_owner(method);
        if self.is_static(method) || !self.own_interfaces(class)?.contains(&interface) {
            return Ok(None);
        }
        // A class that only repeats its base's interface cannot claim an inherited method for it.
        let is_inherited = match self.base_type(class)? {
            Some(base) => self.interfaces(base)?.contains(&interface),
            None => false,
        };
        let slots = self.vtable(class)?;
        let accepts = |candidate| {
            self.is_public(candidate) && (!is_inherited || self.method_owner(candidate) == class)
        };
        Ok(self.find_slot(slots, method, accepts)?.map(|index| slots[index].declaration))
    }

    fn default_implementation(
        &self,
        ty: TypeId,
        method: MethodId,
        matching: Matching,
    ) -> Result<Option<MethodId>> {
        let wanted = self.method_owner(method);
        let itself = self.is_interface(ty).then_some(ty);
        let mut best: SmallVec<[MethodId; 2]> = SmallVec::new();
        for interface in self.interfaces(ty)?.iter().copied().chain(itself) {
            let Some(candidate) = self.default_in(interface, method, matching)? else { continue };
            let mut is_hidden = false;
            for index in (0..best.len()).rev() {
                let rival = self.method_owner(best[index]);
                if self.interfaces(interface)?.contains(&rival) {
                    best.remove(index);
                } else {
                    is_hidden |= rival == interface || self.interfaces(rival)?.contains(&interface);
                }
            }
            if !is_hidden {
                best.push(candidate);
            }
        }
        if best.len() > 1 && (matching == Matching::Exact || self.type_args(wanted).is_empty()) {
            let (ty, method) = (self.type_name(ty), self.method_name(method));
            return Err(LoadErrorKind::Ambiguous { ty, method }.into());
        }
        Ok(best.first().copied())
    }

    /// The body, or the re-abstraction, that one interface offers for `method`.
    fn default_in(
        &self,
        interface: TypeId,
        method: MethodId,
        matching: Matching,
    ) -> Result<Option<MethodId>> {
        let wanted = self.method_owner(method);
        if self.matches(interface, wanted, matching)? {
            return Ok((!self.is_abstract(method)).then(|| self.method_like(interface, method)));
        }
        let generics = self.type_generics(interface);
        for &Override { declaration, body } in self.overrides(self.typical(interface))? {
            if self.typical_method(declaration) == self.typical_method(method) {
                let offered = self.substitute(self.method_owner(declaration), generics)?;
                if self.matches(offered, wanted, matching)? {
                    return self.substitute_method(body, generics).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The same method of another instantiation of its owner.
    fn method_like(&self, owner: TypeId, method: MethodId) -> MethodId {
        self.method_on(owner, method, self.method_args(method))
    }

    /// Whether no override can replace `method` in any object that it is called on.
    pub fn is_sealed_target(&self, method: MethodId) -> bool {
        let owner = self.method_owner(method);
        !self.is_virtual(method)
            || (!self.is_interface(owner)
                && (self.is_final(method)
                    || self.is_sealed(owner)
                    || self.storage(owner) != Storage::Ref))
    }

    pub(crate) fn not_implemented(&self, ty: TypeId, method: MethodId) -> LoadError {
        let (ty, method) = (self.type_name(ty), self.method_name(method));
        LoadErrorKind::NotImplemented { ty, method }.into()
    }
}

impl LoadError {
    /// Whether the types loaded, and yet there is no single body to run or no field to use.
    pub fn throws_when_reached(&self) -> bool {
        matches!(
            self.kind(),
            LoadErrorKind::NotImplemented { .. }
                | LoadErrorKind::Ambiguous { .. }
                | LoadErrorKind::Constant(_)
        )
    }
}
