//! Answers a diff's requests until it hangs up.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;

use tatsu_cil::Token;
use tatsu_compiler::host::MethodHandle;
use tatsu_compiler::output::CompiledMethod;
use tatsu_compiler::{CompileError, Compiler, OptLevel, Options};
use tatsu_runtime::host::{Host, OnMissing};
use xxhash_rust::xxh3::xxh3_64;

use crate::code::SymbolNames;
use crate::protocol::{
    Answer, Configuration, Figures, Greeting, MethodKey, NAME, Refusal, Request, Summary, VERSION,
    receive, send,
};
use crate::{Code, Input, Opener, Plan, Session, Source, panics};

/// The name of the function inside which callgrind counts.
pub const COUNTED_FUNCTION: &str = "counted_compilation";

#[inline(never)]
fn counted_compilation(
    compiler: &mut Compiler,
    host: &Host,
    method: MethodHandle,
    options: &Options,
) -> Result<CompiledMethod, CompileError> {
    // A tail call would leave the function before the work is done.
    std::hint::black_box(compiler.compile(host, method, options))
}

/// `program` says what the worker is linked into, which affects how it is optimised.
pub fn serve(program: &str) -> io::Result<()> {
    let mut socket = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    writeln!(socket, "{NAME} {VERSION}")?;
    send(&socket, &Greeting { build: format!("{program}, {}", env!("TATSU_BUILD")) })?;
    let mut worker = Worker::default();
    loop {
        match receive(&socket) {
            Ok(Request::Validate(how)) => send(&socket, &options(&how).map(drop)),
            Ok(Request::Open(source)) => send(&socket, &worker.open(source)),
            Ok(Request::Compile(how, tokens)) => send(&socket, &worker.compile(&how, &tokens)),
            Ok(Request::Describe(how, keys)) => send(&socket, &worker.describe(&how, &keys)),
            Ok(Request::Count(how, tokens)) => send(&socket, &worker.count(&how, &tokens)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => Err(error),
        }?;
    }
}

fn as_text(error: impl ToString) -> String {
    error.to_string()
}

fn options(configuration: &Configuration) -> Answer<Options> {
    let level = if configuration.optimises { OptLevel::Full } else { OptLevel::Min };
    let mut options = Options::new(configuration.target.parse().map_err(as_text)?, level);
    for option in &configuration.options {
        options.apply(option.parse().map_err(as_text)?);
    }
    Ok(options)
}

#[derive(Default)]
struct Worker {
    opener: Opener,
    compiler: Compiler,
    input: Option<Input>,
    /// By pointer width.
    loaded: HashMap<u32, Loaded>,
}

struct Loaded {
    session: Session,
    names: SymbolNames,
    /// What the last `Compile` made, and with which options, since `Describe` usually follows.
    latest: HashMap<MethodKey, (MethodHandle, CompiledMethod)>,
    latest_options: Options,
}

impl Worker {
    fn open(&mut self, source: Source) -> Answer<()> {
        self.loaded.clear();
        self.input = Some(self.opener.open(source).map_err(as_text)?);
        Ok(())
    }

    fn load(&mut self, options: &Options) -> Answer<(&mut Compiler, &mut Loaded)> {
        let input = self.input.as_ref().ok_or("no assembly is open")?;
        let width = options.target.pointer_size();
        let loaded = self.loaded.entry(width).or_insert_with(|| Loaded {
            session: Session::new(input, width, OnMissing::Fail),
            names: SymbolNames::default(),
            latest: HashMap::new(),
            latest_options: *options,
        });
        if std::mem::replace(&mut loaded.latest_options, *options) != *options {
            loaded.latest.clear();
        }
        Ok((&mut self.compiler, loaded))
    }

    fn compile(&mut self, how: &Configuration, tokens: &[u32]) -> Answer<Vec<Summary>> {
        let options = options(how)?;
        self.load(&options)?.1.latest.clear();
        let mut summaries = Vec::with_capacity(tokens.len());
        for &token in tokens {
            let (compiler, loaded) = self.load(&options)?;
            let before = summaries.len();
            let attempt = || loaded.compile(compiler, token, &options, &mut summaries);
            let cause = match panics::catch(attempt) {
                Ok(Ok(())) => continue,
                Ok(Err(cause)) => cause,
                Err(cause) => {
                    self.compiler = Compiler::new();
                    self.loaded.clear();
                    cause
                }
            };
            let method = self.load(&options)?.1.session.declared_name(Token(token));
            let key = MethodKey { token, instance: 0 };
            summaries.truncate(before);
            summaries.push(Summary { key, outcome: Err(Refusal { method, cause }) });
        }
        Ok(summaries)
    }

    fn describe(&mut self, how: &Configuration, keys: &[MethodKey]) -> Answer<Vec<Code>> {
        let options = options(how)?;
        let (compiler, loaded) = self.load(&options)?;
        let describe = |key: &MethodKey| {
            if !loaded.latest.contains_key(key) {
                loaded.compile(compiler, key.token, &options, &mut Vec::new())?;
            }
            let found = loaded.latest.get(key);
            let (method, compiled) = found.ok_or("a method compiles once but not twice")?;
            let host = loaded.session.host();
            Ok(loaded.names.describe(host, host.method_name(*method), compiled))
        };
        keys.iter().map(describe).collect()
    }

    fn count(&mut self, how: &Configuration, tokens: &[u32]) -> Answer<u64> {
        let options = options(how)?;
        let (compiler, loaded) = self.load(&options)?;
        let (host, mut count) = (loaded.session.host(), 0);
        for &token in tokens {
            for method in methods(&loaded.session, token)? {
                compiler.compile(host, method, &options).map_err(as_text)?;
                counted_compilation(compiler, host, method, &options).map_err(as_text)?;
                count += 1;
            }
        }
        Ok(count)
    }
}

impl Loaded {
    /// Adds a summary for each instantiation. Fails if not even those can be listed.
    fn compile(
        &mut self,
        compiler: &mut Compiler,
        token: u32,
        options: &Options,
        summaries: &mut Vec<Summary>,
    ) -> Answer<()> {
        let host = self.session.host();
        for method in methods(&self.session, token)? {
            let key = MethodKey { token, instance: instance(host, method) };
            let outcome = match compiler.compile(host, method, options) {
                Ok(compiled) => {
                    let figures = Figures {
                        digest: self.names.digest(host, &compiled),
                        bytes: compiled.code.len() as u32,
                        frame_bytes: compiled.statistics.frame_size,
                        spills: compiled.statistics.spills,
                    };
                    self.latest.insert(key, (method, compiled));
                    Ok(figures)
                }
                Err(error) => {
                    Err(Refusal { method: host.method_name(method), cause: error.to_string() })
                }
            };
            summaries.push(Summary { key, outcome });
        }
        Ok(())
    }
}

fn methods(session: &Session, token: u32) -> Answer<Vec<MethodHandle>> {
    Ok(match session.plan(Token(token), true).map_err(as_text)? {
        Plan::Compile { methods, .. } => methods.to_vec(),
        Plan::Nothing | Plan::SetAside(_) => Vec::new(),
    })
}

/// Revisions may choose different instantiations, which must not be taken for one another.
fn instance(host: &Host, method: MethodHandle) -> u64 {
    let types = host.types();
    let generic = host.method_of(method).filter(|&method| {
        types.arity(types.method_owner(method)) != 0 || !types.method_args(method).is_empty()
    });
    generic.map_or(0, |method| xxh3_64(types.method_name(method).as_bytes()))
}
