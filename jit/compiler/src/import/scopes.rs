//! Arranges the try blocks, handlers and filters of a method in a tree, and checks that they nest.

use std::cmp::Reverse;
use std::ops::{Index, Range};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use tatsu_cil::ClauseKind;

use crate::CompileError;
use crate::host::MethodInfo;
use crate::ir::{Clause, Funclet, Region};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(u32);
entity_impl!(Scope, "scope");

impl Scope {
    /// The whole method.
    pub const METHOD: Scope = Scope(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Try(Clause),
    Funclet(Funclet),
}

pub struct ScopeData {
    pub kind: ScopeKind,
    pub range: Range<u32>,
    pub parent: Scope,
    /// Of the code that lies directly in this scope.
    pub region: Region,
}

#[derive(Default)]
pub struct Scopes {
    tree: PrimaryMap<Scope, ScopeData>,
    /// The innermost scope from each offset on, in order of offset.
    changes: Vec<(u32, Scope)>,
    /// The scope of each clause's try block.
    tries: Vec<Scope>,
    /// The ranges on their way into the tree.
    sorted: Vec<(Range<u32>, Clause, ScopeKind)>,
}

impl Index<Scope> for Scopes {
    type Output = ScopeData;

    fn index(&self, scope: Scope) -> &ScopeData {
        &self.tree[scope]
    }
}

fn malformed(offset: u32, cause: &str) -> CompileError {
    CompileError::InvalidIl { offset, cause: cause.to_owned() }
}

impl Scopes {
    /// The innermost scope that holds `offset`.
    #[inline]
    pub fn at(&self, offset: u32) -> Scope {
        if self.is_flat() {
            return Scope::METHOD;
        }
        self.changes[self.changes.partition_point(|&(start, _)| start <= offset) - 1].1
    }

    /// Whether the method has no clauses.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.tries.is_empty()
    }

    /// The region around a clause's try block.
    pub fn around_try(&self, clause: Clause) -> Region {
        self[self[self.tries[clause.index()]].parent].region
    }

    pub fn build(&mut self, info: &MethodInfo<'_>, around: Region) -> Result<(), CompileError> {
        self.tree.clear();
        self.tree.push(ScopeData {
            kind: ScopeKind::Funclet(Funclet::Body),
            range: 0..u32::MAX,
            parent: Scope::METHOD,
            region: around,
        });
        self.changes.clear();
        self.changes.push((0, Scope::METHOD));
        self.tries.clear();
        self.tries.resize(info.clauses.len(), Scope::METHOD);
        if self.is_flat() {
            return Ok(());
        }

        self.sort_ranges(info)?;
        let mut open = Scope::METHOD;
        for index in 0..self.sorted.len() {
            let (range, clause, kind) = self.sorted[index].clone();
            let parent = self.close_before(open, range.start);
            if range.end > self[parent].range.end {
                return Err(malformed(range.start, "exception clauses overlap without nesting"));
            }
            let outer = self[parent].region;
            if outer.protected_by.is_some_and(|enclosing| enclosing <= clause) {
                return Err(malformed(range.start, "a clause comes after one that encloses it"));
            }
            let region = match kind {
                ScopeKind::Try(_) => Region { protected_by: Some(clause), ..outer },
                ScopeKind::Funclet(funclet @ Funclet::Filter(_)) => {
                    Region { funclet, protected_by: None }
                }
                ScopeKind::Funclet(funclet) => Region { funclet, ..outer },
            };
            self.changes.push((range.start, self.tree.next_key()));
            open = self.tree.push(ScopeData { kind, range, parent, region });
            if let ScopeKind::Try(_) = kind {
                self.tries[clause.index()] = open;
            }
        }
        self.close_before(open, u32::MAX - 1);
        self.check_handlers_are_beside_their_tries()
    }

    /// Lists the ranges so that each comes after those that enclose it.
    fn sort_ranges(&mut self, info: &MethodInfo<'_>) -> Result<(), CompileError> {
        self.sorted.clear();
        for (index, data) in info.clauses.iter().enumerate() {
            let clause = Clause::new(index);
            let mut add = |range, kind| self.sorted.push((range, clause, kind));
            add(data.try_start..data.try_end, ScopeKind::Try(clause));
            add(data.handler_start..data.handler_end, ScopeKind::Funclet(Funclet::Handler(clause)));
            if let ClauseKind::Filter(start) = data.kind {
                add(start..data.handler_start, ScopeKind::Funclet(Funclet::Filter(clause)));
            }
        }
        for (range, ..) in &self.sorted {
            if range.is_empty() || range.end as usize > info.il.len() {
                return Err(malformed(range.start, "a clause is empty or ends outside the method"));
            }
        }
        self.sorted.sort_by_key(|(range, clause, _)| (range.start, Reverse((range.end, *clause))));
        Ok(())
    }

    /// Leaves the open scopes that end by `offset`, and returns the innermost that remains.
    fn close_before(&mut self, mut open: Scope, offset: u32) -> Scope {
        while self[open].range.end <= offset {
            self.changes.push((self[open].range.end, self[open].parent));
            open = self[open].parent;
        }
        open
    }

    fn check_handlers_are_beside_their_tries(&self) -> Result<(), CompileError> {
        for scope in self.tree.values() {
            if let ScopeKind::Funclet(Funclet::Filter(clause) | Funclet::Handler(clause)) =
                scope.kind
            {
                let protected = &self[self.tries[clause.index()]];
                // Several clauses may share a try block.
                let mut around = protected.parent;
                while matches!(self[around].kind, ScopeKind::Try(_))
                    && self[around].range == protected.range
                {
                    around = self[around].parent;
                }
                if around != scope.parent {
                    let cause = "a handler is not in the same scope as its try block";
                    return Err(malformed(scope.range.start, cause));
                }
            }
        }
        Ok(())
    }
}
