//! The commands, their arguments and their exit status.

mod arguments;
mod check;
mod draw;
mod essay_name;
mod eval;
#[cfg(test)]
mod reference;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use crate::host::preview::Preview;
use crate::host::{self, scaffold, terminal};
use crate::site::Options;

/// The exit status for bad usage, and for trouble in reading or writing.
const TROUBLE: u8 = 2;

/// What a command found, if it could do its work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Holds,
    Wrong,
}

/// Runs the `sente` program on this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    match host::on_large_stacks(|| dispatch(arguments)) {
        Ok(Verdict::Holds) => ExitCode::SUCCESS,
        Ok(Verdict::Wrong) => ExitCode::FAILURE,
        Err(error) => {
            terminal::say(format!("error: {error:#}").replace('\n', "\n  "));
            ExitCode::from(TROUBLE)
        }
    }
}

fn dispatch(Arguments { root, work, command }: Arguments) -> Result<Verdict> {
    let root = root.as_deref();
    let options = Options { work, ..Options::default() };
    let with_drafts = Options { drafts: true, ..options.clone() };
    match command {
        Command::Build(arguments) => return check::build(&host::require_root(root)?, options, arguments),
        Command::Check(arguments) => return check::check(&host::require_root(root)?, options, arguments),
        Command::Eval(arguments) => return eval::eval(root, &with_drafts, arguments),
        Command::Draw(arguments) => return draw::draw(&host::require_root(root)?, &with_drafts, &arguments),
        Command::Serve { port, open, poll } => {
            let root = host::require_root(root)?;
            Preview { root, options: with_drafts, port, opens_browser: open, polls: poll }.run()?;
        }
        Command::Init { folder } => scaffold::new_site(folder.as_deref().or(root).unwrap_or(Path::new(".")))?,
        Command::New { title } => scaffold::new_essay(&host::require_root(root)?, &title.join(" "))?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sente", &mut script);
            terminal::print(script)?;
        }
    }
    Ok(Verdict::Holds)
}
