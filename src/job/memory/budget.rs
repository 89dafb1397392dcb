//! The one budget of memory, which all running work shares.
//!
//! A job reserves a [`Share`] as large as its estimate before it starts, and waits if others hold
//! too much. While it runs it reports what it really holds, and is stopped with an error before the
//! allocator would abort the process.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::system_memory;
use crate::count::size_text;
use crate::error::{Result, refuse};

/// The largest budget on any machine. A job that needs more is most likely a mistake.
const MAX_BYTES: u64 = 16 << 30;
/// What any job takes besides its estimate: buffers, fonts, and the allocator's slack.
pub(in crate::job) const OVERHEAD_BYTES: u64 = 12 << 20;
/// The margin that is left of what the system allows, as a divisor. A scan grows by a sixteenth
/// before it next reports what it holds, and the allocator wastes about as much.
const MARGIN_PARTS: u64 = 8;

pub(in crate::job) struct Budget {
    pub bytes: u64,
    /// The words that end a message about `bytes`, and say what sets that limit.
    source: &'static str,
    reserved: Mutex<u64>,
    /// The condition that is signalled when a share is given back.
    returned: Condvar,
}

impl Budget {
    /// A budget of all the memory that is available now.
    pub fn available() -> Self {
        // The pool's threads reserve their heaps on first use, which must be before we measure.
        rayon::broadcast(|_| std::hint::black_box(Box::new(0u8)));
        let with_margin = |(bytes, source)| (bytes - bytes / MARGIN_PARTS, source);
        let of_system = system_memory::least_limit().map(with_margin);
        let (bytes, source) = of_system.into_iter().fold((MAX_BYTES, "is the limit"), Ord::min);
        Self { bytes, source, reserved: Mutex::new(0), returned: Condvar::new() }
    }

    /// The message that says why `bytes` of memory are not available.
    pub fn shortfall(&self, bytes: u64) -> String {
        let [needed, available] = [bytes, self.bytes].map(size_text);
        format!("this needs about {needed} of memory, past the {available} that {}", self.source)
    }

    /// Reserves `bytes`, and waits until other work has left that many. `bytes` must be within the
    /// budget.
    pub fn reserve(&self, bytes: u64) -> Share<'_> {
        let waited =
            self.returned.wait_while(self.reserved(), |reserved| *reserved + bytes > self.bytes);
        *waited.unwrap_or_else(PoisonError::into_inner) += bytes;
        Share { budget: self, bytes: bytes.into() }
    }

    fn reserved(&self) -> MutexGuard<'_, u64> {
        self.reserved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The memory that some work has reserved. Dropping the share gives the memory back.
pub(in crate::job) struct Share<'a> {
    budget: &'a Budget,
    bytes: AtomicU64,
}

impl Share<'_> {
    /// Grows the share to cover the bytes that the work now holds, or fails if the budget has no
    /// more.
    pub fn cover(&self, held_bytes: u64) -> Result<()> {
        let mut reserved = self.budget.reserved();
        let needed = held_bytes.saturating_add(OVERHEAD_BYTES);
        let more = needed.saturating_sub(self.bytes.load(Relaxed));
        if more > self.budget.bytes - *reserved {
            let cause = self.budget.shortfall(reserved.saturating_add(more));
            refuse!("{cause}; allow more memory, or ask for less");
        }
        *reserved += more;
        self.bytes.fetch_add(more, Relaxed);
        Ok(())
    }

    /// Gives back all of the share but `kept_bytes`.
    pub fn shrink_to(&mut self, kept_bytes: u64) {
        let bytes = self.bytes.get_mut();
        *self.budget.reserved() -= *bytes - kept_bytes;
        *bytes = kept_bytes;
        self.budget.returned.notify_all();
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
