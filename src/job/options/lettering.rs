//! The words and the font of every figure: `--title`, `--label`, `--font`, and the limits on a
//! user's text. [`heatmap`](super::heatmap) and [`plot`](super::plot) call this module as part of
//! their work.

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::outputs::OutputPlan;
use crate::error::{Refusal, refuse};
use crate::format::Format;
use crate::format::metadata::RecordedCommand;
use crate::job::flags::flag::{self, Flag, push, set, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::names;
use crate::render::figure::label::Label;
use crate::render::figure::typeface::Undrawable;
use crate::render::{Font, Lettering};

/// The most characters in a title or a label. A longer text is a caption, and belongs in the
/// article.
const MAX_TEXT_CHARS: usize = 200;

/// The flag of the title. The released jobs hold their title beside their [`Lettering`].
pub(super) const TITLE: &[Flag<Option<String>>] = &[Flag {
    name: "title",
    takes: Takes::Text("TEXT"),
    help: "Replace the figure's title; \"\" leaves it out, and $b_n - \\phi a_n$ is a formula",
    read: |title, value| set(title, value.text()?.to_owned()),
    write: Clone::clone,
}];

/// The flag of the labels. It is recorded once for each label.
const LABEL: Flag<Lettering> = Flag {
    name: "label",
    takes: Takes::Assignments,
    help: "Replace a label: x, y, value (the colour bar), a, b, ... (a panel's heading), or a legend's entry by its name; no TEXT removes it",
    read: |lettering, value| push(&mut lettering.labels, value.assignment()?),
    write: |lettering| switch(!lettering.labels.is_empty()),
};

const FONT: Flag<Lettering> = Flag {
    name: "font",
    takes: Takes::Repeated("FILE[,ITALIC]"),
    help: "A TrueType or OpenType font for the text, and its italic for the variables [default: DejaVu Sans]",
    read: |lettering, value| {
        for file in value.split_paths() {
            lettering.font = Some(file.font(lettering.font.take())?);
        }
        Ok(())
    },
    write: |lettering| text(lettering.font.as_ref()),
};

const FLAGS: &[Flag<Lettering>] = &[LABEL, FONT];

pub(super) fn parameters() -> Vec<Parameter> {
    let heading = Some("Words and font");
    [flag::describe(TITLE, heading), flag::describe(FLAGS, heading)].concat()
}

pub(super) fn read(settings: &Settings<'_>) -> Result<Lettering, Refusal> {
    let mut lettering = Lettering::default();
    flag::read(FLAGS, settings, &mut lettering)?;
    Ok(lettering)
}

pub(super) fn record(lettering: &Lettering, command: &mut RecordedCommand) {
    for (name, text) in &lettering.labels {
        command.push("--label");
        command.push(format!("{}={text}", name.trim().to_lowercase()));
    }
    flag::record(&[FONT], lettering, command);
}

/// Checks the title, the labels and the font of a figure. `label_names` are the names of the labels
/// that the figure has.
pub(super) fn check(
    lettering: &Lettering,
    title: Option<&str>,
    label_names: &[String],
    outputs: &OutputPlan,
) -> Result<(), Refusal> {
    outputs
        .refuse_without_picture(title.and(Some("title")).or(flag::first_given(FLAGS, lettering)))?;
    for file in lettering.font.iter().flat_map(Font::files).filter(|_| outputs.has(Format::Pdf)) {
        file.require_embeddable().map_err(|error| error.about("font"))?;
    }
    let mut replaced = Vec::new();
    for (typed, text) in &lettering.labels {
        let known = label_names.iter().map(|name| (name.as_str(), name));
        let name = names::parse(typed, "a label of this figure", known)
            .map_err(|error| error.about("label"))?;
        if replaced.contains(&name) {
            refuse!("label" => "--label sets {name} twice; set it once");
        }
        replaced.push(name);
        check_text("label", text, lettering, outputs)?;
    }
    title.map_or(Ok(()), |title| check_text("title", title, lettering, outputs))
}

fn check_text(
    option: &'static str,
    text: &str,
    lettering: &Lettering,
    outputs: &OutputPlan,
) -> Result<(), Refusal> {
    if text.nfc().count() > MAX_TEXT_CHARS {
        refuse!(option => "--{option} is too long; use at most {MAX_TEXT_CHARS} characters");
    }
    // An SVG cannot hold most control characters, nor U+FFFE and U+FFFF.
    if text.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        refuse!(option => "--{option} has a line break or a control character; type one line, which is wrapped to fit");
    }
    // The text of an SVG is typeset by its viewer. A figure in memory may become any format.
    let is_set_here =
        outputs.returns_figure || outputs.has(Format::Png) || outputs.has(Format::Pdf);
    let Some((c, cause)) =
        lettering.typeface().undrawable(&Label::new(text)).filter(|_| is_set_here)
    else {
        return Ok(());
    };
    let character = match c.script() {
        Script::Common | Script::Inherited | Script::Unknown => format!("'{c}'"),
        script => format!("'{c}' of the {} script", script.full_name()),
    };
    match cause {
        Undrawable::Missing => {
            refuse!(option => "--{option} has {character}, which the fonts lack; give a --font that has it, or write an .svg, which keeps any text")
        }
        Undrawable::NeedsShaping => {
            refuse!(option => "--{option} has {character}, which runs from right to left and cannot be set here in any font; write an .svg, which keeps any text")
        }
    }
}
