//! The stops of a game cooled by t, as t rises: its walls, its temperature and its mean.

use std::rc::Rc;

use super::{Budget, Game, Games, Number, Result, Side};

/// Points (height, value) from height 0 upward, joined by straight lines. Above the last it is upright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wall(pub Vec<(Number, Number)>);

pub struct Thermograph {
    pub temperature: Number,
    pub mean: Number,
    pub walls: [Wall; 2],
}

/// What the mover gets from each option, after the tax.
struct Scaffold {
    mover: Side,
    options: Vec<(Game, Rc<Thermograph>)>,
}

impl Wall {
    /// The wall through these points, of which only the ends and the corners are kept.
    pub fn through(points: Vec<(Number, Number)>) -> Self {
        let slope = |from: &(Number, Number), to: &(Number, Number)| &(&to.1 - &from.1) / &(&to.0 - &from.0);
        let is_kept = |place: &usize| match (place.checked_sub(1), points.get(place + 1)) {
            (Some(before), Some(after)) => {
                slope(&points[before], &points[*place]) != slope(&points[*place], after)
            }
            _ => true,
        };
        Self((0..points.len()).filter(is_kept).map(|place| points[place].clone()).collect())
    }

    pub fn at(&self, height: &Number) -> Number {
        let reached = self.0.partition_point(|point| point.0 <= *height).max(1);
        let (low, value) = &self.0[reached - 1];
        match self.0.get(reached) {
            Some((high, next)) => value + &(&(&(next - value) / &(high - low)) * &(height - low)),
            None => value.clone(),
        }
    }

    pub fn bends(&self) -> &[(Number, Number)] {
        self.0.get(1..self.0.len() - 1).unwrap_or_default()
    }
}

impl Thermograph {
    /// The stop that `mover` gets by moving to this game and paying the tax.
    fn taxed(&self, mover: Side, tax: &Number) -> Number {
        &self.walls[mover.other() as usize].at(tax) - &mover.signed(tax)
    }

    pub fn taxed_wall(&self, mover: Side, top: &Number) -> Wall {
        let heights = self.walls[mover.other() as usize].0.iter().map(|point| &point.0);
        let heights = heights.filter(|height| *height < top).chain([top]);
        Wall::through(heights.map(|height| (height.clone(), self.taxed(mover, height))).collect())
    }
}

impl Scaffold {
    fn at(&self, tax: &Number) -> Number {
        let stops = self.options.iter().map(|(_, graph)| graph.taxed(self.mover, tax));
        self.mover.best(stops).unwrap_or(Number::ZERO)
    }

    fn corners(&self) -> impl Iterator<Item = Number> {
        let walls = self.options.iter().map(|(_, graph)| &graph.walls[self.mover.other() as usize]);
        walls.flat_map(|wall| &wall.0).map(|point| point.0.clone())
    }

    /// Where no option has a corner, the best stop can only fall at 45° and then stand upright.
    fn crossing(&self, low: &Number, high: &Number) -> Number {
        low + &(&self.at(low) - &self.at(high)).abs()
    }
}

impl Games {
    fn scaffold(&mut self, game: Game, mover: Side) -> Result<Scaffold> {
        let options = self.options(game, mover)?;
        let options = options.iter().map(|&option| Ok((option, self.thermograph(option)?)));
        Ok(Scaffold { mover, options: options.collect::<Result<_>>()? })
    }

    pub fn thermograph(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        self.budget.spend(2)?;
        if let Some(known) = self.thermographs.get(&game) {
            return Ok(Rc::clone(known));
        }
        let graph = Rc::new(match self.as_number(game) {
            Some(number) => {
                let mast = Wall(vec![(Number::ZERO, number.clone())]);
                Thermograph {
                    temperature: -&number.grain(),
                    mean: number.clone(),
                    walls: [mast.clone(), mast],
                }
            }
            None => Budget::descend(self, |games| games.cool_until_frozen(game))?,
        });
        self.budget.spend(30)?;
        self.thermographs.insert(game, Rc::clone(&graph));
        Ok(graph)
    }

    /// Raises the tax until Left's stop no longer exceeds Right's.
    fn cool_until_frozen(&mut self, game: Game) -> Result<Thermograph> {
        let [left, right] = [self.scaffold(game, Side::Left)?, self.scaffold(game, Side::Right)?];
        let gap = |tax: &Number| &left.at(tax) - &right.at(tax);
        let mut taxes: Vec<Number> = left.corners().chain(right.corners()).collect();
        // Above every corner both stops pay the whole tax, so the gap is sure to close by this height.
        let last_corner = taxes.iter().max().cloned().unwrap_or(Number::ZERO);
        taxes.push(&last_corner + &gap(&Number::ZERO).abs());
        taxes.sort();
        taxes.dedup();
        let cost = taxes.iter().map(Number::cost).max().unwrap_or(1);
        self.budget.spend(80 * cost * (taxes.len() * (left.options.len() + right.options.len())) as u64)?;
        let crossings = taxes
            .array_windows()
            .flat_map(|[low, high]| [left.crossing(low, high), right.crossing(low, high)]);
        taxes.extend(crossings.collect::<Vec<_>>());
        taxes.sort();
        taxes.dedup();
        let open = taxes.partition_point(|tax| gap(tax) > Number::ZERO);
        let temperature = match (open.checked_sub(1).map(|last| &taxes[last]), taxes.get(open)) {
            (Some(low), Some(high)) => low + &(&(high - low) * &(&gap(low) / &(&gap(low) - &gap(high)))),
            _ => Number::ZERO,
        };
        taxes.truncate(open);
        taxes.push(temperature.clone());
        let wall =
            |side: &Scaffold| Wall::through(taxes.iter().map(|tax| (tax.clone(), side.at(tax))).collect());
        Ok(Thermograph { mean: left.at(&temperature), temperature, walls: [wall(&left), wall(&right)] })
    }

    /// The options that hold the mover's wall just below a bend's height, and those that hold it just above.
    pub fn holders(&mut self, game: Game, mover: Side, height: &Number) -> Result<[Vec<Game>; 2]> {
        let (scaffold, graph) = (self.scaffold(game, mover)?, self.thermograph(game)?);
        let own = graph.walls[mover as usize].0.iter().map(|point| point.0.clone());
        let corners: Vec<Number> = scaffold.corners().chain(own).collect();
        self.budget.spend(40 * height.cost() * corners.len() as u64)?;
        let below = corners.iter().filter(|corner| *corner < height).max();
        let above = corners.iter().filter(|corner| *corner > height).min();
        Ok([below, above].map(|near| {
            let ends = [height, near.unwrap_or(height)].map(|tax| (tax, scaffold.at(tax)));
            let holds = |graph: &Thermograph| ends.iter().all(|(tax, best)| graph.taxed(mover, tax) == *best);
            scaffold.options.iter().filter(|(_, graph)| holds(graph)).map(|(option, _)| *option).collect()
        }))
    }

    pub fn is_handover(&mut self, game: Game, mover: Side, height: &Number) -> Result<bool> {
        let [below, above] = self.holders(game, mover, height)?;
        Ok(!below.iter().any(|option| above.contains(option)))
    }
}
