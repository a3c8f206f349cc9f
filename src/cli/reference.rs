//! `sente reference`: the pages of docs/reference/, made from the definitions that they describe.

use clap::{Arg, Command, CommandFactory};

use super::arguments::{Arguments, Topic};
use crate::{expression, figure};

/// The page, as Markdown.
pub fn page(topic: Topic) -> String {
    match topic {
        Topic::Commands => commands(),
        Topic::Figures => figure::reference(),
        Topic::Functions => expression::reference(),
    }
}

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
        command.get_about().cloned().unwrap_or_default(),
        command.get_after_help().cloned().unwrap_or_default(),
    )
}

fn row(argument: &Arg) -> String {
    let mut meaning = argument.get_help().cloned().unwrap_or_default().to_string();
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

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::{env, fs};

    use clap::ValueEnum;

    use super::*;

    const REWRITE: &str = "SENTE_REWRITE_DOCS";

    #[test]
    fn the_pages_in_the_docs_are_current() {
        let remedy = format!("run `{REWRITE}=1 cargo test --lib reference`");
        for &topic in Topic::value_variants() {
            let name = format!("docs/reference/{}.md", topic.to_possible_value().unwrap().get_name());
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
            let expected = format!("<!-- Generated. To rewrite it, {remedy}. -->\n\n{}", page(topic));
            if env::var_os(REWRITE).is_some() {
                fs::write(&path, &expected).unwrap();
            }
            let found = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
            assert!(found == expected, "{name} is stale: {remedy}");
        }
    }
}
