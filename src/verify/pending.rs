//! Stands in for the session until it is wired.

use crate::diagnostic::Diagnostic;

pub struct Session;

pub enum Reply {
    Nothing,
    Value(String),
    Failed(Vec<Diagnostic>),
    BadDefinition(Vec<Diagnostic>),
}

impl Session {
    pub fn line(&mut self, _: &str, _: usize, _: &str) -> Reply {
        Reply::Failed(Vec::new())
    }
}
