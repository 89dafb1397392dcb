//! Handles Ctrl-C and similar signals: removes the temporary files and the bars, then ends as the
//! signal would have.

use std::io;

use super::bars::Bars;

fn clean_up(bars: &Bars) {
    nimsieve::job::abandon_outputs();
    bars.hide_after_signal();
}

/// Installs the signal handlers.
#[cfg(unix)]
pub fn install(bars: &Bars) -> io::Result<()> {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::signal::*;
    use signal_hook::iterator::Signals;

    /// The signals that users and resource limits send, and that would end the process.
    const HANDLED: [i32; 10] =
        [SIGINT, SIGTERM, SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2];
    /// The stack size of the listening thread. The thread does little, and its stack counts against
    /// `ulimit -v`.
    const STACK_BYTES: usize = 256 << 10;

    // A handler of SIGHUP would undo `nohup`, which leaves neither stream on a terminal.
    let hangup = (stdout().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
    let mut signals = Signals::new(HANDLED.into_iter().chain(hangup))?;
    let bars = bars.clone();
    let listen = move || {
        // Once SIGXFSZ is caught, a file size limit shows as an error of the write.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up(&bars);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(listen).map(drop)
}

#[cfg(windows)]
pub fn install(bars: &Bars) -> io::Result<()> {
    /// The status that shells give to a program ended by Ctrl-C.
    const INTERRUPTED: i32 = 130;
    let bars = bars.clone();
    ctrlc::set_handler(move || {
        clean_up(&bars);
        std::process::exit(INTERRUPTED);
    })
    .map_err(io::Error::other)
}
