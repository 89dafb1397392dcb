//! `nimsieve list`: the library's catalogue as a table.

use nimsieve::Result;
use nimsieve::oeis::{self, CATALOGUE, Entry, NAMED_GAMES, NamedGame};
use serde_json::json;

use super::console::Console;

pub fn print(console: &Console) -> Result<()> {
    let header = "entry    offset  picture    what it is\n".to_owned();
    let mut text: String = [header].into_iter().chain(CATALOGUE.iter().map(row)).collect();
    let mut games = Vec::new();
    for &NamedGame { name, rules, .. } in NAMED_GAMES {
        text += &format!("{name:<8} {:>6}  {:<9}  {rules}\n", 0, "");
        games.push(json!({"name": name, "rules": oeis::game(name)?.rules()}));
    }
    console.print_results(
        &text,
        &json!({"command": "list", "entries": CATALOGUE, "games": games, "notes": [], "files": []}),
    )
}

fn row(entry: &Entry) -> String {
    let sequence = entry.sequence();
    let picture = entry.picture_size().map(|size| size.to_string()).unwrap_or_default();
    let what = match (entry.game(), entry.name()) {
        (Some(game), Some(name)) => format!("{game}, also called {}", name.to_lowercase()),
        (Some(game), None) => game.to_string(),
        (None, _) => sequence.description(),
    };
    format!("{}  {:>6}  {picture:<9}  {what}\n", entry.number(), sequence.offset())
}
