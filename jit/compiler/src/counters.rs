//! Counts how often each transformation fires.

use std::cell::Cell;

use crate::ir::Fault;

/// Declares the transformations, each with the name that reports show.
macro_rules! transformations {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Transformation {
            $($variant,)*
        }

        impl Transformation {
            pub const ALL: &[Transformation] = &[$(Transformation::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Transformation::$variant => $name,)*
                }
            }
        }
    };
}

transformations! {
    Inline "inline",
    AbandonInline "abandon-inline",
    Devirtualize "devirtualize",
    FoldTypeTest "fold-type-test",
    CompareType "compare-type",

    TailCall "tail-call",
    LoopRecursion "loop-recursion",
    ShareReturn "share-return",

    SplitStruct "split-struct",
    ElideResultCopy "elide-result-copy",
    ElideReturnCopy "elide-return-copy",
    ElideArgumentCopy "elide-argument-copy",
    PromoteSlot "promote-slot",

    FoldInstruction "fold-instruction",
    FoldBranch "fold-branch",

    ReuseValue "reuse-value",
    ReuseLoad "reuse-load",
    MergePhi "merge-phi",
    MergeMemoryPhi "merge-memory-phi",
    RemoveDeadStore "remove-dead-store",
    RemoveClassInit "remove-class-init",
    FoldCast "fold-cast",
    FoldUnbox "fold-unbox",

    RemoveBranch "remove-branch",
    RemoveNullCheck "remove-null-check",
    RemoveBoundsCheck "remove-bounds-check",
    RemoveArithmeticCheck "remove-arithmetic-check",
    RemoveExtension "remove-extension",
    MakeUnsigned "make-unsigned",
    MergeNullCheck "merge-null-check",
    ThreadJump "thread-jump",

    InvertLoop "invert-loop",
    UnrollLoop "unroll-loop",
    Hoist "hoist",
    CloneLoop "clone-loop",
    WidenInduction "widen-induction",
    ReduceStrength "reduce-strength",

    RemoveAllocation "remove-allocation",
    RemoveDeadCode "remove-dead-code",
    RemovePureCall "remove-pure-call",

    ExpandBuiltin "expand-builtin",
    ConvertIf "convert-if",
    ForwardValue "forward-value",
    FoldLoad "fold-load",
    ModifyInMemory "modify-in-memory",
    Rotate "rotate",
    FuseArithmetic "fuse-arithmetic",
    ExpandBlockHelper "expand-block-helper",
    WideBlockMove "wide-block-move",
    PairAccesses "pair-accesses",
}

impl Transformation {
    /// The removal of a check for `fault`.
    pub(crate) fn for_check(fault: Fault) -> Transformation {
        match fault {
            Fault::IndexOutOfRange => Transformation::RemoveBoundsCheck,
            Fault::Overflow | Fault::DivideByZero => Transformation::RemoveArithmeticCheck,
            Fault::InvalidCast => Transformation::FoldCast,
        }
    }
}

/// The counts are cells, so that code which only reads a function can count too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counters([Cell<u64>; Transformation::ALL.len()]);

impl Default for Counters {
    fn default() -> Counters {
        Counters(std::array::from_fn(|_| Cell::new(0)))
    }
}

impl Counters {
    pub fn count(&self, transformation: Transformation) {
        self.0[transformation as usize].update(|count| count + 1);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Transformation, u64)> + '_ {
        Transformation::ALL.iter().copied().zip(self.0.iter().map(Cell::get))
    }
}

impl std::ops::AddAssign<&Counters> for Counters {
    fn add_assign(&mut self, other: &Counters) {
        self.0.iter_mut().zip(&other.0).for_each(|(total, count)| *total.get_mut() += count.get());
    }
}
