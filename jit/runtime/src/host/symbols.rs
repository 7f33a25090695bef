//! What each [`Symbol`] stands for, and its name in listings.
//!
//! A symbol's number depends on the order of compilation; its name does not.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Arc;

use tatsu_cil::Token;
use tatsu_compiler::host::{Helper, MethodHandle, Symbol};
use tatsu_compiler::ir;
use tatsu_types::arena::Arena;
use tatsu_types::{FieldId, LoadError, MethodId, ModuleId, TypeId};

use super::sharing::Wanted;
use super::{Cache, GenericLookup, Host};

/// What lies at a symbol's address. Every type and member here is exact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// The helper's code.
    Helper(Helper),
    /// A cell that holds the address of the method's code.
    MethodCell(MethodHandle),
    /// Code that runs the method, at an address that never changes.
    MethodEntry(MethodHandle),
    /// The type pointer, which is also the type's handle and its generic context.
    Type(TypeId),
    /// The method's handle, which is also its generic context and, for a virtual method, its
    /// dispatch table.
    Method(MethodId),
    /// The field's handle. Code never reads through it.
    Field(FieldId),
    /// The block that [`TypeSystem::statics`](tatsu_types::TypeSystem::statics) lays out.
    StaticBase(TypeId),
    /// A writable copy of [`TypeSystem::field_data`](tatsu_types::TypeSystem::field_data).
    FieldData(FieldId),
    /// A byte that is set once the type's static constructor has finished.
    InitFlag(TypeId),
    /// A cell that holds a string literal.
    StringCell { module: ModuleId, token: Token },
    /// A question for [`Host::resolve_lookup`]. Code never reads through it.
    Lookup(GenericLookup),
    /// Why an instruction cannot run. Code never reads through it.
    Unresolved(LoadError),
    /// Code that stores the arguments of a tail call with this signature.
    TailCallArguments(Arc<ir::Signature>),
    /// Code that makes stored tail calls until one returns.
    TailCallDispatcher,
}

/// How much of a string literal its name shows.
const SHOWN_CHARACTERS: usize = 48;

impl Host {
    pub fn symbol(&self, referent: Referent) -> Symbol {
        match referent {
            // One hash table of all symbols would not stay in the processor's cache.
            Referent::MethodCell(method) => {
                *self.cell_of(method).get_or_init(|| Symbol(self.symbols.add(referent)))
            }
            Referent::Type(ty) => self.type_symbol(3 * ty.index(), referent),
            Referent::StaticBase(ty) => self.type_symbol(3 * ty.index() + 1, referent),
            Referent::InitFlag(ty) => self.type_symbol(3 * ty.index() + 2, referent),
            Referent::StringCell { module, token } => {
                let add = || Symbol(self.symbols.add(referent));
                *self.string_symbols.borrow_mut().entry((module, token)).or_insert_with(add)
            }
            _ => Symbol(self.symbols.intern(referent, Referent::clone)),
        }
    }

    fn type_symbol(&self, place: usize, referent: Referent) -> Symbol {
        let add = || Ok::<_, Infallible>(Symbol(self.symbols.add(referent)));
        let Ok(symbol) = self.type_symbols.get_or_try(place, add);
        symbol
    }

    pub fn referent(&self, symbol: Symbol) -> &Referent {
        self.symbols.get(symbol.0)
    }

    pub fn symbol_name(&self, symbol: Symbol) -> String {
        let types = self.types();
        match *self.referent(symbol) {
            Referent::Helper(helper) => format!("{helper:?}"),
            Referent::MethodCell(method) => self.method_name(method),
            Referent::MethodEntry(method) => format!("entry of {}", self.method_name(method)),
            Referent::Type(ty) => self.wanted_name(Wanted::Type(ty)),
            Referent::Method(method) => self.wanted_name(Wanted::Method(method)),
            Referent::Field(field) => self.wanted_name(Wanted::Field(field)),
            Referent::StaticBase(ty) => self.wanted_name(Wanted::StaticBase(ty)),
            Referent::FieldData(field) => format!("data of {}", types.field_name(field)),
            Referent::InitFlag(ty) => format!("init flag of {}", types.type_name(ty)),
            Referent::StringCell { module, token } => {
                let literal = types.metadata(module).user_string(token);
                let text = literal.map(|literal| literal.to_string()).unwrap_or_default();
                match text.char_indices().nth(SHOWN_CHARACTERS) {
                    Some((end, _)) => format!("{:?}...", &text[..end]),
                    None => format!("{text:?}"),
                }
            }
            Referent::Lookup(lookup) => format!("lookup of {}", self.wanted_name(lookup.wanted)),
            Referent::Unresolved(ref error) => format!("unresolved: {error}"),
            Referent::TailCallArguments(_) => "StoreTailCallArguments".to_owned(),
            Referent::TailCallDispatcher => "DispatchTailCalls".to_owned(),
        }
    }

    fn wanted_name(&self, wanted: Wanted) -> String {
        let types = self.types();
        match wanted {
            Wanted::Type(ty) => format!("type {}", types.type_name(ty)),
            Wanted::StaticBase(ty) => format!("statics of {}", types.type_name(ty)),
            Wanted::Field(field) => format!("field {}", types.field_name(field)),
            Wanted::Method(method) => format!("method {}", types.method_description(method)),
            Wanted::Entry(method) | Wanted::VirtualEntry(method) => {
                format!("entry of {}", types.method_description(method))
            }
            Wanted::ConstrainedEntry(ty, method) => {
                format!("entry of {} on {}", types.method_description(method), types.type_name(ty))
            }
        }
    }
}

/// Numbers distinct keys densely, and keeps a record for each that never moves.
pub(super) struct Interned<K, R> {
    numbers: Cache<K, u32>,
    records: Arena<R>,
}

impl<K, R> Default for Interned<K, R> {
    fn default() -> Self {
        Interned { numbers: Cache::default(), records: Arena::default() }
    }
}

impl<K: Eq + Hash, R> Interned<K, R> {
    pub fn intern(&self, key: K, record: impl FnOnce(&K) -> R) -> u32 {
        *self
            .numbers
            .borrow_mut()
            .entry(key)
            .or_insert_with_key(|key| self.records.push(record(key)))
    }

    /// Adds a record whose number the caller remembers.
    pub fn add(&self, record: R) -> u32 {
        self.records.push(record)
    }

    pub fn get(&self, number: u32) -> &R {
        &self.records[number as usize]
    }
}
