//! The rows of every metadata table (ECMA-335 II.22), and the [`Module`] method that reads each.
//!
//! `module.type_def(token)` gives a [`TypeDef`], and so on; a token of another table or beyond the
//! last row is an error. An absent reference is a nil [`Token`].

use crate::flags::*;
use crate::schema::{Column::*, *};
use crate::{Error, Result, Table, Token};

/// A value that a column holds.
trait FromCell<'a>: Sized {
    fn from_cell(module: &'a crate::Module, column: Column, cell: u32) -> Result<Self>;
}

impl<'a> FromCell<'a> for &'a str {
    #[inline]
    fn from_cell(module: &'a crate::Module, _: Column, cell: u32) -> Result<Self> {
        module.string(cell)
    }
}

impl<'a> FromCell<'a> for &'a [u8] {
    #[inline]
    fn from_cell(module: &'a crate::Module, _: Column, cell: u32) -> Result<Self> {
        module.blob(cell)
    }
}

impl FromCell<'_> for Token {
    #[inline]
    fn from_cell(_: &crate::Module, column: Column, cell: u32) -> Result<Self> {
        let token = match column {
            Index(table) if cell <= Token::MAX_ROW => Some(Token::new(table, cell)),
            Coded(coding) => coding.decode(cell),
            _ => None,
        };
        token.ok_or_else(|| Error::malformed(format_args!("{cell:#x} is not a valid row index")))
    }
}

macro_rules! plain_cells {
    ($($ty:ty => $convert:expr,)*) => {$(
        impl FromCell<'_> for $ty {
            #[inline]
            fn from_cell(_: &crate::Module, _: Column, cell: u32) -> Result<Self> {
                Ok($convert(cell as _))
            }
        }
    )*};
}

plain_cells! {
    u8 => std::convert::identity::<u8>,
    u16 => std::convert::identity::<u16>,
    u32 => std::convert::identity::<u32>,
    AccessorKind => AccessorKind::from_bits_retain,
    AssemblyFlags => AssemblyFlags::from_bits_retain,
    FieldFlags => FieldFlags::from_bits_retain,
    GenericParamFlags => GenericParamFlags::from_bits_retain,
    MethodFlags => MethodFlags::from_bits_retain,
    MethodImplFlags => MethodImplFlags::from_bits_retain,
    ParamFlags => ParamFlags::from_bits_retain,
    PInvokeFlags => PInvokeFlags::from_bits_retain,
    PropertyFlags => PropertyFlags::from_bits_retain,
    TypeFlags => TypeFlags::from_bits_retain,
}

