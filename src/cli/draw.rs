//! `sente draw`: one checked figure as a standalone SVG.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Verdict;
use super::arguments::Draw;
use super::essay_name::find_essay;
use crate::engine::Control;
use crate::host::{self, terminal};
use crate::site::{self, Options};

pub fn draw(root: &Path, options: &Options, Draw { figure, out }: &Draw) -> Result<Verdict> {
    let Some((name, id)) = figure.rsplit_once('#').filter(|(_, id)| !id.is_empty()) else {
        bail!("`{figure}` names no figure\ngive the essay and the figure's id, as in 'walls.md#lead'");
    };
    let inputs = match super::whole_site(root) {
        Ok(inputs) => inputs,
        Err(verdict) => return Ok(verdict),
    };
    let essay = find_essay(root, &inputs, name)?;
    let out = out.as_deref().filter(|path| *path != "-");
    if let Some(path) = out.filter(|path| holds_other_work(path)) {
        bail!(
            "the figure would overwrite {}, which is not an SVG\nchoose another file with `--out`",
            path.display()
        );
    }
    let control = Control::default();
    match (host::with_progress(&control, || site::draw(&inputs, essay, id, options, &control)), out) {
        (Ok(svg), Some(path)) => host::write_whole(path, svg.as_bytes())?,
        (Ok(svg), None) => _ = terminal::print(svg)?,
        (Err(diagnostics), _) => {
            terminal::report(&diagnostics);
            return Ok(Verdict::Wrong);
        }
    }
    Ok(Verdict::Holds)
}

/// Judged after following links. An empty file has nothing to lose.
fn holds_other_work(path: &Path) -> bool {
    let is_svg = |real: PathBuf| real.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && !path.canonicalize().is_ok_and(is_svg)
        && !fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"<svg"))
}
