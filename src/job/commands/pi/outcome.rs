//! The outcome of `pi`, and its text.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::tables;
use crate::job::results::json;
use crate::mancala::{Decade, Gain, Law, Ratio, Record, Sieve};

/// The number of standard errors above which a gain counts as evidence. Chance gives as many once
/// in 700 times.
const EVIDENT_ERRORS: f64 = 3.0;

/// The ratios that are printed, and the statistics of the residual.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PiOutcome {
    /// The sieve.
    pub sieve: Sieve,
    /// The last of the consecutive k. Every k up to it was taken.
    pub terms: Option<u64>,
    /// The last k of the samples.
    #[serde(serialize_with = "json::optional_text")]
    pub to: Option<u64>,
    /// The number of random samples in each decade past `terms`.
    pub samples: Option<u64>,
    /// The ratios at the k that were named, or else at the powers of ten, the last term and the
    /// last sample.
    pub rows: Vec<Ratio>,
    /// The residual by decade, if that was asked for or its variance is drawn.
    pub decades: Vec<Decade>,
    /// What the variance gains in a decade, if there are random samples or the variance is drawn.
    pub gain: Option<Gain>,
    /// The records of the residual up to `terms`, if those were asked for.
    pub records: Vec<Record>,
}

impl Display for PiOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let residual = format!("r(k) = {}", self.sieve.formulas().residual.plain);
        tables::ratios(self.sieve, &self.rows).fmt(f)?;
        if !self.decades.is_empty() {
            writeln!(f, "\n{residual} is O(k^(1/3)); whether it is bounded is open.")?;
            tables::decades(&self.decades).fmt(f)?;
        }
        if let Some(gain) = self.gain {
            write_gain(f, self.sieve, gain)?;
        }
        if let Some(terms) = self.terms.filter(|_| !self.records.is_empty()) {
            writeln!(f, "\nThe records of {residual} up to k = {terms}:")?;
            tables::records(self.sieve, &self.records).fmt(f)?;
        }
        Ok(())
    }
}

fn write_gain(f: &mut Formatter<'_>, sieve: Sieve, gain: Gain) -> fmt::Result {
    let growth = sieve.formulas().growth.plain;
    let prediction = format!(
        "The heuristic {growth} - {:.3} predicts a gain of {:.4} a decade.",
        -Law::of(sieve).intercept,
        gain.predicted
    );
    let Gain { slope, standard_error, .. } = gain;
    let meaning = if slope > EVIDENT_ERRORS * standard_error {
        "evidence that r is unbounded, though no finite range can settle it"
    } else {
        "too uncertain to be evidence, so take more --samples or decades"
    };
    writeln!(
        f,
        "The variance gains {slope:.4} +/- {standard_error:.4} a decade: {meaning}. {prediction}"
    )
}
