//! Any bytes as an assembly: an error or a result, but no panic, hang or runaway memory.

#![no_main]

use tatsu_cil::model::Assembly;
use tatsu_cil::{Module, Table, il, text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(module) = Module::from_bytes(input.to_vec()) else { return };
    // The compiler reads one method at a time, and goes on past those that are damaged.
    for method in module.tokens(Table::MethodDef) {
        let _ = (module.owner_of(method), module.method_signature(method));
        if let Ok(Some(body)) = module.method_body(method) {
            let shape = |callee| module.method_signature(callee).unwrap_or_default().call_shape();
            let _ = (module.local_types(body.locals), il::max_stack(body.il, &body.clauses, shape));
        }
    }
    if let Ok(assembly) = Assembly::load(&module) {
        let _ = (text::print(&assembly), assembly.to_bytes());
    }
});
