//! The first lines of a text: what kind of file it is, what is title, and where its data start.

use super::header::Header;
use super::label::{self, names_axes};
use super::prose::{Census, cells_of, is_numeric};
use super::row::{Row, is_ellipsis};
use super::syntax::{Rows, Syntax, json, latex, repl};
use super::text::{TextReader, split_comment};
use super::{Source, Unreadable, entry, malformed};
use crate::error::quoted;

/// The lines of title that may stand above a header or the first numbers. A file with more is
/// hardly a table, and a pipe of words must be refused at some point.
const MAX_TITLE_LINES: usize = 50;

/// The lines that are looked at, comments apart. The page of an entry has its terms within these.
const MAX_LINES: usize = 200;
/// The same for long lines, which are data.
const MAX_BYTES: usize = 1 << 20;
/// The most of those that go to comments, so that enough are left for the first rows.
const MAX_COMMENT_BYTES: usize = MAX_BYTES / 2;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How the data of a file start.
pub(crate) enum Start {
    /// It holds entries of the OEIS.
    Entries,
    /// With a header, under which the rows start at a line.
    WithHeader { header: Header, syntax: Syntax, first_line: u64 },
    /// With numbers, at a line, in one of some syntaxes.
    WithoutHeader {
        syntaxes: Vec<Syntax>,
        first_line: u64,
        /// The last line of the title if it has a number, and so could be the first row of data.
        doubtful_title: Option<TextLine>,
    },
}

/// A line, or the first piece of a long one.
#[derive(Clone)]
pub(crate) struct TextLine {
    pub number: u64,
    pub text: String,
}

