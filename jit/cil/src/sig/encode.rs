//! Encodes signatures, renumbering their tokens on the way.

use super::{MethodSig, Type, element, header};
use crate::bytes::{put_compressed, put_compressed_signed};
use crate::schema::TYPE_DEF_OR_REF;
use crate::{Error, Result, Token};

#[derive(Clone, Copy)]
pub(crate) enum Signature<'a> {
    Field(&'a Type),
    Method(&'a MethodSig),
    Property(&'a MethodSig),
    Locals(&'a [Type]),
    MethodArguments(&'a [Type]),
    TypeSpec(&'a Type),
}

pub(crate) struct SigWriter<'a, F> {
    pub out: &'a mut Vec<u8>,
    pub renumber: F,
}

impl<F: FnMut(Token) -> Result<Token>> SigWriter<'_, F> {
    pub fn signature(&mut self, signature: Signature<'_>) -> Result<()> {
        match signature {
            Signature::Field(ty) => self.code(header::FIELD).ty(ty),
            Signature::Method(method) => self.method(method, method.convention as u8),
            Signature::Property(property) => self.method(property, header::PROPERTY),
            Signature::Locals(types) => self.code(header::LOCALS).list(types),
            Signature::MethodArguments(types) => self.code(header::METHOD_ARGUMENTS).list(types),
            Signature::TypeSpec(ty) => self.ty(ty),
        }
    }

    fn code(&mut self, code: u8) -> &mut Self {
        self.out.push(code);
        self
    }

    fn number(&mut self, number: u32) -> Result<()> {
        put_compressed(self.out, number as usize)
    }

    fn token(&mut self, token: Token) -> Result<()> {
        let coded = TYPE_DEF_OR_REF.encode((self.renumber)(token)?);
        self.number(coded.ok_or_else(|| Error::new(format_args!("{token:?} is not a type")))?)
    }

    fn list(&mut self, types: &[Type]) -> Result<()> {
        put_compressed(self.out, types.len())?;
        types.iter().try_for_each(|ty| self.ty(ty))
    }

    fn method(&mut self, method: &MethodSig, kind: u8) -> Result<()> {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        self.code(
            kind | bit(method.has_this, header::HAS_THIS)
                | bit(method.explicit_this, header::EXPLICIT_THIS)
                | bit(method.generic_params > 0, header::GENERIC),
        );
        if method.generic_params > 0 {
            self.number(method.generic_params)?;
        }
        put_compressed(self.out, method.params.len())?;
        self.ty(&method.return_type)?;
        for (index, param) in method.params.iter().enumerate() {
            if method.sentinel == Some(index) {
                self.code(element::SENTINEL);
            }
            self.ty(param)?;
        }
        Ok(())
    }

    fn ty(&mut self, ty: &Type) -> Result<()> {
        match ty {
            Type::Class(token) => self.code(element::CLASS).token(*token),
            Type::ValueType(token) => self.code(element::VALUE_TYPE).token(*token),
            Type::Generic { definition, is_value_type, arguments } => {
                let kind = if *is_value_type { element::VALUE_TYPE } else { element::CLASS };
                self.code(element::GENERIC).code(kind).token(*definition)?;
                self.list(arguments)
            }
            Type::TypeParam(number) => self.code(element::TYPE_PARAM).number(*number),
            Type::MethodParam(number) => self.code(element::METHOD_PARAM).number(*number),
            Type::Pointer(inner) => self.code(element::POINTER).ty(inner),
            Type::ByRef(inner) => self.code(element::BY_REF).ty(inner),
            Type::Vector(inner) => self.code(element::VECTOR).ty(inner),
            Type::Pinned(inner) => self.code(element::PINNED).ty(inner),
            Type::Array(array) => {
                self.code(element::ARRAY).ty(&array.element)?;
                self.number(array.rank)?;
                put_compressed(self.out, array.sizes.len())?;
                array.sizes.iter().try_for_each(|&size| self.number(size))?;
                put_compressed(self.out, array.lower_bounds.len())?;
                array
                    .lower_bounds
                    .iter()
                    .try_for_each(|&bound| put_compressed_signed(self.out, bound))
            }
            Type::FunctionPointer(method) => {
                self.code(element::FUNCTION_POINTER).signature(Signature::Method(method))
            }
            Type::Modified { required, modifier, inner } => {
                let kind = if *required { element::MOD_REQUIRED } else { element::MOD_OPTIONAL };
                self.code(kind).token(*modifier)?;
                self.ty(inner)
            }
            simple => {
                self.out.extend(simple.element());
                Ok(())
            }
        }
    }
}
