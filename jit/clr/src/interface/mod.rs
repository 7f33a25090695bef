//! `ICorJitInfo`, as .NET 10 has it on linux-x64.
//!
//! The runtime reports failures by C++ exceptions. Each call that may throw runs inside the
//! runtime's own trap and gives a `Result`, so no exception passes through the compiler.

mod constants;
mod layouts;

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

pub use constants::*;
pub use layouts::*;
use smallvec::SmallVec;
use tatsu_compiler::host::HostError;

/// The identifier of this revision of the interface, 7a8cbc56-9e19-4321-80b9-a0d2c578c945.
pub const VERSION: [u8; 16] = [
    0x56, 0xbc, 0x8c, 0x7a, 0x19, 0x9e, 0x21, 0x43, 0x80, 0xb9, 0xa0, 0xd2, 0xc5, 0x78, 0xc9, 0x45,
];

/// The runtime threw an exception, which it will throw again when RyuJIT asks the same.
#[derive(Clone, Copy, Debug)]
pub struct Thrown;

impl From<Thrown> for HostError {
    fn from(_: Thrown) -> HostError {
        HostError::Failed("the runtime threw an exception".into())
    }
}

/// The runtime's side of one compilation. Only the runtime makes one, as an argument.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct JitInfo<'a>(*const *const *const c_void, PhantomData<&'a ()>);

/// Calls the virtual method in a slot, with the types of the arguments as its signature.
macro_rules! call {
    ($this:ident, $slot:literal, ($($arg:ident: $ty:ty),*) -> $result:ty) => {
        // SAFETY: the runtime has checked `VERSION`, which fixes each slot's signature. Handles
        // come from the runtime alone, and outlive the compilation.
        unsafe {
            let code = *(*$this.0).add($slot);
            let code = std::mem::transmute::<*const c_void, unsafe extern "C-unwind" fn(JitInfo<'_>, $($ty),*) -> $result>(code);
            code($this, $($arg),*)
        }
    };
}

macro_rules! methods_that_throw {
    ($($slot:literal $visibility:vis $name:ident($($arg:ident: $ty:ty),*) -> $result:ty;)*) => {
        impl JitInfo<'_> {$(
            $visibility fn $name(self, $($arg: $ty),*) -> Result<$result, Thrown> {
                self.trap(move || call!(self, $slot, ($($arg: $ty),*) -> $result))
            }
        )*}
    };
}

macro_rules! methods_that_return {
    ($($slot:literal $visibility:vis $name:ident($($arg:ident: $ty:ty),*) -> $result:ty;)*) => {
        impl JitInfo<'_> {$(
            $visibility fn $name(self, $($arg: $ty),*) -> $result {
                call!(self, $slot, ($($arg: $ty),*) -> $result)
            }
        )*}
    };
}

