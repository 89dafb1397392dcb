//! `--row`, `--column` and `--diagonal`, by which `seq` and `check` pick a line of a game's grid.

use std::ops::RangeInclusive;

use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::job::flags::flag::{self, Flag, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::nimhof::Line;

#[derive(Default)]
pub(in crate::job) struct ChosenLines {
    pub first: Option<Line>,
    /// The number of the last line, if a range of several was typed.
    pub last_number: Option<u32>,
}

const FLAGS: &[Flag<ChosenLines>] = &[
    Flag {
        name: "row",
        takes: Takes::One("Y"),
        help: "The game's row T(n,Y)",
        read: |lines, value| lines.choose(Line::Row, value.range()?),
        write: |lines| text(lines.first.filter(|line| matches!(line, Line::Row(_)))?.number()),
    },
    Flag {
        name: "column",
        takes: Takes::One("X"),
        help: "Its column T(X,n)",
        read: |lines, value| lines.choose(Line::Column, value.range()?),
        write: |lines| text(lines.first.filter(|line| matches!(line, Line::Column(_)))?.number()),
    },
    Flag {
        name: "diagonal",
        takes: Takes::Nothing,
        help: "Its diagonal T(n,n)",
        read: |lines, _| lines.choose(|_| Line::Diagonal, 0..=0),
        write: |lines| switch(lines.first == Some(Line::Diagonal)),
    },
];

impl ChosenLines {
    fn choose(&mut self, line: fn(u32) -> Line, numbers: RangeInclusive<u32>) -> Result<()> {
        let (first, last) = numbers.into_inner();
        if let Some(earlier) = self.first {
            refuse!("--{} and --{} are two views; choose one", earlier.kind(), line(first).kind());
        }
        self.first = Some(line(first));
        self.last_number = (last > first).then_some(last);
        Ok(())
    }
}

pub(in crate::job) fn parameters() -> Vec<Parameter> {
    flag::describe(FLAGS, None)
}

pub(in crate::job) fn read(settings: &Settings<'_>) -> Result<ChosenLines, Refusal> {
    let mut lines = ChosenLines::default();
    flag::read(FLAGS, settings, &mut lines)?;
    Ok(lines)
}

pub(in crate::job) fn record(line: Line, command: &mut RecordedCommand) {
    flag::record(FLAGS, &ChosenLines { first: Some(line), last_number: None }, command);
}
