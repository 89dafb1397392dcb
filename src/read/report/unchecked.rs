//! The outputs of nimsieve that `check` does not compare, each with the reason and what to do
//! instead. docs/checking.md has the same list.

use serde_json::Value;

use crate::format::latex::BLOCK_COMMENT;
use crate::read::preamble::Preamble;

/// A kind of output that `check` does not compare.
#[derive(Clone, Copy)]
pub(crate) enum UncheckedOutput {
    Figure,
    Typeset,
    Summary,
    NoPeriod,
    NoTerms,
    SeveralJobs,
    AboutNimsieve,
}

impl UncheckedOutput {
    /// The message with which the output is refused.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Figure => {
                "it is a plot or a figure, or a comparison, or reduced or highlighted, and such a picture is not checked; an exact check needs a bare heatmap as PNG, or a table"
            }
            Self::Typeset => {
                "it is a table that nimsieve typeset for a paper, and such a table is not checked; check what the same command prints, or its .csv"
            }
            Self::Summary => {
                "it is the summary of a grid or of a comparison, which is not checked, as it does not give the size; check what --json prints"
            }
            Self::NoPeriod => {
                "it says that no period was observed, which is not checked, as it does not name the line; check what --json prints"
            }
            Self::NoTerms => {
                "it says only which terms were asked for, and is not checked, as it does not hold them; check a file that has the terms"
            }
            Self::SeveralJobs => {
                "it holds the results of a batch or a gallery, which are not checked together; check the files, or the results of each job alone"
            }
            Self::AboutNimsieve => {
                "it is about nimsieve itself, and is not checked, as it holds no terms or values; give a table, a report or a picture"
            }
        }
    }

    /// Recognises an SVG or a PDF from a file's first bytes.
    pub fn of_signature(start: &[u8]) -> Option<Self> {
        let signatures: [&[u8]; 3] = [b"%PDF-", b"<?xml", b"<svg"];
        signatures.iter().any(|signature| start.starts_with(signature)).then_some(Self::Figure)
    }

    /// Recognises a table that is cut into blocks for LaTeX. Its first block alone might look like
    /// another table, so it is never tried as one.
    pub fn of_latex(preamble: &Preamble) -> Option<Self> {
        preamble.lines.iter().any(|line| line.text.contains(BLOCK_COMMENT)).then_some(Self::Typeset)
    }

    /// Recognises an unchecked output in the results of `--json`.
    pub fn of_json(results: &Value) -> Option<Self> {
        match results["command"].as_str()? {
            "seq" => Some(Self::NoTerms),
            "main" | "run" | "gallery" => Some(Self::SeveralJobs),
            "list" | "verify" | "check" => Some(Self::AboutNimsieve),
            _ => None,
        }
    }

    /// Recognises an unchecked output from the first lines of a text.
    pub fn of_text(preamble: &Preamble) -> Option<Self> {
        /// The starts of lines that only `list`, `verify`, `check`, `run --example`, the help and
        /// the completion scripts print.
        const ABOUT_NIMSIEVE: [&str; 12] = [
            "entry    offset",
            "ok      A",
            "agrees with ",
            "differs from ",
            "does not confirm ",
            "it was read as ",
            "[[pi]]",
            "Usage: nimsieve",
            "_nimsieve() {",
            "function __fish_nimsieve",
            "Register-ArgumentCompleter",
            "set edit:completion",
        ];
        let lines = || preamble.lines.iter().map(|line| line.text.trim());
        let has = |start: &str| lines().any(|line| line.starts_with(start));
        let is_title_of_job = |line: &str| line.contains(" (line ") && line.ends_with(')');
        if ABOUT_NIMSIEVE.into_iter().any(has) {
            Some(Self::AboutNimsieve)
        } else if has("done in ") || lines().any(is_title_of_job) {
            Some(Self::SeveralJobs)
        } else if (has("max ") && has("sum ") && !has("value ")) || has("zeros differing ") {
            Some(Self::Summary)
        } else if lines().next() == Some("k") {
            Some(Self::NoTerms)
        } else if has("No period is observed") && !has("Observed in") {
            Some(Self::NoPeriod)
        } else {
            None
        }
    }
}
