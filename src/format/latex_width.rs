//! The width of a cell of [`latex`](super::latex) in Computer Modern at 10 points. The figures are
//! those of the fonts, rounded up for groups of similar characters.

/// The width of a script, as a fraction of the width of its characters at full size.
const SCRIPT_FRACTION: f32 = 0.85;
/// The spaces on the two sides of an operator together.
const OPERATOR_SPACE_POINTS: f32 = 4.5;

/// An upper bound on the width of a cell, in points. It is exact for a whole number.
pub(super) fn width_points(cell: &str) -> f32 {
    let parts = cell.split('$').enumerate();
    parts.map(|(i, part)| if i % 2 == 0 { text_points(part) } else { formula_points(part) }).sum()
}

fn text_points(text: &str) -> f32 {
    let points = |piece: &str| match piece {
        "{" | "}" => 0.0,
        // A bold digit is this much wider.
        r"\textbf" => 0.8,
        "." | "i" | "l" => 2.8,
        " " | "-" | "f" => 3.4,
        "r" | "s" | "t" => 4.0,
        "m" | "w" => 8.4,
        _ if piece.parse::<u8>().is_ok() || matches!(piece, "a" | "e" | "g" | "o") => 5.0,
        _ => 5.6,
    };
    pieces(text).map(points).sum()
}

fn formula_points(formula: &str) -> f32 {
    let mut total = 0.0;
    let mut scale = 1.0;
    let mut is_in_braces = false;
    for piece in pieces(formula).filter(|&piece| piece != " ") {
        let is_operator = total > 0.0 && scale == 1.0;
        total += scale
            * match piece {
                "^" | "_" | "{" | "}" | r"\bar" => 0.0,
                "." | "[" | "]" => 2.8,
                "(" | ")" | r"\ " => 3.9,
                "," => 4.5,
                "-" | "+" | r"\times" if is_operator => 7.8 + OPERATOR_SPACE_POINTS,
                "-" | "+" => 7.8,
                "m" | "F" => 8.8,
                r"\min" | r"\max" => 20.4,
                _ if piece.parse::<u8>().is_ok() || piece == "/" => 5.0,
                _ => 6.1,
            };
        is_in_braces = piece == "{" || (is_in_braces && piece != "}");
        scale = if matches!(piece, "^" | "_") || is_in_braces { SCRIPT_FRACTION } else { 1.0 };
    }
    total
}

/// The characters and the commands of a text, which is ASCII.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let name = text
            .strip_prefix('\\')
            .map(|name| name.bytes().take_while(u8::is_ascii_alphabetic).count().max(1));
        let (piece, rest) = text.split_at_checked(1 + name.unwrap_or(0))?;
        text = rest;
        Some(piece)
    })
}
