//! Damages valid programs at random, then loads and compiles all that is left of them.
//!
//! Any error is a fine answer. A panic, a failed check of the compiler's own work or a huge
//! allocation is not. `TATSU_MUTATIONS=FIRST..END` chooses other seeds.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use tatsu_cil::{Module, Table, text};
use tatsu_compiler::target::Target;
use tatsu_compiler::{CompileError, Compiler, OptLevel};
use tatsu_diffs::{Input, Plan, Session, Source};
use tatsu_runtime::host::OnMissing;
use tatsu_types::{Assembly, Result, TypeId, TypeSystem};

use crate::{checked, sample};

const SAMPLES: [&str; 5] = [
    "diffs/tests/diffs/rare_instructions.il",
    "jit/machine/tests/programs/collector.il",
    "jit/machine/tests/programs/handlers.il",
    "jit/machine/tests/programs/shared_generics.il",
    "jit/machine/tests/programs/tail_calls.il",
];

const LARGEST_ALLOCATION: usize = 64 << 20;

thread_local!(static LARGEST_SEEN: Cell<usize> = const { Cell::new(0) });

struct Watching;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST_SEEN.set(LARGEST_SEEN.get().max(layout.size()));
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watching = Watching;

struct Sample {
    text: String,
    image: Vec<u8>,
    /// Where each method's IL lies in the image.
    bodies: Vec<Range<usize>>,
}

fn assemble(source: &str) -> Option<Vec<u8>> {
    text::parse(source).and_then(|assembly| assembly.to_bytes()).ok()
}

fn read_sample(path: &str) -> Sample {
    let text = std::fs::read_to_string(sample(path)).unwrap();
    let module = Module::from_bytes(assemble(&text).unwrap()).unwrap();
    let bodies =
        module.tokens(Table::MethodDef).filter_map(|token| module.method_body(token).unwrap());
    let start = |il: &[u8]| il.as_ptr().addr() - module.bytes().as_ptr().addr();
    let bodies = bodies.map(|body| start(body.il)..start(body.il) + body.il.len()).collect();
    Sample { text, image: module.bytes().to_vec(), bodies }
}

fn damage(byte: &mut u8, rng: &mut Rng) {
    *byte = match rng.u8(..4) {
        0 => rng.u8(..),
        1 => *byte ^ 1 << rng.u8(..8),
        2 => byte.wrapping_add_signed(rng.i8(-8..=8)),
        _ => rng.u8(..32),
    };
}

/// Asks what only a running program would ask about a type.
fn load_type(types: &TypeSystem, ty: TypeId) -> Result<()> {
    let ty = types.instantiate(ty, &vec![types.canon(); types.arity(ty) as usize])?;
    _ = (types.object_layout(ty), types.statics(ty), types.thread_statics(ty), types.vtable(ty));
    for &other in types.interfaces(ty)?.iter().chain(types.ancestry(ty)?) {
        _ = types.can_cast(other, ty);
        for method in types.methods(other)? {
            _ = types.resolve_constrained(ty, method);
            _ = types.resolve_virtual(ty, method).and_then(|target| types.body(target));
        }
    }
    Ok(())
}

/// The numbers of methods that compiled and that were refused.
fn load_and_compile(image: Vec<u8>, rng: &mut Rng, compiler: &mut Compiler) -> [usize; 2] {
    let Ok(module) = Module::from_bytes(image) else { return [0, 1] };
    let input = Input {
        source: Source::new("mutant".into(), Vec::new()).into(),
        assembly: Assembly::new(module, "mutant"),
        resolver: tatsu_corelib::resolver(Vec::new()),
    };
    let level = if rng.bool() { OptLevel::Min } else { OptLevel::Full };
    let (_, options) = checked(rng.choice(Target::ALL).unwrap(), level);
    let session = Session::new(&input, options.target.pointer_size(), OnMissing::Defer);
    let (host, metadata) = (session.host(), input.assembly.module());
    let module = host.types().add_assembly(&input.assembly);
    for token in metadata.tokens(Table::TypeDef) {
        _ = host.types().type_definition(module, token).and_then(|ty| load_type(host.types(), ty));
    }
    let mut counts = [0, 0];
    for token in metadata.tokens(Table::MethodDef) {
        let Ok(Plan::Compile { methods, .. }) = session.plan(token, true) else { continue };
        for method in methods {
            let result = compiler.compile(host, method, &options);
            if let Err(error @ CompileError::Check { .. }) = &result {
                panic!("{}: {error}", host.method_name(method));
            }
            counts[usize::from(result.is_err())] += 1;
        }
    }
    counts
}

fn survives(mutate: fn(&Sample, &mut Rng) -> Option<Vec<u8>>) {
    let seeds = std::env::var("TATSU_MUTATIONS").unwrap_or("0..1000".to_owned());
    let (first, end) = seeds.split_once("..").expect("TATSU_MUTATIONS is FIRST..END");
    let (samples, mut compiler) = (SAMPLES.map(read_sample), Compiler::new());
    let (mut compiled, mut refused, mut faulty_seeds) = (0, 0, Vec::new());
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let rng = &mut Rng::with_seed(seed);
        LARGEST_SEEN.set(0);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mutant = mutate(&samples[rng.usize(..samples.len())], rng);
            mutant.map_or([0, 1], |image| load_and_compile(image, rng, &mut compiler))
        }));
        match outcome {
            Ok([good, bad]) if LARGEST_SEEN.get() <= LARGEST_ALLOCATION => {
                (compiled, refused) = (compiled + good, refused + bad);
            }
            _ => {
                eprintln!("that was seed {seed}");
                faulty_seeds.push(seed);
                compiler = Compiler::new();
            }
        }
    }
    assert_eq!(faulty_seeds, [0u64; 0]);
    assert!(compiled > 0 && refused > 0, "{compiled} methods compiled and {refused} were refused");
}

#[test]
fn damaged_metadata() {
    survives(|sample, rng| {
        let mut image = sample.image.clone();
        let tables = image.windows(4).position(|window| window == b"BSJB").unwrap();
        let end = image.iter().rposition(|&byte| byte != 0).unwrap();
        let start = if rng.u8(..8) == 0 { 0 } else { tables };
        for _ in 0..rng.u8(1..12) {
            damage(&mut image[rng.usize(start..end)], rng);
        }
        Some(image)
    });
}

#[test]
fn damaged_instructions() {
    survives(|sample, rng| {
        let mut image = sample.image.clone();
        for body in &sample.bodies {
            // The header lies before the instructions, and the exception clauses after them.
            let margin = if rng.u8(..16) == 0 { 24 } else { 0 };
            damage(&mut image[rng.usize(body.start - margin / 2..body.end + margin)], rng);
        }
        Some(image)
    });
}

/// Exchanging whole lines and words gives IL that is well formed and ill typed.
#[test]
fn damaged_text() {
    survives(|sample, rng| {
        let (mut text, mut image) = (sample.text.clone(), None);
        for _ in 0..4 {
            let separator = if rng.bool() { " " } else { "\n" };
            let mut parts: Vec<&str> =
                text.split(separator).filter(|part| !part.is_empty()).collect();
            let (from, to) = (rng.usize(..parts.len()), rng.usize(..parts.len()));
            parts[to] = if rng.u8(..3) == 0 { "" } else { parts[from] };
            let changed = parts.join(separator);
            if let Some(assembled) = assemble(&changed) {
                (text, image) = (changed, Some(assembled));
            }
        }
        image
    });
}
