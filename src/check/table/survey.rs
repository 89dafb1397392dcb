//! The claims of a file in the order of their places, and which places those are.

use crate::check::Allowance;
use crate::format::Column;
use crate::read::claims::{Claim, Layout, Listener, Place, Reader};
use crate::read::number;
use crate::read::syntax::{Rows, Syntax};
use crate::read::{Source, Unreadable, malformed};

/// The most claims that are sorted.
const MOST_HELD: usize = 1 << 24;
const HELD_BYTES: u64 = 128;

/// Claims that can be gone through more than once.
pub(super) enum Claims<'a> {
    /// As they stand in a file, from a line on.
    Streamed(Source<'a>, Syntax, u64, &'a Layout),
    /// Each with its text apart.
    Held(Vec<(Claim<'static>, Box<str>)>),
}

impl Claims<'_> {
    /// Goes through them for as long as `goes_on`.
    pub fn each(&self, goes_on: &dyn Fn() -> bool, listen: Listener<'_>) -> Result<(), Unreadable> {
        match self {
            Self::Streamed(source, syntax, line, layout) => {
                let (mut rows, mut reader) =
                    (Rows::new(source.reread(), *syntax, *line)?, Reader::new(layout));
                while let Some(row) = rows.next()?.filter(|_| goes_on()) {
                    reader.take(row, listen)?;
                }
                if goes_on() { reader.finish() } else { Ok(()) }
            }
            Self::Held(held) => held
                .iter()
                .take_while(|_| goes_on())
                .try_for_each(|(claim, text)| listen(Claim { text, ..*claim })),
        }
    }

    /// Puts them in order if they are not, and surveys them.
    pub fn survey(&mut self, allowance: &Allowance<'_>) -> Result<Survey, Unreadable> {
        let mut survey = Survey::default();
        self.each(&|| true, &mut |claim| survey.add(claim, allowance))?;
        if survey.disorder.is_none() {
            return Ok(survey);
        }
        if survey.claims > MOST_HELD as u64 {
            malformed!(
                "its rows are out of order, and past the limit of 2^24 for sorting; sort them, or split the file"
            );
        }
        (allowance.reserve)(survey.claims * HELD_BYTES)?;
        let mut held = Vec::with_capacity(survey.claims as usize);
        self.each(&|| true, &mut |claim| {
            held.push(hold(claim));
            Ok(())
        })?;
        held.sort_by_key(|(claim, _)| claim.place);
        *self = Self::Held(held);
        Ok(Survey { disorder: survey.disorder, ..self.survey(allowance)? })
    }
}

pub(super) fn hold(claim: Claim<'_>) -> (Claim<'static>, Box<str>) {
    let Claim { place, column, text, line, is_first } = claim;
    (Claim { place, column, text: "", line, is_first }, text.into())
}

/// Consecutive indices.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: i64,
    pub last: i64,
    /// The line of the first.
    pub line: u64,
}

impl Run {
    pub fn len(self) -> i64 {
        self.last - self.first + 1
    }
}

/// The cells of one row of a grid.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub index: i64,
    pub across: (u32, u32),
    /// The first cell that is left out between those.
    pub hole: Option<u32>,
    pub line: u64,
}

#[derive(Default)]
pub(super) struct Survey {
    pub claims: u64,
    /// How many of them are about a value, and no mark of a sample.
    pub values: u64,
    /// How many different places they are about.
    pub places: u64,
    pub runs: Vec<Run>,
    /// For a grid: the least and the greatest `across`, and each row.
    pub across: (u32, u32),
    pub spans: Vec<Span>,
    /// The first place that comes twice, with its line.
    pub repeat: Option<(Place, u64)>,
    /// The first place that comes too late, with its line and the place before it.
    pub disorder: Option<(Place, u64, Place)>,
    /// The first index that is marked as a sample.
    pub first_sample: Option<i64>,
    last: Option<Place>,
}

impl Survey {
    /// The survey of the consecutive indices `first..=last`.
    pub fn of_range(first: i64, last: i64) -> Self {
        Self { runs: vec![Run { first, last, line: 0 }], ..Self::default() }
    }

    fn add(&mut self, claim: Claim<'_>, allowance: &Allowance<'_>) -> Result<(), Unreadable> {
        let Claim { place, line, .. } = claim;
        self.claims += 1;
        self.values += u64::from(claim.column != Column::Sampled);
        if claim.column == Column::Sampled && number::integer(claim.text) == Some(1) {
            self.first_sample.get_or_insert(place.index);
        }
        if !claim.is_first || self.disorder.is_some() {
            return Ok(());
        }
        match self.last.replace(place) {
            Some(last) if place < last => self.disorder = Some((place, line, last)),
            Some(last) if place == last => drop(self.repeat.get_or_insert((place, line))),
            last => {
                let (least, greatest) = last.map_or((u32::MAX, 0), |_| self.across);
                (self.places, self.across) =
                    (self.places + 1, (least.min(place.across), greatest.max(place.across)));
                self.extend(place, line, allowance)?;
            }
        }
        Ok(())
    }

    fn extend(
        &mut self,
        Place { index, across }: Place,
        line: u64,
        allowance: &Allowance<'_>,
    ) -> Result<(), Unreadable> {
        match self.runs.last_mut() {
            Some(run) if index <= run.last + 1 => run.last = index,
            _ => self.runs.push(Run { first: index, last: index, line }),
        }
        if self.runs.len().is_multiple_of(1 << 18) {
            (allowance.reserve)(self.runs.len() as u64 * HELD_BYTES)?;
        }
        let is_sequence = self.spans.len() > 64 && self.across == (0, 0);
        match self.spans.last_mut() {
            Some(span) if span.index == index => {
                span.hole = span.hole.or((across > span.across.1 + 1).then_some(span.across.1 + 1));
                span.across.1 = across;
            }
            // A sequence has no cells across, and needs no spans.
            _ if is_sequence => {}
            _ => self.spans.push(Span { index, across: (across, across), hole: None, line }),
        }
        Ok(())
    }
}