macro_rules! rows {
    (
        $($table:ident $(<$life:lifetime>)?, $getter:ident {
            $($(#[$doc:meta])* $field:ident: $ty:ty = $column:expr,)*
        })*
        ; $($unread:ident [$($unread_column:expr),*])*
    ) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct $table $(<$life>)? {
                $($(#[$doc])* pub $field: $ty,)*
            }

            impl $(<$life>)? $table $(<$life>)? {
                #[inline]
                fn read(module: &$($life)? crate::Module, token: Token) -> Result<Self> {
                    let [$($field),*] = module.cells(Table::$table, token)?;
                    Ok($table { $($field: FromCell::from_cell(module, $column, $field)?,)* })
                }
            }

            impl $(<$life>)? crate::Module {
                #[inline]
                pub fn $getter(&$($life)? self, token: Token) -> Result<$table $(<$life>)?> {
                    $table::read(self, token)
                }
            }
        )*

        impl Table {
            pub(crate) const fn columns(self) -> &'static [Column] {
                match self {
                    $(Table::$table => &[$($column),*],)*
                    $(Table::$unread => &[$($unread_column),*],)*
                }
            }
        }
    };
}

rows! {
    Module<'a>, module_def {
        generation: u16 = U16,
        name: &'a str = Text,
        /// An index into the GUID heap.
        version_id: u32 = Guid,
        edit_id: u32 = Guid,
        edit_base_id: u32 = Guid,
    }
    TypeRef<'a>, type_ref {
        /// An `AssemblyRef`, a `ModuleRef`, this `Module`, or the enclosing `TypeRef`.
        scope: Token = Coded(RESOLUTION_SCOPE),
        name: &'a str = Text,
        namespace: &'a str = Text,
    }
    TypeDef<'a>, type_def {
        flags: TypeFlags = U32,
        name: &'a str = Text,
        namespace: &'a str = Text,
        extends: Token = Coded(TYPE_DEF_OR_REF),
        first_field: Token = Index(Table::Field),
        first_method: Token = Index(Table::MethodDef),
    }
    Field<'a>, field {
        flags: FieldFlags = U16,
        name: &'a str = Text,
        signature: &'a [u8] = Blob,
    }
    MethodDef<'a>, method_def {
        /// 0 if the method has no body.
        rva: u32 = U32,
        impl_flags: MethodImplFlags = U16,
        flags: MethodFlags = U16,
        name: &'a str = Text,
        signature: &'a [u8] = Blob,
        first_param: Token = Index(Table::Param),
    }
    Param<'a>, param {
        flags: ParamFlags = U16,
        /// 0 is the return value and 1 the first declared parameter.
        sequence: u16 = U16,
        name: &'a str = Text,
    }
    InterfaceImpl, interface_impl {
        class: Token = Index(Table::TypeDef),
        interface: Token = Coded(TYPE_DEF_OR_REF),
    }
    MemberRef<'a>, member_ref {
        parent: Token = Coded(MEMBER_REF_PARENT),
        name: &'a str = Text,
        signature: &'a [u8] = Blob,
    }
    Constant<'a>, constant {
        /// One of [`crate::sig::element`].
        element: u8 = U16,
        parent: Token = Coded(HAS_CONSTANT),
        value: &'a [u8] = Blob,
    }
    CustomAttribute<'a>, custom_attribute {
        parent: Token = Coded(HAS_CUSTOM_ATTRIBUTE),
        constructor: Token = Coded(ATTRIBUTE_TYPE),
        value: &'a [u8] = Blob,
    }
    FieldMarshal<'a>, field_marshal {
        parent: Token = Coded(HAS_FIELD_MARSHAL),
        native_type: &'a [u8] = Blob,
    }
    DeclSecurity<'a>, decl_security {
        action: u16 = U16,
        parent: Token = Coded(HAS_DECL_SECURITY),
        permission_set: &'a [u8] = Blob,
    }
    ClassLayout, class_layout {
        packing: u16 = U16,
        size: u32 = U32,
        parent: Token = Index(Table::TypeDef),
    }
    FieldLayout, field_layout {
        offset: u32 = U32,
        field: Token = Index(Table::Field),
    }
    StandAloneSig<'a>, stand_alone_sig {
        signature: &'a [u8] = Blob,
    }
    EventMap, event_map {
        parent: Token = Index(Table::TypeDef),
        first_event: Token = Index(Table::Event),
    }
    Event<'a>, event {
        flags: PropertyFlags = U16,
        name: &'a str = Text,
        event_type: Token = Coded(TYPE_DEF_OR_REF),
    }
    PropertyMap, property_map {
        parent: Token = Index(Table::TypeDef),
        first_property: Token = Index(Table::Property),
    }
    Property<'a>, property {
        flags: PropertyFlags = U16,
        name: &'a str = Text,
        signature: &'a [u8] = Blob,
    }
    MethodSemantics, method_semantics {
        kind: AccessorKind = U16,
        method: Token = Index(Table::MethodDef),
        association: Token = Coded(HAS_SEMANTICS),
    }
    MethodImpl, method_impl {
        class: Token = Index(Table::TypeDef),
        body: Token = Coded(METHOD_DEF_OR_REF),
        declaration: Token = Coded(METHOD_DEF_OR_REF),
    }
    ModuleRef<'a>, module_ref {
        name: &'a str = Text,
    }
    TypeSpec<'a>, type_spec {
        signature: &'a [u8] = Blob,
    }
    ImplMap<'a>, impl_map {
        flags: PInvokeFlags = U16,
        member: Token = Coded(MEMBER_FORWARDED),
        import_name: &'a str = Text,
        library: Token = Index(Table::ModuleRef),
    }
    FieldRva, field_rva {
        rva: u32 = U32,
        field: Token = Index(Table::Field),
    }
    Assembly<'a>, assembly_def {
        hash_algorithm: u32 = U32,
        major: u16 = U16,
        minor: u16 = U16,
        build: u16 = U16,
        revision: u16 = U16,
        flags: AssemblyFlags = U32,
        public_key: &'a [u8] = Blob,
        name: &'a str = Text,
        culture: &'a str = Text,
    }
    AssemblyRef<'a>, assembly_ref {
        major: u16 = U16,
        minor: u16 = U16,
        build: u16 = U16,
        revision: u16 = U16,
        flags: AssemblyFlags = U32,
        public_key_or_token: &'a [u8] = Blob,
        name: &'a str = Text,
        culture: &'a str = Text,
        hash: &'a [u8] = Blob,
    }
    File<'a>, file {
        flags: u32 = U32,
        name: &'a str = Text,
        hash: &'a [u8] = Blob,
    }
    ExportedType<'a>, exported_type {
        flags: TypeFlags = U32,
        type_def_hint: u32 = U32,
        name: &'a str = Text,
        namespace: &'a str = Text,
        /// The `AssemblyRef` forwarded to, a `File`, or the enclosing `ExportedType`.
        implementation: Token = Coded(IMPLEMENTATION),
    }
    ManifestResource<'a>, manifest_resource {
        offset: u32 = U32,
        flags: u32 = U32,
        name: &'a str = Text,
        implementation: Token = Coded(IMPLEMENTATION),
    }
    NestedClass, nested_class {
        nested: Token = Index(Table::TypeDef),
        enclosing: Token = Index(Table::TypeDef),
    }
    GenericParam<'a>, generic_param {
        number: u16 = U16,
        flags: GenericParamFlags = U16,
        owner: Token = Coded(TYPE_OR_METHOD_DEF),
        name: &'a str = Text,
    }
    MethodSpec<'a>, method_spec {
        method: Token = Coded(METHOD_DEF_OR_REF),
        instantiation: &'a [u8] = Blob,
    }
    GenericParamConstraint, generic_param_constraint {
        owner: Token = Index(Table::GenericParam),
        constraint: Token = Coded(TYPE_DEF_OR_REF),
    }
    ;
    FieldPtr [Index(Table::Field)]
    MethodPtr [Index(Table::MethodDef)]
    ParamPtr [Index(Table::Param)]
    EventPtr [Index(Table::Event)]
    PropertyPtr [Index(Table::Property)]
    EncLog [U32, U32]
    EncMap [U32]
    AssemblyProcessor [U32]
    AssemblyOs [U32, U32, U32]
    AssemblyRefProcessor [U32, Index(Table::AssemblyRef)]
    AssemblyRefOs [U32, U32, U32, Index(Table::AssemblyRef)]
}
