//! A formula's MathML, from katex-rs, and the plain text that it amounts to.

use std::sync::LazyLock;

use katex::macros::MacroDefinition;
use katex::mathml_tree::{MathDomNode, MathNode, MathNodeType};
use katex::options::Options;
use katex::{KatexContext, ParseError, Settings};

use super::layout::Parsed;
use super::macros::{Macros, commands};
use super::{escape, faults};
use crate::diagnostic::{Fault, Span};

/// Any command can add a level to the tree, so their number bounds the stack that is needed.
const MAX_COMMANDS: usize = 5_000;
const DEEP_STACK: usize = 512 << 20;
const SHALLOW_STACK: usize = 1 << 20;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

/// Builds the tree and lends it to `read`, on a stack deep enough for both. Asking for what RaTeX parsed
/// makes sure that the formula has met its limits, since katex-rs has none on depth or memory.
pub fn with_tree<T>(
    tex: &str,
    display: bool,
    macros: &Macros,
    parsed: &Parsed,
    read: impl FnOnce(&[MathDomNode]) -> T,
) -> Result<T, Fault> {
    let work = || build(tex, display, macros).map(|tree| read(&tree));
    let result = match parsed {
        Parsed::Nodes(_) => stacker::maybe_grow(SHALLOW_STACK, 8 * SHALLOW_STACK, work),
        Parsed::TooIntricate if commands(tex).count() > MAX_COMMANDS => {
            return Err(faults::too_intricate(tex));
        }
        Parsed::TooIntricate => stacker::grow(DEEP_STACK, work),
    };
    result.map_err(|error| {
        let place =
            error.position().zip(error.length()).map(|(start, length)| Span::new(start, start + length));
        faults::from_parser(tex, macros, &error.kind.to_string(), place)
    })
}

fn build(tex: &str, display: bool, macros: &Macros) -> Result<Vec<MathDomNode>, ParseError> {
    let settings = Settings::builder().display_mode(display).max_expand(10 * MAX_COMMANDS).build();
    for (name, body) in macros.used_by(tex) {
        settings.macros.borrow_mut().insert(name.to_owned(), MacroDefinition::String(body.to_owned()));
    }
    let nodes = katex::parse(&CONTEXT, tex, &settings)?;
    let style = if display { katex::style::DISPLAY } else { katex::style::TEXT };
    katex::build_mathml::build_expression(&CONTEXT, &nodes, &Options { style, ..Options::default() }, None)
}

/// MathML for a browser or feed reader to draw.
pub fn write_visible(tree: &[MathDomNode], display: bool, out: &mut String) {
    let block = if display { " display=\"block\"" } else { "" };
    out.extend(["<math xmlns=\"http://www.w3.org/1998/Math/MathML\"", block, ">"]);
    write_nodes(tree, true, out);
    out.push_str("</math>");
}

/// MathML for a screen reader, which has no use for what only affects the look.
pub fn write_spoken(tree: &[MathDomNode], out: &mut String) {
    out.push_str("<math>");
    write_nodes(tree, false, out);
    out.push_str("</math>");
}

fn write_nodes(nodes: &[MathDomNode], is_visible: bool, out: &mut String) {
    for node in nodes {
        match node {
            MathDomNode::Math(element) => write_element(element, is_visible, out),
            MathDomNode::Text(text) => out.push_str(&escape(&text.text)),
            MathDomNode::Fragment(fragment) => write_nodes(&fragment.children, is_visible, out),
            MathDomNode::Space(space) => match &space.character {
                Some(character) => out.extend(["<mtext>", character, "</mtext>"]),
                None => out.push_str(&format!("<mspace width=\"{:.3}em\"></mspace>", space.width)),
            },
        }
    }
}

