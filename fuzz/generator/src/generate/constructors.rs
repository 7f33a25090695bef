//! Makes new values: structs, objects, arrays and boxes.
//!
//! A constructor derives its numbers from one seed and takes its other fields as parameters,
//! so that a new value costs few bytes where it is used.

use super::budget::ALLOCATION;
use super::numbers::convert;
use super::places::{MAX_LENGTH, MIN_LENGTH};
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

/// How deeply the arguments of one `newobj` may hold others.
const MAX_CONSTRUCTIONS: u32 = 2;

/// The number that a seed gives the field or element at `position`. No two positions agree.
pub fn derive(seed: Expr, position: usize, ty: Scalar) -> Expr {
    let factor = 2 * position as i64 + 37;
    match ty {
        Scalar::I64 | Scalar::U64 => {
            convert(seed, ty).with(BinaryOp::Multiply, factor << 24 | 0x0070_0001)
        }
        _ => convert(seed.with(BinaryOp::Multiply, factor), ty),
    }
}

impl Generator<'_> {
    /// A new value, if the type has such a thing and there is room for it.
    pub(super) fn fresh(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        match self.kind(ty) {
            TypeKind::TypeParameter | TypeKind::MethodParameter => None,
            TypeKind::Nullable(inner) => {
                let constructor =
                    self.nullable_method(ty, ".ctor", &[Ty::TYPE_PARAMETER], Ty::VOID);
                let value = self.value(inner, depth);
                Some(self.new_object(constructor, vec![value]))
            }
            _ if self.program.is_reference(ty) => {
                let has_room =
                    self.frame.constructions < MAX_CONSTRUCTIONS && self.affords(ALLOCATION);
                has_room.then(|| self.allocate(ty, depth))
            }
            _ => Some(self.construct(ty, depth)),
        }
    }

    /// A reference to a new object, or to a string literal.
    pub(super) fn allocate(&mut self, ty: Ty, depth: u32) -> Expr {
        match self.kind(ty) {
            TypeKind::String => self.string_constant(),
            TypeKind::Array { element, rank } => self.new_array(ty, element, rank),
            TypeKind::Object => {
                let inner = self.any_type();
                match self.kind(inner) {
                    TypeKind::Object
                    | TypeKind::Nullable(_)
                    | TypeKind::TypeParameter
                    | TypeKind::MethodParameter => self.string_constant(),
                    _ if self.program.is_reference(inner) => self.allocate(inner, depth),
                    _ => self.boxed_value(inner, depth),
                }
                .viewed_as(ty)
            }
            _ => {
                let variant = self.variant_of(ty);
                let implementations = self.implementations(variant);
                let exact = self.choices.pick(&implementations).unwrap_or(ty);
                self.instance(exact, depth).viewed_as(ty)
            }
        }
    }

    /// A new object of exactly this class, or a box of this struct.
    pub(super) fn instance(&mut self, exact: Ty, depth: u32) -> Expr {
        if self.program.is_reference(exact) {
            self.construct(exact, depth)
        } else {
            self.boxed_value(exact, depth)
        }
    }

    fn boxed_value(&mut self, ty: Ty, depth: u32) -> Expr {
        self.charge(ALLOCATION);
        self.spend(1);
        self.frame.effects += 1;
        self.frame.constructions += 1;
        let mut value = self.value(ty, depth);
        self.frame.constructions -= 1;
        if let Some(small) = ty.scalar().filter(|it| it.is_small() && value.ty != ty)
            && !self.uses(Feature::TruncatingBoxes, 1)
        {
            value = value.convert(small);
        }
        value.boxed(ty)
    }

    pub(super) fn new_box(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        self.affords(ALLOCATION).then(|| self.boxed_value(ty, depth))
    }

    pub(super) fn new_object(&mut self, constructor: MethodRef, arguments: Vec<Expr>) -> Expr {
        self.account_for_call(constructor.method);
        if self.program.is_reference(constructor.owner) {
            self.charge(ALLOCATION);
        }
        Expr::new(constructor.owner, ExprKind::New(constructor, arguments))
    }

    /// `newobj` of one of the program's classes or structs.
    pub(super) fn construct(&mut self, ty: Ty, depth: u32) -> Expr {
        let (constructor, arguments) = self.constructor_call(ty, depth);
        self.new_object(constructor, arguments)
    }

    pub(super) fn constructor_call(&mut self, ty: Ty, depth: u32) -> (MethodRef, Vec<Expr>) {
        let constructor = self.constructor(ty);
        self.frame.constructions += 1;
        let is_innermost = self.frame.constructions > MAX_CONSTRUCTIONS;
        let mut arguments = Vec::new();
        for parameter in self.parameters_of(constructor) {
            arguments.push(match parameter.ty {
                ty if is_innermost && ty.scalar().is_none() => self.default_value(ty),
                ty => self.value(ty, depth.min(1)),
            });
        }
        self.frame.constructions -= 1;
        (constructor, arguments)
    }

    fn constructor(&mut self, ty: Ty) -> MethodRef {
        let declared = self.as_declared(ty);
        let open = self.helper(Helper::Constructor(declared), |this| {
            let base = this.base_constructor(declared);
            let mut parameters: Vec<Ty> = match base {
                Some(base) => this.parameters_of(base).iter().map(|it| it.ty).collect(),
                None => vec![Ty::I32],
            };
            let members = this.members(declared);
            let own = members.iter().filter(|member| member.field.owner == declared);
            parameters.extend(own.map(|member| member.ty).filter(|&ty| !this.is_plain(ty)));
            let method =
                Method::new(declared, ".ctor", MethodKind::Instance, &parameters, Ty::VOID);
            this.define(method, |this| this.constructor_body(declared))
        });
        MethodRef { owner: ty, ..open }
    }

    /// The constructor of a base class, if that is one of the program's own.
    fn base_constructor(&mut self, ty: Ty) -> Option<MethodRef> {
        let base = self.base_of(ty).filter(|&base| self.program.definition(base).is_some())?;
        Some(self.constructor(base))
    }

    fn constructor_body(&mut self, ty: Ty) -> Block {
        let mut block = Block::new();
        let seed = self.parameter(0);
        let mut next_parameter = 1;
        if self.program.is_reference(ty) {
            let mut arguments = vec![self.this()];
            let constructor = if let Some(constructor) = self.base_constructor(ty) {
                next_parameter = self.program.methods[constructor.method].parameters.len();
                arguments
                    .extend((0..next_parameter).map(|index| self.parameter(index).into_value()));
                constructor
            } else {
                let base = self.base_of(ty).unwrap_or(Ty::OBJECT);
                self.library_method(base, ".ctor", MethodKind::Instance, &[], Ty::VOID)
            };
            block.push(Stmt::Evaluate(self.call(constructor, arguments)));
        }
        for (position, member) in self.members(ty).iter().enumerate() {
            if member.field.owner != ty {
                continue;
            }
            let value = self.seeded(member.ty, seed.load(), position).unwrap_or_else(|| {
                next_parameter += 1;
                self.parameter(next_parameter - 1).into_value()
            });
            self.spend(3);
            block.push(Stmt::Store(self.this().field(member.field, member.ty), value));
        }
        block
    }

    /// The value that a seed gives a plain type.
    pub(super) fn seeded(&mut self, ty: Ty, seed: Expr, position: usize) -> Option<Expr> {
        if let Some(scalar) = ty.scalar() {
            return Some(derive(seed, position, scalar));
        }
        self.is_plain(ty).then(|| {
            let constructor = self.constructor(ty);
            self.new_object(constructor, vec![derive(seed, position, Scalar::I32)])
        })
    }

    fn new_array(&mut self, ty: Ty, element: Ty, rank: u8) -> Expr {
        self.charge(ALLOCATION);
        self.frame.effects += 1;
        if self.is_plain(element) {
            let factory =
                self.helper(Helper::Factory(ty), |this| this.array_factory(ty, element, rank));
            let seed = self.number(Scalar::I32, 0);
            if !self.choices.one_in(4) {
                return self.call(factory, vec![seed]);
            }
        }
        let lengths = (0..rank).map(|_| Expr::int(self.array_length(rank) as i32)).collect();
        let mut block = Block::new();
        let array = self.save(Expr::new(ty, ExprKind::NewArray(lengths)), &mut block);
        self.spend(3);
        self.frame.constructions += 1;
        for _ in 0..MAX_CONSTRUCTIONS.saturating_sub(self.frame.constructions - 1) {
            let indices = (0..rank).map(|_| self.index(rank, 0)).collect();
            block.push(Stmt::Store(array.load().element(indices, element), self.value(element, 0)));
        }
        self.frame.constructions -= 1;
        array.into_value().after(block)
    }

    fn array_length(&mut self, rank: u8) -> u32 {
        self.choices.within(if rank == 1 { MIN_LENGTH..=MAX_LENGTH } else { 2..=3 })
    }

    /// A method that makes an array of plain elements from a seed, with a length that varies.
    fn array_factory(&mut self, ty: Ty, element: Ty, rank: u8) -> MethodId {
        let name = format!("NewArray{}", self.program.methods.len());
        let method = Method::new(self.main_class, &name, MethodKind::Static, &[Ty::I32], ty);
        self.define(method, |this| {
            let seed = this.parameter(0);
            let mut lengths: Vec<Expr> =
                (0..rank).map(|_| Expr::int(this.array_length(rank) as i32)).collect();
            if rank == 1 {
                let spare = seed.load().with(BinaryOp::And, (MAX_LENGTH - MIN_LENGTH).into());
                lengths[0] = spare.with(BinaryOp::Add, MIN_LENGTH.into());
            }
            let mut block = Block::new();
            let array = this.save(Expr::new(ty, ExprKind::NewArray(lengths)), &mut block);
            this.for_each_element(&array, &mut block, |this, place, counter| {
                let value = this.seeded(element, seed.load().binary(BinaryOp::Add, counter), 0);
                value.map(|value| Stmt::Store(place, value)).into_iter().collect()
            });
            block.push(Stmt::Return(Some(array.into_value())));
            block
        })
    }

    /// An object of a class that varies from call to call, so that every override gets to run.
    pub(super) fn varied_object(&mut self, ty: Ty) -> Option<Expr> {
        if self.is_open(ty) || self.program.definition(ty).is_none() {
            return None;
        }
        let factory = self.helper(Helper::Factory(ty), |this| {
            let name = format!("NewObject{}", this.program.methods.len());
            let method = Method::new(this.main_class, &name, MethodKind::Static, &[], ty);
            this.define(method, |this| this.object_factory(ty))
        });
        Some(self.call(factory, Vec::new()))
    }

    /// Makes each implementation in turn.
    fn object_factory(&mut self, ty: Ty) -> Block {
        let variant = self.variant_of(ty);
        let implementations = self.implementations(variant);
        let share = 1.0 / implementations.len() as f32;
        let mut arms: Vec<Block> = Vec::new();
        for &exact in &implementations {
            let object = self.nested(|site| site.repeats *= share, |this| this.instance(exact, 0));
            arms.push(vec![Stmt::Return(Some(object))]);
        }
        let last = arms.pop().unwrap_or_default();
        let turn = self.hidden_static(Ty::I32);
        let selector = turn.clone().assign(turn.into_value().with(BinaryOp::Add, 1));
        let selector =
            selector.with(BinaryOp::Remainder(Sign::Unsigned), implementations.len() as i64);
        self.spend(8);
        let switch = Stmt::Switch { selector, cases: (0..arms.len()).collect(), arms };
        [switch].into_iter().chain(last).collect()
    }
}
