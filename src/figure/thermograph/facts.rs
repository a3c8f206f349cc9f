//! What a thermograph figure knows about each of its games.

use crate::engine::{Cause, Game, Notation, Player, Rational, Result, Store, Thermograph, Wall};

/// How many characters of a game's value are shown.
const TITLE_LENGTH: usize = 68;
const OPTION_LENGTH: usize = 40;

#[derive(Clone, Debug)]
pub struct Facts {
    pub panels: Vec<Panel>,
    /// With `show: sum`, the thermograph of the sum of the others.
    pub sum: Option<Panel>,
    pub show: Show,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Show {
    pub bends: bool,
    pub chain: bool,
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub value: Notation,
    pub is_number: bool,
    pub graph: Thermograph,
    /// Left's, then Right's.
    pub flanks: [Flank; 2],
}

/// What belongs to one player's wall.
#[derive(Clone, Debug)]
pub struct Flank {
    pub player: Player,
    /// Found by playing, not from the wall.
    pub stop: Rational,
    pub bends: Vec<TracedBend>,
    /// Empty unless they are to be shown. Of options with the same wall, only the first is here.
    pub options: Vec<TaxedWall>,
}

#[derive(Clone, Debug)]
pub struct TracedBend {
    pub height: Rational,
    pub value: Rational,
    /// The follow-ups from which it is inherited, as the players move in turn. Empty for a handover.
    pub chain: Vec<Notation>,
    pub origin: Origin,
}

/// Why the last game of a chain, or the game itself, has a corner at the bend's height.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The height is its temperature.
    Freezes,
    Handover {
        from: Notation,
        to: Notation,
    },
}

#[derive(Clone, Debug)]
pub struct TaxedWall {
    pub option: Notation,
    pub wall: Wall,
}

impl Facts {
    pub fn all_panels(&self) -> impl Iterator<Item = &Panel> + Clone {
        self.panels.iter().chain(&self.sum)
    }
}

impl Panel {
    pub fn new(store: &mut Store, game: Game) -> Result<Self> {
        Ok(Self {
            value: store.abbreviated(game, TITLE_LENGTH)?,
            is_number: store.as_number(game).is_some(),
            graph: store.thermograph(game)?,
            flanks: [Flank::new(store, game, Player::Left)?, Flank::new(store, game, Player::Right)?],
        })
    }

    /// The height at which the mast starts: the temperature, but not below 0.
    pub fn apex(&self) -> Rational {
        self.graph.temperature.clone().max(Rational::ZERO)
    }

    pub fn bends(&self) -> impl Iterator<Item = (Player, &TracedBend)> {
        self.flanks.iter().flat_map(|flank| flank.bends.iter().map(|bend| (flank.player, bend)))
    }

    /// Adds the options' walls, up to `headroom` above the apex. A number's thermograph owes nothing to them.
    pub fn add_options(&mut self, store: &mut Store, game: Game, headroom: &Rational) -> Result<()> {
        let top = &self.apex() + headroom;
        for flank in self.flanks.iter_mut().filter(|_| !self.is_number) {
            for option in store.options(game, flank.player)? {
                let wall = store.taxed_wall(option, flank.player, &top)?;
                store.meter.charge(flank.options.len() as u64)?;
                if flank.options.iter().all(|known| known.wall != wall) {
                    flank.options.push(TaxedWall { option: store.abbreviated(option, OPTION_LENGTH)?, wall });
                }
            }
        }
        Ok(())
    }
}

impl Flank {
    fn new(store: &mut Store, game: Game, player: Player) -> Result<Self> {
        let mut bends = Vec::new();
        for bend in store.bends(game, player)? {
            let (chain, origin) = trace(store, player, &bend.height, bend.cause)?;
            bends.push(TracedBend { height: bend.height, value: bend.value, chain, origin });
        }
        Ok(Self { player, stop: store.stop(game, player)?, bends, options: Vec::new() })
    }
}

/// A wall inherits a corner of the opponent's wall of an option: one of its bends, or the foot of its mast.
fn trace(
    store: &mut Store,
    mut mover: Player,
    height: &Rational,
    mut cause: Cause,
) -> Result<(Vec<Notation>, Origin)> {
    let mut chain = Vec::new();
    loop {
        let option = match cause {
            Cause::Inherited { option } => option,
            Cause::Handover { from, to } => {
                let (from, to) =
                    (store.abbreviated(from, OPTION_LENGTH)?, store.abbreviated(to, OPTION_LENGTH)?);
                return Ok((chain, Origin::Handover { from, to }));
            }
        };
        chain.push(store.abbreviated(option, OPTION_LENGTH)?);
        mover = mover.opponent();
        match store.bends(option, mover)?.into_iter().find(|bend| bend.height == *height) {
            Some(bend) => cause = bend.cause,
            None => return Ok((chain, Origin::Freezes)),
        }
    }
}

/// A follow-up hotter than the game, with its temperature.
pub fn hotter_option(store: &mut Store, game: Game) -> Result<Option<(Notation, Rational)>> {
    let temperature = store.temperature(game)?;
    for player in Player::BOTH.into_iter().filter(|_| temperature.is_positive()) {
        for option in store.options(game, player)? {
            let heat = store.temperature(option)?;
            if heat > temperature {
                return Ok(Some((store.abbreviated(option, OPTION_LENGTH)?, heat)));
            }
        }
    }
    Ok(None)
}
