//! Statements and expressions.

use cranelift_entity::{PrimaryMap, entity_impl};

use super::{FieldRef, MethodRef, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalId(u32);
entity_impl!(LocalId);

/// Unique within a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Body {
    pub locals: PrimaryMap<LocalId, Local>,
    pub zeroes_locals: bool,
    /// Is lowered to valid spellings that no C# compiler uses.
    pub is_eccentric: bool,
    pub statements: Block,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub ty: Ty,
    pub pinned: bool,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Store(Place, Expr),
    /// `place = place op value`, through an address that is computed once.
    Update(Place, BinaryOp, Expr),
    /// Discards the value, if there is one.
    Evaluate(Expr),
    /// `initobj`
    Zero(Place),
    /// `cpobj`
    CopyObject {
        to: Place,
        from: Place,
    },
    CopyBlock {
        to: Expr,
        from: Expr,
        bytes: Expr,
        unaligned: bool,
    },
    FillBlock {
        to: Expr,
        value: Expr,
        bytes: Expr,
        unaligned: bool,
    },
    If(Condition, Block, Block),
    /// Runs `arms[cases[selector]]`, or nothing if the selector is out of range.
    Switch {
        selector: Expr,
        cases: Vec<usize>,
        arms: Vec<Block>,
    },
    Loop {
        test: LoopTest,
        condition: Condition,
        body: Block,
    },
    Label(Label),
    /// Jumps to a label of this block or of one around it, leaving protected regions if need be.
    Goto(Label),
    Return(Option<Expr>),
    /// `tail.`, the call, and `ret`.
    TailCall(Call),
    /// `jmp`
    Jump(MethodRef),
    Throw(Expr),
    Rethrow,
    /// A `finally` or fault handler is the only handler of its block.
    Try(Block, Vec<Handler>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopTest {
    Top,
    /// The body runs at least once.
    Bottom,
    /// The test is at the bottom, and entry jumps to it. The evaluation stack must be empty.
    EnteredAtBottom,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub kind: HandlerKind,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum HandlerKind {
    Catch { ty: Ty, exception: Option<LocalId> },
    Filter { exception: LocalId, accepts: Condition },
    Finally,
    Fault,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub ty: Ty,
    pub kind: PlaceKind,
    pub prefix: Option<Prefix>,
}

#[derive(Clone, Debug)]
pub enum PlaceKind {
    Local(LocalId),
    /// Counts `this`.
    Argument(u16),
    Static(FieldRef),
    /// A field of an object, of the struct at an address or, only to be loaded, of a struct value.
    Field(Box<Expr>, FieldRef),
    Element(Box<Expr>, Vec<Expr>),
    Indirect(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Volatile,
    Unaligned,
    /// For the address of a vector's element, through which nothing is stored.
    ReadOnly,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub ty: Ty,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Integer(i64),
    Float(f64),
    String(String),
    Null,
    SizeOf(Ty),
    /// `ldtoken`
    TypeHandle(Ty),
    /// `ldftn`
    FunctionPointer(MethodRef),
    /// `dup`: the value of the operand just before this one.
    Duplicate,
    Load(Box<Place>),
    Address(Box<Place>),
    /// Stores to a local, argument or static, and yields the value as it was before truncation.
    Assign(Box<Place>, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// 1 if the condition holds, and otherwise 0.
    Test(Box<Condition>),
    Select(Box<Condition>, Box<Expr>, Box<Expr>),
    /// The first reference, or the second if that is null.
    Coalesce(Box<Expr>, Box<Expr>),
    /// Runs statements while earlier operands wait on the stack.
    Sequence(Block, Box<Expr>),
    Call(Box<Call>),
    New(MethodRef, Vec<Expr>),
    /// An array with these lengths.
    NewArray(Vec<Expr>),
}

/// Conversions and casts produce the type of their expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    CheckFinite,
    Convert,
    /// From an unsigned integer to a float.
    ConvertUnsigned,
    ConvertChecked(Sign),
    Length,
    Box(Ty),
    /// The address of a box's contents.
    Unbox,
    UnboxAny,
    CastClass,
    IsInstance(Ty),
    /// `ldvirtftn`
    VirtualFunctionPointer(MethodRef),
    /// `localloc`
    StackAllocate,
    MakeTypedReference(Ty),
    TypedReferenceAddress,
    TypedReferenceType,
}

/// How integer operands are read. For floats, `Unsigned` makes a comparison true if unordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide(Sign),
    Remainder(Sign),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight(Sign),
    AddChecked(Sign),
    SubtractChecked(Sign),
    MultiplyChecked(Sign),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Compare(Relation, Expr, Expr),
    /// An integer is not zero, or a reference is not null.
    NonZero(Expr),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less(Sign),
    LessOrEqual(Sign),
    Greater(Sign),
    GreaterOrEqual(Sign),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub method: MethodRef,
    pub dispatch: Dispatch,
    /// Starts with `this`, if the method has one.
    pub arguments: Vec<Expr>,
    pub result: Ty,
}

#[derive(Clone, Debug)]
pub enum Dispatch {
    Direct,
    Virtual,
    /// `constrained.` to this type, before `callvirt` or, for a static virtual method, `call`.
    Constrained(Ty),
    /// `calli` through a pointer, with the instantiated parameter types after `this`.
    Indirect {
        pointer: Expr,
        parameters: Vec<Ty>,
    },
}
