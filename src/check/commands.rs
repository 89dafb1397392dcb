//! What a check needs of nimsieve's own commands. `job` has the commands, and implements the trait.

use serde_json::Value;

use super::Allowance;
use super::picture::provenance::Provenance;
use super::report::command::Report;
use crate::read::Unreadable;
use crate::read::picture::PngInfo;

pub(crate) trait OwnCommands {
    /// Runs the command of a report, and returns what it prints with `--json`. The work counts
    /// against the allowance.
    fn results(&self, report: &Report, allowance: &Allowance<'_>) -> Result<Value, Unreadable>;

    /// How a picture was drawn, if it records a command. A picture that records anything but a bare
    /// heatmap is refused.
    fn provenance(&self, picture: &PngInfo) -> Result<Option<Provenance>, Unreadable>;
}
