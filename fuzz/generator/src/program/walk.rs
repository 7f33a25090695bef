//! Visits the expressions of a body, parents first, so that they can be read or replaced.

use super::*;

impl Body {
    /// The children of an expression are those that it has after its visit.
    pub fn walk(&mut self, visit: impl FnMut(&mut Expr)) {
        Walker(visit).block(&mut self.statements);
    }
}

struct Walker<F>(F);

impl<F: FnMut(&mut Expr)> Walker<F> {
    fn block(&mut self, block: &mut Block) {
        block.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Store(place, value) | Stmt::Update(place, _, value) => {
                self.place(place);
                self.expression(value);
            }
            Stmt::Evaluate(value) | Stmt::Throw(value) => self.expression(value),
            Stmt::Zero(place) => self.place(place),
            Stmt::CopyObject { to, from } => [to, from].into_iter().for_each(|it| self.place(it)),
            Stmt::CopyBlock { to, from: source, bytes, .. }
            | Stmt::FillBlock { to, value: source, bytes, .. } => {
                self.expressions([to, source, bytes])
            }
            Stmt::If(condition, then, otherwise) => {
                self.condition(condition);
                self.block(then);
                self.block(otherwise);
            }
            Stmt::Switch { selector, arms, .. } => {
                self.expression(selector);
                arms.iter_mut().for_each(|arm| self.block(arm));
            }
            Stmt::Loop { condition, body, .. } => {
                self.condition(condition);
                self.block(body);
            }
            Stmt::Label(_) | Stmt::Goto(_) | Stmt::Rethrow => {}
            Stmt::Return(value) => self.expressions(value),
            Stmt::TailCall(call) => self.call(call),
            Stmt::Jump(_) => {}
            Stmt::Try(body, handlers) => {
                self.block(body);
                for handler in handlers {
                    if let HandlerKind::Filter { accepts, .. } = &mut handler.kind {
                        self.condition(accepts);
                    }
                    self.block(&mut handler.body);
                }
            }
        }
    }

    fn place(&mut self, place: &mut Place) {
        match &mut place.kind {
            PlaceKind::Local(_) | PlaceKind::Argument(_) | PlaceKind::Static(_) => {}
            PlaceKind::Field(operand, _) | PlaceKind::Indirect(operand) => self.expression(operand),
            PlaceKind::Element(array, indices) => {
                self.expression(array);
                self.expressions(indices);
            }
        }
    }

    fn expressions<'a>(&mut self, expressions: impl IntoIterator<Item = &'a mut Expr>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &mut Expr) {
        self.0(expression);
        match &mut expression.kind {
            ExprKind::Integer(_)
            | ExprKind::Float(_)
            | ExprKind::String(_)
            | ExprKind::Null
            | ExprKind::SizeOf(_)
            | ExprKind::TypeHandle(_)
            | ExprKind::FunctionPointer(_)
            | ExprKind::Duplicate => {}
            ExprKind::Load(place) | ExprKind::Address(place) => self.place(place),
            ExprKind::Assign(_, value) => self.expression(value),
            ExprKind::Unary(_, operand) => {
                self.expression(operand);
            }
            ExprKind::Binary(_, left, right) | ExprKind::Coalesce(left, right) => {
                self.expressions([&mut **left, right]);
            }
            ExprKind::Test(condition) => self.condition(condition),
            ExprKind::Select(condition, then, otherwise) => {
                self.condition(condition);
                self.expressions([&mut **then, otherwise]);
            }
            ExprKind::Sequence(block, value) => {
                self.block(block);
                self.expression(value);
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::New(_, arguments) => {
                self.expressions(arguments);
            }
            ExprKind::NewArray(lengths) => self.expressions(lengths),
        }
    }

    fn call(&mut self, call: &mut Call) {
        self.expressions(&mut call.arguments);
        if let Dispatch::Indirect { pointer, .. } = &mut call.dispatch {
            self.expression(pointer);
        }
    }

    fn condition(&mut self, condition: &mut Condition) {
        match condition {
            Condition::Compare(_, left, right) => self.expressions([left, right]),
            Condition::NonZero(value) => self.expression(value),
            Condition::Not(inner) => self.condition(inner),
            Condition::And(first, second) | Condition::Or(first, second) => {
                self.condition(first);
                self.condition(second);
            }
        }
    }
}
