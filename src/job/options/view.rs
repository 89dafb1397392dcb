//! The options by which `seq` and `check` pick a view of a game, such as `--row` or `--upper`.

use std::ops::RangeInclusive;

use clap::Args;
use serde::Serialize;

use crate::error::{Refusal, refuse};
use crate::job::arguments::values::{small_count, small_range};
use crate::nimhof::Line;
use crate::oeis::View;

/// The choice of a [`View`] of a game. At most one may be chosen.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(next_help_heading = "Views of a game")]
#[non_exhaustive]
pub struct ViewOptions {
    /// The game's row T(n,Y).
    #[arg(long, value_name = "Y", value_parser = small_range)]
    pub row: Option<RangeInclusive<u32>>,
    /// Its column T(X,n).
    #[arg(long, value_name = "X", value_parser = small_range)]
    pub column: Option<RangeInclusive<u32>>,
    /// Its diagonal T(n,n).
    #[arg(long)]
    pub diagonal: bool,
    /// Its triangle T(x,0), ..., T(x,x) for x = 0, 1, 2 and so on.
    #[arg(long)]
    pub triangle: bool,
    /// Its losing positions: y by x, or x by y if a rule raises x.
    #[arg(long)]
    pub zeros: bool,
    /// The smaller pile a_n of its n-th losing position with x <= y, from n = 0.
    #[arg(long)]
    pub lower: bool,
    /// The larger pile b_n of that position.
    #[arg(long)]
    pub upper: bool,
    /// With --zeros, --lower or --upper: the cells with this value instead, up to 255.
    #[arg(long, value_name = "G", value_parser = small_count)]
    pub value: Option<u32>,
}

impl ViewOptions {
    /// The view that is chosen, if any. That of a range of lines is its first line.
    pub(in crate::job) fn check(&self) -> Result<Option<View>, Refusal> {
        let value = self.value.unwrap_or(0);
        let chosen = [
            self.row.as_ref().map(|rows| View::Line(Line::Row(*rows.start()))),
            self.column.as_ref().map(|columns| View::Line(Line::Column(*columns.start()))),
            self.diagonal.then_some(View::Line(Line::Diagonal)),
            self.triangle.then_some(View::Triangle),
            self.zeros.then_some(View::Places(value)),
            self.lower.then_some(View::Lower(value)),
            self.upper.then_some(View::Upper(value)),
        ];
        let mut chosen = chosen.into_iter().flatten();
        let view = chosen.next();
        if let Some((first, second)) = view.map(View::word).zip(chosen.next().map(View::word)) {
            refuse!(unusable second, first => "--{first} and --{second} are two views; choose one");
        }
        if self.value.is_some() && view.and_then(View::value).is_none() {
            refuse!(unusable "value" => "--value says which positions are listed; name a game, and add --zeros, --lower or --upper");
        }
        Ok(view)
    }

    /// The number of the last line, if a range of other than one line is chosen.
    pub(in crate::job) fn last_line(&self) -> Option<u32> {
        let lines = self.row.as_ref().or(self.column.as_ref())?;
        (lines.start() != lines.end()).then_some(*lines.end())
    }
}

impl From<View> for ViewOptions {
    fn from(view: View) -> Self {
        let mut options =
            Self { value: view.value().filter(|&value| value > 0), ..Self::default() };
        match view {
            View::Antidiagonals => {}
            View::Line(Line::Row(y)) => options.row = Some(y..=y),
            View::Line(Line::Column(x)) => options.column = Some(x..=x),
            View::Line(Line::Diagonal) => options.diagonal = true,
            View::Triangle => options.triangle = true,
            View::Places(_) => options.zeros = true,
            View::Lower(_) => options.lower = true,
            View::Upper(_) => options.upper = true,
        }
        options
    }
}
