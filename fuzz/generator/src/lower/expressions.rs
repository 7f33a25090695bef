//! Writes expressions, conditions and the accesses of places.

use tatsu_cil::il::{self, Overflow, Primitive};
use tatsu_cil::{Op, Token};

use super::statements::BodyWriter;
use super::tokens::ArrayMethod;
use crate::program::*;

type Instruction = Op<'static, il::Label>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Load,
    Store,
    Address,
}

impl BodyWriter<'_, '_> {
    pub fn emit_typed(&mut self, op: fn(Token) -> Instruction, ty: Ty) {
        let token = self.tokens.ty(ty);
        self.emit(op(token));
    }

    pub fn emit_method(&mut self, op: fn(Token) -> Instruction, method: MethodRef) {
        let token = self.tokens.method(method);
        self.emit(op(token));
    }

    pub fn prefix(&mut self, prefix: Option<Prefix>) {
        match prefix {
            Some(Prefix::Volatile) => self.emit(Op::Prefix(il::Prefix::Volatile)),
            Some(Prefix::Unaligned) => self.emit(Op::Prefix(il::Prefix::Unaligned(1))),
            Some(Prefix::ReadOnly) => self.emit(Op::Prefix(il::Prefix::ReadOnly)),
            None => {}
        }
    }

    pub fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    pub fn expression(&mut self, expression: &Expr) {
        let ty = expression.ty;
        match &expression.kind {
            &ExprKind::Integer(value) => self.integer(expression.stack_type(), value),
            &ExprKind::Float(value) if ty == Scalar::F32.ty() => {
                self.emit(Op::LoadFloat32(value as f32));
            }
            &ExprKind::Float(value) => self.emit(Op::LoadFloat64(value)),
            ExprKind::String(text) => {
                let token = self.tokens.assembly.string(text);
                self.emit(Op::LoadString(token));
            }
            ExprKind::Null => self.emit(Op::LoadNull),
            ExprKind::SizeOf(measured) => self.emit_typed(Op::SizeOf, *measured),
            ExprKind::TypeHandle(named) => self.emit_typed(Op::LoadToken, *named),
            ExprKind::FunctionPointer(method) => self.emit_method(Op::LoadFunction, *method),
            ExprKind::Duplicate => self.emit(Op::Dup),
            ExprKind::Load(place) => {
                self.operands(place);
                self.access(place, Access::Load);
            }
            ExprKind::Address(place) => self.address(place),
            ExprKind::Assign(place, value) => {
                self.expression(value);
                self.emit(Op::Dup);
                self.access(place, Access::Store);
            }
            ExprKind::Unary(op, operand) => {
                self.expression(operand);
                self.unary(*op, ty);
            }
            ExprKind::Binary(op, left, right) => {
                self.expressions([&**left, right]);
                self.emit(binary(*op));
            }
            ExprKind::Test(condition) => self.test(condition),
            ExprKind::Select(condition, then, otherwise) => self.select(condition, then, otherwise),
            ExprKind::Coalesce(first, fallback) => {
                let end = self.encoder.new_label();
                self.expression(first);
                [Op::Dup, Op::BranchIfTrue(end), Op::Pop].into_iter().for_each(|op| self.emit(op));
                self.expression(fallback);
                self.bind(end);
            }
            ExprKind::Sequence(statements, value) => {
                self.expression_depth += 1;
                self.block(statements);
                self.expression_depth -= 1;
                self.expression(value);
            }
            ExprKind::Call(call) => self.call(call, None),
            ExprKind::New(constructor, arguments) => {
                self.expressions(arguments);
                self.emit_method(Op::NewObject, *constructor);
            }
            ExprKind::NewArray(lengths) if lengths.len() == 1 => {
                self.expressions(lengths);
                self.emit_typed(Op::NewArray, self.inner(ty));
            }
            ExprKind::NewArray(lengths) => {
                self.expressions(lengths);
                let token = self.tokens.array_method(ty, lengths.len(), ArrayMethod::Constructor);
                self.emit(Op::NewObject(token));
            }
        }
    }

    fn inner(&self, ty: Ty) -> Ty {
        self.tokens.program.types.inner(ty).unwrap_or(ty)
    }

