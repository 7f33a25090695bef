//! Follows the relations between tables: member lists, and binary searches of sorted tables.
//!
//! A token that names no row has no related rows.

use crate::flags::{FieldFlags, MethodFlags, MethodImplFlags, TypeFlags};
use crate::rows::{ClassLayout, Constant, CustomAttribute, ImplMap};
use crate::sig::{self, MethodSig, Type};
use crate::{Error, Module, Result, Table, Token, Tokens};

/// A column that starts each owner's run of rows in another table.
#[derive(Clone, Copy)]
struct List {
    owners: Table,
    column: usize,
    members: Table,
}

const FIELDS: List = List { owners: Table::TypeDef, column: 4, members: Table::Field };
const METHODS: List = List { owners: Table::TypeDef, column: 5, members: Table::MethodDef };
const PARAMS: List = List { owners: Table::MethodDef, column: 5, members: Table::Param };
const EVENTS: List = List { owners: Table::EventMap, column: 1, members: Table::Event };
const PROPERTIES: List = List { owners: Table::PropertyMap, column: 1, members: Table::Property };

impl Module {
    pub fn fields_of(&self, type_def: Token) -> Tokens {
        self.members(FIELDS, type_def)
    }

    pub fn methods_of(&self, type_def: Token) -> Tokens {
        self.members(METHODS, type_def)
    }

    pub fn params_of(&self, method_def: Token) -> Tokens {
        self.members(PARAMS, method_def)
    }

    pub fn events_of(&self, event_map: Token) -> Tokens {
        self.members(EVENTS, event_map)
    }

    pub fn properties_of(&self, property_map: Token) -> Tokens {
        self.members(PROPERTIES, property_map)
    }

    /// The `TypeDef` that declares a `Field` or `MethodDef`.
    pub fn owner_of(&self, member: Token) -> Result<Token> {
        let list = if member.is(Table::Field) { FIELDS } else { METHODS };
        self.check_token(list.members, member)?;
        let row = self.first_row_from(list.owners, list.column, member.row() + 1) - 1;
        let owner = Token::new(list.owners, row);
        if !self.members(list, owner).contains(member) {
            return Err(Error::malformed(format_args!("member {member} belongs to no type")));
        }
        Ok(owner)
    }

    /// The `InterfaceImpl` rows of a type.
    pub fn interface_impls_of(&self, type_def: Token) -> Tokens {
        self.rows_keyed(Table::InterfaceImpl, type_def)
    }

    /// The `MethodImpl` rows (explicit overrides) of a type.
    pub fn method_impls_of(&self, type_def: Token) -> Tokens {
        self.rows_keyed(Table::MethodImpl, type_def)
    }

    /// The `GenericParam` rows of a `TypeDef` or `MethodDef`.
    pub fn generic_params_of(&self, owner: Token) -> Tokens {
        self.rows_keyed(Table::GenericParam, owner)
    }

    /// The `GenericParamConstraint` rows of a `GenericParam`.
    pub fn constraints_of(&self, generic_param: Token) -> Tokens {
        self.rows_keyed(Table::GenericParamConstraint, generic_param)
    }

    /// The `CustomAttribute` rows of anything.
    pub fn custom_attributes_of(&self, parent: Token) -> Tokens {
        self.rows_keyed(Table::CustomAttribute, parent)
    }

    /// The type that `type_def` is nested in. A malformed module may make this cyclic.
    pub fn enclosing_type(&self, type_def: Token) -> Option<Token> {
        Some(
            self.nested_class(self.rows_keyed(Table::NestedClass, type_def).next()?)
                .ok()?
                .enclosing,
        )
    }

    pub fn class_layout_of(&self, type_def: Token) -> Option<ClassLayout> {
        self.class_layout(self.rows_keyed(Table::ClassLayout, type_def).next()?).ok()
    }

    /// The offset of a field of a type with explicit layout.
    pub fn field_offset(&self, field: Token) -> Option<u32> {
        Some(self.field_layout(self.rows_keyed(Table::FieldLayout, field).next()?).ok()?.offset)
    }

    /// Where a field's initial data lies; see [`Module::data_at`].
    pub fn rva_of(&self, field: Token) -> Option<u32> {
        Some(self.field_rva(self.rows_keyed(Table::FieldRva, field).next()?).ok()?.rva)
    }

