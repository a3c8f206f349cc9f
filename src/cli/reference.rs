//! Makes the pages of docs/reference/ from the definitions, and fails if one is stale.

use std::path::Path;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory};

use super::arguments::Arguments;

const REWRITE: &str = "SENTE_REWRITE_DOCS";

fn commands() -> String {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let mut page = format!("# Commands\n\n{}", section(&mut program, true));
    for command in program.get_subcommands_mut() {
        page += &format!("\n## sente {}\n\n", command.get_name());
        page += &section(command, false);
    }
    page
}

fn section(command: &mut Command, with_globals: bool) -> String {
    let usage = command.render_usage().to_string().replace("Usage: ", "");
    let is_listed =
        |argument: &&Arg| argument.get_id() != "help" && (with_globals || !argument.is_global_set());
    let rows: String = command.get_arguments().filter(is_listed).map(row).collect();
    format!(
        "{}.\n\n```text\n{usage}\n```\n\n| Argument | Meaning |\n|---|---|\n{rows}\n```text\n{}\n```\n",
        command.get_about().unwrap(),
        command.get_after_help().unwrap(),
    )
}

fn row(argument: &Arg) -> String {
    let mut meaning = argument.get_help().unwrap().to_string();
    if argument.get_action().takes_values() {
        let values: Vec<_> =
            argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        if !values.is_empty() {
            meaning += &format!(" [one of: {}]", values.join(", "));
        }
        meaning.extend(
            argument.get_default_values().iter().map(|value| format!(" [default: {}]", value.display())),
        );
    }
    format!("| `{argument}` | {} |\n", meaning.replace('[', "(").replace(']', ")"))
}

#[track_caller]
fn assert_current(name: &str, page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference").join(name);
    let page =
        format!("<!-- Generated. To rewrite it, run `{REWRITE}=1 cargo test --lib reference`. -->\n\n{page}");
    if env::var_os(REWRITE).is_some() {
        fs::write(&path, &page).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == page, "docs/reference/{name} is stale: run `{REWRITE}=1 cargo test --lib reference`");
}

#[test]
fn the_page_of_commands_is_current() {
    assert_current("commands.md", &commands());
}

#[test]
fn the_page_of_figures_is_current() {
    assert_current("figures.md", &crate::figure::reference());
}

#[test]
fn the_page_of_functions_is_current() {
    assert_current("functions.md", &crate::expression::reference());
}
