//! Progress on standard error: a bar on a terminal, and an occasional line elsewhere.

use std::io::Write;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const LINE_INTERVAL: Duration = Duration::from_secs(10);

/// The bar disappears when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    /// `unit` is what is counted, in the plural.
    pub fn new(unit: &'static str) -> Progress {
        let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Progress { bar, unit, last_line: Mutex::new(Instant::now()) }
    }

    /// Shows `status` instead of the counts. With no `total` there is a spinner instead of a bar.
    pub fn with_status(total: Option<u64>) -> Progress {
        let template = if total.is_some() { "{bar:20} {wide_msg}" } else { "{spinner} {wide_msg}" };
        let progress = Progress::new("");
        progress.bar.set_style(ProgressStyle::with_template(template).expect("it is valid"));
        progress.bar.set_length(total.unwrap_or_default());
        progress
    }

    pub fn set_status(&self, done: u64, status: String) {
        self.print_occasionally(format_args!("{status}"));
        self.bar.set_message(status);
        self.bar.set_position(done);
    }

    /// Prints a line that stays.
    pub fn announce(&self, line: &str) {
        // Nobody may be listening, and the work should go on.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
    }

    pub fn update(&self, done: u64, total: u64) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done.max(state.pos()));
        });
        self.print_occasionally(format_args!("{done} of {total} {}", self.unit));
    }

    fn print_occasionally(&self, line: std::fmt::Arguments) {
        if self.bar.is_hidden()
            && let Ok(mut last_line) = self.last_line.lock()
            && last_line.elapsed() >= LINE_INTERVAL
        {
            *last_line = Instant::now();
            self.announce(&line.to_string());
        }
    }
}
