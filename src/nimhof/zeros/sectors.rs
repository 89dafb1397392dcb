//! The *sectors* into which the directions of a game's rules cut the plane. Each holds at most one
//! beam.

use crate::nimhof::{Game, Rule};

/// The rules that can part two beams, by rising slope. Sector i lies between the directions of the
/// rules i and i + 1, and includes the first.
///
/// A bounded rule parts no beams, as it rules out only a few cells. A rule with a negative part
/// crosses all beams.
#[derive(Clone, Debug)]
pub(crate) struct Sectors {
    pub rules: Vec<Rule>,
}

impl Sectors {
    pub fn of(game: &Game) -> Self {
        let can_part = |rule: &Rule| rule.bound().is_none() && !rule.raises_x() && !rule.raises_y();
        Self { rules: game.rules().iter().copied().filter(can_part).collect() }
    }

    pub fn count(&self) -> usize {
        self.rules.len().saturating_sub(1)
    }

    /// The sector that holds the ray through (x, y).
    #[inline]
    pub fn find(&self, x: u64, y: u64) -> Option<usize> {
        let rules_below = self.rules.iter().filter(|rule| rule.cmp_slope(x, y).is_le()).count();
        (1..self.rules.len()).contains(&rules_below).then(|| rules_below - 1)
    }
}