    fn integer(&mut self, ty: Scalar, value: i64) {
        match i32::try_from(value) {
            Ok(short) => {
                self.emit(Op::LoadInt32(short));
                if ty != Scalar::I32 {
                    self.emit(convert(primitive(ty), false, false));
                }
            }
            Err(_) => self.emit(Op::LoadInt64(value)),
        }
    }

    fn unary(&mut self, op: UnaryOp, result: Ty) {
        let to = result.scalar().map_or(Primitive::NativeUInt, primitive);
        match op {
            UnaryOp::Negate => self.emit(Op::Negate),
            UnaryOp::Not => self.emit(Op::Not),
            UnaryOp::CheckFinite => self.emit(Op::CheckFinite),
            UnaryOp::Convert => self.emit(convert(to, false, false)),
            UnaryOp::ConvertUnsigned => {
                self.emit(convert(Primitive::Float64, false, true));
                self.emit(convert(to, false, false));
            }
            UnaryOp::ConvertChecked(sign) => self.emit(convert(to, true, sign == Sign::Unsigned)),
            UnaryOp::Length => self.emit(Op::LoadLength),
            UnaryOp::Box(ty) => self.emit_typed(Op::Box, ty),
            UnaryOp::Unbox => self.emit_typed(Op::Unbox, self.inner(result)),
            UnaryOp::UnboxAny => self.emit_typed(Op::UnboxAny, result),
            UnaryOp::CastClass => self.emit_typed(Op::CastClass, result),
            UnaryOp::IsInstance(ty) => self.emit_typed(Op::IsInstance, ty),
            UnaryOp::VirtualFunctionPointer(method) => {
                self.emit_method(Op::LoadVirtualFunction, method);
            }
            UnaryOp::StackAllocate => self.emit(Op::LocalAlloc),
            UnaryOp::MakeTypedReference(ty) => self.emit_typed(Op::MakeTypedRef, ty),
            UnaryOp::TypedReferenceAddress => {
                self.emit_typed(Op::TypedRefValue, self.inner(result))
            }
            UnaryOp::TypedReferenceType => self.emit(Op::TypedRefType),
        }
    }

    pub fn call(&mut self, call: &Call, prefix: Option<il::Prefix>) {
        self.expressions(&call.arguments);
        let has_this = self.tokens.program.methods[call.method.method].kind.has_this();
        let op = match &call.dispatch {
            Dispatch::Direct => Op::Call(self.tokens.method(call.method)),
            Dispatch::Virtual => Op::CallVirtual(self.tokens.method(call.method)),
            Dispatch::Constrained(ty) => {
                self.emit_typed(|token| Op::Prefix(il::Prefix::Constrained(token)), *ty);
                let token = self.tokens.method(call.method);
                if has_this { Op::CallVirtual(token) } else { Op::Call(token) }
            }
            Dispatch::Indirect { pointer, parameters } => {
                self.expression(pointer);
                let site = self.tokens.call_site(has_this, parameters.iter().copied(), call.result);
                Op::CallIndirect(self.tokens.assembly.call_sites.intern(site))
            }
        };
        if let Some(prefix) = prefix {
            self.emit(Op::Prefix(prefix));
        }
        self.emit(op);
    }

    fn select(&mut self, condition: &Condition, then: &Expr, otherwise: &Expr) {
        let (alternative, end) = (self.encoder.new_label(), self.encoder.new_label());
        self.branch(condition, false, alternative);
        self.expression(then);
        self.emit(Op::Branch(end));
        self.bind(alternative);
        self.expression(otherwise);
        self.bind(end);
    }

    /// Pushes 1 or 0.
    pub fn test(&mut self, condition: &Condition) {
        let Condition::Compare(relation, left, right) = condition else {
            return self.select(condition, &Expr::int(1), &Expr::int(0));
        };
        self.expressions([left, right]);
        let is_direct =
            matches!(relation, Relation::Equal | Relation::Less(_) | Relation::Greater(_));
        let (condition, unsigned) = comparison(*relation, is_direct, left);
        self.emit(Op::Compare { condition, unsigned });
        if !is_direct {
            self.emit(Op::LoadInt32(0));
            self.emit(Op::Compare { condition: il::Condition::Equal, unsigned: false });
        }
    }

