//! Writes statements, and leaves out those that control cannot reach.

use rustc_hash::{FxHashMap, FxHashSet};
use tatsu_cil::il::{self, Encoder};
use tatsu_cil::sig::Type;
use tatsu_cil::{ClauseKind, ExceptionClause, Op, model};

use super::tokens::Tokens;
use crate::program::*;

/// Where a jump goes.
#[derive(Clone, Copy)]
struct Target {
    label: il::Label,
    /// The number of protected regions and handlers around it.
    region_depth: u32,
}

pub(super) struct BodyWriter<'a, 'p> {
    pub tokens: &'a mut Tokens<'p>,
    pub encoder: &'a mut Encoder,
    targets: FxHashMap<Label, Target>,
    jumped_to: FxHashSet<il::Label>,
    pub is_eccentric: bool,
    /// How many expressions the current statement is inside.
    pub expression_depth: u32,
    reachable: bool,
    /// Whether a jump may land on the next instruction.
    at_label: bool,
    region_depth: u32,
    /// Where a return from inside a protected region goes, with its value in `result_local`.
    exit: il::Label,
    result_local: u16,
}

impl<'a, 'p> BodyWriter<'a, 'p> {
    pub fn write(
        tokens: &'a mut Tokens<'p>,
        encoder: &'a mut Encoder,
        method: &Method,
        body: &Body,
    ) -> tatsu_cil::Result<model::Body> {
        let mut locals: Vec<Type> = Vec::with_capacity(body.locals.len() + 1);
        for local in body.locals.values() {
            let ty = tokens.signature_type(local.ty);
            locals.push(if local.pinned { ty.pinned() } else { ty });
        }
        let mut writer = BodyWriter {
            exit: encoder.new_label(),
            tokens,
            encoder,
            targets: FxHashMap::default(),
            jumped_to: FxHashSet::default(),
            is_eccentric: body.is_eccentric,
            expression_depth: 0,
            reachable: true,
            at_label: false,
            region_depth: 0,
            result_local: locals.len() as u16,
        };
        writer.block(&body.statements);
        if writer.reachable {
            writer.emit(Op::Return);
        }
        writer.bind(writer.exit);
        if writer.reachable {
            if method.result != Ty::VOID {
                locals.push(writer.tokens.signature_type(method.result));
                writer.emit(Op::LoadLocal(writer.result_local));
            }
            writer.emit(Op::Return);
        }
        let code = writer.encoder.finish()?;
        Ok(model::Body { init_locals: body.zeroes_locals, ..model::Body::new(code, locals) })
    }

    pub fn emit(&mut self, op: Op<'_, il::Label>) {
        if !self.reachable {
            return;
        }
        op.for_each_target(|label| {
            self.jumped_to.insert(label);
        });
        self.at_label = false;
        self.reachable = !matches!(
            op,
            Op::Branch(_)
                | Op::Leave(_)
                | Op::Return
                | Op::JumpToMethod(_)
                | Op::Throw
                | Op::Rethrow
                | Op::EndFinally
                | Op::EndFilter
        );
        self.encoder.emit(op);
        if self.is_eccentric && matches!(op, Op::Return | Op::Throw) {
            // Code that nothing reaches.
            [Op::LoadNull, Op::Throw].into_iter().for_each(|op| self.encoder.emit(op));
        }
    }

    /// Places a label that only earlier code jumps to.
    pub fn bind(&mut self, label: il::Label) {
        self.encoder.bind(label);
        if self.jumped_to.contains(&label) {
            (self.reachable, self.at_label) = (true, true);
        }
    }

    /// Places a label that later code may jump to.
    fn bind_entry(&mut self, label: il::Label) {
        self.jumped_to.insert(label);
        self.bind(label);
    }

