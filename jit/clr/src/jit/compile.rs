//! Compiles one method for the runtime, or says why not.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use tatsu_compiler::host::HostError;
use tatsu_compiler::{CompileError, Compiler, OptLevel, Options};

use super::publish::{Published, publish};
use crate::host::{Host, Memory, ROOT};
use crate::interface::{Body, JitFlags, JitInfo};
use crate::journal::Refusal;

/// The buffers that are not in use. Loading a type can run managed code, so even one thread may
/// be amid several compilations.
static IDLE: Mutex<Vec<Box<Buffers>>> = Mutex::new(Vec::new());

#[derive(Default)]
struct Buffers {
    compiler: Compiler,
    memory: Memory,
}

impl From<HostError> for Refusal {
    fn from(error: HostError) -> Refusal {
        Refusal::Unsupported(error.to_string())
    }
}

impl From<CompileError> for Refusal {
    fn from(error: CompileError) -> Refusal {
        match error {
            CompileError::Host { cause, .. } => cause.into(),
            CompileError::Unsupported { cause, .. } => Refusal::Unsupported(cause),
            CompileError::InvalidIl { cause, .. } => {
                Refusal::Unsupported(format!("invalid IL: {cause}"))
            }
            CompileError::Check { .. } => Refusal::Fault(error.to_string()),
        }
    }
}

pub fn compile(jit: JitInfo<'_>, body: &Body, options: Options) -> Result<Published, Refusal> {
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut buffers = idle().pop().unwrap_or_default();
    let outcome = catch_unwind(AssertUnwindSafe(|| compile_with(jit, body, options, &mut buffers)));
    let outcome = outcome.map_err(|_| Refusal::Fault("the compiler panicked".into()))?;
    idle().push(buffers);
    outcome
}

fn compile_with(
    jit: JitInfo<'_>,
    body: &Body,
    mut options: Options,
    buffers: &mut Buffers,
) -> Result<Published, Refusal> {
    let request = jit.request();
    if let Some(reason) = unsupported_request(request.flags) {
        return Err(Refusal::Unsupported(reason.into()));
    }
    if request.flags.intersects(JitFlags::MIN_OPTS | JitFlags::DEBUGGABLE) {
        options.level = OptLevel::Min;
    }
    (options.interruptible_loops, options.handlers_hide_parent) = (true, true);
    let host = Host::new(jit, body, request, &mut buffers.memory)?;
    let method = buffers.compiler.compile(&host, ROOT, &options)?;
    host.verdict()?;
    Ok(publish(jit, &host, body, request.flags, &method)?)
}

fn unsupported_request(flags: JitFlags) -> Option<&'static str> {
    if flags.contains(JitFlags::IL_STUB) {
        Some("a stub that the runtime wrote")
    } else if flags.contains(JitFlags::CALLED_FROM_NATIVE) {
        Some("a method that native code calls")
    } else {
        (!JitFlags::all().contains(flags)).then_some("code for tiering, a profiler or a debugger")
    }
}
