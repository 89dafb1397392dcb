//! The outcome of `board`, with its text and its LaTeX. A row may have millions of cells, so the
//! text is put together directly.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::count::counted;
use crate::format::latex::Tabular;
use crate::mancala::Board;

/// The number of spaces between two columns.
const GAP: usize = 2;

/// Boards of Mancala solitaire.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardOutcome {
    /// The boards, by rising number of stones or in the order of play.
    pub boards: Vec<Board>,
    /// Whether the text shows the boards.
    #[serde(skip)]
    pub(super) is_printed: bool,
}

/// Writes one board in full, or several boards with a line for each.
impl Display for BoardOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.boards[..] {
            _ if !self.is_printed => Ok(()),
            [board] => write_one(f, board),
            boards => write_many(f, boards),
        }
    }
}

/// Writes one board, with a column for each hole. A column is wide enough for the hole's number,
/// and for the total of the stones in that hole and beyond.
fn write_one(f: &mut Formatter<'_>, board: &Board) -> fmt::Result {
    let holes = 1..=board.holes().len() as u64;
    let width = |(hole, onward): (u64, u64)| digits(hole.max(onward));
    let widths: Vec<_> = holes.clone().zip(board.stones_onward()).map(width).collect();
    let widths = || widths.iter().copied();
    let stones = board.holes().iter().map(|&stones| stones.into());

    writeln!(f, "The board of {}:", counted(board.stones(), "stone"))?;
    write_row(f, "hole      ", holes.clone().zip(widths()))?;
    write_row(f, "stones    ", stones.zip(widths()))?;
    if let Some(hole) = board.sow() {
        let up_to_hole: usize = widths().take(hole as usize).map(|width| width + GAP).sum();
        write_row(f, "sow       ", [(hole.into(), up_to_hole - GAP)])?;
    }
    write_row(f, "and beyond", board.stones_onward().zip(widths()))?;

    // The last hole is sown first exactly when a board of one stone fewer does not use it.
    let k = *holes.end();
    if board.sow().map(u64::from) == Some(k) {
        writeln!(f, "No fewer stones use hole {k}, so f({k}) = {}.", board.stones())?;
        writeln!(f, "From the right, the last row rounds up to a multiple of each hole's number.")?;
    }
    Ok(())
}

fn write_many(f: &mut Formatter<'_>, boards: &[Board]) -> fmt::Result {
    const STONES: &str = "stones";
    const SOW: &str = "sow";
    let Some(largest) = boards.iter().max_by_key(|board| board.stones()) else { return Ok(()) };
    let hole_width = digits(largest.holes().len() as u64);
    let stones_width = digits(largest.stones()).max(STONES.len());
    let sow_width = hole_width.max(SOW.len());
    writeln!(f, "{STONES:>stones_width$}  {SOW:>sow_width$}   holes")?;
    for board in boards {
        let sow = board.sow().map_or("-".into(), |hole| hole.to_string());
        let start = format!("{:>stones_width$}  {sow:>sow_width$} ", board.stones());
        write_row(f, &start, board.holes().iter().map(|&stones| (stones.into(), hole_width)))?;
    }
    Ok(())
}

/// Writes a line of some numbers, each at the right of a column of its width.
fn write_row(
    f: &mut Formatter<'_>,
    start: &str,
    cells: impl IntoIterator<Item = (u64, usize)>,
) -> fmt::Result {
    let mut line = start.to_owned();
    let mut buffer = itoa::Buffer::new();
    for (number, width) in cells {
        let digits = buffer.format(number);
        line.extend(std::iter::repeat_n(' ', GAP + width - digits.len()));
        line += digits;
    }
    writeln!(f, "{line}")
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// The LaTeX table of one board, with a column for each hole, or of several, with a row for each.
pub(super) fn latex_table(boards: &[Board]) -> (&'static str, Tabular) {
    if let [board] = boards {
        let holes = (1..).zip(board.holes()).zip(board.stones_onward());
        let row = |((hole, stones), onward): ((u32, &u32), u64)| {
            let sow = if board.sow() == Some(hole) { r"$\uparrow$" } else { "" };
            vec![hole.to_string(), stones.to_string(), sow.into(), onward.to_string()]
        };
        let header = ["hole $i$", "stones $h_i$", "sow", "and beyond"].map(String::from).into();
        return ("board", Tabular { header, rows: holes.map(row).collect() }.transposed());
    }
    let holes = boards.iter().map(|board| board.holes().len()).max().unwrap_or(0);
    let names = (1..=holes).map(|hole| format!("$h_{{{hole}}}$"));
    let row = |board: &Board| {
        let start = [
            board.stones().to_string(),
            board.sow().map_or(String::new(), |hole| hole.to_string()),
        ];
        start.into_iter().chain(board.holes().iter().map(u32::to_string)).collect()
    };
    let header = ["stones $n$", "sow"].map(String::from).into_iter().chain(names).collect();
    ("boards", Tabular { header, rows: boards.iter().map(row).collect() })
}
