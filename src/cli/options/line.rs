//! The options that pick a line of a game's grid.

use std::ops::RangeInclusive;

use clap::Args;
use nimsieve::nimhof::Line;
use nimsieve::oeis::Sequence;
use nimsieve::{Error, Refusal};

use super::values::range;

#[derive(Args)]
pub struct Lines {
    /// The game's row T(n,Y)
    #[arg(long, value_name = "Y", value_parser = range)]
    row: Option<RangeInclusive<u32>>,

    /// Its column T(X,n)
    #[arg(long, value_name = "X", value_parser = range)]
    column: Option<RangeInclusive<u32>>,

    /// Its diagonal T(n,n)
    #[arg(long)]
    diagonal: bool,
}

impl Lines {
    /// The first line, if one is named, and the number of the last, if there are several.
    pub fn chosen(&self) -> Result<Option<(Line, Option<u32>)>, Refusal> {
        let of = |range: &Option<RangeInclusive<u32>>, line: fn(u32) -> Line| {
            let (first, last) = range.clone()?.into_inner();
            Some((line(first), (last > first).then_some(last)))
        };
        let named = [
            of(&self.row, Line::Row),
            of(&self.column, Line::Column),
            self.diagonal.then_some((Line::Diagonal, None)),
        ];
        match Vec::from_iter(named.into_iter().flatten())[..] {
            [(first, _), (second, _), ..] => {
                let (first, second) = (first.kind(), second.kind());
                Err(Error::Invalid(format!("--{first} and --{second} are two views; choose one"))
                    .about(second))
            }
            ref one => Ok(one.first().copied()),
        }
    }

    /// The view of a game that they pick, and the last line of a range.
    pub fn of(&self, sequence: Sequence) -> Result<(Sequence, Option<u32>), Refusal> {
        Ok(match self.chosen()? {
            Some((line, last)) => {
                (sequence.along(line).map_err(|error| error.about(line.kind()))?, last)
            }
            None => (sequence, None),
        })
    }
}
