//! Turns one table of a job file into the words of a command line, which the one parser then reads.
//!
//! A table's name is a command, and its keys are that command's options. A fault is told in those
//! words, at the offset of its key.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Component, Path};

use clap::{Arg, ArgAction, Command, FromArgMatches};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Refusal, Result, quoted, refuse};
use crate::job::commands::Job;
use crate::job::files::paths::STREAM;
use crate::names::did_you_mean;

/// A fault in a job file: its message, and its byte offset in the text.
pub(super) struct TextFault {
    pub offset: usize,
    pub message: String,
}

/// Returns a [`TextFault`] at an offset, with a formatted message.
macro_rules! fault {
    ($offset:expr, $($message:tt)+) => {
        return Err(TextFault { offset: $offset, message: format!($($message)+) })
    };
}
pub(super) use fault;

/// One `[[table]]` of the file.
pub(super) struct JobTable<'a> {
    pub offset: usize,
    pub command: &'a Command,
    pub keys: &'a DeTable<'a>,
}

/// One key of a table as the words that would be typed for it. Each label is a setting of its own.
pub(super) struct Setting {
    pub key: String,
    /// The key, or for a label `label=NAME`.
    pub name: String,
    pub offset: usize,
    is_positional: bool,
    words: Vec<OsString>,
}

impl JobTable<'_> {
    /// The table's own settings, with any outputs in the folder `out`.
    pub fn settings(&self, out: &Path) -> Result<Vec<Setting>, TextFault> {
        let mut settings = Vec::new();
        for (key, offset, value) in keys_of(self.keys)? {
            let Some(of_key) = self.settings_of(&key, offset, value, out) else {
                fault!(
                    offset,
                    "{}",
                    unknown("key", &key, self.command.get_arguments().map(key_of))
                );
            };
            settings.extend(of_key?);
        }
        Ok(settings)
    }

    /// The settings that a key at an offset makes, or `None` if the command has no such key.
    pub fn settings_of(
        &self,
        key: &str,
        offset: usize,
        value: &Spanned<DeValue<'_>>,
        out: &Path,
    ) -> Option<Result<Vec<Setting>, TextFault>> {
        let argument = self.command.get_arguments().find(|it| key_of(it) == key)?;
        let is_positional = argument.is_positional();
        let setting = |name, words| Setting { key: key.into(), name, offset, is_positional, words };
        // `false` stands for no option, and so keeps a default from the job.
        if value.get_ref().as_bool() == Some(false) && !is_positional {
            return Some(Ok(vec![setting(key.into(), Vec::new())]));
        }
        let words = if is_positional {
            values(argument, value, offset).map(|texts| texts.into_iter().map(Into::into).collect())
        } else {
            option_words(argument, value, offset, out)
        };
        let of_label = |word: OsString| {
            let name = word.to_string_lossy().split('=').nth(1).unwrap_or_default().to_owned();
            setting(format!("label={name}"), vec![word])
        };
        Some(words.map(|words| match key {
            "label" => words.into_iter().map(of_label).collect(),
            _ => vec![setting(key.into(), words)],
        }))
    }

    /// Parses some settings into a job. If it has no output, it gets its usual one in `out`.
    pub fn job(&self, settings: &[&Setting], out: &Path) -> Result<Job, Refusal> {
        let is_missing = |argument: &&Arg| {
            argument.is_required_set() && settings.iter().all(|it| it.key != key_of(argument))
        };
        if let Some(missing) = self.command.get_arguments().find(is_missing) {
            let (name, help) = (key_of(missing), missing.get_help().cloned().unwrap_or_default());
            refuse!(name => "the job has no {name}; add a line {name} = \"...\". {help}");
        }
        let (positionals, options): (Vec<&Setting>, Vec<_>) =
            settings.iter().partition(|it| it.is_positional);
        let words_of = |settings: Vec<&Setting>| {
            Vec::from_iter(settings.iter().flat_map(|it| it.words.clone()))
        };
        let name = vec![self.command.get_name().into()];
        let words = [name, words_of(options), vec!["--".into()], words_of(positionals)].concat();

        let mut parser = Command::new("nimsieve").no_binary_name(true).subcommand(self.command);
        let parsed =
            parser.try_get_matches_from_mut(words).and_then(|it| Job::from_arg_matches(&it));
        let job = parsed.map_err(|error| {
            let mut refusal = Refusal::from(error);
            // What no option has caused lies in the command's argument.
            let argument = self.command.get_positionals().next();
            refusal.option = refusal.option.or(argument.map(|it| key_of(it).into()));
            refusal
        })?;
        Ok(job.with_default_output(out))
    }

    /// The offset of a key, or else of the table.
    pub fn offset_of(&self, name: &str) -> usize {
        let key = self.keys.keys().find(|key| key.get_ref().replace('_', "-") == name);
        key.map_or(self.offset, |key| key.span().start)
    }

    /// A refusal as a fault at its key. Where the message has a flag, the fault has the key.
    pub fn fault_of(&self, refusal: &Refusal) -> TextFault {
        let as_key = |word: &str| {
            let flag = word.trim_end_matches([',', ';', ':', ' ']);
            let is_key = |name: &&str| self.command.get_arguments().any(|it| key_of(it) == *name);
            match flag.strip_prefix("--").filter(is_key) {
                Some(key) => word.replace(flag, &quoted(key)),
                None => word.into(),
            }
        };
        TextFault {
            offset: refusal.option.as_ref().map_or(self.offset, |key| self.offset_of(key)),
            message: format!("{refusal:#}").split_inclusive(' ').map(as_key).collect(),
        }
    }
}

