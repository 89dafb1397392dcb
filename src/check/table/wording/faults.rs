//! The words of each finding that is a fault, and where the fault is.

use super::Writer;
use crate::check::Fault;
use crate::check::table::compare::Mismatch;
use crate::check::table::findings::Finding;
use crate::check::table::gaps::{Gap, Missing};
use crate::check::table::subject::Subject;
use crate::check::table::survey::{Disorder, Occurrence};
use crate::check::verdict::EXCHANGED;
use crate::read::claim::{BoardQuantity, ClaimPlace, Quantity, Real};

impl Writer<'_> {
    /// The entries of [`Verdict::faults`](crate::check::Verdict::faults) for a finding that is a
    /// fault. There is at least one.
    pub(super) fn listed_faults(&self, finding: &Finding) -> Vec<Fault> {
        let fault = match finding {
            Finding::Wrong(_, first) => {
                return first.iter().map(|mismatch| self.mismatch(mismatch)).collect();
            }
            Finding::Rounded(_, first) => self.mismatch(first),
            Finding::Lost(gap) | Finding::Sparse(gap) => self.gap(gap),
            Finding::EarlyStart(at) => {
                let name = self.subject.name();
                let offset = self.subject.offset();
                self.fault_at(
                    *at,
                    format!("it starts at index {}, but {name} starts at {offset}", at.place.index),
                )
            }
            Finding::Repeated(at) => {
                self.fault_at(*at, format!("{}: {} is repeated", at.location, self.place(at.place)))
            }
            Finding::Misplaced(Disorder { at, previous }) => {
                let place = self.place(at.place);
                self.fault_at(
                    *at,
                    format!(
                        "{}: {place} is out of order: it follows {}",
                        at.location, previous.index
                    ),
                )
            }
            Finding::ExchangedAxes => Fault { message: EXCHANGED.into(), ..Fault::default() },
            other => Fault { message: self.remark(other).unwrap_or_default(), ..Fault::default() },
        };
        vec![fault]
    }

    fn mismatch(&self, mismatch: &Mismatch) -> Fault {
        let Mismatch { at, quantity, found, expected } = mismatch.clone();
        let what = quantity_name(quantity);
        let part = match quantity {
            Quantity::Board(BoardQuantity::Hole(hole)) => format!(", hole {hole}"),
            Quantity::Board(BoardQuantity::Beyond(hole)) => format!(", past hole {hole}"),
            _ => String::new(),
        };
        let message = format!(
            "{}, {}{part}: found {what}{found}, expected {expected}",
            at.location,
            self.place(at.place)
        );
        Fault { found: Some(found), expected: Some(expected), ..self.fault_at(at, message) }
    }

    fn gap(&self, gap: &Gap) -> Fault {
        let Gap { first, missing, location, .. } = *gap;
        let range = |one: &str, many: &str, first: i64, next: i64| {
            let which = if next == first + 1 {
                format!("{one} {first} is")
            } else {
                format!("{many} {first} to {} are", next - 1)
            };
            format!("{which} missing: {next} follows {}", first - 1)
        };
        let what = match missing {
            Missing::Terms { next } => range("index", "indices", first.index, next),
            Missing::Rows { next } => range("the row", "the rows", first.row.into(), next.into()),
            Missing::Cell => format!("the value at {} is missing", self.place(first)),
            Missing::Position { y } => {
                let (x, y) = self.subject.direction().orient((first.index as u128, y));
                format!("index {} is missing, the position ({x},{y})", first.index)
            }
        };
        let expected =
            if let Missing::Position { y } = missing { Some(y.to_string()) } else { None };
        Fault {
            expected,
            ..self.fault_at(Occurrence { place: first, location }, format!("{location}: {what}"))
        }
    }

    fn fault_at(&self, at: Occurrence, message: String) -> Fault {
        let cell = self.subject.cell(at.place);
        Fault {
            line: at.location.line(),
            index: cell.is_none().then(|| at.place.index.to_string()),
            x: cell.map(|(x, _)| x),
            y: cell.map(|(_, y)| y),
            message,
            ..Fault::default()
        }
    }

    fn place(&self, place: ClaimPlace) -> String {
        match self.subject.cell(place) {
            Some((x, y)) => format!("x = {x}, y = {y}"),
            None if *self.subject == Subject::Boards => format!("the board of {}", place.index),
            None => format!("index {}", place.index),
        }
    }
}

/// The words before a wrong number that name its quantity. There are none for a term or a cell.
fn quantity_name(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Real(Real::Ratio) => "the ratio ",
        Quantity::Real(Real::Error) => "the error ",
        Quantity::Real(Real::Residual) => "the r ",
        Quantity::Digits => "the digits ",
        Quantity::ValueAtPosition => "the value ",
        Quantity::Rank => "the rank ",
        Quantity::RowNumber(_) => "the row number ",
        Quantity::Board(BoardQuantity::Sow) => "the hole to sow ",
        Quantity::Value | Quantity::IsSample | Quantity::Board(_) => "",
    }
}
