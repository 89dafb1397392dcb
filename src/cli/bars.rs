//! Progress bars, shown only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use nimsieve::Progress;
use nimsieve::job::Job;

use super::console::tell;

const TEMPLATE: &str = "{prefix:24!} {msg:9} {wide_bar:.cyan/blue} {percent:>3}%  ETA {eta:4}";

#[derive(Clone)]
pub struct Bars {
    all: MultiProgress,
    /// How many there are.
    count: Arc<AtomicUsize>,
}

impl Bars {
    pub fn new(quiet: bool) -> Self {
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        Self { all: MultiProgress::with_draw_target(target), count: Arc::default() }
    }

    /// A job's bar. One that streams to the terminal gets none, as the two would be mixed up.
    pub fn watch(&self, job: &Job) -> Bar {
        if job.streams().is_some() && io::stdout().is_terminal() {
            return Bar(ProgressBar::hidden(), None);
        }
        self.count.fetch_add(1, Relaxed);
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        Bar(
            self.all.add(ProgressBar::new(1).with_style(style).with_prefix(job.name())),
            Some(self.count.clone()),
        )
    }

    /// Takes the bars off the terminal for good.
    pub fn clear(&self) {
        if !self.all.is_hidden() && self.count.load(Relaxed) > 0 {
            // The echo of ^C wraps to the line under the bars. A blank goes there too if there was none.
            tell(" \r\x1b[2K\x1b[A");
        }
        let _ = self.all.clear();
        self.all.set_draw_target(ProgressDrawTarget::hidden());
    }
}

pub struct Bar(ProgressBar, Option<Arc<AtomicUsize>>);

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
        self.1.iter().for_each(|count| _ = count.fetch_sub(1, Relaxed));
        self.0.finish_and_clear();
    }
}
