//! The ways to make one method's code smaller. Each keeps the stack's depth and types.

use std::ops::Range;
use std::sync::Arc;

use tatsu_cil::Token;
use tatsu_cil::model::Assembly;
use tatsu_cil::sig::Type;

use super::outline::{Expression, Outline, Statement};
use super::probe::Observed;
use super::routine::{Line, Op, Routine, entry_of};
use super::values::{is_printable, number, print, zero};
use super::weight::live_methods;

/// How many of the expressions inside some code are tried in its place.
const PARTS_TRIED: usize = 6;

/// Changes a copy of the assembly that it was made for, or gives `None` if it cannot.
pub type Edit = Box<dyn Fn(&mut Assembly) -> Option<()> + Send + Sync>;

/// Of each method that has code.
pub fn outlines(assembly: &Assembly) -> Vec<Arc<Outline>> {
    let routines = live_methods(assembly).filter_map(|(method, _)| Routine::of(assembly, method));
    routines.filter_map(|routine| Outline::new(assembly, routine)).map(Arc::new).collect()
}

/// An edit of one method.
pub fn rewrite(
    outline: &Arc<Outline>,
    change: impl Fn(&mut Routine, &mut Assembly) -> Option<()> + Send + Sync + 'static,
) -> Edit {
    let outline = outline.clone();
    Box::new(move |assembly| {
        let mut routine = outline.routine.clone();
        change(&mut routine, assembly)?;
        routine.store(assembly)
    })
}

fn replacement(outline: &Arc<Outline>, lines: &Range<usize>, with: Vec<Line>) -> Edit {
    let lines = lines.clone();
    rewrite(outline, move |routine, _| {
        routine.replace(lines.clone(), with.clone());
        Some(())
    })
}

/// Leaves `size` methods at a time nothing to do but return zero.
pub fn empty_methods(assembly: &Assembly, size: usize) -> Vec<Edit> {
    const SHORTEST: usize = 12;
    let methods = live_methods(assembly).filter(|&(token, method)| {
        let is_long =
            method.body.as_ref().is_some_and(|it| it.code.il.len() > SHORTEST || size == 1);
        is_long && Some(token) != assembly.entry_point
    });
    let methods: Vec<_> = methods.map(|(token, _)| token).collect();
    let edit = |chunk: &[Token]| -> Edit {
        let chunk = chunk.to_vec();
        Box::new(move |assembly| chunk.iter().try_for_each(|&method| empty(assembly, method)))
    };
    methods.chunks(size).rev().map(edit).collect()
}

fn empty(assembly: &mut Assembly, method: Token) -> Option<()> {
    let mut routine = Routine::of(assembly, method)?;
    (routine.clauses, routine.locals) = Default::default();
    routine.lines = match assembly.methods[method].signature.return_type.unmodified() {
        // The address of a local would dangle.
        Type::ByRef(_) => vec![Line::Op(Op::LoadNull), Line::Op(Op::Throw)],
        ty => [zero(&mut routine, ty), vec![Line::Op(Op::Return)]].concat(),
    };
    routine.store(assembly)
}

/// Deletes `size` neighbouring statements at a time, from the end, where fewer depend on them.
pub fn delete_statements(assembly: &Assembly, size: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        let removable = outline.statements.iter().filter(|statement| statement.is_removable);
        let removable: Vec<_> = removable.map(|statement| statement.lines.clone()).rev().collect();
        for chunk in removable.chunks(size).filter(|chunk| chunk.len() * 2 > size) {
            let chunk = chunk.to_vec();
            edits.push(rewrite(&outline, move |routine, _| {
                chunk.iter().for_each(|lines| routine.replace(lines.clone(), []));
                Some(())
            }));
        }
    }
    edits
}

/// Removes handlers, and makes conditional branches unconditional.
pub fn simplify_flow(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        for index in 0..outline.routine.clauses.len() {
            edits.push(rewrite(&outline, move |routine, _| {
                let clause = routine.clauses.remove(index);
                let handler =
                    routine.position(entry_of(&clause))?..routine.position(clause.handler_end)?;
                routine.replace(handler, []);
                Some(())
            }));
        }
        // `leave` empties the stack, and what lies there would keep its handler from going.
        for Expression { lines, .. } in &outline.expressions {
            if let Some(Line::Op(Op::Leave(_))) = outline.routine.lines.get(lines.end) {
                edits.push(replacement(&outline, lines, Vec::new()));
            }
        }
        for (index, line) in outline.routine.lines.iter().enumerate().rev() {
            let (targets, operands) = (line.targets(), &outline.operands[index]);
            let Some(start) = operands.first().filter(|_| !targets.is_empty()) else { continue };
            let pops = vec![Line::Op(Op::Pop); if start.is_some() { 0 } else { operands.len() }];
            let lines = start.unwrap_or(index)..index + 1;
            edits.push(replacement(&outline, &lines, pops.clone()));
            for target in targets {
                let jump = [&pops[..], &[Line::Op(Op::Branch(target))]].concat();
                edits.push(replacement(&outline, &lines, jump));
            }
        }
    }
    edits
}

