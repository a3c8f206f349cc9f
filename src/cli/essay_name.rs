//! Finds the essay that a name on the command line means.

use std::path::Path;

use anyhow::{Result, bail};

use crate::diagnostic::did_you_mean;
use crate::paths::{CONTENT, essay_stem, folded, is_essay};
use crate::site::Inputs;

/// The essay's path in the site. It may be named by a path on disk, or from `content/`, or by the
/// end of that, and with or without `.md`. Case matters only where it tells two essays apart.
pub fn find_essay<'a>(root: &Path, inputs: &'a Inputs, name: &str) -> Result<&'a str> {
    let essays: Vec<&str> = inputs.files.keys().map(String::as_str).filter(|path| is_essay(path)).collect();
    let on_disk = Path::new(name).canonicalize().ok().filter(|path| path.is_file());
    let typed = name.replace('\\', "/");
    let typed = typed.trim_start_matches("./").trim_matches('/');
    let wanted = plain(typed);
    let readings: [&dyn Fn(&str) -> bool; 4] = [
        &|path| on_disk.is_some() && root.join(path).canonicalize().ok() == on_disk,
        &|path| path == typed || path.strip_prefix(CONTENT) == Some(typed),
        &|path| plain(path) == wanted,
        &|path| plain(path).ends_with(&format!("/{wanted}")),
    ];
    for reading in readings {
        match essays.iter().copied().filter(|path| reading(path)).collect::<Vec<_>>()[..] {
            [] => {}
            [essay] => return Ok(essay),
            [first, second, ..] => bail!("`{name}` could be {first} or {second}\ngive more of its path"),
        }
    }
    let names: Vec<String> = essays.iter().map(|path| plain(path)).collect();
    let hint = did_you_mean(&wanted, names.iter().map(String::as_str));
    bail!(
        "there is no essay `{name}` in content/{}",
        hint.map(|hint| format!("\n{hint}")).unwrap_or_default()
    )
}

fn plain(path: &str) -> String {
    let path = folded(path);
    let path = path.strip_prefix(CONTENT).unwrap_or(&path);
    essay_stem(path).unwrap_or(path).replace(' ', "-")
}
