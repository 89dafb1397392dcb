//! Writes to standard output and standard error. A pipe that its reader has closed, as `head` does,
//! is not an error.

use std::io::{self, BufWriter, Write};

use nimsieve::{Error, Result};
use serde::Serialize;

pub fn print(text: &str) -> Result<()> {
    write_out(|out| out.write_all(text.as_bytes()))
}

/// Prints a value as one line of JSON, which is never held whole.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    write_out(|out| {
        serde_json::to_writer(&mut *out, value)?;
        out.write_all(b"\n")
    })
}

fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()).map_err(Error::Print) {
        Err(error) if error.is_closed_pipe() => Ok(()),
        written => written,
    }
}

/// Prints to standard error. A failure is ignored, as there is nowhere left to report it.
pub fn print_to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
