//! Mends RaTeX's parse tree where it would space the notation of games badly.

use ratex_parser::parse_node::{AtomFamily, Measurement};
use ratex_parser::{Mode, ParseNode};

const ARROWS: &[&str] = &[r"\uparrow", r"\downarrow", r"\Uparrow", r"\Downarrow", "↑", "↓", "⇑", "⇓"];
const STARS: &[&str] = &[r"\ast", "*", "∗"];

/// Mends every list in the tree. Pages number equations, so rows keep numbers only if the author gave tags.
pub fn mend(nodes: &mut Vec<ParseNode>, keep_tags: bool) {
    nodes.iter_mut().for_each(|node| mend_within(node, keep_tags));
    space_game_bars(nodes);
    for index in 0..nodes.len() {
        if is_game_symbol(nodes, index) || is_sign_after_bar(nodes, index) {
            nodes[index] = group(vec![nodes[index].clone()]);
        }
    }
    if nodes.iter().any(is_space) {
        *nodes = bind_spaces_to_operators(std::mem::take(nodes));
    }
}

fn mend_within(node: &mut ParseNode, keep_tags: bool) {
    use ParseNode::*;
    let within = |child: &mut ParseNode| mend_within(child, keep_tags);
    match node {
        OrdGroup { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | LeftRight { body, .. }
        | Phantom { body, .. }
        | MClass { body, .. }
        | HBox { body, .. } => mend(body, keep_tags),
        Tag { body, tag, .. } => {
            mend(body, keep_tags);
            let dimension = Measurement { number: 2.0, unit: "em".to_owned() };
            tag.insert(0, Kern { mode: Mode::Math, dimension, loc: None });
        }
        Sqrt { body, .. }
        | Font { body, .. }
        | Overline { body, .. }
        | Underline { body, .. }
        | Smash { body, .. }
        | Enclose { body, .. }
        | Lap { body, .. }
        | RaiseBox { body, .. }
        | XArrow { body, .. } => within(body),
        Accent { base, .. } | AccentUnder { base, .. } | HorizBrace { base, .. } => within(base),
        GenFrac { numer, denom, .. } => [numer, denom].into_iter().for_each(|part| within(part)),
        SupSub { base, sup, sub, .. } => [base, sup, sub].into_iter().flatten().for_each(|part| within(part)),
        Array { body, tags, .. } => {
            body.iter_mut().flatten().for_each(within);
            tags.take_if(|_| !keep_tags);
        }
        _ => {}
    }
}

/// The only `|` within a pair of braces is a relation, or `\{2 | -1\}` would be spaced as a difference.
fn space_game_bars(nodes: &mut [ParseNode]) {
    let mut open: Vec<Vec<usize>> = Vec::new();
    for index in 0..nodes.len() {
        match nodes[index].symbol_text() {
            Some(r"\{") => open.push(Vec::new()),
            Some("|") => open.last_mut().into_iter().for_each(|bars| bars.push(index)),
            Some(r"\}") => {
                if let Some(&[bar]) = open.pop().as_deref() {
                    let text = r"\mid".to_owned();
                    nodes[bar] =
                        ParseNode::Atom { mode: Mode::Math, family: AtomFamily::Rel, text, loc: None };
                }
            }
            _ => {}
        }
    }
}

fn is_sign_after_bar(nodes: &[ParseNode], index: usize) -> bool {
    family(&nodes[index]) == Some(AtomFamily::Bin)
        && matches!(nodes[..index].iter().rfind(|node| !is_space(node)), Some(ParseNode::Middle { .. }))
}

/// An arrow is a game unless it stands between two operands. A star is one after an arrow or before a sum.
fn is_game_symbol(nodes: &[ParseNode], index: usize) -> bool {
    let Some(symbol) = symbol(&nodes[index]) else { return false };
    let next = nodes.get(index + 1);
    if STARS.contains(&symbol) {
        let follows_arrow =
            index > 0 && self::symbol(&nodes[index - 1]).is_some_and(|last| ARROWS.contains(&last));
        return follows_arrow || next.is_some_and(|next| matches!(next.symbol_text(), Some("+" | "-" | "−")));
    }
    if !ARROWS.contains(&symbol) || matches!(nodes[index], ParseNode::OrdGroup { .. }) {
        return false;
    }
    let starts_operand =
        |node: &ParseNode| matches!(family(node), None | Some(AtomFamily::Open)) && !is_space(node);
    !(index > 0 && ends_operand(&nodes[index - 1]) && next.is_some_and(starts_operand))
}

/// The symbol of an atom, with or without scripts or braces.
fn symbol(node: &ParseNode) -> Option<&str> {
    match node {
        ParseNode::Atom { text, .. } => Some(text),
        ParseNode::SupSub { base: Some(base), .. } => symbol(base),
        ParseNode::OrdGroup { body, .. } if body.len() == 1 => symbol(&body[0]),
        _ => None,
    }
}

/// RaTeX drops the space round an operator that touches an explicit space, unless they form one operator.
fn bind_spaces_to_operators(nodes: Vec<ParseNode>) -> Vec<ParseNode> {
    let mut bound: Vec<ParseNode> = Vec::with_capacity(nodes.len());
    let mut rest = nodes.into_iter().peekable();
    while let Some(node) = rest.next() {
        let touches_space = bound.last().is_some_and(is_space) || rest.peek().is_some_and(is_space);
        if !(touches_space && family(&node) == Some(AtomFamily::Bin)) {
            bound.push(node);
            continue;
        }
        let mut body =
            bound.split_off(bound.iter().rposition(|node| !is_space(node)).map_or(0, |last| last + 1));
        body.push(node);
        body.extend(std::iter::from_fn(|| rest.next_if(is_space)));
        let mclass = "mbin".to_owned();
        bound.push(ParseNode::MClass { mode: Mode::Math, mclass, body, is_character_box: false, loc: None });
    }
    bound
}

fn is_space(node: &ParseNode) -> bool {
    matches!(node, ParseNode::Kern { .. } | ParseNode::SpacingNode { .. })
}

pub fn group(body: Vec<ParseNode>) -> ParseNode {
    ParseNode::OrdGroup { mode: Mode::Math, body, semisimple: None, loc: None }
}

pub fn family(node: &ParseNode) -> Option<AtomFamily> {
    match node {
        ParseNode::Atom { family, .. } => Some(*family),
        ParseNode::MClass { mclass, .. } if mclass == "mrel" => Some(AtomFamily::Rel),
        ParseNode::MClass { mclass, .. } if mclass == "mbin" => Some(AtomFamily::Bin),
        ParseNode::HtmlMathMl { html, .. } => html.first().and_then(family),
        _ => None,
    }
}

pub fn ends_operand(node: &ParseNode) -> bool {
    matches!(family(node), None | Some(AtomFamily::Close | AtomFamily::Inner)) && !is_space(node)
}