    pub fn block(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if let Stmt::Label(name) = statement {
                let label = self.encoder.new_label();
                self.targets.insert(*name, Target { label, region_depth: self.region_depth });
            }
        }
        for statement in statements {
            if self.reachable || matches!(statement, Stmt::Label(_)) {
                self.statement(statement);
            }
        }
    }

    /// A label that the tree lacks stays unbound, which the encoder reports.
    fn target(&mut self, name: Label) -> Target {
        let known = self.targets.get(&name).copied();
        known.unwrap_or_else(|| Target { label: self.encoder.new_label(), region_depth: 0 })
    }

    /// Where a block goes, if all that it does is a plain branch.
    fn sole_branch(&mut self, block: &[Stmt]) -> Option<il::Label> {
        let [Stmt::Goto(name)] = block else { return None };
        let target = self.target(*name);
        (target.region_depth == self.region_depth && !self.is_eccentric).then_some(target.label)
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Store(place, value) => self.store(place, value),
            Stmt::Update(place, op, value) => self.update(place, *op, value),
            Stmt::Evaluate(value) => {
                self.expression(value);
                match value.ty {
                    Ty::VOID => {}
                    // A `switch` with no cases only pops.
                    Ty::I32 if self.is_eccentric => self.emit(Op::Switch([].as_slice().into())),
                    _ => self.emit(Op::Pop),
                }
            }
            Stmt::Zero(place) => {
                self.address(place);
                self.emit_typed(Op::InitObject, place.ty);
            }
            Stmt::CopyObject { to, from } => {
                self.address(to);
                self.address(from);
                self.emit_typed(Op::CopyObject, to.ty);
            }
            Stmt::CopyBlock { to, from, bytes, unaligned } => {
                self.block_operation(Op::CopyBlock, [to, from, bytes], *unaligned);
            }
            Stmt::FillBlock { to, value, bytes, unaligned } => {
                self.block_operation(Op::InitBlock, [to, value, bytes], *unaligned);
            }
            Stmt::If(condition, then, otherwise) => self.conditional(condition, then, otherwise),
            Stmt::Switch { selector, cases, arms } => self.switch(selector, cases, arms),
            Stmt::Loop { test, condition, body } => self.repetition(*test, condition, body),
            Stmt::Label(name) => {
                let target = self.target(*name);
                self.bind_entry(target.label);
            }
            Stmt::Goto(name) => {
                let Target { label, region_depth } = self.target(*name);
                let may_leave = self.region_depth == 0 && self.expression_depth == 0;
                let leaves = region_depth != self.region_depth || (self.is_eccentric && may_leave);
                self.emit(if leaves { Op::Leave(label) } else { Op::Branch(label) });
            }
            Stmt::Return(value) => self.return_with(value.as_ref()),
            Stmt::TailCall(call) => {
                self.call(call, Some(il::Prefix::Tail));
                self.emit(Op::Return);
            }
            Stmt::Jump(method) => self.emit_method(Op::JumpToMethod, *method),
            Stmt::Throw(exception) => {
                self.expression(exception);
                self.emit(Op::Throw);
            }
            Stmt::Rethrow => self.emit(Op::Rethrow),
            Stmt::Try(body, handlers) => self.protected(body, handlers),
        }
    }

    fn block_operation(&mut self, op: Op<'_, il::Label>, operands: [&Expr; 3], unaligned: bool) {
        self.expressions(operands);
        self.prefix(unaligned.then_some(Prefix::Unaligned));
        self.emit(op);
    }

    fn return_with(&mut self, value: Option<&Expr>) {
        self.expressions(value);
        if self.region_depth == 0 {
            return self.emit(Op::Return);
        }
        if value.is_some() {
            self.emit(Op::StoreLocal(self.result_local));
        }
        self.emit(Op::Leave(self.exit));
    }

    fn conditional(&mut self, condition: &Condition, then: &[Stmt], otherwise: &[Stmt]) {
        if let Some(target) = self.sole_branch(then) {
            self.branch(condition, true, target);
            return self.block(otherwise);
        }
        let (alternative, end) = (self.encoder.new_label(), self.encoder.new_label());
        self.branch(condition, false, alternative);
        self.block(then);
        if !otherwise.is_empty() {
            self.emit(Op::Branch(end));
        }
        self.bind(alternative);
        self.block(otherwise);
        self.bind(end);
    }

    fn switch(&mut self, selector: &Expr, cases: &[usize], arms: &[Block]) {
        let end = self.encoder.new_label();
        let mut starts = Vec::with_capacity(arms.len());
        let mut bodies = Vec::with_capacity(arms.len());
        for arm in arms {
            starts.push(self.sole_branch(arm).unwrap_or_else(|| {
                let start = self.encoder.new_label();
                bodies.push((start, arm));
                start
            }));
        }
        let table: Vec<_> = cases.iter().map(|&arm| *starts.get(arm).unwrap_or(&end)).collect();
        self.expression(selector);
        self.emit(Op::Switch(table.as_slice().into()));
        for (start, arm) in bodies {
            self.emit(Op::Branch(end));
            self.bind(start);
            self.block(arm);
        }
        self.bind(end);
    }

    fn repetition(&mut self, test: LoopTest, condition: &Condition, body: &[Stmt]) {
        let [top, bottom, end] = [(); 3].map(|()| self.encoder.new_label());
        if test == LoopTest::EnteredAtBottom {
            self.emit(Op::Branch(bottom));
        }
        self.bind_entry(top);
        if test == LoopTest::Top {
            self.branch(condition, false, end);
            self.block(body);
            self.emit(Op::Branch(top));
        } else {
            self.block(body);
            self.bind(bottom);
            self.branch(condition, true, top);
        }
        self.bind(end);
    }

    fn protected(&mut self, body: &[Stmt], handlers: &[Handler]) {
        // A `leave` to a label before the region must not land inside it.
        if self.at_label {
            self.emit(Op::Nop);
        }
        let end = self.encoder.new_label();
        let try_start = self.encoder.here();
        self.region_depth += 1;
        self.block(body);
        if self.is_eccentric {
            // `leave` empties the stack.
            self.emit(Op::LoadNull);
        }
        self.emit(Op::Leave(end));
        let try_end = self.encoder.here();
        let mut clauses = Vec::with_capacity(handlers.len());
        for handler in handlers {
            let (kind, handler_start) = self.handler(handler, end);
            let handler_end = self.encoder.here();
            clauses.push(ExceptionClause { kind, try_start, try_end, handler_start, handler_end });
        }
        clauses.into_iter().for_each(|clause| self.encoder.clause(clause));
        self.region_depth -= 1;
        self.bind(end);
    }

    fn handler(&mut self, handler: &Handler, end: il::Label) -> (ClauseKind<il::Label>, il::Label) {
        self.reachable = true;
        let mut start = self.encoder.here();
        let store = |local: LocalId| Op::StoreLocal(local.as_u32() as u16);
        let (kind, last) = match &handler.kind {
            HandlerKind::Catch { ty, exception } => {
                self.emit(exception.map_or(Op::Pop, store));
                (ClauseKind::Catch(self.tokens.ty(*ty)), Op::Leave(end))
            }
            HandlerKind::Filter { exception, accepts } => {
                self.emit(store(*exception));
                self.test(accepts);
                self.emit(Op::EndFilter);
                self.reachable = true;
                let filter = std::mem::replace(&mut start, self.encoder.here());
                self.emit(Op::Pop);
                (ClauseKind::Filter(filter), Op::Leave(end))
            }
            HandlerKind::Finally => (ClauseKind::Finally, Op::EndFinally),
            HandlerKind::Fault => (ClauseKind::Fault, Op::EndFinally),
        };
        self.block(&handler.body);
        self.emit(last);
        (kind, start)
    }
}
