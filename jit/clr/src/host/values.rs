//! The runtime's types and signatures, as the compiler's layouts.

use std::sync::Arc;

use tatsu_compiler::abi::{CallLayout, Location};
use tatsu_compiler::host::{HostResult, Local};
use tatsu_compiler::ir::{Field, Layout, Scalar, Signature, ValueType};
use tatsu_compiler::target::Target;

use super::{Host, decline, remembered};
use crate::interface::{
    BuiltinClass, Class, Convention, Eightbytes, ElementType, LayoutNode, SigInfo,
};

/// No struct that is larger travels in registers.
const MAX_SIZE_IN_REGISTERS: u32 = 16;
/// Enough for 64 fields of a byte, and the structs around them.
const MAX_LAYOUT_NODES: usize = 96;

fn scalar(element: ElementType) -> Option<Scalar> {
    use ElementType as E;
    Some(match element {
        E::BYTE => Scalar::I8,
        E::BOOL | E::UBYTE => Scalar::U8,
        E::SHORT => Scalar::I16,
        E::CHAR | E::USHORT => Scalar::U16,
        E::INT | E::UINT => Scalar::I32,
        E::LONG | E::ULONG | E::NATIVE_INT | E::NATIVE_UINT | E::POINTER => Scalar::I64,
        E::FLOAT => Scalar::F32,
        E::DOUBLE => Scalar::F64,
        E::STRING | E::CLASS => Scalar::Ref,
        E::BYREF => Scalar::ByRef,
        _ => return None,
    })
}

impl Host<'_> {
    pub(super) fn value_type(&self, element: ElementType, class: Class) -> HostResult<ValueType> {
        let class = match (element, scalar(element)) {
            (_, Some(scalar)) => return Ok(ValueType::Scalar(scalar)),
            (ElementType::VALUE_CLASS, _) => class,
            (ElementType::TYPED_REFERENCE, _) => {
                self.jit.get_builtin_class(BuiltinClass::TYPED_REFERENCE)?
            }
            _ => return decline("a type without values"),
        };
        self.layout(class).map(ValueType::Struct)
    }

    pub(super) fn class_type(&self, class: Class) -> HostResult<ValueType> {
        match self.jit.as_cor_info_type(class)?.element() {
            ElementType::BYREF => decline("a byref type as an operand"),
            element => self.value_type(element, class),
        }
    }

    fn layout(&self, class: Class) -> HostResult<Arc<Layout>> {
        remembered(&self.memory.layouts, class, || {
            let mut layout = Layout::opaque(
                self.jit.get_class_size(class),
                self.jit.get_class_alignment_requirement(class, false)?,
            );
            let words = self.jit.gc_words(class)?.into_iter().zip((0..).step_by(8));
            layout.gc_fields.extend(words.filter(|&(kind, _)| kind != 0).map(|(kind, offset)| {
                Field { offset, scalar: if kind == 1 { Scalar::Ref } else { Scalar::ByRef } }
            }));
            if layout.size <= Layout::MAX_CLASSIFIED_SIZE {
                self.list_fields(class, &mut layout)?;
            }
            if layout.size > MAX_SIZE_IN_REGISTERS {
                Ok(Arc::new(layout))
            } else {
                self.agree_on_registers(class, layout)
            }
        })
    }

    fn list_fields(&self, class: Class, layout: &mut Layout) -> HostResult<()> {
        let mut room = [LayoutNode::default(); MAX_LAYOUT_NODES];
        let Some(nodes) = self.jit.layout_nodes(class, &mut room)? else {
            return decline("a small struct with very many fields");
        };
        layout.padding_is_data = nodes.iter().any(|node| node.padding_is_data);
        for node in &nodes[1..] {
            if let Some(scalar) = scalar(node.ty.element()) {
                layout.fields.push(Field { offset: node.offset, scalar });
            } else if let Some(vector) = node.vector.exists() {
                let shifted =
                    |field: &Field| Field { offset: node.offset + field.offset, ..*field };
                layout.fields.extend(self.layout(vector)?.fields.iter().map(shifted));
                layout.padding_is_data = true;
            }
        }
        layout.fields.sort_by_key(|field| field.offset);
        Ok(())
    }

    /// The compiler works out from the fields how a struct travels. The runtime must say the same.
    fn agree_on_registers(&self, class: Class, mut layout: Layout) -> HostResult<Arc<Layout>> {
        let mut expected = Eightbytes::default();
        self.jit.get_system_v_descriptor(class, &mut expected)?;
        if expected.float_registers().next().is_none() {
            // The runtime keeps vectors in memory, as the convention does with packed structs.
            layout.fields = vec![Field { offset: 1, scalar: Scalar::U16 }];
            layout.padding_is_data = true;
            return Ok(Arc::new(layout));
        }
        let layout = Arc::new(layout);
        let result = Some(ValueType::Struct(layout.clone()));
        let travel =
            CallLayout::new(Target::LinuxX64, &Signature { result, ..Signature::default() });
        let is_float = |location| matches!(location, Location::Register(reg) if reg.is_float());
        if travel
            .result()
            .iter()
            .map(|segment| is_float(segment.location))
            .eq(expected.float_registers())
        {
            Ok(layout)
        } else {
            decline("a struct that the runtime passes in other registers")
        }
    }

    /// The parameters or locals that a signature declares.
    pub(super) fn for_each_declared(
        &self,
        signature: &SigInfo,
        mut visit: impl FnMut(Local),
    ) -> HostResult<()> {
        let mut argument = signature.first;
        for index in 0..signature.count {
            if index > 0 {
                argument = self.jit.get_arg_next(argument)?;
            }
            let mut class = Class::default();
            let ty = self.jit.get_arg_type(signature, argument, &mut class)?;
            visit(Local { ty: self.value_type(ty.element(), class)?, pinned: ty.is_pinned() });
        }
        Ok(())
    }

    /// With `this` as its first parameter if it is given, and then the context if it `has_context`.
    pub(super) fn signature(
        &self,
        info: &SigInfo,
        this: Option<Scalar>,
        has_context: bool,
    ) -> HostResult<Signature> {
        if !Convention::all().contains(info.convention) {
            return decline("a calling convention other than the managed one");
        }
        let hidden = this.into_iter().chain(has_context.then_some(Scalar::I64));
        let mut signature = Signature {
            params: hidden.map(ValueType::Scalar).collect(),
            has_this: this.is_some(),
            result: None,
        };
        self.for_each_declared(info, |param| signature.params.push(param.ty))?;
        if info.result != ElementType::VOID {
            signature.result = Some(self.value_type(info.result, info.result_class)?);
        }
        Ok(signature)
    }
}

/// The type of `this`, if the signature has one.
pub(super) fn this_type(signature: &SigInfo, is_in_value: bool) -> Option<Scalar> {
    let scalar = if is_in_value { Scalar::ByRef } else { Scalar::Ref };
    signature.convention.contains(Convention::HAS_THIS).then_some(scalar)
}
