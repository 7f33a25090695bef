//! Finds every assembly that compiling an input may read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use tatsu_cil::Table;
use tatsu_diff_worker::{Input, TypeName};
use tatsu_types::Assembly;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

pub(crate) struct References {
    /// By the name that finds them. The built-in library is not among them.
    pub found: BTreeMap<String, Arc<Assembly>>,
    /// What the input itself names, but is absent or unreadable.
    pub missing: BTreeSet<String>,
}

impl References {
    pub fn of(input: &Input) -> References {
        let (resolver, core) = (&input.resolver, input.resolver.core());
        let mut direct: BTreeSet<_> = referenced_by(&input.assembly).collect();
        let listed = input.source.methods.iter().flatten();
        let mut types: Vec<_> =
            listed.flat_map(|method| method.type_args.iter().chain(&method.method_args)).collect();
        while let Some(TypeName { assembly, name, args }) = types.pop() {
            if name != TypeName::CANON {
                direct.insert(assembly.clone());
            }
            types.extend(args);
        }
        direct.remove(input.assembly.name());

        let mut references = References { found: BTreeMap::new(), missing: BTreeSet::new() };
        let mut pending: Vec<_> = direct.iter().cloned().chain([core.name().to_owned()]).collect();
        while let Some(name) = pending.pop() {
            if references.found.contains_key(&name) {
                continue;
            }
            match resolver.resolve(&name) {
                Ok(Some(found)) if resolver.is_built_in() && Arc::ptr_eq(&found, core) => {}
                Ok(Some(found)) => {
                    pending.extend(referenced_by(&found));
                    references.found.insert(name, found);
                }
                // Facades forward to assemblies that few installations have.
                _ if !direct.contains(&name) => {}
                _ => _ = references.missing.insert(name),
            }
        }
        references
    }
}

fn referenced_by(assembly: &Assembly) -> impl Iterator<Item = String> {
    let module = assembly.module();
    let rows = module.tokens(Table::AssemblyRef).flat_map(|token| module.assembly_ref(token));
    rows.map(|row| row.name.to_owned())
}

/// Hashes each assembly once.
#[derive(Default)]
pub(crate) struct Digests {
    /// The assembly is held so that its address is not reused.
    known: HashMap<*const Assembly, (Arc<Assembly>, u128)>,
}

impl Digests {
    pub fn of(&mut self, assembly: &Arc<Assembly>) -> u128 {
        let hash = || (assembly.clone(), xxh3_128(assembly.module().bytes()));
        self.known.entry(Arc::as_ptr(assembly)).or_insert_with(hash).1
    }

    /// Of an input with all that it may read.
    pub fn of_all(&mut self, input: &Input, references: &References) -> u128 {
        let mut hasher = Xxh3Default::new();
        hasher.update(&self.of(&input.assembly).to_le_bytes());
        for (name, assembly) in &references.found {
            hasher.update(name.as_bytes());
            hasher.update(&self.of(assembly).to_le_bytes());
        }
        hasher.digest128()
    }
}
