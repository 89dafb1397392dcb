//! Progress bars, shown only on a terminal.

use std::io::{self, IsTerminal};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use nimsieve::Progress;
use nimsieve::job::Job;

const TEMPLATE: &str = "{prefix:24!} {msg:9} {wide_bar:.cyan/blue} {percent:>3}%  ETA {eta:4}";

#[derive(Clone)]
pub struct Bars(MultiProgress);

impl Bars {
    pub fn new(quiet: bool) -> Self {
        let target = if quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        Self(MultiProgress::with_draw_target(target))
    }

    /// A job's bar. One that streams to the terminal gets none, as the two would be mixed up.
    pub fn watch(&self, job: &Job) -> Bar {
        if job.streams().is_some() && io::stdout().is_terminal() {
            return Bar(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        Bar(self.0.add(
            ProgressBar::new(1)
                .with_style(style)
                .with_prefix(job.name()),
        ))
    }

    /// Takes the bars off the terminal for good.
    pub fn clear(&self) {
        let _ = self.0.clear();
        self.0.set_draw_target(ProgressDrawTarget::hidden());
    }
}

pub struct Bar(ProgressBar);

impl Progress for Bar {
    fn begin(&self, stage: &str, total: u64) {
        self.0.set_message(stage.to_owned());
        self.0.set_length(total);
        self.0.reset();
    }

    fn advance(&self, units: u64) {
        self.0.inc(units);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
