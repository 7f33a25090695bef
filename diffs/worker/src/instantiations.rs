//! Chooses the instantiations of a generic method that are worth compiling.
//!
//! The first is the shared form, with `__Canon` for every parameter that need not be a value type.
//! The second uses value types wherever the constraints let it. Which ones depends on the method's
//! row alone, so that an assembly sees all of them and every run sees the same.

use std::collections::HashSet;

use tatsu_cil::flags::GenericParamFlags;
use tatsu_types::{
    GenericParameter, Generics, MethodId, ModuleId, Result, TypeId, TypeSystem, WellKnown,
};

use crate::{MethodName, TypeName};

/// The value types to try, of those that the core library has.
pub(crate) fn candidates(types: &TypeSystem) -> Vec<TypeId> {
    use WellKnown::{Byte, Char, Double, Int32, Int64, Single};
    let find = |namespace, name| types.find_type(ModuleId::core(), namespace, name);
    let pair = find("System.Collections.Generic", "KeyValuePair`2")
        .and_then(|pair| types.instantiate(pair, &[types.canon(), types.well_known(Int64)]));
    let structs = [pair, find("System", "Guid"), find("System", "DayOfWeek")];
    let primitives =
        [Int32, Double, Byte, Int64, Char, Single].map(|known| types.well_known(known));
    primitives.into_iter().chain(structs.into_iter().flatten()).collect()
}

/// One or two instantiations of `method`, which belongs to a bare definition.
pub(crate) fn choose(
    types: &TypeSystem,
    method: MethodId,
    candidates: &[TypeId],
) -> Result<Vec<MethodId>> {
    let parameters = types.generic_parameters(method)?;
    let row = types.method_token(method).map_or(0, |(_, token)| token.index());
    let (later, first) = candidates.split_at(row % candidates.len());
    let chooser = Chooser { types, method, parameters, candidates: [first, later].concat() };
    let must_be_value = |flags: GenericParamFlags| flags.contains(GenericParamFlags::VALUE_TYPE);
    let mut chosen = vec![chooser.instantiate(must_be_value)?, chooser.instantiate(|_| true)?];
    chosen.dedup();
    Ok(chosen)
}

/// The instantiations of `method` that a collection lists, less those that share their code.
pub(crate) fn find(
    types: &TypeSystem,
    method: MethodId,
    listed: &[MethodName],
    candidates: &[TypeId],
) -> Result<Vec<MethodId>> {
    let mut found = Vec::new();
    for MethodName { type_args, method_args, .. } in listed {
        if type_args.is_empty() && method_args.is_empty() {
            found.extend(choose(types, method, candidates)?);
            continue;
        }
        let owner =
            types.instantiate(types.method_owner(method), &find_types(types, type_args)?)?;
        let method_args = types.list(&find_types(types, method_args)?);
        let on_owner = types.method_on(owner, method, types.list(&[]));
        found.push(types.instantiate_method(on_owner, method_args)?);
    }
    let mut seen = HashSet::new();
    found.retain(|&method| seen.insert(types.canonical_method(method)));
    Ok(found)
}

fn find_types(types: &TypeSystem, names: &[TypeName]) -> Result<Vec<TypeId>> {
    let find = |TypeName { assembly, name, args }: &TypeName| match name.as_str() {
        TypeName::CANON => Ok(types.canon()),
        _ => types.instantiate(types.type_named(assembly, name)?, &find_types(types, args)?),
    };
    names.iter().map(find).collect()
}

struct Chooser<'a> {
    types: &'a TypeSystem,
    method: MethodId,
    parameters: Vec<GenericParameter>,
    candidates: Vec<TypeId>,
}

impl Chooser<'_> {
    /// Each parameter that `wants_value` moves down the candidates until its constraints hold,
    /// and ends at `__Canon` if they never do.
    fn instantiate(&self, wants_value: impl Fn(GenericParamFlags) -> bool) -> Result<MethodId> {
        let (types, exhausted) = (self.types, self.candidates.len());
        let start =
            |parameter: &GenericParameter| if wants_value(parameter.flags) { 0 } else { exhausted };
        let mut positions: Vec<usize> = self.parameters.iter().map(start).collect();
        let owner = types.method_owner(self.method);
        loop {
            let argument = |&position: &usize| self.candidates.get(position).copied();
            let args: Vec<TypeId> =
                positions.iter().map(|at| argument(at).unwrap_or_else(|| types.canon())).collect();
            let (type_args, method_args) = args.split_at(types.arity(owner) as usize);
            let generics =
                Generics { type_args: types.list(type_args), method_args: types.list(method_args) };
            let mut is_settled = true;
            for ((parameter, &argument), position) in
                self.parameters.iter().zip(&args).zip(&mut positions)
            {
                if *position != exhausted
                    && !types.accepts_value_type(parameter, argument, generics)?
                {
                    *position += 1;
                    is_settled = false;
                }
            }
            if is_settled {
                let owner = types.instantiate(owner, type_args)?;
                return Ok(types.method_on(owner, self.method, generics.method_args));
            }
        }
    }
}
