//! Seeded files in many spellings: right ones agree, and one wrong number is found.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use crate::check::declaration::{Declaration, Strictness};
use crate::check::{Allowance, Verdict};
use crate::format::table;
use crate::mancala::definition::{by_filling_holes, by_rounding};
use crate::nimhof::{Game, Size, definition};
use crate::oeis::Sequence;
use crate::read::preamble::Preamble;
use crate::read::{Unreadable, colormap};
use crate::render::ColorTable;
use crate::seeded::cases;

fn check(bytes: impl AsRef<[u8]>, subject: &Sequence) -> Result<Verdict, Unreadable> {
    let declaration = Declaration {
        file_name: "data",
        subject: Some(subject),
        view: None,
        header: None,
        strictness: Strictness::Lenient,
    };
    super::check_text(
        &bytes,
        &Preamble::read(&bytes)?,
        &declaration,
        &Allowance::new(&|_| Ok(()), &()),
    )
}

/// How many places were compared, how many are wrong, and whether the file agrees.
#[track_caller]
fn counts(bytes: impl AsRef<[u8]>, subject: &Sequence) -> (u64, u64, bool) {
    let verdict = check(&bytes, subject)
        .unwrap_or_else(|fault| panic!("{fault:?} in {}", String::from_utf8_lossy(bytes.as_ref())));
    (verdict.compared, verdict.wrong, verdict.agrees)
}

/// The ways in which editors and spreadsheets save one table.
#[derive(Clone, Debug)]
struct Saving {
    separator: &'static str,
    line_end: &'static str,
    encoding: usize,
    habits: [bool; 6],
}

fn saving() -> impl Strategy<Value = Saving> {
    let separator = proptest::sample::select(&[",", ";", "\t", ", "][..]);
    let line_end = proptest::sample::select(&["\n", "\r\n", "\r"][..]);
    let parts = (separator, line_end, 0..6usize, any::<[bool; 6]>());
    parts.prop_map(|(separator, line_end, encoding, habits)| Saving {
        separator,
        line_end,
        encoding,
        habits,
    })
}

impl Saving {
    fn table(&self, csv: &[u8]) -> Vec<u8> {
        let [quotes, capitals, title, empty_rows, spare_column, _] = self.habits;
        let mut lines =
            Vec::from_iter(title.then(|| format!("Table 1 of 2, by Zoé{}", self.separator)));
        for line in std::str::from_utf8(csv).unwrap().lines() {
            let line = if capitals { line.to_uppercase() } else { line.into() };
            let cell = |cell: &str| {
                if quotes { format!("\"{cell}\"") } else { cell.into() }
            };
            let cells: Vec<_> =
                line.split(',').map(cell).chain(spare_column.then(String::new)).collect();
            lines.push(cells.join(self.separator));
            lines.extend(empty_rows.then(|| self.separator.into()));
        }
        self.text(&lines)
    }

    fn text(&self, lines: &[String]) -> Vec<u8> {
        let text = lines.join(self.line_end) + if self.habits[5] { self.line_end } else { "" };
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            4 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.chars().map(|c| c as u8).collect(),
        }
    }
}

