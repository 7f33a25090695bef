//! Generates the frame of a program: `Main`, its rounds, and the inputs that each round gets.
//!
//! Inputs come from a pseudo-random generator inside the program, so no compiler can know them.

use super::budget::ROUNDS;
use super::frame::Site;
use super::loops::Counting;
use super::numbers::convert;
use super::weights::CalleeForm;
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    pub(super) fn define_entry_point(&mut self) {
        self.frame.invocations = 1.0;
        self.frame.site = Site { repeats: 1.0, visits: 1.0, ..Site::default() };
        for index in 0..self.choices.within(5..=8) {
            let ty = if index < 4 { self.scalar_type().ty() } else { self.any_type() };
            self.declare_static(self.main_class, ty);
        }
        let main = self.procedure("Main", |this| {
            let mut block = Block::new();
            let counting =
                Counting::up_to(this.temporary(Ty::I32), Expr::int(ROUNDS as i32), ROUNDS);
            this.count(counting, &mut block, |this| {
                this.frame.site.visits = ROUNDS as f32;
                // The statics are known only when all other code is.
                let work = this.procedure("Round", Self::round);
                let start = this.procedure("SetInputs", Self::set_inputs);
                let end = this.procedure("MixStatics", Self::mix_statics);
                [start, work, end]
                    .map(|method| Stmt::Evaluate(this.call(method, Vec::new())))
                    .into()
            });
            block
        });
        self.program.entry = Some(main.method);
    }

    fn procedure(&mut self, name: &str, body: impl FnOnce(&mut Self) -> Block) -> MethodRef {
        let method = Method::new(self.main_class, name, MethodKind::Static, &[], Ty::VOID);
        let method = self.define(Method { inlining: Inlining::Never, ..method }, body);
        self.reference_to(method)
    }

    /// Calls new methods until the program is large enough, and prints the checksum after each.
    fn round(&mut self) -> Block {
        let mut block = Block::new();
        loop {
            let mut name = String::new();
            let mut call = |this: &mut Self| {
                let mut block = Block::new();
                let callee =
                    this.new_callee(None).or_else(|| this.callee_of_form(CalleeForm::Static, None));
                if let Some(callee) = callee {
                    name.clone_from(&this.program.methods[callee.method].name);
                    this.call_statement(callee, &mut block);
                }
                block
            };
            if self.uses(Feature::Catches, 5) {
                block.extend(self.catching(call));
            } else {
                block.extend(call(self));
            }
            self.report(&name, &mut block);
            if self.is_full() {
                return block;
            }
        }
    }

    fn report(&mut self, label: &str, block: &mut Block) {
        self.spend(2);
        block.push(self.write(&format!("{label} ")));
        block.push(self.write_line(Scalar::U32.ty(), self.checksum_state().into_value()));
    }

    /// Gives most of the main class's statics new values. The rest carry over from the last round.
    fn set_inputs(&mut self) -> Block {
        let mut block = Block::new();
        for variable in self.statics.clone() {
            let place = variable.place;
            if !matches!(place.kind, PlaceKind::Static(field) if field.owner == self.main_class) {
                continue;
            }
            let value = match place.ty.scalar() {
                Some(scalar) => Some(self.input(scalar)),
                None if self.is_plain(place.ty) => {
                    let seed = self.input(Scalar::I32);
                    self.seeded(place.ty, seed, 0)
                }
                None if self.choices.one_in(3) => None,
                None => self.fresh(place.ty, 0),
            };
            block.extend(value.map(|value| Stmt::Store(place, value)));
        }
        block
    }

    fn mix_statics(&mut self) -> Block {
        let mut block = Block::new();
        self.checksum_all(&self.statics.clone(), &mut block);
        self.report("statics", &mut block);
        block
    }

    /// The next input, as a value for a `ty`.
    pub(super) fn input(&mut self, ty: Scalar) -> Expr {
        let next = self.helper(Helper::Input, |this| {
            let method = Method::new(this.main_class, "Input", MethodKind::Static, &[], Ty::I64);
            this.define(Method { inlining: Inlining::Never, ..method }, Self::input_body)
        });
        self.spend(1);
        let value = convert(self.call(next, Vec::new()), ty);
        if ty.is_float() && self.choices.one_in(2) {
            value.with(BinaryOp::Divide(Sign::Signed), 7)
        } else {
            value
        }
    }

    /// A quarter of the inputs lie at the edge of some width, and the rest have any magnitude.
    fn input_body(&mut self) -> Block {
        use BinaryOp::{Add, And, Multiply, Or, ShiftLeft, ShiftRight, Subtract, Xor};
        let (state, mut block) = (self.hidden_static(Ty::I64), Block::new());
        let increment = self.choices.bits() | 1;
        let next = state.load().with(Multiply, 0x5851_f42d_4c95_7f2d).with(Add, increment);
        let random = self.save(state.assign(next), &mut block);
        let high = random.load().with(ShiftRight(Sign::Unsigned), 40).convert(Scalar::I32);
        let high = self.save(high, &mut block);
        let bits =
            |position, mask| high.load().with(ShiftRight(Sign::Unsigned), position).with(And, mask);

        let exponent = bits(2, 56).with(Or, 7).binary(Add, bits(2, 1)).with(And, 63);
        let edge = Expr::number(Scalar::I64, 1).binary(ShiftLeft, exponent);
        let edge =
            edge.binary(Xor, bits(8, 1).unary(UnaryOp::Negate, Ty::I32).convert(Scalar::I64));
        let edge = edge.binary(Subtract, bits(9, 3).with(Subtract, 1).convert(Scalar::I64));
        let is_edge = !Condition::NonZero(high.load().with(And, 3));
        block.push(is_edge.then(vec![Stmt::Return(Some(edge))]));
        block.push(Stmt::Return(Some(
            random.into_value().binary(ShiftRight(Sign::Signed), bits(10, 63)),
        )));
        self.spend(14);
        block
    }
}
