//! Proves inequalities between integers, on demand.
//!
//! A goal `x + a <= y + b`, over true integers, is reduced to others by a fact about either side,
//! by the instruction that defines either side if it cannot have wrapped, or, for a block
//! parameter, by induction over the edges into its block. Each question has a fixed amount of
//! fuel, so the pass stays linear, and running out only means "not proved".

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use super::facts::{Fact, Facts, Graph, Outcomes, Point};
use crate::host::Helper;
use crate::ir::evaluate::{integer_range, width};
use crate::ir::{AccessFlags, Block, Condition, Function, Op, Scalar, Sign, Type, Value};

const FUEL: u32 = 40;
/// A join with more edges than this is not worth the fuel.
const MAX_EDGES: usize = 4;

/// `value + offset`, or a constant.
#[derive(Clone, Copy)]
pub struct Term {
    value: Option<Value>,
    offset: i128,
}

impl Term {
    pub fn constant(offset: i128) -> Term {
        Term { value: None, offset }
    }

    pub fn plus(self, offset: i128) -> Term {
        Term { offset: self.offset + offset, ..self }
    }
}

const ZERO: Term = Term { value: None, offset: 0 };

/// The side of `low <= high` that a step works on.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Low,
    High,
}

/// `low <= high`
#[derive(Clone, Copy)]
struct Goal {
    low: Term,
    high: Term,
}

impl Goal {
    fn term(self, side: Side) -> Term {
        if side == Side::Low { self.low } else { self.high }
    }

    /// The goal with the value on one side replaced by a bound on it.
    fn with(self, side: Side, bound: Term) -> Goal {
        let term = bound.plus(self.term(side).offset);
        if side == Side::Low { Goal { low: term, ..self } } else { Goal { high: term, ..self } }
    }

    fn implies(self, other: Goal) -> bool {
        (self.low.value, self.high.value) == (other.low.value, other.high.value)
            && other.high.offset - other.low.offset >= self.high.offset - self.low.offset
    }
}

/// The block that defines each value, as far as it is known.
pub type Homes = SecondaryMap<Value, PackedOption<Block>>;

pub struct Prover<'a> {
    graph: Graph<'a>,
    facts: &'a Facts,
    homes: &'a Homes,
    fuel: u32,
    /// The goals that are being proved by induction, each with the side that its parameter is on.
    hypotheses: SmallVec<[(Goal, Side); 4]>,
    /// The values that the current chain of steps has replaced, so that it does not go round.
    visiting: SmallVec<[(Value, Side); 8]>,
}

