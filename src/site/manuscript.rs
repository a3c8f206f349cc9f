//! Reads the essays in `content/`, each only when its bytes have changed.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::address;
use super::memo::Same;
use super::{File, Inputs};
use crate::diagnostic::{Diagnostic, Fault, Source};
use crate::essay::{self, Essay, KindSyntax};
use crate::figure;
use crate::paths::{self, CONFIGURATION, CONTENT};

static KINDS: LazyLock<Vec<KindSyntax>> = LazyLock::new(figure::syntax);

/// An essay as read, before anything in it is checked.
pub struct Manuscript {
    pub essay: Arc<Essay>,
    /// Its path within `content/`, as a link would spell it.
    pub name: String,
    pub address: String,
    /// Why the file is not text. The essay is then empty, so that links to it are not also reported.
    unreadable: Option<Diagnostic>,
    hash: blake3::Hash,
}

impl Manuscript {
    fn read(path: &str, file: &File) -> Self {
        let name = paths::composed(&path[CONTENT.len()..]).into_owned();
        let (source, unreadable) = match essay::decode(path, &file.bytes) {
            Ok(source) => (source, None),
            Err(diagnostic) => (Source::new(path, ""), Some(diagnostic)),
        };
        let address = address::of_essay(paths::essay_stem(&name).unwrap_or(&name));
        Self { essay: Arc::new(essay::read(source, &KINDS)), name, address, unreadable, hash: file.hash }
    }

    pub fn path(&self) -> &str {
        &self.essay.source.path
    }

    pub fn is_readable(&self) -> bool {
        self.unreadable.is_none()
    }

    pub fn place(&self, fault: Fault) -> Diagnostic {
        fault.in_source(&self.essay.source)
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let faults = self.essay.faults.iter().filter(|_| self.is_readable());
        self.unreadable.iter().cloned().chain(faults.map(|fault| self.place(fault.clone())))
    }
}

/// Every essay, drafts too, in order of path. `known` is what the last call gave.
pub fn read_all(inputs: &Inputs, known: &[Same<Manuscript>]) -> Vec<Same<Manuscript>> {
    let known: FxHashMap<&str, _> = known.iter().map(|manuscript| (manuscript.path(), manuscript)).collect();
    let files: Vec<_> = inputs.under(CONTENT).filter(|(path, _)| paths::is_essay(path)).collect();
    let read = |(path, file): (&str, &File)| match known.get(path) {
        Some(&manuscript) if manuscript.hash == file.hash => manuscript.clone(),
        _ => Same::new(Manuscript::read(path, file)),
    };
    files.into_par_iter().map(read).collect()
}

pub fn essays(manuscripts: &[Same<Manuscript>]) -> Vec<Arc<Essay>> {
    manuscripts.iter().map(|manuscript| Arc::clone(&manuscript.essay)).collect()
}

/// Whether a change leaves every definition, figure and claim as it was, so that their work may go on.
pub fn computes_alike(before: &Inputs, after: &Inputs) -> bool {
    let is_alike = |(path, old): (&String, &File), new: &File| {
        if old.hash == new.hash || !paths::is_essay(path) {
            return old.hash == new.hash || path != CONFIGURATION;
        }
        let [old, new] = [old, new].map(|file| Manuscript::read(path, file).essay);
        old.directives.computed_text().eq(new.directives.computed_text())
    };
    before.files.keys().eq(after.files.keys())
        && before.files.iter().zip(after.files.values()).all(|(old, new)| is_alike(old, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_change_to_what_is_computed_abandons_it() {
        let essay =
            "Words, [two]`= a`.\n\n```define\na = 2\n```\n\n```thermograph #f\ngame: 5\ncaption: Cold.\n```";
        let site = |from: &str, to: &str| {
            let files = [("site.toml", "define = 'b = 3'"), ("content/e.md", essay), ("static/s.css", "red")];
            let edited = |(path, text): (&str, &str)| {
                (path.replace(from, to), File::new(text.replace(from, to).into_bytes()))
            };
            Inputs { files: files.map(edited).into() }
        };
        let is_alike = |(from, to)| computes_alike(&site("", ""), &site(from, to));
        assert!([("Words", "More\n\nwords"), ("Cold", "Cool"), ("red", "blue")].into_iter().all(is_alike));
        let changes = [
            ("two", "six"),
            ("= a", "= b"),
            ("2", "4"),
            ("5", "6"),
            ("#f", "#g"),
            ("3", "4"),
            ("e.md", "f.md"),
        ];
        assert!(!changes.into_iter().any(is_alike));
    }
}
