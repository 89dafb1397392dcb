use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use super::header::Kind;
use super::number::{Match, Number};
use super::rows::Rows;
use super::*;
use crate::check::survey::survey;
use crate::render::ColorTable;
use crate::seeded::{cases, on_threads};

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
    let parts = (separator, line_end, 0..5usize, any::<[bool; 6]>());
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
            Vec::from_iter(title.then(|| format!("Table 1 of 2, by Zoë{}", self.separator)));
        for line in std::str::from_utf8(csv).unwrap().lines() {
            let line = if capitals {
                line.to_uppercase()
            } else {
                line.into()
            };
            let cell = |cell: &str| {
                if quotes {
                    format!("\"{cell}\"")
                } else {
                    cell.into()
                }
            };
            let cells: Vec<_> = line
                .split(',')
                .map(cell)
                .chain(spare_column.then(String::new))
                .collect();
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
            _ => text.chars().map(|c| c as u8).collect(),
        }
    }
}

fn read(bytes: &[u8]) -> Result<(Kind, Vec<Vec<i128>>), Unreadable> {
    let (mut rows, mut numbers) = (Rows::new(bytes)?, Vec::new());
    while let Some(row) = rows.next()? {
        numbers.push(
            (0..row.len())
                .map(|i| row.integer(i))
                .collect::<Result<_, _>>()?,
        );
    }
    Ok((rows.kind, numbers))
}

fn indexed(first: u64, terms: &[u64]) -> Vec<Vec<i128>> {
    (first..)
        .zip(terms)
        .map(|(n, &term)| vec![n.into(), term.into()])
        .collect()
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn saved_tables_read_the_same(saving in saving(), first in 0..2000u64, terms in vec(any::<u64>(), 1..9)) {
        let csv = [table::header(table::TERMS_HEADER), table::Part::Terms(first, &terms.iter().map(|&term| term.into()).collect::<Vec<_>>()).encode(Format::Csv).concat()];
        prop_assert_eq!(read(&saving.table(&csv.concat())).unwrap(), (Kind::Terms, indexed(first, &terms)));
    }

    #[test]
    fn saved_colour_maps_read_the_same(saving in saving(), colours in btree_map(0..3000u32, any::<[u8; 3]>(), 1..9)) {
        let table: ColorTable = colours.into_iter().collect();
        prop_assert_eq!(colormap::read(&saving.table(&colormap::encode(&table))[..]).unwrap(), table);
    }

    #[test]
    fn loose_b_files_read_the_same(
        saving in saving(),
        first in 0..2000u64,
        terms in vec(0..5000u64, 1..9),
        [lead, gap, tail] in ["[ \t]{0,2}", "[ \t]{1,3}", "([ \t]{0,2}| # note, 1 2)"],
    ) {
        let line = |(n, term)| [format!("{lead}{n}{gap}{term}{tail}"), format!("{lead}{tail}")];
        let lines: Vec<_> = (first..).zip(&terms).flat_map(line).collect();
        prop_assert_eq!(read(&saving.text(&lines)).unwrap(), (Kind::Terms, indexed(first, &terms)));
    }

    #[test]
    fn pasted_lists_read_the_same(saving in saving(), terms in vec(0..5000u64, 3..30), style in 0..4usize) {
        let (start, end) = [("", ""), ("[", "]"), ("%S A000000 ", ","), ("", ", ... (list; graph; refs)")][style];
        let list = terms.iter().map(u64::to_string).collect::<Vec<_>>().join(saving.separator);
        let expected = terms.iter().map(|&term| vec![term.into()]).collect();
        prop_assert_eq!(read(&saving.text(&[format!("{start}{list}{end}")])).unwrap(), (Kind::List, expected));
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(
        header in "(n,a|k;f;ratio;error|x y|y,0,1|value,r,g,b|)\n",
        body in "([-0-9,;.eE \t\"#\r\n]{1,6}|[0-9]{18,42}|\\PC){0,12}",
    ) {
        let text = header + &body;
        let faults = [Rows::new(text.as_bytes()).and_then(survey).err(), colormap::read(text.as_bytes()).err()];
        for fault in faults.into_iter().flatten() {
            prop_assert!(matches!(&fault, Unreadable::Malformed(why) if why.contains("; ") && !why.contains('\n')), "{:?}", fault);
        }
    }
}

#[test]
fn rounded_numbers_are_told_from_wrong_ones() {
    for (text, truth, expected) in [
        ("3.18E+11", 318_310_503_562, Match::Rounded),
        ("3,18311E+11", 318_310_503_562, Match::Rounded),
        ("3.19E+11", 318_310_503_562, Match::Wrong),
        ("318310503560", 318_310_503_562, Match::Wrong),
        ("318,310,503,562", 318_310_503_562, Match::Exact),
        ("318.310.503.562,00", 318_310_503_562, Match::Exact),
        (
            "318309886063239000",
            318_309_886_063_239_022,
            Match::Rounded,
        ),
        ("318309886063239023", 318_309_886_063_239_022, Match::Wrong),
        ("1E+06", 1_000_000, Match::Exact),
        ("34.0", 34, Match::Exact),
        ("34.4", 34, Match::Wrong),
        ("−34", 34, Match::Wrong),
    ] {
        assert_eq!(
            Number::whole(text).unwrap().against_whole(truth),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_png_in_pieces_decodes_and_is_the_same_on_any_threads() {
    // With its filter byte, a row of 341 pixels is 1024 bytes, so 512 rows end a piece exactly.
    for height in [1, 511, 512, 513, 1024, 1025, 3100] {
        let pixels: Vec<u8> = (0..341 * 3 * height)
            .map(|i: u64| (i * i / 977 % 251) as u8)
            .collect();
        let encode = || {
            let mut file = Vec::new();
            png::write(
                &mut file,
                341,
                &pixels,
                &vec![(COMMAND_KEY, "π".into())],
                None,
            )
            .unwrap();
            file
        };
        let file = on_threads(1, encode);
        assert!(file == on_threads(3, encode));
        let mut options = ::png::DecodeOptions::default();
        options.set_ignore_adler32(false);
        let mut reader = ::png::Decoder::new_with_options(std::io::Cursor::new(&file), options)
            .read_info()
            .unwrap();
        let mut decoded = vec![0; pixels.len()];
        reader.next_frame(&mut decoded).unwrap();
        reader.finish().unwrap();
        assert!(decoded == pixels, "at height {height}");
    }
}
