//! Prints a function's reachable blocks.

use std::fmt::{self, Display, Formatter};

use super::{
    Access, Callee, Cfg, Funclet, Function, HandlerKind, Op, ParamHome, Type, Value, ValueType,
};

impl Display for ValueType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            ValueType::Scalar(scalar) => write!(f, "{scalar:?}"),
            ValueType::Struct(layout) => write!(f, "struct<{}>", layout.size),
        }
    }
}

impl Display for Access {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:+}", self.scalar, self.offset)?;
        self.flags.iter_names().try_for_each(|(name, _)| write!(f, " {}", name.to_lowercase()))
    }
}

impl Function {
    /// A constant as itself, and anything else by its number.
    fn name(&self, value: Value) -> String {
        match (self[value].op, self[value].ty) {
            (Op::Constant(bits), Type::F32) => format!("{:?}f", f32::from_bits(bits as u32)),
            (Op::Constant(bits), Type::F64) => format!("{:?}", f64::from_bits(bits as u64)),
            (Op::Constant(0), Type::Ref | Type::ByRef) => "null".to_owned(),
            (Op::Constant(bits), _) => bits.to_string(),
            (Op::SymbolAddress(symbol), _) => format!("&symbol{}", symbol.0),
            (Op::SlotAddress(slot, 0), _) => format!("&{slot}"),
            (Op::SlotAddress(slot, offset), _) => format!("&{slot}+{offset}"),
            _ => value.to_string(),
        }
    }

    fn names(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.name(value)).collect::<Vec<_>>().join(", ")
    }

    fn fmt_inst(&self, f: &mut Formatter<'_>, value: Value) -> fmt::Result {
        let inst = &self[value];
        if inst.ty != Type::Void {
            write!(f, "{value}: {:?} = ", inst.ty)?;
        }
        match inst.op {
            Op::Load(access) => write!(f, "Load({access})")?,
            Op::Store(access) => write!(f, "Store({access})")?,
            Op::LoadSlot(slot, access) => write!(f, "LoadSlot({slot} {access})")?,
            Op::StoreSlot(slot, access) => write!(f, "StoreSlot({slot} {access})")?,
            Op::GetPart(slot, access) => write!(f, "GetPart({slot} {access})")?,
            Op::PutPart(slot, access) => write!(f, "PutPart({slot} {access})")?,
            Op::Copy { layout, barrier } => {
                write!(
                    f,
                    "Copy({}{})",
                    self.layouts[layout].size,
                    if barrier { " barrier" } else { "" }
                )?;
            }
            Op::Zero(layout) => write!(f, "Zero({})", self.layouts[layout].size)?,
            Op::Call(call) | Op::TailCall(call) => {
                f.write_str(if inst.op == Op::Call(call) { "Call " } else { "TailCall " })?;
                match self.calls[call].callee {
                    Callee::Helper(helper) => write!(f, "{helper:?}")?,
                    Callee::Target(target) => write!(f, "{target:?}")?,
                    Callee::Stub(cell) => write!(f, "stub {}", self.name(cell))?,
                    Callee::Pointer(pointer) => write!(f, "*{}", self.name(pointer))?,
                }
                let types = self.calls[call].signature.params.iter();
                let args = self.call_args(call).iter().zip(types);
                let args: Vec<_> =
                    args.map(|(&arg, ty)| format!("{} as {ty}", self.name(arg))).collect();
                write!(f, "({})", args.join(", "))?;
                if let Some(slot) = self.calls[call].result {
                    write!(f, " into {slot}")?;
                }
            }
            op => write!(f, "{op:?}")?,
        }
        if !inst.operands().is_empty() {
            write!(f, " {}", self.names(inst.operands()))?;
        }
        Ok(())
    }

    fn fmt_declarations(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, (home, ty)) in self.params.iter().zip(&self.signature.params).enumerate() {
            match home {
                ParamHome::Slot(slot) => writeln!(f, "param{index}: {ty} in {slot}")?,
                ParamHome::Value(value) => writeln!(f, "param{index}: {ty} in {value}")?,
                ParamHome::Unused => writeln!(f, "param{index}: {ty} unused")?,
            }
        }
        for (clause, data) in &self.clauses {
            match data.kind {
                HandlerKind::Catch(class) => write!(f, "{clause}: catch symbol{}", class.0)?,
                kind => write!(f, "{clause}: {kind:?}")?,
            }
            writeln!(f, " at {}", data.handler)?;
        }
        Ok(())
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.fmt_declarations(f)?;
        let mut cfg = Cfg::default();
        cfg.compute(self);
        for &block in cfg.order() {
            let params = self.block_params(block).iter();
            let params: Vec<_> =
                params.map(|&param| format!("{param}: {:?}", self[param].ty)).collect();
            let data = &self.blocks[block];
            write!(f, "{block}({}):  ; IL_{:04x}", params.join(", "), data.il_offset)?;
            if data.region.funclet != Funclet::Body {
                write!(f, ", in {:?}", data.region.funclet)?;
            }
            if let Some(clause) = data.region.protected_by {
                write!(f, ", try {clause}")?;
            }
            if data.cold {
                f.write_str(", cold")?;
            }
            for inst in self.block_insts(block) {
                f.write_str("\n    ")?;
                self.fmt_inst(f, inst)?;
            }
            for &edge in self.block_edges(block) {
                write!(f, " -> {}({})", self.edges[edge].to, self.names(self.edge_args(edge)))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
