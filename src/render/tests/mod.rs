//! Figures are read back from their scenes, as a reader would: by their text and their ticks.

mod data;
mod jobs;
mod labels;
mod legibility;
mod marks;
mod reading;
