//! Where the title of a text ends and its table starts: at a header, or at the first numbers.

use super::header::{Columns, Header, MAX_ACROSS_NAMES};
use super::label::{self, names_axes};
use super::preamble::{Preamble, has_number_sign_column};
use super::prose::{CellCounts, cells_of, is_numeric};
use super::row::{Row, is_ellipsis};
use super::syntax::{Rows, Syntax, json, repl};
use super::text::{TextLine, split_comment};
use super::{Source, Unreadable, malformed};
use crate::error::quoted;
use crate::format::labelled::NO_CELL;

/// The most lines of title that may stand above a header or the first numbers. A file with more is
/// hardly a table, and a pipe of words must be refused at some point.
const MAX_TITLE_LINES: usize = 50;

/// The delimiters of CSV, as people and spreadsheets write it.
const DELIMITERS: [u8; 4] = *b",;\t|";

/// The way in which the records of a table follow each other.
#[derive(Clone)]
pub(super) enum Flow {
    Down,
    /// Each record is a column, and these names run down the first.
    Across(Vec<String>),
}

pub(super) struct Start {
    /// The first line below the title and below a header that has a line of its own.
    pub first_line: u64,
    /// The syntaxes that the rows may be in, the strictest first. There is at least one.
    pub syntaxes: Vec<Syntax>,
    pub header: Option<Header>,
    pub flow: Flow,
    pub doubtful_title: Option<TextLine>,
}

impl Start {
    /// Finds the start of a text. With a `given` header, a row of data may have words in the
    /// columns that are skipped.
    pub fn find(
        source: Source<'_>,
        preamble: &Preamble,
        given: Option<&Header>,
    ) -> Result<Self, Unreadable> {
        if json::has_records(preamble.texts()) {
            let Ok(Some(header)) = Header::recognise(json::keys(source)?) else {
                malformed!("its records make no table; give them keys such as n and a, or k and f");
            };
            return Ok(Self::under(header, Syntax::Json, 1));
        }
        let mut title = Vec::new();
        for (position, line) in preamble.lines.iter().enumerate() {
            if let Some(start) = across_from(source, line, preamble.free_syntax) {
                return Ok(start);
            }
            match header_in(&preamble.lines[position..], preamble.free_syntax) {
                Ok(Some(start)) => return Ok(start),
                Err(fault) if given.is_none() => return Err(fault),
                _ => {}
            }
            let row = cells_of(&line.text, preamble.free_syntax);
            let Some((_, corner)) = row.filled().next() else { continue };
            let syntaxes = syntaxes_of(line, preamble.free_syntax);
            let suits = |header: &Header| {
                syntaxes.iter().any(|&syntax| header.suits(&cells_of(&line.text, syntax)))
            };
            // A given header takes the place of any line that starts with a word.
            let is_replaced = given.is_some() && !is_numeric(corner);
            if given.is_some_and(suits) || (starts_table(&row) && !is_replaced) {
                let above = title.pop().filter(|_| !names_axes(corner));
                let first_line = line_of_first_bracket(preamble, position);
                return Self::at_numbers(first_line, syntaxes, above);
            }
            title.push(line);
            if title.len() > MAX_TITLE_LINES {
                break;
            }
        }
        match title.into_iter().find(|line| line.cell_counts().looks_like_data()) {
            Some(damaged) => Err(damaged.not_a_title()),
            None => malformed!(
                "it starts with no terms and no known header; give a b-file or a list of terms, or name its columns with --header"
            ),
        }
    }

    fn under(header: Header, syntax: Syntax, first_line: u64) -> Self {
        Self {
            first_line,
            syntaxes: vec![syntax],
            header: Some(header),
            flow: Flow::Down,
            doubtful_title: None,
        }
    }

    /// The start of a table without a header. `above` is the last line of its title.
    fn at_numbers(
        first_line: u64,
        syntaxes: Vec<Syntax>,
        above: Option<&TextLine>,
    ) -> Result<Self, Unreadable> {
        if let Some(damaged) = above.filter(|line| line.cell_counts().looks_like_data()) {
            return Err(damaged.not_a_title());
        }
        let doubtful_title = above.filter(|line| line.cell_counts().numbers > 0).cloned();
        Ok(Self { first_line, syntaxes, header: None, flow: Flow::Down, doubtful_title })
    }
}

