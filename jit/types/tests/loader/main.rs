//! Loads small assemblies, written as CIL text, against the built-in core library.

mod casts;
mod dispatch;
mod generics;
mod layout;
mod layout_dotnet;
mod resolution;

use std::sync::Arc;

use tatsu_cil::{Module, text};
use tatsu_types::{Assembly, MethodId, ModuleId, Resolver, TypeId, TypeSystem};

fn assemble(source: &str) -> Vec<u8> {
    text::parse(source).and_then(|assembly| assembly.to_bytes()).unwrap()
}

struct Loaded {
    types: TypeSystem,
    module: ModuleId,
}

impl std::ops::Deref for Loaded {
    type Target = TypeSystem;

    fn deref(&self) -> &TypeSystem {
        &self.types
    }
}

fn load(source: &str) -> Loaded {
    load_with(source, 8, tatsu_corelib::resolver(Vec::new()))
}

fn load_with(source: &str, pointer_size: u32, resolver: Arc<Resolver>) -> Loaded {
    let types = TypeSystem::new(resolver, pointer_size);
    let module = Module::from_bytes(assemble(source)).unwrap();
    let module = types.add_assembly(&Assembly::new(module, "test.il"));
    Loaded { types, module }
}

impl Loaded {
    /// The type that .NET prints as `name`, with `<>` in place of the brackets around generic
    /// arguments. The namespaces of the core library are left out.
    fn ty(&self, name: &str) -> TypeId {
        if let Some(element) = name.strip_suffix("[]") {
            return self.array_of(self.ty(element));
        }
        if let Some(element) = name.strip_suffix("[,]") {
            return self.multi_array_of(self.ty(element), 2);
        }
        if let Some((generic, list)) = name.strip_suffix('>').and_then(|name| name.split_once('<'))
        {
            let mut depth = 0;
            let args = list.split(|character| {
                depth += i32::from(character == '<') - i32::from(character == '>');
                character == ',' && depth == 0
            });
            let args: Vec<TypeId> =
                args.collect::<Vec<_>>().iter().map(|arg| self.ty(arg)).collect();
            return self.instantiate(self.ty(&format!("{generic}`{}", args.len())), &args).unwrap();
        }
        self.find_type(self.module, "", name)
            .or_else(|_| self.find_type(ModuleId::core(), "System", name))
            .or_else(|_| self.find_type(ModuleId::core(), "System.Collections.Generic", name))
            .unwrap()
    }

    /// The method `Type::Name`.
    fn method(&self, name: &str) -> MethodId {
        let (owner, name) = name.split_once("::").unwrap();
        self.method_named(self.ty(owner), name).unwrap()
    }
}
