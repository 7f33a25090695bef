//! Splits IL into blocks, and checks what can be checked without types: instruction boundaries,
//! prefixes, the nesting of exception clauses, and which of them an edge may cross.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;

use tatsu_cil::il::{self, Op, instructions};
use tatsu_cil::{ClauseKind, ExceptionClause};
use tatsu_types::Body;

use super::invalid;
use crate::code::Block;
use crate::trap::Result;

pub struct Graph {
    /// The offset of each block, and then the length of the IL.
    bounds: Vec<u32>,
    pub addressed_arguments: Vec<u16>,
    pub addressed_locals: Vec<u16>,
}

impl Graph {
    pub fn scan(body: &Body) -> Result<Graph> {
        let length = body.il.len() as u32;
        let mut bounds = vec![0, length];
        let (mut addressed_arguments, mut addressed_locals) = (Vec::new(), Vec::new());
        let mut may_start_block = vec![false; body.il.len() + 1];
        let mut prefixes = Vec::new();
        for instruction in instructions(body.il) {
            let instruction = instruction.map_err(|error| invalid(error.to_string()))?;
            let op = instruction.op;
            may_start_block[instruction.offset as usize] = prefixes.is_empty();
            match op {
                Op::Prefix(prefix) => prefixes.push(prefix),
                _ if prefixes.drain(..).any(|prefix| !accepts(&op, prefix)) => {
                    let offset = instruction.offset;
                    return Err(invalid(format!(
                        "IL_{offset:04x} has a prefix that it cannot take"
                    )));
                }
                Op::LoadArgAddress(index) => addressed_arguments.push(index),
                Op::LoadLocalAddress(index) => addressed_locals.push(index),
                _ if ends_block(&op) => {
                    op.for_each_target(|target| bounds.push(target));
                    bounds.push(instruction.next);
                }
                _ => {}
            }
        }
        if length == 0 {
            return Err(invalid("the method has no instructions"));
        }
        may_start_block[body.il.len()] = true;
        bounds.extend(
            nested_regions(&body.clauses)?.iter().flat_map(|range| [range.start, range.end]),
        );
        bounds.sort_unstable();
        bounds.dedup();
        if let Some(offset) =
            bounds.iter().find(|&&at| may_start_block.get(at as usize) != Some(&true))
        {
            return Err(invalid(format!("IL_{offset:04x} is not the start of an instruction")));
        }
        addressed_arguments.sort_unstable();
        addressed_locals.sort_unstable();
        Ok(Graph { bounds, addressed_arguments, addressed_locals })
    }

    pub fn new_blocks(&self) -> Vec<Block> {
        let block = |bounds: &[u32]| Block {
            offsets: bounds[0]..bounds[1],
            observes_width: false,
            reached: Cell::new(bounds[0]),
        };
        self.bounds.windows(2).map(block).collect()
    }

    /// The block that starts at an offset.
    pub fn block_at(&self, offset: u32) -> Result<u32> {
        match self.bounds[..self.bounds.len() - 1].binary_search(&offset) {
            Ok(block) => Ok(block as u32),
            Err(_) => Err(invalid("control runs past the end of the method")),
        }
    }
}

fn ends_block(op: &Op) -> bool {
    use Op::*;
    matches!(
        op,
        Branch(_)
            | BranchIfFalse(_)
            | BranchIfTrue(_)
            | BranchIf { .. }
            | Switch(_)
            | Leave(_)
            | Return
            | JumpToMethod(_)
            | Throw
            | Rethrow
            | EndFinally
            | EndFilter
    )
}

fn accepts(op: &Op, prefix: il::Prefix) -> bool {
    use Op::*;
    let is_access = matches!(
        op,
        LoadIndirect(_)
            | StoreIndirect(_)
            | LoadField(_)
            | StoreField(_)
            | LoadObject(_)
            | StoreObject(_)
            | CopyBlock
            | InitBlock
    );
    match prefix {
        il::Prefix::Constrained(_) => matches!(op, Call(_) | CallVirtual(_) | LoadFunction(_)),
        il::Prefix::ReadOnly => matches!(op, LoadElementAddress(_) | Call(_) | CallVirtual(_)),
        il::Prefix::Tail => matches!(op, Call(_) | CallVirtual(_) | CallIndirect(_)),
        il::Prefix::Unaligned(alignment) => is_access && matches!(alignment, 1 | 2 | 4),
        il::Prefix::Volatile => is_access || matches!(op, LoadStatic(_) | StoreStatic(_)),
        il::Prefix::No(_) => true,
    }
}

pub fn protected(clause: &ExceptionClause) -> Range<u32> {
    clause.try_start..clause.try_end
}

pub fn handler(clause: &ExceptionClause) -> Range<u32> {
    clause.handler_start..clause.handler_end
}

/// Empty if the clause has none.
pub fn filter(clause: &ExceptionClause) -> Range<u32> {
    match clause.kind {
        ClauseKind::Filter(start) => start..clause.handler_start,
        _ => 0..0,
    }
}

/// Every region of every clause, once it is known that any two are nested or apart.
fn nested_regions(clauses: &[ExceptionClause]) -> Result<Vec<Range<u32>>> {
    let mut regions = Vec::new();
    for clause in clauses {
        regions.extend([protected(clause), handler(clause)]);
        regions.extend(matches!(clause.kind, ClauseKind::Filter(_)).then(|| filter(clause)));
        let first =
            if filter(clause).is_empty() { clause.handler_start } else { filter(clause).start };
        if first < clause.try_end && clause.try_start < clause.handler_end {
            return Err(invalid("a handler overlaps its own protected block"));
        }
    }
    regions.sort_unstable_by_key(|region| (region.start, Reverse(region.end)));
    let mut enclosing_ends = Vec::new();
    for region in &regions {
        while enclosing_ends.pop_if(|end| *end <= region.start).is_some() {}
        if region.is_empty() || enclosing_ends.last().is_some_and(|&end| end < region.end) {
            return Err(invalid("exception clauses are empty or overlap without nesting"));
        }
        enclosing_ends.push(region.end);
    }
    Ok(regions)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Branch { stack_is_empty: bool },
    Leave,
}

/// Checks a transfer from the instruction at `from` to the one at `to` (ECMA-335 I.12.4.2.8).
pub fn check_edge(clauses: &[ExceptionClause], from: u32, to: u32, edge: Edge) -> Result<()> {
    for clause in clauses {
        let sides = |region: Range<u32>| (region.contains(&from), region.contains(&to));
        let is_leave = edge == Edge::Leave;
        let leaves_catch = is_leave && catches(clause) && handler(clause).contains(&from);
        let crosses_try_legally = match sides(protected(clause)) {
            (true, false) => is_leave,
            (false, true) => {
                leaves_catch
                    || to == clause.try_start && edge != Edge::Branch { stack_is_empty: false }
            }
            _ => true,
        };
        let (from_handler, to_handler) = sides(handler(clause));
        let (from_filter, to_filter) = sides(filter(clause));
        if !crosses_try_legally
            || from_handler != to_handler && !leaves_catch
            || from_filter != to_filter
        {
            return Err(invalid(format!(
                "the transfer to IL_{to:04x} crosses an exception clause"
            )));
        }
    }
    Ok(())
}

/// Whether the clause's handler receives the exception.
pub fn catches(clause: &ExceptionClause) -> bool {
    matches!(clause.kind, ClauseKind::Catch(_) | ClauseKind::Filter(_))
}