/// The syntaxes that a line may be in, the strictest first. `free` takes any separator.
fn syntaxes_of(line: &TextLine, free: Syntax) -> Vec<Syntax> {
    let data = split_comment(&line.text).0.trim();
    // With tabs as its delimiter, a file of one column keeps a number such as `1 002` whole.
    let is_one_cell = data.split_whitespace().count() == 1 && is_numeric(data);
    let is_used = |&delimiter: &u8| {
        data.contains(char::from(delimiter)) || (delimiter == b'\t' && is_one_cell)
    };
    let delimited = DELIMITERS.into_iter().filter(is_used).map(Syntax::Delimited);
    delimited.chain([Syntax::Blanks, free]).collect()
}

/// The start under the first of some lines, if that line is a header.
fn header_in(lines: &[TextLine], free: Syntax) -> Result<Option<Start>, Unreadable> {
    let line = &lines[0];
    if !line.text.contains(char::is_alphabetic) || repl::is_prompt(line.text.trim()) {
        return Ok(None);
    }
    // Replace a column's name `#`, or else the rest of the line would be a comment.
    let text = if has_number_sign_column(&line.text) {
        line.text.replace('#', "№")
    } else {
        line.text.clone()
    };
    let latex = (free == Syntax::Latex).then_some(free);
    for syntax in latex.into_iter().chain(DELIMITERS.map(Syntax::Delimited)).chain([Syntax::Blanks])
    {
        let row = cells_of(&text, syntax);
        let names = (0..row.width()).map(|column| row.cell(column).to_owned()).collect();
        let header = match (Header::recognise(names), syntax) {
            (Err(reason), Syntax::Delimited(_)) => malformed!("line {}: {reason}", line.number),
            (Ok(header), Syntax::Delimited(_)) => header,
            // These syntaxes part the words of a sentence too, and a sentence may use one twice.
            (header, _) => {
                header.ok().flatten().filter(|header| heads(header, &lines[1..], syntax))
            }
        };
        if let Some(header) = header {
            return Ok(Some(Start::under(header, syntax, line.number + 1)));
        }
    }
    Ok(None)
}

/// Whether some words are the names of the columns of the lines `below`. A title may have "a" and
/// "n" among its words, so most must be used, and each must have its cell.
fn heads(header: &Header, below: &[TextLine], syntax: Syntax) -> bool {
    let words = header.names.iter().filter(|name| !name.is_empty()).count();
    let mut rows = below.iter().map(|line| cells_of(&line.text, syntax));
    // pandas prints the number of each row before the named columns.
    let is_in_line = |row: Row| (words..=words + 1).contains(&row.filled().count());
    let has_cells = matches!(header.columns, Columns::Boards(_))
        || rows.find(|row| row.width() > 0).is_none_or(is_in_line);
    let is_name = |word: &String| word != "and" && !is_numeric(word);
    has_cells && 2 * header.used_columns().len() > words && header.names.iter().all(is_name)
}

/// The start at a line, if a header runs down the first column from there.
fn across_from(source: Source<'_>, line: &TextLine, free: Syntax) -> Option<Start> {
    let name_of = |row: &Row| {
        let mut cells = row.filled().map(|(_, cell)| cell);
        let name = cells.next().filter(|name| name.starts_with(char::is_alphabetic))?;
        (label::value(name).is_none() && is_numeric(cells.next()?)).then(|| name.to_owned())
    };
    syntaxes_of(line, free).into_iter().find_map(|syntax| {
        name_of(&cells_of(&line.text, syntax))?;
        let mut rows = Rows::new(source.reread(), syntax, line.number).ok()?;
        let mut names = Vec::new();
        // A table that is cut into blocks has its first name again.
        while let Some(name) = rows.next().ok()?.and_then(name_of)
            && names.first() != Some(&name)
            && names.len() <= MAX_ACROSS_NAMES
        {
            names.push(name);
        }
        let header = Header::recognise(names.clone()).ok()?.filter(|_| names.len() > 1)?;
        Some(Start { flow: Flow::Across(names), ..Start::under(header, syntax, line.number) })
    })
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
        let is_label = rest.len() > 1 && cell.contains('=') && label::value(cell).is_some();
        is_numeric(cell) || is_label || *cell == NO_CELL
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

/// The line of the first numbers, or an earlier one on which their brackets open.
fn line_of_first_bracket(preamble: &Preamble, position: usize) -> u64 {
    let has_no_cells = |line: &&TextLine| cells_of(&line.text, preamble.free_syntax).width() == 0;
    let above = preamble.lines[..position].iter().rev().take_while(has_no_cells);
    let opening = above.filter(|line| line.text.contains(['[', '{', '('])).last();
    opening.unwrap_or(&preamble.lines[position]).number
}

impl TextLine {
    fn cell_counts(&self) -> CellCounts {
        CellCounts::of(&cells_of(&self.text, Syntax::Free))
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
