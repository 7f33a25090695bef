//! The library that CoreCLR loads as its alternative JIT.
//!
//! The runtime runs inside the executable that holds the compiler. That executable loads this
//! library first, and leaves in it the function that gives the real JIT.

#![no_std]

use core::ffi::c_void;

#[unsafe(no_mangle)]
static mut TATSU_GET_JIT: Option<extern "C" fn() -> *const c_void> = None;

#[unsafe(no_mangle)]
extern "C" fn jitStartup(_host: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn getJit() -> *const c_void {
    // SAFETY: it is written once, before the runtime starts.
    unsafe { TATSU_GET_JIT }.map_or(core::ptr::null(), |get_jit| get_jit())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
