//! Tells what editors and systems leave in a folder from what an author put there.

const NAMES: [&str; 10] = [
    ".ds_store",
    ".directory",
    ".git",
    ".gitkeep",
    ".hg",
    ".svn",
    "__macosx",
    "desktop.ini",
    "icon\r",
    "thumbs.db",
];
const PREFIXES: [&str; 5] = [".#", "._", ".~", "~$", ".goutputstream-"];
const SUFFIXES: [&str; 5] = ["~", "___jb_tmp___", "___jb_old___", ".crswap", ".kate-swp"];

/// Copies of an essay or template, which may hold what its author has since withdrawn.
const BACKUP_SUFFIXES: [&str; 5] = [".bak", ".orig", ".rej", ".swp", ".tmp"];

/// Whether a file or folder with this name, somewhere in a source folder, is no part of the site.
/// Hosts read hidden files such as `.nojekyll` and `.well-known`, so `static/` keeps those.
pub fn is_dropping(source_folder: &str, name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_hidden = name.starts_with('.');
    let ends_in = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
    let is_vim_swap =
        is_hidden && name.rsplit('.').next().is_some_and(|end| end.len() == 3 && end.starts_with("sw"));
    let is_emacs_autosave = name.starts_with('#') && name.ends_with('#');
    NAMES.contains(&name.as_str())
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || ends_in(&SUFFIXES)
        || is_vim_swap
        || is_emacs_autosave
        || (source_folder != "static" && (is_hidden || ends_in(&BACKUP_SUFFIXES)))
}
