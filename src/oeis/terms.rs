//! A sequence's terms as a stream of chunks, and the limits on asking for them.
//!
//! The sequence's [`Generator`] may start before the first term that is wanted and run past the
//! last. [`Terms`] cuts those off.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::catalogue::game_name;
use super::kinds::kind::Generator;
use super::sequence::Sequence;
use super::view::View;
use crate::count::{grouped, limit_text};
use crate::error::{Result, refuse};
use crate::nimhof::ScanBytes;

impl Sequence {
    /// The terms at `indices`, which are computed as they are asked for.
    pub fn terms(&self, indices: RangeInclusive<u64>) -> Result<Terms> {
        self.validate(&indices)?;
        let wanted = *indices.start()..indices.end() + 1;
        let generator = self.kind().start(indices)?;
        let first = generator.first_index(wanted.start);
        Ok(Terms { generator, wanted, first, next: first, ready: Vec::new().into_iter() })
    }

    /// Any view of the game that this sequence reads by antidiagonals.
    ///
    /// ```
    /// use nimsieve::oeis::{Sequence, View};
    ///
    /// let upper = "maharaja".parse::<Sequence>()?.viewed(View::Upper(0))?;
    /// assert_eq!(upper.terms(0..=4)?.collect::<Result<Vec<_>, _>>()?, [0, 3, 6, 5, 10]);
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn viewed(self, view: View) -> Result<Self> {
        let Some(game) = self.as_game().cloned() else {
            let (what, remedy) = match self.game() {
                Some(game) => {
                    ("one view of a game already", format!("name its game {}", game_name(game)))
                }
                None => ("no game", "name a game".into()),
            };
            refuse!("{self} is {what}, so --{} does not apply; {remedy}", view.word());
        };
        if game.spiral().is_some() && !view.suits_spirals() {
            refuse!(
                "--{} needs two piles that start at 0, and a spiral runs both ways; drop it, or use --zeros",
                view.word()
            );
        }
        let sequence = Self::of_view(game, view);
        sequence.validate(&(0..=0)).map(|()| sequence)
    }

    /// Refuses indices at which the sequence has no terms, or that are past its limit.
    pub(crate) fn validate(&self, indices: &RangeInclusive<u64>) -> Result<()> {
        self.kind().validate()?;
        if *indices.start() < self.offset() {
            refuse!("{self} starts at index {}; start there or later", self.offset());
        }
        if !self.reaches(*indices.end()) {
            refuse!(
                "the index {} is past the limit of {} for {self}; ask for fewer or earlier terms",
                grouped(*indices.end()),
                limit_text(self.max_index())
            );
        }
        Ok(())
    }
}

/// An iterator over a sequence's terms.
///
/// It yields an error, and then ends, if a search of a game's zeros gives up on a pair or on a line
/// without a zero.
pub struct Terms {
    generator: Box<dyn Generator>,
    wanted: Range<u64>,
    /// The index of the generator's first term, and of its next.
    first: u64,
    next: u64,
    /// The terms of the last chunk that the iterator has not yielded yet.
    ready: std::vec::IntoIter<u128>,
}

/// Some consecutive terms.
pub(crate) struct Chunk {
    pub first_index: u64,
    pub terms: Vec<u128>,
}

impl Chunk {
    /// The terms as pairs of an index and a term.
    pub fn indexed(&self) -> impl Iterator<Item = (u64, u128)> {
        (self.first_index..).zip(self.terms.iter().copied())
    }
}

impl Terms {
    /// The peak memory up to the index `last`, besides [`scan_bytes`](Self::scan_bytes).
    pub(crate) fn fixed_bytes(sequence: &Sequence, last: u64) -> u64 {
        sequence.kind().fixed_bytes(last)
    }

    /// The peak of [`bytes`](Self::bytes) up to the index `last`.
    pub(crate) fn scan_bytes(sequence: &Sequence, last: u64) -> ScanBytes {
        sequence.kind().scan_bytes(last)
    }

    /// An estimate of the time for the terms at `indices`, in nanoseconds of one core.
    pub(crate) fn cpu_nanos(sequence: &Sequence, indices: RangeInclusive<u64>) -> f64 {
        sequence.kind().cpu_nanos(indices)
    }

    /// The time for all the terms at the pace so far, in nanoseconds of one core. Only a sequence
    /// whose time cannot be estimated in advance has one.
    pub(crate) fn projected_cpu_nanos(&self) -> Option<f64> {
        let done = Some(self.fraction_done()).filter(|&done| done > 0.0)?;
        Some(self.generator.nanos_spent()? / done)
    }

    /// The memory held now.
    pub(crate) fn bytes(&self) -> u64 {
        self.generator.bytes()
    }

    /// The fraction of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        self.generator.fraction_done(self.first..self.wanted.end, self.next)
    }

    /// The next chunk. It is empty while the generator is before the first term that is wanted.
    pub(crate) fn advance(&mut self) -> Result<Option<Chunk>> {
        let from = self.next;
        let first_index = from.max(self.wanted.start);
        if first_index >= self.wanted.end {
            return Ok(None);
        }
        let remaining = from..=self.wanted.end - 1;
        let mut terms = self.generator.advance(remaining)?;
        let count = (self.wanted.end - from).min(terms.len() as u64);
        terms.truncate(count as usize);
        terms.drain(..(first_index - from).min(count) as usize);
        self.next += count;
        Ok(Some(Chunk { first_index, terms }))
    }
}

impl Iterator for Terms {
    type Item = Result<u128>;

    fn next(&mut self) -> Option<Result<u128>> {
        while self.ready.len() == 0 {
            match self.advance().transpose()? {
                Ok(chunk) => self.ready = chunk.terms.into_iter(),
                Err(error) => {
                    self.next = self.wanted.end;
                    return Some(Err(error));
                }
            }
        }
        self.ready.next().map(Ok)
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remaining = self.next.max(self.wanted.start)..self.wanted.end;
        f.debug_struct("Terms").field("remaining", &remaining).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A generator that gives up after one term.
    struct GivingUp;

    impl Generator for GivingUp {
        fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
            if *remaining.start() > 0 {
                refuse!("no more");
            }
            Ok(vec![7])
        }
    }

    #[test]
    fn terms_that_end_early_end_with_their_error() {
        let whole = "nim".parse::<Sequence>().unwrap().terms(0..=9).unwrap();
        let terms = Terms { generator: Box::new(GivingUp), ..whole };
        let items: Vec<_> = terms.map(|term| term.map_err(|error| error.to_string())).collect();
        assert_eq!(items, [Ok(7), Err("no more".into())]);
    }
}
