//! Calls of every kind, and the library methods that C# spells as properties and operators.

use tatsu_cil::flags::MethodFlags;
use tatsu_cil::sig::{MethodSig, Type};
use tatsu_cil::{Op, Token};

use crate::body::Body;
use crate::names::Callee;
use crate::value::{Kind, Value, bare};
use crate::{INVALID, Inexpressible, Result};

impl Body<'_> {
    /// Whether `op` is one of these.
    pub fn call_instruction(&mut self, op: Op) -> Result<bool> {
        match op {
            Op::Call(method) | Op::CallVirtual(method) => {
                self.call(self.names.callee(method)?, op == Op::CallVirtual(method))?
            }
            Op::NewObject(method) => {
                let object = self.construct(&self.names.callee(method)?)?;
                self.stack.push(object);
            }
            Op::JumpToMethod(method) => {
                for index in 0..self.method.signature.call_shape().arguments {
                    self.memory_instruction(Op::LoadArg(index as u16))?;
                }
                self.call(self.names.callee(method)?, false)?;
                self.return_statement()?;
            }
            Op::LoadFunction(method) | Op::LoadVirtualFunction(method) => {
                if op == Op::LoadVirtualFunction(method) {
                    self.settle()?;
                    self.pop()?;
                }
                self.function(method)?;
            }
            Op::CallIndirect(site) => {
                let signature = self.names.assembly.call_sites.get(site).ok_or(INVALID)?;
                // C# evaluates the pointer first.
                self.settle()?;
                let pointer = self.pop()?;
                let pointer =
                    self.names.coerce(pointer, &Type::FunctionPointer(signature.clone().into()))?;
                let arguments = self.arguments(signature)?.join(", ");
                self.finish_call(format!("{}({arguments})", pointer.text), &signature.return_type)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn function(&mut self, method: Token) -> Result<()> {
        let Callee { owner, name, signature, .. } = self.names.callee(method)?;
        // Only a delegate can be made of an instance method, and its constructor ignores the text.
        let ty = Type::FunctionPointer(signature.into());
        let text = match self.names.ty(&ty) {
            Ok(pointer) => format!("(({pointer})&{})", self.qualify(&owner, &name)?),
            Err(_) => String::new(),
        };
        self.stack.push(Value::new(text, ty).of_kind(Kind::Function(method)));
        Ok(())
    }

    fn arguments(&mut self, signature: &MethodSig) -> Result<Vec<String>> {
        let first = self.stack.len().checked_sub(signature.params.len()).ok_or(INVALID)?;
        let values = self.stack.split_off(first).into_iter();
        values.zip(&signature.params).map(|(value, ty)| self.names.argument(value, ty)).collect()
    }

    fn construct(&mut self, Callee { owner, signature, .. }: &Callee) -> Result<Value> {
        let name = self.names.ty(owner)?;
        let is_delegate = signature.params == [Type::Object, Type::NativeInt];
        let text = match (owner, self.stack.last().map(|it| it.kind)) {
            (_, Some(Kind::Function(method))) if is_delegate => {
                let ([target, _], method) = (self.pop_many()?, self.names.callee(method)?);
                let holder = match method.signature.has_this {
                    true => self.names.coerce(target, &method.owner)?.text,
                    false => self.names.ty(&method.owner)?,
                };
                format!("new {name}({holder}.{})", method.name)
            }
            (Type::Array(array), _) if signature.params.len() == array.rank as usize => {
                let lengths = self.arguments(signature)?.join(", ");
                format!("(new {})", self.names.array(&array.element, &lengths)?)
            }
            _ => format!("new {name}({})", self.arguments(signature)?.join(", ")),
        };
        Ok(Value::new(text, owner.clone()))
    }

    /// A constructor that is called on a struct's address, or by a derived class's constructor.
    fn initialise(&mut self, callee: &Callee) -> Result<()> {
        if self.names.on_stack(&callee.owner) != Type::Object {
            let (value, target) = (self.construct(callee)?, self.pop()?);
            let target = self.receiver(target, &callee.owner)?;
            return self.statement(format!("{} = {};", target.text, value.text));
        }
        let (arguments, target) = (self.arguments(&callee.signature)?, self.pop()?);
        if target.text != "this" || self.method.name != ".ctor" {
            return Err(Inexpressible("a second call of a constructor"));
        } else if !arguments.is_empty() {
            if !self.lines.is_empty() {
                return Err(Inexpressible("statements before a base class's constructor"));
            }
            let is_own = callee.definition.is_some_and(|it| it.owner == self.method.owner);
            self.base_call =
                format!(" : {}({})", if is_own { "this" } else { "base" }, arguments.join(", "));
        }
        Ok(())
    }

    fn call(&mut self, callee: Callee, is_virtual: bool) -> Result<()> {
        let constraint = self.constraint.take().map(|it| self.names.resolve(it)).transpose()?;
        let Callee { owner, name, signature, definition } = &callee;
        if name == ".ctor" {
            return self.initialise(&callee);
        } else if name == "GetTypeFromHandle" {
            self.stack.last_mut().ok_or(INVALID)?.ty = signature.return_type.clone();
            return Ok(());
        }
        let mut arguments = self.arguments(signature)?;
        let member = match (signature.has_this, constraint) {
            (false, constraint) => self.qualify(constraint.as_ref().unwrap_or(owner), name)?,
            (true, Some(ty)) => {
                let address = self.pop()?;
                let variable =
                    Value { ty: ty.clone(), ..self.names.coerce(address, &ty.clone().by_ref())? };
                let is_class = self.names.on_stack(&ty) == Type::Object;
                format!(
                    "{}.{name}",
                    if is_class { self.names.coerce(variable, owner)? } else { variable }.text
                )
            }
            (true, None) => {
                let (receiver, is_class) =
                    (self.pop()?, self.names.on_stack(owner) == Type::Object);
                let bypasses_dispatch = is_class
                    && !is_virtual
                    && definition.is_some_and(|it| it.flags.contains(MethodFlags::VIRTUAL));
                match bypasses_dispatch {
                    false => format!("{}.{name}", self.receiver(receiver, owner)?.text),
                    true if receiver.text == "this" && receiver.ty != *owner => {
                        format!("base.{name}")
                    }
                    true => return Err(Inexpressible("a direct call of a virtual method")),
                }
            }
        };
        let holder = &member[..member.len() - name.len()];
        let object = holder.trim_end_matches('.');
        let is_array = matches!(owner, Type::Array(_));
        let text = match (name.as_str(), &arguments[..]) {
            _ if definition.is_some() => format!("{member}({})", arguments.join(", ")),
            ("Get" | "Address", _) if is_array => format!("{object}[{}]", arguments.join(", ")),
            ("get_Chars" | "get_Item", _) => format!("{object}[{}]", arguments.join(", ")),
            ("Set", _) | ("set_Item", _) if is_array || name != "Set" => {
                let value = arguments.pop().ok_or(INVALID)?;
                format!("{object}[{}] = {value}", arguments.join(", "))
            }
            ("op_Equality", [left, right]) => format!("(({left}) == ({right}))"),
            ("op_Inequality", [left, right]) => format!("(({left}) != ({right}))"),
            (_, []) if name.starts_with("get_") => format!("{holder}{}", &name[4..]),
            (_, [value]) if name.starts_with("set_") => format!("{holder}{} = {value}", &name[4..]),
            _ => format!("{member}({})", arguments.join(", ")),
        };
        self.finish_call(text, &signature.return_type)
    }

    fn finish_call(&mut self, text: String, result: &Type) -> Result<()> {
        match result.unmodified() {
            Type::Void => self.statement(format!("{};", bare(&text)))?,
            result => self.push(text, result.clone()),
        }
        Ok(())
    }
}
