//! Calls of every form, function pointers, and what a method does on entry.

use smallvec::SmallVec;
use tatsu_cil::Token;
use tatsu_cil::il::Op as Il;
use tatsu_cil::sig::CallingConvention;
use tatsu_corelib::{Fault, Outcome, is_in_library};
use tatsu_types::{Constrained, MethodId, Signature, TypeId, TypeSystem, WellKnown};

use super::stack::{Kind, Slot, Value};
use super::{Translator, invalid};
use crate::code::{
    CallSite, Callee, Destination, FRAME, Op, Passed, Place, Reg, Service, Shape, Transfer,
};
use crate::trap::{Result, Trap};
use crate::world::Member;

/// Classes and methods of the library whose results depend on the size of a pointer, even when
/// no native integer goes in or out.
const WIDTH_DEPENDENT: [&str; 7] = [
    "Unsafe",
    "MemoryMarshal",
    "Marshal",
    "IntPtr",
    "UIntPtr",
    "get_OffsetToStringData",
    "get_Is64BitProcess",
];

type Slots = SmallVec<[Slot; 8]>;

/// The slots of a signature's arguments, beginning with `this` if it has one.
fn argument_slots(types: &TypeSystem, signature: &Signature, this: Kind) -> Result<Slots> {
    if signature.convention == CallingConvention::VarArg {
        return Err(Fault::Varargs.into());
    }
    let mut slots = Slots::new();
    slots.extend((signature.has_this && !signature.explicit_this).then_some(this.into()));
    for &param in types.types(signature.params) {
        slots.push(Slot::of(types, param)?);
    }
    Ok(slots)
}

pub fn parameter_slots(types: &TypeSystem, method: MethodId) -> Result<Slots> {
    let this =
        if types.is_value_type(types.method_owner(method)) { Kind::ByRef } else { Kind::Object };
    argument_slots(types, &types.signature(method)?, this)
}

pub fn shape_of(types: &TypeSystem, signature: &Signature) -> Result<Shape> {
    let passed = |slot: Option<Slot>| match slot.map(|slot| slot.kind) {
        Some(Kind::Struct { size }) => Passed::Struct { size },
        kind => kind
            .and_then(|kind| kind.number(types.pointer_size()))
            .map_or(Passed::Nothing, Passed::Scalar),
    };
    let arguments = argument_slots(types, signature, Kind::Object)?.into_iter().map(Some);
    Ok([Slot::of_result(types, signature.result)?]
        .into_iter()
        .chain(arguments)
        .map(passed)
        .collect())
}

/// The error for calling a method that has neither IL nor a native implementation.
pub fn no_body(types: &TypeSystem, method: MethodId) -> Trap {
    if types.is_abstract(method) {
        return invalid("an abstract method is called directly");
    }
    let name = types.method_name(method);
    Outcome::Missing(format!("{name} is a P/Invoke or internal call that Tatsu does not provide"))
        .into()
}

impl Translator<'_, '_> {
    fn resolve_method(&mut self, token: Token) -> Result<MethodId> {
        let types = self.types;
        let method = types.resolve_method(self.scope, token)?;
        let owner = types.method_owner(method);
        if is_in_library(types, method) {
            let names = [types.simple_type_name(owner).1, types.simple_method_name(method)];
            if names.iter().any(|name| WIDTH_DEPENDENT.contains(name)) {
                self.observe_width();
            }
        }
        Ok(if self.prefixes.read_only { types.read_only_form(method) } else { method })
    }

    pub(super) fn prologue(&mut self) -> Result<()> {
        let (types, method) = (self.types, self.code.method);
        let owner = types.method_owner(method);
        self.receive_arguments();
        // An instance of a class proves that a constructor has already triggered its initializer.
        let may_be_first_use = types.is_static(method)
            || types.is_value_type(owner)
            || types.is_interface(owner)
            || types.simple_method_name(method) == ".ctor";
        if may_be_first_use && !types.is_before_field_init(owner) {
            self.initialize(owner)?;
        }
        let Some(lock) = self.lock else { return Ok(()) };
        if types.is_static(method) {
            self.push_type_handle(owner)?;
            self.call_library(WellKnown::Type, "GetTypeFromHandle")?;
        } else {
            self.load_variable(self.variables.argument(0)?)?;
        }
        let object = self.pop_as(Kind::Object)?;
        self.move_(lock, object);
        self.push_copy(Kind::Object, lock);
        self.call_library(WellKnown::Monitor, "Enter")
    }

    /// Releases the lock, if the method is synchronized.
    pub(super) fn unlock(&mut self) -> Result<()> {
        let Some(lock) = self.lock else { return Ok(()) };
        self.push_copy(Kind::Object, lock);
        self.call_library(WellKnown::Monitor, "Exit")
    }

