//! Tables as LaTeX that needs no package.
//!
//! A [`Tabular`] is cut into *blocks* that fit a line, and between which a page can break. Each
//! block is a paragraph of its own.

use std::iter::once;

use super::latex_width::width_points;

/// The most terms, lines or holes in a file. They fill a hundred pages.
pub(crate) const MAX_ITEMS: u64 = 10_000;

/// The comment after the start of each block. It ends with the name of the block's table, by which
/// `check` knows the tables that it does not compare.
pub(crate) const BLOCK_COMMENT: &str = "% a table of nimsieve:";

/// The line that stands before and after each block, so that no text joins it.
const PARAGRAPH_BREAK: &str = "\\par\\medskip\n";

/// The length of a line in `article`, which holds if no width is given.
const LINE_POINTS: f32 = 345.0;
/// The most lines of a `tabular` that fit the 550 pt of a page in `article`, at 12 pt each.
const MAX_PAGE_LINES: usize = 45;
/// The space on the two sides of a column together.
const COLUMN_GAP_POINTS: f32 = 12.0;
/// The least width of a column of staggered rows, which keeps single digits apart.
const MIN_HALF_CELL_POINTS: f32 = 8.0;
/// The most rows of a block under its header. They leave room on a page for a caption.
const MAX_BLOCK_ROWS: usize = 40;

/// A table whose cells are LaTeX. Its first column names the rows. A row may lack its last cells.
pub(crate) struct Tabular {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The room that a `tabular` takes on a page.
struct Room {
    width_points: f32,
    lines: usize,
}

/// Where the header of a table stands.
#[derive(Clone, Copy)]
pub(crate) enum HeaderPlace {
    Top,
    Bottom,
}

impl Tabular {
    /// The table with its columns as rows, so that it runs across the page.
    pub fn transposed(self) -> Self {
        let line = |column| self.lines().map(|row| cell_in(row, column).into()).collect();
        Self { header: line(0), rows: (1..self.header.len()).map(line).collect() }
    }

    /// The table with some of its columns after the first, in their order. Those in which nothing
    /// is known are left out, unless all are such.
    pub fn with_known_of(self, columns: Vec<usize>) -> Self {
        let is_filled = |&column: &usize| {
            self.rows.iter().any(|row| !matches!(cell_in(row, column), "" | UNKNOWN))
        };
        let known: Vec<_> = columns.iter().copied().filter(is_filled).collect();
        self.part(&self.rows, if known.is_empty() { &columns } else { &known })
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        once(&self.header).chain(&self.rows)
    }

    /// The table of some rows, with the first column and some others.
    fn part(&self, rows: &[Vec<String>], columns: &[usize]) -> Self {
        let cells = |row: &Vec<String>| {
            once(&0).chain(columns).map(|&column| cell_in(row, column).into()).collect()
        };
        Self { header: cells(&self.header), rows: rows.iter().map(cells).collect() }
    }

    fn column_points(&self, column: usize) -> f32 {
        let widths = self.lines().map(|row| width_points(cell_in(row, column)));
        COLUMN_GAP_POINTS + widths.fold(0.0, f32::max)
    }

    fn room(&self) -> Room {
        let width_points = (0..self.header.len()).map(|column| self.column_points(column)).sum();
        Room { width_points, lines: self.lines().count() }
    }

    /// Cuts the table into blocks, each with the header and the first column.
    fn blocks(&self, line_points: f32) -> Vec<Self> {
        let widths: Vec<_> =
            (0..self.header.len()).map(|column| self.column_points(column)).collect();
        let mut groups = column_groups(&widths, line_points);
        // The shortest line that takes no more blocks makes them even.
        for shorter_points in (1..line_points as u16).rev() {
            match column_groups(&widths, shorter_points.into()) {
                narrower if narrower.len() == groups.len() => groups = narrower,
                _ => break,
            }
        }
        let mut blocks = Vec::new();
        for columns in groups {
            let reaches =
                |row: &&Vec<String>| columns.first().is_none_or(|&first| row.len() > first);
            let rows: Vec<_> = self.rows.iter().filter(reaches).cloned().collect();
            blocks.extend(rows.chunks(MAX_BLOCK_ROWS).map(|rows| self.part(rows, &columns)));
        }
        blocks
    }

