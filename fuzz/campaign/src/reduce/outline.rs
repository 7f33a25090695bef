//! Recovers statements and expressions from stack code, in one forward pass.
//!
//! A statement is a run of lines between two points where the stack is empty. An expression is a
//! run that leaves one more value than it found, and touches none beneath.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tatsu_cil::ClauseKind;
use tatsu_cil::model::Assembly;
use tatsu_cil::sig::Type;

use super::routine::{Line, Op, Routine, entry_of};
use super::typing::Typing;

pub struct Outline {
    pub routine: Routine,
    pub statements: Vec<Statement>,
    /// In order of their ends, so each comes after its operands.
    pub expressions: Vec<Expression>,
    /// For each line, where each value that it pops begins.
    pub operands: Vec<Vec<Option<usize>>>,
}

pub struct Statement {
    pub lines: Range<usize>,
    /// It neither takes a handler's exception nor ends a region or the method.
    pub is_removable: bool,
}

pub struct Expression {
    pub lines: Range<usize>,
    pub ty: Type,
}

#[derive(Clone)]
struct Value {
    start: Option<usize>,
    ty: Option<Type>,
}

impl Outline {
    /// `None` if the stack does not add up.
    pub fn new(assembly: &Assembly, routine: Routine) -> Option<Outline> {
        let typing = Typing { assembly, routine: &routine };
        let boundaries = routine.boundaries();
        let catches = routine.clauses.iter();
        let catches =
            catches.filter(|it| matches!(it.kind, ClauseKind::Catch(_) | ClauseKind::Filter(_)));
        let entries: Vec<_> = catches.flat_map(|it| [entry_of(it), it.handler_start]).collect();

        let (mut statements, mut expressions, mut operands) = (Vec::new(), Vec::new(), Vec::new());
        let mut stack: Vec<Value> = Vec::new();
        // The stacks at the labels ahead, where they are not empty.
        let mut ahead = FxHashMap::default();
        let mut passed = Vec::new();
        let (mut start, mut prefixes, mut takes_exception) = (0, 0, false);
        for (index, line) in routine.lines.iter().enumerate() {
            let mut popped = Vec::new();
            match *line {
                Line::Label(label) if entries.contains(&label) => {
                    stack = vec![Value { start: None, ty: Some(Type::Object) }];
                    takes_exception = true;
                }
                Line::Label(label) => stack = ahead.remove(&label).unwrap_or(stack),
                Line::Switch(_) => popped.push(stack.pop()?),
                Line::Op(Op::Dup) => {
                    stack.push(Value { start: None, ty: stack.last()?.ty.clone() })
                }
                Line::Op(op) => {
                    let (pops, pushes) = typing.effect(op)?;
                    popped = stack.split_off(stack.len().checked_sub(pops)?);
                    if pushes {
                        let types: Vec<_> = popped.iter().map(|value| value.ty.clone()).collect();
                        let start = popped.first().map_or(Some(index - prefixes), |it| it.start);
                        stack.push(Value { start, ty: typing.result(op, &types) });
                    }
                    if let Op::Leave(_) = op {
                        stack.clear();
                    }
                }
            }
            operands.push(popped.iter().map(|value| value.start).collect());
            passed.extend(line.label());
            for target in line.targets() {
                if !stack.is_empty() && !passed.contains(&target) {
                    ahead.entry(target).or_insert_with(|| stack.clone());
                }
            }
            if !line.falls_through() {
                stack.clear();
            }

            let is_prefix = matches!(line, Line::Op(Op::Prefix(_)));
            prefixes = if is_prefix { prefixes + 1 } else { 0 };
            if is_prefix || !line.targets().is_empty() && !stack.is_empty() {
                continue;
            }
            if let Some(Value { start: Some(start), ty: Some(ty) }) = stack.last() {
                expressions.push(Expression { lines: *start..index + 1, ty: ty.clone() });
            } else if stack.is_empty() && ahead.is_empty() && line.label().is_none() {
                let rest = &routine.lines[index + 1..];
                let mut next = rest.iter().map_while(Line::label);
                let is_last =
                    next.clone().count() == rest.len() || next.any(|it| boundaries.contains(&it));
                let is_needed =
                    std::mem::take(&mut takes_exception) || is_last && !line.falls_through();
                statements.push(Statement { lines: start..index + 1, is_removable: !is_needed });
                start = index + 1;
            }
        }
        Some(Outline { routine, statements, expressions, operands })
    }

    /// The expressions that lie strictly within `lines`, the last and so the outermost first.
    pub fn within(&self, lines: &Range<usize>) -> impl Iterator<Item = &Expression> {
        let Range { start, end } = *lines;
        let before = self.expressions.partition_point(|it| it.lines.end < end);
        let inside = self.expressions[..before].iter().rev();
        inside.take_while(move |it| it.lines.end > start).filter(move |it| it.lines.start >= start)
    }
}
