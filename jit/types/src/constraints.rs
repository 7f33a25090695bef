//! The constraints on generic parameters. Loading does not enforce them; tools that invent
//! instantiations ask.

use tatsu_cil::flags::GenericParamFlags;

use crate::{Generics, MethodId, Result, TypeId, TypeSystem};

#[derive(Clone, Debug)]
pub struct GenericParameter {
    pub flags: GenericParamFlags,
    /// In open form.
    pub constraints: Vec<TypeId>,
}

impl TypeSystem {
    /// The generic parameters of the method's owner, and then its own.
    pub fn generic_parameters(&self, method: MethodId) -> Result<Vec<GenericParameter>> {
        let owner = self.type_token(self.method_owner(method));
        let mut parameters = Vec::new();
        for (module, token) in owner.into_iter().chain(self.method_token(method)) {
            let metadata = self.metadata(module);
            for row in metadata.generic_params_of(token) {
                let constraint = |row| {
                    self.open_type(module, metadata.generic_param_constraint(row)?.constraint)
                };
                let constraints =
                    metadata.constraints_of(row).map(constraint).collect::<Result<_>>()?;
                parameters.push(GenericParameter {
                    flags: metadata.generic_param(row)?.flags,
                    constraints,
                });
            }
        }
        Ok(parameters)
    }

    /// Whether the value type `argument` may stand for `parameter` among `generics`.
    pub fn accepts_value_type(
        &self,
        parameter: &GenericParameter,
        argument: TypeId,
        generics: Generics,
    ) -> Result<bool> {
        for &constraint in &parameter.constraints {
            if !self.can_cast(argument, self.substitute(constraint, generics)?)? {
                return Ok(false);
            }
        }
        Ok(!parameter.flags.contains(GenericParamFlags::REFERENCE_TYPE))
    }
}