    pub(super) fn initialize(&mut self, ty: TypeId) -> Result<()> {
        if self.types.class_constructor(ty)?.is_some() {
            let class = self.world.class_id(ty)?;
            self.transfer(Transfer::Initialize { class });
        }
        Ok(())
    }

    /// Calls the first method of that name.
    fn call_library(&mut self, class: WellKnown, name: &str) -> Result<()> {
        self.call_directly(self.types.method_named(self.types.well_known(class), name)?)
    }

    fn call_directly(&mut self, method: MethodId) -> Result<()> {
        let slots = parameter_slots(self.types, method)?;
        self.invoke(Callee::Direct(method), &slots, self.types.signature(method)?.result)
    }

    /// Applies `constrained.` to a static method. `None` if that has no single implementation.
    fn static_target(&mut self, token: Token) -> Result<Option<MethodId>> {
        let method = self.resolve_method(token)?;
        let Some(constraint) = self.prefixes.constrained else { return Ok(Some(method)) };
        if !self.types.is_static(method) {
            return Err(invalid("constrained. needs callvirt for an instance method"));
        }
        match self.types.resolve_virtual(self.resolve_type(constraint)?, method) {
            Ok(target) => Ok(Some(target)),
            Err(error) => {
                self.transfer(Transfer::Raise(Fault::of_load_error(&error).ok_or(error)?));
                self.is_open = false;
                Ok(None)
            }
        }
    }

    pub(super) fn call(&mut self, token: Token) -> Result<()> {
        self.static_target(token)?.map_or(Ok(()), |method| self.call_directly(method))
    }

    pub(super) fn call_virtual(&mut self, token: Token) -> Result<()> {
        let (types, method) = (self.types, self.resolve_method(token)?);
        if types.is_static(method) {
            return Err(invalid("callvirt names a static method"));
        }
        let signature = types.signature(method)?;
        let depth = self.stack.len().checked_sub(types.types(signature.params).len() + 1);
        let depth = depth.ok_or_else(|| invalid("the stack is empty"))?;
        if let Some(constraint) = self.prefixes.constrained {
            let ty = self.resolve_type(constraint)?;
            if let Constrained::Direct(target) = types.resolve_constrained(ty, method)? {
                return self.call_directly(target);
            }
            let home = self.stack[depth].home;
            let value = self.coerce(self.stack[depth], Kind::ByRef)?;
            if types.is_value_type(ty) {
                self.service(Service::Box { to: home, value, ty });
            } else {
                self.emit(Op::Load { to: home, from: Place::at(value), width: self.world.pointer });
            }
            self.stack[depth] = Value { kind: Kind::Object, home, at: home };
        }
        let this = self.stack[depth];
        if types.is_virtual(method) && this.kind == Kind::Object {
            let slots = argument_slots(types, &signature, Kind::Object)?;
            return self.invoke(Callee::Virtual(method), &slots, signature.result);
        }
        if !types.is_sealed_target(method) {
            return Err(invalid("a virtual call needs an object"));
        }
        let base = self.coerce(this, Kind::ByRef)?;
        self.emit(Op::Address { to: self.scratch(), of: Place::at(base) });
        self.call_directly(method)
    }

    pub(super) fn call_indirect(&mut self, token: Token) -> Result<()> {
        let signature = self.types.resolve_signature(self.scope, token)?;
        let pointer = self.pop_as(Kind::NativeInt)?;
        // Any pointer will do for `this`, since the signature does not say which class it is of.
        let slots = argument_slots(self.types, &signature, Kind::ByRef)?;
        let first =
            self.stack.len().checked_sub(slots.len()).and_then(|depth| self.stack.get(depth));
        let object_first = first.is_some_and(|value| value.kind == Kind::Object);
        let shape = shape_of(self.types, &signature)?;
        self.invoke(Callee::Indirect { pointer, shape, object_first }, &slots, signature.result)
    }

    pub(super) fn jump_to_method(&mut self, token: Token) -> Result<()> {
        let (types, method) = (self.types, self.resolve_method(token)?);
        let shape = |method| shape_of(types, &types.signature(method)?);
        if self.lock.is_some() || shape(method)? != shape(self.code.method)? {
            return Err(invalid("jmp leaves a synchronized method, or changes the signature"));
        }
        for index in 0..self.variables.arguments().len() {
            self.load_variable(self.variables.arguments()[index])?;
        }
        self.tail_call(Callee::Direct(method), &parameter_slots(types, method)?)
    }

