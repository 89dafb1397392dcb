//! Replays each release's `transcript.txt`. After a line `$ COMMAND` come the facts about it:
//!
//! | fact | meaning |
//! |---|---|
//! | `status N` | the exit status |
//! | `> TEXT` | the next line that it prints |
//! | `>+ TEXT` | the start of that line, if it may gain columns |
//! | `>! TEXT` | a line whose numbers were wrong; it keeps its words |
//! | `json VALUE` | its JSON, which may gain keys and items; null stands for any value |
//! | `file NAME` | a file that it makes |
//! | `bytes NAME HASH` | a table, with the first 16 digits of its SHA-256 |
//! | `pixels NAME WxH HASH` | a bare heatmap, with the same of its pixels |
//! | `figure NAME WxH` | a figure, which may be drawn better |
//! | `records NAME COMMAND` | the command that a PNG records |

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::stored::{copy_of, stored};

#[test]
fn commands_do_what_they_did_in_03c4ed6() {
    replay("03c4ed6");
}

#[test]
fn commands_do_what_they_did_in_419605f() {
    replay("419605f");
}

#[test]
fn commands_do_what_they_did_in_f13a13a() {
    replay("f13a13a");
}

fn replay(release: &str) {
    let transcript = fs::read_to_string(stored(release).join("transcript.txt")).unwrap();
    let entries: Vec<_> = transcript.split("\n$ ").skip(1).collect();
    assert!(entries.len() > 40);
    for entry in entries {
        let (command, facts) = entry.split_once('\n').unwrap();
        let folder = copy_of(release);
        let run = folder.run(command);
        let mut printed = run.out.lines();
        for fact in facts.lines() {
            let (kind, rest) = fact.split_once(' ').unwrap_or((fact, ""));
            let name = rest.split(' ').next().unwrap();
            let size = |(width, height)| format!("{name} {width}x{height}");
            let found = match kind {
                "status" => run.status.unwrap().to_string(),
                ">" => printed.next().unwrap_or("nothing").into(),
                ">+" => printed.next().unwrap_or("nothing").chars().take(rest.len()).collect(),
                ">!" => {
                    let words = |line: &str| line.replace(|c: char| c.is_ascii_digit(), "");
                    assert!(words(printed.next().unwrap()).starts_with(&words(rest)), "{command}");
                    continue;
                }
                "json" => {
                    let [found, pinned] =
                        [&run.out, rest].map(|text| serde_json::from_str(text).unwrap());
                    assert_extends(&found, &pinned, command);
                    continue;
                }
                "file" if folder.path(name).exists() => name.into(),
                "bytes" => format!("{name} {}", digest(&folder.bytes(name))),
                "figure" => size(folder.picture(name).dimensions()),
                "pixels" => {
                    let picture = folder.picture(name);
                    format!("{} {}", size(picture.dimensions()), digest(&picture))
                }
                "records" => format!("{name} {}", folder.recorded(name, "Command").unwrap()),
                _ => panic!("{command}: {fact}"),
            };
            assert_eq!(found, rest, "{command}");
        }
    }
}

/// Asserts that `found` has every key, item and value of `pinned`. `place` is for the message.
fn assert_extends(found: &Value, pinned: &Value, place: &str) {
    let descend = |part: Option<&Value>, pinned, step: &str| {
        let place = format!("{place} / {step}");
        assert_extends(part.unwrap_or_else(|| panic!("{place} is gone")), pinned, &place);
    };
    match pinned {
        Value::Null => {}
        Value::Object(keys) => {
            for (key, value) in keys {
                descend(found.get(key), value, key);
            }
        }
        Value::Array(items) => {
            assert!(found.is_array(), "{place}");
            for (i, item) in items.iter().enumerate() {
                descend(found.get(i), item, &i.to_string());
            }
        }
        _ => assert_eq!(found, pinned, "{place}"),
    }
}

fn digest(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