fn write_element(element: &MathNode, is_visible: bool, out: &mut String) {
    let tag = element.node_type.as_ref();
    let has_meaning = |name: &str| matches!(name, "mathvariant" | "linethickness" | "notation" | "accent");
    // katex-rs keeps attributes in hash order.
    let mut attributes: Vec<_> =
        element.attributes.iter().filter(|(name, _)| is_visible || has_meaning(name)).collect();
    attributes.sort();
    out.extend(["<", tag]);
    for (name, value) in attributes {
        out.extend([" ", name, "=\"", &escape(value), "\""]);
    }
    out.push('>');
    write_nodes(&element.children, is_visible, out);
    out.extend(["</", tag, ">"]);
}

pub fn plain_text(tree: &[MathDomNode]) -> String {
    row_text(tree).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn row_text(nodes: &[MathDomNode]) -> String {
    let mut row = String::new();
    for text in nodes.iter().map(node_text) {
        let follows_operand = row.ends_with(|last: char| !" ([{".contains(last));
        match text.as_str() {
            "+" | "−" if !follows_operand => row.push_str(&text),
            "+" | "−" | "=" | "<" | ">" | "≤" | "≥" | "≠" | "⊕" | "×" | "∥" | "∈" => {
                row.extend([" ", &text, " "])
            }
            "∣" => row.push_str(" | "),
            "," => row.push_str(", "),
            // The invisible mark of function application.
            "\u{2061}" => row.push(' '),
            "(" => {
                row = format!(
                    "{}(",
                    row.strip_suffix(' ').filter(|name| name.ends_with(char::is_alphabetic)).unwrap_or(&row)
                )
            }
            _ if text.contains('/') && row.ends_with(|last: char| last.is_ascii_digit()) => {
                row.extend([" ", &text])
            }
            _ => row.push_str(&text),
        }
    }
    row
}

fn node_text(node: &MathDomNode) -> String {
    use MathNodeType::*;
    let element = match node {
        MathDomNode::Math(element) => element,
        MathDomNode::Text(text) => return text.text.clone(),
        MathDomNode::Space(_) => return " ".to_owned(),
        MathDomNode::Fragment(fragment) => return row_text(&fragment.children),
    };
    let subscript = |node| script(node, '_', "₀₁₂₃₄₅₆₇₈₉");
    let superscript = |node| script(node, '^', "⁰¹²³⁴⁵⁶⁷⁸⁹");
    match (&element.node_type, element.children.as_slice()) {
        (Mfrac, [above, below])
            if element.attributes.get("linethickness").is_some_and(|bar| bar == "0px") =>
        {
            format!("{}, {}", node_text(above), node_text(below))
        }
        (Mfrac, [above, below]) => format!("{}/{}", bracketed(node_text(above)), bracketed(node_text(below))),
        (Msub | Munder, [base, below]) => node_text(base) + &subscript(below),
        (Msup, [base, above]) => node_text(base) + &superscript(above),
        (Msubsup | Munderover, [base, below, above]) => {
            node_text(base) + &subscript(below) + &superscript(above)
        }
        (Msqrt, children) => format!("√{}", bracketed(row_text(children))),
        (Mroot, [base, index]) => format!("{}√{}", superscript(index), bracketed(node_text(base))),
        (Mphantom, _) => String::new(),
        (Mspace | Mtd | Mtr, children) => row_text(children) + " ",
        (Mi | Mn | Mo | Mtext, children) => children.iter().map(node_text).collect(),
        (_, children) => row_text(children),
    }
}

fn script(node: &MathDomNode, mark: char, digits: &str) -> String {
    let text = node_text(node).replace(' ', "");
    let raise = |character: char| match character {
        '′' => Some(character),
        _ => digits.chars().nth(character.to_digit(10)? as usize),
    };
    text.chars()
        .map(raise)
        .collect::<Option<String>>()
        .unwrap_or_else(|| format!("{mark}{}", bracketed(text)))
}

fn bracketed(text: String) -> String {
    let is_one_term = text.chars().count() == 1 || text.bytes().all(|byte| byte.is_ascii_digit());
    if is_one_term { text } else { format!("({text})") }
}
