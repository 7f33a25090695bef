//! Types, signatures and generic parameters.

use super::lexer::Kind;
use super::references::Alias;
use super::{Name, Parser};
use crate::flags::{GenericParamFlags, ParamFlags};
use crate::model::{GenericParam, Param};
use crate::sig::{ArrayType, MAX_ARRAY_RANK, MAX_TYPE_DEPTH, MethodSig, Type, header};
use crate::text::keywords::{CONVENTIONS, GENERIC_PARAM_FLAGS, PARAM_FLAGS, SIMPLE_TYPES};
use crate::{Error, Result, Token};

/// Whether `*(` ends the type, as it does the result of a function pointer.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Anywhere,
    PointerResult,
}

impl<'a> Parser<'a> {
    pub(super) fn at_type(&self) -> bool {
        matches!(self.ahead(0), "class" | "valuetype" | "value" | "method" | "!")
            || SIMPLE_TYPES.iter().any(|(words, _)| self.at_words(words))
            || matches!(self.alias_ahead(), Some(Alias::Type(_)))
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        self.type_in(Place::Anywhere)
    }

    fn too_deep(&self) -> Error {
        self.error(format_args!("types are nested more than {MAX_TYPE_DEPTH} deep"))
    }

    fn type_in(&mut self, place: Place) -> Result<Type> {
        if self.type_depth > MAX_TYPE_DEPTH {
            return Err(self.too_deep());
        }
        self.type_depth += 1;
        let mut ty = self.unsuffixed_type()?;
        let mut depth = ty.depth();
        while self.at_suffix(place) && depth <= MAX_TYPE_DEPTH {
            ty = self.suffixed(ty)?;
            depth += 1;
        }
        self.type_depth -= 1;
        if depth > MAX_TYPE_DEPTH { Err(self.too_deep()) } else { Ok(ty) }
    }

    fn unsuffixed_type(&mut self) -> Result<Type> {
        if self.eat("class") {
            self.named_type(false)
        } else if self.eat_any(&["valuetype", "value class"]) {
            self.named_type(true)
        } else if let Some(simple) = self.eat_spelling(SIMPLE_TYPES) {
            Ok(simple)
        } else if self.eat_words("! !") {
            self.generic_param_number(true).map(Type::MethodParam)
        } else if self.eat("!") {
            self.generic_param_number(false).map(Type::TypeParam)
        } else if self.eat("method") {
            let mut signature = self.pointer_result()?;
            self.expect("*")?;
            self.params(&mut signature)?;
            Ok(Type::FunctionPointer(Box::new(signature)))
        } else if let Some(Alias::Type(ty)) = self.alias_ahead().cloned() {
            self.advance();
            Ok(ty)
        } else {
            Err(self.expected("a type"))
        }
    }

    fn pointer_result(&mut self) -> Result<MethodSig> {
        let convention = self.convention()?;
        Ok(MethodSig { return_type: self.type_in(Place::PointerResult)?, ..convention })
    }

    /// Whether the `method` that comes next starts a function pointer type, not a method's name.
    pub(super) fn at_function_pointer(&mut self) -> Result<bool> {
        let start = self.position;
        self.advance();
        let is_pointer = self.alias_ahead().is_none_or(|alias| matches!(alias, Alias::Type(_)))
            && !self.at("mdtoken")
            && self.pointer_result().map(|_| self.at("*"))?;
        self.position = start;
        Ok(is_pointer)
    }

    fn named_type(&mut self, is_value_type: bool) -> Result<Type> {
        let definition = self.class_name()?;
        if self.at("<") {
            let arguments = self.type_arguments()?;
            return Ok(Type::Generic { definition, is_value_type, arguments });
        }
        // A signature must use the short codes of these two classes.
        Ok(match self.top_level_name(definition) {
            _ if is_value_type => Type::ValueType(definition),
            Some(("System", "String")) => Type::String,
            Some(("System", "Object")) => Type::Object,
            _ => Type::Class(definition),
        })
    }

