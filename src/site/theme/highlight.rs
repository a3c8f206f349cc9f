//! Colours code by class, so that the stylesheet can suit it to light, dark and print.

use std::sync::LazyLock;

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::typeset::escape;

/// Loading takes longer than building a small site, so it waits for the first block of code.
static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

/// Each class with the scope that it marks. The first that matches wins.
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "code-comment"),
        ("string", "code-string"),
        ("constant", "code-constant"),
        ("keyword.operator", ""),
        ("keyword", "code-keyword"),
        ("storage", "code-keyword"),
        ("entity.name", "code-name"),
        ("support.function", "code-name"),
    ];
    classes.into_iter().filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class))).collect()
});

/// The grammars' patterns backtrack, so anything longer is left plain.
const LONGEST_LINE: usize = 500;
const LONGEST_BLOCK: usize = 50_000;

/// The code as HTML, if its language is known.
pub fn highlight(language: &str, code: &str) -> Option<String> {
    if ["", "text", "txt", "plain"].contains(&language) || code.len() > LONGEST_BLOCK {
        return None;
    }
    let mut parser = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let mut scopes = ScopeStack::new();
    let mut runs: Vec<(&str, String)> = Vec::new();
    for line in code.split_inclusive('\n') {
        if line.len() > LONGEST_LINE {
            return None;
        }
        let changes = parser.parse_line(line, &SYNTAXES).ok()?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            scopes.apply(change).ok()?;
            let class = class_of(&scopes);
            match runs.last_mut() {
                Some((last, run)) if *last == class || text.is_empty() => run.push_str(text),
                _ => runs.push((class, text.to_owned())),
            }
        }
    }
    let marked = runs.iter().map(|(class, text)| match *class {
        "" => escape(text).into_owned(),
        class => format!("<span class=\"{class}\">{}</span>", escape(text)),
    });
    Some(marked.collect())
}

fn class_of(scopes: &ScopeStack) -> &'static str {
    let is_open = |prefix: Scope| scopes.as_slice().iter().any(|&scope| prefix.is_prefix_of(scope));
    CLASSES.iter().find(|&&(prefix, _)| is_open(prefix)).map_or("", |&(_, class)| class)
}
