//! The arguments, progress and output of the commands that make a campaign's folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use tatsu_campaign::{Baseline, Campaign, Event, Setup, Shard, Source, Summary};

use crate::checking::{Checking, seconds};
use crate::output::Stdout;
use crate::progress::Progress;

const DEFAULT_FOLDER: &str = "tatsu-out";

/// What `fuzz` and `compare` share.
#[derive(clap::Args)]
pub struct Campaigning {
    /// The folder for findings and reports [default: tatsu-out, made only if there is a finding]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Check only the I-th of every N programs, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Leave findings as they are found
    #[arg(long)]
    no_reduce: bool,
    /// The most time to spend on reducing one finding
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds)]
    reduce_seconds: Duration,
    #[command(flatten)]
    checking: Checking,
    #[command(flatten)]
    reporting: Reporting,
}

impl Campaigning {
    pub fn run(self, source: Source, duration: Option<Duration>) -> anyhow::Result<ExitCode> {
        let setup = self.checking.setup()?;
        let campaign = Campaign {
            source: crate::dotnet::fit(source, &setup),
            setup,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            duration,
            reduction_time: (!self.no_reduce).then_some(self.reduce_seconds),
            is_resumable: self.out.is_some(),
            folder: self.out.unwrap_or_else(|| DEFAULT_FOLDER.into()),
        };
        let baseline = self.reporting.replay_baseline(&campaign.setup, &campaign.folder)?;
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let progress = Progress::with_status(campaign.programs().or(duration.map(milliseconds)));
        let (start, limit) = (Instant::now(), campaign.programs());
        let summary = campaign.run(&|event| match event {
            Event::Started { seed: None, .. } => {}
            Event::Started { seed: Some(seed), resumed_programs: 0 } => {
                progress.announce(&format!("starting from seed {seed}"));
            }
            Event::Started { seed: Some(seed), resumed_programs } => progress
                .announce(&format!("resuming from seed {seed}, after {resumed_programs} programs")),
            Event::Checked { programs, inconclusive, failed } => {
                let of = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
                let elapsed = start.elapsed();
                let status = format!(
                    "{} s: {programs}{of} programs, {inconclusive} inconclusive, {failed} failed",
                    elapsed.as_secs()
                );
                progress.set_status(limit.map_or(milliseconds(elapsed), |_| programs), status);
            }
            Event::Reduced { cause, program, instructions, time } => {
                progress.announce(&format!(
                    "{program}: reduced to {instructions} instructions in {:.1} s: {cause}",
                    time.as_secs_f64()
                ));
            }
            Event::Found { cause, program } => progress.announce(&format!("{program}: {cause}")),
        });
        drop(progress);
        self.reporting.report(summary?, baseline)
    }
}

/// How a summary is shown.
#[derive(clap::Args)]
pub struct Reporting {
    /// An earlier campaign's folder: findings are marked new, known or fixed, and only new ones fail
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Reporting {
    /// This comes before the work, so that a wrong folder costs no night.
    pub fn replay_baseline(&self, setup: &Setup, out: &Path) -> anyhow::Result<Option<Baseline>> {
        Ok(self.baseline.as_ref().map(|folder| Baseline::replay(setup, folder, out)).transpose()?)
    }

    pub fn report(
        self,
        mut summary: Summary,
        baseline: Option<Baseline>,
    ) -> anyhow::Result<ExitCode> {
        baseline.map_or(Ok(()), |baseline| baseline.mark(&mut summary))?;
        summary.write_reports()?;
        if self.json {
            writeln!(Stdout, "{}", serde_json::to_string(&summary)?)?;
        } else {
            write!(Stdout, "{summary}")?;
        }
        Ok(if summary.is_failure() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
