//! Versions of memory, which play the part for loads that numbers play for values.
//!
//! Each class of memory has a current version, and whatever may write the class starts a new one.
//! Versions only grow along a path, so the newest among some classes stands for all of them.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use crate::ir::{Block, Cfg, Function, Loop, Loops};
use crate::opt::aliases::{Aliases, Classes};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u32);
entity_impl!(Version);

#[derive(Clone, Copy)]
enum Definition {
    /// A write, or whatever may have happened before a root or round a loop.
    Opaque,
    /// Paths with different versions meet at this block. The arguments are the versions that its
    /// predecessors end with.
    Phi(Block),
}

type State = [Version; Classes::COUNT];

#[derive(Default)]
pub struct Memory {
    definitions: PrimaryMap<Version, Definition>,
    current: State,
    /// The state at the end of each block that the walk has left.
    exits: SecondaryMap<Block, State>,
    loop_writes: SecondaryMap<Loop, Classes>,
}

fn newest(state: &State, classes: Classes) -> Version {
    classes.indices().map(|class| state[class]).max().unwrap_or_default()
}

impl Memory {
    pub fn start(&mut self, function: &Function, loops: &Loops, aliases: &Aliases) {
        self.definitions.clear();
        if self.exits.keys().len() < function.blocks.len() {
            self.exits.resize(function.blocks.len());
        }
        // The first version is that of memory which never changes.
        self.definitions.push(Definition::Opaque);
        aliases.find_loop_writes(function, loops, &mut self.loop_writes);
    }

    /// Starts a block, all of whose predecessors outside loops have been left.
    pub fn enter(&mut self, block: Block, function: &Function, cfg: &Cfg, loops: &Loops) {
        let mut unseen = if cfg.incoming(block).is_empty() { Classes::ALL } else { Classes::NONE };
        let mut phi = None;
        let mut is_first = true;
        for &edge in cfg.incoming(block) {
            let from = function.edges[edge].from;
            if cfg.position(from) >= cfg.position(block) {
                let around = loops.headed_by(block).filter(|&id| loops.contains(id, from));
                unseen = unseen | around.map_or(Classes::ALL, |id| self.loop_writes[id]);
            } else if std::mem::take(&mut is_first) {
                self.current = self.exits[from];
            } else if self.current != self.exits[from] {
                let phi = *phi.get_or_insert_with(|| self.definitions.push(Definition::Phi(block)));
                for (current, &other) in self.current.iter_mut().zip(&self.exits[from]) {
                    *current = if *current == other { other } else { phi };
                }
            }
        }
        self.write(unseen);
    }

    pub fn leave(&mut self, block: Block) {
        self.exits[block] = self.current;
    }

    pub fn write(&mut self, classes: Classes) {
        if classes != Classes::NONE {
            let version = self.definitions.push(Definition::Opaque);
            classes.indices().for_each(|class| self.current[class] = version);
        }
    }

    pub fn version(&self, classes: Classes) -> Version {
        newest(&self.current, classes)
    }

    /// If the current version of `classes` is a phi, its argument on each edge from outside loops.
    pub fn phi_arguments<'a>(
        &'a self,
        classes: Classes,
        function: &'a Function,
        cfg: &'a Cfg,
    ) -> Option<impl Iterator<Item = Version> + 'a> {
        let Definition::Phi(block) = self.definitions[self.version(classes)] else { return None };
        let sources = cfg.incoming(block).iter().map(|&edge| function.edges[edge].from);
        let earlier = sources.filter(move |&from| cfg.position(from) < cfg.position(block));
        Some(earlier.map(move |from| newest(&self.exits[from], classes)))
    }
}
