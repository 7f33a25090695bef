//! The comparisons that are known to hold at a place.
//!
//! A walk down the dominator tree adds what each branch and each check has established, and drops
//! it again on leaving the blocks that it holds in.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Cfg, Condition, Dominators, Edge, Function, Op, Type, Value};

/// How many facts about one value are looked at, newest first.
const MAX_FACTS_PER_VALUE: usize = 12;
/// How many dominators of an edge are searched for facts that the walk has yet to reach.
const MAX_DOMINATORS_SEARCHED: usize = 6;

/// `subject condition other`, for some subject.
#[derive(Clone, Copy)]
pub struct Fact {
    pub condition: Condition,
    pub other: Value,
}

/// Where a question is asked.
#[derive(Clone, Copy)]
pub enum Point {
    /// Where the walk is.
    Here,
    Along(Edge),
}

struct Entry {
    subject: Value,
    fact: Fact,
    block: Block,
    /// The subject's previous entry, counting from 1.
    previous: u32,
}

#[derive(Default)]
pub struct Facts {
    entries: Vec<Entry>,
    /// Each value's newest entry, counting from 1.
    newest: SecondaryMap<Value, u32>,
}

/// The flow graph that facts are about.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub function: &'a Function,
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
}

impl Graph<'_> {
    /// The comparison that holds when control takes `edge`.
    pub fn condition_of(&self, edge: Edge) -> Option<(Value, Fact)> {
        let from = self.function.edges[edge].from;
        let branch = &self.function[self.function.terminator(from)];
        let Op::Branch(condition) = branch.op else { return None };
        let [x, y] = [0, 1].map(|index| self.function.resolve(branch.args[index]));
        let is_taken = self.function.block_edges(from)[0] == edge;
        let condition = if is_taken { condition } else { condition.negated(self.function[x].ty) };
        Some((x, Fact { condition, other: y }))
    }

    /// The comparison that holds throughout `block` because of the one edge into it.
    pub fn condition_for(&self, block: Block) -> Option<(Value, Fact)> {
        let &[edge] = self.cfg.incoming(block) else { return None };
        self.condition_of(edge)
    }
}

/// The comparison `x fact`, as a fact about `subject`.
fn about(subject: Value, (x, fact): (Value, Fact)) -> Option<Fact> {
    if x == subject {
        return Some(fact);
    }
    (fact.other == subject).then(|| Fact { condition: fact.condition.swapped(), other: x })
}

impl Facts {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.newest.clear();
    }

    /// Moves the walk on to `block`.
    pub fn enter(&mut self, block: Block, graph: Graph<'_>) {
        while let Some(entry) =
            self.entries.pop_if(|entry| !graph.dominators.dominates(entry.block, block))
        {
            self.newest[entry.subject] = entry.previous;
        }
        if let Some((x, fact)) = graph.condition_for(block) {
            self.add(graph.function, block, x, fact);
        }
    }

    pub fn add(&mut self, function: &Function, block: Block, x: Value, fact: Fact) {
        for subject in [x, fact.other] {
            if let Some(fact) =
                about(subject, (x, fact)).filter(|_| !function[subject].op.is_constant())
            {
                self.entries.push(Entry { subject, fact, block, previous: self.newest[subject] });
                self.newest[subject] = self.entries.len() as u32;
            }
        }
    }

    /// Some of what is known of `subject` at `point`.
    pub fn of<'a>(
        &'a self,
        subject: Value,
        point: Point,
        graph: Graph<'a>,
    ) -> impl Iterator<Item = Fact> + 'a {
        let edge = if let Point::Along(edge) = point { Some(edge) } else { None };
        let source = edge.map(|edge| graph.function.edges[edge].from);
        let dominators =
            std::iter::successors(source, move |&block| graph.dominators.parent(block));
        let on_the_way = edge
            .and_then(|edge| graph.condition_of(edge))
            .into_iter()
            .chain(
                dominators
                    .take(MAX_DOMINATORS_SEARCHED)
                    .filter_map(move |block| graph.condition_for(block)),
            )
            .filter_map(move |comparison| about(subject, comparison));

        let follow = |link: u32| link.checked_sub(1).map(|index| &self.entries[index as usize]);
        let entries = std::iter::successors(follow(self.newest[subject]), move |entry| {
            follow(entry.previous)
        });
        let holds = move |entry: &&Entry| {
            source.is_none_or(|source| graph.dominators.dominates(entry.block, source))
        };
        on_the_way.chain(entries.take(MAX_FACTS_PER_VALUE).filter(holds).map(|entry| entry.fact))
    }
}

/// The ways in which two values can stand to each other, as a set. For integers they are: equal;
/// less both signed and unsigned; less only signed; less only unsigned; and greater both ways. For
/// floats they are equal, less, unordered (twice) and greater.
#[derive(Clone, Copy)]
pub struct Outcomes(u8);

impl Outcomes {
    pub const ANY: Outcomes = Outcomes(0b11111);

    pub fn of(condition: Condition, ty: Type) -> Outcomes {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let middle = match (ty.is_float(), condition.is_un()) {
            (true, _) => [None, None],
            (false, false) => [Some(Less), Some(Greater)],
            (false, true) => [Some(Greater), Some(Less)],
        };
        let orders = [Some(Equal), Some(Less), middle[0], middle[1], Some(Greater)];
        Outcomes(orders.iter().fold(0, |set, &order| set << 1 | u8::from(condition.accepts(order))))
    }

    pub fn and(self, other: Outcomes) -> Outcomes {
        Outcomes(self.0 & other.0)
    }

    /// Whether all of these outcomes are among `wanted`, or none is.
    pub fn decide(self, wanted: Outcomes) -> Option<bool> {
        match self.0 & wanted.0 {
            0 => Some(false),
            common => (common == self.0).then_some(true),
        }
    }
}
