//! Has a side compile a batch, whatever becomes of its worker.

use std::sync::atomic::{AtomicU32, Ordering};

use tatsu_cil::Token;
use tatsu_diff_worker::Session;
use tatsu_diff_worker::protocol::{MethodKey, Refusal, Request, Summary};
use tatsu_runtime::host::OnMissing;

use super::{Batch, Prepared};
use crate::error::Result;
use crate::sides::{Setting, Trouble, Worker};

/// After this many crashes and hangs a run stops, since each costs a new process or a long wait.
const MAX_LOSSES: u32 = 16;

/// Counts the methods that have cost a worker.
#[derive(Default)]
pub(crate) struct Losses(AtomicU32);

impl Losses {
    pub fn count(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }

    pub fn are_too_many(&self) -> bool {
        self.count() >= MAX_LOSSES
    }
}

impl Prepared {
    /// If the worker is lost, the methods are tried one by one, and the guilty ones fail.
    pub fn compile<'a>(
        &'a self,
        worker: &mut Worker<'a>,
        batch: &Batch,
        setting: &Setting,
        losses: &Losses,
    ) -> Result<Vec<Summary>> {
        let configuration = worker.side.configuration(setting);
        let mut compile = |tokens: &[u32]| {
            let request = Request::Compile(configuration.clone(), tokens.to_vec());
            match worker.ask_about::<Vec<Summary>>(&self.sources[batch.input], &request) {
                Ok(summaries) => Ok(Ok(summaries)),
                Err(Trouble::Lost(cause)) => Ok(Err(cause)),
                Err(Trouble::Fatal(error)) => Err(error),
            }
        };
        let blame = |token: u32, cause: String| {
            losses.0.fetch_add(1, Ordering::Relaxed);
            let session = Session::new(&self.inputs[batch.input], 8, OnMissing::Defer);
            let outcome = Err(Refusal { method: session.declared_name(Token(token)), cause });
            Summary { key: MethodKey { token, instance: 0 }, outcome }
        };
        if losses.are_too_many() {
            return Ok(Vec::new());
        }
        let cause = match (compile(&batch.tokens)?, &batch.tokens[..]) {
            (Ok(summaries), _) => return Ok(summaries),
            (Err(cause), &[only]) => return Ok(vec![blame(only, cause)]),
            (Err(cause), _) => cause,
        };
        let (mut summaries, mut is_explained) = (Vec::new(), false);
        for &token in batch.tokens.iter().take_while(|_| !losses.are_too_many()) {
            summaries.extend(compile(&[token])?.unwrap_or_else(|cause| {
                is_explained = true;
                vec![blame(token, cause)]
            }));
        }
        if !is_explained {
            let first = batch.tokens[0];
            summaries.retain(|summary| summary.key.token != first);
            let cause =
                format!("in the batch that starts here, though on no method alone, {cause}");
            summaries.insert(0, blame(first, cause));
        }
        Ok(summaries)
    }
}
