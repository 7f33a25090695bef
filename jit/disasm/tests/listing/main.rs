//! Lists methods that are put together with the assemblers.

use tatsu_compiler::emit::CodeBuffer;
use tatsu_compiler::host::Symbol;
use tatsu_compiler::isa::arm::Cond;
use tatsu_compiler::isa::{Precision, arm32, arm64, x64};
use tatsu_compiler::output::*;
use tatsu_compiler::target::{Isa, Reg, Target};
use tatsu_disasm::{Annotations, LineKind, Listing, instruction_at};

const R1: Reg = Reg::int(1);
const CELL: Symbol = Symbol(0);
const CALLEE: Symbol = Symbol(1);

fn method(target: Target, fill: impl FnOnce(&mut CodeBuffer)) -> CompiledMethod {
    let mut code = CodeBuffer::default();
    fill(&mut code);
    let finished = code.finish().unwrap();
    let body =
        Routine { kind: RoutineKind::Body, code: 0..finished.code_size, steps: [][..].into() };
    CompiledMethod {
        target,
        code: finished.bytes,
        code_size: finished.code_size,
        relocations: finished.relocations,
        routines: vec![body],
        clauses: Vec::new(),
        gc: GcInfo::default(),
        il_offsets: Vec::new(),
        statistics: Statistics::default(),
    }
}

fn list(method: &CompiledMethod, show: Annotations) -> Listing {
    Listing::new(method, &|symbol| ["Cell", "Callee"][symbol.0 as usize].to_owned(), show)
}

/// The text without its `nop`s, which the tests use to push things apart.
fn text(method: &CompiledMethod) -> String {
    let mut listing = list(method, Annotations::default());
    listing.lines.retain(|line| line.mnemonic() != Some("nop"));
    listing.to_string()
}

fn x64_sample(padding: usize) -> CompiledMethod {
    use x64::asm::*;
    method(Target::LinuxX64, |code| {
        let (top, end, table) = (code.new_label(), code.new_label(), code.data_label(4));
        [top, end, top].into_iter().for_each(|case| code.table_entry(case, table));
        let (double, single) =
            (code.constant(&1.5f64.to_le_bytes()), code.constant(&[0, 0, 0, 64]));
        let mut asm = Assembler { code };
        asm.code.bind(top);
        asm.store_imm(Size::Dword, Mem::Symbol(CELL, 8), -20);
        asm.jump_if(Cond::E, end);
        (0..padding).for_each(|_| asm.nop());
        asm.lea(Size::Qword, R1, Mem::Label(table));
        asm.load_float(Precision::Double, Reg::float(0), Mem::Label(double));
        asm.load_float(Precision::Single, Reg::float(0), Mem::Label(single));
        asm.call_indirect(Mem::Symbol(CELL, 0));
        asm.code.bind(end);
        asm.jump_symbol(CALLEE);
    })
}

fn arm64_sample(padding: usize) -> CompiledMethod {
    use arm64::asm::*;
    method(Target::LinuxArm64, |code| {
        let (top, end, table) = (code.new_label(), code.new_label(), code.data_label(4));
        code.table_entry(end, table);
        let mut asm = Assembler { code };
        asm.code.bind(top);
        asm.symbol_address(R1, CELL, -8);
        asm.load_cell(R1, CELL, 0);
        asm.branch_on_bit(true, R1, 3, top);
        asm.branch_if(Cond::Hs, top);
        asm.label_address(R1, table);
        (0..padding).for_each(|_| asm.nop());
        asm.code.bind(end);
        asm.label_address(R1, top);
        asm.branch_to_symbol(BranchOp::Bl, CALLEE);
        asm.brk();
    })
}

