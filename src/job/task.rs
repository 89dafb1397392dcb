//! What every kind of job provides, and what it is given to run.

use std::io::Write;
use std::path::PathBuf;

use super::Report;
use super::memory::Memory;
use super::output::{Format, Output};
use crate::error::Result;
use crate::progress::Progress;

pub(super) trait Task: Sync {
    fn name(&self) -> String;

    fn outputs(&self) -> Vec<PathBuf>;

    /// The formats that it can write.
    fn formats(&self) -> &'static [Format];

    /// Refuses options that are past a limit or make no sense together.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// An estimate of the peak memory, for a valid task.
    fn estimate(&self) -> u64;

    /// An option with which the task would take at most `bytes`.
    fn smaller(&self, _bytes: u64) -> Option<String> {
        None
    }

    fn execute(&self, context: &mut Context<'_>, stream: &mut (dyn Write + Send))
    -> Result<Report>;
}

pub(super) struct Context<'a> {
    /// The files being written. Those still here at the end are given their names.
    pub outputs: Vec<Output>,
    pub memory: Memory,
    pub progress: &'a dyn Progress,
}

impl Context<'_> {
    pub fn outputs_in(&self, formats: &[Format]) -> impl Iterator<Item = &Output> {
        self.outputs
            .iter()
            .filter(|output| formats.contains(&output.format))
    }

    /// Writes some bytes to each output in a format. They are made only if there is one.
    pub fn write(&self, format: Format, pieces: impl FnOnce() -> Vec<Vec<u8>>) -> Result<()> {
        let outputs: Vec<_> = self
            .outputs
            .iter()
            .filter(|output| output.format == format)
            .collect();
        if outputs.is_empty() {
            return Ok(());
        }
        for piece in pieces() {
            outputs
                .iter()
                .try_for_each(|output| output.write(|mut file| file.write_all(&piece)))?;
        }
        Ok(())
    }
}
