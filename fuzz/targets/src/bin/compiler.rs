//! The generator, the compiler with its checkers, and execution, against the interpreter.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some(fault) = tatsu_campaign::check_choices(input).unwrap() {
        panic!("{fault}\n`tatsu compare --artifacts FILE` makes a finding of the saved input");
    }
});
