//! The colours and the legend of a picture that compares two games.
//!
//! The first game has the warm colours and the second the blue ones. The three kinds of cell
//! without a zero also differ in lightness, and all are pale enough for a zero to stand out.

use crate::nimhof::{CellRelation, Game};
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::game_names::{catalogue_name, rule_list};
use crate::render::{BLACK, Palette, Rgb, WHITE};

/// Each relation with its colour, the name of its key, and that key's text.
const KEYS: [(CellRelation, Rgb, &str, &str); 6] = [
    (CellRelation::Equal, WHITE, "equal", "$T_1 = T_2$"),
    (CellRelation::FirstGreater, [255, 208, 150], "greater", "$T_1 > T_2$"),
    (CellRelation::SecondGreater, [140, 180, 225], "less", "$T_1 < T_2$"),
    (CellRelation::BothZero, BLACK, "both", "$T_1 = T_2 = 0$"),
    (CellRelation::OnlyFirstZero, [215, 45, 0], "first", "only $T_1 = 0$"),
    (CellRelation::OnlySecondZero, [0, 60, 200], "second", "only $T_2 = 0$"),
];

/// The colour of each relation's number.
pub(super) fn palette() -> Palette {
    let zeros = [CellRelation::BothZero, CellRelation::OnlyFirstZero, CellRelation::OnlySecondZero];
    let colours = KEYS.map(|(relation, colour, ..)| (relation as u32, colour));
    Palette::of_classes(&colours, &zeros.map(|relation| relation as u32))
}

pub(super) fn legend() -> Legend {
    let add =
        |legend: Legend, (_, colour, name, text)| legend.with(name, Symbol::Swatch(colour), text);
    KEYS.into_iter().fold(Legend::default(), add)
}

pub(super) fn key_names() -> [String; 6] {
    KEYS.map(|(_, _, name, _)| name.into())
}

pub(super) fn title(first: &Game, second: &Game) -> String {
    let name = |game| catalogue_name(game).unwrap_or_else(|| rule_list(game));
    format!("$T_1$ of {} versus $T_2$ of {}", name(first), name(second))
}
