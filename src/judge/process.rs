//! The judged program's process group, which is killed however the judge ends.

use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Process {
    child: Option<Box<dyn ChildWrapper>>,
    /// See [`watch_over`].
    watchdog: Option<Child>,
    pub folder: Option<TempDir>,
    pub is_compiled: bool,
}

impl Process {
    pub fn spawn(&mut self, command: Command) -> io::Result<&mut Box<dyn ChildWrapper>> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = self.child.insert(command.spawn()?);
        self.watchdog = watch_over(child.id());
        Ok(child)
    }

    /// How the running process ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let child = self.child.as_mut()?;
        let status = child.inner_mut().try_wait().ok()??;
        // What it left running would hold its output open.
        let _ = child.start_kill();
        Some(status)
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            // Both fail only if there is nothing left to kill or to wait for.
            let _ = child.start_kill();
            let _ = child.wait();
        }
        if let Some(mut watchdog) = self.watchdog.take() {
            // It has gone with its group.
            let _ = watchdog.wait();
        }
    }
}

/// Adds a process to a group, which kills the group once its input closes. That happens however
/// the judge ends, even by a signal that it cannot catch.
#[cfg(unix)]
fn watch_over(group: u32) -> Option<Child> {
    use std::{os::unix::process::CommandExt, process::Stdio};
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(group.try_into().ok()?);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn watch_over(_: u32) -> Option<Child> {
    None
}
