//! Progress bars, one for each running job. They are the library's [`Progress`], drawn by
//! indicatif.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use nimsieve::Progress;
use nimsieve::job::Job;

use super::streams::print_to_stderr;

const TEMPLATE: &str = "{prefix:24!} {msg:9} {wide_bar:.cyan/blue} {percent:>3}%  ETA {eta:4}";

#[derive(Clone)]
pub struct Bars {
    all: MultiProgress,
    /// How many bars are alive.
    count: Arc<AtomicUsize>,
}

impl Bars {
    /// Bars that are shown on standard error, if that is a terminal.
    pub fn on_terminal() -> Self {
        Self::drawn_on(ProgressDrawTarget::stderr())
    }

    pub fn hidden() -> Self {
        Self::drawn_on(ProgressDrawTarget::hidden())
    }

    fn drawn_on(target: ProgressDrawTarget) -> Self {
        Self { all: MultiProgress::with_draw_target(target), count: Arc::default() }
    }

    /// Adds a bar for a job. A job that streams to the terminal gets a hidden one, as its output
    /// and the bar would be mixed up.
    pub fn watch(&self, job: &Job) -> Bar {
        if job.streams().is_some() && io::stdout().is_terminal() {
            return Bar { bar: ProgressBar::hidden(), counted_in: None };
        }
        self.count.fetch_add(1, Relaxed);
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = self.all.add(ProgressBar::new(1).with_style(style).with_prefix(job.name()));
        Bar { bar, counted_in: Some(self.count.clone()) }
    }

    /// Takes the bars off the terminal for good.
    pub fn hide_after_signal(&self) {
        if !self.all.is_hidden() && self.count.load(Relaxed) > 0 {
            // indicatif leaves the cursor at the end of a full line, so an echoed ^C wraps to the
            // next. A blank is printed so that it wraps without an echo too. That line is then
            // erased.
            print_to_stderr(" \r\x1b[2K\x1b[A");
        }
        let _ = self.all.clear();
        self.all.set_draw_target(ProgressDrawTarget::hidden());
    }
}

pub struct Bar {
    bar: ProgressBar,
    counted_in: Option<Arc<AtomicUsize>>,
}

impl Progress for Bar {
    fn begin(&self, stage: &str, total: u64) {
        self.bar.set_message(stage.to_owned());
        self.bar.set_length(total);
        self.bar.reset();
    }

    fn advance(&self, units: u64) {
        self.bar.inc(units);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(count) = &self.counted_in {
            count.fetch_sub(1, Relaxed);
        }
        self.bar.finish_and_clear();
    }
}
