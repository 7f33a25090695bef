//! Variables, fields, elements, addresses and boxes.

use tatsu_cil::il::Primitive;
use tatsu_cil::sig::Type;
use tatsu_cil::{Op, Token};

use crate::body::Body;
use crate::names::definition_of;
use crate::value::{Kind, Value, bare, type_of};
use crate::{INVALID, Inexpressible, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Load,
    Store,
    Address,
}

fn access_of(op: Op) -> Option<Access> {
    use Op::*;
    Some(match op {
        LoadArg(_) | LoadLocal(_) | LoadField(_) | LoadStatic(_) | LoadIndirect(_)
        | LoadObject(_) | LoadElement(_) | LoadElementAny(_) => Access::Load,
        StoreArg(_) | StoreLocal(_) | StoreField(_) | StoreStatic(_) | StoreIndirect(_)
        | StoreObject(_) | StoreElement(_) | StoreElementAny(_) => Access::Store,
        LoadArgAddress(_)
        | LoadLocalAddress(_)
        | LoadFieldAddress(_)
        | LoadStaticAddress(_)
        | LoadElementAddress(_) => Access::Address,
        _ => return None,
    })
}

fn string_literal(text: &[u16]) -> String {
    let escape = |&unit: &u16| match u8::try_from(unit).map(char::from) {
        Ok(plain @ ' '..='~') if !"\"\\()".contains(plain) => plain.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", text.iter().map(escape).collect::<String>())
}

impl Body<'_> {
    pub fn memory_instruction(&mut self, op: Op) -> Result<()> {
        let Some(access) = access_of(op) else { return self.object_instruction(op) };
        let stored = (access == Access::Store).then(|| self.pop()).transpose()?;
        let (mut place, seen_as) = self.place(op)?;
        match stored {
            Some(value) => {
                let value = self.names.argument(value, &place.ty)?;
                self.statement(format!("{} = {value};", bare(&place.text)))?;
            }
            None if access == Access::Address => {
                place.ty = place.ty.by_ref();
                self.stack.push(place);
            }
            None => {
                let is_this = place.text == "this";
                let value = place.of_kind(if is_this { Kind::Stable } else { Kind::Changing });
                self.stack.push(
                    match seen_as.filter(|ty| ty.fixed_size().is_some_and(|it| it < 4)) {
                        Some(ty) if value.ty != Type::Bool => self.names.coerce(value, &ty)?,
                        _ => value,
                    },
                );
            }
        }
        Ok(())
    }

    /// The variable that `op` accesses, with the type that the instruction names.
    fn place(&mut self, op: Op) -> Result<(Value, Option<Type>)> {
        use Op::*;
        let in_frame =
            |name, ty: &Type| Value::new(name, ty.unmodified().clone()).of_kind(Kind::FrameAddress);
        let named = match op {
            LoadIndirect(it) | StoreIndirect(it) | LoadElement(it) | StoreElement(it) => {
                Some(type_of(it))
            }
            LoadObject(it)
            | StoreObject(it)
            | LoadElementAny(it)
            | StoreElementAny(it)
            | LoadElementAddress(it) => Some(self.names.resolve(it)?),
            _ => None,
        };
        let place = match (op, &named) {
            (LoadLocal(index) | StoreLocal(index) | LoadLocalAddress(index), _) => in_frame(
                format!("v{index}"),
                self.code.locals.get(usize::from(index)).ok_or(INVALID)?,
            ),
            (LoadArg(index) | StoreArg(index) | LoadArgAddress(index), _) => {
                let signature = &self.method.signature;
                match usize::from(index).checked_sub(signature.has_this.into()) {
                    Some(it) => {
                        in_frame(format!("a{index}"), signature.params.get(it).ok_or(INVALID)?)
                    }
                    None if op == LoadArg(0) => self.this()?,
                    None => return Err(Inexpressible("a store to `this`")),
                }
            }
            (LoadStatic(field) | StoreStatic(field) | LoadStaticAddress(field), _) => {
                let (owner, name, ty) = self.names.field(field)?;
                Value::new(self.qualify(&owner, &name)?, ty)
            }
            (LoadField(field) | StoreField(field) | LoadFieldAddress(field), _) => {
                self.field(field)?
            }
            (LoadIndirect(_) | StoreIndirect(_) | LoadObject(_) | StoreObject(_), Some(ty)) => {
                let address = self.pop()?;
                self.referent(address, ty)?
            }
            (_, named) => self.element(named.as_ref().ok_or(INVALID)?)?,
        };
        let is_captured =
            self.filter_depth > 0 && (place.kind == Kind::FrameAddress || place.text == "this");
        if is_captured && matches!(place.ty, Type::ByRef(_)) {
            return Err(Inexpressible("a byref in a filter"));
        }
        Ok((place, named))
    }

    fn this(&self) -> Result<Value> {
        let owner = self.names.resolve(self.method.owner)?;
        let is_class = self.names.on_stack(&owner) == Type::Object;
        Ok(Value::new("this", if is_class { owner } else { owner.by_ref() }))
    }

    /// A static member, by its simple name inside its own class.
    pub fn qualify(&self, owner: &Type, name: &str) -> Result<String> {
        let could_be_local = name.starts_with(['a', 's', 't', 'v']);
        let is_own = *owner == self.names.resolve(self.method.owner)? && !could_be_local;
        Ok(if is_own { name.to_owned() } else { format!("{}.{name}", self.names.ty(owner)?) })
    }

    /// An object, a struct or the struct at an address, as a member of `owner` is reached through.
    pub fn receiver(&self, value: Value, owner: &Type) -> Result<Value> {
        let is_address = matches!(self.names.on_stack(&value.ty), Type::ByRef(_) | Type::NativeInt);
        self.names.coerce(value, &if is_address { owner.clone().by_ref() } else { owner.clone() })
    }

    fn field(&mut self, field: Token) -> Result<Value> {
        let (container, (owner, name, ty)) = (self.pop()?, self.names.field(field)?);
        if definition_of(&owner).and_then(|it| self.names.library_base(it)) == Some("Enum") {
            return Err(Inexpressible("the field of an enum"));
        }
        let container = self.receiver(container, &owner)?;
        let kind =
            if container.kind == Kind::FrameAddress { container.kind } else { Kind::Changing };
        Ok(Value::new(format!("{}.{name}", container.text), ty).of_kind(kind))
    }

    /// Keeps the type that the address has if the instruction's differs only in name or sign.
    fn referent(&self, address: Value, ty: &Type) -> Result<Value> {
        let is_alike = |own: &Type| {
            self.names.on_stack(own) == self.names.on_stack(ty)
                && own.fixed_size() == ty.fixed_size()
        };
        let ty = match &address.ty {
            Type::ByRef(own) | Type::Pointer(own) if is_alike(own) => (**own).clone(),
            _ => ty.clone(),
        };
        Ok(Value { ty: ty.clone(), ..self.names.coerce(address, &ty.by_ref())? })
    }

    fn element(&mut self, named: &Type) -> Result<Value> {
        let [array, index] = self.pop_many()?;
        let (array, ty) = match array.ty {
            Type::Vector(own) => (array.text, (*own).clone()),
            // A cast would fail where the instruction does not, as `ldelem.u2` reads a `char[]`.
            _ => {
                let vector = self.names.ty(&named.clone().vector())?;
                (format!("Unsafe.As<{vector}>({})", array.text), named.clone())
            }
        };
        let index_type = self.names.on_stack(&index.ty);
        Ok(Value::new(format!("{array}[{}]", self.names.argument(index, &index_type)?), ty))
    }

    fn object_instruction(&mut self, op: Op) -> Result<()> {
        let names = self.names;
        match op {
            Op::LoadNull => {
                self.stack.push(Value::new("null", Type::Object).of_kind(Kind::Literal))
            }
            Op::LoadString(token) => {
                let text = string_literal(names.assembly.strings.get(token).ok_or(INVALID)?);
                self.stack.push(Value::new(text, Type::String).of_kind(Kind::Literal));
            }
            Op::LoadLength => {
                let array = self.pop()?;
                let text = if array.ty == Type::Object {
                    format!("((Array){})", array.text)
                } else {
                    array.text
                };
                self.push(text + ".Length", Type::Int32);
            }
            Op::LocalAlloc => {
                let (size, name) = (self.pop()?, self.temporary());
                let size = names.argument(size, &Type::Int32)?;
                self.statement(format!("byte* {name} = stackalloc byte[{size}];"))?;
                self.stack.push(Value::new(name, Type::UInt8.pointer()).of_kind(Kind::Stable));
            }
            Op::CopyBlock | Op::InitBlock => {
                let ([to, source, size], bytes) =
                    (self.pop_many()?, type_of(Primitive::UInt8).by_ref());
                let (name, source_type) =
                    if op == Op::CopyBlock { ("Copy", &bytes) } else { ("Init", &Type::UInt8) };
                let (to, source) =
                    (names.argument(to, &bytes)?, names.argument(source, source_type)?);
                let size = names.argument(size, &Type::UInt32)?;
                self.statement(format!("Unsafe.{name}BlockUnaligned({to}, {source}, {size});"))?;
            }
            Op::TypedRefType => {
                let reference = self.pop()?;
                self.push(format!("__reftype({})", reference.text), Type::Object);
            }
            Op::LoadToken(it)
            | Op::SizeOf(it)
            | Op::InitObject(it)
            | Op::CopyObject(it)
            | Op::NewArray(it)
            | Op::CastClass(it)
            | Op::IsInstance(it)
            | Op::Box(it)
            | Op::Unbox(it)
            | Op::UnboxAny(it)
            | Op::MakeTypedRef(it)
            | Op::TypedRefValue(it) => self.typed_instruction(op, names.resolve(it)?)?,
            _ => return Err(Inexpressible("an instruction")),
        }
        Ok(())
    }

    fn typed_instruction(&mut self, op: Op, ty: Type) -> Result<()> {
        let (names, name) = (self.names, self.names.ty(&ty)?);
        let as_object = |value| Ok(names.coerce(value, &Type::Object)?.text);
        let (text, ty) = match op {
            // A handle stands for its type, since `GetTypeFromHandle` is all that programs do with one.
            Op::LoadToken(_) => (format!("typeof({name})"), Type::Object),
            Op::SizeOf(_) => (format!("sizeof({name})"), Type::Int32),
            Op::InitObject(_) | Op::CopyObject(_) => {
                let source = matches!(op, Op::CopyObject(_)).then(|| self.pop()).transpose()?;
                let source = source.map(|it| self.referent(it, &ty)).transpose()?;
                let (target, value) =
                    (self.pop()?, source.as_ref().map_or("default", |it| bare(&it.text)));
                return self
                    .statement(format!("{} = {value};", bare(&self.referent(target, &ty)?.text)));
            }
            Op::NewArray(_) => {
                let length = self.pop()?;
                let length = if matches!(length.kind, Kind::Integer(..0)) {
                    self.save(length)?
                } else {
                    length
                };
                let length = names.argument(length.clone(), &names.on_stack(&length.ty))?;
                (format!("(new {})", names.array(&ty, &length)?), ty.vector())
            }
            Op::CastClass(_) | Op::UnboxAny(_) => {
                (format!("(({name}){})", as_object(self.pop()?)?), ty)
            }
            Op::IsInstance(_) if self.stack.last().is_some_and(|it| it.text == "null") => {
                return Ok(());
            }
            Op::IsInstance(_) if names.on_stack(&ty) == Type::Object => {
                (format!("({} as {name})", as_object(self.pop()?)?), ty)
            }
            Op::IsInstance(_) => {
                self.settle()?;
                (format!("({0} is {name} ? {0} : null)", as_object(self.pop()?)?), Type::Object)
            }
            Op::Box(_) => {
                (format!("((object){})", names.coerce(self.pop()?, &ty)?.text), Type::Object)
            }
            Op::Unbox(_) => (format!("Unsafe.Unbox<{name}>({})", self.pop()?.text), ty.by_ref()),
            Op::MakeTypedRef(_) => (
                format!("__makeref({})", names.coerce(self.pop()?, &ty.by_ref())?.text),
                Type::TypedRef,
            ),
            _ => (format!("__refvalue({}, {name})", self.pop()?.text), ty.by_ref()),
        };
        self.push(text, ty);
        Ok(())
    }
}
