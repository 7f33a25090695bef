//! Hands out the programs of a campaign by number, so that none is checked twice or never.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Takes every `count`-th program, from the `index`-th.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The number in the whole campaign of this shard's `turn`-th program.
    pub(crate) fn program(self, turn: u64) -> u64 {
        turn.wrapping_mul(self.count).wrapping_add(self.index - 1)
    }

    /// How many of a campaign's programs fall to this shard.
    pub fn share_of(self, programs: u64) -> u64 {
        programs.saturating_sub(self.index - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        let shard = shard.filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("write I/N, where I is from 1 to N")
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Schedule {
    next: u64,
    /// Turns below `next` that have no verdict yet.
    unfinished: BTreeSet<u64>,
    /// Those of them that a thread has now. After a restart there are none.
    #[serde(skip)]
    claimed: BTreeSet<u64>,
}

impl Schedule {
    pub fn claim(&mut self, limit: u64) -> Option<u64> {
        let turn = self.unfinished.difference(&self.claimed).next().copied().unwrap_or(self.next);
        (turn < limit).then(|| {
            self.next = self.next.max(turn + 1);
            self.unfinished.insert(turn);
            self.claimed.insert(turn);
            turn
        })
    }

    /// Whether no thread has an earlier turn.
    pub fn is_oldest(&self, turn: u64) -> bool {
        self.claimed.first() == Some(&turn)
    }

    pub fn finish(&mut self, turn: u64) {
        self.unfinished.remove(&turn);
        self.claimed.remove(&turn);
    }
}
