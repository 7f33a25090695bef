//! A method body as a list of lines, which can be cut and spliced.

use std::convert::Infallible;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tatsu_cil::il::{self, Encoder, Label};
use tatsu_cil::model::{Assembly, Body};
use tatsu_cil::sig::Type;
use tatsu_cil::{ClauseKind, ExceptionClause, Token};

pub type Op = tatsu_cil::Op<'static, Label>;

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Label(Label),
    Op(Op),
    Switch(Vec<Label>),
}

impl Line {
    pub fn op(&self) -> Option<Op> {
        if let Line::Op(op) = self { Some(*op) } else { None }
    }

    pub fn label(&self) -> Option<Label> {
        if let Line::Label(label) = self { Some(*label) } else { None }
    }

    pub fn targets(&self) -> Vec<Label> {
        let mut targets = Vec::new();
        match self {
            Line::Label(_) => {}
            Line::Op(op) => op.for_each_target(|target| targets.push(target)),
            Line::Switch(labels) => targets.clone_from(labels),
        }
        targets
    }

    pub fn falls_through(&self) -> bool {
        use tatsu_cil::Op::*;
        let Line::Op(op) = self else { return true };
        !matches!(
            op,
            Branch(_)
                | Leave(_)
                | Return
                | JumpToMethod(_)
                | Throw
                | Rethrow
                | EndFinally
                | EndFilter
        )
    }

    pub fn local_mut(&mut self) -> Option<&mut u16> {
        match self {
            Line::Op(Op::LoadLocal(n) | Op::LoadLocalAddress(n) | Op::StoreLocal(n)) => Some(n),
            _ => None,
        }
    }

    pub fn argument_mut(&mut self) -> Option<&mut u16> {
        match self {
            Line::Op(Op::LoadArg(n) | Op::LoadArgAddress(n) | Op::StoreArg(n)) => Some(n),
            _ => None,
        }
    }

    fn decoded(op: tatsu_cil::Op, mut label: impl FnMut(u32) -> Label) -> Line {
        use tatsu_cil::Op::*;
        macro_rules! relabel {
            ($($bare:ident)*; $($unary:ident)*; $($branch:ident)*) => {
                match op {
                    $($bare => $bare,)*
                    $($unary(operand) => $unary(operand),)*
                    $($branch(target) => $branch(label(target)),)*
                    Compare { condition, unsigned } => Compare { condition, unsigned },
                    Convert { to, checked, unsigned_source } => Convert { to, checked, unsigned_source },
                    BranchIf { condition, unsigned, target } => {
                        BranchIf { condition, unsigned, target: label(target) }
                    }
                    Switch(targets) => return Line::Switch(targets.iter().map(label).collect()),
                }
            };
        }
        Line::Op(relabel! {
            Nop Break LoadNull Dup Pop Negate Not CheckFinite Return ArgList CopyBlock InitBlock
            LocalAlloc LoadLength TypedRefType Throw Rethrow EndFinally EndFilter;
            Prefix LoadArg LoadArgAddress StoreArg LoadLocal LoadLocalAddress StoreLocal LoadInt32
            LoadInt64 LoadFloat32 LoadFloat64 LoadString LoadToken Binary Call CallVirtual
            CallIndirect JumpToMethod NewObject LoadFunction LoadVirtualFunction LoadIndirect
            StoreIndirect LoadObject StoreObject CopyObject InitObject SizeOf LoadField
            LoadFieldAddress StoreField LoadStatic LoadStaticAddress StoreStatic NewArray
            LoadElement StoreElement LoadElementAny StoreElementAny LoadElementAddress CastClass
            IsInstance Box Unbox UnboxAny MakeTypedRef TypedRefValue;
            Branch BranchIfFalse BranchIfTrue Leave
        })
    }
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub method: Token,
    pub lines: Vec<Line>,
    pub clauses: Vec<ExceptionClause<Label>>,
    pub locals: Vec<Type>,
    pub init_locals: bool,
    /// Labels are numbered below this.
    pub label_count: u32,
}

impl Routine {
    /// `None` if the method has no body, or one that does not decode.
    pub fn of(assembly: &Assembly, method: Token) -> Option<Routine> {
        Routine::numbered_from(assembly, method, 0)
    }

