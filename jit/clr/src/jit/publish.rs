//! Hands a compiled method to the runtime.

use rustc_hash::FxHashMap;
use tatsu_cil::ClauseKind;
use tatsu_compiler::host::HostResult;
use tatsu_compiler::output::{CompiledMethod, RoutineKind};

use crate::encode;
use crate::host::{Host, Location};
use crate::interface::{Body, FuncletKind, JitFlags, JitInfo, OffsetMapping};

/// The bytes of `localloc`. Finding them in an operand does no harm.
const LOCALLOC: [u8; 2] = [0xfe, 0x0f];

/// Where a method's code is.
#[derive(Clone, Copy)]
pub struct Published {
    pub address: u64,
    pub size: u32,
}

pub fn publish(
    jit: JitInfo<'_>,
    host: &Host<'_>,
    body: &Body,
    flags: JitFlags,
    method: &CompiledMethod,
) -> HostResult<Published> {
    let catch_token = |index| {
        Ok(if let ClauseKind::Catch(token) = host.clause(index)?.kind { token.0 } else { 0 })
    };
    let catch_tokens = (0..body.clause_count).map(catch_token).collect::<HostResult<Vec<_>>>()?;
    let clauses = encode::clauses(method, &catch_tokens);
    let stack_moves = jit.il(body).windows(2).any(|bytes| bytes == LOCALLOC);
    let unwind: Vec<_> =
        method.routines.iter().map(|routine| encode::unwind_info(routine, stack_moves)).collect();

    for (routine, info) in method.routines.iter().zip(&unwind) {
        jit.reserve_unwind_info(routine.kind != RoutineKind::Body, false, info.len() as u32)?;
    }
    let (literals, size) = place_literals(host, method)?;
    let mut code = jit.allocate_code(size, clauses.len() as u32)?;
    code.bytes[..method.code.len()].copy_from_slice(&method.code);
    for (value, &offset) in &literals {
        code.bytes[offset as usize..][..8].copy_from_slice(&value.to_le_bytes());
    }
    for relocation in &method.relocations {
        let target = match host.locate(relocation.symbol)? {
            Location::At(address) => address,
            Location::Literal(value) => code.address + u64::from(literals[&value]),
        };
        if relocation.apply(code.bytes, code.address, target).is_err() {
            jit.relocate(&mut code, relocation.offset, target, relocation.addend)?;
        }
    }

    for (routine, info) in method.routines.iter().zip(&unwind) {
        let kind = match routine.kind {
            RoutineKind::Body => FuncletKind::BODY,
            RoutineKind::Handler => FuncletKind::HANDLER,
            RoutineKind::Filter => FuncletKind::FILTER,
        };
        jit.set_unwind_info(&code, routine.code.start, routine.code.end, info, kind)?;
    }
    jit.set_gc_info(&encode::gc_info(method, host.context_kind()))?;
    if !clauses.is_empty() {
        jit.set_eh_count(clauses.len() as u32)?;
        clauses.iter().zip(0..).try_for_each(|(clause, index)| jit.set_eh_info(index, clause))?;
    }
    if flags.contains(JitFlags::DEBUG_INFO) && !method.il_offsets.is_empty() {
        jit.set_il_offsets(body.method, &il_offsets(method))?;
    }
    Ok(Published { address: code.address, size })
}

/// The offset of each value's cell, and the size of the code with those cells.
fn place_literals(
    host: &Host<'_>,
    method: &CompiledMethod,
) -> HostResult<(FxHashMap<u64, u32>, u32)> {
    let (mut literals, mut size) = (FxHashMap::default(), method.code.len() as u32);
    for relocation in &method.relocations {
        if let Location::Literal(value) = host.locate(relocation.symbol)? {
            literals.entry(value).or_insert_with(|| {
                size = size.next_multiple_of(8) + 8;
                size - 8
            });
        }
    }
    Ok((literals, size))
}

/// For the line numbers in stack traces.
fn il_offsets(method: &CompiledMethod) -> Vec<OffsetMapping> {
    method
        .il_offsets
        .iter()
        .map(|mapping| OffsetMapping { code: mapping.code, il: mapping.il, source: 0 })
        .collect()
}
