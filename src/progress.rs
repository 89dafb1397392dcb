//! How a job reports its progress. The caller supplies the listener; the command's own draws bars.

/// A listener to one job's progress. `()` listens to nothing.
pub trait Progress: Sync {
    /// Reports that a stage of `total` units begins, and that the one before it is over.
    fn begin(&self, stage: &str, total: u64);

    /// Reports that `units` more units of the current stage are done.
    fn advance(&self, units: u64);
}

impl Progress for () {
    fn begin(&self, _stage: &str, _total: u64) {}

    fn advance(&self, _units: u64) {}
}
