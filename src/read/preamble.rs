//! The first lines of a text file: what is title, and where the table or the list starts.

use super::header::{self, Header, label, names_axes};
use super::prose::{Census, cells_of, is_numeric};
use super::row::{Row, is_ellipsis};
use super::syntax::Syntax;
use super::text::{TextReader, split_comment};
use super::{Source, Unreadable, entry, malformed};
use crate::error::quoted;

/// Lines of title that may stand above a header or the first numbers.
const MOST_TITLE_LINES: usize = 50;
/// The lines and the bytes that are searched for the marks of an entry or of LaTeX.
const LOOKED_AT: (usize, usize) = (200, 1 << 20);
const DELIMITERS: [u8; 4] = *b",;\t|";

pub(crate) enum Head {
    Entries,
    /// A header, the syntax in which it is one, and its row.
    Named(Header, Syntax, Row),
    /// Numbers from a line on, in one of some syntaxes; and the line above, if it could be one of
    /// them.
    Unnamed {
        line: u64,
        syntaxes: Vec<Syntax>,
        above: Option<(u64, String)>,
    },
}

/// Whether a row starts the numbers, perhaps as the labels over a grid.
fn starts_table(row: &Row) -> bool {
    let cells: Vec<_> = row.filled().map(|(_, cell)| cell).collect();
    let (corner, rest) = cells.split_at(
        cells.iter().take_while(|cell| label(cell).is_none() && !is_numeric(cell)).count(),
    );
    let counts_up = rest.len() > 1
        && rest.iter().zip(0..).all(|(cell, x)| label(cell) == Some(x) || is_ellipsis(cell));
    let is_labelled = |(i, cell): (usize, &&str)| {
        is_numeric(cell)
            || (i == 0 && rest.len() > 1 && cell.contains('=') && label(cell).is_some())
    };
    match corner {
        _ if rest.is_empty() => false,
        [] => counts_up || rest.iter().enumerate().all(is_labelled),
        _ => {
            counts_up
                || names_axes(&corner.concat())
                || (names_axes(corner[0]) && corner.len() == 2)
        }
    }
}

fn named(line: &str, number: u64) -> Result<Option<Head>, Unreadable> {
    // A column may be named #, which elsewhere starts a comment.
    let is_comment =
        line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with([',', ';', '|']));
    let whole = (line.contains('#') && !is_comment).then(|| line.replace('#', "no"));
    for text in
        [line].into_iter().chain(whole.as_deref()).filter(|text| text.contains(char::is_alphabetic))
    {
        let mut found = None;
        for syntax in DELIMITERS.map(Syntax::Delimited).into_iter().chain([Syntax::Blanks]) {
            let row = Row { start: super::row::RowStart::Line(number), ..cells_of(text, syntax) };
            if let Some(header) =
                header::recognise(&row, syntax == Syntax::Blanks)?.filter(|_| found.is_none())
            {
                found = Some(Head::Named(header, syntax, row));
            }
        }
        if found.is_some()
            && (text != line || !line.contains('#') || !line.trim_end().ends_with('#'))
        {
            return Ok(found);
        }
    }
    Ok(None)
}

pub(crate) fn read(source: Source<'_>) -> Result<Head, Unreadable> {
    let (mut lines, mut head, mut bytes) = (TextReader::new(source.reread()), Vec::new(), 0);
    while head.len() < LOOKED_AT.0 && bytes < LOOKED_AT.1 && lines.advance_line()? {
        let is_remark = split_comment(&lines.piece.text).0.trim().is_empty()
            && !lines.piece.text.contains("#,")
            && !lines.piece.text.contains("#;");
        if !is_remark {
            bytes += lines.piece.text.len();
            head.push((lines.piece.line, lines.piece.text.clone()));
        }
    }
    if head.first().is_some_and(|(_, line)| line.starts_with("version https://git-lfs")) {
        malformed!(
            "it is a Git LFS pointer, and not the file itself; fetch that with 'git lfs pull', or from oeis.org"
        );
    }
    if (0..head.len()).any(|i| entry::is_marked(&head[i].1, &head[i.saturating_sub(1)].1)) {
        return Ok(Head::Entries);
    }
    let is_latex = head
        .iter()
        .any(|(_, line)| line.contains("\\begin{") || (line.contains('&') && line.contains('\\')));
    let free = if is_latex { Syntax::Latex } else { Syntax::Free };

    // Damaged data is a title only above a header.
    let (mut damaged, mut above, mut titles) = (None, None, 0);
    for (i, (number, line)) in head.iter().enumerate() {
        if let Some(named) = named(line, *number)? {
            return Ok(named);
        }
        let row = cells_of(line, free);
        if row.cells.is_empty() {
            continue;
        }
        if starts_table(&row) {
            if damaged.is_some() && !names_axes(row.filled().next().unwrap_or_default().1) {
                break;
            }
            let is_used = |&&delimiter: &&u8| split_comment(line).0.contains(char::from(delimiter));
            let tables =
                DELIMITERS.iter().filter(is_used).map(|&delimiter| Syntax::Delimited(delimiter));
            // Brackets may open on the lines before.
            let first = head[..i]
                .iter()
                .rev()
                .take_while(|(_, line)| cells_of(line, free).cells.is_empty())
                .last();
            let syntaxes = [Syntax::Blanks].into_iter().chain(tables).chain([free]).collect();
            let above = above
                .filter(|(_, row): &(_, Row)| Census::of(row).numbers > 0)
                .map(|(above, _)| above);
            let line = first
                .filter(|(_, line)| line.contains(['[', '{', '(']))
                .map_or(*number, |&(number, _)| number);
            return Ok(Head::Unnamed { line, syntaxes, above });
        }
        if Census::of(&row).looks_like_data() {
            damaged.get_or_insert((*number, quoted(line)));
        }
        (above, titles) = (Some(((*number, quoted(line)), row)), titles + 1);
        if titles > MOST_TITLE_LINES {
            break;
        }
    }
    match damaged {
        Some((line, text)) => Err(not_a_title(line, &text)),
        None => malformed!(
            "it starts with no terms and no known header; give a b-file, a list of terms, or a table such as n,a"
        ),
    }
}

pub(crate) fn not_a_title(line: u64, text: &str) -> Unreadable {
    Unreadable::Malformed(format!(
        "line {line}: {text} looks like damaged data, and not a title; correct it, or start the line with #"
    ))
}
