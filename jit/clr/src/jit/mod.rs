//! `ICorJitCompiler`: what the runtime calls, from any of its threads.

mod clock;
mod compile;
mod identity;
mod publish;

use std::collections::HashSet;
use std::ffi::c_void;
use std::sync::OnceLock;

use tatsu_compiler::Options;

use self::clock::timed;
use self::compile::compile;
use self::publish::Published;
use crate::interface::{Body, JitInfo, JitResult, VERSION};
use crate::journal::{Entry, Journal, Refusal};

/// The exit code after a fault of the compiler's, when its checkers are on.
const FAULT_EXIT_CODE: i32 = 70;

/// An object with the runtime's interface for a JIT.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AnyJit(&'static &'static Interface);

#[repr(C)]
struct Interface {
    compile_method:
        extern "C-unwind" fn(AnyJit, JitInfo<'_>, &Body, u32, &mut u64, &mut u32) -> JitResult,
    shut_down: extern "C" fn(AnyJit, *const c_void),
    get_version: extern "C" fn(AnyJit, &mut [u8; 16]),
    set_target_os: extern "C" fn(AnyJit, u32),
}

/// How this process compiles.
pub struct Jit {
    pub options: Options,
    /// The only methods to compile.
    pub only: Option<HashSet<String>>,
    pub journal: Option<Journal>,
    /// Whether the journal says where each method is defined.
    pub records_definitions: bool,
    /// Finds RyuJIT, once the runtime has started it. With this, Tatsu passes on the methods that
    /// it declines by itself, and so can time them.
    pub get_ryujit: Option<extern "C" fn() -> AnyJit>,
}

static JIT: OnceLock<Jit> = OnceLock::new();

impl Jit {
    pub fn install(self) {
        assert!(JIT.set(self).is_ok(), "a process has one runtime");
    }

    fn compile(&self, jit: JitInfo<'_>, body: &Body, name: &str) -> Result<Published, Refusal> {
        if self.only.as_ref().is_some_and(|only| !only.contains(name)) {
            return Err(Refusal::Unsupported("not chosen".into()));
        }
        let outcome = compile(jit, body, self.options);
        if let (Err(Refusal::Fault(cause)), true) = (&outcome, self.options.check) {
            eprintln!(
                "error: {}: {cause}",
                identity::display_name(jit, body.method).unwrap_or_default()
            );
            // SAFETY: it only ends the process. `exit` would run the runtime's shutdown.
            unsafe { libc::_exit(FAULT_EXIT_CODE) };
        }
        outcome
    }
}

pub extern "C" fn tatsu_jit() -> AnyJit {
    extern "C" fn shut_down(_: AnyJit, _: *const c_void) {}
    extern "C" fn set_target_os(_: AnyJit, _: u32) {}
    extern "C" fn get_version(_: AnyJit, version: &mut [u8; 16]) {
        *version = VERSION;
    }
    static OBJECT: &Interface =
        &Interface { compile_method, shut_down, get_version, set_target_os };
    AnyJit(&OBJECT)
}

extern "C-unwind" fn compile_method(
    _: AnyJit,
    jit: JitInfo<'_>,
    body: &Body,
    flags: u32,
    address: &mut u64,
    size: &mut u32,
) -> JitResult {
    let settings = JIT.get().expect("the JIT is installed before the runtime starts");
    let needs_name =
        settings.journal.is_some() || settings.only.as_ref().is_some_and(|only| !only.is_empty());
    let name = needs_name
        .then(|| identity::display_name(jit, body.method).ok())
        .flatten()
        .unwrap_or_default();
    let mut attempt = || {
        let published = settings.compile(jit, body, &name)?;
        (*address, *size) = (published.address, published.size);
        Ok(())
    };
    let Some(journal) = &settings.journal else {
        return attempt().map_or(JitResult::SKIPPED, |()| JitResult::OK);
    };

    let (outcome, nanoseconds) = timed(attempt);
    let (result, ryujit_nanoseconds) = match (&outcome, settings.get_ryujit.map(|get| get())) {
        (Ok(()), _) => (JitResult::OK, 0),
        (Err(_), Some(ryujit)) => {
            timed(|| (ryujit.0.compile_method)(ryujit, jit, body, flags, address, size))
        }
        (Err(_), None) => (JitResult::SKIPPED, 0),
    };
    journal.write(&Entry {
        name,
        definition: settings
            .records_definitions
            .then(|| identity::definition(jit, body.method))
            .flatten(),
        refusal: outcome.err(),
        il_bytes: jit.il(body).len() as u32,
        code_bytes: if result == JitResult::OK { *size } else { 0 },
        nanoseconds,
        ryujit_nanoseconds,
    });
    result
}
