//! A command that makes a job. Each module in [`commands`](crate::job::commands) declares one.

use super::parameter::Parameter;
use super::settings::Settings;
use crate::error::Refusal;
use crate::job::requests::any::Job;

/// A command of the binary, which is also a kind of table in a job file.
#[derive(Debug)]
pub struct Command {
    /// The command's name, as it is typed.
    pub name: &'static str,
    /// One sentence that says what the command does.
    pub about: &'static str,
    /// The examples at the end of the command's help.
    pub examples: &'static str,
    /// Returns the command's argument and its options.
    pub parameters: fn() -> Vec<Parameter>,
    /// Reads what was typed for the parameters into a job. The job is not checked yet.
    pub read: fn(&Settings<'_>) -> Result<Job, Refusal>,
}
