//! Constants, arithmetic, comparisons and conversions. In C# the operands' types choose the sign.

use tatsu_cil::Op;
use tatsu_cil::il::{BinaryOp, Condition, Overflow, Primitive};
use tatsu_cil::sig::Type;

use crate::body::Body;
use crate::value::{Kind, Value, bare, type_of};
use crate::{INVALID, Inexpressible, Result};

fn with_sign(ty: Type, unsigned: bool) -> Type {
    match ty {
        Type::Int32 if unsigned => Type::UInt32,
        Type::Int64 if unsigned => Type::UInt64,
        Type::NativeInt if unsigned => Type::NativeUInt,
        _ => ty,
    }
}

fn is_float(ty: &Type) -> bool {
    matches!(ty, Type::Float32 | Type::Float64)
}

/// `digits` is as Rust's `{:?}` prints it.
fn float_literal(digits: String, ty: Type) -> Value {
    let (keyword, suffix) = if ty == Type::Float32 { ("float", 'f') } else { ("double", 'd') };
    let text = match digits.as_str() {
        "NaN" => format!("{keyword}.NaN"),
        "inf" => format!("{keyword}.PositiveInfinity"),
        "-inf" => format!("{keyword}.NegativeInfinity"),
        _ if digits.starts_with('-') => format!("({digits}{suffix})"),
        _ => format!("{digits}{suffix}"),
    };
    Value::new(text, ty).of_kind(Kind::Literal)
}

