//! Reads, after a run, the record that each block keeps of how far it was executed.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tatsu_cil::il::instructions;
use tatsu_cil::{Table, Token};
use tatsu_corelib::is_in_library;
use tatsu_types::{ModuleId, TypeSystem};

use crate::code::{Block, Code};

/// Counts the IL instructions of the program's own assembly. A prefix is an instruction, and a
/// generic method counts once, whichever of its instantiations ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Those that ran at least once.
    pub executed: u64,
    pub total: u64,
}

impl Coverage {
    pub(crate) fn measure<'a>(
        types: &TypeSystem,
        program: ModuleId,
        translated: impl Iterator<Item = &'a Code>,
    ) -> Coverage {
        // Every instantiation of a method has the same blocks.
        let mut reached: FxHashMap<Token, Vec<Range<u32>>> = FxHashMap::default();
        for code in translated {
            let Some((module, token)) = types.method_token(code.method) else { continue };
            if module == program {
                let ranges = reached.entry(token).or_default();
                ranges.resize(code.blocks.len(), 0..0);
                for (range, block) in ranges.iter_mut().zip(&code.blocks) {
                    *range = block.offsets.start..range.end.max(block.reached.get());
                }
            }
        }
        let (module, mut coverage) = (types.metadata(program), Coverage::default());
        for token in module.tokens(Table::MethodDef) {
            let Ok(Some(body)) = module.method_body(token) else { continue };
            let mut ranges = reached.get(&token).into_iter().flatten().peekable();
            for instruction in instructions(body.il).flatten() {
                while ranges.next_if(|range| range.end <= instruction.offset).is_some() {}
                let has_run =
                    ranges.peek().is_some_and(|range| range.contains(&instruction.offset));
                coverage.executed += u64::from(has_run);
                coverage.total += 1;
            }
        }
        coverage
    }
}

/// Whether code outside the core library began a block that depends on the size of a pointer. The
/// library itself behaves alike at both sizes, except where its callers are marked.
pub fn observed_width<'a>(types: &TypeSystem, translated: impl Iterator<Item = &'a Code>) -> bool {
    let is_programs = |code: &&Code| !code.is_synthetic && !is_in_library(types, code.method);
    let observed =
        |block: &Block| block.observes_width && block.reached.get() > block.offsets.start;
    translated
        .filter(is_programs)
        .any(|code| code.needs_wide_pointers || code.blocks.iter().any(observed))
}
