//! A struct of arguments as the words that would be typed for it.
//!
//! The struct derives both `Args` and `Serialize`. serde gives the value of each field, and clap
//! the flag of that field. A field that changes no picture is marked `#[serde(skip)]`.

use clap::{Arg, ArgAction, Args, Command};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::format::metadata::{COLORMAP_KEY, RecordedCommand};
use crate::format::table;
use crate::mancala::Sieve;
use crate::nimhof::{Game, Shape, Size, Spiral, Window};
use crate::oeis::{Sequence, game_name};
use crate::render::{Background, Colormap, Font, Length, Origin, Panel};

/// The command that a picture records. `name` is that of the command.
pub(in crate::job) fn command(name: &str, job: &(impl Args + Serialize)) -> RecordedCommand {
    let mut command = RecordedCommand::new(name);
    for (argument, value) in given(job) {
        let is_repeated = matches!(argument.get_action(), ArgAction::Append)
            && argument.get_value_delimiter().is_none();
        let items = match value {
            Value::Array(items) if is_repeated => items,
            one => vec![one],
        };
        for item in items {
            argument.get_long().into_iter().for_each(|flag| command.push(format!("--{flag}")));
            if !item.is_boolean() {
                command.push(word(&item));
            }
        }
    }
    command
}

/// Attaches a colour map that came from a file to the command, which names that file.
pub(in crate::job) fn attach_colormap(colormap: Option<&Colormap>, command: &mut RecordedCommand) {
    if let Some(Colormap::Table(colours)) = colormap {
        command.attach(COLORMAP_KEY, String::from_utf8_lossy(&table::colormap(colours)).into());
    }
}

/// The name of the first option that is set, without its dashes.
pub(in crate::job) fn first_given(options: &(impl Args + Serialize)) -> Option<String> {
    given(options).iter().find_map(|(argument, _)| argument.get_long()).map(Into::into)
}

/// Each argument that is set, with its value.
fn given<A: Args + Serialize>(arguments: &A) -> Vec<(Arg, Value)> {
    let values = serde_json::to_value(arguments).expect("arguments are plain data");
    with_values(&A::augment_args(Command::new("job")), &values)
}

fn with_values(command: &Command, values: &Value) -> Vec<(Arg, Value)> {
    let with_value = |argument: &Arg| match &values[argument.get_id().as_str()] {
        Value::Null | Value::Bool(false) => None,
        Value::Array(items) if items.is_empty() => None,
        value => Some((argument.clone(), value.clone())),
    };
    command.get_arguments().filter_map(with_value).collect()
}

/// A value as it is typed.
fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(word)).join(","),
        // serde writes a range as its `start` and its `end`.
        Value::Object(range) if range["start"] == range["end"] => word(&range["start"]),
        Value::Object(range) => format!("{}..{}", word(&range["start"]), word(&range["end"])),
        // JSON would write 9 points as 9.0.
        _ if let Some(real) = value.as_f64().filter(|_| value.is_f64()) => real.to_string(),
        _ => value.to_string(),
    }
}

/// Serialises some types as the text that they display, which is also how they are typed.
macro_rules! serialize_as_text {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }
    )+};
}

serialize_as_text!(
    Background, Colormap, Font, Length, Origin, Panel, Sequence, Shape, Sieve, Size, Spiral, Window
);

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&game_name(self))
    }
}
