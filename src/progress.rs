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

    pub fn update(&self, done: u64, total: u64) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done.max(state.pos()));
        });
        if self.bar.is_hidden()
            && let Ok(mut last_line) = self.last_line.lock()
            && last_line.elapsed() >= LINE_INTERVAL
        {
            *last_line = Instant::now();
            // Nobody may be listening, and the work should go on.
            let _ = writeln!(std::io::stderr(), "{done} of {total} {}", self.unit);
        }
    }
}
