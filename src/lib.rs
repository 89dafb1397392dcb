//! Exact, fast values, tables and pictures for two families of OEIS sequences.
//!
//! - [`nimhof`]: the Sprague-Grundy values and losing positions of NimHof games, such as A307296.
//! - [`mancala`]: the self-referential sieve A130747, the places f(k) of its 1s, k²/f(k) → π, the
//!   boards of Mancala solitaire, and Flavius's sieve with its family.
//! - [`oeis`]: the catalogue, and any of these as a sequence.
//! - [`job`]: everything that the `nimsieve` command does, job files and the main job too. A job
//!   returns its results as a value, and writes files or gives a [`Figure`].
//! - [`render`]: the colours, sizes and panels that a job's pictures can have.
//!
//! # Values
//!
//! ```
//! use nimsieve::nimhof::{Grid, Size};
//! use nimsieve::{mancala, oeis};
//!
//! let grid = Grid::compute(&oeis::game("A307296")?, Size::square(100)?);
//! assert_eq!(grid.get(5, 3), Some(1));
//! assert_eq!(mancala::sieve(1_000_000..=1_000_000)?[0].term, 83_334);
//! assert_eq!(mancala::f(10_000)?, 31_833_630);
//! # Ok::<(), nimsieve::Error>(())
//! ```
//!
//! # Losing positions
//!
//! ```
//! let wythoff = nimsieve::oeis::game("wythoff")?;
//! let zeros = nimsieve::nimhof::Zeros::new(&wythoff, 1_000_000)?;
//! let pair = zeros.pairs().nth(100).unwrap();
//! assert_eq!((pair.x, pair.y), (161, 261));
//! # Ok::<(), nimsieve::Error>(())
//! ```
//!
//! # A figure
//!
//! ```
//! use nimsieve::job::{GridJob, Job};
//!
//! let mut grid = GridJob::new("(1,2)-GDWN".parse()?);
//! grid.size = Some("100".parse()?);
//! grid.paper.width = Some("8.4cm".parse()?);
//! let mut pdf = Vec::new();
//! Job::from(grid).draw(&())?.write(nimsieve::Format::Pdf, &mut pdf)?;
//! assert!(pdf.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A check
//!
//! ```
//! use nimsieve::job::CheckJob;
//! use nimsieve::job::outcome::Conclusion;
//!
//! let check = CheckJob::of_bytes("b002491.txt", "1 1\n2 2\n3 4\n4 7\n");
//! let verdict = check.run(&mut std::io::sink(), &())?.outcome;
//! assert_eq!(verdict.conclusion, Conclusion::Wrong);
//! assert_eq!(verdict.faults[0].expected.as_deref(), Some("6"));
//! # Ok::<(), nimsieve::Error>(())
//! ```
//!
//! # Features and threads
//!
//! The default feature `cli` builds the command; a library needs none of it.
//! Work runs on rayon's current thread pool. No result depends on the threads or on the CPU.

#![forbid(unsafe_code)]

mod check;
mod count;
mod error;
mod format;
pub mod job;
pub mod mancala;
mod names;
pub mod nimhof;
pub mod oeis;
mod progress;
mod read;
pub mod render;
#[cfg(test)]
mod seeded;
mod selftest;
mod vector;

pub use count::parse_count;
pub use error::{Error, Refusal, Result};
pub use format::{Figure, Format};
/// The pixels of a [`Figure`] or of a heatmap, from the `image` crate.
pub use image::RgbImage;
pub use progress::Progress;
