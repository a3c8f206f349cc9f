//! The footer and the description of a `game-tree` figure.

use super::{Facts, Mark, Node, Tree};
use crate::drawing::Phrase;
use crate::engine::Player;
use crate::figure::play::{name, rules_of};

/// A step with more than this to say leaves the rest to the picture.
const MOST_CLAUSES: usize = 6;
const MOST_OPTIONS_NAMED: usize = 6;

pub fn footer_lines(facts: &Facts) -> Vec<Phrase> {
    let rules = rules_of(facts.nodes().map(|node| &node.scene));
    let mut lines: Vec<Phrase> = (!rules.is_empty()).then(|| rules.into()).into_iter().collect();
    lines.extend(facts.trees.iter().flat_map(summary));
    lines
}

pub fn description(facts: &Facts) -> String {
    let describe = |tree: &Tree| {
        let root = &tree.stages[0];
        let [left, right] = root.options.each_ref().map(|side| values(side));
        let options = if root.rebuilt.is_some() {
            format!(" Left moves to {left}; Right to {right}.")
        } else {
            String::new()
        };
        format!("The tree of {}.{options} {}", root.scene.text(), Phrase::join(summary(tree), " "))
    };
    facts.trees.iter().map(describe).collect::<Vec<_>>().join(" ")
}

fn summary(tree: &Tree) -> Vec<Phrase> {
    let (root, steps) = (&tree.stages[0], tree.stages.len() - 1);
    let worth = &root.scene.worth;
    let value = worth.sentence().text(" ");
    if tree.goal.is_some() {
        let value = value.text(match steps {
            0 => "No option is dominated or reversible.".to_owned(),
            1 => "One step leads to the canonical form.".to_owned(),
            _ => format!("{steps} steps lead to the canonical form."),
        });
        return [value].into_iter().chain(tree.stages[..steps].iter().enumerate().map(step)).collect();
    }
    let form = if tree.is_canonical { "The canonical form" } else { "Every move" };
    let nodes = root.all();
    let extent = if nodes.iter().all(|node| node.rebuilt.is_some()) {
        "to the end of play".to_owned()
    } else if tree.is_canonical && !worth.is_number && nodes.iter().all(|node| !node.is_cut_short) {
        "down to numbers".to_owned()
    } else {
        format!("to depth {}", root.height())
    };
    vec![value.text(format_args!("{form}, {extent}."))]
}

fn step((index, stage): (usize, &Node)) -> Phrase {
    let mut clauses: Vec<Phrase> = Vec::new();
    for (place, node) in stage.all().into_iter().enumerate() {
        let within = if place == 0 {
            Phrase::default()
        } else {
            Phrase::from("in ").then(node.scene.worth.phrase()).text(", ")
        };
        for player in Player::BOTH {
            let side = &node.options[player as usize];
            for clause in side.iter().filter_map(|option| clause(option, side, player)) {
                let clause = within.clone().then(clause);
                if clauses.iter().all(|said| said.to_string() != clause.to_string()) {
                    clauses.push(clause);
                }
            }
        }
    }
    if clauses.len() > MOST_CLAUSES {
        clauses.truncate(MOST_CLAUSES - 1);
        clauses.push("and others as marked".into());
    }
    Phrase::from(format!("Step {}: ", index + 1)).then(Phrase::join(clauses, "; ")).text(".")
}

fn clause(option: &Node, side: &[Node], player: Player) -> Option<Phrase> {
    let worth = &option.scene.worth;
    let subject = Phrase::from(format!("{}’s ", name(player))).then(worth.phrase());
    match option.mark? {
        Mark::Dominated { by } if side[by].scene.worth.fingerprint == worth.fingerprint => {
            Some(subject.text(" is repeated"))
        }
        Mark::Dominated { by } => Some(subject.text(" is dominated by ").then(side[by].scene.worth.phrase())),
        Mark::Reversible => {
            let replies = &option.options[player.opponent() as usize];
            let reply = replies.iter().find(|reply| reply.mark == Some(Mark::Reply))?;
            let reversal = subject.text(" reverses through ").then(reply.scene.worth.phrase());
            Some(reversal.text(" to ").then(values(&reply.options[player as usize])))
        }
        Mark::Reply => None,
    }
}

fn values(nodes: &[Node]) -> Phrase {
    match nodes.len() {
        0 => "nothing".into(),
        1..=MOST_OPTIONS_NAMED => Phrase::join(nodes.iter().map(|node| node.scene.worth.phrase()), ", "),
        count => format!("{count} options").into(),
    }
}
