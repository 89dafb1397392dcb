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
use crate::error::{Error, Result, refuse};
use crate::nimhof::{Line, ScanBytes};

impl Sequence {
    /// The terms at `indices`, computed a chunk at a time as they are asked for.
    pub fn terms(&self, indices: RangeInclusive<u64>) -> Result<Terms> {
        self.validate(&indices)?;
        let wanted = *indices.start()..indices.end() + 1;
        let generator = self.kind().start(indices)?;
        let first = generator.first_index(wanted.start);
        Ok(Terms { generator, wanted, first, next: first, shortfall: None })
    }

    /// A line of the game that this sequence reads by antidiagonals.
    ///
    /// ```
    /// use nimsieve::{nimhof::Line, oeis::Sequence};
    ///
    /// let row = "wythoff".parse::<Sequence>()?.along(Line::Row(1))?;
    /// assert_eq!(row.to_string(), "A004482");
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn along(self, line: Line) -> Result<Self> {
        self.viewed(View::Line(line))
    }

    /// Any view of the game that this sequence reads by antidiagonals.
    ///
    /// ```
    /// use nimsieve::oeis::{Sequence, View};
    ///
    /// let upper = "maharaja".parse::<Sequence>()?.viewed(View::Upper(0))?;
    /// assert_eq!(upper.terms(0..=4)?.flatten().collect::<Vec<_>>(), [0, 3, 6, 5, 10]);
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn viewed(self, view: View) -> Result<Self> {
        let Self::Game(game) = self else {
            let (what, remedy) = match self.game() {
                Some(game) => {
                    ("one view of a game already", format!("name its game {}", game_name(game)))
                }
                None => ("no game", "name a game".into()),
            };
            refuse!("{self} is {what}, so --{} does not apply; {remedy}", view.word());
        };
        let sequence = Self::of_view(game, view);
        sequence.validate(&(0..=0)).map(|()| sequence)
    }

    /// Refuses indices at which the sequence has no terms, or that are past its limit.
    pub(crate) fn validate(&self, indices: &RangeInclusive<u64>) -> Result<()> {
        self.kind().validate()?;
        if *indices.start() < self.offset() {
            refuse!("{self} starts at index {}; start there or later", self.offset());
        }
        if *indices.end() > self.max_index() {
            refuse!(
                "the index {} is past the limit of {} for {self}; ask for fewer or earlier terms",
                grouped(*indices.end()),
                limit_text(self.max_index())
            );
        }
        Ok(())
    }
}

/// An iterator over consecutive chunks of a sequence's terms. The chunks vary in length.
pub struct Terms {
    generator: Box<dyn Generator>,
    wanted: Range<u64>,
    /// The index of the generator's first term, and of its next.
    first: u64,
    next: u64,
    /// The reason why the terms have ended early, if they have.
    shortfall: Option<String>,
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
    pub fn bytes(&self) -> u64 {
        self.generator.bytes()
    }

    /// Fails if the terms have ended before the last that was asked for. Only a search of a game's
    /// zeros can do that, if it gives up on a pair or on a line without a zero.
    pub fn require_whole(&self) -> Result<()> {
        self.shortfall.clone().map_or(Ok(()), |reason| Err(Error::Invalid(reason)))
    }

    /// The fraction of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        self.generator.fraction_done(self.first..self.wanted.end, self.next)
    }

    /// The next chunk. It is empty while the generator is before the first term that is wanted.
    pub(crate) fn advance(&mut self) -> Option<Chunk> {
        let from = self.next;
        let first_index = from.max(self.wanted.start);
        if first_index >= self.wanted.end {
            return None;
        }
        let remaining = from..=self.wanted.end - 1;
        let mut terms = match self.generator.advance(remaining) {
            Ok(terms) => terms,
            Err(error) => {
                self.shortfall = Some(error.to_string());
                return None;
            }
        };
        let count = (self.wanted.end - from).min(terms.len() as u64);
        terms.truncate(count as usize);
        terms.drain(..(first_index - from).min(count) as usize);
        self.next += count;
        Some(Chunk { first_index, terms })
    }
}

impl Iterator for Terms {
    type Item = Vec<u128>;

    fn next(&mut self) -> Option<Vec<u128>> {
        std::iter::from_fn(|| Some(self.advance()?.terms)).find(|terms| !terms.is_empty())
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remaining = self.next.max(self.wanted.start)..self.wanted.end;
        f.debug_struct("Terms").field("remaining", &remaining).finish_non_exhaustive()
    }
}
