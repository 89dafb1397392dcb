//! The rows of the catalogue. A new entry takes a row in its family, and its terms in
//! `published.txt`.
//!
//! A row has the A-number, the offset, what the terms are taken from, their shift, and a
//! description.

use super::entry::EntryBase::{Game, InverseZeros, Own};
use super::entry::{Entry, row};
use super::kinds::boards::Boards;
use super::kinds::open_search::Pile;
use super::kinds::shifted::Shift;
use super::sequence::Base::{self, Rounded, RoundedCount, TakingPass, WythoffPile};
use super::view::View::{Antidiagonals, Line, Places, Triangle};
use crate::mancala::{Rounding, Sieve};
use crate::nimhof::Line::{Column, Diagonal, Row};
use crate::nimhof::Shape::{Corner, Right};

const NIM: &str = "[1,0] [0,1]";
const WYTHOFF: &str = "[1,0] [1,1] [0,1]";
const QUEENS: &str = "[1,0] [1,1] [0,1] [-1,1]";
const HEXAGON_ROOK: &str = "[1,0] [0,1] [-1,1]";
/// The rook on hexagons with one more rule, which trades stones between the piles.
const TRADE_BOTH_WAYS: &str = "[2,-1] [1,0] [0,1] [-1,1]";
const TRADE_AT_A_LOSS: &str = "[1,0] [0,1] [-1,2] [-1,1]";
const TRADE_AT_A_GAIN: &str = "[1,0] [0,1] [-1,1] [-2,1]";
/// The piece with all forward moves of a queen and of a knight.
const WIDE_MAHARAJA: &str = "[2,-1]<=1 [1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1] [-1,2]<=1 [-1,1]";
pub(super) const MAHARAJA: &str = "[1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1]";
const KNIGHT: &str = "[2,-1]<=1 [2,1]<=1 [1,2]<=1 [-1,2]<=1";

const SPIRAL_QUEENS: &str = "[1,0] [1,1] [0,1] [-1,1] on spiral";
const SPIRAL_MAHARAJA: &str =
    "[1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1] [-1,2]<=1 [-1,1] [-2,1]<=1 on spiral";
const SPIRAL_KNIGHT: &str = "[2,1]<=1 [1,2]<=1 [-1,2]<=1 [-2,1]<=1 on spiral";
const HEX_SPIRAL_ROOK: &str = "[1,0] [0,1] [-1,1] on hex spiral";

/// The shift with a(n) = b(n + `index`) + `term`.
const fn by(index: i8, term: i8) -> Shift {
    Shift { index, term }
}

/// The games that the main job and the default gallery draw.
pub(crate) const MAIN_GAMES: [&str; 9] = [
    "A003987", "A004481", "A307296", "A307297", "A307298", "A307299", "A307300", "A307301",
    "A307302",
];

