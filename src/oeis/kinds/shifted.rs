//! Any [`Kind`] of sequence with its indices and its terms shifted.

use std::ops::{Range, RangeInclusive};

use super::kind::{Generator, Kind};
use crate::error::Result;
use crate::nimhof::ScanBytes;

/// How a sequence a follows from a sequence b: a(n) = b(n + `index`) + `term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::oeis) struct Shift {
    pub index: i8,
    pub term: i8,
}

impl Shift {
    pub const NONE: Self = Self { index: 0, term: 0 };

    /// The index in b of the term n of a.
    fn in_base(self, n: u64) -> u64 {
        n.saturating_add_signed(self.index.into())
    }

    fn range_in_base(self, n: RangeInclusive<u64>) -> RangeInclusive<u64> {
        self.in_base(*n.start())..=self.in_base(*n.end())
    }

    /// The index in a of the term n of b.
    fn in_shifted(self, n: u64) -> u64 {
        n.saturating_add_signed((-self.index).into())
    }
}

/// A shifted kind, or a shifted generator. It starts with the first term of its base.
pub(in crate::oeis) struct WithShift<Base: ?Sized> {
    pub shift: Shift,
    pub base: Box<Base>,
}

impl Kind for WithShift<dyn Kind + '_> {
    fn offset(&self) -> u64 {
        self.shift.in_shifted(self.base.offset())
    }

    fn indices(&self) -> RangeInclusive<u64> {
        self.offset()..=self.shift.in_shifted(*self.base.indices().end())
    }

    fn reaches(&self, index: u64) -> bool {
        self.base.reaches(self.shift.in_base(index))
    }

    fn validate(&self) -> Result<()> {
        self.base.validate()
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        self.base.fixed_bytes(self.shift.in_base(last))
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        self.base.scan_bytes(self.shift.in_base(last))
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.base.cpu_nanos(self.shift.range_in_base(indices))
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        let base = self.base.start(self.shift.range_in_base(indices))?;
        Ok(Box::new(WithShift { shift: self.shift, base }))
    }
}

impl Generator for WithShift<dyn Generator> {
    fn first_index(&self, wanted: u64) -> u64 {
        self.shift.in_shifted(self.base.first_index(self.shift.in_base(wanted)))
    }

    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        let terms = self.base.advance(self.shift.range_in_base(remaining))?;
        Ok(terms.into_iter().map(|term| term.strict_add_signed(self.shift.term.into())).collect())
    }

    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        let [start, end, next] = [all.start, all.end, next].map(|n| self.shift.in_base(n));
        self.base.fraction_done(start..end, next)
    }

    fn bytes(&self) -> u64 {
        self.base.bytes()
    }

    fn nanos_spent(&self) -> Option<f64> {
        self.base.nanos_spent()
    }
}
