//! `tatsu completions`: a script that completes commands and options in a shell.

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use crate::output::Stdout;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    tatsu completions bash > ~/.local/share/bash-completion/completions/tatsu")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // The generator would offer the hidden commands too.
        let all = crate::Cli::command();
        let visible = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let version = env!("CARGO_PKG_VERSION");
        let mut tatsu = clap::Command::new("tatsu").version(version).subcommands(visible);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut tatsu, "tatsu", &mut script);
        Stdout.write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
