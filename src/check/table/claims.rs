//! The claims of a file in one layout, to be gone through more than once.
//!
//! A file whose rows are in order is read again each time. The start of a file, and a file that
//! must be sorted, are held in memory.

use crate::read::claim::{Claim, Stop, Visitor};
use crate::read::layout::{Layout, Table};
use crate::read::skipped::Part;
use crate::read::{Source, Unreadable};

/// The number of claims in a trial. Few layouts are right this far by chance, and all trials of a
/// file together still take no noticeable time.
const TRIAL_CLAIMS: usize = 1 << 12;
/// The number of a grid's rows that a trial covers, even past [`TRIAL_CLAIMS`]. The first few rows
/// are often the same in both orientations.
const TRIAL_ROWS: usize = 8;
/// The most claims of a trial, however wide its rows are.
const MAX_TRIAL_CLAIMS: usize = 1 << 18;

/// A claim that owns its text: the claim with an empty text, and the text.
pub(super) struct HeldClaim(Claim<'static>, Box<str>);

impl HeldClaim {
    /// The memory of one held claim, with the run that a survey may make of it.
    pub const BYTES: u64 = 160;

    fn new(claim: Claim<'_>) -> Self {
        let Claim { place, quantity, text, location, is_first } = claim;
        Self(Claim { place, quantity, text: "", location, is_first }, text.into())
    }
}

pub(super) enum Claims<'a> {
    Streamed(Source<'a>, &'a Table),
    Held(Vec<HeldClaim>),
}

/// Why the claims of a trial end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrialEnd {
    /// The file ends.
    Whole,
    Enough,
    /// The next cell cannot be read.
    Unreadable,
}

impl Claims<'_> {
    /// The first claims of a file, for a trial.
    pub fn first(source: Source<'_>, table: &Table) -> Result<(Self, TrialEnd), Unreadable> {
        let mut held: Vec<HeldClaim> = Vec::new();
        let mut rows_left = if matches!(table.layout, Layout::Matrix(_)) { TRIAL_ROWS } else { 0 };
        let outcome = table.read(source, &mut |claim: Claim<'_>| {
            if held.last().is_some_and(|last| last.0.place.row != claim.place.row) {
                rows_left = rows_left.saturating_sub(1);
            }
            if held.len() >= if rows_left == 0 { TRIAL_CLAIMS } else { MAX_TRIAL_CLAIMS } {
                return Err(Stop::Enough);
            }
            held.push(HeldClaim::new(claim));
            Ok(())
        });
        let end = match outcome {
            Ok(_) => TrialEnd::Whole,
            Err(Stop::Enough) => TrialEnd::Enough,
            Err(Stop::Failed(fault @ Unreadable::Io(_))) => return Err(fault),
            Err(Stop::Failed(_)) => TrialEnd::Unreadable,
        };
        Ok((Self::Held(held), end))
    }

    /// Gives each claim to the visitor, until the visitor has enough. If the claims are streamed to
    /// the end, returns the parts of the file that were not read.
    pub fn visit(&self, mut visit: impl Visitor) -> Result<Vec<Part>, Unreadable> {
        let outcome = match self {
            Self::Streamed(source, table) => table.read(*source, &mut visit),
            Self::Held(held) => {
                let visit_held =
                    |HeldClaim(claim, text): &HeldClaim| visit(Claim { text, ..*claim });
                held.iter().try_for_each(visit_held).map(|()| Vec::new())
            }
        };
        match outcome {
            Ok(skipped) => Ok(skipped),
            Err(Stop::Enough) => Ok(Vec::new()),
            Err(Stop::Failed(fault)) => Err(fault),
        }
    }

    /// The claims, held in memory and sorted by place. Claims about one place keep the order of the
    /// file.
    pub fn sorted(&self, count: usize) -> Result<Self, Unreadable> {
        let mut held = Vec::with_capacity(count);
        self.visit(|claim: Claim<'_>| {
            held.push(HeldClaim::new(claim));
            Ok(())
        })?;
        held.sort_by_key(|held| held.0.place);
        Ok(Self::Held(held))
    }
}
