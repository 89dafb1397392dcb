//! Compares files that others made, and nimsieve itself, with the mathematics.

pub(crate) mod heatmap;
pub(crate) mod identity;
pub(crate) mod selftest;
pub(crate) mod subject;
pub(crate) mod survey;
pub(crate) mod terms;
mod view;

/// The outcome of a comparison, in lines for people.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the file is right.
    pub agrees: bool,
    /// What was compared, and the first faults.
    pub lines: Vec<String>,
}

impl Verdict {
    fn agrees(line: String) -> Self {
        let lines = vec![line];
        Self {
            agrees: true,
            lines,
        }
    }

    fn differs(line: String) -> Self {
        let lines = vec![line];
        Self {
            agrees: false,
            lines,
        }
    }

    fn and(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }
}