    /// Jumps to `target` if the condition's value is `when`.
    pub fn branch(&mut self, condition: &Condition, when: bool, target: il::Label) {
        match condition {
            Condition::Compare(relation, left, right) => {
                self.expressions([left, right]);
                let (condition, unsigned) = comparison(*relation, when, left);
                self.emit(Op::BranchIf { condition, unsigned, target });
            }
            Condition::NonZero(value) => {
                self.expression(value);
                self.emit(if when { Op::BranchIfTrue(target) } else { Op::BranchIfFalse(target) });
            }
            Condition::Not(inner) => self.branch(inner, !when, target),
            Condition::And(first, second) | Condition::Or(first, second) => {
                let decisive = matches!(condition, Condition::Or(..));
                let skip = self.encoder.new_label();
                self.branch(first, decisive, if decisive == when { target } else { skip });
                self.branch(second, when, target);
                self.bind(skip);
            }
        }
    }

    pub fn store(&mut self, place: &Place, value: &Expr) {
        self.operands(place);
        self.expression(value);
        self.access(place, Access::Store);
    }

    pub fn update(&mut self, place: &Place, op: BinaryOp, value: &Expr) {
        self.address(place);
        self.emit(Op::Dup);
        self.indirect(place.ty, Access::Load);
        self.expression(value);
        self.emit(binary(op));
        self.indirect(place.ty, Access::Store);
    }

    pub fn address(&mut self, place: &Place) {
        self.operands(place);
        self.access(place, Access::Address);
    }

    fn operands(&mut self, place: &Place) {
        match &place.kind {
            PlaceKind::Local(_) | PlaceKind::Argument(_) | PlaceKind::Static(_) => {}
            PlaceKind::Field(operand, _) | PlaceKind::Indirect(operand) => self.expression(operand),
            PlaceKind::Element(array, indices) => {
                self.expression(array);
                self.expressions(indices);
            }
        }
    }

    fn access(&mut self, place: &Place, access: Access) {
        fn by<T>(access: Access, [load, store, address]: [T; 3]) -> T {
            match access {
                Access::Load => load,
                Access::Store => store,
                Access::Address => address,
            }
        }
        if (access == Access::Address) == (place.prefix == Some(Prefix::ReadOnly)) {
            self.prefix(place.prefix);
        }
        let op = match &place.kind {
            PlaceKind::Local(local) => {
                let ops = [Op::LoadLocal, Op::StoreLocal, Op::LoadLocalAddress];
                by(access, ops)(local.as_u32() as u16)
            }
            PlaceKind::Argument(index) => {
                by(access, [Op::LoadArg, Op::StoreArg, Op::LoadArgAddress])(*index)
            }
            PlaceKind::Static(field) => {
                let ops = [Op::LoadStatic, Op::StoreStatic, Op::LoadStaticAddress];
                by(access, ops)(self.tokens.field(*field))
            }
            PlaceKind::Field(_, field) => {
                let ops = [Op::LoadField, Op::StoreField, Op::LoadFieldAddress];
                by(access, ops)(self.tokens.field(*field))
            }
            PlaceKind::Element(array, indices) if indices.len() > 1 => {
                let method = by(access, [ArrayMethod::Get, ArrayMethod::Set, ArrayMethod::Address]);
                Op::Call(self.tokens.array_method(array.ty, indices.len(), method))
            }
            PlaceKind::Element(..) => match (self.primitive_of(place.ty), access) {
                (Some(primitive), Access::Load) => Op::LoadElement(primitive),
                (Some(primitive), Access::Store) => Op::StoreElement(primitive),
                _ => {
                    let ops = [Op::LoadElementAny, Op::StoreElementAny, Op::LoadElementAddress];
                    by(access, ops)(self.tokens.ty(place.ty))
                }
            },
            PlaceKind::Indirect(_) => return self.indirect(place.ty, access),
        };
        self.emit(op);
    }

    fn indirect(&mut self, ty: Ty, access: Access) {
        match (self.primitive_of(ty), access) {
            (Some(primitive), Access::Load) => self.emit(Op::LoadIndirect(primitive)),
            (Some(primitive), Access::Store) => self.emit(Op::StoreIndirect(primitive)),
            (None, Access::Load) => self.emit_typed(Op::LoadObject, ty),
            (None, Access::Store) => self.emit_typed(Op::StoreObject, ty),
            (_, Access::Address) => {}
        }
    }

