//! A value on the evaluation stack, as the C# expression that computes it.

use tatsu_cil::Token;
use tatsu_cil::il::Primitive;
use tatsu_cil::sig::Type;

use crate::Result;
use crate::names::Names;

#[derive(Clone)]
pub struct Value {
    /// A primary expression, or one in parentheses. For a byref, the variable that it points at.
    pub text: String,
    /// The type that C# gives the expression.
    pub ty: Type,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It has effects, or a statement could change it.
    Changing,
    /// It may be evaluated at any time, and any number of times.
    Stable,
    Integer(i64),
    /// Some other constant, which the C# compiler folds too.
    Literal,
    /// The address of a local or argument, which C# gives without `fixed`.
    FrameAddress,
    Function(Token),
}

impl Value {
    pub fn new(text: impl Into<String>, ty: Type) -> Value {
        Value { text: text.into(), ty, kind: Kind::Changing }
    }

    pub fn of_kind(self, kind: Kind) -> Value {
        Value { kind, ..self }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, Kind::Integer(_) | Kind::Literal)
    }

    /// `None` if C# has no literal of the type.
    pub fn integer(value: i64, ty: &Type) -> Option<Value> {
        let text = match ty {
            Type::Bool => (value as u8 != 0).to_string(),
            Type::Int32 => (value as i32).to_string(),
            Type::UInt32 => format!("{}U", value as u32),
            Type::Int64 => format!("{value}L"),
            Type::UInt64 => format!("{}UL", value as u64),
            _ => return None,
        };
        let text = if text.starts_with('-') { format!("({text})") } else { text };
        Some(Value::new(text, ty.clone()).of_kind(Kind::Integer(value)))
    }
}

/// An expression without the parentheses around all of it.
pub fn bare(text: &str) -> &str {
    let Some(inner) = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')) else {
        return text;
    };
    let mut depth = 0;
    let is_balanced = inner.chars().all(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth >= 0
    });
    if is_balanced { inner } else { text }
}

pub fn type_of(primitive: Primitive) -> Type {
    match primitive {
        Primitive::Int8 => Type::Int8,
        Primitive::UInt8 => Type::UInt8,
        Primitive::Int16 => Type::Int16,
        Primitive::UInt16 => Type::UInt16,
        Primitive::Int32 => Type::Int32,
        Primitive::UInt32 => Type::UInt32,
        Primitive::Int64 => Type::Int64,
        Primitive::UInt64 => Type::UInt64,
        Primitive::NativeInt => Type::NativeInt,
        Primitive::NativeUInt => Type::NativeUInt,
        Primitive::Float32 => Type::Float32,
        Primitive::Float64 => Type::Float64,
        Primitive::Ref => Type::Object,
    }
}

impl Names<'_> {
    /// The type that a `ty` has on the stack, where every reference is an `object`.
    pub fn on_stack(self, ty: &Type) -> Type {
        use Type::*;
        match ty {
            Bool | Char | Int8 | UInt8 | Int16 | UInt16 | UInt32 => Int32,
            UInt64 => Int64,
            NativeUInt | Pointer(_) | FunctionPointer(_) => NativeInt,
            String | Class(_) | Vector(_) | Array(_) | Generic { is_value_type: false, .. } => {
                Object
            }
            ValueType(token) if self.library_base(*token) == Some("Enum") => {
                let mut fields = self.assembly.fields.iter().map(|(_, field)| field);
                let value = fields.find(|it| it.owner == *token && it.ty.fixed_size().is_some());
                value.map_or(Int32, |field| self.on_stack(&field.ty))
            }
            _ => ty.clone(),
        }
    }

    /// The value as a `to`, which CIL would take it for without an instruction.
    pub fn coerce(self, value: Value, to: &Type) -> Result<Value> {
        let (to, Value { text, ty: from, kind }) = (to.unmodified(), &value);
        let name = self.ty(to)?;
        let is_wider = to.fixed_size() > from.fixed_size();
        let text = match (from, to) {
            _ if self.ty(from)? == name => return Ok(value),
            (Type::ByRef(_), Type::ByRef(referent)) if *kind == Kind::FrameAddress => {
                format!("(*({}*)&{text})", self.ty(referent)?)
            }
            (Type::ByRef(old), Type::ByRef(new)) => {
                format!("Unsafe.As<{}, {}>(ref {})", self.ty(old)?, self.ty(new)?, bare(text))
            }
            (_, Type::ByRef(referent)) => format!("(*({}*){text})", self.ty(referent)?),
            (Type::ByRef(_), _) if *kind == Kind::FrameAddress => format!("(({name})(&{text}))"),
            (Type::ByRef(_), _) => format!("(({name})Unsafe.AsPointer(ref {}))", bare(text)),
            _ => {
                if let Kind::Integer(number) = *kind
                    && let Some(literal) = Value::integer(number, to).filter(|_| !is_wider)
                {
                    return Ok(literal);
                }
                match (from, to) {
                    (Type::Bool, Type::Int32) => format!("({text} ? 1 : 0)"),
                    (Type::Bool, _) => format!("(({name})({text} ? 1 : 0))"),
                    (_, Type::Bool) => format!("({text} != 0)"),
                    _ if value.is_constant() && self.on_stack(to) != Type::Object => {
                        format!("unchecked(({name}){text})")
                    }
                    _ => format!("(({name}){text})"),
                }
            }
        };
        let is_byref = matches!(to, Type::ByRef(_));
        let kind = match *kind {
            Kind::Integer(_) | Kind::Literal if !is_byref => Kind::Literal,
            Kind::FrameAddress if is_byref => Kind::FrameAddress,
            _ => Kind::Changing,
        };
        Ok(Value { text, ty: to.clone(), kind })
    }

    /// The text with which to assign, pass or return a value as a `to`.
    pub fn argument(self, value: Value, to: &Type) -> Result<String> {
        let Value { text, ty, .. } = self.coerce(value, to)?;
        Ok(format!("{}{}", if matches!(ty, Type::ByRef(_)) { "ref " } else { "" }, bare(&text)))
    }
}
