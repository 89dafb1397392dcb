use super::number::{self, Match};

#[test]
fn rounded_numbers_are_told_from_wrong_ones() {
    for (text, truth, expected) in [
        ("3.18E+11", 318_310_503_562, Match::Rounded),
        ("3,18311E+11", 318_310_503_562, Match::Rounded),
        ("3.19E+11", 318_310_503_562, Match::Wrong),
        ("318310503560", 318_310_503_562, Match::Wrong),
        ("318,310,503,562", 318_310_503_562, Match::Exact),
        ("318.310.503.562,00", 318_310_503_562, Match::Exact),
        ("318309886063239000", 318_309_886_063_239_022, Match::Rounded),
        ("318309886063239023", 318_309_886_063_239_022, Match::Wrong),
        ("318\u{a0}310\u{a0}503\u{a0}562", 318_310_503_562, Match::Exact),
        ("1E+06", 1_000_000, Match::Exact),
        ("34.0", 34, Match::Exact),
        ("34.4", 34, Match::Wrong),
        ("−34", 34, Match::Wrong),
    ] {
        assert_eq!(number::compare(text, truth), Some(expected), "{text}");
    }
}
