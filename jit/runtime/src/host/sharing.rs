//! Code that is shared between instantiations, and what it must look up as it runs.
//!
//! A shared method is compiled in its *numbered form*: each `__Canon` of its canonical form
//! becomes a variable of its own, so `Map<__Canon, Pair<int, __Canon>>` is compiled as
//! `Map<!0, Pair<int, !1>>`. Tokens then resolve to types over those variables. One that mentions
//! a variable is a run-time lookup, which is answered by numbering the exact context's reference
//! types in the same order and substituting them.

use tatsu_compiler::host::{Lookup, MethodHandle, Symbol};
use tatsu_types::{
    FieldId, Generics, LoadError, MethodId, Result, Storage, TypeId, TypeList, TypeSystem,
};

use super::{Host, Referent};

/// The generic context that running code passed to a lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Context {
    /// The method's owner, or a type that derives from it.
    Type(TypeId),
    Method(MethodId),
}

/// Something that depends on the instantiation that shared code runs as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GenericLookup {
    /// The definition that declares the shared method.
    owner: TypeId,
    pub(super) wanted: Wanted,
}

/// A value that only the runtime can supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wanted {
    Type(TypeId),
    StaticBase(TypeId),
    Field(FieldId),
    Method(MethodId),
    /// The address of [`Host::entry`].
    Entry(MethodId),
    /// The address of [`Host::virtual_entry`].
    VirtualEntry(MethodId),
    /// The address of code that makes a `constrained.` call.
    ConstrainedEntry(TypeId, MethodId),
}

impl Host {
    /// The symbol whose address answers `lookup` in `context`.
    pub fn resolve_lookup(&self, lookup: GenericLookup, context: Context) -> Result<Symbol> {
        let types = self.types();
        let (owner, method_args) = match context {
            Context::Type(ty) => (ty, TypeList::EMPTY),
            Context::Method(method) => (types.method_owner(method), types.method_args(method)),
        };
        let owner = types.ancestor_defined_as(owner, lookup.owner).and_then(|found| {
            // All arrays' methods take the array type itself.
            found.or((types.rank(owner) != 0).then_some(owner)).ok_or_else(|| {
                let (actual, wanted) = (types.type_name(owner), types.type_name(lookup.owner));
                LoadError::invalid(format!("a method of {wanted} was called on a {actual}"))
            })
        })?;
        let mut references = Vec::new();
        replace_references(types, owner, method_args, &mut |reference| {
            references.push(reference);
            reference
        })?;
        let generics = Generics::of_type(types.list(&references));
        let ty = |ty| types.substitute(ty, generics);
        let method = |method| types.substitute_method(method, generics);
        self.exact_symbol(match lookup.wanted {
            Wanted::Type(open) => Wanted::Type(ty(open)?),
            Wanted::StaticBase(open) => Wanted::StaticBase(ty(open)?),
            Wanted::Field(open) => Wanted::Field(types.substitute_field(open, generics)?),
            Wanted::Method(open) => Wanted::Method(method(open)?),
            Wanted::Entry(open) => Wanted::Entry(method(open)?),
            Wanted::VirtualEntry(open) => Wanted::VirtualEntry(method(open)?),
            Wanted::ConstrainedEntry(on, open) => Wanted::ConstrainedEntry(ty(on)?, method(open)?),
        })
    }

    /// How the code of `scope` gets what it wants.
    pub(super) fn lookup(&self, scope: MethodHandle, wanted: Wanted) -> Result<Lookup> {
        let types = self.types();
        let is_open = match wanted {
            Wanted::Type(ty) | Wanted::StaticBase(ty) => types.is_open(ty),
            Wanted::Field(field) => types.is_open(types.field_owner(field)),
            Wanted::Method(method) | Wanted::Entry(method) | Wanted::VirtualEntry(method) => {
                types.is_method_open(method)
            }
            Wanted::ConstrainedEntry(ty, method) => {
                types.is_open(ty) || types.is_method_open(method)
            }
        };
        if !is_open {
            return self.exact_symbol(wanted).map(Lookup::Address);
        }
        let owner = self.root_owner(scope);
        Ok(Lookup::Runtime(self.symbol(Referent::Lookup(GenericLookup { owner, wanted }))))
    }

    fn exact_symbol(&self, wanted: Wanted) -> Result<Symbol> {
        Ok(self.symbol(match wanted {
            Wanted::Type(ty) => Referent::Type(ty),
            Wanted::StaticBase(ty) => Referent::StaticBase(ty),
            Wanted::Field(field) => Referent::Field(field),
            Wanted::Method(method) => Referent::Method(method),
            Wanted::Entry(method) => Referent::MethodEntry(self.entry(method)?),
            Wanted::VirtualEntry(method) => Referent::MethodEntry(self.virtual_entry(method)?),
            Wanted::ConstrainedEntry(ty, method) => {
                Referent::MethodEntry(self.constrained_entry(ty, method)?)
            }
        }))
    }

    /// The form in which the code for `method` is compiled.
    pub(super) fn numbered_form(&self, method: MethodId) -> Result<MethodId> {
        let types = self.types();
        let mut count = 0;
        let (owner, args) = (types.method_owner(method), types.method_args(method));
        let (owner, args) = replace_references(types, owner, args, &mut |_| {
            count += 1;
            types.type_var(count - 1)
        })?;
        Ok(types.method_on(owner, method, args))
    }
}

/// Replaces, from left to right, each type that the canonical form has `__Canon` for.
fn replace_references(
    types: &TypeSystem,
    owner: TypeId,
    method_args: TypeList,
    replace: &mut dyn FnMut(TypeId) -> TypeId,
) -> Result<(TypeId, TypeList)> {
    fn visit(
        types: &TypeSystem,
        ty: TypeId,
        replace: &mut dyn FnMut(TypeId) -> TypeId,
    ) -> Result<TypeId> {
        match types.storage(ty) {
            Storage::Ref => Ok(replace(ty)),
            _ => types.map_parts(ty, &mut |part| visit(types, part, replace)),
        }
    }
    let mut visit = |ty| visit(types, ty, replace);
    Ok((types.map_parts(owner, &mut visit)?, types.map_list(method_args, &mut visit)?))
}
