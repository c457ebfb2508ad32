//! Stops the judged program with the judge. It has a process group of its own, which the terminal's
//! signals do not reach.

use flipzuma::judge::Program;
use flipzuma::{Limit, Result};
use std::sync::{Arc, Mutex, PoisonError};

/// The status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The program that an interrupt is to stop.
#[derive(Clone, Default)]
pub struct Interrupts(Arc<Mutex<Option<Program>>>);

/// Stops the program when dropped, since the handler may keep its clone for good.
pub struct Watch(Program);

impl Drop for Watch {
    fn drop(&mut self) {
        drop(self.0.stop());
    }
}

impl Interrupts {
    pub fn new() -> Result<Self> {
        // The handler takes over hang-ups even under `nohup`, so that is put back afterwards.
        let (is_under_nohup, interrupts) = (ignore_hang_ups(), Self::default());
        let watched = interrupts.clone();
        let watching = ctrlc::set_handler(move || {
            let program = watched.0.lock().unwrap_or_else(PoisonError::into_inner);
            let _no_restart = program.as_ref().map(Program::stop);
            std::process::exit(INTERRUPTED);
        });
        watching
            .map_err(|error| Limit::Memory.passed(format!("cannot watch for Ctrl-C: {error}")))?;
        if is_under_nohup {
            ignore_hang_ups();
        }
        Ok(interrupts)
    }

    pub fn watch(&self, program: &Program) -> Watch {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(program.clone());
        Watch(program.clone())
    }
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