// The names are those of corinfo.h and corjit.h.
methods_that_throw! {
    0x02 pub get_method_attribs(method: Method) -> MethodFlags;
    0x05 pub get_method_info(method: Method, out: &mut Body, context: Context) -> bool;
    0x08 pub can_inline(caller: Method, callee: Method) -> i32;
    0x0B pub can_tail_call(caller: Method, declared: Method, exact: Method, explicit: bool) -> bool;
    0x0D pub get_eh_info(method: Method, index: u32, out: &mut Clause) -> ();
    0x0F pub get_method_vtable_offset(method: Method, chunk: &mut u32, slot: &mut u32, relative: &mut bool) -> ();
    0x1F pub resolve_token(token: &mut ResolvedToken) -> ();
    0x20 pub find_sig(module: Module, token: u32, context: Context, out: &mut SigInfo) -> ();
    0x25 pub as_cor_info_type(class: Class) -> ModifiedType;
    0x29 print_class_name(class: Class, buffer: *mut u8, size: usize, needed: &mut usize) -> usize;
    0x2C get_class_assembly_name(class: Class) -> *const c_char;
    0x2F pub get_is_class_inited_flag_address(class: Class, out: &mut Constant, offset: &mut i32) -> bool;
    0x36 pub get_class_alignment_requirement(class: Class, for_doubles: bool) -> u32;
    0x37 get_class_gc_layout(class: Class, words: *mut u8) -> u32;
    0x3A get_type_layout(class: Class, nodes: *mut LayoutNode, count: &mut usize) -> u32;
    0x3C pub get_new_helper(class: Class, has_side_effects: &mut bool) -> RuntimeHelper;
    0x3D pub get_new_arr_helper(class: Class) -> RuntimeHelper;
    0x3E pub get_casting_helper(token: &ResolvedToken, throws: bool) -> RuntimeHelper;
    0x49 pub init_class(field: Field, method: Method, context: Context) -> InitFlags;
    0x4B pub get_builtin_class(class: BuiltinClass) -> Class;
    0x4F pub compare_types_for_cast(from: Class, to: Class) -> Certainty;
    0x59 pub get_array_rank(class: Class) -> u32;
    0x5C pub can_access_class(token: &ResolvedToken, caller: Method, out: &mut AccessFailure) -> u32;
    0x61 pub get_field_info(token: &ResolvedToken, caller: Method, usage: FieldUse, out: &mut FieldDetails) -> ();
    0x68 set_boundaries(method: Method, count: u32, mappings: *mut OffsetMapping) -> ();
    0x6D allocate_array(size: usize) -> *mut OffsetMapping;
    0x6F pub get_arg_next(argument: Argument) -> Argument;
    0x70 pub get_arg_type(signature: &SigInfo, argument: Argument, class: &mut Class) -> ModifiedType;
    0x79 print_method_name(method: Method, buffer: *mut u8, size: usize, needed: &mut usize) -> usize;
    0x7A get_method_name_from_metadata(method: Method, class: &mut *const c_char, namespace: usize, enclosing: usize, depth: usize) -> *const c_char;
    0x7C pub get_system_v_descriptor(class: Class, out: &mut Eightbytes) -> bool;
    0x81 pub get_helper_ftn(helper: RuntimeHelper, out: &mut Constant, method: Option<&mut Method>) -> ();
    0x82 pub get_function_entry_point(method: Method, out: &mut Constant, flags: u32) -> ();
    0x83 pub get_function_fixed_entry_point(method: Method, is_unsafe: bool, out: &mut Constant) -> ();
    0x89 pub embed_generic_handle(token: &ResolvedToken, parent: bool, caller: Method, out: &mut EmbeddedHandle) -> ();
    0x8A pub get_location_of_this_type(method: Method, out: &mut LookupKind) -> ();
    0x90 pub get_call_info(token: &ResolvedToken, constraint: Option<&ResolvedToken>, caller: Method, flags: CallFlags, out: &mut CallDetails) -> ();
    0x91 get_static_field_content(field: Field, out: &mut u64, size: u32, offset: u32, only_pinned: bool) -> bool;
    0x95 pub construct_string_literal(module: Module, token: u32, out: &mut u64) -> Indirection;
    0x98 pub get_delegate_ctor(constructor: Method, class: Class, target: Method, out: &mut DelegateArguments) -> Method;
    0xA0 alloc_mem(request: &mut CodeRequest) -> ();
    0xA1 pub reserve_unwind_info(is_funclet: bool, is_cold: bool, size: u32) -> ();
    0xA3 alloc_gc_info(size: usize) -> *mut u8;
    0xA4 pub set_eh_count(count: u32) -> ();
    0xA5 pub set_eh_info(index: u32, clause: &Clause) -> ();
    0xAC record_relocation(place: u64, writable: *mut u8, target: u64, kind: u16, addend: i32) -> ();
}

methods_that_return! {
    0x06 pub have_same_method_definition(first: Method, second: Method) -> bool;
    0x0E pub get_method_class(method: Method) -> Class;
    0x27 pub get_type_instantiation_argument(class: Class, index: u32) -> Class;
    0x28 pub get_method_instantiation_argument(method: Method, index: u32) -> Class;
    0x2A pub is_value_class(class: Class) -> bool;
    0x33 pub get_class_size(class: Class) -> u32;
    0x40 pub get_type_for_box(class: Class) -> Class;
    0x74 run_with_error_trap(function: extern "C-unwind" fn(*mut c_void), state: *mut c_void) -> bool;
    0x78 pub get_method_def_from_method(method: Method) -> u32;
    0xAD pub get_reloc_type_hint(address: u64) -> u16;
    0xAF get_jit_flags(out: &mut Request, size: u32) -> u32;
}

/// The memory for a method's code, which runs at another address than it is written at.
pub struct CodeBlock<'a> {
    pub address: u64,
    pub bytes: &'a mut [u8],
}

impl<'a> JitInfo<'a> {
    fn trap<F: FnOnce() -> R, R>(self, call: F) -> Result<R, Thrown> {
        extern "C-unwind" fn run<F: FnOnce() -> R, R>(state: *mut c_void) {
            // SAFETY: `trap` passes its own state, which nothing else uses meanwhile.
            let (call, result) = unsafe { &mut *state.cast::<(Option<F>, Option<R>)>() };
            *result = call.take().map(|call| call());
        }
        let mut state = (Some(call), None::<R>);
        self.run_with_error_trap(run::<F, R>, (&raw mut state).cast());
        state.1.ok_or(Thrown)
    }

    pub fn request(self) -> Request {
        let mut request = Request::default();
        self.get_jit_flags(&mut request, size_of::<Request>() as u32);
        request
    }

