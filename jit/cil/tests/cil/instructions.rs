//! The decoder and encoder.

use proptest::prelude::*;
use tatsu_cil::il::*;
use tatsu_cil::{Token, text};

fn encode(build: impl FnOnce(&mut Encoder)) -> Code {
    let mut encoder = Encoder::new();
    build(&mut encoder);
    encoder.finish().unwrap()
}

#[test]
fn each_form_is_the_shortest() {
    let cases: [(Op<Label>, &[u8]); 12] = [
        (Op::LoadArg(3), &[0x05]),
        (Op::LoadArg(255), &[0x0E, 0xFF]),
        (Op::StoreLocal(256), &[0xFE, 0x0E, 0x00, 0x01]),
        (Op::LoadInt32(-1), &[0x15]),
        (Op::LoadInt32(8), &[0x1E]),
        (Op::LoadInt32(-128), &[0x1F, 0x80]),
        (Op::LoadInt32(128), &[0x20, 0x80, 0, 0, 0]),
        (Op::StoreIndirect(Primitive::UInt8), &[0x52]),
        (Op::LoadElement(Primitive::UInt64), &[0x96]),
        (Op::Binary(BinaryOp::Sub(Overflow::CheckUnsigned)), &[0xDB]),
        (Op::Convert { to: Primitive::UInt16, checked: true, unsigned_source: true }, &[0x87]),
        (Op::Prefix(Prefix::Constrained(Token(0x0200_0003))), &[0xFE, 0x16, 3, 0, 0, 2]),
    ];
    for (op, bytes) in cases {
        assert_eq!(encode(|encoder| encoder.emit(op)).il, bytes, "{op:?}");
    }
}

#[test]
fn every_opcode_decodes_with_its_own_length() {
    assert_eq!(Opcode::ALL.len(), 219);
    for &opcode in Opcode::ALL {
        let value = (opcode as u16).to_be_bytes();
        let il = [&value[2 - opcode.size() as usize..], &[0; 9]].concat();
        let length = opcode.size() + opcode.operand().size();
        let instruction = decode(&il, 0).unwrap();
        assert_eq!((instruction.opcode, instruction.next), (opcode, length));
        assert_eq!(
            decode(&il[..length as usize - 1], 0),
            Err(DecodeError::Truncated { offset: 0 })
        );
    }
}

#[test]
fn bad_il_is_an_error_with_its_offset() {
    let error = |il| decode(il, 1).unwrap_err().to_string();
    assert_eq!(error(&[0, 0xFE, 0x1F]), "unknown opcode 0xfe1f at IL_0001");
    assert_eq!(error(&[0, 0x2B, 0x00]), "the branch at IL_0001 leaves the method");
    assert_eq!(error(&[0, 0x2B, 0xFC]), "the branch at IL_0001 leaves the method");
    assert_eq!(
        error(&[0, 0x45, 0xFF, 0xFF, 0xFF, 0xFF]),
        "the instruction at IL_0001 runs past the end of the method"
    );
}

#[test]
fn the_encoder_reports_misuse_and_recovers() {
    let mut encoder = Encoder::new();
    let label = encoder.new_label();
    encoder.emit(Op::Branch(label));
    assert_eq!(encoder.finish(), Err(EncodeError::UnboundLabel(label)));
    encoder.emit(Op::Compare { condition: Condition::NotEqual, unsigned: false });
    assert!(matches!(encoder.finish(), Err(EncodeError::NoSuchInstruction(_))));
    encoder.emit(Op::Return);
    assert_eq!(encoder.finish().unwrap().il, [0x2A]);
}

#[test]
fn clauses_follow_shortened_branches() {
    let code = encode(|encoder| {
        let (try_start, after) = (encoder.here(), encoder.new_label());
        encoder.emit(Op::Leave(after));
        let handler_start = encoder.here();
        encoder.emit(Op::EndFinally);
        encoder.bind(after);
        encoder.emit(Op::Return);
        let kind = ClauseKind::Finally;
        encoder.clause(ExceptionClause {
            kind,
            try_start,
            try_end: handler_start,
            handler_start,
            handler_end: after,
        });
    });
    assert_eq!(code.il, [0xDE, 1, 0xDC, 0x2A]);
    let kind = ClauseKind::Finally;
    assert_eq!(
        code.clauses,
        [ExceptionClause { kind, try_start: 0, try_end: 2, handler_start: 2, handler_end: 3 }]
    );
}

#[test]
fn max_stack_follows_calls_branches_and_handlers() {
    let depth = |code: &str| {
        let assembly = text::parse(&format!(".method void M() {{ {code} }}")).unwrap();
        let code = &assembly.methods.iter().next().unwrap().1.body.as_ref().unwrap().code;
        max_stack(&code.il, &code.clauses, |callee| {
            assembly.method_signature(callee).unwrap().call_shape()
        })
    };
    assert_eq!(depth("ldnull ldnull callvirt bool object::Equals(object) dup ret"), Ok(2));
    assert_eq!(depth("ldnull newobj void System.Exception::.ctor(string) dup dup throw"), Ok(3));
    assert_eq!(depth("ldnull ldnull br A ldnull throw A: dup ret"), Ok(3));
    assert_eq!(depth(".try { leave A } catch object { dup leave A } A: ret"), Ok(2));
}

proptest! {
    #![proptest_config(crate::mutation::config(200))]

    /// Block `n` loads `n`, pads, and jumps to the blocks that it lists.
    #[test]
    fn branches_reach_their_labels(
        blocks in prop::collection::vec((0..140usize, prop::collection::vec(0..1000usize, 1..3)), 1..12)
    ) {
        let code = encode(|encoder| {
            let labels: Vec<_> = blocks.iter().map(|_| encoder.new_label()).collect();
            for (number, (padding, targets)) in blocks.iter().enumerate() {
                encoder.bind(labels[number]);
                encoder.emit(Op::LoadInt32(number as i32));
                (0..*padding).for_each(|_| encoder.emit(Op::Nop));
                match *targets.iter().map(|target| labels[target % labels.len()]).collect::<Vec<_>>() {
                    [only] => encoder.emit(Op::BranchIfTrue(only)),
                    ref several => encoder.emit(Op::Switch(several.into())),
                }
            }
        });
        let mut reached = Vec::new();
        for instruction in instructions(&code.il) {
            instruction?.op.for_each_target(|target| reached.push(decode(&code.il, target).unwrap().op));
        }
        let targets = blocks.iter().flat_map(|(_, targets)| targets);
        let expected: Vec<_> = targets.map(|target| Op::LoadInt32((target % blocks.len()) as i32)).collect();
        prop_assert_eq!(reached, expected);
    }
}
