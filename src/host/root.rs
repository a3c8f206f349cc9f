//! Finds the site's folder, and the repository that holds it.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::paths::CONFIGURATION;

/// The folders that hold a site's other sources.
pub const SOURCE_FOLDERS: [&str; 3] = ["content", "templates", "static"];

/// The real path of the folder that was named, or else of the nearest one upward that is a site.
pub fn find_root(named: Option<&Path>) -> Result<Option<PathBuf>> {
    let is_site = |folder: &Path| folder.join(CONFIGURATION).symlink_metadata().is_ok();
    let Some(named) = named else {
        let here = resolve(Path::new("."))?;
        return Ok(here.ancestors().find(|folder| is_site(folder)).map(Path::to_owned));
    };
    if !is_site(named) {
        bail!("{} is not a site: it has no {CONFIGURATION}\n`sente init` makes a new site", named.display());
    }
    resolve(named).map(Some)
}

pub fn require_root(named: Option<&Path>) -> Result<PathBuf> {
    find_root(named)?.context(
        "there is no site.toml in this folder or above it\n\
         name the site with `--root DIR`, or make a new one with `sente init`",
    )
}

/// The way from the root of the Git repository to the site: empty, or ending in `/`.
pub fn path_in_repository(root: &Path) -> String {
    let checkout = root.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    let repository = checkout.or_else(|| resolve(Path::new(&std::env::var_os("GITHUB_WORKSPACE")?)).ok());
    let way = repository.and_then(|repository| root.strip_prefix(repository).ok());
    way.into_iter().flatten().map(|name| format!("{}/", name.to_string_lossy())).collect()
}

/// A path as its user would type it here.
pub fn shown(path: &Path) -> String {
    let from_here = resolve(Path::new(".")).ok().and_then(|here| path.strip_prefix(here).ok());
    from_here.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// Where a path leads once its links are followed, even if its end does not exist yet.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).with_context(|| format!("cannot find {}", path.display()))?;
    let mut real = PathBuf::new();
    for component in absolute.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            Component::Prefix(_) => real.push(component),
            Component::RootDir | Component::Normal(_) => {
                real.push(component);
                real = real.canonicalize().unwrap_or(real);
            }
        }
    }
    Ok(real)
}
