//! Parses and lays out a formula with RaTeX, and finds where a long one may break.

use ratex_layout::{LayoutOptions, to_display_list, validate_layout};
use ratex_parser::parse_node::AtomFamily;
use ratex_parser::{ParseError, ParseNode, Parser};
use ratex_types::math_style::MathStyle;

use super::glyphs::Glyphs;
use super::macros::{Macros, commands};
use super::{faults, spacing};
use crate::diagnostic::{Fault, Span};

/// RaTeX recurses up to 32 levels, in large frames.
const STACK_NEEDED: usize = 1 << 20;
/// A piece of a broken formula has at least this many symbols.
const SHORTEST_PIECE: usize = 4;
const DEFINING_COMMANDS: &[&str] = &[
    r"\def",
    r"\gdef",
    r"\edef",
    r"\xdef",
    r"\let",
    r"\futurelet",
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
];

pub enum Parsed {
    Nodes(Vec<ParseNode>),
    /// Past RaTeX's own limits of 32 levels and 1,000 expansions, so left for the browser to lay out.
    TooIntricate,
}

pub fn parse(tex: &str, macros: &Macros) -> Result<Parsed, Fault> {
    faults::screen(tex)?;
    match run_parser(tex, macros) {
        Ok(mut nodes) => {
            spacing::mend(&mut nodes, tex.contains(r"\tag"));
            Ok(Parsed::Nodes(nodes))
        }
        // katex-rs does not bound what macros allocate, so it never gets untried definitions.
        Err(error) if is_past_fixed_limit(&error) && !defines_macros(tex) => Ok(Parsed::TooIntricate),
        Err(error) => {
            let place = error.loc.map(|place| Span::new(place.start, place.end));
            Err(faults::from_parser(tex, macros, &error.message, place))
        }
    }
}

/// Checks that a macro ends and uses only known commands. Other errors may depend on where it is used.
pub fn try_macro(name: &str, macros: &Macros) -> Result<(), String> {
    for (_, body) in macros.used_by(name) {
        faults::screen(body).map_err(|fault| fault.message)?;
    }
    match run_parser(&format!("{name}{}", "{1}".repeat(9)), macros) {
        Err(error) if is_past_fixed_limit(&error) || error.message.contains("limit exceeded") => {
            Err("it passes the limit on macro expansion; does it use itself?".into())
        }
        Err(error) if error.message.starts_with("Undefined control sequence") => {
            Err(faults::from_parser(name, macros, &error.message, None).message)
        }
        _ => Ok(()),
    }
}

fn run_parser(tex: &str, macros: &Macros) -> Result<Vec<ParseNode>, ParseError> {
    let mut parser = Parser::new(tex);
    for (name, body) in macros.used_by(tex) {
        parser.gullet.set_text_macro(name, body);
    }
    with_stack(|| parser.parse())
}

fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, 8 * STACK_NEEDED, work)
}

fn is_past_fixed_limit(error: &ParseError) -> bool {
    error.message.starts_with("Recursion limit") || error.message.starts_with("Too many expansions")
}

fn defines_macros(tex: &str) -> bool {
    commands(tex).any(|(_, command)| DEFINING_COMMANDS.contains(&command))
}

pub fn glyphs(nodes: &[ParseNode], display: bool, tex: &str) -> Result<Glyphs, Fault> {
    let style = if display { MathStyle::Display } else { MathStyle::Text };
    let laid_out = with_stack(|| ratex_layout::layout(nodes, &LayoutOptions { style, ..Default::default() }));
    validate_layout(&laid_out).map_err(|_| faults::too_intricate(tex))?;
    Glyphs::from_display_list(&to_display_list(&laid_out))
        .map_err(|missing| faults::missing_glyph(tex, missing))
}

/// Cuts a formula after its outermost relations, operators and commas, as TeX may.
pub fn pieces(nodes: Vec<ParseNode>) -> Vec<Vec<ParseNode>> {
    if nodes.iter().any(|node| matches!(node, ParseNode::Cr { .. })) {
        return vec![nodes];
    }
    let mut pieces = Vec::new();
    let mut piece: Vec<ParseNode> = Vec::new();
    for node in nodes {
        if piece.len() >= SHORTEST_PIECE && may_break(&piece, &node) {
            // An empty group keeps the space that follows the operator.
            piece.push(spacing::group(Vec::new()));
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(node);
    }
    pieces.push(piece);
    pieces
}

fn may_break(before: &[ParseNode], next: &ParseNode) -> bool {
    let [.., operand, operator] = before else { return false };
    let separates = match spacing::family(operator) {
        Some(AtomFamily::Rel | AtomFamily::Punct) => true,
        Some(AtomFamily::Bin) => spacing::ends_operand(operand),
        _ => false,
    };
    separates
        && !matches!(spacing::family(next), Some(AtomFamily::Rel | AtomFamily::Close | AtomFamily::Punct))
}
