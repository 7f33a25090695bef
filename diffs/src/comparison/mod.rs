//! What `asmdiffs` and `tpdiff` both start from: two sides, some methods and some settings.

mod commands;
mod failure;
mod matching;
mod recovery;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tatsu_diff_worker::Source;

pub(crate) use commands::{Commands, Named, Place};
pub(crate) use failure::{Failure, Failures};
pub(crate) use matching::{Verdict, pair_up};
pub(crate) use recovery::Losses;

use crate::error::Result;
use crate::inputs::{Inputs, select};
use crate::sides::{Both, Cache, Choice, Finder, Setting, Side, Worker};

const METHODS_IN_A_BATCH: usize = 256;

/// What to compare.
pub struct Comparison {
    pub inputs: Inputs,
    /// As for [`Listing::pattern`](crate::Listing::pattern).
    pub pattern: Option<String>,
    pub settings: Vec<Setting>,
    pub sides: Both<Choice>,
    /// The `tatsu` that a side is by default.
    pub this_executable: PathBuf,
    pub cache: PathBuf,
    /// How long a worker may take over a batch of methods.
    pub timeout: Duration,
    /// How many workers compile at a time.
    pub jobs: usize,
}

/// Hears how a comparison is getting on.
pub trait Observer: Sync {
    /// Something slow is starting.
    fn announce(&self, line: &str);
    fn advance(&self, done: u64, total: u64);
}

/// Some `MethodDef`s of one input.
pub(crate) struct Batch {
    pub input: usize,
    pub tokens: Vec<u32>,
}

/// A comparison whose sides have been found, built and checked.
pub(crate) struct Prepared {
    pub inputs: Inputs,
    /// The inputs as workers open them.
    pub sources: Vec<Source>,
    /// The chosen `MethodDef`s of each input.
    pub tokens: Vec<Vec<u32>>,
    pub settings: Vec<Setting>,
    pub sides: Both<Side>,
    pub commands: Commands,
    pub cache: Cache,
    pub timeout: Duration,
    pub jobs: usize,
}

impl Comparison {
    /// See [`Finder::find`] for `alike`.
    pub(crate) fn prepare(self, alike: bool, observer: &dyn Observer) -> Result<Prepared> {
        let Comparison { mut inputs, settings, timeout, jobs, .. } = self;
        let selected = select(&inputs, self.pattern.as_deref())?;
        let tokens = selected.iter().map(|all| all.iter().map(|token| token.0).collect()).collect();
        let sources = inputs.sources_for_workers()?;
        let cache = Cache::new(&self.cache)?;
        let (this_executable, announce) =
            (&self.this_executable, &|line: &str| observer.announce(line));
        let mut sides =
            Finder { this_executable, cache: &cache, announce }.find(&self.sides, alike)?;
        sides.as_mut().try_map(|side| side.check(&settings, timeout))?;
        let commands = Commands::new(&inputs, &settings, &sides);
        Ok(Prepared { inputs, sources, tokens, settings, sides, commands, cache, timeout, jobs })
    }
}

impl Prepared {
    /// A pair of workers for each job. None starts until it is asked something.
    pub fn workers(&self) -> Vec<Both<Worker<'_>>> {
        let pair = |_| self.sides.as_ref().map(|side| Worker::new(side, self.timeout));
        (0..self.jobs).map(pair).collect()
    }
}

/// Cuts the `MethodDef`s of each input into batches.
pub(crate) fn batches(tokens: &[Vec<u32>]) -> Vec<Batch> {
    let each = tokens.iter().enumerate().flat_map(|(input, tokens)| {
        tokens.chunks(METHODS_IN_A_BATCH).map(move |tokens| Batch { input, tokens: tokens.into() })
    });
    each.collect()
}

/// Gives each state a thread, which takes items in order until none is left or one fails. The
/// results are in the order of the items.
pub(crate) fn in_parallel<S: Send, T: Sync, R: Send>(
    states: &mut [S],
    items: &[T],
    work: impl Fn(&mut S, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let take_items = |state: &mut S| {
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let result = work(state, items.get(index)?);
            if result.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            Some((index, result))
        };
        Vec::from_iter(std::iter::from_fn(take))
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let states = states.iter_mut().take(items.len());
        let threads: Vec<_> = states.map(|state| scope.spawn(|| take_items(state))).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .flat_map(|taken| taken.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
