//! What each instruction does to the stack, from the model alone.
//!
//! Types are only as exact as it takes to put another value in a value's place: every object is
//! `Object`, and every small integer `Int32`. A wrong guess makes a candidate that is rejected.

use tatsu_cil::il::{self, BinaryOp, Primitive};
use tatsu_cil::model::{Assembly, MemberSig};
use tatsu_cil::sig::Type;
use tatsu_cil::{Table, Token};

use super::routine::{Op, Routine};

pub struct Typing<'a> {
    pub assembly: &'a Assembly,
    pub routine: &'a Routine,
}

impl Typing<'_> {
    /// How many values `op` pops, and whether it pushes one. `dup` is the caller's business.
    pub fn effect(&self, op: Op) -> Option<(usize, bool)> {
        use tatsu_cil::Op::*;
        let shape = |callee| Some(self.assembly.method_signature(callee)?.call_shape());
        Some(match op {
            Call(callee) | CallVirtual(callee) | CallIndirect(callee) => {
                let shape = shape(callee)?;
                let pointer = usize::from(matches!(op, CallIndirect(_)));
                (shape.arguments as usize + pointer, shape.returns_value)
            }
            NewObject(callee) => ((shape(callee)?.arguments as usize).checked_sub(1)?, true),
            Return => (shape(self.routine.method)?.returns_value.into(), false),
            Branch(_) | Leave(_) => (0, false),
            BranchIfFalse(_) | BranchIfTrue(_) => (1, false),
            BranchIf { .. } => (2, false),
            _ => {
                // The opcode has the answer, and encoding picks the opcode.
                let mut encoder = il::Encoder::new();
                encoder.emit(op);
                let code = encoder.finish().ok()?;
                let (pops, pushes) = il::instructions(&code.il).next()?.ok()?.opcode.stack_effect();
                (pops.into(), pushes > 0)
            }
        })
    }

    /// The type that `op` pushes, given those that it pops.
    pub fn result(&self, op: Op, operands: &[Option<Type>]) -> Option<Type> {
        use tatsu_cil::Op::*;
        let operand = |index: usize| operands.get(index).cloned().flatten();
        let local = |index: u16| self.routine.locals.get(usize::from(index)).cloned();
        Some(on_stack(match op {
            LoadArg(index) => self.argument(index)?,
            LoadArgAddress(index) => self.argument(index)?.by_ref(),
            LoadLocal(index) => local(index)?,
            LoadLocalAddress(index) => local(index)?.by_ref(),
            LoadInt32(_) | Compare { .. } | SizeOf(_) => Type::Int32,
            LoadInt64(_) => Type::Int64,
            LoadFloat32(_) => Type::Float32,
            LoadFloat64(_) => Type::Float64,
            LoadNull | LoadString(_) | NewArray(_) | CastClass(_) | IsInstance(_) | Box(_) => {
                Type::Object
            }
            LoadLength | LocalAlloc | LoadFunction(_) | LoadVirtualFunction(_) => Type::NativeInt,
            Negate | Not | CheckFinite => operand(0)?,
            Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned) => {
                operand(0)?
            }
            Binary(_) => match (operand(0)?, operand(1)?) {
                (Type::ByRef(_), Type::ByRef(_)) => Type::NativeInt,
                (Type::Int32 | Type::Float32, wider) | (_, wider @ Type::ByRef(_)) | (wider, _) => {
                    wider
                }
            },
            Convert { to: primitive, .. } | LoadIndirect(primitive) | LoadElement(primitive) => {
                type_of_primitive(primitive)
            }
            LoadObject(token) | LoadElementAny(token) | UnboxAny(token) => self.named(token)?,
            LoadElementAddress(token) | Unbox(token) | TypedRefValue(token) => {
                self.named(token)?.by_ref()
            }
            LoadField(field) | LoadStatic(field) => self.field(field)?,
            LoadFieldAddress(field) | LoadStaticAddress(field) => self.field(field)?.by_ref(),
            NewObject(callee) => self.named(self.owner(callee)?)?,
            Call(callee) | CallVirtual(callee) | CallIndirect(callee) => self
                .as_seen_by_caller(callee, &self.assembly.method_signature(callee)?.return_type)?,
            _ => return None,
        }))
    }

    pub fn argument(&self, index: u16) -> Option<Type> {
        let method = &self.assembly.methods[self.routine.method];
        match usize::from(index).checked_sub(method.signature.has_this.into()) {
            Some(index) => method.signature.params.get(index).cloned(),
            None if !self.assembly.types.get(method.owner)?.generic_params.is_empty() => None,
            None => Some(match self.named(method.owner)? {
                value @ Type::ValueType(_) => value.by_ref(),
                object => object,
            }),
        }
    }

    fn field(&self, field: Token) -> Option<Type> {
        match self.assembly.member_refs.get(field).map(|member| &member.signature) {
            Some(MemberSig::Field(ty)) => self.as_seen_by_caller(field, ty),
            _ => Some(self.assembly.fields.get(field)?.ty.clone()),
        }
    }

    fn owner(&self, member: Token) -> Option<Token> {
        let Assembly { method_specs, member_refs, methods, .. } = self.assembly;
        let member = method_specs.get(member).map_or(member, |spec| spec.method);
        member_refs.get(member).map(|it| it.parent).or_else(|| Some(methods.get(member)?.owner))
    }

    /// `ty`, from the signature of `member`, with the type arguments that the token supplies.
    fn as_seen_by_caller(&self, member: Token, ty: &Type) -> Option<Type> {
        let inner = |ty| self.as_seen_by_caller(member, ty);
        Some(match ty.unmodified() {
            Type::TypeParam(index) => match self.assembly.type_specs.get(self.owner(member)?)? {
                Type::Generic { arguments, .. } => arguments.get(*index as usize)?.clone(),
                _ => return None,
            },
            Type::MethodParam(index) => {
                self.assembly.method_specs.get(member)?.arguments.get(*index as usize)?.clone()
            }
            Type::ByRef(target) => inner(target)?.by_ref(),
            Type::Vector(element) => inner(element)?.vector(),
            &Type::Generic { definition, is_value_type, ref arguments } => {
                let arguments = arguments.iter().map(inner).collect::<Option<_>>()?;
                Type::Generic { definition, is_value_type, arguments }
            }
            plain => plain.clone(),
        })
    }

    fn named(&self, token: Token) -> Option<Type> {
        let Assembly { type_specs, type_refs, types, .. } = self.assembly;
        let name = |token| type_refs.get(token).map(|reference| reference.name.as_str());
        Some(match token.table()? {
            Table::TypeSpec => type_specs.get(token)?.clone(),
            Table::TypeDef => match types.get(token)?.extends.and_then(name) {
                Some("ValueType" | "Enum") => Type::ValueType(token),
                _ => Type::Class(token),
            },
            _ => match name(token)? {
                "Boolean" => Type::Bool,
                "Char" => Type::Char,
                "SByte" => Type::Int8,
                "Byte" => Type::UInt8,
                "Int16" => Type::Int16,
                "UInt16" => Type::UInt16,
                "Int32" | "UInt32" => Type::Int32,
                "Int64" | "UInt64" => Type::Int64,
                "IntPtr" | "UIntPtr" => Type::NativeInt,
                "Single" => Type::Float32,
                "Double" => Type::Float64,
                _ => Type::Class(token),
            },
        })
    }
}

fn type_of_primitive(primitive: Primitive) -> Type {
    match primitive {
        Primitive::Int64 | Primitive::UInt64 => Type::Int64,
        Primitive::NativeInt | Primitive::NativeUInt => Type::NativeInt,
        Primitive::Float32 => Type::Float32,
        Primitive::Float64 => Type::Float64,
        Primitive::Ref => Type::Object,
        _ => Type::Int32,
    }
}

pub fn on_stack(ty: Type) -> Type {
    use Type::*;
    match ty {
        Bool | Char | Int8 | UInt8 | Int16 | UInt16 | UInt32 => Int32,
        UInt64 => Int64,
        NativeUInt | Pointer(_) | FunctionPointer(_) => NativeInt,
        String | Class(_) | Vector(_) | Array(_) | Generic { is_value_type: false, .. } => Object,
        Pinned(inner) | Modified { inner, .. } => on_stack(*inner),
        _ => ty,
    }
}