/// A key of a table, with its offset and its value.
pub(super) type Key<'a> = (String, usize, &'a Spanned<DeValue<'a>>);

/// The keys of a table. They are spelt with `-`, for which a file may have `_`.
pub(super) fn keys_of<'a>(table: &'a DeTable<'a>) -> Result<Vec<Key<'a>>, TextFault> {
    let mut keys = Vec::new();
    let mut names = HashSet::new();
    for (key, value) in table {
        let (name, offset) = (key.get_ref().replace('_', "-"), key.span().start);
        if !names.insert(name.clone()) {
            fault!(offset, "{name} is set twice, with - and with _; keep one");
        }
        keys.push((name, offset, value));
    }
    Ok(keys)
}

/// The key of an option or of a command's argument.
pub(super) fn key_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

pub(super) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let guess = did_you_mean(name, known.iter().copied());
    format!("unknown {what} {}; {guess}use {}", quoted(name), known.join(", "))
}

/// The words for the value of an option's key, which stands at `offset` and is not `false`.
fn option_words(
    option: &Arg,
    value: &Spanned<DeValue<'_>>,
    offset: usize,
    out: &Path,
) -> Result<Vec<OsString>, TextFault> {
    let key = key_of(option);
    if !option.get_action().takes_values() {
        if !value.get_ref().is_bool() {
            fault!(offset, "{key} is a switch; write true or false, without quotes");
        }
        return Ok(vec![format!("--{key}").into()]);
    }
    let word = |text: String| {
        // With `=`, a value may start with a dash.
        let mut word = OsString::from(format!("--{key}="));
        word.push(if key == "output" { out.join(text).into_os_string() } else { text.into() });
        word
    };
    Ok(values(option, value, offset)?.into_iter().map(word).collect())
}

/// Converts the value of the key at `offset` into the values that would be typed for its argument.
fn values(
    argument: &Arg,
    value: &Spanned<DeValue<'_>>,
    offset: usize,
) -> Result<Vec<String>, TextFault> {
    let key = key_of(argument);
    let is_list = matches!(argument.get_action(), ArgAction::Append);
    let items = match value.get_ref() {
        DeValue::Table(table) if key == "label" => return assignments(table, "", offset),
        // An empty list would count as no key, and then `pi` would take every k.
        DeValue::Array(items) if items.is_empty() && key == "at" => {
            fault!(offset, "{key} is empty; give it a value, or leave it out")
        }
        DeValue::Array(items) if is_list => &items[..],
        // Rules and a position may be written as arrays, as they are typed with brackets.
        DeValue::Array(_) if !argument.is_positional() && !["versus", "at"].contains(&key) => {
            fault!(offset, "{key} takes one value; write it as for --{key}, in quotes")
        }
        _ => std::slice::from_ref(value),
    };
    let mut texts = Vec::new();
    for item in items {
        let Some(text) = as_typed(item.get_ref()) else {
            fault!(offset, "{key} takes a number or a text in quotes; correct its value");
        };
        if key == "output" {
            check_output(&text, item.span().start)?;
        }
        texts.push(text);
    }
    Ok(texts)
}

/// Converts a TOML table into `NAME=TEXT` for each of its keys. TOML reads the key `b.y` as a table
/// within the table.
fn assignments(table: &DeTable<'_>, prefix: &str, offset: usize) -> Result<Vec<String>, TextFault> {
    let mut texts = Vec::new();
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::String(text) => texts.push(format!("{name}={text}")),
            DeValue::Table(inner) => texts.extend(assignments(inner, &format!("{name}."), offset)?),
            _ => fault!(offset, "the label {} takes a text; put it in quotes", quoted(&name)),
        }
    }
    Ok(texts)
}

/// A value as it would be typed after its flag. An array is written with its brackets, as rules
/// are.
fn as_typed(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string()
        }
        // The digits are kept as text, as a double would round a large count.
        DeValue::Float(number) => number.as_str().trim_start_matches('+').into(),
        DeValue::Array(items) => {
            let texts =
                items.iter().map(|item| as_typed(item.get_ref())).collect::<Option<Vec<_>>>()?;
            format!("[{}]", texts.join(","))
        }
        DeValue::Boolean(_) | DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

/// Refuses an output that is standard output, or lies outside the output folder. A job file may
/// come from someone else, so it writes only inside the folder that the user names.
fn check_output(name: &str, offset: usize) -> Result<(), TextFault> {
    if name == STREAM {
        fault!(
            offset,
            "a job file cannot write to standard output, which all its jobs share; name a file"
        );
    }
    let descend = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    if Path::new(name).components().try_fold(0, descend).is_none() {
        fault!(offset, "the output '{name}' leaves the output folder; name it relative to --out");
    }
    Ok(())
}
