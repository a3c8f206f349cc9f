//! The steps from a game as it was written to its canonical form.
//!
//! Each step deletes the root's dominated options and bypasses the reversible ones among the rest. A reply
//! is sought among an option's moves as written: if its canonical form has one, so do they.

use super::grow::Grower;
use super::{Mark, Node, Tree};
use crate::engine::{Game, Player};
use crate::expression::{Error, Machine, Result};
use crate::figure::play::{Sum, Worth};

const MOST_STEPS: usize = 24;

/// What becomes of one option.
enum Fate {
    Kept,
    Dominated {
        by: usize,
    },
    /// The opponent's option with this index reverses it, and leaves these in its place.
    Reversed {
        through: usize,
        reply: Sum,
        replacements: Vec<Sum>,
    },
}

pub fn reduce(machine: &mut Machine, grower: &mut Grower, game: &Sum) -> Result<Tree> {
    let (mut root, mut options) = (game.clone(), game.both_options(machine)?);
    let (mut stages, mut depth) = (Vec::new(), grower.greatest_depth());
    loop {
        let (mut stage, next) = Reducer { machine, grower }.marked(&root, options, depth)?;
        stage.scene.worth = Worth::spacious(machine, root.value)?;
        let is_last = stage.all().iter().all(|node| node.mark.is_none());
        stages.push(stage);
        if is_last {
            break;
        }
        if stages.len() > MOST_STEPS {
            return Err(Error::new(format!("this reduction passes the limit of {MOST_STEPS} steps"))
                .hint("start from a game that is nearer to its canonical form"));
        }
        (root, options, depth) = (Sum::canonical(Sum::value_with(machine, &next)?), next, 1);
    }
    let mut goal = [Vec::new(), Vec::new()];
    for player in Player::BOTH {
        for option in machine.store.options(game.value, player)? {
            goal[player as usize].push(machine.store.fingerprint(option)?);
        }
    }
    Ok(Tree { is_canonical: false, stages, goal: Some(goal) })
}

struct Reducer<'a> {
    machine: &'a mut Machine,
    grower: &'a mut Grower,
}

impl Reducer<'_> {
    /// A node with its options marked, and the options that it has after the step.
    fn marked(&mut self, sum: &Sum, options: [Vec<Sum>; 2], depth: u64) -> Result<(Node, [Vec<Sum>; 2])> {
        let mut node = self.leaf(sum)?;
        self.grower.recorder.make_room(options.iter().map(Vec::len).sum())?;
        let mut next = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let side = &options[player as usize];
            for (option, fate) in side.iter().zip(fates(self.machine, sum.value, side, player)?) {
                node.options[player as usize].push(self.option(option, player, &fate, depth - 1)?);
                match fate {
                    Fate::Kept => next[player as usize].push(option.clone()),
                    Fate::Dominated { .. } => {}
                    Fate::Reversed { replacements, .. } => next[player as usize].extend(replacements),
                }
            }
        }
        let rebuilt = Sum::value_with(self.machine, &next)?;
        node.rebuilt = Some(self.machine.store.fingerprint(rebuilt)?);
        Ok((node, next))
    }

    /// Nothing is marked below an option that is about to go, but for the line that reverses it.
    fn option(&mut self, option: &Sum, player: Player, fate: &Fate, depth: u64) -> Result<Node> {
        match fate {
            Fate::Kept if depth > 0 && option.has_braces() => {
                let options = option.both_options(self.machine)?;
                Ok(self.marked(option, options, depth)?.0)
            }
            Fate::Kept => self.leaf(option),
            &Fate::Dominated { by } => {
                Ok(Node { mark: Some(Mark::Dominated { by }), ..self.as_written(option, depth)? })
            }
            Fate::Reversed { through, reply, replacements } => {
                let mut node = Node { mark: Some(Mark::Reversible), ..self.as_written(option, depth)? };
                let replies = &mut node.options[player.opponent() as usize];
                let index = if node.rebuilt.is_some() { *through } else { 0 };
                if node.rebuilt.is_none() {
                    replies.push(self.leaf(reply)?);
                }
                replies[index].mark = Some(Mark::Reply);
                if replies[index].rebuilt.is_none() {
                    let leaves = replacements.iter().map(|replacement| self.leaf(replacement));
                    replies[index].options[player as usize] = leaves.collect::<Result<_>>()?;
                }
                Ok(node)
            }
        }
    }

    /// Follows braces only, and marks nothing.
    fn as_written(&mut self, sum: &Sum, depth: u64) -> Result<Node> {
        let mut node = self.leaf(sum)?;
        if depth > 0 && sum.has_braces() {
            let options = sum.both_options(self.machine)?;
            for (side, drawn) in options.iter().zip(&mut node.options) {
                *drawn =
                    side.iter().map(|option| self.as_written(option, depth - 1)).collect::<Result<_>>()?;
            }
            let rebuilt = Sum::value_with(self.machine, &options)?;
            node.rebuilt = Some(self.machine.store.fingerprint(rebuilt)?);
        }
        Ok(node)
    }

    /// In a reduction an option stands for its value, so none is shown as cut short.
    fn leaf(&mut self, sum: &Sum) -> Result<Node> {
        Ok(Node { is_cut_short: false, ..self.grower.leaf(self.machine, sum)? })
    }
}

fn is_no_better(machine: &mut Machine, player: Player, one: Game, other: Game) -> Result<bool> {
    let (lower, upper) = if player == Player::Left { (one, other) } else { (other, one) };
    Ok(machine.store.le(lower, upper)?)
}

/// Of equal options the first stays, and a dominated one is always beaten by one that is not dominated.
fn fates(machine: &mut Machine, game: Game, side: &[Sum], player: Player) -> Result<Vec<Fate>> {
    let mut beaten_by = vec![Vec::new(); side.len()];
    for (index, option) in side.iter().enumerate() {
        for (rival, other) in side.iter().enumerate() {
            let may_yield = rival < index || other.value != option.value;
            if may_yield && is_no_better(machine, player, option.value, other.value)? {
                beaten_by[index].push(rival);
            }
        }
    }
    let fate =
        |(option, rivals): (&Sum, &Vec<usize>)| match rivals.iter().find(|&&it| beaten_by[it].is_empty()) {
            Some(&by) => Ok(Fate::Dominated { by }),
            None => reversal(machine, game, option, player),
        };
    side.iter().zip(&beaten_by).map(fate).collect()
}

fn reversal(machine: &mut Machine, game: Game, option: &Sum, player: Player) -> Result<Fate> {
    for (through, reply) in option.options(machine, player.opponent())?.into_iter().enumerate() {
        if is_no_better(machine, player, reply.value, game)? {
            return Ok(Fate::Reversed { through, replacements: reply.options(machine, player)?, reply });
        }
    }
    Ok(Fate::Kept)
}
