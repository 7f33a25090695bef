//! Generates branches, switches, early exits and webs of jumps.

use super::Generator;
use crate::Feature;
use crate::program::*;

/// The size of the code behind a condition that may never hold.
const TOKEN_BODY: u32 = 3;

impl Generator<'_> {
    pub(super) fn conditional(&mut self, room: u32) -> Option<Stmt> {
        let nodes = self.body_size(room)?;
        let is_fair = self.frame.site.visits >= 3.0 && !self.choices.one_in(3);
        let depth = self.choices.within(0..=2);
        let (condition, odds, nodes) = match is_fair {
            true => (self.fair_condition(depth), 0.5, nodes),
            false => (self.condition(depth), 0.25, TOKEN_BODY),
        };
        let has_else = self.choices.one_in(3);
        let nodes = if has_else { nodes / 2 } else { nodes };
        let mut arm = || self.sometimes(odds, |this| this.block(nodes));
        let (then, otherwise) = (arm(), has_else.then(arm));
        Some(Stmt::If(condition, then, otherwise.unwrap_or_default()))
    }

    /// A value that is spread over `0..count`, and now and then lies outside on either side.
    fn selector(&mut self, count: usize) -> Expr {
        let margin = self.choices.among([0, 0, 1, 2]);
        let range = count as i64 + margin;
        let value = self.unpredictable(1);
        let value = match range.count_ones() {
            1 => value.with(BinaryOp::And, range - 1),
            _ => value.with(BinaryOp::Remainder(Sign::Unsigned), range),
        };
        self.spend(2 + count as u32);
        if margin == 2 { value.with(BinaryOp::Subtract, 1) } else { value }
    }

    pub(super) fn switch(&mut self, room: u32) -> Option<Stmt> {
        let nodes = self.body_size(room)?;
        let most_arms = ((self.frame.site.visits / 2.0) as u32).min(8);
        (most_arms >= 2).then_some(())?;
        let arm_count = self.choices.within(2..=most_arms) as usize;
        let case_count = arm_count * self.choices.among([1, 1, 2, 3]);
        let mut cases: Vec<usize> = (0..case_count).map(|case| case % arm_count).collect();
        self.choices.shuffle(&mut cases);
        let selector = self.selector(case_count);
        let share = 1.0 / arm_count as f32;
        let arm = |_| self.sometimes(0.8 * share, |this| this.block(nodes / arm_count as u32));
        Some(Stmt::Switch { selector, cases, arms: (0..arm_count).map(arm).collect() })
    }

    /// `break`, `continue` or `return`, one time in four.
    pub(super) fn early_exit(&mut self) -> Option<Stmt> {
        (self.frame.site.visits >= 5.0).then_some(())?;
        let exit = self.choices.pick(&self.frame.scope.exits[self.frame.site.first_exit..]);
        let mut then = Block::new();
        match exit {
            Some(label) if !self.frame.site.can_return || !self.choices.one_in(8) => {
                then.push(Stmt::Goto(label))
            }
            _ => {
                // A return from a loop skips far more than one visit in four.
                (self.frame.site.can_return && self.frame.site.repeats <= 3.0).then_some(())?;
                self.flush(&mut then);
                then.push(self.sometimes(0.2, Self::return_statement));
            }
        }
        self.frame.effects += 1;
        self.frame.site.visits *= 0.75;
        Some(self.rare_condition().then(then))
    }

    /// Blocks with jumps between them in any direction. Each backward jump uses up fuel, and a
    /// jump into the middle at the start makes the loops irreducible.
    pub(super) fn goto_web(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?;
        let passes = self.choices.within(2..=4);
        self.affords_loop(passes, nodes + 30).then_some(())?;
        let segments = self.choices.within(2..=5) as usize;
        let labels: Vec<Label> = (0..=segments).map(|_| self.label()).collect();
        let fuel = self.save(Expr::int(passes as i32), block);
        let entry = labels[1 + self.choices.below(segments - 1)];
        block.push(self.fair_condition(0).then(vec![Stmt::Goto(entry)]));
        for segment in 0..segments {
            block.push(Stmt::Label(labels[segment]));
            self.nested(
                |site| {
                    (site.repeats, site.visits) = (site.repeats * passes as f32, site.visits * 0.9)
                },
                |this| {
                    this.frame.scope.exits.extend(&labels[segment + 1..]);
                    block.extend(this.block(nodes / segments as u32));
                    block.push(this.jump(&labels, segment, &fuel));
                },
            );
        }
        block.push(Stmt::Label(labels[segments]));
        Some(())
    }

    fn jump(&mut self, labels: &[Label], from: usize, fuel: &Place) -> Stmt {
        let burn = fuel.clone().assign(fuel.load().with(BinaryOp::Subtract, 1));
        let has_fuel = burn.compare(Relation::Greater(Sign::Signed), Expr::int(0));
        self.spend(3);
        if self.uses(Feature::Switches, 5) {
            let arms: Vec<Block> = labels.iter().map(|&label| vec![Stmt::Goto(label)]).collect();
            let cases: Vec<usize> =
                (0..self.choices.within(2..=5)).map(|_| self.choices.below(arms.len())).collect();
            return has_fuel.then(vec![Stmt::Switch {
                selector: self.selector(cases.len()),
                cases,
                arms,
            }]);
        }
        let is_last = from + 2 == labels.len();
        let to = self.choices.below(if is_last { from + 1 } else { labels.len() });
        let condition = match (to <= from, self.choices.below(3)) {
            (true, 0) => has_fuel,
            (true, 1) => self.condition(1).and(has_fuel),
            (true, _) => self.fair_condition(0).and(has_fuel),
            (false, _) => self.fair_condition(0),
        };
        condition.then(vec![Stmt::Goto(labels[to])])
    }
}
