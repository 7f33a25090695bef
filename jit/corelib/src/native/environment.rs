//! `System.Environment` and `System.Threading.Thread`: the clock, threads and the end of a run.

use tatsu_cil::Table;
use tatsu_types::{ModuleId, TypeSystem};

use super::Body;
use crate::Outcome;

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "Exit" => |lib, args| Err(Outcome::Exited(lib.guest.state().exit(args[0] as i32)?).into()),
        "get_ExitCode" => |lib, _| Ok(lib.guest.state().exit_code.cast_unsigned().into()),
        "set_ExitCode" => |lib, args| {
            lib.guest.state().exit_code = args[0] as i32;
            Ok(0)
        },
        "Clock" => |lib, _| Ok(lib.guest.state().clock.read()),
        "SkipTime" => |lib, args| {
            lib.guest.state().clock.skip(args[0] as u32);
            Ok(0)
        },
        "CountUnfinished" => |lib, args| {
            lib.guest.state().unfinished_threads += args[0] as i32;
            Ok(0)
        },
        "EnterThread" => |lib, _| lib.guest.enter_thread().and(Ok(0)),
        "LeaveThread" => |lib, _| lib.guest.leave_thread().and(Ok(0)),
        "ReportUnhandled" => |lib, args| Err(lib.unhandled(args[0]).into()),
        "MaySpin" => |lib, _| Ok(may_spin(lib.types).into()),
        _ => return None,
    })
}

/// Whether the program names any of the means by which a thread polls for another's write.
fn may_spin(types: &TypeSystem) -> bool {
    types.modules().filter(|&module| module != ModuleId::core()).any(|module| {
        let metadata = types.metadata(module);
        let mut names =
            metadata.tokens(Table::TypeRef).filter_map(|row| metadata.type_name(row).ok());
        names.any(|(_, name)| matches!(name, "IsVolatile" | "Volatile"))
    })
}
