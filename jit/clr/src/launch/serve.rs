//! The application's process: installs the JIT, and then does what `dotnet` does.

use std::ffi::{CStr, CString, OsString, c_char, c_int, c_void};
use std::mem::transmute;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use tatsu_compiler::target::Target;
use tatsu_compiler::{OptLevel, Options};

use super::Orders;
use super::private_runtime::SHIM_NAME;
use crate::error::{ClrError, at};
use crate::jit::{AnyJit, Jit, tatsu_jit};
use crate::journal::Journal;

type GetJit = extern "C" fn() -> AnyJit;
/// `hostfxr_main_startupinfo(argc, argv, host, root, application)`
type Main = unsafe extern "C" fn(
    c_int,
    *const *const c_char,
    *const c_char,
    *const c_char,
    *const c_char,
) -> c_int;

/// Runs what an [`Application`](super::Application) has ordered, and gives its exit code.
pub fn serve(orders: &str, arguments: &[OsString]) -> Result<i32, ClrError> {
    let orders: Orders = serde_json::from_str(orders)?;
    jit(&orders)?.install();
    let slot = find(&orders.runtime.join(SHIM_NAME), c"TATSU_GET_JIT")?;
    // SAFETY: shim/lib.rs declares the variable with this type, and nothing reads it yet.
    unsafe { slot.cast::<GetJit>().write(tatsu_jit) };
    // SAFETY: the function has had this signature since .NET Core 2.1.
    let main = unsafe {
        transmute::<*mut c_void, Main>(find(&orders.resolver, c"hostfxr_main_startupinfo")?)
    };

    let (host, root) = (c_string(&orders.host), c_string(&orders.root));
    // The host library acts as `dotnet` when there is no assembly at this path.
    let no_application = c_string(orders.root.join("dotnet.dll"));
    let arguments: Vec<_> = arguments.iter().map(c_string).collect();
    let pointers: Vec<_> =
        [&host].into_iter().chain(&arguments).map(|text| text.as_ptr()).collect();
    restore_signals();
    // SAFETY: the strings outlive the call.
    Ok(unsafe {
        main(
            pointers.len() as c_int,
            pointers.as_ptr(),
            host.as_ptr(),
            root.as_ptr(),
            no_application.as_ptr(),
        )
    })
}

fn jit(orders: &Orders) -> Result<Jit, ClrError> {
    let mut options = Options::new(Target::LinuxX64, OptLevel::Full);
    options.check = orders.check;
    for option in &orders.options {
        options.apply(option.parse()?);
    }
    let mut jit =
        Jit { options, only: None, journal: None, records_definitions: false, get_ryujit: None };
    if let Some(list) = &orders.only {
        jit.only = Some(serde_json::from_slice(&std::fs::read(list).map_err(at(list))?)?);
    }
    if let Some((path, details)) = &orders.journal {
        jit.journal = Some(Journal::open(path).map_err(at(path))?);
        jit.records_definitions = details.definitions;
        if details.ryujit_times {
            let function = find(&orders.runtime.join("libclrjit.so"), c"getJit")?;
            // SAFETY: every JIT exports this function with this signature.
            jit.get_ryujit = Some(unsafe { transmute::<*mut c_void, GetJit>(function) });
        }
    }
    Ok(jit)
}

fn c_string(text: impl AsRef<std::ffi::OsStr>) -> CString {
    CString::new(text.as_ref().as_bytes()).expect("paths and arguments hold no null byte")
}

/// Loads a library for good, and gives the address of something that it exports.
fn find(library: &Path, name: &CStr) -> Result<*mut c_void, ClrError> {
    let path = c_string(library);
    // SAFETY: the strings end in null bytes, and the libraries are .NET's and our own.
    unsafe {
        let handle = libc::dlopen(path.as_ptr(), libc::RTLD_LAZY);
        let address = if handle.is_null() { handle } else { libc::dlsym(handle, name.as_ptr()) };
        if address.is_null() {
            return Err(ClrError::Load(
                CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned(),
            ));
        }
        Ok(address)
    }
}

/// Undoes what Rust's start-up code did. CoreCLR would take over its small signal stack.
fn restore_signals() {
    let no_stack =
        libc::stack_t { ss_sp: std::ptr::null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
    // SAFETY: these only go back to the defaults.
    unsafe {
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGPIPE] {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigaltstack(&no_stack, std::ptr::null_mut());
    }
}
