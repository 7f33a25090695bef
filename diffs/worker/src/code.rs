//! A compiled method in a form that means the same in another process.
//!
//! A symbol's number depends on what was compiled before, so only its name is hashed or sent.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tatsu_compiler::host::Symbol;
use tatsu_compiler::output::{
    BlockStart, CompiledMethod, EhClause, EhKind, Relocation, RelocationKind, Routine, RoutineKind,
    Statistics,
};
use tatsu_compiler::target::Target;
use tatsu_runtime::host::{Host, Referent};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// What it takes to list a method and to estimate its cycles.
#[derive(Debug, Serialize, Deserialize)]
pub struct Code {
    pub name: String,
    /// The name of each [`Symbol`] of [`Code::to_method`].
    pub symbols: Vec<String>,
    bytes: Vec<u8>,
    code_size: u32,
    /// The symbol of each is its own index.
    relocations: Vec<PortableRelocation>,
    routines: Vec<PortableRoutine>,
    clauses: Vec<PortableClause>,
    /// The offset and the weight of each block.
    pub blocks: Vec<(u32, f32)>,
}

#[derive(Debug, Serialize, Deserialize)]
struct PortableRelocation {
    offset: u32,
    #[serde(with = "RelocationKinds")]
    kind: RelocationKind,
    addend: i32,
}

#[derive(Debug, Serialize, Deserialize)]
struct PortableRoutine {
    #[serde(with = "RoutineKinds")]
    kind: RoutineKind,
    code: Range<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
struct PortableClause {
    #[serde(with = "EhKinds")]
    kind: EhKind,
    protected: Vec<Range<u32>>,
    handler: u32,
    shares_try: bool,
}

// New variants go last in these three, which keeps the protocol's version.

#[derive(Serialize, Deserialize)]
#[serde(remote = "RelocationKind")]
enum RelocationKinds {
    X64Relative32,
    Arm64Page21,
    Arm64AddLow12,
    Arm64LoadLow12,
    Arm64Branch26,
    ThumbMovePair,
    ThumbBranch24,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RoutineKind")]
enum RoutineKinds {
    Body,
    Handler,
    Filter,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "EhKind")]
enum EhKinds {
    Catch(#[serde(with = "SymbolNumber")] Symbol),
    Filter { routine: u32 },
    Finally,
    Fault,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Symbol")]
struct SymbolNumber(u32);

impl Code {
    /// Without data.
    pub fn instructions(&self) -> &[u8] {
        &self.bytes[..self.code_size as usize]
    }

    /// Fit for listing, not for running: it lacks the collector's and the unwinder's tables.
    pub fn to_method(&self, target: Target) -> CompiledMethod {
        let relocation = |(each, index): (&PortableRelocation, u32)| Relocation {
            offset: each.offset,
            kind: each.kind,
            symbol: Symbol(index),
            addend: each.addend,
        };
        let routine = |each: &PortableRoutine| Routine {
            kind: each.kind,
            code: each.code.clone(),
            steps: Default::default(),
        };
        let clause = |each: &PortableClause| EhClause {
            kind: each.kind,
            protected: each.protected.clone(),
            handler: each.handler,
            shares_try: each.shares_try,
        };
        CompiledMethod {
            target,
            code: self.bytes.clone(),
            code_size: self.code_size,
            relocations: self.relocations.iter().zip(0..).map(relocation).collect(),
            routines: self.routines.iter().map(routine).collect(),
            clauses: self.clauses.iter().map(clause).collect(),
            gc: Default::default(),
            il_offsets: Default::default(),
            statistics: Statistics::default(),
        }
    }
}

/// The names of one host's symbols, each made once.
#[derive(Default)]
pub(crate) struct SymbolNames(Vec<Option<NamedSymbol>>);

struct NamedSymbol {
    name: Box<str>,
    digest: u64,
}

impl SymbolNames {
    fn get(&mut self, host: &Host, symbol: Symbol) -> &NamedSymbol {
        let index = symbol.0 as usize;
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index].get_or_insert_with(|| {
            let name = host.symbol_name(symbol).into_boxed_str();
            // The name of a long literal shows only its start.
            let literal = match *host.referent(symbol) {
                Referent::StringCell { module, token } => {
                    host.types().metadata(module).user_string(token).ok()
                }
                _ => None,
            };
            let rest = literal.map_or(0, |literal| xxh3_64(literal.to_string().as_bytes()));
            NamedSymbol { digest: xxh3_64(name.as_bytes()).wrapping_add(rest), name }
        })
    }

    /// Each number is hashed at a stated width, so that revisions agree.
    pub fn digest(&mut self, host: &Host, method: &CompiledMethod) -> u64 {
        let mut hasher = Xxh3Default::new();
        hasher.update(&method.code);
        for Relocation { offset, symbol, addend, .. } in &method.relocations {
            (offset, self.get(host, *symbol).digest, addend).hash(&mut hasher);
        }
        for clause in &method.clauses {
            let start = |routine: u32| method.routines[routine as usize].code.start;
            let kind: (u8, u64) = match clause.kind {
                EhKind::Catch(class) => (0, self.get(host, class).digest),
                EhKind::Filter { routine } => (1, start(routine).into()),
                EhKind::Finally => (2, 0),
                EhKind::Fault => (3, 0),
            };
            (kind, start(clause.handler)).hash(&mut hasher);
            clause.protected.iter().for_each(|range| (range.start, range.end).hash(&mut hasher));
        }
        hasher.finish()
    }

    pub fn describe(&mut self, host: &Host, name: String, method: &CompiledMethod) -> Code {
        let mut symbols = Vec::with_capacity(method.relocations.len());
        let mut renumber = |symbol| {
            symbols.push(self.get(host, symbol).name.to_string());
            Symbol(symbols.len() as u32 - 1)
        };
        let relocations = method.relocations.iter().map(|each| {
            renumber(each.symbol);
            PortableRelocation { offset: each.offset, kind: each.kind, addend: each.addend }
        });
        let relocations = relocations.collect();
        let clauses = method.clauses.iter().map(|each| PortableClause {
            kind: match each.kind {
                EhKind::Catch(class) => EhKind::Catch(renumber(class)),
                other => other,
            },
            protected: each.protected.to_vec(),
            handler: each.handler,
            shares_try: each.shares_try,
        });
        let clauses = clauses.collect();
        let routine = |each: &Routine| PortableRoutine { kind: each.kind, code: each.code.clone() };
        let block = |each: &BlockStart| (each.offset, each.weight);
        Code {
            name,
            symbols,
            bytes: method.code.to_vec(),
            code_size: method.code_size,
            relocations,
            routines: method.routines.iter().map(routine).collect(),
            clauses,
            blocks: method.statistics.blocks.iter().map(block).collect(),
        }
    }
}
