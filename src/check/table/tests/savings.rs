//! Tests that a file reads the same however it is saved, and that any other text is refused in one
//! line.

use proptest::collection::btree_map;
use proptest::prelude::*;

use super::{check, counts};
use crate::format::table;
use crate::mancala::definition::by_rounding;
use crate::oeis::Sequence;
use crate::read::colormap;
use crate::render::ColorTable;
use crate::seeded::cases;

/// The ways in which editors and spreadsheets save one table.
#[derive(Clone, Debug)]
struct Saving {
    separator: &'static str,
    line_end: &'static str,
    encoding: usize,
    /// Whether the table has quotes, capitals, a title, empty rows, a spare column, and an ending
    /// on the last line.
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

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn saved_tables_read_the_same(saving in saving(), first in 1..200u64, count in 1..9u64) {
        let rows = (first..first + count).map(|n| format!("{n},{}\n", by_rounding(n)));
        let saved = saving.table(format!("n,a\n{}", String::from_iter(rows)).as_bytes());
        prop_assert_eq!(counts(saved, &Sequence::ONES), (count, 0, true));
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
        prop_assert_eq!(counts(saving.text(&lines), &Sequence::ONES), (count, 0, true));
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_text_is_read_or_refused_in_one_line(
        header in "(n,a|k;f;ratio;error|x y|y,0,1|x,y,t|value,r,g,b|%S A002491 |\\\\begin\\{a\\}|\u{93}NUMPY|)\n?",
        body in "([-0-9,;.eE \t\"#\r\n\\[\\](){}=&|]{1,6}|[0-9] |[0-9]{19,42}|\\PC){0,12}",
        subject in proptest::sample::select(&["A002491", "A307296", "A002251"][..]),
    ) {
        let text = header + &body;
        let of_table = check(&text, &subject.parse().unwrap()).err().map(|fault| fault.to_string());
        let of_colours = colormap::read(&text).err().map(|fault| fault.to_string());
        for message in of_table.into_iter().chain(of_colours) {
            prop_assert!(message.contains("; ") && !message.contains('\n'), "{:?}", message);
        }
    }
}
