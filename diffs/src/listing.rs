//! Prints the machine code, or the IR, of the methods that a pattern selects.

use std::io::{self, Write};

use tatsu_cil::{Table, Token};
use tatsu_compiler::host::MethodHandle;
use tatsu_compiler::{CompileError, Compiler, Options, Pass};
use tatsu_disasm::Annotations;
use tatsu_runtime::host::{Host, OnMissing};
use wildmatch::WildMatch;

use crate::{Failure, Input, Plan, Session, panics};

pub struct Listing {
    /// Each with its name, such as `linux-x64/min`.
    pub configurations: Vec<(String, Options)>,
    /// A method's name, alone or after its type and `::`, in which `*` is any text. If it names
    /// no method, it selects those whose full description contains it.
    pub pattern: Option<String>,
    /// Print the IR after this pass instead of machine code.
    pub dump: Option<Pass>,
    pub annotations: Annotations,
    /// Follow each method with the transformations that fired in it.
    pub counters: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ListingError {
    #[error(
        "no method with IL matches `{0}`; write a name such as Main, Program::Main or 'List*::Add*'"
    )]
    NoMatch(String),
    #[error("cannot write the listing: {0}")]
    Output(#[from] io::Error),
}

/// Writes each selected method to `out`, and returns those that did not compile.
pub fn disassemble(
    inputs: &[Input],
    settings: &Listing,
    out: &mut dyn Write,
) -> Result<Vec<Failure>, ListingError> {
    let selected = select(inputs, settings.pattern.as_deref())?;
    let (mut compiler, mut failures) = (Compiler::new(), Vec::new());
    for (input, tokens) in inputs.iter().zip(&selected) {
        for (configuration, options) in &settings.configurations {
            let session = Session::new(input, options.target.pointer_size(), OnMissing::Defer);
            let mut fail = |method, cause| {
                let (file, configuration) =
                    (input.assembly.origin().to_owned(), configuration.clone());
                failures.push(Failure { file, method, configuration, cause });
            };
            for &token in tokens {
                let methods = match session.plan(token, true) {
                    Ok(Plan::Compile { methods, .. }) => methods,
                    Ok(Plan::Nothing | Plan::SetAside(_)) => continue,
                    Err(error) => {
                        fail(session.declared_name(token), error.to_string());
                        continue;
                    }
                };
                for method in methods {
                    let name = session.host().method_name(method);
                    match panics::catch(|| {
                        settings.text(&mut compiler, session.host(), method, options)
                    }) {
                        Ok(Ok(text)) => {
                            let fired = if settings.counters {
                                fired(&mut compiler)
                            } else {
                                String::new()
                            };
                            writeln!(out, "; {name}\n; {configuration}{text}{fired}")?;
                        }
                        Ok(Err(error)) => fail(name, error.to_string()),
                        Err(cause) => {
                            compiler = Compiler::new();
                            fail(name, cause);
                        }
                    }
                }
            }
        }
    }
    Ok(failures)
}

impl Listing {
    /// The rest of the heading, and the code.
    fn text(
        &self,
        compiler: &mut Compiler,
        host: &Host,
        method: MethodHandle,
        options: &Options,
    ) -> Result<String, CompileError> {
        if let Some(pass) = self.dump {
            let ir = compiler.dump(host, method, options, pass)?;
            return Ok(format!(", after {}\n{ir}", pass.name()));
        }
        let compiled = compiler.compile(host, method, options)?;
        let names = |symbol| host.symbol_name(symbol);
        let listing = tatsu_disasm::Listing::new(&compiled, &names, self.annotations);
        Ok(format!(", {} bytes\n{listing}", compiled.code.len()))
    }
}

/// A line for each transformation that has fired since the counters were last taken.
fn fired(compiler: &mut Compiler) -> String {
    let counters = compiler.take_counters();
    let fired = counters.iter().filter(|&(_, count)| count > 0);
    fired.map(|(what, count)| format!("; fired {} x{count}\n", what.name())).collect()
}

/// The chosen `MethodDef`s of each input.
fn select(inputs: &[Input], pattern: Option<&str>) -> Result<Vec<Vec<Token>>, ListingError> {
    let definitions = |input: &Input| input.assembly.module().tokens(Table::MethodDef);
    let Some(pattern) = pattern else {
        return Ok(inputs.iter().map(|input| definitions(input).collect()).collect());
    };
    let named = ["", "*::", "*.", "*+"].map(|prefix| WildMatch::new(&format!("{prefix}{pattern}")));
    let contained = WildMatch::new(&format!("*{pattern}*"));
    let by_name = |description: &str| {
        let name = description.split('(').next().unwrap_or(description);
        named.iter().any(|pattern| pattern.matches(name))
    };
    for accepts in
        [&by_name as &dyn Fn(&str) -> bool, &|description| contained.matches(description)]
    {
        let matches_in = |input: &Input| {
            let session = Session::new(input, 8, OnMissing::Defer);
            let has_il = |token| !matches!(input.assembly.module().method_body(token), Ok(None));
            definitions(input)
                .filter(|&token| has_il(token) && accepts(&session.declared_name(token)))
                .collect()
        };
        let selected: Vec<Vec<Token>> = inputs.iter().map(matches_in).collect();
        if selected.iter().any(|tokens| !tokens.is_empty()) {
            return Ok(selected);
        }
    }
    Err(ListingError::NoMatch(pattern.to_owned()))
}
