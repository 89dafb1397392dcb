//! The claims of a table in one reading, to be gone through more than once.
//!
//! A table whose rows are in order is read again each time. One that must be sorted is held in
//! memory.

use crate::read::Unreadable;
use crate::read::claim::{Claim, Stop, Visitor};
use crate::read::reading::Reading;
use crate::read::skipped::Part;
use crate::read::table::{Extent, Table};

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
    Streamed { table: &'a Table<'a>, reading: &'a Reading, extent: Extent },
    Held(Vec<HeldClaim>),
}

impl Claims<'_> {
    /// Gives each claim to the visitor, until the visitor has enough. If the claims are streamed to
    /// the end, returns the parts of the file that were not read.
    pub fn visit(&self, mut visit: impl Visitor) -> Result<Vec<Part>, Unreadable> {
        let outcome = match self {
            Self::Streamed { table, reading, extent } => reading.visit(table, *extent, &mut visit),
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
