//! The words of each finding that is no fault, unless the check is strict.

use super::Writer;
use crate::check::options::{subject_flag, view_flags};
use crate::check::table::findings::Finding;
use crate::check::table::gaps::positions::Bound;
use crate::check::table::subject::Subject;
use crate::check::table::systematic::SystematicError;
use crate::count::grouped;
use crate::nimhof::SearchDirection;
use crate::oeis::View;
use crate::read::claim::ClaimPlace;

impl Writer<'_> {
    /// The line of a finding that is not a fault, if the finding has a line of its own.
    pub(super) fn remark(&self, finding: &Finding) -> Option<String> {
        Some(match finding {
            Finding::LateStart(least) => self.late_start(*least),
            Finding::LooseForm(loosenesses) => {
                let ways: Vec<_> = loosenesses.iter().map(ToString::to_string).collect();
                format!(
                    "it is not in the OEIS's own form for a b-file, as it has {}",
                    ways.join(", ")
                )
            }
            Finding::Abbreviated(count) => format!(
                "ratios and errors: {} rounded, and right as far as they go",
                grouped(*count)
            ),
            Finding::SystematicError(systematic_error) => self.systematic_error(systematic_error),
            Finding::Bounded(bounds) => {
                let conditions: Vec<_> = bounds
                    .iter()
                    .map(|&bound| condition(bound, self.subject.direction()))
                    .collect();
                format!("it holds the positions with {}", conditions.join(", "))
            }
            _ => return None,
        })
    }

    fn late_start(&self, least: ClaimPlace) -> String {
        match self.subject {
            Subject::Grid { rows, .. } if least.row == 0 => {
                format!(
                    "it starts at {} = {}; a whole grid starts at 0",
                    rows.other().letter(),
                    least.index
                )
            }
            Subject::Grid { .. } => {
                format!("it starts at index {}; a whole file starts at 0", least.row)
            }
            terms => format!(
                "it starts at index {}; a whole file starts at {}",
                least.index,
                terms.offset()
            ),
        }
    }

    fn systematic_error(&self, systematic_error: &SystematicError) -> String {
        let first = self.survey.runs[0].first;
        match systematic_error {
            SystematicError::Mirrored(Subject::Terms(other)) if other.as_game().is_some() => "the values are right, but the antidiagonals are read in the other direction; the OEIS reads T(d,0), T(d-1,1), ..., T(0,d)".into(),
            SystematicError::Mirrored(Subject::Grid { .. }) => "the values are right, but the table is transposed: x and y are exchanged".into(),
            SystematicError::Mirrored(Subject::Terms(other)) if other.entry().is_some() => {
                format!("the values are right, but x and y are exchanged, as in {other}")
            }
            SystematicError::Mirrored(_) => "the values are right, but x and y are exchanged".into(),
            SystematicError::Other(other) => {
                let options = match (other.entry(), other.as_view()) {
                    (_, Some((_, View::Antidiagonals))) => "no view, not even in the file's name".into(),
                    (None, Some((_, view))) => view_flags(view),
                    _ => subject_flag(other),
                };
                format!("these are the terms of {other}; to check them as that, use {options}")
            }
            SystematicError::Offset { shift } => format!(
                "the terms are right, but at a shifted offset: term n holds a(n{shift:+}), so the first index should be {}, not {first}",
                first + shift
            ),
        }
    }
}

fn condition(bound: Bound, direction: SearchDirection) -> String {
    let (index, term) = direction.letters();
    match bound {
        Bound::AboveDiagonal => format!("{index} <= {term}"),
        Bound::BelowDiagonal => format!("{index} >= {term}"),
        Bound::MaxY(max) => format!("{term} <= {max}"),
        Bound::MaxSum(sum) => format!("x + y <= {sum}"),
    }
}