    fn primitive_of(&self, ty: Ty) -> Option<Primitive> {
        let reference = self.tokens.program.is_reference(ty).then_some(Primitive::Ref);
        match self.is_eccentric {
            // `stelem` with a class would demand that class of the value, and `stelem.ref` does not.
            true => reference,
            false => ty.scalar().map(primitive).or(reference),
        }
    }
}

fn primitive(scalar: Scalar) -> Primitive {
    match scalar {
        Scalar::I8 => Primitive::Int8,
        Scalar::U8 | Scalar::Bool => Primitive::UInt8,
        Scalar::I16 => Primitive::Int16,
        Scalar::U16 | Scalar::Char => Primitive::UInt16,
        Scalar::I32 => Primitive::Int32,
        Scalar::U32 => Primitive::UInt32,
        Scalar::I64 => Primitive::Int64,
        Scalar::U64 => Primitive::UInt64,
        Scalar::NativeInt => Primitive::NativeInt,
        Scalar::NativeUInt => Primitive::NativeUInt,
        Scalar::F32 => Primitive::Float32,
        Scalar::F64 => Primitive::Float64,
    }
}

fn convert(to: Primitive, checked: bool, unsigned_source: bool) -> Instruction {
    Op::Convert { to, checked, unsigned_source }
}

fn binary(op: BinaryOp) -> Instruction {
    let checking = |sign| match sign {
        Sign::Signed => Overflow::CheckSigned,
        Sign::Unsigned => Overflow::CheckUnsigned,
    };
    Op::Binary(match op {
        BinaryOp::Add => il::BinaryOp::Add(Overflow::Wrap),
        BinaryOp::Subtract => il::BinaryOp::Sub(Overflow::Wrap),
        BinaryOp::Multiply => il::BinaryOp::Mul(Overflow::Wrap),
        BinaryOp::Divide(Sign::Signed) => il::BinaryOp::Div,
        BinaryOp::Divide(Sign::Unsigned) => il::BinaryOp::DivUnsigned,
        BinaryOp::Remainder(Sign::Signed) => il::BinaryOp::Rem,
        BinaryOp::Remainder(Sign::Unsigned) => il::BinaryOp::RemUnsigned,
        BinaryOp::And => il::BinaryOp::And,
        BinaryOp::Or => il::BinaryOp::Or,
        BinaryOp::Xor => il::BinaryOp::Xor,
        BinaryOp::ShiftLeft => il::BinaryOp::ShiftLeft,
        BinaryOp::ShiftRight(Sign::Signed) => il::BinaryOp::ShiftRight,
        BinaryOp::ShiftRight(Sign::Unsigned) => il::BinaryOp::ShiftRightUnsigned,
        BinaryOp::AddChecked(sign) => il::BinaryOp::Add(checking(sign)),
        BinaryOp::SubtractChecked(sign) => il::BinaryOp::Sub(checking(sign)),
        BinaryOp::MultiplyChecked(sign) => il::BinaryOp::Mul(checking(sign)),
    })
}

/// The condition and `.un` suffix that test whether `relation` has the value `holds`.
fn comparison(relation: Relation, holds: bool, operand: &Expr) -> (il::Condition, bool) {
    use il::Condition::*;
    let (direct, opposite, sign) = match relation {
        Relation::Equal | Relation::NotEqual => {
            let equal = (relation == Relation::Equal) == holds;
            return if equal { (Equal, false) } else { (NotEqual, true) };
        }
        Relation::Less(sign) => (Less, GreaterOrEqual, sign),
        Relation::LessOrEqual(sign) => (LessOrEqual, Greater, sign),
        Relation::Greater(sign) => (Greater, LessOrEqual, sign),
        Relation::GreaterOrEqual(sign) => (GreaterOrEqual, Less, sign),
    };
    let unsigned = sign == Sign::Unsigned;
    // The opposite of an ordered comparison of floats is an unordered one.
    if holds { (direct, unsigned) } else { (opposite, unsigned != operand.stack_type().is_float()) }
}
