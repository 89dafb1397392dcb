//! The table checker on files that are made here, from the slow twins.

mod layouts;
mod savings;
mod spellings;
mod thresholds;

use clap::{Args, Command, FromArgMatches};

use crate::check::Verdict;
use crate::error::{Error, Result};
use crate::job::CheckJob;
use crate::oeis::Sequence;

/// Checks a file whose name says nothing, with some flags as they are typed.
fn check_with(flags: &str, bytes: impl AsRef<[u8]>, subject: &Sequence) -> Result<Verdict> {
    let parser = CheckJob::augment_args(Command::new("check")).no_binary_name(true);
    let matches = parser.try_get_matches_from(flags.split_whitespace()).unwrap();
    let typed = CheckJob::from_arg_matches(&matches).unwrap();
    let job = CheckJob {
        file: "data".into(),
        bytes: Some(bytes.as_ref().into()),
        subject: Some(subject.clone()),
        ..typed
    };
    Ok(job.run(&mut std::io::sink(), &())?.outcome)
}

fn check(bytes: impl AsRef<[u8]>, subject: &Sequence) -> Result<Verdict> {
    check_with("", bytes, subject)
}

/// The flags that a check advises. They are empty if it gives no advice.
fn advice(bytes: impl AsRef<[u8]>, subject: &Sequence) -> String {
    match check(bytes, subject) {
        Err(Error::Doubtful { options, .. }) => options,
        _ => String::new(),
    }
}

/// How many places were compared, how many are wrong, and whether the file agrees.
#[track_caller]
fn counts(bytes: impl AsRef<[u8]>, subject: &Sequence) -> (u64, u64, bool) {
    let verdict = check(&bytes, subject)
        .unwrap_or_else(|fault| panic!("{fault:?} in {}", String::from_utf8_lossy(bytes.as_ref())));
    (verdict.compared, verdict.wrong, verdict.agrees)
}

/// The exit status of a check.
fn status(bytes: impl AsRef<[u8]>, subject: &Sequence) -> u8 {
    check(bytes, subject).map_or(2, |verdict| u8::from(!verdict.agrees))
}

/// An array of 32-bit integers. `items` are in the order that `fortran_order` says.
fn array(shape: &str, fortran_order: &str, items: impl IntoIterator<Item = u32>) -> Vec<u8> {
    let header =
        format!("{{'descr': '<u4', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}\n");
    let start = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    start.into_iter().chain(items.into_iter().flat_map(u32::to_le_bytes)).collect()
}
