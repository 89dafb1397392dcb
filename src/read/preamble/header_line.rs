//! Whether a line of a text is a header, and in which syntax.

use super::{DELIMITERS, Preamble, has_number_sign_column};
use crate::read::header::Header;
use crate::read::prose::{cells_of, is_numeric};
use crate::read::row::Row;
use crate::read::syntax::{Syntax, latex, repl};
use crate::read::{Unreadable, malformed};

impl Preamble {
    /// The header in the line at `position`, if the line is one, and the syntax in which it is.
    pub(super) fn header_at(
        &self,
        position: usize,
    ) -> Result<Option<(Header, Syntax)>, Unreadable> {
        let line = &self.lines[position];
        if !line.text.contains(char::is_alphabetic) || repl::is_prompt(line.text.trim()) {
            return Ok(None);
        }
        // Replace a column's name `#`, or else the rest of the line would be a comment.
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
