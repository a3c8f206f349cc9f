//! Arguments and exit status.

use std::process::ExitCode;

/// Runs the `sente` program on this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::from(2)
}
