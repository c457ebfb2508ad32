//! Stops the judged program with the judge. It has a process group of its own, which the terminal's
//! signals do not reach.

use flipzuma::judge::Program;
use flipzuma::{Limit, Result};

/// The status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Stops the program when dropped, since the handler keeps its clone for good.
pub struct Watch<'a>(&'a Program);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        drop(self.0.stop());
    }
}

pub fn watch(program: &Program) -> Result<Watch<'_>> {
    // The handler takes over hang-ups even under `nohup`, so that is put back afterwards.
    let (is_under_nohup, to_stop) = (ignore_hang_ups(), program.clone());
    let watching = ctrlc::set_handler(move || {
        let _no_restart = to_stop.stop();
        std::process::exit(INTERRUPTED);
    });
    watching.map_err(|error| Limit::Memory.passed(format!("cannot watch for Ctrl-C: {error}")))?;
    if is_under_nohup {
        ignore_hang_ups();
    }
    Ok(Watch(program))
}

/// Gives whether they were ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal installs no handler, and touches no memory of this process.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_ups() -> bool {
    false
}
