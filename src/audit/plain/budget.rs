//! Counts the audit's work in steps, so that what is sampled or skipped is the same on every machine.

use crate::expression::with_stack;

/// Levels of recursion, which bounds the memory that the stack takes.
const DEEPEST: u32 = 200_000;

/// Why a derivation ended without agreeing.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    TooLarge,
    /// Something for which there is no second derivation.
    Unknown(String),
    Disagrees(String),
}

pub type Result<T> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub struct Budget {
    pub steps: u64,
    depth: u32,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self { steps, depth: 0 }
    }

    /// Gives up at once on work that is sure to be too much.
    pub fn foresee(&self, steps: u64) -> Result<()> {
        if steps <= self.steps { Ok(()) } else { Err(Stop::TooLarge) }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.checked_sub(steps).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    /// Runs one level of a recursion for `owner`, which holds the budget.
    #[inline]
    pub fn descend<Owner: AsMut<Self>, T>(
        owner: &mut Owner,
        level: impl FnOnce(&mut Owner) -> Result<T>,
    ) -> Result<T> {
        let budget = owner.as_mut();
        budget.spend(2)?;
        if budget.depth >= DEEPEST {
            return Err(Stop::TooLarge);
        }
        budget.depth += 1;
        let result = with_stack(|| level(owner));
        owner.as_mut().depth -= 1;
        result
    }
}

impl AsMut<Self> for Budget {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
