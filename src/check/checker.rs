//! What goes into the check of one file.

use super::Allowance;
use super::commands::OwnCommands;
use super::declaration::Declaration;
use crate::read::Source;

/// One file, and all that its check needs.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub source: Source<'a>,
    pub declaration: &'a Declaration<'a>,
    pub allowance: &'a Allowance<'a>,
    pub commands: &'a dyn OwnCommands,
}
