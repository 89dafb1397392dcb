//! Where the title of a text ends and its data start.

use super::{DELIMITERS, Preamble, TextLine};
use crate::error::quoted;
use crate::read::header::Header;
use crate::read::label::{self, counts_from_zero, names_axes};
use crate::read::prose::{CellCounts, cells_of, is_numeric};
use crate::read::row::{Row, is_ellipsis};
use crate::read::syntax::{Rows, Syntax, json};
use crate::read::text::split_comment;
use crate::read::{Source, Unreadable, entry, malformed, unclear};

/// The most lines of title that may stand above a header or the first numbers. A file with more is
/// hardly a table, and a pipe of words must be refused at some point.
const MAX_TITLE_LINES: usize = 50;

/// How the data of a file start.
pub(crate) enum Start {
    /// The file holds entries of the OEIS.
    Entries,
    /// The data have a header, and the rows under it start at `first_line`.
    WithHeader { header: Header, syntax: Syntax, first_line: u64 },
    /// The data start with numbers at `first_line`, in one of `syntaxes`.
    WithoutHeader {
        syntaxes: Vec<Syntax>,
        first_line: u64,
        /// The last line of the title if it has a number, and so could be the first row of data.
        doubtful_title: Option<TextLine>,
    },
}

impl Preamble {
    /// Finds the header or the first numbers.
    pub fn start(&self, source: Source<'_>) -> Result<Start, Unreadable> {
        if entry::line::looks_like_entries(self.texts()) {
            return Ok(Start::Entries);
        }
        if json::has_records(self.texts()) {
            let Ok(Some(header)) = Header::recognise(json::keys(source)?) else {
                malformed!("its records make no table; give them keys such as n and a, or k and f");
            };
            return Ok(Start::WithHeader { header, syntax: Syntax::Json, first_line: 1 });
        }

        // A line that looks like damaged data is an error, unless a header or named axes follow it.
        let mut damaged = None;
        let mut doubtful_title = None;
        let mut title_lines = 0;
        for (position, line) in self.lines.iter().enumerate() {
            if let Some((header, syntax)) = self.header_at(position)? {
                return Ok(Start::WithHeader { header, syntax, first_line: line.number + 1 });
            }
            let row = cells_of(&line.text, self.free_syntax);
            let Some((_, corner)) = row.filled().next() else { continue };
            if starts_table(&row) {
                if damaged.is_some() && !names_axes(corner) {
                    break;
                }
                let syntaxes = self.syntaxes_of(line);
                let first_line = self.line_of_first_bracket(position);
                return Ok(Start::WithoutHeader { syntaxes, first_line, doubtful_title });
            }
            let census = CellCounts::of(&row);
            damaged = damaged.or(census.looks_like_data().then_some(line));
            doubtful_title = (census.numbers > 0).then(|| line.clone());
            title_lines += 1;
            if title_lines > MAX_TITLE_LINES {
                break;
            }
        }
        match damaged {
            Some(line) => Err(line.not_a_title()),
            None => {
                unclear!("it starts with no terms and no known header"; "give a b-file or a list of terms, or name its columns with --header")
            }
        }
    }

