//! The natives that deal in the addresses of methods: constructors, delegates and finalizers.

use tatsu_cil::Table;
use tatsu_types::ModuleId;

use crate::{Fault, Library, Outcome, Stop};

/// The code of a type's constructor without parameters, which takes an object or a box, or zero.
pub(super) fn default_constructor(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let ty = lib.guest.type_from_handle(args[0])?;
    match lib.types.method_taking(ty, ".ctor", &[]) {
        Ok(constructor) => lib.guest.method_address(constructor),
        Err(error) if error.is_missing() => Ok(0),
        Err(error) => Err(error.into()),
    }
}

/// A delegate without a target may have an instance method only if `Invoke` supplies `this`.
pub(super) fn check_unbound(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let types = lib.types;
    let method = lib.guest.method_at(args[1]).filter(|&method| !types.is_static(method));
    let Some(method) = method else { return Ok(0) };
    let invoke = types.method_named(lib.type_of(args[0])?, "Invoke")?;
    let count = |method| types.signature(method).map(|found| types.types(found.params).len());
    if count(method)? == count(invoke)? { Err(Fault::NullDelegateTarget.into()) } else { Ok(0) }
}

/// No finalizer ever runs. A program that has one and waits for it would go wrong silently, so
/// it is stopped instead.
pub(super) fn wait_for_finalizers(lib: &mut Library, _: &[u64]) -> Result<u64, Stop> {
    let types = lib.types;
    let mut programs = types.modules().filter(|&module| module != ModuleId::core());
    let has_finalizer = programs.any(|module| {
        let metadata = types.metadata(module);
        let mut methods = metadata.tokens(Table::MethodDef);
        methods.any(|method| metadata.method_name(method).is_ok_and(|name| name == "Finalize"))
    });
    let what = "System.GC::WaitForPendingFinalizers() in a program that has finalizers";
    if has_finalizer { Err(Outcome::missing_from_library(what).into()) } else { Ok(0) }
}