    /// The value of a literal field, or the default of a parameter or property.
    pub fn constant_of(&self, parent: Token) -> Result<Option<Constant<'_>>> {
        self.rows_keyed(Table::Constant, parent).next().map(|row| self.constant(row)).transpose()
    }

    /// The native function behind a P/Invoke method.
    pub fn impl_map_of(&self, method_def: Token) -> Result<Option<ImplMap<'_>>> {
        self.rows_keyed(Table::ImplMap, method_def).next().map(|row| self.impl_map(row)).transpose()
    }

    /// The value blob of the first attribute of the named type on `parent`.
    pub fn find_attribute(
        &self,
        parent: Token,
        namespace: &str,
        name: &str,
    ) -> Result<Option<&[u8]>> {
        for row in self.custom_attributes_of(parent) {
            let CustomAttribute { constructor, value, .. } = self.custom_attribute(row)?;
            let class = match constructor.table() {
                Some(Table::MethodDef) => self.owner_of(constructor)?,
                _ => self.member_ref(constructor)?.parent,
            };
            let is_named = class.is(Table::TypeDef) || class.is(Table::TypeRef);
            if is_named && self.type_name(class)? == (namespace, name) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The namespace and name of a `TypeDef` or `TypeRef`.
    pub fn type_name(&self, token: Token) -> Result<(&str, &str)> {
        match token.table() {
            Some(Table::TypeRef) => self.type_ref(token).map(|row| (row.namespace, row.name)),
            _ => self.type_def_name(token).map(|(_, namespace, name)| (namespace, name)),
        }
    }

    /// The flags, namespace and name of a `TypeDef`.
    #[inline]
    pub fn type_def_name(&self, type_def: Token) -> Result<(TypeFlags, &str, &str)> {
        let [flags, name, namespace] = self.cells(Table::TypeDef, type_def)?;
        Ok((TypeFlags::from_bits_retain(flags), self.string(namespace)?, self.string(name)?))
    }

    #[inline]
    pub fn field_name(&self, field: Token) -> Result<&str> {
        self.check_token(Table::Field, field)?;
        self.string(self.cell(Table::Field, field.row(), 1))
    }

    /// Brings the names of some types or methods into the processor's cache. They lie all over
    /// their heap, and this way the misses overlap.
    pub fn prefetch_names(&self, rows: Tokens) {
        let first_bytes = rows.map(|row| {
            let (table, column) = match row.table() {
                Some(table @ Table::TypeDef) => (table, 1),
                Some(table @ Table::ExportedType) => (table, 2),
                _ => (Table::MethodDef, 3),
            };
            let offset =
                self.check_token(table, row).map_or(0, |()| self.cell(table, row.row(), column));
            self.heap_from(&self.image.streams.strings, offset).first().copied().unwrap_or(0)
        });
        std::hint::black_box(first_bytes.fold(0, |all, byte| all | byte));
    }

    #[inline]
    pub fn field_flags(&self, field: Token) -> Result<FieldFlags> {
        self.cells(Table::Field, field).map(|[flags]| FieldFlags::from_bits_retain(flags as u16))
    }

    #[inline]
    pub fn field_signature_blob(&self, field: Token) -> Result<&[u8]> {
        self.check_token(Table::Field, field)?;
        self.blob(self.cell(Table::Field, field.row(), 2))
    }

    /// The flags of a `MethodDef`. Like the next two, this costs less than reading the whole row.
    #[inline]
    pub fn method_flags(&self, method_def: Token) -> Result<(MethodFlags, MethodImplFlags)> {
        let [_, impl_flags, flags] = self.cells(Table::MethodDef, method_def)?;
        Ok((
            MethodFlags::from_bits_retain(flags as u16),
            MethodImplFlags::from_bits_retain(impl_flags as u16),
        ))
    }

    #[inline]
    pub fn method_name(&self, method_def: Token) -> Result<&str> {
        self.check_token(Table::MethodDef, method_def)?;
        self.string(self.cell(Table::MethodDef, method_def.row(), 3))
    }

    #[inline]
    pub fn method_signature_blob(&self, method_def: Token) -> Result<&[u8]> {
        self.check_token(Table::MethodDef, method_def)?;
        self.blob(self.cell(Table::MethodDef, method_def.row(), 4))
    }

    /// The uninstantiated signature of a `MethodDef`, `MemberRef`, `MethodSpec` or `calli` token.
    pub fn method_signature(&self, token: Token) -> Result<MethodSig> {
        sig::method(match token.table() {
            Some(Table::MethodSpec) => {
                return self.method_signature(self.method_spec(token)?.method);
            }
            Some(Table::MemberRef) => self.member_ref(token)?.signature,
            Some(Table::StandAloneSig) => self.stand_alone_sig(token)?.signature,
            _ => self.method_signature_blob(token)?,
        })
    }

    /// The types of the locals that [`crate::MethodBody::locals`] names.
    pub fn local_types(&self, locals: Option<Token>) -> Result<Vec<Type>> {
        locals.map_or(Ok(Vec::new()), |token| sig::locals(self.stand_alone_sig(token)?.signature))
    }

    fn members(&self, list: List, owner: Token) -> Tokens {
        if !self.tokens(list.owners).contains(owner) {
            return Tokens::default();
        }
        let limit = self.row_count(list.members) + 1;
        let start_of = |row| self.cell(list.owners, row, list.column).clamp(1, limit);
        let is_last = owner.row() == self.row_count(list.owners);
        let end = if is_last { limit } else { start_of(owner.row() + 1) };
        Tokens::new(list.members, start_of(owner.row()).min(end)..end)
    }

    /// The rows of a sorted table whose key is `key`.
    #[inline]
    pub(crate) fn rows_keyed(&self, table: Table, key: Token) -> Tokens {
        let column = table.key_column().expect("the table is sorted");
        let Some(cell) = table.columns()[column].encode(key.0) else {
            return Tokens::default();
        };
        let start = self.first_row_from(table, column, cell);
        let rest = start..self.row_count(table) + 1;
        let count = rest.take_while(|&row| self.cell(table, row, column) == cell).count();
        Tokens::new(table, start..start + count as u32)
    }
}
