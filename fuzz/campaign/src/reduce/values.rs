//! Code that makes a value of a given type, or prints one.

use tatsu_cil::il::Primitive;
use tatsu_cil::model::Assembly;
use tatsu_cil::sig::{MethodSig, Type};

use super::routine::{Line, Op, Routine};
use super::typing::on_stack;

/// Whether `Console.WriteLine` shows all of a value of this stack type, and alike on all targets.
pub fn is_printable(ty: &Type) -> bool {
    matches!(ty, Type::Int32 | Type::Int64 | Type::Float32 | Type::Float64)
}

pub fn print(assembly: &mut Assembly, ty: Type) -> Line {
    let console = assembly.core_type("System", "Console");
    let signature = MethodSig::new_static(Type::Void, [ty]);
    Line::Op(Op::Call(assembly.method_ref(console, "WriteLine", signature)))
}

/// Loads the number that [`print`] shows as `text`.
pub fn number(ty: &Type, text: &str) -> Option<Vec<Line>> {
    let widen = Op::Convert { to: Primitive::NativeInt, checked: false, unsigned_source: false };
    Some(vec![Line::Op(match ty {
        Type::Int32 => Op::LoadInt32(text.parse().ok()?),
        Type::Int64 => Op::LoadInt64(text.parse().ok()?),
        Type::Float32 => Op::LoadFloat32(text.parse().ok()?),
        Type::Float64 => Op::LoadFloat64(text.parse().ok()?),
        Type::NativeInt => {
            return Some([number(&Type::Int32, text)?, vec![Line::Op(widen)]].concat());
        }
        _ => return None,
    })])
}

/// Loads zero, null, a zeroed struct, or the address of a zeroed variable.
pub fn zero(routine: &mut Routine, ty: &Type) -> Vec<Line> {
    let ty = on_stack(ty.clone());
    number(&ty, "0").unwrap_or_else(|| match ty {
        Type::Void => Vec::new(),
        Type::Object => vec![Line::Op(Op::LoadNull)],
        Type::ByRef(target) => vec![Line::Op(Op::LoadLocalAddress(routine.add_local(*target)))],
        ty => vec![Line::Op(Op::LoadLocal(routine.add_local(ty)))],
    })
}
