//! The pipeline: computing runs beside encoding and writing.

use crate::error::Result;

/// Hands each item of a stream to `consume` while the next is being produced.
pub(super) fn overlap<T: Send>(
    mut produce: impl FnMut() -> Option<T> + Send,
    mut consume: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    // Inside the pool, a join does not wake a thread for each item.
    rayon::scope(|_| {
        let mut next = produce();
        while let Some(item) = next {
            let consumed;
            (consumed, next) = rayon::join(|| consume(item), &mut produce);
            consumed?;
        }
        Ok(())
    })
}
