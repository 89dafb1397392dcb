//! Options as text: on a command line, in a job file, and in the command that a picture records.
//!
//! An option is declared once, as a [`flag::Flag`] in a table beside the code that checks it. The
//! flag has its name, its help, and how to read it into a job and write it back.
//!
//! A [`command::Command`] lists its flags as [`parameter::Parameter`]s. The binary and the parser
//! of job files match what the user typed against those, and collect it in [`settings::Settings`].
//! The command then reads each [`value::Value`] into a job.

pub(super) mod command;
pub(super) mod flag;
pub(super) mod parameter;
pub(super) mod settings;
pub(super) mod value;