/// What stands before the rows, before each, between its cells, after it, between the rows and
/// after them. `X` stands for the labels of the columns, and `Y` for that of a row.
const GRIDS: &[[&str; 6]] = &[
    ["", "", ",", "", "\n", "\n"],
    ["# T(x,y)\n", " ", "  ", "", "\n", ""],
    ["", "", ".000e+00 ", ".000e+00", "\n", "\n"],
    ["X\n", "", ",", "", "\n", "\n"],
    [",X\n", "Y,", ",", "", "\n", "\n"],
    ["   X\n", "Y  ", "  ", "", "\n", "\n\n[6 rows x 6 columns]"],
    ["k X\nn\n", "Y ", " ", "", "\n", ""],
    ["Table 2\n\nx/y | X\n----+----\n", " Y | ", " ", ", ...", "\n", "\n ..."],
    ["Array begins:\n", "n=Y: ", ", ", ";", "\n", ""],
    ["|   | X |\n|--:|:--|\n", "| **Y** | ", " | ", " |", "\n", "\n"],
    [
        "\\begin{tabular}{r|*{9}{r}}\n\\toprule\n$n \\backslash k$ & X \\\\ \\cline{2-7}\n",
        "\\textbf{Y} & ",
        " & ",
        " \\\\[2pt]",
        "\n",
        "\n\\end{tabular}",
    ],
    ["$$\\begin{pmatrix}", "", "&", "", "\\\\", "\\end{pmatrix}$$"],
    ["[", "[", " ", "]", "\n ", "]"],
    ["T = np.array([", "[", ".,\n ", ".]", ",\n", "], dtype=float32)"],
    ["grid = [\n", "  (", ", ", "),", "\n", "\n]"],
    ["[", "[np.int64(", "), np.int64(", ")]", ", ", "]"],
    ["", "[", ", ", "]", "\n", "\n"],
    ["In[1]:= Table[g[x, y], {y, 0, 5}]\nOut[1]= {", "{", ", ", "}", ", \\\n>  ", "}"],
    ["[", "array([", ", ", "], dtype=uint8)", ", ", "]"],
    ["\\pmatrix{\n", " ", "&", "\\cr", "\n", "}"],
    ["%3 = [", "", ", ", "", "; ", "]"],
    ["", "", " ", "", "; ", ""],
    ["", "\"", "\";\"", "\"", "\r\n", ""],
];

fn spell(rows: &[Vec<u32>], [start, open, between, close, apart, end]: [&str; 6]) -> String {
    let join = |cells: &mut dyn Iterator<Item = u32>| {
        Vec::from_iter(cells.map(|cell| cell.to_string())).join(between)
    };
    let row = |(y, row): (usize, &Vec<u32>)| {
        open.replace('Y', &y.to_string()) + &join(&mut row.iter().copied()) + close
    };
    start.replace('X', &join(&mut (0..rows[0].len() as u32)))
        + &Vec::from_iter(rows.iter().enumerate().map(row)).join(apart)
        + end
}

const LISTS: &[[&str; 3]] = &[
    ["", ", ", ""],
    ["", "\n", "\n"],
    ["TERMS = [", ",\n", ",]"],
    ["Out[12]= {", ", ", "}"],
    ["%1 = [", ", ", "]~"],
    ["A130747: ", " ", " ..."],
    ["%I A130747 #7\n%S A130747 ", ",", "\n%N A130747 The 1 name, 2.\n%O A130747 1,3"],
    ["# dump\nA000027 ,1,2,3,\nA130747 ,", ",", ",\nA200000 ,7,"],
    [
        "{\"count\": 1, \"results\": [{\"number\": 130747, \"offset\": \"1,3\", \"data\": \"",
        ",",
        "\"}]}",
    ],
    [
        "Search: 1\nA130747\tA sieve, in 2 words.\n4\n",
        ", ",
        "\n(list; graph; refs)\nOFFSET\t1,3\nCOMMENTS\n1, 2, 3",
    ],
    ["", ",\t", " (list; graph; refs)"],
];

