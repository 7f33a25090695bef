//! Answers questions about inheritance and fields, through generic instantiations.

use std::rc::Rc;

use super::Generator;
use crate::program::*;

/// An instance field.
#[derive(Clone, Copy)]
pub struct Member {
    pub field: FieldRef,
    pub ty: Ty,
    /// A field of a packed struct may be misaligned, so its address is never taken.
    pub is_packed: bool,
}

impl Generator<'_> {
    pub(super) fn base_of(&mut self, ty: Ty) -> Option<Ty> {
        let base = self.program.definition(ty)?.base?;
        Some(self.program.types.substitute(base, ty, None))
    }

    /// A generic type over its own parameter, and any other type as it is.
    pub(super) fn as_declared(&mut self, ty: Ty) -> Ty {
        self.program.types.with_inner(ty, Ty::TYPE_PARAMETER)
    }

    /// The instance fields of a class or struct, inherited ones first.
    pub(super) fn members(&mut self, owner: Ty) -> Rc<[Member]> {
        if let Some(members) = self.catalog.members.get(&owner) {
            return Rc::clone(members);
        }
        let mut members =
            self.base_of(owner).map_or_else(Vec::new, |base| self.members(base).to_vec());
        if let Some(id) = self.program.definition_id(owner) {
            let Program { definitions, types, .. } = &mut self.program;
            let is_packed = matches!(definitions[id].layout, Layout::Packed { .. });
            for (index, field) in definitions[id].fields.iter().enumerate() {
                if matches!(field.storage, Storage::Instance | Storage::AtOffset(_)) {
                    let ty = types.substitute(field.ty, owner, None);
                    members.push(Member { field: FieldRef { owner, index }, ty, is_packed });
                }
            }
        }
        Rc::clone(self.catalog.members.entry(owner).or_insert(members.into()))
    }

    /// Whether a type is a number, or a struct of nothing but numbers.
    pub(super) fn is_plain(&self, ty: Ty) -> bool {
        match self.program.definition(ty) {
            Some(Definition { kind: DefinitionKind::Struct, fields, .. }) => {
                fields.iter().all(|field| self.is_plain(field.ty))
            }
            _ => ty.scalar().is_some(),
        }
    }

    /// The instantiation of `like`'s definition that `ty` is, extends or implements.
    pub(super) fn supertype_like(&mut self, ty: Ty, like: Ty) -> Option<Ty> {
        let wanted = self.program.definition_id(like);
        let is_like = |other: &&Ty| self.program.definition_id(**other) == wanted;
        if is_like(&&ty) {
            return Some(ty);
        }
        match self.program.definition(ty)?.interfaces.iter().find(is_like) {
            Some(&interface) => Some(self.program.types.substitute(interface, ty, None)),
            None => self.base_of(ty).and_then(|base| self.supertype_like(base, like)),
        }
    }

    /// The classes and structs, as declared, that are, extend or implement some instantiation of `ty`.
    pub(super) fn descendants(&mut self, ty: Ty) -> Vec<Ty> {
        let catalog = &self.catalog;
        let mut all = [&*catalog.classes, &catalog.structs, &catalog.generics].concat();
        all.retain(|&candidate| self.supertype_like(candidate, ty).is_some());
        all.sort_by_key(|&ty| self.program.definition_id(ty).map(DefinitionId::as_u32));
        all
    }

    /// Exact types whose instances are a `ty`, without the help of variance.
    pub(super) fn implementations(&mut self, ty: Ty) -> Vec<Ty> {
        let mut all = self.descendants(ty);
        all.retain_mut(|candidate| {
            *candidate = match self.program.types.inner(ty) {
                Some(argument) => self.program.types.with_inner(*candidate, argument),
                None => self.instantiate(*candidate),
            };
            self.supertype_like(*candidate, ty) == Some(ty)
        });
        all
    }

    /// Another instantiation of a variant interface that converts to `ty`, or else `ty`.
    pub(super) fn variant_of(&mut self, ty: Ty) -> Ty {
        let variance = self.program.definition(ty).and_then(|definition| definition.parameter);
        let argument = self.program.types.inner(ty).filter(|&it| self.program.is_reference(it));
        let other = match (variance, argument) {
            (Some(Variance::Covariant), Some(Ty::OBJECT)) => Some(Ty::STRING),
            (Some(Variance::Covariant), Some(class))
                if self.program.is(class, DefinitionKind::Class) =>
            {
                let subclasses = self.implementations(class);
                self.choices.pick(&subclasses)
            }
            (Some(Variance::Contravariant), Some(class)) => {
                self.base_of(class).or(Some(Ty::OBJECT))
            }
            _ => None,
        };
        other.map_or(ty, |other| self.program.types.with_inner(ty, other))
    }
}