impl Body<'_> {
    /// Whether `op` is one of these.
    pub fn number_instruction(&mut self, op: Op) -> Result<bool> {
        let value = match op {
            Op::LoadInt32(value) => Value::integer(value.into(), &Type::Int32).ok_or(INVALID)?,
            Op::LoadInt64(value) => Value::integer(value, &Type::Int64).ok_or(INVALID)?,
            Op::LoadFloat32(value) => float_literal(format!("{value:?}"), Type::Float32),
            Op::LoadFloat64(value) => float_literal(format!("{value:?}"), Type::Float64),
            Op::Binary(op) => self.binary(op)?,
            Op::Negate | Op::Not => {
                let value = self.pop()?;
                let ty = self.names.on_stack(&value.ty);
                let (value, sign) =
                    (self.operand(value, &ty)?, if op == Op::Not { '~' } else { '-' });
                folded(format!("({sign}{})", value.text), ty, value.is_constant())
            }
            Op::Compare { condition, unsigned } => {
                Value::new(self.comparison(condition, unsigned)?, Type::Bool)
            }
            Op::Convert { to, checked, unsigned_source } => {
                self.convert(to, checked, unsigned_source)?
            }
            Op::CheckFinite => return Err(Inexpressible("ckfinite")),
            _ => return Ok(false),
        };
        self.stack.push(value);
        Ok(true)
    }

    /// C# widens a small integer by itself.
    fn operand(&self, value: Value, ty: &Type) -> Result<Value> {
        let is_small = value.ty != Type::Bool && value.ty.fixed_size().is_some_and(|size| size < 4);
        if is_small && *ty == Type::Int32 {
            return Ok(value);
        }
        let widened = if is_small { self.names.coerce(value, &Type::Int32)? } else { value };
        let ty =
            if *ty == Type::NativeInt && widened.ty == Type::UInt32 { &Type::Int32 } else { ty };
        self.names.coerce(widened, ty)
    }

    fn common_type(&self, left: &Value, right: &Value) -> Type {
        match (self.names.on_stack(&left.ty), self.names.on_stack(&right.ty)) {
            (Type::ByRef(_), _) | (_, Type::ByRef(_)) => Type::NativeInt,
            (Type::Int32 | Type::Float32, wider) | (wider, _) => wider,
        }
    }

    fn binary(&mut self, op: BinaryOp) -> Result<Value> {
        let [left, right] = self.pop_many()?;
        let sign_of = |unsigned| if unsigned { Overflow::CheckUnsigned } else { Overflow::Wrap };
        let (symbol, sign, is_checked) = match op {
            BinaryOp::Add(sign) => ("+", sign, sign != Overflow::Wrap),
            BinaryOp::Sub(sign) => ("-", sign, sign != Overflow::Wrap),
            BinaryOp::Mul(sign) => ("*", sign, sign != Overflow::Wrap),
            BinaryOp::Div | BinaryOp::DivUnsigned => ("/", sign_of(op != BinaryOp::Div), false),
            BinaryOp::Rem | BinaryOp::RemUnsigned => ("%", sign_of(op != BinaryOp::Rem), false),
            BinaryOp::And => ("&", Overflow::Wrap, false),
            BinaryOp::Or => ("|", Overflow::Wrap, false),
            BinaryOp::Xor => ("^", Overflow::Wrap, false),
            BinaryOp::ShiftLeft => ("<<", Overflow::Wrap, false),
            BinaryOp::ShiftRight => (">>", Overflow::Wrap, false),
            BinaryOp::ShiftRightUnsigned => (">>>", Overflow::Wrap, false),
        };
        if let (Type::ByRef(_), false, "+") = (&left.ty, left.kind == Kind::FrameAddress, symbol) {
            let offset = self.names.argument(right, &Type::NativeInt)?;
            let text = format!("Unsafe.AddByteOffset(ref {}, {offset})", bare(&left.text));
            return Ok(Value::new(text, left.ty));
        }
        let is_shift = symbol.len() > 1;
        let ty =
            if is_shift { self.names.on_stack(&left.ty) } else { self.common_type(&left, &right) };
        let ty = with_sign(ty, sign == Overflow::CheckUnsigned);
        // The compiler rejects a constant that is sure to throw.
        let hides_right =
            matches!(symbol, "/" | "%") && matches!(right.kind, Kind::Integer(0 | -1));
        let mut left = self.operand(left, &ty)?;
        let mut right = self.operand(right, if is_shift { &Type::Int32 } else { &ty })?;
        // `checked` would also apply to all that is inside the operands.
        if is_checked || hides_right {
            left = self.save(left)?;
            right = if right.is_constant() && !hides_right { right } else { self.save(right)? };
        }
        let text = format!(
            "{}({} {symbol} {})",
            if is_checked { "checked" } else { "" },
            left.text,
            right.text
        );
        Ok(folded(text, ty, left.is_constant() && right.is_constant()))
    }

    fn convert(&mut self, to: Primitive, checked: bool, unsigned_source: bool) -> Result<Value> {
        let (value, to) = (self.pop()?, type_of(to));
        if matches!(value.ty, Type::ByRef(_)) {
            return self.names.coerce(value, &to);
        }
        let zero_extends = !checked && matches!(to, Type::UInt64 | Type::NativeUInt);
        let from = with_sign(self.names.on_stack(&value.ty), unsigned_source || zero_extends);
        let mut value = self.operand(value, &from)?;
        if checked || (value.is_constant() && is_float(&from)) {
            value = self.save(value)?;
        }
        if let (Kind::Integer(number), Type::Int32, Type::Int64) = (value.kind, &from, &to) {
            return Value::integer(number, &to).ok_or(INVALID);
        }
        let text = format!(
            "{}(({}){})",
            if checked { "checked" } else { "" },
            self.names.ty(&to)?,
            value.text
        );
        Ok(folded(text, to, value.is_constant()))
    }

    /// Whether the top of the stack is not zero, or for `false` whether it is.
    pub fn truth(&mut self, is_true: bool) -> Result<String> {
        let (value, symbol) = (self.pop()?, if is_true { "!=" } else { "==" });
        Ok(match (&value.ty, self.names.on_stack(&value.ty)) {
            _ if value.text == "null" => (!is_true).to_string(),
            (Type::Bool, _) if is_true => value.text,
            (Type::Bool, _) => format!("(!{})", value.text),
            (_, Type::Object) => {
                format!("({} is {}null)", value.text, if is_true { "not " } else { "" })
            }
            _ => {
                let ty = self.common_type(&value, &value);
                format!("({} {symbol} 0)", self.operand(value, &ty)?.text)
            }
        })
    }

    pub fn comparison(&mut self, condition: Condition, unsigned: bool) -> Result<String> {
        let [left, right] = self.pop_many()?;
        if left.ty == Type::Bool && right.kind == Kind::Integer(0) && condition == Condition::Equal
        {
            return Ok(format!("(!{})", left.text));
        }
        let ty = self.common_type(&left, &right);
        let (symbol, opposite) = match condition {
            Condition::Equal => ("==", None),
            // `cgt.un` with null is how CIL tests a reference.
            _ if ty == Type::Object => ("!=", None),
            Condition::NotEqual => ("!=", None),
            Condition::Less => ("<", Some(">=")),
            Condition::LessOrEqual => ("<=", Some(">")),
            Condition::Greater => (">", Some("<=")),
            Condition::GreaterOrEqual => (">=", Some("<")),
        };
        let ty = with_sign(ty, unsigned && opposite.is_some());
        let (left, right) = (self.operand(left, &ty)?.text, self.operand(right, &ty)?.text);
        Ok(match opposite.filter(|_| unsigned && is_float(&ty)) {
            Some(opposite) => format!("(!({left} {opposite} {right}))"),
            None => format!("({left} {symbol} {right})"),
        })
    }
}

/// The compiler checks constant expressions for overflow unless it is told not to.
fn folded(text: String, ty: Type, is_constant: bool) -> Value {
    match is_constant {
        true => Value::new(format!("unchecked{text}"), ty).of_kind(Kind::Literal),
        false => Value::new(text, ty),
    }
}
