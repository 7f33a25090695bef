//! Keeps the common cases of the helpers in the guest.
//!
//! They are written once, in CIL, and compiled for the target like any method. A run that checks
//! the compiler or stresses the collector goes without them, because it is the calls into the
//! runtime that poison registers and collect.

use std::sync::{Arc, LazyLock};

use tatsu_cil::{Module, text};
use tatsu_compiler::host::Helper;
use tatsu_compiler::{OptLevel, Options};
use tatsu_types::{Assembly, MethodId, ModuleId, WellKnown};

use super::Process;
use crate::failure::Result;
use crate::heap::{Header, OBJECT_ALIGNMENT, Shape};
use crate::machine::Memory;
use crate::thunks;

/// How much of the heap the guest may allocate between two calls of the runtime. It is zeroed
/// just before, so it should fit in the processor's first cache.
const WINDOW_SIZE: u64 = 16 << 10;

/// A window with less room than this is replaced.
const MINIMUM_WINDOW_ROOM: u64 = 1 << 10;

/// The largest length and element size whose product the guest computes.
const MAX_FACTOR: u64 = 0x7fff;

/// A size that fits no window, and does not overflow when it is added to an address.
pub const SLOW_SIZE: u64 = 0x3fff_0000;

static ASSEMBLY: LazyLock<Arc<Assembly>> = LazyLock::new(|| {
    let mut source = include_str!("fast_paths.il").replace("$MaxFactor", &MAX_FACTOR.to_string());
    source = source.replace("$NullPagesEnd", &Memory::NULL_PAGES_END.to_string());
    for field in Header::ALL {
        source = source.replace(&format!("${field:?} "), &format!("{} ", field.offset()));
    }
    let image = text::parse(&source).and_then(|assembly| assembly.to_bytes());
    Assembly::new(image.and_then(Module::from_bytes).expect("the text is valid"), "the runtime")
});

#[derive(Clone, Copy)]
pub struct FastPaths {
    module: ModuleId,
    /// The addresses of the window's two ends.
    window_next: u64,
    window_end: u64,
    /// The table of casts for every type that has not been cast to.
    pub unknown_casts: u64,
}

