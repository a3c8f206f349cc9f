//! Compiles a site's inputs to its pages. It reads no disk and no clock.

mod inputs;
mod output;

pub use inputs::{File, Inputs, Options};
pub use output::{Compiled, Output, Summary};

mod pending;
pub use pending::*;
