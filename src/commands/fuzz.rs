//! `tatsu fuzz`: a campaign over generated programs.

use std::process::ExitCode;
use std::time::Duration;

use tatsu_campaign::Source;

use crate::campaigning::Campaigning;
use crate::checking::seconds;
use crate::options::Language;

/// Generate programs, and check each against the interpreter on every target at every level
#[derive(clap::Args)]
#[command(
    after_help = "With no limit, the campaign runs until Ctrl-C. Run it again with the same \
    --out to resume it.\n\nExamples:\n  tatsu fuzz --seconds 60\n  \
    tatsu fuzz --seed 1 --programs 10000 --shard 1/4 --out shard-1"
)]
pub struct Args {
    /// Stop after this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after this many programs, counted over all shards
    #[arg(long, value_name = "N")]
    programs: Option<u64>,
    /// The seed of the first program; the others follow from it [default: random, or 0 for a shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    campaigning: Campaigning,
    #[command(flatten)]
    language: Language,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { seconds, programs, seed, campaigning, language } = self;
        // Shards must agree on their seed.
        let seed = seed.or(campaigning.shard.map(|_| 0));
        campaigning
            .run(Source::Generator { seed, programs, settings: language.settings() }, seconds)
    }
}
