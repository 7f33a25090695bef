//! The options that add real .NET runtimes to the matrix.

use std::io::Write;

use tatsu_campaign::dotnet::{Host, Variable, lacking_features, settings_for};
use tatsu_campaign::{Setup, Source};

#[derive(clap::Args)]
pub struct Runtimes {
    /// Also check this real .NET: a `dotnet` or `corerun`, or HOST@VERSION; may be repeated
    #[arg(long = "dotnet", value_name = "HOST")]
    hosts: Vec<Host>,
    /// A setting for every such runtime, such as JitStress=2; may be repeated
    #[arg(long = "env", value_name = "NAME=VALUE", requires = "hosts")]
    variables: Vec<Variable>,
}

fn note(text: &str) {
    // The work matters more than a closed standard error.
    let _ = writeln!(std::io::stderr(), "{text}");
}

impl Runtimes {
    pub fn is_empty(&self) -> bool {
        self.hosts.is_empty()
    }

    /// Tries each host in each mode first.
    pub fn add_to(&self, mut setup: Setup) -> anyhow::Result<Setup> {
        if !self.is_empty() {
            setup.matrix.dotnet = settings_for(&setup, &self.hosts, &self.variables, &note)?;
            let names: Vec<_> = setup.matrix.dotnet.iter().map(|it| it.name()).collect();
            note(&format!("tried {}", names.join(", ")));
        }
        Ok(setup)
    }
}

/// Keeps out of generated programs what some runtime of the matrix lacks.
pub fn fit(mut source: Source, setup: &Setup) -> Source {
    let lacking = lacking_features(&setup.matrix.dotnet);
    if let Source::Generator { settings, .. } = &mut source
        && lacking.iter().next().is_some()
    {
        *settings = settings.without(lacking);
        note(&format!("leaving out what a runtime lacks: {lacking}"));
    }
    source
}
