//! What a check needs of nimsieve's own commands. `job` has the commands, and implements the trait.

use super::Allowance;
use crate::oeis::Sequence;
use crate::read::Unreadable;
use crate::read::picture::PngInfo;
use crate::read::provenance::Provenance;
use crate::read::report::ReportedCommand;

/// How a command prints its results.
#[derive(Clone, Copy)]
pub(crate) enum ReportForm {
    Text,
    Json,
}

pub(crate) trait OwnCommands {
    /// Runs a command for a sequence or a game, and returns what it prints. The work counts against
    /// the allowance.
    fn print(
        &self,
        sequence: &Sequence,
        command: ReportedCommand,
        form: ReportForm,
        allowance: &Allowance<'_>,
    ) -> Result<String, Unreadable>;

    /// How a picture was drawn, if it records a command. A picture that records anything but a bare
    /// heatmap is refused.
    fn provenance(&self, picture: &PngInfo) -> Result<Option<Provenance>, Unreadable>;
}
