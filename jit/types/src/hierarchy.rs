//! Base types and interface maps.
//!
//! Both are worked out once for a definition's typical instantiation (`List<!0>`) and
//! substituted for the others, so the maps of all instantiations have the same order.

use rustc_hash::FxHashSet;

use crate::limits::{MAX_INTERFACES, MAX_LOAD_DEPTH};
use crate::{LoadError, Result, TypeId, TypeKind, TypeSystem, WellKnown};

/// The generic interfaces that `T[]` implements.
pub(crate) const ARRAY_INTERFACES: [WellKnown; 5] = [
    WellKnown::IList,
    WellKnown::ICollection,
    WellKnown::IEnumerable,
    WellKnown::IReadOnlyList,
    WellKnown::IReadOnlyCollection,
];

impl TypeSystem {
    pub fn base_type(&self, ty: TypeId) -> Result<Option<TypeId>> {
        Ok(self.ancestry(ty)?.get(1).copied())
    }

    /// `ty`, then its base, and so on up to `System.Object`.
    pub fn ancestry(&self, ty: TypeId) -> Result<&[TypeId]> {
        let ancestry = self.cached(ty, &self.data(ty).ancestry, || {
            let base = match self.kind(ty) {
                TypeKind::Defined { .. } => self.declared_base(ty)?,
                TypeKind::Array(_) | TypeKind::MultiArray { .. } => {
                    Some(self.well_known(WellKnown::Array))
                }
                TypeKind::Canon | TypeKind::TypeVar(_) | TypeKind::MethodVar(_) => {
                    Some(self.well_known(WellKnown::Object))
                }
                TypeKind::Missing { .. } => return Err(self.missing_type(ty)),
                TypeKind::ByRef(_) | TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) => None,
            };
            let above = base.map_or(Ok(&[][..]), |base| self.ancestry(base))?;
            if above.len() >= MAX_LOAD_DEPTH as usize {
                return Err(LoadError::limit(self.type_name(ty), "base types", MAX_LOAD_DEPTH));
            }
            Ok([&[ty], above].concat().into_boxed_slice())
        });
        Ok(ancestry?)
    }

    /// The instantiation of `definition` that `ty` is or derives from.
    pub fn ancestor_defined_as(&self, ty: TypeId, definition: TypeId) -> Result<Option<TypeId>> {
        let definition = self.definition(definition);
        Ok(self.ancestry(ty)?.iter().copied().find(|&base| self.definition(base) == definition))
    }

    pub fn is_delegate(&self, ty: TypeId) -> Result<bool> {
        let base = self.base_type(ty)?;
        Ok(base.and_then(|base| self.as_well_known(base)) == Some(WellKnown::MulticastDelegate))
    }

    /// Every interface that `ty` implements, inherited ones first. An interface that the core
    /// library lacks is left out.
    pub fn interfaces(&self, ty: TypeId) -> Result<&[TypeId]> {
        Ok(self.cached(ty, &self.data(ty).interfaces, || self.collect_interfaces(ty))?)
    }

    fn collect_interfaces(&self, ty: TypeId) -> Result<Box<[TypeId]>> {
        let typical = self.typical(ty);
        if typical != ty {
            let generics = self.type_generics(ty);
            let open = self.interfaces(typical)?.iter();
            return open.map(|&interface| self.substitute(interface, generics)).collect();
        }
        let mut all = match self.base_type(ty)? {
            Some(base) => self.interfaces(base)?.to_vec(),
            None => Vec::new(),
        };
        let mut seen: FxHashSet<TypeId> = all.iter().copied().collect();
        for interface in self.own_interfaces(ty)? {
            if seen.insert(interface) {
                all.push(interface);
            }
        }
        if all.len() > MAX_INTERFACES {
            return Err(self.too_many_interfaces(ty));
        }
        Ok(all.into())
    }

    /// The interfaces that a typical instantiation names itself, and those that they require.
    pub(crate) fn own_interfaces(&self, ty: TypeId) -> Result<Vec<TypeId>> {
        let mut own = Vec::new();
        if let TypeKind::Array(element) = self.kind(ty) {
            if !matches!(self.kind(element), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_)) {
                for generic in ARRAY_INTERFACES {
                    own.push(self.instantiate(self.well_known(generic), &[element])?);
                }
            }
            own.retain(|&interface| self.is_interface(interface));
            return Ok(own);
        }
        let mut seen = FxHashSet::default();
        for declared in self.declared_interfaces(ty)? {
            if matches!(self.kind(declared), TypeKind::Missing { .. }) {
                continue;
            }
            if !self.is_interface(declared) {
                let (name, declared) = (self.type_name(ty), self.type_name(declared));
                return Err(LoadError::invalid(format!(
                    "{name} implements {declared}, which is not an interface"
                )));
            }
            let required = self.interfaces(declared)?.iter().copied();
            own.extend([declared].into_iter().chain(required).filter(|&each| seen.insert(each)));
            if own.len() > MAX_INTERFACES {
                return Err(self.too_many_interfaces(ty));
            }
        }
        Ok(own)
    }

    fn too_many_interfaces(&self, ty: TypeId) -> LoadError {
        LoadError::limit(self.type_name(ty), "interfaces", MAX_INTERFACES as u32)
    }
}