    pub(super) fn top_level_name(&self, class: Token) -> Option<(&str, &str)> {
        match self.assembly.types.get(class) {
            Some(ty) => Some((&ty.namespace, &ty.name)),
            None => self.assembly.type_refs.get(class).map(|ty| (&*ty.namespace, &*ty.name)),
        }
    }

    pub(super) fn type_arguments(&mut self) -> Result<Vec<Type>> {
        self.list(["<", ">"], Self::ty)
    }

    fn generic_param_number(&mut self, of_method: bool) -> Result<u32> {
        if self.at_number() {
            return self.number::<u16>().map(u32::from);
        }
        let (position, name) = (self.position, self.dotted_name()?);
        let names = if of_method { &self.generics.of_method } else { &self.generics.of_class };
        match (names.get(&name), &mut self.generics.used_early) {
            (Some(&number), _) => Ok(number),
            (None, Some(used_early)) => {
                *used_early = true;
                Ok(0)
            }
            _ => {
                Err(self.error_at(position, format_args!("no generic parameter is named `{name}`")))
            }
        }
    }

    fn at_suffix(&self, place: Place) -> bool {
        match self.ahead(0) {
            "&" | "pinned" | "modreq" | "modopt" => true,
            "*" => place == Place::Anywhere || self.ahead(1) != "(",
            // Other brackets hold the assembly of a class that follows.
            "[" => matches!(self.ahead(1), "]" | "," | "...") || self.kind_ahead(1) == Kind::Number,
            _ => false,
        }
    }

    fn suffixed(&mut self, ty: Type) -> Result<Type> {
        Ok(match self.advance() {
            "&" => ty.by_ref(),
            "*" => ty.pointer(),
            "pinned" => ty.pinned(),
            "[" if self.eat("]") => ty.vector(),
            "[" => Type::Array(Box::new(self.array_shape(ty)?)),
            keyword => {
                let modifier = self.parenthesised(Self::type_token)?;
                Type::Modified { required: keyword == "modreq", modifier, inner: Box::new(ty) }
            }
        })
    }

    fn array_shape(&mut self, element: Type) -> Result<ArrayType> {
        let mut array = ArrayType { element, rank: 0, sizes: Vec::new(), lower_bounds: Vec::new() };
        loop {
            let dimension = array.rank as usize;
            let (lower_bound, size) = self.bound()?;
            // Only the last dimensions may lack a bound or size, so earlier gaps become zero.
            if let Some(lower_bound) = lower_bound {
                array.lower_bounds.resize(dimension, 0);
                array.lower_bounds.push(lower_bound);
            }
            if let Some(size) = size {
                array.sizes.resize(dimension, 0);
                array.sizes.push(size);
            }
            array.rank += 1;
            if array.rank > MAX_ARRAY_RANK {
                return Err(
                    self.error(format_args!("an array has more than {MAX_ARRAY_RANK} dimensions"))
                );
            }
            if !self.eat(",") {
                return self.expect("]").map(|()| array);
            }
        }
    }

    /// The lower bound and size of one dimension.
    fn bound(&mut self) -> Result<(Option<i32>, Option<u32>)> {
        if self.eat("...") || !self.at_number() {
            return Ok((None, None));
        }
        if self.ahead(1) != "..." {
            return Ok((Some(0), Some(self.number()?)));
        }
        let lower = self.int32()?;
        self.advance();
        if !self.at_number() {
            return Ok((Some(lower), None));
        }
        let (position, upper) = (self.position, self.int32()?);
        let size = u32::try_from(i64::from(upper) - i64::from(lower) + 1);
        Ok((
            Some(lower),
            Some(size.map_err(|_| self.error_at(position, "the bounds are reversed"))?),
        ))
    }

