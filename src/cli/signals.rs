//! Ctrl-C and its kin: clean up, then end as the signal would have ended us.

use super::bars::Bars;

fn clean_up(bars: &Bars) {
    nimsieve::job::abandon_outputs();
    bars.clear();
}

/// Without a handler, a signal still ends the run; it only leaves a temporary file behind.
#[cfg(unix)]
pub fn install(bars: &Bars) {
    use signal_hook::consts::signal::*;
    use signal_hook::iterator::Signals;

    // `nohup` and a shell's `&` ignore a signal for us, and it must stay ignored. Where the system
    // does not say which are, SIGHUP is left alone.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let wanted = [
        SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1,
        SIGUSR2,
    ]
    .into_iter()
    .filter(move |signal| ignored >> (signal - 1) & 1 == 0);
    let (bars, (installed, wait)) = (bars.clone(), std::sync::mpsc::channel::<()>());
    let listen = move || {
        let Ok(mut signals) = Signals::new(wanted) else {
            return;
        };
        drop(installed);
        // Once SIGXFSZ is caught, a file size limit shows as an error of the write.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up(&bars);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    let _ = std::thread::Builder::new().stack_size(256 << 10).spawn(listen);
    let _ = wait.recv();
}

/// A bit for each ignored signal, from Linux's status file.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(windows)]
pub fn install(bars: &Bars) {
    let bars = bars.clone();
    let _ = ctrlc::set_handler(move || {
        clean_up(&bars);
        std::process::exit(130);
    });
}
