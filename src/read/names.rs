//! Reads back the words with which nimsieve names a sequence.

use crate::nimhof::Line;
use crate::oeis::Sequence;

/// The sequence of a game with a description such as `NimHof [1,0] [0,1], by antidiagonals` or
/// `the row T(n,7) of NimHof [1,0] [0,1]`.
pub(crate) fn described_sequence(description: &str) -> Option<Sequence> {
    let (view, rules) = description.split_once("NimHof ")?;
    let line = view.find("T(").map_or("", |start| &view[start..]);
    let rules = rules.trim_end().trim_end_matches(", by antidiagonals");
    let sequence = named_sequence(&format!("{line}{rules}"))?;
    (sequence.description() == description.trim()).then_some(sequence)
}

/// The sequence with a name such as `A130747` or `T(n,7) of A307296`.
pub(super) fn named_sequence(name: &str) -> Option<Sequence> {
    let Some((cell, game)) = name.strip_prefix("T(").and_then(|rest| rest.split_once(") of "))
    else {
        return name.parse().ok();
    };
    let line = match cell.split_once(',')? {
        ("n", "n") => Line::Diagonal,
        ("n", y) => Line::Row(y.parse().ok()?),
        (x, _) => Line::Column(x.parse().ok()?),
    };
    game.parse::<Sequence>().ok()?.along(line).ok()
}