    /// A signature that has only its calling convention so far.
    pub(super) fn convention(&mut self) -> Result<MethodSig> {
        let mut signature = MethodSig::default();
        loop {
            if self.eat("instance") {
                signature.has_this = true;
            } else if self.eat("explicit") {
                signature.explicit_this = true;
            } else if self.eat("callconv") {
                let (position, first) = (self.position, self.parenthesised(Self::number::<u8>)?);
                let known =
                    CONVENTIONS.iter().find(|(_, it)| *it as u8 == first & header::KIND_MASK);
                signature.convention =
                    known.ok_or_else(|| self.error_at(position, "unknown calling convention"))?.1;
                signature.has_this |= first & header::HAS_THIS != 0;
                signature.explicit_this |= first & header::EXPLICIT_THIS != 0;
            } else if let Some(convention) = self.eat_spelling(CONVENTIONS) {
                signature.convention = convention;
            } else {
                return Ok(signature);
            }
        }
    }

    /// A signature that has only its calling convention and return type so far.
    pub(super) fn result(&mut self) -> Result<MethodSig> {
        let convention = self.convention()?;
        Ok(MethodSig { return_type: self.ty()?, ..convention })
    }

    /// A parameter or result up to its name.
    pub(super) fn unnamed_param(&mut self) -> Result<(Type, Param)> {
        // A raw number in brackets is stored one higher.
        let raw_flags = self.bracketed_number::<u16>()?.map_or(0, |raw| raw.wrapping_add(1));
        let flags = ParamFlags::from_bits_retain(raw_flags | self.flags(PARAM_FLAGS)? as u16);
        let ty = self.ty()?;
        Ok((ty, Param { flags, marshal: self.marshal()?, ..Param::default() }))
    }

    /// Completes `signature` with a parameter list, and gives the details of each parameter.
    pub(super) fn params(&mut self, signature: &mut MethodSig) -> Result<Vec<Param>> {
        let mut details = Vec::new();
        self.list(["(", ")"], |this| {
            if this.eat("...") {
                signature.sentinel = Some(signature.params.len());
                if this.at(",") || this.at(")") {
                    return Ok(());
                }
            }
            let (ty, mut param) = this.unnamed_param()?;
            signature.params.push(ty);
            param.sequence =
                signature.params.len().try_into().map_err(|_| this.error("too many parameters"))?;
            if this.at_name() {
                param.name = this.name()?.into();
            }
            details.push(param);
            Ok(())
        })?;
        signature.sentinel.take_if(|sentinel| *sentinel == signature.params.len());
        Ok(details)
    }

    /// The generic parameters that a class or method declares, if any.
    pub(super) fn generic_params(&mut self) -> Result<Vec<GenericParam>> {
        if !self.at("<") {
            return Ok(Vec::new());
        }
        let params = self.list(["<", ">"], |this| {
            let flags =
                GenericParamFlags::from_bits_retain(this.flags(GENERIC_PARAM_FLAGS)? as u16);
            let constraint = |this: &mut Self| this.type_token().map(Into::into);
            let constraints =
                if this.at("(") { this.list(["(", ")"], constraint)? } else { Vec::new() };
            Ok(GenericParam { flags, constraints, ..GenericParam::new(&this.dotted_name()?) })
        })?;
        if params.len() > u16::MAX.into() {
            Err(self.error("too many generic parameters"))
        } else {
            Ok(params)
        }
    }

    /// Parses a header that may use its generic parameters by name before it declares them.
    /// `declare` makes the names known; if that came too late, the header is parsed again.
    pub(super) fn generic_header<T>(
        &mut self,
        header: impl Fn(&mut Self) -> Result<T>,
        declare: impl FnOnce(&mut Self, &T),
    ) -> Result<T> {
        let start = self.position;
        self.generics.used_early = Some(false);
        let first = header(self)?;
        declare(self, &first);
        if self.generics.used_early.take() == Some(false) {
            return Ok(first);
        }
        self.position = start;
        header(self)
    }
}

/// The number of each generic parameter, by name.
pub(super) fn numbered<'a, C: FromIterator<(Name<'a>, u32)>>(params: &[GenericParam]) -> C {
    params.iter().map(|param| param.name.clone().into()).zip(0..).collect()
}
