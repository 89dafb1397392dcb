//! The commands. Each has its own flags, checks its job, and does the work.
//!
//! A module here declares a [`Command`], which reads what was typed into the job's public struct.
//! It implements `Request` for that struct, which checks it into a private `Task`. The options that
//! several commands share are left to their owners in [`options`](super::options).
//!
//! [`seq`], [`pi`] and [`zeros`] all stream the terms of a sequence, which the [`driver`] does.

mod board;
mod check;
mod driver;
mod heatmaps;
mod pi;
mod seq;
pub(super) mod verify;
mod zeros;

use super::flags::command::Command;

/// The commands that make tables and pictures. A job file may hold these.
pub const MAKERS: &[Command] = &[
    heatmaps::grid::COMMAND,
    seq::COMMAND,
    pi::COMMAND,
    zeros::COMMAND,
    heatmaps::gallery::COMMAND,
    board::COMMAND,
];

/// The command that checks a file.
pub const CHECK: Command = check::COMMAND;
