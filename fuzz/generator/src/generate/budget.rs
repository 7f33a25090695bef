//! Bounds a program's size and running time.
//!
//! Size is counted in nodes, of about three bytes of IL each. Work is counted in the same unit
//! and multiplied by the most times that the code can run. The allowance for work grows with
//! the code, so that late methods get their share.

use super::Generator;
use crate::choices::Choices;

/// How many input sets `Main` goes through.
pub const ROUNDS: u32 = 6;
/// The most times that one place is planned to run.
const MAX_HEAT: f32 = 130.0;
const BASE_WORK: f32 = 6000.0;
const WORK_PER_NODE: f32 = 30.0;

// Costs, in nodes, that keep what is slow under emulation and GC stress rare.
pub const ALLOCATION: f32 = 40.0;
pub const THROW: f32 = 60.0;
pub const PRINT: f32 = 80.0;
pub const COLLECTION: f32 = 150.0;

/// Pairs of a share in thousandths and a range of sizes in nodes.
const SIZES: [(usize, u32, u32); 4] =
    [(250, 450, 800), (620, 800, 1550), (120, 1500, 3200), (10, 8000, 22000)];

pub fn choose_size(choices: &mut Choices<'_>) -> u32 {
    let (drawn, mut reached) = (choices.below(1000), 0);
    let found = SIZES.into_iter().find(|(share, ..)| {
        reached += share;
        drawn < reached
    });
    let (_, smallest, largest) = found.unwrap_or(SIZES[0]);
    choices.within(smallest..=largest)
}

pub struct Budget {
    pub target: u32,
    pub nodes: u32,
    pub work: f32,
}

impl Budget {
    pub fn new(target: u32) -> Budget {
        Budget { target, nodes: 0, work: 0.0 }
    }
}

impl Generator<'_> {
    /// Whether the program has all the code that it should.
    pub(super) fn is_full(&self) -> bool {
        self.budget.nodes >= self.budget.target || self.choices.are_exhausted()
    }

    /// The most times that the current place runs in the program.
    pub(super) fn heat(&self) -> f32 {
        self.frame.invocations * self.frame.site.repeats
    }

    /// Accounts for code at the current place.
    pub(super) fn spend(&mut self, nodes: u32) {
        self.budget.nodes += nodes;
        self.frame.nodes += nodes;
        self.charge(nodes as f32);
    }

    /// Accounts for work that each run of the current place causes elsewhere.
    pub(super) fn charge(&mut self, cost: f32) {
        self.frame.summary.cost += cost * self.frame.site.repeats;
        self.budget.work += cost * self.heat();
    }

    pub(super) fn affords(&self, cost: f32) -> bool {
        let allowance = BASE_WORK + WORK_PER_NODE * self.budget.nodes as f32;
        self.budget.work + cost * self.heat() <= allowance
    }

    /// Charges a cost if there is room for it.
    pub(super) fn buy(&mut self, cost: f32) -> Option<()> {
        self.affords(cost).then(|| self.charge(cost))
    }

    pub(super) fn affords_loop(&self, trips: u32, nodes: u32) -> bool {
        self.heat() * trips as f32 <= MAX_HEAT && self.affords((trips * nodes) as f32)
    }
}
