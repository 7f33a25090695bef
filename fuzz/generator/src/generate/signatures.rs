//! Chooses signatures, leaning towards those that calling conventions get wrong.

use super::Generator;
use super::weights::SignatureShape;
use crate::Feature;
use crate::program::*;

/// The most parameters of a method.
const MAX_PARAMETERS: usize = 28;

impl Generator<'_> {
    /// A type for a parameter or local, and whether it promises not to be null.
    pub(super) fn variable_type(&mut self) -> Parameter {
        let ty = self.any_type();
        if self.uses(Feature::Byrefs, 7) {
            return self.by_ref(ty).into();
        }
        let never_null = self.program.is_reference(ty) && !self.choices.one_in(3);
        Parameter { ty, contract: if never_null { Contract::NeverNull } else { Contract::None } }
    }

    pub(super) fn result_type(&mut self) -> Ty {
        if self.choices.one_in(5) { Ty::VOID } else { self.variable_type().ty }
    }

    pub(super) fn few_parameters(&mut self) -> Vec<Parameter> {
        self.parameters_from(0..=3, Self::variable_type)
    }

    pub(super) fn parameters(&mut self) -> Vec<Parameter> {
        self.attempt(|this, shape| Some(this.parameters_of_shape(shape))).unwrap_or_default()
    }

    fn parameters_from(
        &mut self,
        count: std::ops::RangeInclusive<u32>,
        mut choose: impl FnMut(&mut Self) -> Parameter,
    ) -> Vec<Parameter> {
        (0..self.choices.within(count)).map(|_| choose(self)).collect()
    }

    fn parameters_of_shape(&mut self, shape: SignatureShape) -> Vec<Parameter> {
        use Scalar::{Char, F32, F64, I8, I16, I32, U8, U16};
        match shape {
            SignatureShape::Few => self.few_parameters(),
            SignatureShape::Several => self.parameters_from(4..=8, Self::variable_type),
            SignatureShape::Wide => {
                self.parameters_from(9..=18, |this| match this.choices.one_in(2) {
                    true => this.variable_type(),
                    false => this.scalar_type().ty().into(),
                })
            }
            SignatureShape::Packed => {
                let mut parameters =
                    self.parameters_from(7..=8, |this| this.fixed_integer_type().ty().into());
                parameters.extend(self.parameters_from(3..=9, |this| {
                    if this.has(Feature::SmallIntegers) && !this.choices.one_in(4) {
                        this.choices.among([I8, U8, I8, U8, I16, U16, Char]).ty().into()
                    } else {
                        this.variable_type()
                    }
                }));
                parameters
            }
            SignatureShape::Floats => self.parameters_from(6..=16, |this| {
                let float =
                    if this.has(Feature::Floats) { this.choices.among([F32, F64]) } else { I32 };
                match (this.choices.pick(&this.catalog.float_structs), this.choices.below(8)) {
                    (Some(aggregate), 0 | 1) => aggregate.into(),
                    (_, 2) => this.scalar_type().ty().into(),
                    _ => float.ty().into(),
                }
            }),
            SignatureShape::Structs => self.parameters_from(2..=8, |this| {
                let aggregate =
                    this.choices.pick(&this.catalog.structs).filter(|_| this.choices.one_in(2));
                aggregate.unwrap_or_else(|| this.scalar_type().ty()).into()
            }),
        }
    }

    /// The current method's parameters in another order, with a few more.
    pub(super) fn permuted_parameters(&mut self) -> Vec<Parameter> {
        let mut parameters = self.method().parameters.clone();
        parameters.retain(|parameter| !self.is_open(parameter.ty));
        let extra = self.choices.among([0, 0, 1, 2, 5]);
        parameters
            .extend(self.parameters_from(extra..=extra, |this| this.scalar_type().ty().into()));
        parameters.sort_by_key(|parameter| parameter.contract != Contract::RecursionDepth);
        parameters.truncate(MAX_PARAMETERS);
        self.choices.shuffle(&mut parameters);
        parameters
    }
}