impl TextLine {
    fn looks_like_data(&self) -> bool {
        Census::of(&cells_of(&self.text, Syntax::Free)).looks_like_data()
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

/// The first lines of a text.
pub(crate) struct Preamble {
    /// The comments above all else.
    comments: Vec<String>,
    /// The lines that are neither blank nor comments.
    pub lines: Vec<TextLine>,
    /// [`Syntax::Latex`] if any of those is LaTeX, and else [`Syntax::Free`].
    free_syntax: Syntax,
}

impl Preamble {
    pub fn read(source: Source<'_>) -> Result<Self, Unreadable> {
        let mut preamble =
            Self { comments: Vec::new(), lines: Vec::new(), free_syntax: Syntax::Free };
        let mut reader = TextReader::new(source.reread());
        let mut bytes = 0;
        while preamble.lines.len() < MAX_LINES && bytes < MAX_BYTES && reader.advance_line()? {
            let text = &reader.piece.text;
            let (data, comment) = split_comment(text);
            if !data.trim().is_empty()
                || has_number_sign_column(text)
                || entry::is_offset_heading(text)
            {
                bytes += text.len();
                preamble.lines.push(TextLine { number: reader.piece.line, text: text.clone() });
            } else if !comment.is_empty() && preamble.lines.is_empty() && bytes < MAX_COMMENT_BYTES
            {
                bytes += text.len();
                preamble.comments.push(text.clone());
            }
        }
        if preamble.first_line().starts_with("version https://git-lfs") {
            malformed!(
                "it is a Git LFS pointer, and not the file itself; fetch that with 'git lfs pull', or from oeis.org"
            );
        }
        if preamble.texts().any(latex::is_marked) {
            preamble.free_syntax = Syntax::Latex;
        }
        Ok(preamble)
    }

    fn first_line(&self) -> &str {
        self.lines.first().map_or("", |line| &line.text)
    }

    /// Where a file may say what it holds: its first comments, and then its first line.
    pub fn opening(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str).chain([self.first_line()])
    }

    /// The offset that the title gives, above a line.
    pub fn offset_above(&self, first_line: u64) -> Option<i64> {
        self.lines
            .iter()
            .take_while(|line| line.number < first_line)
            .find_map(|line| entry::offset_in(&line.text))
    }

    /// Whether the file is JSON with keys, which is held in memory to be read.
    pub fn is_json(&self) -> bool {
        json::has_records(self.texts()) || entry::is_json(self.texts())
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    /// Finds the header or the first numbers.
    pub fn start(&self, source: Source<'_>) -> Result<Start, Unreadable> {
        if entry::looks_like_entries(self.texts()) {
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
            let census = Census::of(&row);
            damaged = damaged.or(census.looks_like_data().then_some(line));
            doubtful_title = (census.numbers > 0).then(|| line.clone());
            title_lines += 1;
            if title_lines > MAX_TITLE_LINES {
                break;
            }
        }
        match damaged {
            Some(line) => Err(line.not_a_title()),
            None => malformed!(
                "it starts with no terms and no known header; give a b-file or a list of terms, or name its columns with --header"
            ),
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
        malformed!(
            "it has no row of {} cells with numbers where --header names them; name each column, with _ for one to skip",
            header.names.len()
        )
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

    /// The header that a line is, and the syntax in which it is one.
    fn header_at(&self, position: usize) -> Result<Option<(Header, Syntax)>, Unreadable> {
        let line = &self.lines[position];
        if !line.text.contains(char::is_alphabetic) || repl::is_prompt(line.text.trim()) {
            return Ok(None);
        }
        // Or the rest of the line would be a comment.
        let text = if has_number_sign_column(&line.text) {
            line.text.replace('#', "№")
        } else {
            line.text.clone()
        };
        let is_latex = self.free_syntax == Syntax::Latex;
        let syntaxes = DELIMITERS.map(Syntax::Delimited).into_iter().chain([Syntax::Blanks]);
        for syntax in is_latex.then_some(Syntax::Latex).into_iter().chain(syntaxes) {
            let header = match Header::recognise(names_in(&text, syntax)) {
                Ok(header) => header,
                Err(reason) if syntax != Syntax::Blanks => {
                    malformed!("line {}: {reason}", line.number)
                }
                // A sentence may use a word twice.
                Err(_) => None,
            };
            let is_header = |header: &Header| {
                syntax != Syntax::Blanks || self.are_column_names(header, position)
            };
            if let Some(header) = header.filter(is_header) {
                return Ok(Some((header, syntax)));
            }
        }
        Ok(None)
    }

    /// Whether the words of a line are the names of columns. A title may have "a" and "n" among its
    /// words, so most must be known, and any others must have their cells in the next row.
    fn are_column_names(&self, header: &Header, position: usize) -> bool {
        let words = header.names.len();
        let known = header.used_columns().len();
        let mut below =
            self.lines[position + 1..].iter().map(|line| cells_of(&line.text, Syntax::Blanks));
        let is_in_line = |row: Row| row.width() >= words && is_numeric(row.cell(0));
        let is_joined = header.names.iter().any(|name| name == "and");
        known == words
            || (2 * known > words
                && !is_joined
                && below.find(|row| row.width() > 0).is_some_and(is_in_line))
    }
}

/// Whether the cells of a row are 0, 1, 2 and so on.
pub(crate) fn counts_from_zero(row: &Row) -> bool {
    row.filled().zip(0..).all(|((_, cell), due)| label::value(cell) == Some(due))
}

/// Whether a line has a cell `#`, which is the name of a column and starts no comment.
fn has_number_sign_column(line: &str) -> bool {
    let delimiters = [',', ';', '|'];
    line.contains(delimiters) && line.split(delimiters).any(|cell| cell.trim() == "#")
}

fn names_in(line: &str, syntax: Syntax) -> Vec<String> {
    if syntax == Syntax::Latex {
        let (data, _) = latex::split_markup(line);
        let row = data.trim().trim_end_matches([';', ' ']);
        let names = row.split('&').map(|name| name.trim().to_owned());
        return if row.contains(';') { Vec::new() } else { names.collect() };
    }
    let row = cells_of(line, syntax);
    (0..row.width()).map(|column| row.cell(column).to_owned()).collect()
}

/// Whether a row is the first of numbers, or the labels over a grid.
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
