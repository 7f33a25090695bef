//! What the compiler's symbols stand for, and where those things are.

use std::cell::RefCell;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tatsu_compiler::host::{CallTarget, DictionaryPath, HostResult, Lookup, Symbol};

use super::{Host, decline};
use crate::interface::{Class, Constant, Indirection, Method, RuntimeHelper};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Referent {
    Address(u64),
    Class(Class),
    /// A cell with the address of a method's code. The runtime is asked for it only if a call
    /// remains, since it may have to make one.
    EntryPoint(Method),
    /// A cell after the code, which holds this value.
    Literal(u64),
    /// A value in a generic dictionary, at the address of the signature that describes it.
    Entry(DictionaryPath),
}

/// Where a symbol is.
#[derive(Clone, Copy)]
pub enum Location {
    At(u64),
    /// In a cell after the code, which holds this value.
    Literal(u64),
}

#[derive(Default)]
pub(super) struct Symbols {
    numbers: RefCell<FxHashMap<Referent, Symbol>>,
    referents: RefCell<Vec<(Referent, Option<Location>)>>,
}

impl Symbols {
    pub fn clear(&mut self) {
        self.numbers.get_mut().clear();
        self.referents.get_mut().clear();
    }

    pub fn of(&self, referent: Referent) -> Symbol {
        let location = match referent {
            Referent::Address(address) => Some(Location::At(address)),
            Referent::Class(class) => Some(Location::At(class.address())),
            Referent::Literal(value) => Some(Location::Literal(value)),
            Referent::EntryPoint(_) | Referent::Entry(_) => None,
        };
        self.located(referent, location)
    }

    pub fn located(&self, referent: Referent, location: Option<Location>) -> Symbol {
        *self.numbers.borrow_mut().entry(referent).or_insert_with_key(|referent| {
            let mut referents = self.referents.borrow_mut();
            referents.push((referent.clone(), location));
            Symbol(referents.len() as u32 - 1)
        })
    }

    pub fn referent(&self, symbol: Symbol) -> Referent {
        self.referents.borrow()[symbol.0 as usize].0.clone()
    }

    pub fn class(&self, symbol: Symbol) -> Option<Class> {
        match self.referents.borrow()[symbol.0 as usize].0 {
            Referent::Class(class) => Some(class),
            _ => None,
        }
    }
}

impl Host<'_> {
    pub fn locate(&self, symbol: Symbol) -> HostResult<Location> {
        let referents = &self.memory.symbols.referents;
        let method = match referents.borrow()[symbol.0 as usize] {
            (_, Some(location)) => return Ok(location),
            (Referent::EntryPoint(method), None) => method,
            _ => unreachable!("only entry points are located late"),
        };
        let mut entry = Constant::default();
        self.jit.get_function_entry_point(method, &mut entry, 0)?;
        let location = match entry.indirection {
            Indirection::VALUE => Location::Literal(entry.address),
            Indirection::CELL => Location::At(entry.address),
            _ => return decline(TOO_INDIRECT),
        };
        referents.borrow_mut()[symbol.0 as usize].1 = Some(location);
        Ok(location)
    }

    pub(super) fn symbol(&self, referent: Referent) -> Symbol {
        self.memory.symbols.of(referent)
    }

    pub(super) fn constant(&self, constant: Constant) -> HostResult<Lookup> {
        let symbol = self.symbol(Referent::Address(constant.address));
        match constant.indirection {
            Indirection::VALUE => Ok(Lookup::Address(symbol)),
            Indirection::CELL => Ok(Lookup::Cell(symbol)),
            _ => decline(TOO_INDIRECT),
        }
    }

    pub(super) fn runtime_helper(&self, helper: RuntimeHelper) -> HostResult<CallTarget> {
        static ENTRIES: [OnceLock<Constant>; RuntimeHelper::COUNT] =
            [const { OnceLock::new() }; RuntimeHelper::COUNT];
        let known = &ENTRIES[helper.0 as usize];
        let mut entry = known.get().copied().unwrap_or_default();
        if entry.address == 0 {
            self.jit.get_helper_ftn(helper, &mut entry, None)?;
            _ = known.set(entry);
        }
        Ok(match self.constant(entry)? {
            Lookup::Address(code) => CallTarget::Direct(code),
            Lookup::Cell(cell) | Lookup::Runtime(cell) => CallTarget::Cell(cell),
        })
    }
}

const TOO_INDIRECT: &str = "an address behind two cells";
