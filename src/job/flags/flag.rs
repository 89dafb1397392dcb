//! The declaration of an option, and the functions on a table of such declarations.
//!
//! [`describe`] lists a table for a parser, and [`read`] reads what was typed into a job.
//! [`first_given`] finds a flag that was given where it makes no sense, and [`record`] writes the
//! flags into the command that a picture records.

use std::fmt::Display;

use super::parameter::{Parameter, Takes};
use super::settings::Settings;
use super::value::Value;
use crate::error::{Refusal, Result};
use crate::format::metadata::RecordedCommand;
use crate::names;

/// An option that sets a field of `T`.
pub(in crate::job) struct Flag<T> {
    /// The flag's name, without the leading dashes.
    pub name: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// Stores one value that was typed. A list is read one item at a time.
    pub read: fn(&mut T, Value<'_>) -> Result<()>,
    /// Returns the field as it would be typed, or `None` if it is not set.
    pub write: fn(&T) -> Option<String>,
}

/// The parameters of some flags, under a heading of the help.
pub(in crate::job) fn describe<T>(
    flags: &[Flag<T>],
    heading: Option<&'static str>,
) -> Vec<Parameter> {
    let parameter =
        |flag: &Flag<T>| Parameter { heading, ..Parameter::new(flag.name, flag.takes, flag.help) };
    flags.iter().map(parameter).collect()
}

/// Reads whatever was typed for some flags into their fields.
pub(in crate::job) fn read<T>(
    flags: &[Flag<T>],
    settings: &Settings<'_>,
    into: &mut T,
) -> Result<(), Refusal> {
    for flag in flags {
        for value in settings.values(flag.name) {
            read_value(flag, value, into).map_err(|error| error.about(flag.name))?;
        }
    }
    Ok(())
}

fn read_value<T>(flag: &Flag<T>, value: Value<'_>, into: &mut T) -> Result<()> {
    if !matches!(flag.takes, Takes::List(_) | Takes::Names(_)) {
        return (flag.read)(into, value);
    }
    for item in value.split_at_commas()? {
        if let Takes::Names(choices) = flag.takes {
            let kind = format!("a choice for --{}", flag.name);
            names::parse(item.text()?, &kind, choices().into_iter().map(|name| (name, ())))?;
        }
        (flag.read)(into, item)?;
    }
    Ok(())
}

/// The name of the first flag whose field is set.
pub(in crate::job) fn first_given<T>(flags: &[Flag<T>], fields: &T) -> Option<&'static str> {
    flags.iter().find(|flag| (flag.write)(fields).is_some()).map(|flag| flag.name)
}

/// Adds to a command every flag whose field is set.
pub(in crate::job) fn record<T>(flags: &[Flag<T>], fields: &T, command: &mut RecordedCommand) {
    for flag in flags {
        let Some(text) = (flag.write)(fields) else { continue };
        command.push(format!("--{}", flag.name));
        if !matches!(flag.takes, Takes::Nothing) {
            command.push(text);
        }
    }
}

// The helpers below keep the entries of a table short.

/// Stores a value in a field, which may be optional. A helper for [`Flag::read`].
pub(in crate::job) fn set<F>(field: &mut F, value: impl Into<F>) -> Result<()> {
    *field = value.into();
    Ok(())
}

/// Adds a value to a list. A helper for [`Flag::read`].
pub(in crate::job) fn push<V>(field: &mut Vec<V>, value: V) -> Result<()> {
    field.push(value);
    Ok(())
}

/// The text of an optional field. A helper for [`Flag::write`].
pub(in crate::job) fn text(field: Option<impl Display>) -> Option<String> {
    field.map(|value| value.to_string())
}

/// The text of a switch: empty if the switch is set, and else `None`. A helper for [`Flag::write`].
pub(in crate::job) fn switch(is_set: bool) -> Option<String> {
    is_set.then(String::new)
}

/// The [`Flag::write`] of a flag that changes no picture, and that [`first_given`] need not find.
pub(in crate::job) fn not_recorded<T>(_: &T) -> Option<String> {
    None
}

/// The items of a list joined by commas, or `None` if it is empty. A helper for [`Flag::write`].
pub(in crate::job) fn list(field: &[impl Display]) -> Option<String> {
    let items: Vec<_> = field.iter().map(ToString::to_string).collect();
    (!items.is_empty()).then(|| items.join(","))
}