impl<'a> Prover<'a> {
    pub fn new(graph: Graph<'a>, facts: &'a Facts, homes: &'a Homes) -> Prover<'a> {
        Prover {
            graph,
            facts,
            homes,
            fuel: 0,
            hypotheses: SmallVec::new(),
            visiting: SmallVec::new(),
        }
    }

    pub fn term(&self, value: Value) -> Term {
        let value = self.graph.function.resolve(value);
        match self.graph.function.constant(value) {
            Some(bits) => Term::constant(bits.into()),
            None => Term { value: Some(value), offset: 0 },
        }
    }

    /// Whether `low <= high` is certain at `point`.
    pub fn at_most(&mut self, low: Term, high: Term, point: Point) -> bool {
        self.fuel = FUEL;
        self.prove(Goal { low, high }, point)
    }

    pub fn is_not_negative(&mut self, value: Value, point: Point) -> bool {
        self.at_most(ZERO, self.term(value), point)
    }

    /// Whether `value` lies within an inclusive range.
    pub fn is_within(&mut self, value: Value, (least, greatest): (i128, i128)) -> bool {
        let term = self.term(value);
        self.at_most(term, Term::constant(greatest), Point::Here)
            && self.at_most(Term::constant(least), term, Point::Here)
    }

    /// The outcome of `x condition y` at `point`, if it is certain.
    pub fn decide(
        &mut self,
        condition: Condition,
        x: Value,
        y: Value,
        point: Point,
    ) -> Option<bool> {
        let function = self.graph.function;
        let ty = function[x].ty;
        let about_both =
            self.facts.of(x, point, self.graph).filter(|fact| function.is_same(fact.other, y));
        let known = about_both
            .fold(Outcomes::ANY, |known, fact| known.and(Outcomes::of(fact.condition, ty)));
        if let Some(outcome) = known.decide(Outcomes::of(condition, ty)) {
            return Some(outcome);
        }
        if matches!(condition, Condition::Eq | Condition::Ne)
            && !ty.is_float()
            && function.constant(y) == Some(0)
            && self.is_not_zero(x, point)
        {
            return Some(condition == Condition::Ne);
        }
        if !ty.is_integer() || function[y].ty != ty {
            return None;
        }
        // A check almost always passes, so the negation is tried first.
        [(condition.negated(ty), false), (condition, true)]
            .into_iter()
            .find_map(|(condition, outcome)| self.holds(condition, x, y, point).then_some(outcome))
    }

    fn holds(&mut self, condition: Condition, x: Value, y: Value, point: Point) -> bool {
        use Condition::*;
        let (low, high) = (self.term(x), self.term(y));
        match condition {
            Eq => false,
            Ne => self.holds(Lt, x, y, point) || self.holds(Lt, y, x, point),
            Gt | Ge | GtUn | GeUn => self.holds(condition.swapped(), y, x, point),
            Lt => self.at_most(low.plus(1), high, point),
            Le => self.at_most(low, high, point),
            LtUn => self.holds(Lt, x, y, point) && self.is_not_negative(x, point),
            LeUn => self.holds(Le, x, y, point) && self.is_not_negative(x, point),
        }
    }

    /// Whether a pointer or an integer is certainly not zero, by what it is or what it has passed.
    pub fn is_not_zero(&mut self, value: Value, point: Point) -> bool {
        let function = self.graph.function;
        let inst = &function[value];
        let [x, y, _] = inst.args;
        let by_nature = match inst.op {
            Op::Constant(bits) => bits != 0,
            Op::SymbolAddress(_) | Op::SlotAddress(..) => true,
            Op::Call(_) => function.helper_call(value).is_some_and(|(helper, _)| {
                use Helper::*;
                matches!(
                    helper,
                    NewObject
                        | NewArray
                        | Unbox
                        | ArrayElementAddress
                        | TypeObject
                        | ThreadStaticBase
                )
            }),
            // An address in an object, or a little past one that is not null.
            Op::Add | Op::Retype if inst.ty == Type::ByRef => {
                let (base, offset) = function.split_address(value);
                base != value && offset >= 0 && self.is_not_zero(base, point)
            }
            // The test for MinValue / -1 has this shape.
            Op::Or => [x, y].into_iter().any(|part| {
                let part = &function[part];
                let flips_sign = part.op == Op::Not
                    || part.op == Op::Xor
                        && function.constant(part.args[1]).is_some_and(|bits| bits < 0);
                flips_sign && self.is_not_negative(part.args[0], point)
            }),
            _ => false,
        };
        by_nature
            || self.facts.of(value, point, self.graph).any(|fact| {
                matches!(fact.condition, Condition::Ne | Condition::GtUn)
                    && function.constant(fact.other) == Some(0)
            })
    }

    fn prove(&mut self, goal: Goal, point: Point) -> bool {
        let Goal { low, high } = goal;
        if low.value == high.value {
            return low.offset <= high.offset;
        }
        let range =
            |term: Term| term.value.map_or((0, 0), |value| plain_range(self.graph.function, value));
        let (lows, highs) = (range(low), range(high));
        if lows.1 + low.offset <= highs.0 + high.offset {
            return true;
        }
        if lows.0 + low.offset > highs.1 + high.offset || self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        if self.hypotheses.iter().any(|(hypothesis, _)| hypothesis.implies(goal)) {
            return true;
        }
        [Side::Low, Side::High].into_iter().any(|side| {
            let Some(value) = goal.term(side).value else { return false };
            if self.visiting.contains(&(value, side)) {
                return false;
            }
            self.visiting.push((value, side));
            let proved = self.by_facts(goal, side, value, point)
                || self.by_definition(goal, side, value, point);
            self.visiting.pop();
            proved
        })
    }

    /// Proves a goal that another rests on, afresh.
    fn lemma(&mut self, low: Term, high: Term, point: Point) -> bool {
        let visiting = std::mem::take(&mut self.visiting);
        let proved = self.prove(Goal { low, high }, point);
        self.visiting = visiting;
        proved
    }

    fn by_facts(&mut self, goal: Goal, side: Side, value: Value, point: Point) -> bool {
        use Condition::*;
        let this = self.term(value);
        let facts = self.facts;
        facts.of(value, point, self.graph).any(|Fact { condition, other }| {
            if self.graph.function[other].ty != self.graph.function[value].ty {
                return false;
            }
            let other = self.term(other);
            let mut by = |bound: Term| self.prove(goal.with(side, bound), point);
            match (side, condition) {
                (Side::Low, Lt) => by(other.plus(-1)),
                (Side::High, Gt) => by(other.plus(1)),
                (Side::Low, Le | Eq) | (Side::High, Ge | Eq) => by(other),
                // Unsigned and signed order agree if the greater value is not negative.
                (Side::Low, LtUn | LeUn) => {
                    by(other.plus(-i128::from(condition == LtUn))) && self.lemma(ZERO, other, point)
                }
                (Side::High, LtUn | LeUn) => by(ZERO) && self.lemma(ZERO, other, point),
                (Side::High, GtUn | GeUn) => {
                    by(other.plus((condition == GtUn).into())) && self.lemma(ZERO, this, point)
                }
                // A value that is not its lower bound is above it.
                (Side::High, Ne) => {
                    other.value.is_none() && by(other.plus(1)) && self.lemma(other, this, point)
                }
                _ => false,
            }
        })
    }

    fn by_definition(&mut self, goal: Goal, side: Side, value: Value, point: Point) -> bool {
        let function = self.graph.function;
        let inst = &function[value];
        let operand = |index: usize| {
            inst.operands()
                .get(index)
                .filter(|&&arg| function[arg].ty.is_integer())
                .map(|&arg| self.term(arg))
        };
        let (least, greatest) = integer_range(width(inst.ty), Sign::Signed);
        let is_low = side == Side::Low;
        let (x, y) = match (operand(0), operand(1)) {
            _ if inst.op == Op::Parameter => return self.by_induction(goal, side, value),
            (Some(x), y) => (x, y.unwrap_or(ZERO)),
            _ => return false,
        };
        let mut by = |bound: Term| self.prove(goal.with(side, bound), point);
        match inst.op {
            // Wrapping makes a sum smaller if the constant is positive, and larger if not.
            Op::Add if y.value.is_none() => {
                let sum = x.plus(y.offset);
                by(sum)
                    && match (side, y.offset >= 0) {
                        (Side::Low, true) | (Side::High, false) => true,
                        (Side::High, true) => self.lemma(sum, Term::constant(greatest), point),
                        (Side::Low, false) => self.lemma(Term::constant(least), sum, point),
                    }
            }
            Op::CheckedAdd(Sign::Signed) if y.value.is_none() => by(x.plus(y.offset)),
            Op::Widen(Sign::Signed) => by(x),
            Op::Widen(Sign::Unsigned) => by(x) && (!is_low || self.lemma(ZERO, x, point)),
            // 0 <= y <= x gives 0 <= x - y <= x.
            Op::Sub => {
                by(if is_low { x } else { ZERO })
                    && self.lemma(ZERO, y, point)
                    && self.lemma(y, x, point)
            }
            Op::And => [x, y].into_iter().any(|mask| {
                self.prove(goal.with(side, if is_low { mask } else { ZERO }), point)
                    && self.lemma(ZERO, mask, point)
            }),
            Op::Rem(Sign::Signed) if !is_low => by(ZERO) && self.lemma(ZERO, x, point),
            Op::Rem(_) => by(if is_low { y.plus(-1) } else { ZERO }) && self.lemma(ZERO, y, point),
            Op::ShiftRight(_) => by(if is_low { x } else { ZERO }) && self.lemma(ZERO, x, point),
            Op::Div(_) => {
                by(if is_low { x } else { ZERO })
                    && self.lemma(ZERO, x, point)
                    && self.lemma(ZERO, y, point)
            }
            _ => false,
        }
    }

    /// Proves the goal for the argument on each edge, assuming it for the previous time round.
    fn by_induction(&mut self, goal: Goal, side: Side, param: Value) -> bool {
        let Graph { function, cfg, dominators } = self.graph;
        let Some(block) = self.homes[param].expand() else { return false };
        let incoming = cfg.incoming(block);
        // The other side must be one value throughout.
        let other = goal.term(if side == Side::Low { Side::High } else { Side::Low });
        let is_fixed = other.value.is_none_or(|other| {
            self.homes[other]
                .expand()
                .is_some_and(|home| home != block && dominators.dominates(home, block))
        });
        let is_tried = self
            .hypotheses
            .iter()
            .any(|&(tried, on)| on == side && tried.term(side).value == Some(param));
        if !is_fixed || is_tried || !(1..=MAX_EDGES).contains(&incoming.len()) {
            return false;
        }
        let Some(index) = function.block_params(block).iter().position(|&other| other == param)
        else {
            return false;
        };
        self.hypotheses.push((goal, side));
        let proved = incoming.iter().all(|&edge| {
            let Goal { low, high } = goal.with(side, self.term(function.edge_args(edge)[index]));
            self.lemma(low, high, Point::Along(edge))
        });
        self.hypotheses.pop();
        proved
    }
}

/// The inclusive range of a small scalar.
pub fn scalar_range(scalar: Scalar) -> (i128, i128) {
    let sign =
        if matches!(scalar, Scalar::U8 | Scalar::U16) { Sign::Unsigned } else { Sign::Signed };
    integer_range(8 * scalar.size(0), sign)
}

/// The inclusive range that an integer's own instruction keeps it in.
pub fn plain_range(function: &Function, value: Value) -> (i128, i128) {
    let inst = &function[value];
    let bits = width(inst.ty);
    let whole = integer_range(bits, Sign::Signed);
    let constant = inst.operands().get(1).and_then(|&y| function.constant(y)).map(i128::from);
    match (inst.op, constant) {
        (Op::Constant(bits), _) => (bits.into(), bits.into()),
        (Op::Compare(_), _) => (0, 1),
        (Op::Load(access), _) if access.flags.contains(AccessFlags::LENGTH) => (0, whole.1),
        (Op::Load(access) | Op::LoadSlot(_, access), _) if access.scalar.is_small() => {
            scalar_range(access.scalar)
        }
        (Op::Narrow(scalar), _) => scalar_range(scalar),
        (Op::Widen(sign), _) => integer_range(32, sign),
        (Op::And, Some(mask @ 0..)) => (0, mask),
        (Op::Rem(Sign::Unsigned), Some(divisor @ 1..)) => (0, divisor - 1),
        (Op::Rem(Sign::Signed), Some(divisor @ 1..)) => (1 - divisor, divisor - 1),
        (Op::ShiftRight(sign), Some(count)) if !(count as u32).is_multiple_of(bits) => {
            integer_range(bits - count as u32 % bits, sign)
        }
        _ => whole,
    }
}