    /// Finds the first row that has numbers where a user's header needs them.
    pub fn start_under(&self, header: Header) -> Result<Start, Unreadable> {
        let mut above: Option<&TextLine> = None;
        for (position, line) in self.lines.iter().enumerate().take(MAX_TITLE_LINES + 1) {
            // A row in brackets may go on over the next lines.
            let rest: String =
                self.lines[position..].iter().flat_map(|line| [&line.text, "\n"]).collect();
            let fits = |&syntax: &Syntax| {
                let mut rows = Rows::new(rest.as_bytes(), syntax, 1);
                matches!(rows.as_mut().map(Rows::next), Ok(Ok(Some(row))) if header.suits(row))
            };
            // Where a delimiter fits, blanks may stand inside the cells.
            let mut syntaxes = self.syntaxes_of(line);
            syntaxes.sort_by_key(|syntax| !matches!(syntax, Syntax::Delimited(_)));
            let row = cells_of(&line.text, self.free_syntax);
            // A ruled line does not show the syntax of the rows under it.
            let is_ruled = row.width() == 0 && !line.text.contains(['[', '{', '(']);
            if let Some(syntax) = syntaxes.into_iter().find(fits).filter(|_| !is_ruled) {
                return match above.filter(|above| above.looks_like_data()) {
                    Some(damaged) => Err(damaged.not_a_title()),
                    None => Ok(Start::WithHeader { header, syntax, first_line: line.number }),
                };
            }
            // A line of labels, such as pandas gives to columns without names, is a header too.
            if !counts_from_zero(&row) {
                above = Some(line);
            }
        }
        unclear!("it has no row of {} cells with numbers where the given header names them", header.names.len(); "name each column with --header, with _ for one to skip")
    }

    /// The syntaxes that a line of data may be in, the strictest first.
    fn syntaxes_of(&self, line: &TextLine) -> Vec<Syntax> {
        let (data, _) = split_comment(&line.text);
        // With tabs as its delimiter, a file of one column keeps a number such as `1 002` whole.
        let is_one_cell = is_numeric(data.trim());
        let is_used = |&delimiter: &u8| {
            data.contains(char::from(delimiter)) || (delimiter == b'\t' && is_one_cell)
        };
        let delimited = DELIMITERS.into_iter().filter(is_used).map(Syntax::Delimited);
        [Syntax::Blanks].into_iter().chain(delimited).chain([self.free_syntax]).collect()
    }

    /// The line of the first numbers, or an earlier one on which their brackets open.
    fn line_of_first_bracket(&self, position: usize) -> u64 {
        let has_no_cells = |line: &&TextLine| cells_of(&line.text, self.free_syntax).width() == 0;
        let above = self.lines[..position].iter().rev().take_while(has_no_cells);
        let opening = above.filter(|line| line.text.contains(['[', '{', '('])).last();
        opening.unwrap_or(&self.lines[position]).number
    }
}

impl TextLine {
    fn looks_like_data(&self) -> bool {
        CellCounts::of(&cells_of(&self.text, Syntax::Free)).looks_like_data()
    }

    /// The fault of a line that is neither words nor data.
    pub fn not_a_title(&self) -> Unreadable {
        let row = cells_of(&self.text, Syntax::Free);
        let cause = match row.filled().find(|(_, cell)| !is_numeric(cell)) {
            Some((_, cell)) => format!("{} is not a number, but the line", quoted(cell)),
            None => quoted(&self.text),
        };
        Unreadable::Malformed(format!(
            "line {}: {cause} looks like data and not like a title; correct it, or start the line with #",
            self.number
        ))
    }
}

/// Whether a row is the first row of numbers, or the labels over a grid.
fn starts_table(row: &Row) -> bool {
    let cells: Vec<_> = row.filled().map(|(_, cell)| cell).collect();
    let is_word = |cell: &&&str| label::value(cell).is_none() && !is_numeric(cell);
    let (corner, rest) = cells.split_at(cells.iter().take_while(is_word).count());
    let is_due = |(cell, due): (&&str, i128)| label::value(cell) == Some(due) || is_ellipsis(cell);
    let counts_up = rest.len() > 1 && rest.iter().zip(0..).all(is_due);
    // A lone `n=12` is a title, but `n=0: 0 1 2` and `x=0 y=0 0` are data.
    let is_data = |cell: &&str| {
        is_numeric(cell) || (rest.len() > 1 && cell.contains('=') && label::value(cell).is_some())
    };
    match corner {
        _ if rest.is_empty() => false,
        _ if counts_up => true,
        [] => rest.iter().all(is_data) && rest.iter().any(|cell| is_numeric(cell)),
        // `y,NaN,1`: the fault is found when its labels are read.
        [axes, _] if names_axes(axes) => true,
        _ => names_axes(&corner.concat()),
    }
}
