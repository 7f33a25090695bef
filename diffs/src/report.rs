//! What a replay found, as JSON and as a summary for a terminal.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::Replay;

/// How many failures, and how many types with methods set aside, the summary shows.
const SHOWN: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Summed over the configurations.
    #[serde(flatten)]
    pub totals: Totals,
    pub elapsed_seconds: f64,
    pub assemblies: usize,
    pub configurations: Vec<ConfigurationTotals>,
    pub failures: Vec<Failure>,
    /// The `[Intrinsic]` methods whose bodies only call themselves. They count in no total.
    pub set_aside: Vec<String>,
    pub counters: Firings,
}

/// How often each transformation fired, by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Firings(pub BTreeMap<&'static str, u64>);

impl Extend<(&'static str, u64)> for Firings {
    fn extend<I: IntoIterator<Item = (&'static str, u64)>>(&mut self, counts: I) {
        for (name, count) in counts {
            *self.0.entry(name).or_default() += count;
        }
    }
}

impl fmt::Display for Firings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, count)| writeln!(f, "{count:>11}  {name}"))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    /// Instantiations count separately, and failed methods are included.
    pub methods: u64,
    pub failed: u64,
    /// Of the methods that compiled.
    pub il_bytes: u64,
    pub code_bytes: u64,
    /// Summed over the threads. Loading counts in the first configuration of each pointer width.
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct ConfigurationTotals {
    pub name: String,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub file: String,
    pub method: String,
    pub configuration: String,
    /// With the IL offset, if the fault has one.
    pub cause: String,
}

impl std::ops::AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.methods += other.methods;
        self.failed += other.failed;
        self.il_bytes += other.il_bytes;
        self.code_bytes += other.code_bytes;
        self.seconds += other.seconds;
    }
}

impl Report {
    pub(crate) fn new(settings: &Replay) -> Report {
        let empty = |(name, _): &(String, _)| ConfigurationTotals {
            name: name.clone(),
            totals: Totals::default(),
        };
        Report {
            configurations: settings.configurations.iter().map(empty).collect(),
            ..Report::default()
        }
    }

    pub(crate) fn add(&mut self, configuration: usize, totals: Totals) {
        self.configurations[configuration].totals += totals;
        self.totals += totals;
    }

    pub(crate) fn append(&mut self, later: Report) {
        for (index, configuration) in later.configurations.iter().enumerate() {
            self.add(index, configuration.totals);
        }
        self.failures.extend(later.failures);
        self.set_aside.extend(later.set_aside);
        self.counters.extend(later.counters.0);
    }

    fn write_set_aside(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut by_type = BTreeMap::<&str, usize>::new();
        for name in &self.set_aside {
            *by_type.entry(name.split("::").next().unwrap_or(name)).or_default() += 1;
        }
        let mut by_type: Vec<_> = by_type.into_iter().collect();
        by_type.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        writeln!(
            f,
            "Set aside: {} [Intrinsic] methods that only call themselves",
            self.set_aside.len()
        )?;
        for (name, count) in by_type.iter().take(SHOWN) {
            writeln!(f, "{count:>7}  {name}")?;
        }
        write_rest(f, by_type.len(), "types")
    }
}

fn write_rest(f: &mut fmt::Formatter<'_>, count: usize, things: &str) -> fmt::Result {
    if count > SHOWN {
        writeln!(f, "... and {} more {things}; --json lists everything", count - SHOWN)?;
    }
    writeln!(f)
}

fn write_row(f: &mut fmt::Formatter<'_>, name: &str, totals: Totals) -> fmt::Result {
    let Totals { methods, failed, il_bytes, code_bytes, seconds } = totals;
    let growth = code_bytes as f64 / il_bytes.max(1) as f64;
    let micros = 1e6 * seconds / methods.max(1) as f64;
    writeln!(
        f,
        "{name:<20}{methods:>9}{failed:>8}{il_bytes:>11}{code_bytes:>12}{growth:>9.2}{micros:>11.1}"
    )
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { file, method, configuration, cause } = self;
        write!(f, "{file}: {method} ({configuration}): {cause}")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.set_aside.is_empty() {
            self.write_set_aside(f)?;
        }
        if !self.failures.is_empty() {
            for failure in self.failures.iter().take(SHOWN) {
                writeln!(f, "failed: {failure}")?;
            }
            write_rest(f, self.failures.len(), "failures")?;
        }
        writeln!(
            f,
            "configuration         methods  failed   IL bytes  code bytes  code/IL  us/method"
        )?;
        for ConfigurationTotals { name, totals } in &self.configurations {
            write_row(f, name, *totals)?;
        }
        if self.configurations.len() > 1 {
            write_row(f, "total", self.totals)?;
        }
        let assemblies = if self.assemblies == 1 { "assembly" } else { "assemblies" };
        writeln!(f, "\n{} {assemblies} in {:.2} s", self.assemblies, self.elapsed_seconds)
    }
}
