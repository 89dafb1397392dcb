//! The outputs of nimsieve that `check` does not compare, each with the reason and what to do
//! instead.

use serde_json::Value;

use crate::format::latex::BLOCK_COMMENT;
use crate::read::preamble::Preamble;

/// A kind of output that `check` does not compare.
#[derive(Clone, Copy)]
pub(crate) enum UncheckedOutput {
    Figure,
    Typeset,
    Prose,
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
            Self::Prose => {
                "it is a report that nimsieve printed for people, and such text is not checked; check what the same command prints with --json"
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

    /// Recognises one of our LaTeX tables other than terms and pairs. Its first block alone might
    /// look like another table.
    pub fn of_latex(preamble: &Preamble) -> Option<Self> {
        let mut names = preamble.texts().filter_map(|line| line.split_once(BLOCK_COMMENT));
        names.any(|(_, name)| !matches!(name.trim(), "terms" | "pairs")).then_some(Self::Typeset)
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

    /// Recognises a printed report from its first lines. A report that is not recognised is refused
    /// all the same, at its first sentence under a number.
    pub fn of_text(preamble: &Preamble) -> Option<Self> {
        /// A phrase of each report. The last is that of a sieve's empty places.
        const PHRASES: [&str; 10] = [
            ", measured over ",
            "a(n + period) = a(n) + saltus",
            "No period is observed",
            "and beyond  ",
            "winning moves, to:",
            "is a zero: every move loses",
            "whether it is bounded is open",
            "The records of r(k)",
            "zeros differing ",
            " _ ",
        ];
        let lines = || preamble.lines.iter().map(|line| line.text.as_str());
        let is_summary = ["max ", "zeros ", "sum "]
            .iter()
            .all(|word| lines().any(|line| line.starts_with(word)));
        let has_phrase = lines().any(|line| PHRASES.iter().any(|phrase| line.contains(phrase)));
        if lines().next() == Some("k") {
            return Some(Self::NoTerms);
        }
        (is_summary || has_phrase).then_some(Self::Prose)
    }
}
