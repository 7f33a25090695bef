//! Reads callgrind's output into instructions by function and by pass.
//!
//! A pass is the module of a function that the pipeline calls, and is charged everything below
//! that call. So each pass's entry must be `#[inline(never)]`, or its work counts as the pipeline's.

use std::collections::BTreeMap;

use tatsu_diff_worker::COUNTED_FUNCTION;

const COMPILER: &str = "tatsu_compiler::";
/// The functions that only put passes in order.
const PIPELINE: [&str; 2] = ["tatsu_compiler::pipeline::", "tatsu_compiler::emit::Backend::"];
const BETWEEN_PASSES: &str = "pipeline";

pub(super) type Counts = BTreeMap<String, u64>;

/// Each of the two adds up to the total.
#[derive(Clone, Default)]
pub(super) struct Profile {
    /// Without what each calls. The instantiations of a generic function count as one.
    pub functions: Counts,
    pub passes: Counts,
}

impl Profile {
    /// The text has one event, and no compressed names or positions.
    pub fn parse(text: &str) -> Profile {
        let mut profile = Profile::default();
        let (mut function, mut callee, mut is_call) = (String::new(), "", false);
        for line in text.lines() {
            if let Some(symbol) = line.strip_prefix("fn=") {
                function = demangled(symbol);
            } else if let Some(symbol) = line.strip_prefix("cfn=") {
                callee = symbol;
            } else if line.starts_with("calls=") {
                is_call = true;
            } else if line.starts_with(|first: char| first.is_ascii_digit()) {
                // A position and a cost. After `calls=` the cost is the callee's, with its callees'.
                let cost = line.split(' ').nth(1).and_then(|cost| cost.parse().ok()).unwrap_or(0);
                profile.charge(&function, std::mem::take(&mut is_call).then_some(callee), cost);
            }
        }
        profile
    }

    fn charge(&mut self, function: &str, callee: Option<&str>, cost: u64) {
        if cost == 0 {
            return;
        }
        if callee.is_none() {
            add(&mut self.functions, &function.replace(COMPILER, ""), cost);
        }
        if is_pipeline(function) {
            match callee.map(demangled) {
                Some(callee) if is_pipeline(&callee) => {}
                callee => add(&mut self.passes, &pass_of(&callee.unwrap_or_default()), cost),
            }
        }
    }

    pub fn total(&self) -> u64 {
        self.functions.values().sum()
    }

    pub fn add(&mut self, other: &Profile) {
        other.functions.iter().for_each(|(name, &cost)| add(&mut self.functions, name, cost));
        other.passes.iter().for_each(|(name, &cost)| add(&mut self.passes, name, cost));
    }
}

fn add(counts: &mut Counts, name: &str, cost: u64) {
    *counts.entry(name.to_owned()).or_default() += cost;
}

/// Without the hash, which differs between builds.
fn demangled(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

fn is_pipeline(function: &str) -> bool {
    // One mangling scheme writes a method as `<Type>::name`.
    let path = function.replace(['<', '>'], "");
    PIPELINE.iter().any(|prefix| path.starts_with(prefix)) || path.ends_with(COUNTED_FUNCTION)
}

/// The module of a function of the compiler's: `opt::loops::hoist`, but only `lower` or `emit`.
fn pass_of(function: &str) -> String {
    let Some(path) = function.trim_start_matches('<').strip_prefix(COMPILER) else {
        return BETWEEN_PASSES.to_owned();
    };
    let is_module =
        |part: &&str| part.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let parents = path.rsplit_once("::").map_or(path, |(parents, _)| parents);
    let modules: Vec<_> = parents.split("::").take_while(is_module).collect();
    match modules[..] {
        [] => BETWEEN_PASSES.to_owned(),
        ["opt" | "ir", ..] => modules.join("::"),
        [outermost, ..] => outermost.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_is_charged_what_it_calls() {
        let text = "events: Ir
fn=_ZN14tatsu_compiler8pipeline8Compiler3run17h0123456789abcdefE
0 5
cfn=tatsu_compiler::opt::loops::hoist::Hoist::run
calls=2 0
0 70
cfn=tatsu_compiler::regalloc::walk::allocate
calls=1 0
0 25

fn=tatsu_compiler::opt::loops::hoist::Hoist::run
0 40
cfn=malloc
calls=1 0
0 30
fn=malloc
12 30
fn=tatsu_compiler::regalloc::walk::allocate
0 25
totals: 100";
        let profile = Profile::parse(text);
        let passes = Vec::from_iter(profile.passes.iter().map(|(name, &cost)| (&**name, cost)));
        assert_eq!(passes, [("opt::loops::hoist", 70), ("pipeline", 5), ("regalloc", 25)]);
        assert_eq!(profile.functions["opt::loops::hoist::Hoist::run"], 40);
        assert_eq!(profile.functions["pipeline::Compiler::run"], 5);
        assert_eq!(profile.total(), 100);
    }
}
