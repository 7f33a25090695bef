//! `tatsu disasm`: annotated machine code, or the IR after a pass.

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use tatsu_compiler::Pass;
use tatsu_diffs::{Listing, disassemble};
use tatsu_disasm::Annotations;

use crate::compile_only::CompileOnly;
use crate::output::Stdout;

/// Print the machine code of methods, or their IR after a pass
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tatsu disasm App.dll --method 'Program::Sum*' --target linux-arm"
)]
pub struct Args {
    #[command(flatten)]
    compile: CompileOnly,
    /// Only the methods named so: Name or Type::Name, where * is any text, or a token
    #[arg(long, short, value_name = "PATTERN")]
    method: Option<String>,
    /// Print the IR after this pass instead, such as import or lower
    #[arg(long, value_name = "PASS")]
    dump: Option<Pass>,
    /// Show each instruction's offset
    #[arg(long)]
    offsets: bool,
    /// Show where the references are
    #[arg(long)]
    gc: bool,
    /// Show how often each transformation fired
    #[arg(long)]
    counters: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let settings = Listing {
            configurations: self.compile.configurations()?,
            pattern: self.method,
            dump: self.dump,
            counters: self.counters,
            annotations: Annotations { offsets: self.offsets, il_offsets: true, gc: self.gc },
        };
        let mut out = BufWriter::new(Stdout);
        let failures = disassemble(&self.compile.inputs()?, &settings, &mut out)?;
        out.flush()?;
        for failure in &failures {
            writeln!(std::io::stderr(), "error: {failure}")?;
        }
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
