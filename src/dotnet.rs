//! The options that add real .NET runtimes to the matrix.

use std::io::Write;
use std::path::PathBuf;

use tatsu_campaign::dotnet::{Host, Variable, lacking_features, settings_for};
use tatsu_campaign::{Setup, Source};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("real").multiple(true)))]
pub struct Runtimes {
    /// Also check this real .NET: a `dotnet` or `corerun`, or HOST@VERSION; may be repeated
    #[arg(long = "dotnet", value_name = "HOST", group = "real")]
    hosts: Vec<Host>,
    /// Also check Tatsu as the JIT of this `dotnet`'s .NET 10, as `tatsu clr` runs it
    #[arg(long, value_name = "HOST", group = "real")]
    clr: Option<PathBuf>,
    /// A setting for every such runtime, such as JitStress=2; may be repeated
    #[arg(long = "env", value_name = "NAME=VALUE", requires = "real")]
    variables: Vec<Variable>,
}

fn note(text: &str) {
    // The work matters more than a closed standard error.
    let _ = writeln!(std::io::stderr(), "{text}");
}

impl Runtimes {
    pub fn is_empty(&self) -> bool {
        self.hosts.is_empty() && self.clr.is_none()
    }

    /// Tries each host in each mode first.
    pub fn add_to(&self, mut setup: Setup) -> anyhow::Result<Setup> {
        if !self.is_empty() {
            let mut hosts = self.hosts.clone();
            if let Some(dotnet) = &self.clr {
                tatsu_clr::Installation::find(Some(dotnet))?;
                hosts.push(Host::with_tatsu_as_jit(dotnet, &setup)?);
            }
            setup.matrix.dotnet = settings_for(&setup, &hosts, &self.variables, &note)?;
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
