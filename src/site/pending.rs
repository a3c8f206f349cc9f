//! Stands in for the compiler until it is wired.

use super::{Compiled, Inputs, Options};
use crate::diagnostic::Diagnostic;
use crate::engine::Control;

#[derive(Default)]
pub struct Cache {}

pub fn compile(_: &Inputs, _: &Options, _: &mut Cache, _: &Control) -> Result<Compiled, ()> {
    Err(())
}

pub fn session(_: &Inputs, _: Option<&str>, _: &Options, _: &Control) -> Result<crate::verify::Session, Vec<Diagnostic>> {
    Err(Vec::new())
}

pub fn draw(_: &Inputs, _: &str, _: &str, _: &Options, _: &Control) -> Result<String, Vec<Diagnostic>> {
    Err(Vec::new())
}
