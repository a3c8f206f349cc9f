//! Standard output and standard error, which may be a terminal, a file or a pipe that nobody reads.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result};

use crate::diagnostic::{Diagnostic, render};

/// Writes to standard output at once, and says whether anybody is still reading.
pub fn print(text: impl AsRef<[u8]>) -> Result<bool> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_ref()).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

/// Writes a line to standard error.
pub fn say(line: impl AsRef<str>) {
    write_to_error(&format!("{}\n", render::harmless(line.as_ref())));
}

pub fn warn(message: impl AsRef<str>) {
    say(format!("warning: {}", message.as_ref()));
}

pub fn report(diagnostics: &[Diagnostic]) {
    if !diagnostics.is_empty() {
        let in_colour = is_watched() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        write_to_error(&render::terminal(diagnostics, in_colour));
    }
}

/// Whether standard error is a terminal that can show colour and motion.
pub(super) fn is_watched() -> bool {
    io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn write_to_error(text: &str) {
    // There is nowhere left to report a failure here, and the exit status still tells.
    anstream::AutoStream::always(io::stderr()).write_all(text.as_bytes()).ok();
}