fn any_game() -> impl Strategy<Value = Game> {
    vec((1..4u32, 1..4u32), 0..3)
        .prop_map(|rules| Game::new([rules, vec![(1, 0), (0, 1)]].concat()).unwrap())
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn grids_are_read_in_any_spelling(
        game in any_game(), width in 5..12u32, height in 4..12u32, spelling in 0..GRIDS.len(),
        [is_turned, is_ragged] in any::<[bool; 2]>(), spoilt in 0..999usize,
    ) {
        let shown = if is_turned { game.transposed() } else { game.clone() };
        let mut rows = definition::grid(&shown, Size::new(width, height).unwrap());
        rows.iter_mut().enumerate().filter(|_| is_ragged).for_each(|(y, row)| row.truncate(width as usize - y.min(3)));
        let (cells, subject) = (rows.concat().len() as u64, &Sequence::Game(game));
        let text = spell(&rows, GRIDS[spelling]);
        prop_assert_eq!(counts(&text, subject), (cells, 0, true), "{}", text);
        *rows.iter_mut().flatten().nth(spoilt % cells as usize).unwrap() += 40;
        let text = spell(&rows, GRIDS[spelling]);
        prop_assert_eq!(counts(&text, subject), (cells, 1, false), "{}", text);
    }

    #[test]
    fn cells_are_read_in_any_order(game in any_game(), order in Just(Vec::from_iter(0..42usize)).prop_shuffle(), spelling in 0..5usize) {
        let (header, row) = [("x,y,grundy\n", "X,Y,V\n"), ("sg;y;x\n", "V;Y;X\n"), ("", "Y X V\n"), ("", "T(X,Y) = V\n"), ("{", "(X, Y): V, ")][spelling];
        let rows = definition::grid(&game, Size::new(7, 6).unwrap());
        let row = |&i: &usize| row.replace('X', &(i % 7).to_string()).replace('Y', &(i / 7).to_string()).replace('V', &rows[i / 7][i % 7].to_string());
        let subject = &Sequence::Game(game);
        prop_assert_eq!(counts(header.to_owned() + &String::from_iter(order.iter().map(row)), subject), (42, 0, true));
        let holed = order.iter().filter(|&&i| i != 17).map(row);
        prop_assert_eq!(counts(header.to_owned() + &String::from_iter(holed), subject), (41, 0, false));
    }

    #[test]
    fn lists_and_entries_are_read(spelling in 0..LISTS.len(), count in 5..60usize, spoilt in 0..60usize) {
        let [start, between, end] = LISTS[spelling];
        let spell = |terms: &[u64]| format!("{start}{}{end}", Vec::from_iter(terms.iter().map(u64::to_string)).join(between));
        let mut terms = by_filling_holes(count);
        prop_assert_eq!(counts(spell(&terms), &Sequence::Sieve), (count as u64, 0, true));
        terms[spoilt % count] += 70;
        prop_assert_eq!(counts(spell(&terms), &Sequence::Sieve), (count as u64, 1, false));
    }

    #[test]
    fn saved_tables_read_the_same(saving in saving(), first in 1..200u64, count in 1..9u64) {
        let rows = (first..first + count).map(|n| format!("{n},{}\n", by_rounding(n)));
        let saved = saving.table(format!("n,a\n{}", String::from_iter(rows)).as_bytes());
        prop_assert_eq!(counts(saved, &Sequence::Ones), (count, 0, true));
    }

    #[test]
    fn saved_colour_maps_read_the_same(saving in saving(), colours in btree_map(0..3000u32, any::<[u8; 3]>(), 1..9)) {
        let colours: ColorTable = colours.into_iter().collect();
        prop_assert_eq!(colormap::read(&saving.table(&table::colormap(&colours))).unwrap(), colours);
    }

    #[test]
    fn loose_b_files_read_the_same(
        saving in saving(), first in 1..200u64, count in 1..9u64,
        [lead, gap, tail] in ["[ \t]{0,2}", "[ \t]{1,3}", "([ \t]{0,2}| # note, 1 2)"],
    ) {
        let line = |n| [format!("{lead}{n}{gap}{}{tail}", by_rounding(n)), format!("{lead}{tail}")];
        let lines: Vec<_> = (first..first + count).flat_map(line).collect();
        prop_assert_eq!(counts(saving.text(&lines), &Sequence::Ones), (count, 0, true));
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn any_text_is_read_or_refused_in_one_line(
        header in "(n,a|k;f;ratio;error|x y|y,0,1|x,y,t|value,r,g,b|%S A002491 |\\\\begin\\{a\\}|\u{93}NUMPY|)\n?",
        body in "([-0-9,;.eE \t\"#\r\n\\[\\](){}=&|]{1,6}|[0-9] |[0-9]{19,42}|\\PC){0,12}",
        subject in proptest::sample::select(&["A002491", "A307296", "A002251"][..]),
    ) {
        let text = header + &body;
        for fault in [check(&text, &subject.parse().unwrap()).err(), colormap::read(&text).err()].into_iter().flatten() {
            prop_assert!(matches!(&fault, Unreadable::Malformed(why) if why.contains("; ") && !why.contains('\n')), "{:?}", fault);
        }
    }
}
