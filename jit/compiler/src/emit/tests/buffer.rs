//! Branch relaxation.

use super::JUMPS;
use crate::emit::{BranchTooFar, CodeBuffer};

/// Where the jump at `at` leads.
fn target(bytes: &[u8], at: u32, next: u32) -> u32 {
    let distance = match bytes[at as usize..next as usize] {
        [_, short] => i32::from(short as i8),
        [_, a, b, c, d] => i32::from_le_bytes([a, b, c, d]),
        _ => panic!("no form is {} bytes long", next - at),
    };
    at.wrapping_add_signed(distance)
}

#[test]
fn jumps_and_tables_reach_their_labels_after_growth() {
    let mut code = CodeBuffer::default();
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        code.clear();
        let labels: Vec<_> = (0..40).map(|_| code.new_label()).collect();
        let table = code.data_label(4);
        let (mut bound, mut jumps) = (Vec::new(), Vec::new());
        for &label in &labels {
            code.bind(label);
            code.table_entry(label, table);
            bound.push(code.offset());
            code.put(&vec![0; rng.usize(..20)]);
            let (start, to) = (code.offset(), rng.usize(..labels.len()));
            code.label_use(labels[to], &JUMPS, 0);
            jumps.push((start..code.offset(), to));
        }
        let finished = code.finish().unwrap();
        code.correct_ascending(&mut bound);
        for (jump, to) in jumps {
            let jump = code.final_range(&jump);
            assert_eq!(target(&finished.bytes, jump.start, jump.end), bound[to]);
        }
        let table = finished.code_size.next_multiple_of(4);
        let entries = finished.bytes[table as usize..].as_chunks().0.iter();
        let entries: Vec<_> =
            entries.map(|&entry| table.wrapping_add(u32::from_le_bytes(entry))).collect();
        assert_eq!(entries, bound);
    }
}

#[test]
fn a_jump_is_short_exactly_while_it_reaches() {
    let size = |gap: usize| {
        let mut code = CodeBuffer::default();
        let label = code.new_label();
        code.label_use(label, &JUMPS, 0);
        code.put(&vec![0; gap]);
        code.bind(label);
        code.finish().map(|finished| finished.bytes.len() - gap)
    };
    assert_eq!([size(125), size(126), size(40_000)], [Ok(2), Ok(5), Err(BranchTooFar)]);
}

#[test]
fn a_long_chain_of_growth_ends() {
    // Each jump just reaches, until the next one, which it spans, has grown.
    let mut code = CodeBuffer::default();
    let labels: Vec<_> = (0..100).map(|_| code.new_label()).collect();
    let mut previous = None;
    for &label in &labels {
        code.label_use(label, &JUMPS, 0);
        previous.replace(label).into_iter().for_each(|previous| code.bind(previous));
        code.put(&[0; 123]);
    }
    code.put(&[0; 3]);
    code.bind(labels[99]);
    assert_eq!(code.finish().unwrap().code_size, 100 * (5 + 123) + 3);
}