    pub(super) fn new_object(&mut self, token: Token) -> Result<()> {
        let (types, constructor) = (self.types, self.resolve_method(token)?);
        if let Some(factory) = types.factory(constructor)? {
            return self.call_directly(factory);
        }
        let ty = types.method_owner(constructor);
        if types.is_static(constructor) || types.is_abstract_type(ty) {
            return Err(invalid("newobj names a static method or an abstract class"));
        }
        let (slot, this) = (Slot::of(types, ty)?, self.scratch());
        // The new value must not overlap the arguments, so it is built above them.
        let value = types.is_value_type(ty).then(|| {
            let size = slot.size(self.pointer_size());
            let top = self.temporaries_top;
            let to = Place { base: FRAME, offset: self.reserve(size) };
            self.temporaries_top = top;
            self.emit(Op::Zero { to, size });
            self.emit(Op::Address { to: this, of: to });
            to
        });
        if value.is_none() {
            // A class that cannot be laid out makes the method invalid.
            types.object_layout(ty)?;
            let class = self.world.class_id(ty)?;
            self.service(Service::New { to: this, class });
        }
        let mut arguments = self.pop_arguments(&parameter_slots(types, constructor)?[1..])?;
        arguments.insert(0, this);
        self.emit_call(Callee::Direct(constructor), arguments, Destination::Nowhere);
        match value {
            Some(place) => self.push_loaded(slot, place),
            None => self.push_copy(Kind::Object, this),
        }
        Ok(())
    }

    pub(super) fn load_function(&mut self, token: Token) -> Result<()> {
        if let Some(method) = self.static_target(token)? {
            let bits = self.world.member_handle(Member::Method(method));
            let to = self.push_quietly(Kind::NativeInt);
            self.emit(Op::Constant { to, bits });
        }
        Ok(())
    }

    pub(super) fn load_virtual_function(&mut self, token: Token) -> Result<()> {
        let (method, object) = (self.resolve_method(token)?, self.pop_as(Kind::Object)?);
        let to = self.push_quietly(Kind::NativeInt);
        self.service(Service::VirtualFunction { to, object, method });
        Ok(())
    }

    fn invoke(&mut self, callee: Callee, slots: &[Slot], result: TypeId) -> Result<()> {
        let result = Slot::of_result(self.types, result)?;
        if self.prefixes.tail {
            if self.peek() != Some(Il::Return) {
                return Err(invalid("a tail call is not followed by ret"));
            }
            // Otherwise there is work left to do after the call, and .NET too ignores the prefix.
            if self.lock.is_none() && needs_no_conversion(result, self.result) {
                return self.tail_call(callee, slots);
            }
        }
        let is_indirect = matches!(callee, Callee::Indirect { .. });
        let arguments = self.pop_arguments(slots)?;
        let Some(slot) = result else {
            self.emit_call(callee, arguments, Destination::Nowhere);
            return Ok(());
        };
        let to = self.push(slot.kind);
        let is_struct = matches!(slot.kind, Kind::Struct { .. });
        let result = if is_struct { Destination::Temporary(to) } else { Destination::Register(to) };
        self.emit_call(callee, arguments, result);
        if is_indirect {
            self.narrow(to, to, slot);
        }
        Ok(())
    }

    fn tail_call(&mut self, callee: Callee, slots: &[Slot]) -> Result<()> {
        let arguments = self.pop_arguments(slots)?;
        self.check_exit()?;
        self.close_block();
        let structs = slots.iter().enumerate().filter_map(|(position, slot)| match slot.kind {
            Kind::Struct { size } => Some((position, size)),
            _ => None,
        });
        self.emit_call(callee, arguments, Destination::Caller(structs.collect()));
        Ok(())
    }

    fn pop_arguments(&mut self, slots: &[Slot]) -> Result<SmallVec<[Reg; 6]>> {
        let mut registers = SmallVec::from_elem(FRAME, slots.len());
        for (register, slot) in registers.iter_mut().zip(slots).rev() {
            let value = self.pop()?;
            *register = self.coerce(value, slot.kind)?;
            if let Kind::Struct { .. } = slot.kind {
                *register = value.home;
                self.emit(Op::Address { to: value.home, of: value.place() });
            }
        }
        Ok(registers)
    }

    fn emit_call(&mut self, callee: Callee, arguments: SmallVec<[Reg; 6]>, result: Destination) {
        self.transfer(Transfer::Call { site: self.code.calls.len() as u32 });
        self.code.calls.push(CallSite { callee, arguments, result });
    }
}

/// Whether a callee's result can serve as its caller's as it is.
fn needs_no_conversion(callee: Option<Slot>, caller: Option<Slot>) -> bool {
    callee == caller || callee.map(|slot| Slot::from(slot.kind)) == caller
}
