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

use std::sync::Arc;
use crate::diagnostic::{Excerpt, Fault, Source, Span};
use crate::engine::{Control, Notation};
use crate::essay::Essay;
use crate::figure::{Drawing, IndexedGame};

pub struct Settings { pub work: u64, pub numbers_are_minus_one: bool, pub audit: bool, pub coverage: bool, pub coverage_floor: Option<(u32, Span)>, pub definitions: Option<(Arc<Source>, Excerpt)> }
#[derive(Default)] pub struct Cache;
#[derive(Debug)] pub struct Cancelled;
pub struct Verified { pub essays: Vec<Arc<VerifiedEssay>>, pub diagnostics: Vec<Diagnostic>, pub tally: Tally }
pub struct VerifiedEssay { pub figures: Vec<Option<ShownFigure>>, pub claims: Vec<Option<Notation>>, pub ledger: Vec<Check>, pub has_errors: bool }
pub struct ShownFigure { pub drawing: Drawing, pub checks: Vec<Check>, pub games: Vec<IndexedGame> }
pub struct Check { pub span: Span, pub figure: Option<usize>, pub kind: CheckKind, pub statement: String, pub value: String, pub range: String }
#[derive(Clone, Copy)] pub enum CheckKind { Claim, Refute, Invariant, Phrase, Value }
#[derive(Default)] pub struct Tally { pub figures: usize, pub claims: usize, pub audited: usize, pub sampled: usize, pub skipped: usize }

impl Session {
    pub fn new(_: &[Arc<Essay>], _: Option<usize>, _: &Settings, _: Control) -> (Self, Vec<Diagnostic>) { (Self, Vec::new()) }
}

pub fn verify(essays: &[Arc<Essay>], _: &Settings, _: &mut Cache, _: &Control) -> Result<Verified, Cancelled> {
    let mut verified = Verified { essays: Vec::new(), diagnostics: Vec::new(), tally: Tally::default() };
    for essay in essays {
        let (figures, claims) = (&essay.directives.figures, &essay.directives.claims);
        let spans = figures.iter().map(|figure| figure.span).chain(claims.iter().map(|claim| claim.span));
        verified.diagnostics.extend(spans.map(|span| Fault::error(span, "nothing checks this yet").in_source(&essay.source)));
        verified.essays.push(Arc::new(VerifiedEssay { figures: figures.iter().map(|_| None).collect(), claims: vec![None; claims.len()], ledger: Vec::new(), has_errors: false }));
    }
    Ok(verified)
}
