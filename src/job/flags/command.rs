//! A command that makes a job. Each module in [`commands`](crate::job::commands) declares one.

use super::parameter::Parameter;
use super::settings::Settings;
use crate::error::Refusal;
use crate::job::requests::any::Job;

/// A command of the binary, which is also a kind of table in a job file.
#[derive(Debug)]
pub struct Command {
    /// As it is typed.
    pub name: &'static str,
    /// One sentence.
    pub about: &'static str,
    /// What its help ends with.
    pub examples: &'static str,
    /// Its argument and its options.
    pub parameters: fn() -> Vec<Parameter>,
    /// Reads what was typed for them. The job is not checked yet.
    pub read: fn(&Settings<'_>) -> Result<Job, Refusal>,
}