/// Every entry, grouped by family: games and their views, and then the sieves.
#[rustfmt::skip]
pub static CATALOGUE: &[Entry] = &[
    // NimHof games.
    row("A003987", 0, Game(NIM, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1], by antidiagonals").with_picture(1024).named("Nim"),
    row("A004481", 0, Game(WYTHOFF, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [1,1] [0,1], by antidiagonals").with_picture(1000).named("Wythoff"),
    row("A307296", 0, Game("[1,0] [3,2] [1,1] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [3,2] [1,1] [0,1], by antidiagonals").with_picture(1000),
    row("A307297", 0, Game("[1,0] [2,1] [3,3] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [2,1] [3,3] [0,1], by antidiagonals").with_picture(1024),
    row("A307298", 0, Game("[1,0] [1,1] [2,3] [1,2] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [1,1] [2,3] [1,2] [0,1], by antidiagonals").with_picture(1024),
    row("A307299", 0, Game("[1,0] [1,1] [1,2] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [1,1] [1,2] [0,1], by antidiagonals").with_picture(1024),
    row("A307300", 0, Game("[1,0] [2,2] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [2,2] [0,1], by antidiagonals").with_picture(1000),
    row("A307301", 0, Game("[1,0] [3,1] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [3,1] [0,1], by antidiagonals").with_picture(1024),
    row("A307302", 0, Game("[1,0] [3,3] [0,1]", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [3,3] [0,1], by antidiagonals").with_picture(1024),

    // Views of Nim.
    row("A280172", 1, Game(NIM, Antidiagonals), by(-1, 1),
        "1 more than the values of Nim, by antidiagonals"),
    row("A051933", 0, Game(NIM, Triangle), Shift::NONE,
        "the triangle T(x,0), ..., T(x,x) of NimHof [1,0] [0,1]"),
    row("A004442", 0, Game(NIM, Line(Row(1))), Shift::NONE,
        "the row T(n,1) of NimHof [1,0] [0,1]"),
    row("A004443", 0, Game(NIM, Line(Row(2))), Shift::NONE,
        "the row T(n,2) of NimHof [1,0] [0,1]"),
    row("A004444", 0, Game(NIM, Line(Row(3))), Shift::NONE,
        "the row T(n,3) of NimHof [1,0] [0,1]"),

    // Views of Wythoff's game.
    row("A004482", 0, Game(WYTHOFF, Line(Row(1))), Shift::NONE,
        "the row T(n,1) of NimHof [1,0] [1,1] [0,1]"),
    row("A004483", 0, Game(WYTHOFF, Line(Row(2))), Shift::NONE,
        "the row T(n,2) of NimHof [1,0] [1,1] [0,1]"),
    row("A004484", 0, Game(WYTHOFF, Line(Row(3))), Shift::NONE,
        "the row T(n,3) of NimHof [1,0] [1,1] [0,1]"),
    row("A004485", 0, Game(WYTHOFF, Line(Row(4))), Shift::NONE,
        "the row T(n,4) of NimHof [1,0] [1,1] [0,1]"),
    row("A004486", 0, Game(WYTHOFF, Line(Row(5))), Shift::NONE,
        "the row T(n,5) of NimHof [1,0] [1,1] [0,1]"),
    row("A004487", 0, Game(WYTHOFF, Line(Row(6))), Shift::NONE,
        "the row T(n,6) of NimHof [1,0] [1,1] [0,1]"),
    row("A047708", 0, Game(WYTHOFF, Line(Diagonal)), Shift::NONE,
        "the diagonal T(n,n) of NimHof [1,0] [1,1] [0,1]"),
    row("A002251", 0, Game(WYTHOFF, Places(0)), Shift::NONE,
        "the y of the zero in column n of NimHof [1,0] [1,1] [0,1]"),
    row("A000201", 1, Own(WythoffPile(Pile::Smaller)), Shift::NONE,
        "the smaller pile of the n-th losing pair of Wythoff's game"),
    row("A001950", 1, Own(WythoffPile(Pile::Larger)), Shift::NONE,
        "the larger pile of the n-th losing pair of Wythoff's game"),
    row("A019444", 1, Game(WYTHOFF, Places(0)), by(-1, 1),
        "1 more than the y of the zero in column n - 1 of Wythoff's game"),
    row("A317205", 0, Game(WYTHOFF, Triangle), Shift::NONE,
        "the triangle T(x,0), ..., T(x,x) of Wythoff's game"),

    // The queens.
    row("A274528", 0, Game(QUEENS, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [1,1] [0,1] [-1,1], by antidiagonals").with_picture(500).named("Queens"),
    row("A269526", 1, Game(QUEENS, Antidiagonals), by(-1, 1),
        "1 more than the values of the queens, by antidiagonals"),
    row("A295563", 0, Game(QUEENS, Line(Column(0))), Shift::NONE,
        "the column T(0,n) of the queens"),
    row("A274315", 1, Game(QUEENS, Line(Column(0))), by(-1, 1),
        "1 more than the column T(0,n-1) of the queens"),
    row("A274316", 1, Game(QUEENS, Line(Column(1))), by(-1, 1),
        "1 more than the column T(1,n-1) of the queens"),
    row("A274317", 1, Game(QUEENS, Line(Column(2))), by(-1, 1),
        "1 more than the column T(2,n-1) of the queens"),
    row("A274791", 1, Game(QUEENS, Line(Column(3))), by(-1, 1),
        "1 more than the column T(3,n-1) of the queens"),
    row("A317190", 0, Game(QUEENS, Line(Diagonal)), Shift::NONE,
        "the diagonal T(n,n) of the queens"),
    row("A274318", 1, Game(QUEENS, Line(Diagonal)), by(-1, 1),
        "1 more than the diagonal T(n-1,n-1) of the queens"),
    row("A274615", 0, Game(QUEENS, Line(Row(2))), Shift::NONE,
        "the row T(n,2) of the queens"),
    row("A274614", 1, Game(QUEENS, Line(Row(2))), by(-1, 1),
        "1 more than the row T(n-1,2) of the queens"),
    row("A274619", 0, Game(QUEENS, Line(Row(3))), Shift::NONE,
        "the row T(n,3) of the queens"),
    row("A274617", 1, Game(QUEENS, Line(Row(3))), by(-1, 1),
        "1 more than the row T(n-1,3) of the queens"),
    row("A275895", 0, Game(QUEENS, Places(0)), Shift::NONE,
        "the x of the zero in row n of the queens"),
    row("A065188", 1, Game(QUEENS, Places(0)), by(-1, 1),
        "1 more than the x of the zero in row n - 1 of the queens"),
    row("A275896", 0, InverseZeros(QUEENS), Shift::NONE,
        "the y of the zero in column n of the queens"),
    row("A065189", 1, InverseZeros(QUEENS), by(-1, 1),
        "1 more than the y of the zero in column n - 1 of the queens"),

    // The rook on hexagons, and the same with one more rule.
    row("A296339", 0, Game(HEXAGON_ROOK, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1] [-1,1], a rook on hexagons, by antidiagonals").triangle().with_shaped_picture(512, Right),
    row("A296340", 0, Game(HEXAGON_ROOK, Line(Column(0))), Shift::NONE,
        "the column T(0,n) of the rook on hexagons"),
    row("A298801", 0, Game(HEXAGON_ROOK, Line(Row(3))), Shift::NONE,
        "the row T(n,3) of the rook on hexagons"),
    row("A274650", 0, Game(TRADE_BOTH_WAYS, Antidiagonals), Shift::NONE,
        "NimHof [2,-1] [1,0] [0,1] [-1,1], by antidiagonals").triangle().with_shaped_picture(1000, Right),
    row("A274651", 1, Game(TRADE_BOTH_WAYS, Antidiagonals), by(-1, 1),
        "1 more than the values of NimHof [2,-1] [1,0] [0,1] [-1,1], by antidiagonals").triangle(),
    row("A286294", 0, Game(TRADE_BOTH_WAYS, Line(Row(0))), Shift::NONE,
        "the row T(n,0) of NimHof [2,-1] [1,0] [0,1] [-1,1]"),
    row("A286295", 0, Game(TRADE_BOTH_WAYS, Line(Column(0))), Shift::NONE,
        "the column T(0,n) of NimHof [2,-1] [1,0] [0,1] [-1,1]"),
    row("A288530", 0, Game(TRADE_AT_A_LOSS, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1] [-1,2] [-1,1], by antidiagonals").triangle(),
    row("A288531", 1, Game(TRADE_AT_A_LOSS, Antidiagonals), by(-1, 1),
        "1 more than the values of NimHof [1,0] [0,1] [-1,2] [-1,1], by antidiagonals").triangle(),
    row("A308179", 0, Game(TRADE_AT_A_GAIN, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1] [-1,1] [-2,1], by antidiagonals").triangle(),
    row("A308180", 0, Game(TRADE_AT_A_GAIN, Line(Column(0))), Shift::NONE,
        "the column T(0,n) of NimHof [1,0] [0,1] [-1,1] [-2,1]"),
    row("A263313", 0, Game(TRADE_AT_A_GAIN, Line(Row(1))), Shift::NONE,
        "the row T(n,1) of NimHof [1,0] [0,1] [-1,1] [-2,1]"),

    // The Maharaja, the wide Maharaja and the knight.
    row("A307281", 0, Game(MAHARAJA, Places(0)), Shift::NONE,
        "the y of the zero in column n of Maharaja Nim"),
    row("A308201", 0, Game(WIDE_MAHARAJA, Antidiagonals), Shift::NONE,
        "NimHof [2,-1]<=1 [1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1] [-1,2]<=1 [-1,1], the wide Maharaja, by antidiagonals").with_shaped_picture(1000, Corner),
    row("A274630", 1, Game(WIDE_MAHARAJA, Antidiagonals), by(-1, 1),
        "1 more than the values of the wide Maharaja, by antidiagonals"),
    row("A308882", 0, Game(WIDE_MAHARAJA, Line(Column(0))), Shift::NONE,
        "the column T(0,n) of the wide Maharaja"),
    row("A274632", 1, Game(WIDE_MAHARAJA, Line(Column(0))), by(-1, 1),
        "1 more than the column T(0,n-1) of the wide Maharaja"),
    row("A274631", 1, Game(WIDE_MAHARAJA, Line(Row(0))), by(-1, 1),
        "1 more than the row T(n-1,0) of the wide Maharaja"),
    row("A274633", 1, Game(WIDE_MAHARAJA, Line(Diagonal)), by(-1, 1),
        "1 more than the diagonal T(n-1,n-1) of the wide Maharaja"),
    row("A361154", 0, Game(KNIGHT, Antidiagonals), Shift::NONE,
        "NimHof [2,-1]<=1 [2,1]<=1 [1,2]<=1 [-1,2]<=1, the knight, by antidiagonals").with_picture(81).with_coloured_zeros(),

    // The square spiral.
    row("A274641", 0, Game(SPIRAL_QUEENS, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [1,1] [0,1] [-1,1] on spiral, the queens, cell by cell").with_radius(500),
    row("A274640", 0, Game(SPIRAL_QUEENS, Antidiagonals), by(0, 1),
        "1 more than the values of the queens on the spiral"),
    row("A273059", 0, Game(SPIRAL_QUEENS, Places(0)), Shift::NONE,
        "the numbers of the zeros of the queens on the spiral"),
    row("A275116", 1, Game(SPIRAL_QUEENS, Places(1)), by(-1, 0),
        "the numbers of the cells with the value 1 of the queens on the spiral"),
    row("A307282", 0, Game(SPIRAL_MAHARAJA, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1] [-1,2]<=1 [-1,1] [-2,1]<=1 on spiral, the Maharaja, cell by cell").with_radius(500),
    row("A307283", 1, Game(SPIRAL_MAHARAJA, Places(0)), by(-1, 0),
        "the numbers of the zeros of the Maharaja on the spiral"),
    row("A308896", 0, Game("[1,0] [0,1] on spiral", Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1] on spiral, the rook, cell by cell").with_radius(511).with_coloured_zeros(),
    row("A308884", 0, Game(SPIRAL_KNIGHT, Antidiagonals), Shift::NONE,
        "NimHof [2,1]<=1 [1,2]<=1 [-1,2]<=1 [-2,1]<=1 on spiral, the knight, cell by cell"),
    row("A308885", 1, Game(SPIRAL_KNIGHT, Places(0)), by(-1, 0),
        "the numbers of the zeros of the knight on the spiral"),

    // The hexagonal spiral.
    row("A274820", 0, Game(HEX_SPIRAL_ROOK, Antidiagonals), Shift::NONE,
        "NimHof [1,0] [0,1] [-1,1] on hex spiral, the rook, cell by cell").with_radius(200),
    row("A274821", 0, Game(HEX_SPIRAL_ROOK, Antidiagonals), by(0, 1),
        "1 more than the values of the rook on the hex spiral"),
    row("A274920", 0, Game("[1,0]<=1 [0,1]<=1 [-1,1]<=1 on hex spiral", Antidiagonals), Shift::NONE,
        "NimHof [1,0]<=1 [0,1]<=1 [-1,1]<=1 on hex spiral, the king, cell by cell"),

    // The Mancala sieve, and its boards.
    row("A130747", 1, Own(Base::Sieve), Shift::NONE,
        "the self-referential Mancala sieve"),
    row("A002491", 1, Own(Rounded(Rounding::MANCALA)), Shift::NONE,
        "the place of the n-th 1 in A130747"),
    row("A028920", 0, Own(TakingPass(Sieve::Mancala)), by(1, 0),
        "the pass that fills place n + 1 of A130747"),
    row("A082447", 1, Own(RoundedCount(Rounding::MANCALA)), Shift::NONE,
        "the number of 1s in n terms of A130747"),
    row("A073047", 1, Own(RoundedCount(Rounding::MANCALA)), by(0, 1),
        "1 more than the number of 1s in n terms of the Mancala sieve"),
    row("A028933", 0, Own(Base::Boards(Boards::FromFirstHole)), Shift::NONE,
        "the Mancala boards of 0, 1, 2, ... stones, each from hole 1"),
    row("A028932", 0, Own(Base::Boards(Boards::FromLastHole)), Shift::NONE,
        "the Mancala boards of 0, 1, 2, ... stones, each from its last hole"),
    row("A007952", 0, Own(Rounded(Rounding::MANCALA)), by(1, -1),
        "the most stones on a Mancala board of n holes"),

    // Flavius's sieve.
    row("A000960", 1, Own(Rounded(Rounding::FLAVIUS)), Shift::NONE,
        "the n-th survivor F(n) of Flavius's sieve").named("Flavius"),
    row("A278484", 0, Own(Rounded(Rounding::FLAVIUS)), by(1, -1),
        "1 less than the survivor F(n+1) of Flavius's sieve"),
    row("A100617", 1, Own(RoundedCount(Rounding::FLAVIUS)), Shift::NONE,
        "the number of survivors of Flavius's sieve up to n"),
    row("A278528", 1, Own(TakingPass(Sieve::Flavius)), Shift::NONE,
        "the pass of Flavius's sieve that removes n, or 0"),

    // The other roundings.
    row("A112557", 1, Own(Rounded(Rounding { c: 2 })), Shift::NONE,
        "the rounding g_c(n) with c = 2, in the family of the Mancala and Flavius sieves"),
    row("A112558", 1, Own(Rounded(Rounding { c: 3 })), Shift::NONE,
        "the rounding g_c(n) with c = 3, in the family of the Mancala and Flavius sieves"),
    row("A113742", 1, Own(Rounded(Rounding { c: 4 })), Shift::NONE,
        "the rounding g_c(n) with c = 4, in the family of the Mancala and Flavius sieves"),
    row("A113743", 1, Own(Rounded(Rounding { c: 5 })), Shift::NONE,
        "the rounding g_c(n) with c = 5, in the family of the Mancala and Flavius sieves"),
    row("A113744", 1, Own(Rounded(Rounding { c: 6 })), Shift::NONE,
        "the rounding g_c(n) with c = 6, in the family of the Mancala and Flavius sieves"),
    row("A113745", 1, Own(Rounded(Rounding { c: 7 })), Shift::NONE,
        "the rounding g_c(n) with c = 7, in the family of the Mancala and Flavius sieves"),
    row("A113746", 1, Own(Rounded(Rounding { c: 8 })), Shift::NONE,
        "the rounding g_c(n) with c = 8, in the family of the Mancala and Flavius sieves"),
    row("A113747", 1, Own(Rounded(Rounding { c: 9 })), Shift::NONE,
        "the rounding g_c(n) with c = 9, in the family of the Mancala and Flavius sieves"),
    row("A113748", 1, Own(Rounded(Rounding { c: 10 })), Shift::NONE,
        "the rounding g_c(n) with c = 10, in the family of the Mancala and Flavius sieves"),
];
