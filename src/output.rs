//! Standard output that tolerates `tatsu ... | head`, where `println!` would panic.

use std::io::{self, Write};

/// What a shell reports for a process that a closed pipe ended.
pub const CLOSED_PIPE: i32 = 141;

/// Standard output. The process ends quietly once nobody reads it.
pub struct Stdout;

/// Whether standard output is a terminal that wants colour, by `NO_COLOR` and its relatives.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

fn unless_closed<T>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(CLOSED_PIPE),
        other => other,
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush())
    }
}
