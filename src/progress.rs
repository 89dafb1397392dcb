//! How a job reports its progress. The caller supplies the listener; the command's draws bars.

/// A listener to one job's progress. `()` listens to nothing.
pub trait Progress: Sync {
    /// A stage of `total` units begins, and the one before it is over.
    fn begin(&self, stage: &str, total: u64);

    /// Some more units of the current stage are done.
    fn advance(&self, units: u64);
}

impl Progress for () {
    fn begin(&self, _stage: &str, _total: u64) {}

    fn advance(&self, _units: u64) {}
}
