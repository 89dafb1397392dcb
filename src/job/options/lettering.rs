//! The words and the font of every figure: `--title`, `--label`, `--font`, and the limits on a
//! user's text.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::outputs::OutputPlan;
use crate::error::{Refusal, refuse};
use crate::format::Format;
use crate::job::arguments::files::Files;
use crate::job::arguments::record::first_given;
use crate::job::arguments::values::assignment;
use crate::names;
use crate::render::figure::label::Label;
use crate::render::figure::typeface::Undrawable;
use crate::render::{Font, Lettering};

/// The most characters in a title or a label. A longer text is a caption, and belongs in the
/// article.
const MAX_TEXT_CHARS: usize = 200;

/// The words and the font of a figure, where they are not to be the usual ones.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(next_help_heading = "Words and font")]
#[non_exhaustive]
pub struct LetteringOptions {
    /// Replace the figure's title. An empty text leaves it out, and $b_n - a_n$ is a formula.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Replace a label: x, y, value (the colour bar), a, b, ... (a panel's heading), or a legend's
    /// entry by its name. An empty text removes it.
    #[arg(long = "label", value_name = "NAME=TEXT", value_parser = assignment)]
    #[serde(serialize_with = "assignments")]
    pub labels: Vec<(String, String)>,
    /// A TrueType or OpenType font for the text, and then its italic for the variables. Default:
    /// DejaVu Sans.
    #[arg(long = "font", value_name = "FILE[,ITALIC]", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Files::in_working_folder().font_parser())]
    pub fonts: Vec<Font>,
}

fn assignments<S: Serializer>(labels: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(
        labels.iter().map(|(name, text)| format!("{}={text}", name.trim().to_lowercase())),
    )
}

impl LetteringOptions {
    /// The files that were read for the options.
    pub(in crate::job) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.fonts.iter().flat_map(|font| font.paths.clone())
    }

    /// Checks the options. `label_names` are the names of the labels that the figure has.
    pub(super) fn check(
        &self,
        label_names: &[String],
        outputs: &OutputPlan,
    ) -> Result<Lettering, Refusal> {
        outputs.refuse_without_picture(first_given(self))?;
        let font = self.checked_font(outputs)?;
        let lettering = Lettering { title: self.title.clone(), labels: self.labels.clone(), font };
        let mut replaced = Vec::new();
        for (typed, text) in &self.labels {
            let known = label_names.iter().map(|name| (name.as_str(), name));
            let name = names::parse(typed, "a label of this figure", known).map_err(|error| {
                Refusal { unusable: vec![format!("label={typed}")], ..error.about("label") }
            })?;
            if replaced.contains(&name) {
                refuse!("label" => "--label sets {name} twice; set it once");
            }
            replaced.push(name);
            check_text("label", text, &lettering, outputs)?;
        }
        if let Some(title) = &self.title {
            check_text("title", title, &lettering, outputs)?;
        }
        Ok(lettering)
    }

    fn checked_font(&self, outputs: &OutputPlan) -> Result<Option<Font>, Refusal> {
        let font = match &self.fonts[..] {
            [] => return Ok(None),
            [font] => font.clone(),
            [upright, italic] if upright.italic().or(italic.italic()).is_none() => {
                upright.clone().with_italic_from(italic)
            }
            _ => {
                refuse!("font" => "--font has too many files; give the upright font, and at most its italic")
            }
        };
        for file in font.files().filter(|_| outputs.has(Format::Pdf)) {
            file.require_embeddable().map_err(|error| error.about("font"))?;
        }
        Ok(Some(font))
    }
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
