//! Lists the files of a site, following links, and reports those that cannot be sources.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::droppings::is_dropping;
use super::root::SOURCE_FOLDERS;
use crate::diagnostic::{Diagnostic, Fault, Source, Span};
use crate::paths::CONFIGURATION;

/// Links that fan out can make a few folders look like billions.
const MOST_ENTRIES: usize = 1_000_000;

pub(super) const UNREADABLE: &str = "the system could not read this";

#[derive(Default)]
pub(super) struct Scan {
    /// Each file's path from the site's root, and on disk.
    pub files: Vec<(String, PathBuf)>,
    /// The real paths of everything that the site is read from, whether or not it exists.
    pub sources: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) fn scan(root: &Path) -> Scan {
    let mut scan = Scan::default();
    let configuration = root.join(CONFIGURATION);
    scan.sources.extend(configuration.canonicalize());
    scan.sources.push(configuration.clone());
    scan.files.push((CONFIGURATION.to_owned(), configuration));
    for folder in SOURCE_FOLDERS {
        scan.sources.push(root.join(folder));
        scan.walk(root, folder);
    }
    scan
}

/// A fault in a file as a whole.
pub(super) fn file_error(message: impl Into<String>) -> Fault {
    Fault::error(Span::default(), message)
}

pub(super) fn unreadable(cause: &io::Error) -> Fault {
    file_error(UNREADABLE).note(cause.to_string())
}

pub(super) fn in_file(fault: Fault, path: &str) -> Diagnostic {
    fault.in_source(&Source::new(path, ""))
}

impl Scan {
    fn walk(&mut self, root: &Path, folder: &str) {
        let mut entries = WalkDir::new(root.join(folder)).follow_links(true).into_iter();
        for _ in 0..MOST_ENTRIES {
            let is_skipped =
                |path: &Path| is_dropping(folder, &path.file_name().unwrap_or_default().to_string_lossy());
            match entries.next() {
                None => return,
                Some(Ok(entry)) => {
                    let is_wanted = !is_skipped(entry.path()) && self.admit(root, &entry);
                    if !is_wanted && entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                }
                Some(Err(error)) if error.path().is_some_and(is_skipped) => {}
                Some(Err(error)) => {
                    let path = error.path().map_or(folder.to_owned(), |path| relative(root, path));
                    self.diagnostics.extend(explain(&error).map(|fault| in_file(fault, &path)));
                }
            }
        }
        let fault = file_error(format!("this folder is past the limit of {MOST_ENTRIES} files"));
        self.diagnostics
            .push(in_file(fault.hint("look for a link to a folder that is not the site's"), folder));
    }

    /// Records an entry, and says whether it belongs to the site.
    fn admit(&mut self, root: &Path, entry: &DirEntry) -> bool {
        let path = relative(root, entry.path());
        let fault = if entry.file_name().to_str().is_none() {
            Some(file_error("this name is not UTF-8, so it can have no address").hint("rename it"))
        } else if entry.depth() == 0 && !entry.file_type().is_dir() {
            Some(file_error(format!("`{path}` must be a folder")))
        } else if entry.path_is_symlink() || entry.depth() == 0 {
            self.follow(root, entry.path())
        } else {
            None
        };
        let is_admitted = !fault.as_ref().is_some_and(Fault::is_error);
        self.diagnostics.extend(fault.map(|fault| in_file(fault, &path)));
        if is_admitted && !entry.file_type().is_dir() {
            self.files.push((path, entry.path().to_owned()));
        }
        is_admitted
    }

    fn follow(&mut self, root: &Path, link: &Path) -> Option<Fault> {
        let target = link.canonicalize().ok().filter(|target| target != link)?;
        // A link to a folder above the site would be found to loop only after a walk through it all.
        if link.parent()?.canonicalize().ok()?.starts_with(&target) || root.starts_with(&target) {
            return Some(link_loop());
        }
        let is_outside = !target.starts_with(root);
        self.sources.push(target);
        let written = fs::read_link(link).ok().filter(|_| is_outside)?;
        let message = format!("this link publishes `{}`, which is outside the site", written.display());
        Some(Fault::warning(Span::default(), message).hint("if that is meant, move or copy it into the site"))
    }
}

fn link_loop() -> Fault {
    file_error("this link makes a loop: it leads back to a folder that holds it").hint("remove the link")
}

/// Nothing, for a source folder that the site does without or a file that has just been removed.
fn explain(error: &walkdir::Error) -> Option<Fault> {
    let Some(cause) = error.io_error() else { return Some(link_loop()) };
    let is_missing = cause.kind() == ErrorKind::NotFound;
    match error.path().and_then(|path| fs::read_link(path).ok()) {
        Some(target) if is_missing => {
            let message = format!("this link leads to `{}`, which does not exist", target.display());
            Some(file_error(message).hint("mend the link or remove it"))
        }
        Some(_) if cause.kind() != ErrorKind::PermissionDenied => {
            Some(file_error(format!("this link cannot be followed, and may be a loop: {cause}")))
        }
        None if is_missing => None,
        _ => Some(unreadable(cause)),
    }
}

fn relative(root: &Path, path: &Path) -> String {
    let names: Vec<_> =
        path.strip_prefix(root).unwrap_or(path).iter().map(|name| name.to_string_lossy()).collect();
    names.join("/")
}
