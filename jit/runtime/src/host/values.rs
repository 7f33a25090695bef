//! Translates the loader's types and signatures to the compiler's.

use std::sync::Arc;

use smallvec::SmallVec;
use tatsu_cil::sig::CallingConvention;
use tatsu_compiler::ir::{self, Scalar, Type, ValueType};
use tatsu_types::{LoadError, Primitive, Result, Signature, Storage, TypeId};

use super::Host;

/// No frame, static block or object is aligned to more.
const MAX_ALIGN: u32 = 8;

/// Signatures that differ only in their classes are one to the compiler. This has a word for the
/// hidden parameters, one for the result and one for each other parameter.
pub(super) type SignatureKey = SmallVec<[u32; 8]>;

impl Host {
    /// How the compiler holds a value of type `ty`.
    #[inline]
    pub fn value_type(&self, ty: TypeId) -> Result<ValueType> {
        match self.types.storage(ty) {
            Storage::Struct => self.struct_layout(ty).map(ValueType::Struct),
            Storage::Void => Err(LoadError::invalid("a value cannot have the type System.Void")),
            storage => Ok(ValueType::Scalar(self.scalar(storage))),
        }
    }

    fn scalar(&self, storage: Storage) -> Scalar {
        match storage {
            Storage::I8 => Scalar::I8,
            Storage::U8 => Scalar::U8,
            Storage::I16 => Scalar::I16,
            Storage::U16 => Scalar::U16,
            Storage::I32 | Storage::U32 => Scalar::I32,
            Storage::I64 | Storage::U64 => Scalar::I64,
            Storage::F32 => Scalar::F32,
            Storage::F64 => Scalar::F64,
            Storage::IntPtr | Storage::UIntPtr => {
                Type::native_int(self.types.pointer_size()).scalar()
            }
            Storage::Ref => Scalar::Ref,
            Storage::ByRef => Scalar::ByRef,
            Storage::Void | Storage::Struct => unreachable!("{storage:?} is not a primitive"),
        }
    }

    pub(super) fn struct_layout(&self, ty: TypeId) -> Result<Arc<ir::Layout>> {
        let ty = self.types.canonical(ty);
        self.layouts.get_or_try(ty.index(), || self.new_layout(ty))
    }

    fn new_layout(&self, ty: TypeId) -> Result<Arc<ir::Layout>> {
        self.types.require_instantiated(ty)?;
        let loaded = self.types.layout(ty)?;
        let fields = |primitives: &[Primitive]| {
            let field =
                |&Primitive { offset, storage }| ir::Field { offset, scalar: self.scalar(storage) };
            primitives.iter().map(field).collect()
        };
        Ok(Arc::new(ir::Layout {
            size: loaded.size,
            align: loaded.align.min(MAX_ALIGN),
            fields: fields(&loaded.primitives),
            gc_fields: fields(&loaded.gc_slots),
            padding_is_data: loaded.padding_is_data,
        }))
    }

    /// A number that is equal only for types that the compiler holds alike.
    fn shape(&self, ty: TypeId) -> u32 {
        match self.types.storage(ty) {
            Storage::Struct => self.types.canonical(ty).as_u32() << 8 | Storage::Struct as u32,
            storage => storage as u32,
        }
    }

    pub(super) fn lower_signature(
        &self,
        declared: Signature,
        this: Option<Scalar>,
        has_context: bool,
    ) -> Result<Arc<ir::Signature>> {
        if declared.convention == CallingConvention::VarArg {
            return Err(LoadError::invalid(super::VARARGS_REFUSED));
        }
        let hidden = [
            this.map_or(u8::MAX, |this| this as u8),
            has_context.into(),
            declared.has_this.into(),
            0,
        ];
        let mut key = SignatureKey::new();
        key.push(u32::from_le_bytes(hidden));
        key.push(self.shape(declared.result));
        self.types.types(declared.params).iter().for_each(|&param| key.push(self.shape(param)));
        if let Some(known) = self.signatures.borrow().get(&key) {
            return Ok(known.clone());
        }
        let mut signature = ir::Signature::default();
        let context = has_context.then(|| self.scalar(Storage::IntPtr));
        signature.params.extend(this.into_iter().chain(context).map(ValueType::Scalar));
        for &param in self.types.types(declared.params) {
            signature.params.push(self.value_type(param)?);
        }
        if self.types.storage(declared.result) != Storage::Void {
            signature.result = Some(self.value_type(declared.result)?);
        }
        // A delegate passes its target as `this` even to a static method. That matters only for
        // the place of a return buffer, so such a method keeps its buffer where `this` would.
        let may_be_closed = matches!(signature.result, Some(ValueType::Struct(_)))
            && matches!(signature.params.first(), Some(ValueType::Scalar(Scalar::Ref)));
        signature.has_this = declared.has_this || may_be_closed;
        let signature = Arc::new(signature);
        self.signatures.borrow_mut().insert(key, signature.clone());
        Ok(signature)
    }
}
