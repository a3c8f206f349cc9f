//! Reads and writes Hackenbush positions: trees as `l(r)(el)`, and any graph as `ground -l- a -r- ground`.

use std::fmt;

use super::{Bush, Colour, Edge, GROUND, Pieces};
use crate::engine::Player;
use crate::engine::rulesets::rows::{Misprint, Row, rows};

const EDGE_LIMIT: usize = 1024;
const GROUND_NAME: &str = "ground";
const LETTERS: [(char, Colour); 3] =
    [('l', Colour::Of(Player::Left)), ('r', Colour::Of(Player::Right)), ('e', Colour::Either)];
const TREE_LEGEND: &str = "`l` (Left's), `r` (Right's), `e` (either player's), parentheses round a branch, \
                           and `|` to go back to the ground";
const PATH_HINT: &str = "write paths of nodes and edges, as in `ground -l- a -r- b | a -e- c`";

fn colour_of(letter: char) -> Option<Colour> {
    LETTERS.iter().find(|entry| entry.0 == letter).map(|entry| entry.1)
}

fn letter_of(edge: Edge) -> char {
    LETTERS.iter().find(|entry| entry.1 == edge.colour).map_or('?', |entry| entry.0)
}

fn add_edge(edges: &mut Vec<Edge>, edge: Edge, offset: usize) -> Result<(), Misprint> {
    if edges.len() == EDGE_LIMIT {
        let message = format!("this position passes the limit of {EDGE_LIMIT} edges");
        return Err(Misprint::new(offset, message, "write its separate plants on their own, and add them"));
    }
    edges.push(edge);
    Ok(())
}

impl Bush {
    /// Each row grows from the ground. After a branch in parentheses, growth goes on from where it began.
    pub fn read_trees(text: &str) -> Result<Self, Misprint> {
        let mut edges = Vec::new();
        for row in rows(text)? {
            let (mut tip, mut forks) = (GROUND, Vec::new());
            for (offset, character) in row.characters() {
                if let Some(colour) = colour_of(character) {
                    let bud = edges.len() as u16 + 1;
                    add_edge(&mut edges, Edge { ends: [tip, bud], colour }, offset)?;
                    tip = bud;
                } else if character == '(' {
                    forks.push((offset, tip));
                } else if character == ')' {
                    let unopened =
                        || Misprint::new(offset, "this `)` closes no branch", "remove it, or add a `(`");
                    (_, tip) = forks.pop().ok_or_else(unopened)?;
                } else {
                    return Err(Misprint::stranger(offset, character, "Hackenbush", TREE_LEGEND));
                }
            }
            if let Some((offset, _)) = forks.pop() {
                return Err(Misprint::new(
                    offset,
                    "this branch is never closed",
                    "add a `)` before its row ends",
                ));
            }
        }
        Ok(Self::new(edges))
    }

    /// Each row is a path of named nodes, and every node must be joined to the ground.
    pub fn read_graph(text: &str) -> Result<Self, Misprint> {
        let mut graph = Graph { nodes: vec![(GROUND_NAME, 0)], edges: Vec::new() };
        for row in rows(text)? {
            graph.read_path(row)?;
        }
        let mut pieces = Pieces::joined_by(graph.edges.iter().copied());
        match (0..).zip(graph.nodes).find(|&(node, _)| pieces.lowest(node) != GROUND) {
            Some((_, (name, offset))) => Err(Misprint::new(
                offset,
                format!("nothing joins `{name}` to the ground"),
                format!("start a path at `{GROUND_NAME}`, or at a node that another path reaches"),
            )),
            None => Ok(Self::new(graph.edges)),
        }
    }

    /// The spelling as trees, if each edge leads to a new node from the line of growth before it.
    fn as_trees(&self) -> Option<String> {
        let edges: Vec<Edge> = self.standing().collect();
        let (mut text, mut line, mut highest) = (String::new(), vec![(GROUND, false)], GROUND);
        for (index, &edge) in edges.iter().enumerate() {
            let [from, to] = edge.ends;
            let fork = line.iter().rposition(|&(node, _)| node == from).filter(|_| to > highest)?;
            text.extend(line.drain(fork + 1..).filter(|&(_, is_branch)| is_branch).map(|_| ')'));
            let is_branch = from != GROUND && edges[index + 1..].iter().any(|later| later.ends[0] == from);
            text.extend((from == GROUND && index > 0).then_some('|'));
            text.extend(is_branch.then_some('(').into_iter().chain([letter_of(edge)]));
            line.push((to, is_branch));
            highest = to;
        }
        Some(text)
    }
}

struct Graph<'a> {
    /// Each node's name, and where it first stands.
    nodes: Vec<(&'a str, usize)>,
    edges: Vec<Edge>,
}

impl<'a> Graph<'a> {
    /// Cut at its dashes, a path is a node, and then a letter and a node for each edge.
    fn read_path(&mut self, row: Row<'a>) -> Result<(), Misprint> {
        let last = row.offset + row.text.trim_end().len().saturating_sub(1);
        let mut words = row.text.split('-').scan(row.offset, |next, piece| {
            let offset = *next + piece.len() - piece.trim_start().len();
            *next += piece.len() + 1;
            Some(Row { offset: offset.min(last), text: piece.trim() })
        });
        let missing = Row { offset: last, text: "" };
        let (mut tip, known_edges) = (self.node(words.next().unwrap_or(missing))?, self.edges.len());
        while let Some(letter) = words.next() {
            let colour = letter.text.parse().ok().and_then(colour_of).ok_or_else(|| {
                Misprint::new(letter.offset, "expected an edge: `-l-`, `-r-` or `-e-`", PATH_HINT)
            })?;
            let next = self.node(words.next().unwrap_or(missing))?;
            add_edge(&mut self.edges, Edge { ends: [tip, next], colour }, letter.offset)?;
            tip = next;
        }
        if self.edges.len() == known_edges {
            return Err(Misprint::new(last, "this path has no edge", PATH_HINT));
        }
        Ok(())
    }

    fn node(&mut self, name: Row<'a>) -> Result<u16, Misprint> {
        let stranger =
            name.characters().find(|&(_, character)| !character.is_alphanumeric() && character != '_');
        if let Some(offset) =
            stranger.map(|(offset, _)| offset).or(name.text.is_empty().then_some(name.offset))
        {
            return Err(Misprint::new(
                offset,
                "expected a node's name: one word of letters or digits",
                PATH_HINT,
            ));
        }
        if name.text != GROUND_NAME && name.text.eq_ignore_ascii_case(GROUND_NAME) {
            let message = format!("`{}` would be a node in the air", name.text);
            return Err(Misprint::new(name.offset, message, format!("the ground is `{GROUND_NAME}`")));
        }
        let known = self.nodes.iter().position(|node| node.0 == name.text);
        Ok(known.unwrap_or_else(|| {
            self.nodes.push((name.text, name.offset));
            self.nodes.len() - 1
        }) as u16)
    }
}

impl fmt::Display for Bush {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(trees) = self.as_trees() {
            return write!(formatter, "hackenbush(\"{trees}\")");
        }
        let name = |node: u16| if node == GROUND { GROUND_NAME.to_owned() } else { node.to_string() };
        let path =
            |edge: Edge| format!("{} -{}- {}", name(edge.ends[0]), letter_of(edge), name(edge.ends[1]));
        write!(
            formatter,
            "hackenbush_graph(\"{}\")",
            self.standing().map(path).collect::<Vec<_>>().join(" | ")
        )
    }
}
