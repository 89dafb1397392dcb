//! Tests of what users receive: the public library, and the binary in a temporary folder.

mod batches;
mod boards;
mod catalogue;
mod checking_advice;
mod checking_corpus;
mod checking_options;
mod checking_pictures;
mod checking_reports;
mod checking_terms;
mod distances;
#[cfg(unix)]
mod docs;
mod entries;
#[cfg(target_os = "linux")]
mod faults;
mod figures;
mod flavius;
mod fonts;
mod json;
mod labels;
mod latex;
mod library;
mod main_job;
#[cfg(unix)]
mod pipes;
mod published;
mod queens_and_knights;
mod refusals;
mod round_trips;
mod shapes;
mod spirals;
mod stored;
mod support;
mod tables;
mod versus;
mod views;
mod winning_moves;
