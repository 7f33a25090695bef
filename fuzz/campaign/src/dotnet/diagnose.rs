//! Confirms a fault of .NET in a fresh process, and names its cause.
//!
//! A released RyuJIT has no switches for its passes. Wrong code is therefore named after where it
//! shows and, once the program is small, after the instructions that are left in it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tatsu_cil::model::Assembly;
use tatsu_cil::{ClauseKind, Module, il};

use super::{Mode, Setting};
use crate::blame::{Blame, Diagnosis};
use crate::check::Failure;
use crate::verdict::{Fault, Verdict};
use crate::worker::{Run, Worker};
use crate::{Case, Kind, Result};

/// A program of more instructions than this says nothing about its fault.
const MAX_TELLING_INSTRUCTIONS: u64 = 150;

/// The stems of instructions that any program has, or that stand in for one another in a reduction.
const COMMONPLACE: &str = "nop ldc ldnull ldstr ldarg ldarga ldloc ldloca stloc ldsfld ldsflda stsfld \
    ldfld ldflda dup pop call callvirt ldftn ldvirtftn newobj ret br brtrue brfalse beq bne blt ble \
    bgt bge ceq clt cgt leave endfinally endfilter";

fn setting_of(failure: &Failure) -> &Setting {
    failure.configuration.dotnet.as_ref().expect("only failures of .NET come here")
}

impl Worker<'_> {
    /// Takes the failure that matters most: the newest runtime's, in its plainest mode.
    pub(crate) fn diagnose_dotnet(
        &mut self,
        case: &Case,
        failures: &[Failure],
    ) -> Result<Option<Diagnosis>> {
        let mut ranked: Vec<&Failure> = failures.iter().collect();
        ranked.sort_by_key(|it| {
            let setting = setting_of(it);
            (it.fault.signature.is_none(), Reverse(setting.runtime.major), setting.mode)
        });
        let Some(&first) = ranked.first() else { return Ok(None) };
        let mut confirmed = None;
        for suspect in ranked {
            let setting = setting_of(suspect);
            if let Some((fault, actual)) = self.fault_alone(case, setting, &suspect.expected)? {
                // Only the runner sees a refusal that the program catches.
                let is_refusal = suspect.fault.kind == Kind::CompilerRefusal;
                let fault = if is_refusal { suspect.fault.clone() } else { fault };
                confirmed = Some(Failure { fault, actual, ..suspect.clone() });
                break;
            }
            self.dotnet.retire(setting);
        }
        let blame = Blame { is_unrepeatable: confirmed.is_none(), ..Blame::default() };
        let failure = confirmed.unwrap_or_else(|| first.clone());
        let is_small = failure.expected.measures.instructions <= MAX_TELLING_INSTRUCTIONS;
        let assembly = Module::from_bytes(case.image.to_vec()).and_then(|it| Assembly::load(&it));
        let assembly = assembly.ok().filter(|_| is_small && !blame.is_unrepeatable);
        let cause = match blame.is_unrepeatable {
            true => {
                format!("{} that a fresh .NET process does not repeat", first.fault.kind.name())
            }
            false => name_cause(&failure, failures, assembly.as_ref()),
        };
        let csharp = assembly.as_ref().map(|it| self.failing_source(it, &failure)).transpose()?;
        let is_named =
            is_small || blame.is_unrepeatable || failure.fault.kind == Kind::CheckerFailure;
        Ok(Some(Diagnosis {
            failing: failures.iter().map(|it| it.configuration.name()).collect(),
            is_provisional: !is_named,
            csharp: csharp.flatten(),
            failure,
            blame,
            cause,
        }))
    }

    /// What is wrong when the program runs as its finding's command would run it.
    pub(super) fn fault_alone(
        &mut self,
        case: &Case,
        setting: &Setting,
        expected: &Run,
    ) -> Result<Option<(Fault, Run)>> {
        let bounds = self.bounds_for(expected);
        let actual = self.dotnet.alone(self.setup, case, setting, bounds)?.into_run(expected);
        Ok(match Verdict::of(&actual, expected) {
            Verdict::Fault(fault) => Some((fault, actual)),
            _ => None,
        })
    }
}

fn name_cause(failure: &Failure, all: &[Failure], small: Option<&Assembly>) -> String {
    let Fault { kind, signature, .. } = &failure.fault;
    let what = match (kind, signature) {
        (Kind::CheckerFailure, Some(signature)) => return format!(".NET asserts {signature}"),
        (_, Some(signature)) => signature,
        _ if failure.is_timeout() => "timeout",
        _ => "wrong code",
    };
    let alike = all.iter().filter(|other| other.fault.signature == *signature);
    let majors: BTreeSet<u32> = alike.map(|other| setting_of(other).runtime.major).collect();
    let majors: Vec<String> = majors.iter().map(u32::to_string).collect();
    let place = match setting_of(failure).mode {
        Mode::Min => "at MinOpts",
        Mode::Full => "at FullOpts",
        Mode::Osr => "with OSR",
        Mode::Tiered => "with tiering",
        Mode::NoIntrinsics => "without intrinsics",
    };
    let jit = if setting_of(failure).runtime.has_tatsu_as_jit() { "Tatsu on " } else { "" };
    let cause = format!("{what} in {jit}.NET {} {place}", majors.join(", "));
    match small.map(notable_instructions).filter(|it| !it.is_empty()) {
        Some(names) => format!("{cause}: {}", Vec::from_iter(names).join(" ")),
        None => cause,
    }
}

fn notable_instructions(assembly: &Assembly) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    for body in assembly.methods.iter().filter_map(|(_, method)| method.body.as_ref()) {
        let opcodes =
            il::instructions(&body.code.il).map_while(Result::ok).map(|it| it.opcode.name());
        names.extend(opcodes.filter_map(|name| match name.contains(".ovf") {
            true => Some("ovf"),
            false => {
                name.split('.').next().filter(|stem| COMMONPLACE.split(' ').all(|it| it != *stem))
            }
        }));
        names.extend(body.code.clauses.iter().map(|clause| match clause.kind {
            ClauseKind::Catch(_) => "catch",
            ClauseKind::Filter(_) => "filter",
            ClauseKind::Finally => "finally",
            ClauseKind::Fault => "fault",
        }));
    }
    names
}