    pub fn il(self, body: &Body) -> &'a [u8] {
        if body.il_size == 0 {
            return &[];
        }
        // SAFETY: the runtime filled in `body`, and keeps the IL until the compilation ends.
        unsafe { std::slice::from_raw_parts(body.il as *const u8, body.il_size as usize) }
    }

    fn text(self, text: *const c_char) -> &'a str {
        // SAFETY: the runtime gives null, or a string in metadata that is loaded.
        let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
        text.and_then(|text| text.to_str().ok()).unwrap_or_default()
    }

    /// The name of the method's class, without its namespace, and its own.
    pub fn simple_names(self, method: Method) -> Result<(&'a str, &'a str), Thrown> {
        let mut class = null();
        let name = self.get_method_name_from_metadata(method, &mut class, 0, 0, 0)?;
        Ok((self.text(class), self.text(name)))
    }

    pub fn assembly_name(self, class: Class) -> Result<&'a str, Thrown> {
        Ok(self.text(self.get_class_assembly_name(class)?))
    }

    /// With its namespace and type arguments.
    pub fn class_name(self, class: Class) -> Result<String, Thrown> {
        printed(|buffer, size, needed| self.print_class_name(class, buffer, size, needed))
    }

    pub fn method_name(self, method: Method) -> Result<String, Thrown> {
        printed(|buffer, size, needed| self.print_method_name(method, buffer, size, needed))
    }

    /// For each word of a struct: 1 for a reference, 2 for a byref, and otherwise 0.
    pub fn gc_words(self, class: Class) -> Result<SmallVec<[u8; 32]>, Thrown> {
        let mut words = SmallVec::from_elem(0, self.get_class_size(class).div_ceil(8) as usize);
        self.get_class_gc_layout(class, words.as_mut_ptr())?;
        Ok(words)
    }

    /// The struct and its fields at every depth, in preorder, unless there is no room for them.
    pub fn layout_nodes(
        self,
        class: Class,
        room: &mut [LayoutNode],
    ) -> Result<Option<&[LayoutNode]>, Thrown> {
        let mut count = room.len();
        let status = self.get_type_layout(class, room.as_mut_ptr(), &mut count)?;
        Ok((status == 0).then(|| &room[..count]))
    }

    /// The value of a read-only static of at most eight bytes, once its class is initialised.
    pub fn static_bits(self, field: Field, size: u32) -> Result<Option<u64>, Thrown> {
        let mut bits = 0;
        Ok(self.get_static_field_content(field, &mut bits, size.min(8), 0, true)?.then_some(bits))
    }

    pub fn allocate_code(self, size: u32, clause_count: u32) -> Result<CodeBlock<'a>, Thrown> {
        const ALIGN_TO_16: u32 = 1;
        let mut request =
            CodeRequest { size, clause_count, alignment: ALIGN_TO_16, ..Default::default() };
        self.alloc_mem(&mut request)?;
        let start = request.writable as *mut u8;
        // SAFETY: the runtime has just set these bytes aside for the JIT alone.
        let bytes = unsafe {
            start.write_bytes(0, size as usize);
            std::slice::from_raw_parts_mut(start, size as usize)
        };
        Ok(CodeBlock { address: request.executable as u64, bytes })
    }

    /// Has the runtime fill in a 32-bit distance that is too large. It puts a jump in between,
    /// or compiles the method again with nothing taken to be near.
    pub fn relocate(
        self,
        code: &mut CodeBlock<'_>,
        offset: u32,
        target: u64,
        addend: i32,
    ) -> Result<(), Thrown> {
        let field = code.bytes[offset as usize..][..4].as_mut_ptr();
        self.record_relocation(code.address + u64::from(offset), field, target, RELATIVE_32, addend)
    }

    pub fn set_unwind_info(
        self,
        code: &CodeBlock<'_>,
        start: u32,
        end: u32,
        info: &[u8],
        kind: FuncletKind,
    ) -> Result<(), Thrown> {
        let (hot, cold, size, info) = (code.address, null_mut(), info.len() as u32, info.as_ptr());
        self.trap(|| {
            call!(self, 0xA2, (hot: u64, cold: *mut u8, start: u32, end: u32, size: u32, info: *const u8, kind: FuncletKind) -> ())
        })
    }

    pub fn set_gc_info(self, info: &[u8]) -> Result<(), Thrown> {
        let place = self.alloc_gc_info(info.len())?;
        // SAFETY: the runtime has just allocated that many bytes.
        unsafe { place.copy_from_nonoverlapping(info.as_ptr(), info.len()) };
        Ok(())
    }

    pub fn set_il_offsets(self, method: Method, mappings: &[OffsetMapping]) -> Result<(), Thrown> {
        let place = self.allocate_array(size_of_val(mappings))?;
        // SAFETY: the runtime has just allocated that many bytes, and will free them.
        unsafe { place.copy_from_nonoverlapping(mappings.as_ptr(), mappings.len()) };
        self.set_boundaries(method, mappings.len() as u32, place)
    }
}

fn printed(
    print: impl Fn(*mut u8, usize, &mut usize) -> Result<usize, Thrown>,
) -> Result<String, Thrown> {
    let mut buffer = vec![0; 256];
    loop {
        let mut needed = 0;
        let written = print(buffer.as_mut_ptr(), buffer.len(), &mut needed)?;
        if needed <= buffer.len() {
            return Ok(String::from_utf8_lossy(&buffer[..written]).into_owned());
        }
        buffer.resize(needed, 0);
    }
}
