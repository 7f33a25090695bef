//! Virtual slots and overriding (ECMA-335 II.10.3).
//!
//! A vtable is built once, for the typical instantiation, where `M(!0)` and `M(int)` are still
//! distinct, and substituted for the others. A generic virtual method has a slot too: it holds
//! the override before its own arguments are applied.

use crate::{LoadError, MethodId, Result, TypeId, TypeList, TypeSystem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The last method to take the slot by name and signature, which later types match against.
    pub declaration: MethodId,
    /// What a call through the slot runs. It may be abstract.
    pub implementation: MethodId,
}

/// A `MethodImpl` row: `body` stands in for `declaration`, whatever their names.
#[derive(Clone, Copy)]
pub(crate) struct Override {
    pub declaration: MethodId,
    pub body: MethodId,
}

impl TypeSystem {
    /// The virtual slots of a class, array or boxed value, those of its base first. An interface
    /// has none.
    pub fn vtable(&self, ty: TypeId) -> Result<&[Slot]> {
        let slots = self.cached(ty, &self.data(ty).vtable, || {
            let typical = self.typical(ty);
            if typical == ty {
                return self.build_vtable(ty);
            }
            let generics = self.type_generics(ty);
            let substitute = |slot: &Slot| {
                Ok(Slot {
                    declaration: self.substitute_method(slot.declaration, generics)?,
                    implementation: self.substitute_method(slot.implementation, generics)?,
                })
            };
            self.vtable(typical)?.iter().map(substitute).collect()
        });
        Ok(slots?)
    }

    /// The slot of a virtual method of a class or struct. It is the same in every instantiation.
    pub fn slot(&self, method: MethodId) -> Result<u32> {
        let typical = self.typical_method(method);
        self.vtable(self.method_owner(typical))?;
        self.method_record(typical).slot.get().ok_or_else(|| {
            LoadError::invalid(format!("{} is not a virtual method", self.method_name(method)))
        })
    }

    fn build_vtable(&self, ty: TypeId) -> Result<Box<[Slot]>> {
        if self.is_interface(ty) {
            return Ok(Box::default());
        }
        let mut slots = match self.base_type(ty)? {
            Some(base) => self.vtable(base)?.to_vec(),
            None => Vec::new(),
        };
        let inherited = slots.len();
        for method in self.virtual_methods(ty)? {
            let overridden = match self.is_new_slot(method) {
                true => None,
                false => self.find_slot(&slots[..inherited], method, |_| true)?,
            };
            let slot = Slot { declaration: method, implementation: method };
            let index = overridden.unwrap_or(slots.len());
            match slots.get_mut(index) {
                Some(taken) => *taken = slot,
                None => slots.push(slot),
            }
            self.method_record(method).slot.set(Some(index as u32));
        }
        for &Override { declaration, body } in self.overrides(ty)? {
            if !self.is_interface(self.method_owner(declaration)) {
                let (index, _) = (self.slot_in(ty, declaration)?, self.slot_in(ty, body)?);
                slots[index].implementation = body;
            }
        }
        // Overriding a method also overrides every slot that the method was standing in for.
        for index in 0..slots.len() {
            for _ in 0..slots.len() {
                let current = slots[index].implementation;
                let latest = slots[self.slot_in(ty, current)?].implementation;
                if latest == current || self.method_owner(current) == ty {
                    break;
                }
                slots[index].implementation = latest;
            }
        }
        Ok(slots.into())
    }

    /// The slot of a method of `ty` or of a base, while the vtable of `ty` is being built.
    fn slot_in(&self, ty: TypeId, method: MethodId) -> Result<usize> {
        let is_related = self.ancestor_defined_as(ty, self.method_owner(method))?.is_some();
        match self.method_record(self.typical_method(method)).slot.get() {
            Some(slot) if is_related => Ok(slot as usize),
            _ => Err(LoadError::invalid(format!(
                "an override in {} names {}, which is not one of its virtual methods",
                self.type_name(ty),
                self.method_name(method)
            ))),
        }
    }

    /// The last slot whose declaration has the name and signature of `like`.
    pub(crate) fn find_slot(
        &self,
        slots: &[Slot],
        like: MethodId,
        accepts: impl Fn(MethodId) -> bool,
    ) -> Result<Option<usize>> {
        let name_hash = self.method_record(like).name_hash;
        let mut found = None;
        for (index, &Slot { declaration, .. }) in slots.iter().enumerate().rev() {
            if self.method_record(declaration).name_hash == name_hash
                && accepts(declaration)
                && self.simple_method_name(declaration) == self.simple_method_name(like)
                && self.signature(declaration)? == self.signature(like)?
            {
                match found {
                    None => found = Some(index),
                    Some(later) if self.modifiers_match(slots[later].declaration, like)? => break,
                    Some(_) if self.modifiers_match(declaration, like)? => return Ok(Some(index)),
                    Some(_) => {}
                }
            }
        }
        Ok(found)
    }

    /// The override of a class's virtual method in the exact type `ty`, not yet instantiated.
    pub(crate) fn overrider(&self, ty: TypeId, method: MethodId) -> Result<MethodId> {
        let slot = self.slot(method)? as usize;
        if self.ancestor_defined_as(ty, self.method_owner(method))?.is_none() {
            return Err(self.not_implemented(ty, method));
        }
        let open = self.vtable(self.typical(ty))?[slot].implementation;
        self.substitute_method(open, self.type_generics(ty))
    }

    /// `method` without its own generic arguments.
    pub(crate) fn uninstantiated(&self, method: MethodId) -> MethodId {
        self.method_on(self.method_owner(method), method, TypeList::EMPTY)
    }
}
