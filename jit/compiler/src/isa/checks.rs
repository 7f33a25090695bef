//! The harness that checks the assemblers against independent disassemblers.

use capstone::Capstone;

use crate::emit::{CodeBuffer, Label};
use crate::host::Symbol;
use crate::isa::Precision;
use crate::lir::Width;

pub const PRECISIONS: [Precision; 2] = [Precision::Single, Precision::Double];

pub const WIDTHS: [Width; 2] = [Width::W32, Width::W64];

pub const SYMBOL: Symbol = Symbol(7);

/// The address of [`SYMBOL`] and of the label of every check.
pub const TARGET: u64 = 0x1234_5678;

/// Asserts that a call of the assembler disassembles as the given text, with `; ` between
/// instructions and ` | ` between choices. `label at gap` names a label that lies `gap` bytes
/// after the form's end or, if that is negative, before its start. `Assembler` and
/// `disassemble` are the caller's.
macro_rules! check {
    ($label:ident at $gap:expr, $method:ident $arguments:tt, $($text:tt)+) => {{
        let (bytes, address) =
            crate::isa::checks::assemble($gap, |code, $label| Assembler { code }.$method $arguments);
        let (found, wanted) = (disassemble(&bytes, address), format!($($text)+));
        let is_wanted = wanted.split(" | ").any(|choice| choice == found);
        assert!(is_wanted, "{bytes:02x?} is `{found}`, not `{wanted}`");
    }};
    ($method:ident $arguments:tt, $($text:tt)+) => {
        check!(_label at 0, $method $arguments, $($text)+)
    };
}

pub(super) use check;

/// Returns the linked bytes of a form, and the address that puts its label at [`TARGET`].
pub fn assemble(gap: i32, form: impl FnOnce(&mut CodeBuffer, Label)) -> (Vec<u8>, u64) {
    let mut code = CodeBuffer::default();
    let label = code.new_label();
    let padding = vec![0; gap.unsigned_abs() as usize];
    let (before, after): (&[u8], &[u8]) = if gap < 0 { (&padding, &[]) } else { (&[], &padding) };
    code.bind(label);
    code.put(before);
    form(&mut code, label);
    code.put(after);
    if gap >= 0 {
        code.bind(label);
    }
    let mut finished = code.finish().expect("the label is in reach");
    let size = finished.bytes.len();
    let base = if gap < 0 { TARGET } else { TARGET - size as u64 };
    for relocation in &finished.relocations {
        relocation.apply(&mut finished.bytes, base, TARGET).expect("the symbol is in reach");
    }
    (finished.bytes[before.len()..size - after.len()].to_vec(), base + before.len() as u64)
}

/// Capstone's text for all of `code`, with every number in decimal.
pub fn capstone_text(capstone: &Capstone, code: &[u8], address: u64) -> String {
    let instructions = capstone.disasm_all(code, address).expect("capstone works");
    let decoded: usize = instructions.iter().map(|inst| inst.len()).sum();
    assert_eq!(decoded, code.len(), "{code:02x?} is not all instructions");
    let lines = instructions.iter().map(|inst| {
        let parts = [inst.mnemonic(), inst.op_str()].map(Option::unwrap_or_default);
        parts.join(" ").trim_end().to_owned()
    });
    let text = lines.collect::<Vec<_>>().join("; ");
    let mut pieces = text.split("0x");
    let head = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(head, |text, piece| {
        let end = piece.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(piece.len());
        let number = u64::from_str_radix(&piece[..end], 16).expect("digits follow `0x`");
        format!("{text}{number}{}", &piece[end..])
    })
}

/// Fails unless `tests` has a `check!` of every public method in the assembler's `sources`.
pub fn assert_all_checked(sources: &[&str], tests: &str) {
    let tests: String = tests.split_whitespace().collect();
    let checked: Vec<&str> = tests
        .split("check!(")
        .skip(1)
        .filter_map(|check| check.split('(').next()?.rsplit(',').next())
        .collect();
    let methods = sources.iter().flat_map(|source| source.split("pub fn ").skip(1));
    let names = methods.filter_map(|method| method.split('(').next());
    let unchecked: Vec<&str> = names.filter(|name| !checked.contains(name)).collect();
    assert!(unchecked.is_empty(), "these forms need a `check!`: {unchecked:?}");
}

/// Every item of `a` with every item of `b`.
pub fn pairs<A: IntoIterator<Item: Clone, IntoIter: Clone>, B: IntoIterator + Clone>(
    a: A,
    b: B,
) -> impl Iterator<Item = (A::Item, B::Item)> + Clone
where
    B::IntoIter: Clone,
{
    a.into_iter().flat_map(move |a| b.clone().into_iter().map(move |b| (a.clone(), b)))
}

/// Every value that an Arm float immediate holds.
pub fn float_immediates() -> impl Iterator<Item = f64> + Clone {
    let magnitudes =
        pairs(16..32, -3..=4).map(|(n, exponent)| f64::from(n) / 16.0 * 2f64.powi(exponent));
    magnitudes.flat_map(|magnitude| [magnitude, -magnitude])
}
