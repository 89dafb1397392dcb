//! The table `[defaults]`, whose keys go to each job that can use them.
//!
//! A job is first checked with every default that its command knows. Where the check refuses one as
//! [unusable](Refusal::unusable), it is checked again without that one. So no second list says
//! which options suit which jobs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clap::Command;
use toml::de::DeTable;

use super::table::{JobTable, Key, Setting, TextFault, fault, key_of, keys_of, unknown};
use crate::error::{Refusal, quoted};
use crate::job::commands::Job;

/// The name of the table.
pub(super) const NAME: &str = "defaults";

#[derive(Default)]
pub(super) struct Defaults<'a> {
    keys: Vec<Key<'a>>,
    /// The names of the settings that some job has, as a default or as its own, and their keys.
    used: BTreeSet<String>,
    /// Why the first job that refused a setting did so, by the setting's name.
    refused: BTreeMap<String, TextFault>,
}

impl<'a> Defaults<'a> {
    /// Reads the table of a document, which need not have one.
    pub fn of(document: &'a DeTable<'a>, commands: &Command) -> Result<Self, TextFault> {
        let Some((name, value)) = document.get_key_value(NAME) else { return Ok(Self::default()) };
        let Some(table) = value.get_ref().as_table() else {
            fault!(name.span().start, "start the defaults with [{NAME}], in single brackets");
        };
        let arguments = commands.get_subcommands().flat_map(Command::get_arguments);
        let known = BTreeSet::from_iter(arguments.map(key_of));
        let keys = keys_of(table)?;
        if let Some((key, offset, _)) = keys.iter().find(|(key, ..)| !known.contains(&**key)) {
            fault!(*offset, "{}", unknown("key", key, known.into_iter()));
        }
        Ok(Self { keys, ..Self::default() })
    }

    /// The job of the table at a line, with the defaults that `check` accepts. Its outputs are in
    /// `out`.
    pub fn job(
        &mut self,
        table: &JobTable<'_>,
        line: usize,
        out: &Path,
        check: impl Fn(&Job) -> Result<(), Refusal>,
    ) -> Result<Job, TextFault> {
        let own = table.settings(out)?;
        let mut defaults = self.settings_for(table, out);
        let is_overruled = |default: &Setting| {
            own.iter().any(|setting| [&default.key, &default.name].contains(&&setting.name))
        };
        defaults.retain(|default| !is_overruled(default));
        loop {
            let settings = Vec::from_iter(own.iter().chain(&defaults));
            let refusal = match table.job(&settings, out).and_then(|job| check(&job).map(|()| job))
            {
                Ok(job) => {
                    self.used
                        .extend(settings.iter().flat_map(|it| [it.key.clone(), it.name.clone()]));
                    return Ok(job);
                }
                Err(refusal) => refusal,
            };
            let fault = table.fault_of(&refusal);
            let position_of = |name: &String| {
                defaults.iter().position(|default| [&default.key, &default.name].contains(&name))
            };
            let Some(unusable) = refusal.unusable.iter().find_map(position_of) else {
                let is_at_fault = |it: &&Setting| Some(&it.key) == refusal.option.as_ref();
                let Some(default) = defaults.iter().find(is_at_fault) else { return Err(fault) };
                fault!(default.offset, "{} (for the job of line {line})", fault.message);
            };
            let Setting { name, offset, .. } = defaults.remove(unusable);
            self.refused.entry(name).or_insert(TextFault { offset, ..fault });
        }
    }

    /// The defaults that a table's command has a key for, and can read.
    fn settings_for(&mut self, table: &JobTable<'_>, out: &Path) -> Vec<Setting> {
        let mut settings = Vec::new();
        for (key, offset, value) in &self.keys {
            match table.settings_of(key, *offset, value, out) {
                Some(Ok(of_key)) => settings.extend(of_key),
                Some(Err(fault)) => _ = self.refused.entry(key.clone()).or_insert(fault),
                None => {}
            }
        }
        settings
    }

    /// Refuses a default that no job has used, once all jobs are read.
    pub fn require_all_used(&self) -> Result<(), TextFault> {
        let is_unused = |name: &String| !self.used.contains(name);
        if let Some((name, fault)) = self.refused.iter().find(|(name, _)| is_unused(name)) {
            fault!(fault.offset, "no job can use the default {}: {}", quoted(name), fault.message);
        }
        if let Some((key, offset, _)) = self.keys.iter().find(|(key, ..)| is_unused(key)) {
            fault!(
                *offset,
                "no job can use the default {}, as none of their commands has that key; remove it",
                quoted(key)
            );
        }
        Ok(())
    }
}