    /// The environment. `comment` stands at the end of its first line.
    fn source(&self, header_place: HeaderPlace, comment: &str) -> String {
        let (header, rows) = (line(&self.header), String::from_iter(self.rows.iter().map(line)));
        let body = match header_place {
            HeaderPlace::Top => [header, rows],
            HeaderPlace::Bottom => [rows, header],
        };
        let columns = "r".repeat(self.header.len() - 1);
        format!(
            "\\begin{{tabular}}{{r|{columns}}}{comment}\n{}\\end{{tabular}}",
            body.join("\\hline\n")
        )
    }
}

/// The source of one line of a table.
fn line(cells: impl AsRef<[String]>) -> String {
    format!("{} \\\\\n", cells.as_ref().join(" & "))
}

/// The environment of some staggered rows, and the room that it takes. Its columns have no space
/// between them, and are all as wide as the widest number, so that the rows are evenly spaced.
fn staggered(rows: &[Vec<String>]) -> (String, Room) {
    let widest = |cells: &mut dyn Iterator<Item = &String>| {
        cells.map(|cell| width_points(cell)).fold(0.0, f32::max)
    };
    let label_points = widest(&mut rows.iter().map(|row| &row[0]));
    let number_points = widest(&mut rows.iter().flat_map(|row| &row[1..]));
    let half_points = number_points.max(MIN_HALF_CELL_POINTS).ceil();
    let halves = rows.iter().map(Vec::len).max().unwrap_or(1) - 1;
    let columns = format!("r|*{{{halves}}}{{p{{{half_points}pt}}@{{}}}}");
    let body = String::from_iter(rows.iter().map(line));
    let width_points = label_points + 2.0 * COLUMN_GAP_POINTS + halves as f32 * half_points;
    let source = format!("\\begin{{tabular}}{{{columns}}}\n{body}\\end{{tabular}}");
    (source, Room { width_points, lines: rows.len() })
}

/// The columns after the first, in groups that fit a line beside the first.
fn column_groups(widths: &[f32], line_points: f32) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut used = widths[0];
    for (column, width) in widths.iter().enumerate().skip(1) {
        if !group.is_empty() && used + width > line_points {
            groups.push(std::mem::take(&mut group));
            used = widths[0];
        }
        used += width;
        group.push(column);
    }
    groups.push(group);
    groups
}

fn cell_in(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The tables of a `.tex` file, before they are fitted to a line.
pub(crate) enum LatexTables {
    /// One table, which is not cut.
    Whole(Tabular, HeaderPlace),
    /// One table without a header, which is not cut. After its label, a row has a number in every
    /// other column.
    Staggered(Vec<Vec<String>>),
    /// Tables that are cut into blocks. Each comes with a few words on what it holds.
    InBlocks(Vec<(&'static str, Tabular)>),
}

/// The text of a `.tex` file, and the warnings about what does not fit.
pub(crate) struct LatexFile {
    pub text: String,
    pub notes: Vec<String>,
}

impl LatexTables {
    pub fn in_blocks(tables: impl IntoIterator<Item = (&'static str, Tabular)>) -> Self {
        Self::InBlocks(tables.into_iter().collect())
    }

    /// Sets the tables for a line of some points, by default that of `article`.
    pub fn typeset(self, line_points: Option<f32>) -> LatexFile {
        let line_points = line_points.unwrap_or(LINE_POINTS);
        let mut blocks = Vec::new();
        let mut text = String::from(PARAGRAPH_BREAK);
        let mut add = |(source, room): (String, Room)| {
            text += &format!("\\noindent{source}%\n{PARAGRAPH_BREAK}");
            blocks.push(room);
        };
        match self {
            Self::Whole(table, header_place) => add((table.source(header_place, ""), table.room())),
            Self::Staggered(rows) => add(staggered(&rows)),
            Self::InBlocks(tables) => {
                for (name, table) in tables {
                    for block in table.blocks(line_points) {
                        let comment = format!(" {BLOCK_COMMENT} {name}");
                        add((block.source(HeaderPlace::Top, &comment), block.room()));
                    }
                }
            }
        }
        LatexFile { text, notes: notes_on(&blocks, line_points) }
    }
}

/// The warnings about blocks that are too wide or too tall.
fn notes_on(blocks: &[Room], line_points: f32) -> Vec<String> {
    let mut notes = Vec::new();
    let width_points = blocks.iter().map(|block| block.width_points).fold(0.0, f32::max);
    if width_points > line_points {
        notes.push(format!(
            "the LaTeX table needs about {width_points:.0} pt, and its line has {line_points:.0}; ask for less, or give the length of a longer line with --width"
        ));
    }
    let lines = blocks.iter().map(|block| block.lines).max().unwrap_or(0);
    if lines > MAX_PAGE_LINES {
        notes.push(format!(
            "the LaTeX table has {lines} lines, and a page of article has room for {MAX_PAGE_LINES}; ask for fewer rows, or set it smaller"
        ));
    }
    notes
}

/// A cell whose value is not known.
const UNKNOWN: &str = "--";

/// A cell of a printed table as LaTeX. Numbers and words stay as they are, and anything with a sign
/// or a bracket becomes a formula.
pub(crate) fn cell(printed: &str) -> String {
    if printed == "-" {
        return UNKNOWN.into();
    }
    if let Some((mantissa, exponent)) =
        printed.split_once('e').filter(|_| printed.parse::<f64>().is_ok())
    {
        return format!("${mantissa} \\times 10^{{{exponent}}}$");
    }
    if printed.contains(['-', '(', '[']) {
        return format!("${}$", printed.replace(' ', "\\ "));
    }
    printed.replace("..", "--")
}
