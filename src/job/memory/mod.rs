//! The memory that jobs may take: what the system has free, and the budget that they share.

pub(super) mod budget;
mod system_memory;