    pub fn numbered_from(assembly: &Assembly, method: Token, first_label: u32) -> Option<Routine> {
        let body = assembly.methods.get(method)?.body.as_ref()?;
        let mut labels = FxHashMap::default();
        let mut label = |offset: u32| {
            let next = Label::from(first_label + labels.len() as u32);
            *labels.entry(offset).or_insert(next)
        };
        let relabel = |it: &ExceptionClause| it.try_map(|at| Ok::<_, Infallible>(label(at))).ok();
        let clauses = body.code.clauses.iter().filter_map(relabel).collect();
        let decode = |it: Result<il::Instruction, _>| {
            it.ok().map(|it| (it.offset, Line::decoded(it.op, &mut label)))
        };
        let decoded = il::instructions(&body.code.il).map(decode).collect::<Option<Vec<_>>>()?;
        let bound = |offset| labels.get(&offset).copied().map(Line::Label);
        let lines = decoded.into_iter().flat_map(|(at, line)| bound(at).into_iter().chain([line]));
        Some(Routine {
            method,
            lines: lines.chain(bound(body.code.il.len() as u32)).collect(),
            clauses,
            locals: body.locals.clone(),
            init_locals: body.init_locals,
            label_count: first_label + labels.len() as u32,
        })
    }

    /// Makes this the method's body, without the code that can no longer be reached.
    pub fn store(mut self, assembly: &mut Assembly) -> Option<()> {
        self.remove_unreachable()?;
        let mut encoder = Encoder::new();
        for _ in 0..self.label_count {
            encoder.new_label();
        }
        for line in &self.lines {
            match line {
                Line::Label(label) => encoder.bind(*label),
                Line::Op(op) => encoder.emit(*op),
                Line::Switch(labels) => encoder.emit(tatsu_cil::Op::Switch(labels[..].into())),
            }
        }
        self.clauses.iter().for_each(|&clause| encoder.clause(clause));
        let Routine { locals, init_locals, .. } = self;
        let body = Body { code: encoder.finish().ok()?, locals, init_locals, max_stack: None };
        assembly.methods[self.method].body = Some(body);
        Some(())
    }

    /// The labels in `range` stay, in front of the replacement.
    pub fn replace(&mut self, range: Range<usize>, with: impl IntoIterator<Item = Line>) {
        let labels = self.lines[range.clone()].iter().filter_map(Line::label).map(Line::Label);
        let lines: Vec<_> = labels.chain(with).collect();
        self.lines.splice(range, lines);
    }

    /// The instructions in `range`, if they are free of branches and so can be moved.
    pub fn straight_code(&self, range: Range<usize>) -> Option<Vec<Line>> {
        let code = self.lines[range].iter().filter(|line| line.label().is_none());
        code.map(|line| line.targets().is_empty().then(|| line.clone())).collect()
    }

    pub fn add_local(&mut self, ty: Type) -> u16 {
        self.locals.push(ty);
        self.init_locals = true;
        (self.locals.len() - 1) as u16
    }

    pub fn position(&self, label: Label) -> Option<usize> {
        self.lines.iter().position(|line| line.label() == Some(label))
    }

    /// Where each protected range and handler begins and ends.
    pub fn boundaries(&self) -> FxHashSet<Label> {
        let mut labels = FxHashSet::default();
        for clause in &self.clauses {
            let Ok(_) = clause.try_map(|label| Ok::<_, Infallible>(labels.insert(label)));
        }
        labels
    }

    /// Also removes clauses that protect nothing. Fails if control can run off the end.
    fn remove_unreachable(&mut self) -> Option<()> {
        let labelled = self.lines.iter().enumerate();
        let positions: FxHashMap<_, _> =
            labelled.filter_map(|(index, line)| Some((line.label()?, index))).collect();
        let position = |label: Label| positions.get(&label).copied();
        let mut reached = vec![false; self.lines.len()];
        let mut is_live = vec![false; self.clauses.len()];
        let mut pending = vec![0];
        while !pending.is_empty() {
            while let Some(index) = pending.pop() {
                if !std::mem::replace(reached.get_mut(index)?, true) {
                    let line = &self.lines[index];
                    pending.extend(line.targets().into_iter().filter_map(position));
                    pending.extend(line.falls_through().then_some(index + 1));
                }
            }
            for (clause, is_live) in self.clauses.iter().zip(&mut is_live) {
                let mut protected = position(clause.try_start)?..position(clause.try_end)?;
                if !*is_live && protected.any(|at| reached[at] && self.lines[at].label().is_none())
                {
                    *is_live = true;
                    pending.extend([position(clause.handler_start)?, position(entry_of(clause))?]);
                }
            }
        }
        let (mut is_live, mut reached) = (is_live.into_iter(), reached.into_iter());
        self.clauses.retain(|_| is_live.next() == Some(true));
        self.lines.retain(|line| reached.next() == Some(true) || line.label().is_some());

        let boundaries = self.boundaries();
        for index in (0..self.lines.len()).rev() {
            let Line::Op(Op::Branch(target) | Op::Leave(target)) = self.lines[index] else {
                continue;
            };
            let next = || self.lines[index + 1..].iter().map_while(Line::label);
            if next().any(|label| label == target) && !next().any(|it| boundaries.contains(&it)) {
                self.lines.remove(index);
            }
        }
        Some(())
    }
}

/// The start of a clause's filter, or else of its handler.
pub fn entry_of(clause: &ExceptionClause<Label>) -> Label {
    if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler_start }
}
