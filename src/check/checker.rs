//! What goes into the check of one file.

use super::Allowance;
use super::commands::OwnCommands;
use super::options::{Options, Strictness};
use crate::oeis::Sequence;
use crate::read::Source;
use crate::read::naming::{Clues, FileName};

/// One file, and all that its check needs.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub source: Source<'a>,
    pub file_name: FileName<'a>,
    pub options: &'a Options,
    pub strictness: Strictness,
    pub allowance: &'a Allowance<'a>,
    pub commands: &'a dyn OwnCommands,
}

impl<'a> Checker<'a> {
    /// The clues of a file that has no words but its name. `own` is the subject that it records.
    pub(super) fn clues(&self, own: Option<Sequence>) -> Clues<'a, Sequence> {
        Clues { file_name: self.file_name, own, implied: &[], opening: &[] }
    }
}
