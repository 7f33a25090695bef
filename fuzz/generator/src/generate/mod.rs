//! Builds a typed program from choices.
//!
//! Types are declared first. Methods are then made on demand, in the middle of their first
//! caller, so every method is called and only explicit recursion makes a cycle.

mod aggregates;
mod bodies;
mod budget;
mod calls;
mod checksum;
mod conditions;
mod constants;
mod constructors;
mod control;
mod declarations;
mod entry;
mod faults;
mod frame;
mod handlers;
mod hierarchy;
mod idioms;
mod library;
mod loops;
mod memory;
mod methods;
mod numbers;
mod objects;
mod patterns;
mod places;
mod portability;
mod ranges;
mod signatures;
mod statements;
mod statics;
mod swarm;
mod values;
mod weights;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::budget::Budget;
pub use self::budget::choose_size;
use self::declarations::Catalog;
use self::frame::{Frame, Location, Summary};
use self::weights::Weighted;
use crate::choices::Choices;
use crate::program::*;
use crate::{Feature, Settings, Weights};

/// How often a table is drawn from before its user falls back on something simple.
const ATTEMPTS: usize = 5;

pub fn program(choices: Choices<'_>, settings: &Settings) -> Program {
    let mut generator = Generator::new(choices, settings);
    generator.declare_types();
    generator.define_entry_point();
    generator.guard_conversions();
    generator.program
}

/// A supporting method that is made when it is first needed.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Helper {
    Input,
    Opaque(Ty),
    Enum(Scalar),
    Checksum(Ty),
    Constructor(Ty),
    Factory(Ty),
    Delegate(Vec<Ty>, Ty),
    Library(Ty, &'static str, Vec<Ty>),
}

struct Generator<'a> {
    choices: Choices<'a>,
    weights: Weights,
    budget: Budget,
    program: Program,
    /// The class that holds the entry point.
    main_class: Ty,
    catalog: Catalog,
    /// The static fields that any code may use.
    statics: Vec<Location>,
    /// Finished methods that any code may call.
    callees: Vec<MethodId>,
    helpers: FxHashMap<Helper, MethodId>,
    summaries: SecondaryMap<MethodId, Summary>,
    /// The method that is being generated.
    frame: Frame,
}

impl<'a> Generator<'a> {
    fn new(mut choices: Choices<'a>, settings: &Settings) -> Self {
        let budget = Budget::new(choose_size(&mut choices));
        let weights = swarm::draw(&mut choices, settings);
        Generator {
            choices,
            weights,
            budget,
            program: Program::default(),
            main_class: Ty::VOID,
            catalog: Catalog::default(),
            statics: Vec::new(),
            callees: Vec::new(),
            helpers: FxHashMap::default(),
            summaries: SecondaryMap::new(),
            frame: Frame::default(),
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.weights.of(feature) > 0
    }

    /// Decides to use a feature once in `odds` times, if it is on.
    fn uses(&mut self, feature: Feature, odds: usize) -> bool {
        let (weight, certainty) =
            (usize::from(self.weights.of(feature)), odds * usize::from(Weights::UNIT));
        let used = weight > 0 && (odds == 1 || self.choices.below(certainty) + weight >= certainty);
        if used {
            self.program.features = self.program.features.with(feature);
        }
        used
    }

    /// Draws alternatives from a table until `produce` makes something of one.
    fn attempt<W: Weighted, T>(
        &mut self,
        mut produce: impl FnMut(&mut Self, W) -> Option<T>,
    ) -> Option<T> {
        let weights = self.weights;
        let weight = |entry: &weights::Entry<W>| {
            usize::from(entry.weight)
                * usize::from(entry.feature.map_or(Weights::UNIT, |it| weights.of(it)))
        };
        let total = W::TABLE.iter().map(weight).sum();
        (0..ATTEMPTS).find_map(|_| {
            let (drawn, mut reached) = (self.choices.below(total), 0);
            let entry = W::TABLE.iter().find(|entry| {
                reached += weight(entry);
                drawn < reached
            })?;
            let product = produce(self, entry.alternative)?;
            if let Some(feature) = entry.feature {
                self.program.features = self.program.features.with(feature);
            }
            Some(product)
        })
    }

    fn kind(&self, ty: Ty) -> TypeKind {
        self.program.types.kind(ty)
    }

    fn intern(&mut self, kind: TypeKind) -> Ty {
        self.program.types.intern(kind)
    }

    fn is_open(&self, ty: Ty) -> bool {
        self.program.types.is_open(ty)
    }

    fn helper(&mut self, key: Helper, make: impl FnOnce(&mut Self) -> MethodId) -> MethodRef {
        let method = self.helpers.get(&key).copied().unwrap_or_else(|| {
            let method = make(self);
            self.helpers.insert(key, method);
            method
        });
        self.reference_to(method)
    }

    /// A method as its own body would name it.
    fn reference_to(&self, method: MethodId) -> MethodRef {
        let Method { owner, generic, .. } = self.program.methods[method];
        MethodRef { method, owner, argument: generic.map(|_| Ty::METHOD_PARAMETER) }
    }
}
