//! Every member of the core library that programs use.

use super::budget::{COLLECTION, PRINT};
use super::frame::Lifetime;
use super::numbers::convert;
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    pub(super) fn library_type(&mut self, ty: LibraryType) -> Ty {
        self.intern(TypeKind::Library(ty))
    }

    pub(super) fn library_method(
        &mut self,
        owner: Ty,
        name: &'static str,
        kind: MethodKind,
        parameters: &[Ty],
        result: Ty,
    ) -> MethodRef {
        self.helper(Helper::Library(owner, name, parameters.to_vec()), |this| {
            this.program.methods.push(Method::new(owner, name, kind, parameters, result))
        })
    }

    /// Calls a static method, whose overload `arguments` pairs with the values.
    fn call_static<const N: usize>(
        &mut self,
        owner: LibraryType,
        name: &'static str,
        arguments: [(Ty, Expr); N],
        result: Ty,
    ) -> Expr {
        let owner = self.library_type(owner);
        let (parameters, values): (Vec<Ty>, Vec<Expr>) = arguments.into_iter().unzip();
        let method = self.library_method(owner, name, MethodKind::Static, &parameters, result);
        self.call(method, values)
    }

    pub(super) fn write(&mut self, text: &str) -> Stmt {
        let arguments = [(Ty::STRING, Expr::string(text))];
        Stmt::Evaluate(self.call_static(LibraryType::Console, "Write", arguments, Ty::VOID))
    }

    pub(super) fn write_line(&mut self, ty: Ty, value: Expr) -> Stmt {
        Stmt::Evaluate(self.call_static(LibraryType::Console, "WriteLine", [(ty, value)], Ty::VOID))
    }

    /// Prints a value through any of the overloads.
    pub(super) fn print(&mut self) -> Option<Stmt> {
        self.buy(PRINT)?;
        if self.choices.one_in(8) {
            let text = self.method().name.clone();
            return Some(self.write_line(Ty::STRING, Expr::string(&text)));
        }
        let ty = match self.scalar_type() {
            Scalar::Char => {
                let letter =
                    self.number(Scalar::I32, 1).with(BinaryOp::And, 15).with(BinaryOp::Add, 97);
                return Some(self.write_line(Scalar::Char.ty(), letter));
            }
            ty if ty.is_float() && !self.uses(Feature::FloatPrinting, 1) => Scalar::I64,
            ty if ty.is_native() || (ty.is_small() && ty != Scalar::Bool) => Scalar::I32,
            ty => ty,
        };
        let value = self.scalar(ty, 1);
        Some(self.write_line(ty.ty(), value))
    }

    pub(super) fn collect(&mut self) -> Option<Stmt> {
        self.buy(COLLECTION)?;
        Some(Stmt::Evaluate(self.call_static(LibraryType::Gc, "Collect", [], Ty::VOID)))
    }

    pub(super) fn math(&mut self, ty: Scalar, depth: u32) -> Option<Expr> {
        let operand = ty.ty();
        Some(match ty {
            Scalar::F64 | Scalar::F32 => {
                let names = ["Abs", "Sqrt", "Floor", "Ceiling"];
                let name = if ty == Scalar::F64 { self.choices.among(names) } else { "Abs" };
                let arguments = [(operand, self.number(ty, depth))];
                self.call_static(LibraryType::Math, name, arguments, operand)
            }
            Scalar::I32 | Scalar::I64 => {
                let name = self.choices.among(["Min", "Max"]);
                let arguments =
                    [(operand, self.number(ty, depth)), (operand, self.operand(ty, depth))];
                self.call_static(LibraryType::Math, name, arguments, operand)
            }
            _ => return None,
        })
    }

    pub(super) fn atomic(&mut self, depth: u32) -> Expr {
        let ty = if self.uses(Feature::Longs, 3) { Ty::I64 } else { Ty::I32 };
        let target = (self.by_ref(ty), self.address(ty, Lifetime::Frame, depth));
        match self.choices.among(["Add", "Exchange", "CompareExchange", "Increment", "Decrement"]) {
            name @ ("Increment" | "Decrement") => {
                self.call_static(LibraryType::Interlocked, name, [target], ty)
            }
            "CompareExchange" => self.compare_exchange(target.1, ty, depth),
            name => {
                let arguments = [target, (ty, self.value(ty, depth))];
                self.call_static(LibraryType::Interlocked, name, arguments, ty)
            }
        }
    }

    pub(super) fn atomic_reference(&mut self) -> Expr {
        let target = self.address(Ty::OBJECT, Lifetime::Frame, 1);
        self.compare_exchange(target, Ty::OBJECT, 1)
    }

    /// Compares with the value that is there half of the time, so that both outcomes occur.
    fn compare_exchange(&mut self, target: Expr, ty: Ty, depth: u32) -> Expr {
        let mut block = Block::new();
        let target = self.save(target, &mut block);
        let value = self.value(ty, depth);
        let expected = match self.choices.one_in(2) {
            true => target.load().referent(ty).into_value(),
            false => self.value(ty, 0),
        };
        let arguments = [(target.ty, target.into_value()), (ty, value), (ty, expected)];
        self.call_static(LibraryType::Interlocked, "CompareExchange", arguments, ty).after(block)
    }

    pub(super) fn string_length(&mut self, text: Expr) -> Expr {
        let method =
            self.library_method(Ty::STRING, "get_Length", MethodKind::Instance, &[], Ty::I32);
        self.call_as(method, Dispatch::Virtual, vec![text]).into()
    }

    pub(super) fn string_character(&mut self, text: Expr, index: Expr) -> Expr {
        let result = Scalar::Char.ty();
        let method =
            self.library_method(Ty::STRING, "get_Chars", MethodKind::Instance, &[Ty::I32], result);
        self.call_as(method, Dispatch::Virtual, vec![text, convert(index, Scalar::I32)]).into()
    }

    pub(super) fn string_query(&mut self, depth: u32) -> Expr {
        let text = self.object(Ty::STRING, depth);
        match self.choices.below(3) {
            0 => self.string_length(text),
            1 => {
                let index = self.index(1, depth);
                self.string_character(text, index)
            }
            _ => {
                let operands = [Ty::STRING; 2];
                let equals = self.library_method(
                    Ty::STRING,
                    "op_Equality",
                    MethodKind::Static,
                    &operands,
                    Ty::BOOL,
                );
                let other = self.value(Ty::STRING, depth);
                self.call(equals, vec![text, other])
            }
        }
    }

    pub(super) fn nullable_method(
        &mut self,
        ty: Ty,
        name: &'static str,
        parameters: &[Ty],
        result: Ty,
    ) -> MethodRef {
        self.library_method(ty, name, MethodKind::Instance, parameters, result)
    }

    pub(super) fn has_value(&mut self, nullable: Place) -> Expr {
        let method = self.nullable_method(nullable.ty, "get_HasValue", &[], Ty::BOOL);
        let address = self.address_of(nullable);
        self.call(method, vec![address])
    }

    pub(super) fn value_or_default(&mut self, nullable: Place) -> Expr {
        let method =
            self.nullable_method(nullable.ty, "GetValueOrDefault", &[], Ty::TYPE_PARAMETER);
        let address = self.address_of(nullable);
        self.call(method, vec![address])
    }

    pub(super) fn nullable_query(&mut self, depth: u32) -> Option<Expr> {
        let ty = self.choices.pick(&self.catalog.nullables)?;
        let of_number = self.program.types.inner(ty)?.scalar().is_some();
        let nullable = self.addressable(ty, Lifetime::Frame, depth);
        Some(if of_number && !self.choices.one_in(3) {
            self.value_or_default(nullable)
        } else {
            self.has_value(nullable)
        })
    }

    pub(super) fn type_from_handle(&mut self, handle: Expr) -> Expr {
        let [parameter, result] =
            [LibraryType::RuntimeTypeHandle, LibraryType::Type].map(|ty| self.library_type(ty));
        self.call_static(LibraryType::Type, "GetTypeFromHandle", [(parameter, handle)], result)
    }

    pub(super) fn type_of(&mut self, object: Expr) -> Expr {
        let result = self.library_type(LibraryType::Type);
        let method = self.library_method(Ty::OBJECT, "GetType", MethodKind::Instance, &[], result);
        self.call_as(method, Dispatch::Virtual, vec![object]).into()
    }

    pub(super) fn types_are_equal(&mut self, left: Expr, right: Expr) -> Condition {
        let arguments = [(left.ty, left), (right.ty, right)];
        Condition::NonZero(self.call_static(LibraryType::Type, "op_Equality", arguments, Ty::BOOL))
    }
}
