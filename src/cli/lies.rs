//! Changes each stated value in this repository's essays, one at a time, and sees it caught at its line.
//!
//! It calls the `compile` of `check` directly, because one cache makes hundreds of runs affordable.

use std::path::Path;

use num_rational::BigRational;

use crate::diagnostic::{Excerpt, Span};
use crate::engine::Control;
use crate::essay::words::{self, Stated};
use crate::essay::{self, Essay};
use crate::expression::syntax::{Connective, Expr, Relation, Term};
use crate::site::{self, Cache, File, Options};
use crate::{expression, figure, host};

const SEED: &str = "lies";

struct Lie {
    span: Span,
    text: String,
    /// Where the claim that it falsifies begins.
    claim: usize,
}

/// From 1 to 3, by the seed and the place.
fn nudge(span: Span) -> BigRational {
    let hash = blake3::hash(format!("{SEED} {}", span.start).as_bytes());
    BigRational::from_integer((1 + hash.as_bytes()[0] % 3).into())
}

fn lies_in_words(words: &Excerpt, expression: &Excerpt) -> Vec<Lie> {
    // Under a claim that is true or false, the words state no value.
    let parsed = expression::parse(expression.text()).unwrap();
    let is_quantified =
        matches!(&parsed.term, Term::Use(mention, _) if ["all", "any"].contains(&&*mention.name.text));
    if is_quantified || matches!(parsed.term, Term::Relations(..) | Term::Logic(..)) {
        return Vec::new();
    }
    let lie = |statement: words::Statement| {
        let span = words.locate(statement.span);
        let text = match statement.stated {
            Stated::Exact(value) => (value + nudge(span)).to_string(),
            Stated::Decimal { .. } => format!("9{}", &words.text()[statement.span.range()]),
            _ => return None,
        };
        Some(Lie { span, text, claim: words.span().start })
    };
    words::read(words.text()).into_iter().filter_map(lie).collect()
}

/// The sides of a claim's equations that are values spelt out.
fn stated_values(claim: &Expr) -> Vec<&Expr> {
    match &claim.term {
        Term::Logic(Connective::And, parts) => parts.iter().flat_map(stated_values).collect(),
        Term::Relations(_, rest) if rest.iter().all(|link| link.0 == Relation::Equal) => {
            claim.children().into_iter().filter(|side| side.is_literal()).collect()
        }
        _ => Vec::new(),
    }
}

fn lies_in_entry(key: &str, value: &Excerpt) -> Vec<Lie> {
    let parsed = expression::parse(value.text()).unwrap();
    let stated = if key == "claim" { stated_values(&parsed) } else { vec![&parsed] };
    let lie = |part: &Expr| {
        let Term::Number(number) = &part.term else { return None };
        let span = value.locate(part.span);
        Some(Lie {
            span,
            text: (BigRational::from(number) + nudge(span)).to_string(),
            claim: value.span().start,
        })
    };
    stated.into_iter().flat_map(|side| side.parts(|_| true)).filter_map(lie).collect()
}

fn lies(essay: &Essay) -> Vec<Lie> {
    let phrases = essay
        .directives
        .claims
        .iter()
        .filter_map(|it| Some(lies_in_words(it.words.as_ref()?, &it.expression)));
    let entries = essay.directives.figures.iter().flat_map(|figure| &figure.entries);
    let stating = entries.filter(|entry| matches!(entry.key, "claim" | "exceptions"));
    phrases.chain(stating.map(|entry| lies_in_entry(entry.key, &entry.value))).flatten().collect()
}

#[test]
fn every_changed_value_fails_at_its_line() {
    let mut inputs = host::read_site(Path::new(env!("CARGO_MANIFEST_DIR"))).inputs;
    let mut cache = Cache::default();
    let mut errors = |inputs: &site::Inputs| {
        let compiled = site::compile(inputs, &Options::default(), &mut cache, &Control::default()).unwrap();
        let errors = compiled.diagnostics.into_iter().filter(|diagnostic| diagnostic.fault.is_error());
        errors
            .map(|it| (it.source.path.clone(), it.source.line_and_column(it.fault.span.start).0))
            .collect::<Vec<_>>()
    };
    assert_eq!(errors(&inputs), []);
    let mut told = 0;
    for (path, truth) in inputs.files.clone().into_iter().filter(|(path, _)| path.starts_with("content/")) {
        let source = essay::decode(&path, &truth.bytes).unwrap();
        for Lie { span, text, claim } in lies(&essay::read(source.clone(), &figure::syntax())) {
            let mut changed = source.text.clone();
            changed.replace_range(span.range(), &text);
            inputs.files.insert(path.clone(), File::new(changed.into_bytes()));
            let place = (path.clone(), source.line_and_column(claim).0);
            assert!(errors(&inputs).contains(&place), "{text} passed at {place:?}");
            told += 1;
        }
        inputs.files.insert(path, truth);
    }
    assert!(told > 500, "only {told} values were found");
}
