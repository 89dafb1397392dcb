//! `nimsieve list`: the library's catalogue as a table.

use nimsieve::Result;
use nimsieve::nimhof::Shape;
use nimsieve::oeis::{self, Entry, NamedGame, Selection};
use serde_json::json;

use super::console::Console;
use super::messages;

/// Prints the entries and the named games that some words or rules select.
pub fn print(words: &[String], console: &Console) -> Result<()> {
    let Selection { entries, games: named, notes, .. } = Selection::of(words);
    let mut rows: String = entries.iter().copied().map(row).collect();
    let mut games = Vec::new();
    for &NamedGame { name, rules, .. } in named {
        rows += &format!("{name:<8} {:>6}  {:<11}  {rules}\n", 0, "");
        games.push(json!({"name": name, "rules": oeis::game(name)?.rules()}));
    }
    messages::warn(&notes);
    let header = if rows.is_empty() { "" } else { "entry    offset  picture      what it is\n" };
    console.print_results(
        &format!("{header}{rows}"),
        &json!({"command": "list", "entries": entries, "games": games, "notes": notes, "files": []}),
    )
}

fn row(entry: &Entry) -> String {
    let picture = match (entry.picture_size(), entry.picture_shape()) {
        _ if let Some(radius) = entry.picture_radius() => format!("radius {radius}"),
        (None, _) => String::new(),
        (Some(size), Shape::Square) => size.to_string(),
        (Some(size), shape) => format!("{shape} {}", size.width()),
    };
    let mut what = entry.description();
    if entry.game().is_some() {
        // Every game is NimHof, and is read by antidiagonals or along its spiral.
        what = what.trim_start_matches("NimHof ");
        what = what.trim_end_matches(", by antidiagonals").trim_end_matches(", cell by cell");
    }
    let name = entry.name().map(|name| format!(", also called {}", name.to_lowercase()));
    format!(
        "{}  {:>6}  {picture:<11}  {what}{}\n",
        entry.number(),
        entry.offset(),
        name.unwrap_or_default()
    )
}
