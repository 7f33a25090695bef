//! Decodes signature blobs. Depth is limited, and no count is trusted for an allocation.

use super::{
    ArrayType, CallingConvention, MAX_ARRAY_RANK, MAX_TYPE_DEPTH, MethodSig, Type, element, header,
};
use crate::bytes::Cursor;
use crate::schema::TYPE_DEF_OR_REF;
use crate::{Result, Token};

/// Whether a `MemberRef` with this signature names a field rather than a method.
pub fn is_field(blob: &[u8]) -> bool {
    blob.first().is_some_and(|first| first & header::KIND_MASK == header::FIELD)
}

pub fn field_type(blob: &[u8]) -> Result<Type> {
    let mut at = Cursor::new(blob, "a field signature");
    at.header(header::FIELD)?;
    at.ty(0)
}

/// Decodes the signature of a `MethodDef`, a method's `MemberRef` or a `calli`.
pub fn method(blob: &[u8]) -> Result<MethodSig> {
    Cursor::new(blob, "a method signature").method(0)
}

pub fn property(blob: &[u8]) -> Result<MethodSig> {
    let mut at = Cursor::new(blob, "a property signature");
    let first = at.header(header::PROPERTY)?;
    at.method_after(first, CallingConvention::Managed, 0)
}

pub fn locals(blob: &[u8]) -> Result<Vec<Type>> {
    let mut at = Cursor::new(blob, "a local variable signature");
    at.header(header::LOCALS)?;
    at.list(|at| at.ty(0))
}

pub fn type_spec(blob: &[u8]) -> Result<Type> {
    Cursor::new(blob, "a type signature").ty(0)
}

/// Decodes the type arguments of a `MethodSpec`.
pub fn method_arguments(blob: &[u8]) -> Result<Vec<Type>> {
    let mut at = Cursor::new(blob, "a method instantiation");
    at.header(header::METHOD_ARGUMENTS)?;
    at.list(|at| at.ty(0))
}

/// Lists up to this long are allocated at once; longer ones grow as their items prove real.
const TRUSTED_COUNT: u32 = 64;

impl Cursor<'_> {
    fn header(&mut self, kind: u8) -> Result<u8> {
        match self.u8()? {
            first if first & header::KIND_MASK == kind => Ok(first),
            _ => Err(self.error("is of another kind")),
        }
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.compressed()?;
        let mut items = Vec::with_capacity(count.min(TRUSTED_COUNT) as usize);
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn type_token(&mut self) -> Result<Token> {
        TYPE_DEF_OR_REF.decode(self.compressed()?).ok_or_else(|| self.error("names no type"))
    }

    fn method(&mut self, depth: u32) -> Result<MethodSig> {
        use CallingConvention::*;
        let first = self.u8()?;
        let convention = [Managed, Cdecl, StdCall, ThisCall, FastCall, VarArg, Unmanaged]
            .into_iter()
            .find(|&convention| convention as u8 == first & header::KIND_MASK)
            .ok_or_else(|| self.error("has an unknown calling convention"))?;
        self.method_after(first, convention, depth)
    }

    fn method_after(
        &mut self,
        first: u8,
        convention: CallingConvention,
        depth: u32,
    ) -> Result<MethodSig> {
        let generic_params = if first & header::GENERIC != 0 { self.compressed()? } else { 0 };
        if generic_params > u16::MAX.into() {
            return Err(self.error("has too many generic parameters"));
        }
        let count = self.compressed()?;
        let return_type = self.ty(depth)?;
        let mut params = Vec::with_capacity(count.min(TRUSTED_COUNT) as usize);
        let mut sentinel = None;
        for _ in 0..count {
            if self.eat(element::SENTINEL) {
                sentinel = Some(params.len());
            }
            params.push(self.ty(depth)?);
        }
        let has_this = first & header::HAS_THIS != 0;
        let explicit_this = first & header::EXPLICIT_THIS != 0;
        Ok(MethodSig {
            has_this,
            explicit_this,
            convention,
            generic_params,
            return_type,
            params,
            sentinel,
        })
    }

    fn ty(&mut self, depth: u32) -> Result<Type> {
        let code = self.u8()?;
        if let Some(simple) = Type::from_element(code) {
            return Ok(simple);
        }
        if depth == MAX_TYPE_DEPTH {
            return Err(self.error(&format!("nests types more than {MAX_TYPE_DEPTH} deep")));
        }
        let depth = depth + 1;
        Ok(match code {
            element::CLASS => Type::Class(self.type_token()?),
            element::VALUE_TYPE => Type::ValueType(self.type_token()?),
            element::TYPE_PARAM => Type::TypeParam(self.compressed()?),
            element::METHOD_PARAM => Type::MethodParam(self.compressed()?),
            element::POINTER => self.ty(depth)?.pointer(),
            element::BY_REF => self.ty(depth)?.by_ref(),
            element::VECTOR => self.ty(depth)?.vector(),
            element::PINNED => self.ty(depth)?.pinned(),
            element::ARRAY => Type::Array(Box::new(self.array_type(depth)?)),
            element::FUNCTION_POINTER => Type::FunctionPointer(Box::new(self.method(depth)?)),
            element::GENERIC => Type::Generic {
                is_value_type: match self.u8()? {
                    element::CLASS => false,
                    element::VALUE_TYPE => true,
                    _ => return Err(self.error("instantiates something that is not a named type")),
                },
                definition: self.type_token()?,
                arguments: self.list(|at| at.ty(depth))?,
            },
            element::MOD_REQUIRED | element::MOD_OPTIONAL => Type::Modified {
                required: code == element::MOD_REQUIRED,
                modifier: self.type_token()?,
                inner: Box::new(self.ty(depth)?),
            },
            _ => return Err(self.error(&format!("has the unknown element type {code:#04x}"))),
        })
    }

    fn array_type(&mut self, depth: u32) -> Result<ArrayType> {
        let array = ArrayType {
            element: self.ty(depth)?,
            rank: self.compressed()?,
            sizes: self.list(Cursor::compressed)?,
            lower_bounds: self.list(Cursor::compressed_signed)?,
        };
        let bounds = array.sizes.len().max(array.lower_bounds.len());
        if !(1..=MAX_ARRAY_RANK).contains(&array.rank) || bounds > array.rank as usize {
            return Err(self.error("has an impossible array shape"));
        }
        Ok(array)
    }
}
