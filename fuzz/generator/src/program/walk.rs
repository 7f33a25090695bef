//! Visits the nodes of a tree, parents first, so that they can be read or replaced.

use super::*;

pub enum Node<'a> {
    Block(&'a mut Block),
    Expr(&'a mut Expr),
    Condition(&'a mut Condition),
    /// A use of a method, in any instruction.
    Method(MethodRef),
}

impl Body {
    /// The children of a node are those that it has after its visit.
    pub fn walk(&mut self, visit: impl FnMut(Node<'_>)) {
        Walker(visit).block(&mut self.statements);
    }
}

struct Walker<F>(F);

impl<F: FnMut(Node<'_>)> Walker<F> {
    fn block(&mut self, block: &mut Block) {
        self.0(Node::Block(block));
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
            Stmt::Jump(method) => self.0(Node::Method(*method)),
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
        self.0(Node::Expr(expression));
        match &mut expression.kind {
            ExprKind::Integer(_)
            | ExprKind::Float(_)
            | ExprKind::String(_)
            | ExprKind::Null
            | ExprKind::SizeOf(_)
            | ExprKind::TypeHandle(_)
            | ExprKind::Duplicate => {}
            ExprKind::FunctionPointer(method) => self.0(Node::Method(*method)),
            ExprKind::Load(place) | ExprKind::Address(place) => self.place(place),
            ExprKind::Assign(_, value) => self.expression(value),
            ExprKind::Unary(op, operand) => {
                if let UnaryOp::VirtualFunctionPointer(method) = op {
                    self.0(Node::Method(*method));
                }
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
            ExprKind::New(constructor, arguments) => {
                self.0(Node::Method(*constructor));
                self.expressions(arguments);
            }
            ExprKind::NewArray(lengths) => self.expressions(lengths),
        }
    }

    fn call(&mut self, call: &mut Call) {
        self.0(Node::Method(call.method));
        self.expressions(&mut call.arguments);
        if let Dispatch::Indirect { pointer, .. } = &mut call.dispatch {
            self.expression(pointer);
        }
    }

    fn condition(&mut self, condition: &mut Condition) {
        self.0(Node::Condition(condition));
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
