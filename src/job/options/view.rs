//! The flags by which `seq` and `check` pick a view of a game, such as `--row` or `--upper`.

use std::ops::RangeInclusive;

use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::job::flags::flag::{self, Flag, set, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::nimhof::Line;
use crate::oeis::View;

#[derive(Default)]
pub(in crate::job) struct ChosenView {
    /// The view, which for a range of lines is the first line.
    pub view: Option<View>,
    /// The number of the last line, if a range of several was typed.
    pub last_number: Option<u32>,
    value: Option<u32>,
}

const FLAGS: &[Flag<ChosenView>] = &[
    Flag {
        name: "row",
        takes: Takes::One("Y"),
        help: "The game's row T(n,Y)",
        read: |chosen, value| chosen.choose_lines(Line::Row, value.range()?),
        write: |chosen| chosen.number_of("row"),
    },
    Flag {
        name: "column",
        takes: Takes::One("X"),
        help: "Its column T(X,n)",
        read: |chosen, value| chosen.choose_lines(Line::Column, value.range()?),
        write: |chosen| chosen.number_of("column"),
    },
    Flag {
        name: "diagonal",
        takes: Takes::Nothing,
        help: "Its diagonal T(n,n)",
        read: |chosen, _| chosen.choose(View::Line(Line::Diagonal)),
        write: |chosen| switch(chosen.is("diagonal")),
    },
    Flag {
        name: "triangle",
        takes: Takes::Nothing,
        help: "Its triangle T(x,0), ..., T(x,x) for x = 0, 1, ...",
        read: |chosen, _| chosen.choose(View::Triangle),
        write: |chosen| switch(chosen.is("triangle")),
    },
    Flag {
        name: "zeros",
        takes: Takes::Nothing,
        help: "Its losing positions: y by x, or x by y if a rule raises x",
        read: |chosen, _| chosen.choose(View::Places(0)),
        write: |chosen| switch(chosen.is("zeros")),
    },
    Flag {
        name: "lower",
        takes: Takes::Nothing,
        help: "The smaller pile a_n of its n-th losing position with x <= y, from n = 0",
        read: |chosen, _| chosen.choose(View::Lower(0)),
        write: |chosen| switch(chosen.is("lower")),
    },
    Flag {
        name: "upper",
        takes: Takes::Nothing,
        help: "The larger pile b_n of that position",
        read: |chosen, _| chosen.choose(View::Upper(0)),
        write: |chosen| switch(chosen.is("upper")),
    },
    Flag {
        name: "value",
        takes: Takes::One("G"),
        help: "With --zeros, --lower or --upper: the cells with this value instead, up to 255",
        read: |chosen, value| set(&mut chosen.value, value.small_count()?),
        write: |chosen| text(chosen.value.filter(|&value| value > 0)),
    },
];

impl ChosenView {
    fn choose(&mut self, view: View) -> Result<()> {
        match self.view.replace(view) {
            Some(earlier) => {
                refuse!("--{} and --{} are two views; choose one", earlier.word(), view.word())
            }
            None => Ok(()),
        }
    }

    fn choose_lines(&mut self, line: fn(u32) -> Line, numbers: RangeInclusive<u32>) -> Result<()> {
        let (first, last) = numbers.into_inner();
        self.last_number = (last > first).then_some(last);
        self.choose(View::Line(line(first)))
    }

    fn is(&self, word: &str) -> bool {
        self.view.is_some_and(|view| view.word() == word)
    }

    /// The number of the line, if the view is a line of the kind `word`.
    fn number_of(&self, word: &str) -> Option<String> {
        let View::Line(line) = self.view.filter(|_| self.is(word))? else { return None };
        text(line.number())
    }
}

pub(in crate::job) fn parameters() -> Vec<Parameter> {
    flag::describe(FLAGS, Some("Views of a game"))
}

pub(in crate::job) fn read(settings: &Settings<'_>) -> Result<ChosenView, Refusal> {
    let mut chosen = ChosenView::default();
    flag::read(FLAGS, settings, &mut chosen)?;
    match (chosen.value, chosen.view.as_mut().and_then(View::value_mut)) {
        (Some(value), Some(sought)) => *sought = value,
        (Some(_), None) => {
            refuse!("value" => "--value says which positions are listed; name a game, and add --zeros, --lower or --upper")
        }
        (None, _) => {}
    }
    Ok(chosen)
}

pub(in crate::job) fn record(mut view: View, command: &mut RecordedCommand) {
    let value = view.value_mut().copied();
    flag::record(FLAGS, &ChosenView { view: Some(view), last_number: None, value }, command);
}
