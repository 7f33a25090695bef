//! Checks that an instruction's operands are where it asked for them.

use super::machine::Machine;
use crate::lir::{Constraint, Inst, Operand, Role};
use crate::regalloc::Location;
use crate::target::RegSet;

/// Gives the registers that the instruction writes.
pub(super) fn check(
    machine: &Machine<'_>,
    inst: &Inst,
    operands: &[Operand],
    locations: &[Location],
) -> Result<RegSet, String> {
    let units = |index: usize| match locations[index] {
        Location::Register(reg) => reg.units(machine.class(operands[index].vreg)),
        Location::Spill(_) => RegSet::EMPTY,
    };
    let mut defined = RegSet::EMPTY;
    for (index, (operand, &location)) in operands.iter().zip(locations).enumerate() {
        let satisfied = match operand.constraint {
            Constraint::Register => matches!(location, Location::Register(_)),
            Constraint::Any => true,
            Constraint::Fixed(reg) => location == Location::Register(reg),
            Constraint::Reuse(input) => {
                location == locations[usize::from(input)] && !units(index).is_empty()
            }
        };
        let clashes_with = |other: usize| {
            let is_reused = operand.constraint == Constraint::Reuse(other as u8);
            let must_differ = match operands[other].role {
                Role::LateUse => !is_reused,
                Role::Use => operand.role == Role::EarlyDef && !is_reused,
                Role::Def | Role::EarlyDef => false,
            };
            must_differ && units(other).intersects(units(index))
        };
        let clashes = match operand.role {
            Role::Use => false,
            Role::LateUse => units(index).intersects(inst.clobbers),
            Role::Def | Role::EarlyDef => {
                units(index).intersects(defined) || (0..operands.len()).any(clashes_with)
            }
        };
        if !satisfied || clashes {
            return Err(format!("{operand} cannot be in {location:?}"));
        }
        if operand.role.is_def() {
            defined |= units(index);
        }
    }
    Ok(defined | inst.clobbers)
}