impl Process<'_> {
    pub(super) fn enable_fast_paths(&mut self) -> Result<()> {
        let module = self.types.add_assembly(&ASSEMBLY);
        let state = self.types.find_type(module, "", "State")?;
        let base = self.static_fields(state)?;
        let types = self.types;
        let field = |name| -> Result<u64> {
            Ok(base + u64::from(types.field_offset(types.field_named(state, name)?)?))
        };
        let (window_next, window_end) = (field("Next")?, field("End")?);
        let unknown_casts = self.tables.add(&mut self.data, 0)?;
        self.fast_paths = Some(FastPaths { module, window_next, window_end, unknown_casts });
        let string = self.type_pointer(types.well_known(WellKnown::String))?;
        Ok(self.memory.write_pointer(field("StringType")?, string)?)
    }

    /// The code to call for the helper or native method with this name, given the runtime's `stub`.
    pub(super) fn with_fast_path(
        &mut self,
        name: impl FnOnce() -> String,
        stub: u64,
    ) -> Result<u64> {
        let Some(FastPaths { module, .. }) = self.fast_paths else { return Ok(stub) };
        let (types, name) = (self.types, name());
        let find = |class| types.method_named(types.find_type(module, "", class)?, &name);
        let Ok(fast) = find("Fast") else { return Ok(stub) };
        if let Ok(slow) = find("Slow") {
            self.set_code(self.host.handle(slow)?, stub)?;
        }
        if let Ok(direct) = find("Direct") {
            let code = self.direct_call(helper_function(&name))?.unwrap_or(stub);
            self.set_code(self.host.handle(direct)?, code)?;
        }
        let fast = self.host.handle(fast)?;
        let compiled =
            self.run_compiler(fast, &Options::new(self.convention.target, OptLevel::Full))?;
        let code = self.place(fast, compiled)?;
        self.set_code(fast, code).and(Ok(code))
    }

    /// Code that goes straight to a C `function` of this process, if the guest can call one.
    pub(super) fn direct_call(&mut self, function: Option<*const ()>) -> Result<Option<u64>> {
        let is_possible =
            self.fast_paths.is_some() && self.engine.can_call_host(self.convention.target);
        let Some(function) = function.filter(|_| is_possible) else { return Ok(None) };
        Ok(Some(self.text.allocate_copy(&thunks::jump_to_host(function))?))
    }

    /// The helper that `method` is the fast path of, for when another fast path jumps to it.
    pub(super) fn helper_behind(&self, method: MethodId) -> Option<Helper> {
        let is_fast_path = self.types.method_token(method)?.0 == self.fast_paths?.module;
        let name = is_fast_path.then(|| self.types.simple_method_name(method))?;
        Helper::ALL.iter().copied().find(|helper| format!("{helper:?}") == name)
    }

    /// Lets the guest allocate and measure objects of `class` by itself.
    pub(super) fn describe_allocation(&mut self, class: u64, shape: &Shape) -> Result<()> {
        if let Some(array) = shape.array.filter(|array| array.has_bounds) {
            Header::Rank.write(&self.memory, class, array.rank.into())?;
        }
        if self.fast_paths.is_none() {
            return Ok(());
        }
        if let Some(array) = shape.array {
            let element = self.type_pointer(array.element)?;
            Header::Element.write(&self.memory, class, element)?;
        }
        if shape.element_size > MAX_FACTOR {
            return Ok(());
        }
        // With a length, the guest adds the elements and rounds down.
        let size =
            if shape.has_length() { shape.base_size + OBJECT_ALIGNMENT } else { shape.extent(0) };
        Header::ElementSize.write(&self.memory, class, shape.element_size)?;
        Header::Size.write(&self.memory, class, size.min(SLOW_SIZE))
    }

    pub(super) fn refill_window(&mut self) -> Result<()> {
        let Some(FastPaths { window_next, window_end, .. }) = self.fast_paths else {
            return Ok(());
        };
        let room = self.memory.read_pointer(window_end)? - self.memory.read_pointer(window_next)?;
        if room < MINIMUM_WINDOW_ROOM
            && let Some(start) = self.heap.allocate(WINDOW_SIZE)?
        {
            self.memory.write_pointer(window_next, start)?;
            self.memory.write_pointer(window_end, start + WINDOW_SIZE)?;
        }
        Ok(())
    }

    /// Takes the window back, before its memory becomes old space.
    pub(super) fn close_window(&self) -> Result<()> {
        let Some(FastPaths { window_next, window_end, .. }) = self.fast_paths else {
            return Ok(());
        };
        self.memory.write_pointer(window_next, 0)?;
        Ok(self.memory.write_pointer(window_end, 0)?)
    }

    /// Lets the guest answer by itself whether an object of `from` is an instance of `to`.
    pub(super) fn remember_cast(&mut self, from: u64, to: u64, answer: bool) -> Result<()> {
        let Some(FastPaths { unknown_casts, .. }) = self.fast_paths else { return Ok(()) };
        let mut table = Header::Casts.read(&self.memory, to)?;
        if table == unknown_casts {
            table = self.tables.add(&mut self.data, 0)?;
            Header::Casts.write(&self.memory, to, table)?;
        }
        self.tables.set(table, from, if answer { u64::MAX } else { 1 })
    }
}

/// The C library's function for the helper with this name, which takes the same arguments.
fn helper_function(name: &str) -> Option<*const ()> {
    match name {
        "MemoryMove" => Some(libc::memmove as _),
        "MemorySet" => Some(libc::memset as _),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use tatsu_corelib::Native;
    use tatsu_types::TypeSystem;

    use super::*;

    /// Fast paths are found by name, so a renamed helper or native method would quietly lose its own.
    #[test]
    fn every_fast_path_stands_in_for_something() {
        let types = TypeSystem::new(tatsu_corelib::resolver(Vec::new()), 8);
        let mut names: Vec<_> = Helper::ALL.iter().map(|helper| format!("{helper:?}")).collect();
        for class in ["Array", "Buffer", "RuntimeType", "String"] {
            let methods =
                types.methods(types.find_type(ModuleId::core(), "System", class).unwrap());
            let is_native = |&method: &MethodId| Native::find(&types, method).unwrap().is_some();
            let natives = methods.unwrap().into_iter().filter(is_native);
            names.extend(
                natives.map(|method| format!("{class}{}", types.simple_method_name(method))),
            );
        }
        let fast = types.find_type(types.add_assembly(&ASSEMBLY), "", "Fast").unwrap();
        for method in types.methods(fast).unwrap() {
            let name = types.simple_method_name(method);
            assert!(names.iter().any(|known| known == name), "{name}");
        }
    }
}
