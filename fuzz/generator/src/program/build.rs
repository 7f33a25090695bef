//! Shorthands that build nodes.

use std::ops::Not;

use super::*;

impl Expr {
    pub fn new(ty: Ty, kind: ExprKind) -> Expr {
        Expr { ty, kind }
    }

    pub fn int(value: i32) -> Expr {
        Expr::number(Scalar::I32, value.into())
    }

    /// A constant that can be stored in a `ty`.
    pub fn number(ty: Scalar, value: i64) -> Expr {
        let kind = match ty.on_stack() {
            Scalar::F32 | Scalar::F64 => ExprKind::Float(value as f64),
            Scalar::I64 => ExprKind::Integer(value),
            _ => ExprKind::Integer((value as i32).into()),
        };
        Expr::new(ty.on_stack().ty(), kind)
    }

    pub fn null(ty: Ty) -> Expr {
        Expr::new(ty, ExprKind::Null)
    }

    pub fn string(text: &str) -> Expr {
        Expr::new(Ty::STRING, ExprKind::String(text.to_owned()))
    }

    pub fn duplicate(ty: Ty) -> Expr {
        Expr::new(ty, ExprKind::Duplicate)
    }

    /// The stack type of a number, which for an address is a native integer.
    pub fn stack_type(&self) -> Scalar {
        self.ty.scalar().map_or(Scalar::NativeInt, Scalar::on_stack)
    }

    pub fn unary(self, op: UnaryOp, ty: Ty) -> Expr {
        Expr::new(ty, ExprKind::Unary(op, Box::new(self)))
    }

    pub fn convert(self, to: Scalar) -> Expr {
        self.unary(UnaryOp::Convert, to.ty())
    }

    pub fn boxed(self, ty: Ty) -> Expr {
        self.unary(UnaryOp::Box(ty), Ty::OBJECT)
    }

    pub fn length(self) -> Expr {
        self.unary(UnaryOp::Length, Ty::NATIVE_INT).convert(Scalar::I32)
    }

    pub fn is_instance(self, ty: Ty) -> Condition {
        Condition::NonZero(self.unary(UnaryOp::IsInstance(ty), Ty::OBJECT))
    }

    pub fn binary(self, op: BinaryOp, right: Expr) -> Expr {
        let ty = self.ty.scalar().map_or(self.ty, |scalar| scalar.on_stack().ty());
        Expr::new(ty, ExprKind::Binary(op, Box::new(self), Box::new(right)))
    }

    /// Applies `op` with a constant of the fitting type on the right.
    pub fn with(self, op: BinaryOp, constant: i64) -> Expr {
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight(_));
        let ty = if is_shift { Scalar::I32 } else { self.stack_type() };
        self.binary(op, Expr::number(ty, constant))
    }

    pub fn compare(self, relation: Relation, right: Expr) -> Condition {
        Condition::Compare(relation, self, right)
    }

    pub fn or_else(self, fallback: Expr) -> Expr {
        Expr::new(self.ty, ExprKind::Coalesce(Box::new(self), Box::new(fallback)))
    }

    pub fn after(self, statements: Block) -> Expr {
        Expr::new(self.ty, ExprKind::Sequence(statements, Box::new(self)))
    }

    /// Views a reference as one of its supertypes, which takes no instruction.
    pub fn viewed_as(self, ty: Ty) -> Expr {
        if self.ty == ty { self } else { Expr { ty, ..self.after(Block::new()) } }
    }

    /// The `ty` at this address.
    pub fn referent(self, ty: Ty) -> Place {
        Place::new(ty, PlaceKind::Indirect(Box::new(self)))
    }

    pub fn field(self, field: FieldRef, ty: Ty) -> Place {
        Place::new(ty, PlaceKind::Field(Box::new(self), field))
    }

    pub fn element(self, indices: Vec<Expr>, ty: Ty) -> Place {
        Place::new(ty, PlaceKind::Element(Box::new(self), indices))
    }
}

impl From<Call> for Expr {
    fn from(call: Call) -> Expr {
        Expr::new(call.result, ExprKind::Call(Box::new(call)))
    }
}

impl Place {
    pub fn new(ty: Ty, kind: PlaceKind) -> Place {
        Place { ty, kind, prefix: None }
    }

    pub fn load(&self) -> Expr {
        self.clone().into_value()
    }

    pub fn into_value(self) -> Expr {
        Expr::new(self.ty, ExprKind::Load(Box::new(self)))
    }

    pub fn store(&self, value: Expr) -> Stmt {
        Stmt::Store(self.clone(), value)
    }

    pub fn assign(self, value: Expr) -> Expr {
        Expr::new(value.ty, ExprKind::Assign(Box::new(self), Box::new(value)))
    }

    /// Whether this is an element of a multi-dimensional array, which is reached by a call.
    pub fn is_in_matrix(&self) -> bool {
        matches!(&self.kind, PlaceKind::Element(_, indices) if indices.len() > 1)
    }

    /// Whether this is a whole local, argument or static.
    pub fn is_variable(&self) -> bool {
        matches!(self.kind, PlaceKind::Local(_) | PlaceKind::Argument(_) | PlaceKind::Static(_))
    }
}

impl Condition {
    pub fn value(self) -> Expr {
        Expr::new(Ty::I32, ExprKind::Test(Box::new(self)))
    }

    pub fn select(self, then: Expr, otherwise: Expr) -> Expr {
        Expr::new(then.ty, ExprKind::Select(Box::new(self), Box::new(then), Box::new(otherwise)))
    }

    pub fn then(self, block: Block) -> Stmt {
        Stmt::If(self, block, Block::new())
    }

    pub fn and(self, other: Condition) -> Condition {
        Condition::And(Box::new(self), Box::new(other))
    }

    pub fn or(self, other: Condition) -> Condition {
        Condition::Or(Box::new(self), Box::new(other))
    }
}

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition::Not(Box::new(self))
    }
}

impl From<Ty> for Parameter {
    fn from(ty: Ty) -> Parameter {
        Parameter { ty, contract: Contract::None }
    }
}

impl Method {
    /// A method that is not generic and has no body yet.
    pub fn new(owner: Ty, name: &str, kind: MethodKind, parameters: &[Ty], result: Ty) -> Method {
        Method {
            owner,
            name: name.to_owned(),
            kind,
            generic: None,
            parameters: parameters.iter().map(|&ty| ty.into()).collect(),
            result,
            implements: None,
            inlining: Inlining::Default,
            synchronized: false,
            body: None,
        }
    }
}
