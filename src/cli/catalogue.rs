//! `nimsieve list`: the library's catalogue as a table.

use nimsieve::Result;
use nimsieve::oeis::{CATALOGUE, Entry};
use serde_json::json;

use super::console::Console;

pub fn print(console: &Console) -> Result<()> {
    let header = "entry    offset  picture    what it is\n".to_owned();
    let text: String = [header].into_iter().chain(CATALOGUE.iter().map(row)).collect();
    console.print_results(
        &text,
        &json!({"command": "list", "entries": CATALOGUE, "notes": [], "files": []}),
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