fn arm32_sample(padding: usize) -> CompiledMethod {
    use arm32::asm::*;
    method(Target::LinuxArm, |code| {
        let (top, end, table) = (code.new_label(), code.new_label(), code.data_label(4));
        code.table_entry(end, table);
        let mut asm = Assembler { code };
        asm.code.bind(top);
        asm.symbol_address(R1, CELL, 4);
        asm.set_if(Cond::Lt, R1);
        asm.branch_if(Cond::Hs, end);
        asm.label_address(R1, table, false);
        (0..padding).for_each(|_| asm.nop());
        asm.code.bind(end);
        asm.label_address(R1, top, true);
        asm.branch_to_symbol(BranchOp::B, CALLEE);
    })
}

#[test]
fn x64_names_labels_symbols_and_data() {
    insta::assert_snapshot!(text(&x64_sample(0)));
}

#[test]
fn arm64_names_labels_symbols_and_data() {
    insta::assert_snapshot!(text(&arm64_sample(0)));
}

#[test]
fn arm32_names_labels_symbols_and_data() {
    insta::assert_snapshot!(text(&arm32_sample(0)));
}

#[test]
fn distance_changes_no_line() {
    for (sample, far) in
        [(x64_sample as fn(_) -> _, 200), (arm64_sample, 270_000), (arm32_sample, 40_000)]
    {
        for padding in [1, far] {
            assert_eq!(text(&sample(padding)), text(&sample(0)));
        }
    }
}

#[test]
fn instructions_tile_the_code_even_where_it_is_undefined() {
    for target in Target::ALL {
        let junk = method(target, |code| code.put(&[0xFF; 11]));
        for method in [junk, arm32_sample(3000)] {
            let mut end = 0;
            for line in list(&method, Annotations::default()).lines {
                if line.kind == LineKind::Instruction {
                    assert_eq!(line.offset, end);
                    end += line.size;
                }
            }
            assert_eq!(end, method.code_size);
        }
    }
}

#[test]
fn annotations_show_the_tables() {
    let mut method = method(Target::LinuxX64, |code| {
        let mut asm = x64::asm::Assembler { code };
        (0..6).for_each(|_| asm.ret());
    });
    let routine = |kind, code| Routine { kind, code, steps: [][..].into() };
    method.routines = vec![
        routine(RoutineKind::Body, 0..3),
        routine(RoutineKind::Filter, 3..4),
        routine(RoutineKind::Handler, 4..5),
        routine(RoutineKind::Handler, 5..6),
    ];
    let clause = |kind, range, handler| EhClause {
        kind,
        protected: vec![range],
        handler,
        shares_try: false,
    };
    method.clauses =
        vec![clause(EhKind::Filter { routine: 1 }, 1..2, 2), clause(EhKind::Catch(CELL), 1..3, 3)];
    method.il_offsets = vec![IlMapping { code: 1, il: 26 }];
    let address = FrameAddress { base: FrameBase::FramePointer, offset: -8 };
    method.gc = GcInfo {
        interruptible: true,
        uninterruptible: vec![0..1, 5..6],
        untracked: vec![UntrackedSlot { address, kind: GcKind::Interior, pinned: true }],
        registers: vec![GcRegisters {
            offset: 2,
            objects: R1.into(),
            interiors: Reg::int(3).into(),
        }],
        tracked: vec![SlotLifetime { address, kind: GcKind::Object, live: 1..2 }],
        ..GcInfo::default()
    };
    insta::assert_snapshot!(list(
        &method,
        Annotations { offsets: true, il_offsets: true, gc: true }
    ));
}

#[test]
fn single_instructions_show_their_addresses() {
    let at = |isa, bytes: &[u8]| instruction_at(isa, bytes, 0x1000);
    assert_eq!(at(Isa::X64, &[0xEB, 0x10, 0x90]), Some(("jmp 0x1012".to_owned(), 2)));
    assert_eq!(at(Isa::Arm64, &[4, 0, 0, 0x14, 0]), Some(("b #0x1010".to_owned(), 4)));
    assert_eq!(at(Isa::Arm32, &[0, 0xBF, 0, 0xBF]), Some(("nop".to_owned(), 2)));
    for isa in [Isa::X64, Isa::Arm64, Isa::Arm32] {
        assert_eq!(at(isa, &[0x0F]), None);
    }
}
