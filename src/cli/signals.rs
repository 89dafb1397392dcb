//! Ctrl-C and its kin: remove the temporary files and the bars, then end as the signal would have.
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

    /// The signals that people and limits send, and that would end us.
    const HANDLED: [i32; 11] = [
        SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1,
        SIGUSR2,
    ];

    /// The listening thread does little, and its stack counts against `ulimit -v`.
    const STACK_BYTES: usize = 256 << 10;

    /// Returns once the handlers are in place, so that no file is begun without them.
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
        // Nothing is sent. This ends when the sender is dropped, also if the thread fails.
        let _ = installed.recv();
    }

    fn bit(signal: i32) -> u64 {
        1 << (signal - 1)
    }

    /// A bit for each signal that `nohup` or a shell's `&` has ignored for us, and that must stay
    /// so.
    fn ignored_signals() -> u64 {
        let from_linux = || {
            let status = fs::read_to_string("/proc/self/status").ok()?;
            let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
            u64::from_str_radix(mask.trim(), 16).ok()
        };
        from_linux().unwrap_or_else(|| if is_hangup_ignored() { bit(SIGHUP) } else { 0 })
    }

    /// Other systems tell only through `sigaction`, which takes `unsafe`. But a child inherits what
    /// is ignored, so a shell is asked to hang up on itself. If none can be run, SIGHUP is left
    /// alone.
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
