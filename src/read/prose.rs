//! Whether a line is words or numbers, which [`start`](super::start) and
//! [`entry`](super::entry) must know to find where the data start.
//!
//! These are heuristics. A line of data that is taken for words is not lost in silence, as the
//! verdict names a title that has numbers.

use super::number;
use super::row::{Row, is_ellipsis};
use super::syntax::{Rows, Syntax};

/// The most cells of a line that are looked at. More tell nothing new.
const MAX_CELLS: usize = 1000;

/// The fewest letters that make a cell a word. Fewer letters are often a typing error in a number,
/// such as `l` for 1, or a label.
const MIN_WORD_LETTERS: usize = 3;

/// The fewest numbers with which a line that has words is still data, if they are most of its
/// cells. A title such as "Table 1 of 2" has fewer.
const MIN_DATA_NUMBERS: usize = 3;

/// The first cells of one line, as one row.
pub(super) fn cells_of(line: &str, syntax: Syntax) -> Row {
    let mut whole = Row::empty();
    let Ok(mut rows) = Rows::new(line.as_bytes(), syntax, 1) else { return whole };
    while whole.width() < MAX_CELLS
        && let Ok(Some(row)) = rows.next()
    {
        whole.cells.extend(row.cells.iter().take(MAX_CELLS));
    }
    whole
}

pub(super) fn is_numeric(cell: &str) -> bool {
    number::parse(cell).is_some() || is_ellipsis(cell)
}

/// How many cells of a line are numbers, and how many are words.
pub(super) struct CellCounts {
    pub numbers: usize,
    words: usize,
    cells: usize,
    starts_with_digit: bool,
}

impl CellCounts {
    pub fn of(row: &Row) -> Self {
        let cells = || row.filled().map(|(_, cell)| cell);
        let is_word = |cell: &&str| cell.matches(char::is_alphabetic).count() >= MIN_WORD_LETTERS;
        Self {
            numbers: cells().filter(|cell| is_numeric(cell)).count(),
            words: cells().filter(is_word).count(),
            cells: cells().count(),
            starts_with_digit: cells()
                .next()
                .is_some_and(|cell| cell.starts_with(char::is_numeric)),
        }
    }

    /// Whether the line is more like data, perhaps damaged, than like a title.
    pub fn looks_like_data(&self) -> bool {
        let is_half_numbers = self.numbers > 0 && 2 * self.numbers >= self.cells;
        let is_mostly_numbers =
            self.numbers >= MIN_DATA_NUMBERS && 3 * self.numbers > 2 * self.cells;
        self.starts_with_digit || (self.words == 0 && is_half_numbers) || is_mostly_numbers
    }
}

/// Whether a line of an entry is a sentence, and not its terms. An entry's name may be full of
/// numbers.
pub(super) fn is_prose(line: &str) -> bool {
    let statistics = CellCounts::of(&cells_of(line, Syntax::Free));
    statistics.numbers == 0
        || (statistics.numbers < statistics.cells
            && (statistics.words > 1 || !statistics.looks_like_data()))
}
