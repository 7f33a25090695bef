//! Perturbations of the compiler's heuristics. None changes what the code means.

use fastrand::Rng;

/// Declares the modes, each with its name in `stress=NAME`.
macro_rules! modes {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum StressMode {
            $($(#[$doc])* $variant,)*
        }

        impl StressMode {
            pub const ALL: &[StressMode] = &[$(StressMode::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(StressMode::$variant => $name,)*
                }
            }
        }
    };
}

modes! {
    /// Allocate from as few registers as the instructions allow.
    FewRegisters "few-registers",
    /// Spill values that could have stayed in registers.
    ForcedSpills "forced-spills",
    /// Split structs into their parts whether or not that pays.
    RandomSplitting "random-splitting",
    /// Turn branches into selects, or leave them, whatever that costs.
    RandomSelects "random-selects",
    /// Move values down to their one use, or leave them, whatever that keeps alive.
    RandomForwarding "random-forwarding",
    /// Copy and zero structs by loops or in straight lines, whatever their size.
    RandomBlockMoves "random-block-moves",
    /// Inline callees or not by chance, whatever their size.
    RandomInlining "random-inlining",
    /// Reuse a value or compute it again by chance.
    RandomReuse "random-reuse",
    /// Put value numbers in another order. This one must not even change the code.
    ShuffledNumbers "shuffled-numbers",
    /// Copy blocks or not by chance, to thread jumps and to invert, unroll and clone loops.
    RandomCopying "random-copying",
    /// Hoist, widen and strength-reduce by chance.
    RandomLoopValues "random-loop-values",
    /// Place blocks in any order that has dominators first, and share returns or not.
    ShuffledBlocks "shuffled-blocks",
    /// Pad frames, so that variables are out of the reach of short offsets.
    HugeFrames "huge-frames",
    /// Encode branches as if their labels were out of the reach of the short forms.
    ShortBranchRanges "short-branch-ranges",
}

/// A set of modes, and the seed of the choices that they make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stress {
    pub seed: u64,
    /// A bit for each mode.
    modes: u32,
}

impl Stress {
    /// What `stress=SEED` selects: about half of the modes, and at least one.
    pub fn from_seed(seed: u64) -> Stress {
        Stress { seed, modes: Rng::with_seed(seed).u32(1..1 << StressMode::ALL.len()) }
    }

    pub fn with(self, mode: StressMode) -> Stress {
        Stress { modes: self.modes | 1 << mode as u32, ..self }
    }

    pub fn without(self, mode: StressMode) -> Stress {
        Stress { modes: self.modes & !(1 << mode as u32), ..self }
    }

    pub fn has(self, mode: StressMode) -> bool {
        self.modes & 1 << mode as u32 != 0
    }

    /// The modes of both.
    pub fn union(self, other: Stress) -> Stress {
        Stress { seed: self.seed ^ other.seed, modes: self.modes | other.modes }
    }

    /// A heuristic's `verdict`, or under `mode` a coin toss that depends on the seed and on
    /// `subject`, any number that tells the decisions of a method apart.
    pub fn decide(self, mode: StressMode, subject: usize, verdict: bool) -> bool {
        if !self.has(mode) {
            return verdict;
        }
        Rng::with_seed(self.seed ^ ((subject as u64) << 8 | mode as u64)).bool()
    }
}