/// Replaces a statement by a part of it, whose value is printed or dropped. Printing takes the
/// place of whatever carried a wrong value to the output.
pub fn shorten_statements(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        for &Statement { ref lines, is_removable } in outline.statements.iter().rev() {
            let last = outline.expressions.iter().find(|it| it.lines.end + 1 == lines.end);
            // A statement that must stay keeps its last instruction, with zero for an operand.
            let (lines, filler) = match last {
                _ if is_removable => (lines, Type::Void),
                Some(last) => (&last.lines, last.ty.clone()),
                None => continue,
            };
            let whole = last.filter(|_| !is_removable);
            for part in whole.into_iter().chain(outline.within(lines)).take(2 * PARTS_TRIED) {
                let Some(code) = outline.routine.straight_code(part.lines.clone()) else {
                    continue;
                };
                let prints = is_printable(&part.ty).then_some(true);
                for prints in prints.into_iter().chain((code.len() > 1).then_some(false)) {
                    let (lines, code, ty, filler) =
                        (lines.clone(), code.clone(), part.ty.clone(), filler.clone());
                    edits.push(rewrite(&outline, move |routine, assembly| {
                        let sink =
                            if prints { print(assembly, ty.clone()) } else { Line::Op(Op::Pop) };
                        let code = [code.clone(), vec![sink], zero(routine, &filler)].concat();
                        routine.replace(lines.clone(), code);
                        Some(())
                    }));
                }
            }
        }
    }
    edits
}

/// Replaces an expression of at least `size` lines by a constant, or by a part of the same type.
pub fn shorten_expressions(assembly: &Assembly, size: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        let expressions = outline.expressions.iter().rev();
        for Expression { lines, ty } in expressions.filter(|it| it.lines.len() >= size) {
            let (range, zeroed) = (lines.clone(), ty.clone());
            edits.push(rewrite(&outline, move |routine, _| {
                let code = zero(routine, &zeroed);
                routine.replace(range.clone(), code);
                Some(())
            }));
            let parts = outline.within(lines).filter(|part| part.ty == *ty).take(PARTS_TRIED);
            let parts = parts.filter_map(|part| outline.routine.straight_code(part.lines.clone()));
            let others = parts.chain(number(ty, "1"));
            edits.extend(others.map(|code| replacement(&outline, lines, code)));
        }
    }
    edits
}

/// Replaces an expression by a value that it was seen to have.
pub fn substitute_values(assembly: &Assembly, observed: &Observed) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        for Expression { lines, ty } in outline.expressions.iter().rev() {
            let values = observed.values(outline.routine.method, lines.end).iter();
            let constants = values.filter_map(|value| number(ty, value));
            edits.extend(constants.map(|code| replacement(&outline, lines, code)));
        }
    }
    edits
}

/// Moves a stored value to the next load of its variable, and drops the store.
pub fn forward_stores(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        for (index, line) in outline.routine.lines.iter().enumerate().rev() {
            let load = Line::Op(match line.op() {
                Some(Op::StoreLocal(local)) => Op::LoadLocal(local),
                Some(Op::StoreArg(argument)) => Op::LoadArg(argument),
                Some(Op::StoreStatic(field)) => Op::LoadStatic(field),
                _ => continue,
            });
            let start = outline.operands[index][0];
            edits.push(rewrite(&outline, move |routine, _| {
                let next = index + routine.lines[index..].iter().position(|line| *line == load)?;
                let start = start.filter(|_| next > index + 1).unwrap_or(index);
                let value = routine.straight_code(start..index)?;
                routine.replace(next..next + 1, value);
                routine.replace(start..index + 1, []);
                Some(())
            }));
        }
    }
    edits
}

/// Drops all of a method's unused locals, or failing that each of them.
pub fn drop_locals(assembly: &Assembly) -> Vec<Edit> {
    let mut edits = Vec::new();
    for outline in outlines(assembly) {
        let mut lines = outline.routine.lines.clone();
        let used: Vec<u16> =
            lines.iter_mut().filter_map(|line| line.local_mut().copied()).collect();
        let all = 0..outline.routine.locals.len() as u16;
        let unused: Vec<_> = all.filter(|local| !used.contains(local)).collect();
        for dropped in [&unused[..]].into_iter().chain(unused.chunks(1)).map(<[u16]>::to_vec) {
            edits.push(rewrite(&outline, move |routine, _| {
                for local in routine.lines.iter_mut().filter_map(Line::local_mut) {
                    *local -= dropped.partition_point(|other| other < local) as u16;
                }
                dropped.iter().rev().for_each(|&local| drop(routine.locals.remove(local.into())));
                Some(())
            }));
        }
    }
    edits
}
