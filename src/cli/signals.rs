//! Handles Ctrl-C and similar signals: removes the temporary files and the bars, then ends as the
//! signal would have.
//!
//! If a handler cannot be installed, a signal still ends the run. It only leaves a temporary file.

use super::bars::Bars;

fn clean_up(bars: &Bars) {
    nimsieve::job::abandon_outputs();
    bars.hide_after_signal();
}

#[cfg(unix)]
pub use unix::install;

#[cfg(unix)]
mod unix {
    use std::process::Command;
    use std::sync::mpsc;
    use std::{fs, thread};

    use signal_hook::consts::signal::*;
    use signal_hook::iterator::Signals;

    use super::{Bars, clean_up};

    /// The signals that users and resource limits send, and that would end the process.
    const HANDLED: [i32; 11] = [
        SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1,
        SIGUSR2,
    ];

    /// The stack size of the listening thread. The thread does little, and its stack counts against
    /// `ulimit -v`.
    const STACK_BYTES: usize = 256 << 10;

    /// Installs the signal handlers. Returns once they are in place, so that no file is begun
    /// without them.
    pub fn install(bars: &Bars) {
        let ignored = ignored_signals();
        let wanted = HANDLED.into_iter().filter(move |&signal| ignored & bit(signal) == 0);
        let bars = bars.clone();
        let (installing, installed) = mpsc::channel::<()>();
        let listen = move || {
            let Ok(mut signals) = Signals::new(wanted) else { return };
            drop(installing);
            // Once SIGXFSZ is caught, a file size limit shows as an error of the write.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                clean_up(&bars);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        };
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(listen);
        // Nothing is sent. `recv` returns when the sender is dropped, also if the thread fails.
        let _ = installed.recv();
    }

    fn bit(signal: i32) -> u64 {
        1 << (signal - 1)
    }

    /// A mask of the signals that `nohup` or a shell's `&` has set to be ignored. They must stay
    /// ignored.
    fn ignored_signals() -> u64 {
        let from_linux = || {
            let status = fs::read_to_string("/proc/self/status").ok()?;
            let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
            u64::from_str_radix(mask.trim(), 16).ok()
        };
        from_linux().unwrap_or_else(|| if is_hangup_ignored() { bit(SIGHUP) } else { 0 })
    }

    /// Whether SIGHUP is ignored, on a system without Linux's `/proc`.
    ///
    /// Such systems tell only through `sigaction`, which takes `unsafe`. But a child inherits what
    /// is ignored, so a shell is asked to send SIGHUP to itself. If no shell can be run, SIGHUP
    /// counts as ignored and is left alone.
    fn is_hangup_ignored() -> bool {
        let shell = Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
        shell.ok().is_none_or(|status| status.success())
    }
}

#[cfg(windows)]
pub fn install(bars: &Bars) {
    /// The status that shells give to a program ended by Ctrl-C.
    const INTERRUPTED: i32 = 130;
    let bars = bars.clone();
    let _ = ctrlc::set_handler(move || {
        clean_up(&bars);
        std::process::exit(INTERRUPTED);
    });
}
