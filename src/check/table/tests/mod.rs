//! The table checker on files that are made here, from the slow twins.

mod layouts;
mod savings;
mod thresholds;

use crate::check::declaration::{Declaration, Strictness};
use crate::check::{Allowance, Verdict};
use crate::oeis::Sequence;
use crate::read::Unreadable;
use crate::read::preamble::Preamble;

/// Checks a file whose name says nothing.
fn check(bytes: impl AsRef<[u8]>, subject: &Sequence) -> Result<Verdict, Unreadable> {
    let declaration = Declaration {
        file_name: "data",
        subject: Some(subject),
        view: None,
        header: None,
        strictness: Strictness::Lenient,
    };
    let allowance = Allowance::new(&|_| Ok(()), &());
    if bytes.as_ref().starts_with(crate::format::npy::MAGIC) {
        super::check_array(&bytes, &declaration, &allowance)
    } else {
        super::check_text(&bytes, &Preamble::read(&bytes)?, &declaration, &allowance)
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
