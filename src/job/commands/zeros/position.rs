//! `zeros --at`: the winning moves of a position, from the zeros alone.
//!
//! No move leads to a later line of the search, so the search ends at the position's own line.

use super::arguments::ZerosJob;
use super::outcome::{PrintedZeros, WinningMoves, ZerosOutcome};
use crate::count::{largest_that_fits, limit_text};
use crate::error::{Refusal, Result, refuse};
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Suggestion, Task};
use crate::job::runtime::values::{Caching, Values};
use crate::nimhof::{BeamMeter, Game, MovesFrom, SearchDirection, Zeros};
use crate::oeis::{Sequence, Terms, View};

/// The limit of the pile that the search does not go by. Readers of JSON keep its digits.
const MAX_OTHER_PILE: u64 = 1_000_000_000_000_000;

pub(super) struct PositionTask<'a> {
    game: &'a Game,
    direction: SearchDirection,
    position: (u64, u64),
}

impl<'a> PositionTask<'a> {
    pub fn check(
        job: &'a ZerosJob,
        position: (u64, u64),
        direction: SearchDirection,
    ) -> Result<Self, Refusal> {
        for (option, is_given) in [
            ("value", job.value.is_some_and(|value| value > 0)),
            ("pairs", job.pairs),
            ("output", !job.outputs.is_empty()),
        ] {
            if is_given {
                refuse!(unusable option, "at" => "--at only prints the moves to zeros, and takes no --{option}; drop one of them");
            }
        }
        let (line, place) = direction.orient(position);
        let (line_letter, place_letter) = direction.letters();
        for (letter, pile, limit) in
            [(line_letter, line, Zeros::MAX_X), (place_letter, place, MAX_OTHER_PILE)]
        {
            if pile > limit {
                refuse!("at" => "--at has {letter} past the limit of {}; choose a nearer position", limit_text(limit));
            }
        }
        Ok(Self { game: &job.game, direction, position })
    }

    fn last_line(&self) -> u64 {
        self.direction.orient(self.position).0
    }

    fn zeros(&self) -> Sequence {
        Sequence::of_view(self.game.clone(), View::Places(0))
    }
}

impl Task for PositionTask<'_> {
    type Outcome = ZerosOutcome;

    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        Terms::fixed_bytes(&self.zeros(), self.last_line())
    }

    fn cpu_nanos(&self, _: &OutputPlan) -> f64 {
        Terms::cpu_nanos(&self.zeros(), 0..=self.last_line())
    }

    /// Returns 1, as each column of the search depends on the one before.
    fn max_threads(&self) -> usize {
        1
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let (_, place) = self.direction.orient(self.position);
        let in_line = |line| self.direction.orient((line, place));
        let fits = |line| Self { position: in_line(line), ..*self }.surely_fits(outputs, max_bytes);
        let (x, y) = in_line(largest_that_fits(self.last_line(), fits)?);
        Some(Suggestion { option: "at", value: format!("{x},{y}") })
    }

    fn execute(&self, context: &Context<'_>) -> Result<ZerosOutcome> {
        let Self { game, direction, position: (x, y) } = *self;
        let signed = |(x, y): (u64, u64)| (x as i64, y as i64);
        let moves = MovesFrom::piles(game, signed((x, y)));
        let mut winning_moves = Vec::new();
        let mut zeros = Values::new(context, || self.zeros().terms(0..=self.last_line()));
        zeros.scan(&format!("{}s", direction.line()), Caching::Discard, &mut |chunk| {
            let found = chunk.indexed().map(|(line, place)| direction.orient((line, place as u64)));
            winning_moves.extend(found.filter_map(|zero| moves.to_piles(signed(zero))));
            Ok(())
        })?;
        winning_moves.sort_by_key(|to| (to.y, to.rule));
        Ok(ZerosOutcome {
            game: game.clone(),
            direction,
            to: self.last_line(),
            value: 0,
            beams: BeamMeter::of_value(game, 0, 1).finish(),
            pairs: None,
            position: Some(WinningMoves { x, y, loses: winning_moves.is_empty(), winning_moves }),
            printed: PrintedZeros::NoTable,
        })
    }
}
