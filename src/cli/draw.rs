//! `sente draw`: one checked figure as a standalone SVG.

use std::path::Path;

use anyhow::{Result, bail};

use super::Verdict;
use super::arguments::Draw;
use super::essay_name::find_essay;
use crate::engine::Control;
use crate::host::{self, terminal};
use crate::paths::{CONFIGURATION, is_essay};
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
    if let Some(path) = out.as_deref().filter(|path| path.is_file()).and_then(|path| path.canonicalize().ok())
    {
        let is_text = |source: &&String| is_essay(source) || *source == CONFIGURATION;
        let is_out = |source: &&String| root.join(source).canonicalize().is_ok_and(|source| source == path);
        if let Some(source) = inputs.files.keys().filter(is_text).find(is_out) {
            bail!("the figure would overwrite {source}\nchoose another file with `--out`");
        }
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
