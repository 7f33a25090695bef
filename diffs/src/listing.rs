//! Prints the machine code, or the IR, of the methods that a pattern selects.

use std::io::{self, Write};

use tatsu_compiler::host::MethodHandle;
use tatsu_compiler::{CompileError, Compiler, Options, Pass};
use tatsu_disasm::Annotations;
use tatsu_runtime::host::{Host, OnMissing};

use crate::inputs::select;
use crate::{Error, Failure, Input, Plan, Session, panics};

pub struct Listing {
    /// Each with its name, such as `linux-x64/min`.
    pub configurations: Vec<(String, Options)>,
    /// A token such as `0x06000001`, or a method's name, alone or after its type and `::`, in which
    /// `*` is any text. If it names no method, it selects those whose description contains it.
    pub pattern: Option<String>,
    /// Print the IR after this pass instead of machine code.
    pub dump: Option<Pass>,
    pub annotations: Annotations,
    /// Follow each method with the transformations that fired in it.
    pub counters: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ListingError {
    #[error(transparent)]
    Selection(#[from] Error),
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
