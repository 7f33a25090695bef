//! Which objects may be treated as which types (ECMA-335 I.8.7, with CoreCLR's additions).

use crate::hierarchy::ARRAY_INTERFACES;
use crate::limits::{MAX_CAST_STEPS, MAX_LOAD_DEPTH};
use crate::{LoadError, Result, Storage, TypeId, TypeKind, TypeSystem, WellKnown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variance {
    Invariant,
    Covariant,
    Contravariant,
}

impl TypeSystem {
    /// Whether `castclass` and `isinst` accept an object whose exact type is `from`. A boxed
    /// `T` is also a `Nullable<T>`.
    pub fn can_cast(&self, from: TypeId, to: TypeId) -> Result<bool> {
        if from == to {
            return Ok(true);
        }
        if let Some(&known) = self.casts.borrow().get(&(from, to)) {
            return Ok(known);
        }
        let answer =
            self.nullable_value(to) == Some(from) || Caster::new(self).is_assignable(from, to)?;
        self.casts.borrow_mut().insert((from, to), answer);
        Ok(answer)
    }

    /// Whether `unbox` gives a `to` from a boxed `from`. An enum and its underlying type are
    /// interchangeable; integers of different sign are not.
    pub fn can_unbox(&self, from: TypeId, to: TypeId) -> bool {
        let underlying = |ty| self.enum_underlying(ty).unwrap_or(ty);
        match self.nullable_value(to) {
            Some(value) => from == value,
            None => underlying(from) == underlying(to),
        }
    }

    /// Whether two instantiations of one interface or delegate convert by variance alone.
    pub(crate) fn converts_by_variance(&self, from: TypeId, to: TypeId) -> Result<bool> {
        Caster::new(self).converts(from, to)
    }
}

/// One question about a cast, with a guard against the cycles that variance allows.
struct Caster<'a> {
    types: &'a TypeSystem,
    pending: Vec<(TypeId, TypeId)>,
    steps: u32,
}

impl<'a> Caster<'a> {
    fn new(types: &'a TypeSystem) -> Self {
        Caster { types, pending: Vec::new(), steps: 0 }
    }

    fn is_assignable(&mut self, from: TypeId, to: TypeId) -> Result<bool> {
        let types = self.types;
        match (types.kind(from), types.kind(to)) {
            _ if from == to => return Ok(true),
            (TypeKind::Array(from), TypeKind::Array(to))
            | (TypeKind::Array(from), TypeKind::MultiArray { element: to, rank: 1 }) => {
                return self.is_compatible(from, to);
            }
            (
                TypeKind::MultiArray { element: from, rank },
                TypeKind::MultiArray { element: to, rank: to_rank },
            ) => return Ok(rank == to_rank && self.is_compatible(from, to)?),
            (TypeKind::Array(element), _)
                if types.as_well_known(to).is_some_and(|to| ARRAY_INTERFACES.contains(&to)) =>
            {
                let &[wanted] = types.type_args(to) else { return Ok(false) };
                return self.is_compatible(element, wanted);
            }
            _ => {}
        }
        if types.is_interface(from) && types.as_well_known(to) == Some(WellKnown::Object) {
            return Ok(true);
        }
        let candidates =
            if types.is_interface(to) { types.interfaces(from)? } else { types.ancestry(from)? };
        if candidates.contains(&to) {
            return Ok(true);
        }
        for &candidate in candidates.iter().chain([&from]) {
            if self.converts(candidate, to)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The relation between the elements of arrays.
    fn is_compatible(&mut self, from: TypeId, to: TypeId) -> Result<bool> {
        let types = self.types;
        if from == to {
            return Ok(true);
        }
        if types.storage(from) == Storage::Ref {
            return self.is_reference_assignable(from, to);
        }
        let integer = |ty| {
            let ty = types.enum_underlying(ty).unwrap_or(ty);
            let is_number =
                !matches!(types.as_well_known(ty)?, WellKnown::Boolean | WellKnown::Char);
            Some(types.storage(ty).signed()).filter(|storage| is_number && storage.is_integer())
        };
        Ok(integer(from).is_some() && integer(from) == integer(to))
    }

    fn is_reference_assignable(&mut self, from: TypeId, to: TypeId) -> Result<bool> {
        if self.types.storage(from) != Storage::Ref || self.pending.contains(&(from, to)) {
            return Ok(false);
        }
        self.steps += 1;
        if self.steps > MAX_CAST_STEPS || self.pending.len() > MAX_LOAD_DEPTH as usize {
            let subject = format!("a cast to {}", self.types.type_name(self.pending[0].1));
            return Err(LoadError::limit(subject, "steps through variance", MAX_CAST_STEPS));
        }
        self.pending.push((from, to));
        let answer = self.is_assignable(from, to);
        self.pending.pop();
        answer
    }

    fn converts(&mut self, from: TypeId, to: TypeId) -> Result<bool> {
        let types = self.types;
        let (from_args, to_args) = (types.type_args(from), types.type_args(to));
        if types.definition(from) != types.definition(to) || from_args.len() != to_args.len() {
            return Ok(false);
        }
        for (index, (&from_arg, &to_arg)) in from_args.iter().zip(to_args).enumerate() {
            let converts = from_arg == to_arg
                || match types.variance(to, index)? {
                    Variance::Invariant => false,
                    Variance::Covariant => self.is_reference_assignable(from_arg, to_arg)?,
                    Variance::Contravariant => self.is_reference_assignable(to_arg, from_arg)?,
                };
            if !converts {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
