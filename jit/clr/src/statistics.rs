//! The totals of a journal.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::journal::{Entry, Refusal};

#[derive(Debug, Default, Serialize)]
pub struct Statistics {
    pub compiled: u64,
    pub declined: u64,
    /// The number of methods that were declined for each reason.
    pub reasons: BTreeMap<String, u64>,
    /// The methods in which the compiler panicked or a checker failed.
    pub faults: Vec<String>,
    /// Of the methods that Tatsu compiled, like `code_bytes`.
    pub il_bytes: u64,
    pub code_bytes: u64,
    /// Processor time in Tatsu, for the methods that it declined too.
    pub tatsu_seconds: f64,
    pub ryujit_seconds: f64,
}

impl Statistics {
    pub fn of(journal: &[Entry]) -> Statistics {
        let mut totals = Statistics::default();
        for entry in journal {
            match &entry.refusal {
                None => {
                    totals.compiled += 1;
                    totals.il_bytes += u64::from(entry.il_bytes);
                    totals.code_bytes += u64::from(entry.code_bytes);
                }
                Some(Refusal::Unsupported(reason) | Refusal::Fault(reason)) => {
                    totals.declined += 1;
                    *totals.reasons.entry(reason.clone()).or_default() += 1;
                }
            }
            if let Some(Refusal::Fault(_)) = entry.refusal {
                totals.faults.push(entry.name.clone());
            }
        }
        let seconds = |time: fn(&Entry) -> u64| journal.iter().map(time).sum::<u64>() as f64 / 1e9;
        totals.tatsu_seconds = seconds(|entry| entry.nanoseconds);
        totals.ryujit_seconds = seconds(|entry| entry.ryujit_nanoseconds);
        totals
    }
}
