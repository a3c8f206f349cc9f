//! What can be wrong with a formula, said in an author's words and placed in its text.

use super::macros::{Macros, commands, tokens};
use crate::diagnostic::{Fault, Span, did_you_mean};

const MAX_BYTES: usize = 100_000;
const MAX_NESTING: usize = 1_000;

/// Commands offered for a misspelt one, beside the macros.
const COMMON_COMMANDS: &str = r"\frac \tfrac \dfrac \sqrt \sum \prod \left \right \middle \mid \text \mathrm
    \mathbb \mathcal \mathbf \operatorname \uparrow \downarrow \Uparrow \Downarrow \ast \cdot \cdots \ldots \dots
    \leq \geq \neq \oplus \times \infty \alpha \beta \gamma \delta \epsilon \varepsilon \lambda \omega \sigma
    \theta \underbrace \overbrace \overline \begin \end \quad \qquad \parallel \lfloor \rfloor \lceil \rceil
    \binom \equiv \approx \subset \subseteq \emptyset \forall \exists \rightarrow \Rightarrow \pmod \bmod";

/// Commands that a parser would accept, only to draw nothing or something else.
const UNSUPPORTED: &[&str] =
    &[r"\href", r"\url", r"\includegraphics", r"\htmlClass", r"\htmlId", r"\htmlStyle", r"\htmlData"];

fn whole(tex: &str) -> Span {
    Span::new(0, tex.len())
}

fn token_span(start: usize, token: &str) -> Span {
    Span::new(start, start + token.len())
}

/// Refuses what the parsers would misread in silence or choke on.
pub fn screen(tex: &str) -> Result<(), Fault> {
    let mut depth = 0_usize;
    for (start, token) in tokens(tex) {
        let error = |message: String| Fault::error(token_span(start, token), message);
        match token {
            "{" | r"\left" | r"\begin" => depth += 1,
            "}" | r"\right" | r"\end" => depth = depth.saturating_sub(1),
            "%" => {
                return Err(error(
                    "`%` starts a comment in TeX, which would hide the rest of the line".into(),
                )
                .hint(r"write `\%` for a per cent sign"));
            }
            _ if token.len() > 3 && UNSUPPORTED.contains(&token) => {
                return Err(error(format!("`{token}` cannot be used in a formula"))
                    .hint("write links and images in Markdown, outside the formula"));
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(error("this formula passes the nesting limit of 1,000 levels".into())
                .hint("name its inner parts, and set them as formulas of their own"));
        }
    }
    if tex.len() > MAX_BYTES {
        return Err(Fault::error(whole(tex), "this formula passes the length limit of 100,000 bytes")
            .hint("split it into several formulas"));
    }
    Ok(())
}

pub fn too_intricate(tex: &str) -> Fault {
    Fault::error(whole(tex), "this formula passes the limit on macro expansion and size")
        .hint("look for a macro that uses itself, or split the formula into several")
}

pub fn missing_glyph(tex: &str, character: char) -> Fault {
    let span = tex.find(character).map_or(whole(tex), |start| Span::new(start, start + character.len_utf8()));
    Fault::error(
        span,
        format!("the mathematical fonts have no `{character}` (U+{:04X})", u32::from(character)),
    )
    .hint("use a TeX command for it, or move it out of the formula")
}

/// Rewords a parser's complaint. Its `place` may be in the body of a macro, and is then of no use.
pub fn from_parser(tex: &str, macros: &Macros, message: &str, place: Option<Span>) -> Fault {
    if message.starts_with("Too many expansions") || message.contains("limit exceeded") {
        return too_intricate(tex);
    }
    if let Some(name) = message.strip_prefix("Undefined control sequence: ") {
        return undefined(tex, macros, name);
    }
    if let Some(fault) = unbalanced(tex) {
        return fault;
    }
    let is_in_formula = |span: &Span| macros.used_by(tex).is_empty() && tex.get(span.range()).is_some();
    let mut message =
        message.replace("'EOF'", "the end of the formula").replace("Can't", "cannot").replace('\'', "`");
    if let Some(initial) = message.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    Fault::error(place.filter(is_in_formula).unwrap_or(whole(tex)), format!("bad TeX: {message}"))
}

fn undefined(tex: &str, macros: &Macros, name: &str) -> Fault {
    let span = commands(tex).find(|&(_, command)| command == name).map(|(start, _)| token_span(start, name));
    let known = macros.names().chain(COMMON_COMMANDS.split_whitespace());
    let hint = did_you_mean(name, known).unwrap_or_else(|| "define it under `[macros]` in site.toml".into());
    let fault = Fault::error(span.unwrap_or(whole(tex)), format!("unknown TeX command `{name}`")).hint(hint);
    if span.is_some() { fault } else { fault.note("it comes from a macro that this formula uses") }
}

/// The first bracket with no partner. Macros may supply partners, so this only explains a failure.
fn unbalanced(tex: &str) -> Option<Fault> {
    [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")].into_iter().find_map(|(opener, closer)| {
        let lone = |start, token, partner| {
            let fault =
                Fault::error(token_span(start, token), format!("this `{token}` has no matching `{partner}`"));
            fault
                .maybe_hint((opener == "{").then(|| r"the braces of a game are written `\{` and `\}`".into()))
        };
        let mut open = Vec::new();
        for (start, token) in tokens(tex) {
            if token == opener {
                open.push(start);
            } else if token == closer && open.pop().is_none() {
                return Some(lone(start, closer, opener));
            }
        }
        open.pop().map(|start| lone(start, opener, closer))
    })
}
