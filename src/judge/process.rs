//! Runs the judged program once, whatever it does, and leaves nothing of it behind.

use crate::error::{Error, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// No answer is this long, so a longer line is cut here and found unreadable.
const MOST_LINE_BYTES: u64 = 200;
/// How much of the end of the program's standard error is kept.
const STDERR_BYTES: usize = 1500;
const POLL: Duration = Duration::from_millis(5);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A command line, and its process group while it runs.
#[derive(Clone)]
pub struct Program {
    command: Vec<OsString>,
    running: Arc<Mutex<Option<Box<dyn ChildWrapper>>>>,
}

/// What a run does next.
pub enum Event {
    Line(String),
    Exited(ExitStatus),
    Silent,
}

impl Program {
    /// `command` is the program and its arguments. No shell sees them.
    pub fn new(command: Vec<OsString>) -> Self {
        Self { command, running: Arc::default() }
    }

    /// Kills the program and all that it started. No run starts until the result is dropped.
    pub fn stop(&self) -> impl Sized {
        let mut running = lock(&self.running);
        if let Some(mut child) = running.take() {
            // Both fail only if there is nothing left to kill or to wait for.
            let _ = child.start_kill();
            let _ = child.wait();
        }
        running
    }

    /// Starts the program, and sends it all of `input` and then the end of it.
    pub(super) fn start(&self, input: String) -> Result<Run<'_>> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command
                .args(&self.command[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&self.running);
        let cannot_start = |error| {
            Error::bad_input(format!("cannot start {}: {error}", self.command[0].display()))
        };
        let child = running.insert(command.spawn().map_err(cannot_start)?);

        // Each pipe has a thread, so that none can block the judge. They end when the pipes close.
        let (sender, lines) = sync_channel(1024);
        let (stdin, stdout, stderr) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        thread::spawn(move || stdin?.write_all(input.as_bytes()).ok());
        thread::spawn(move || -> Option<()> {
            let mut stdout = BufReader::new(stdout?);
            loop {
                let mut line = Vec::new();
                (&mut stdout)
                    .take(MOST_LINE_BYTES)
                    .read_until(b'\n', &mut line)
                    .ok()
                    .filter(|&read| read > 0)?;
                sender
                    .send(
                        String::from_utf8_lossy(&line)
                            .trim()
                            .trim_start_matches('\u{FEFF}')
                            .to_owned(),
                    )
                    .ok()?;
            }
        });
        let complaints: Arc<Mutex<Vec<u8>>> = Arc::default();
        let kept = Arc::clone(&complaints);
        let listener = thread::spawn(move || -> Option<()> {
            let (mut stderr, mut chunk) = (stderr?, [0; 8192]);
            loop {
                let read = stderr.read(&mut chunk).ok().filter(|&read| read > 0)?;
                let mut kept = lock(&kept);
                kept.extend(&chunk[..read]);
                let excess = kept.len().saturating_sub(STDERR_BYTES);
                kept.drain(..excess);
            }
        });
        Ok(Run { program: self, lines, complaints, listener })
    }
}

/// One run. Dropping it kills whatever is left.
pub struct Run<'a> {
    program: &'a Program,
    lines: Receiver<String>,
    complaints: Arc<Mutex<Vec<u8>>>,
    listener: thread::JoinHandle<Option<()>>,
}

impl Run<'_> {
    pub fn next(&mut self, patience: Duration) -> Event {
        let (started, mut exit) = (Instant::now(), None);
        loop {
            let closed = match self.lines.recv_timeout(POLL) {
                Ok(line) => return Event::Line(line),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            let mut running = lock(&self.program.running);
            if let (None, Some(child)) = (exit, &mut *running) {
                exit = child.inner_mut().try_wait().ok().flatten();
                // What it left running would hold its output open.
                let _ = exit.map(|_| child.start_kill());
            }
            drop(running);
            match (exit, closed, started.elapsed() >= patience) {
                (Some(status), true, _) | (Some(status), _, true) => return Event::Exited(status),
                (None, _, true) => return Event::Silent,
                (_, true, _) => thread::sleep(POLL / 10),
                _ => {}
            }
        }
    }

    /// Ends the run, and gives the end of its standard error.
    pub fn last_words(self) -> String {
        drop(self.program.stop());
        let started = Instant::now();
        while !self.listener.is_finished() && started.elapsed() < 20 * POLL {
            thread::sleep(POLL / 10);
        }
        let text = String::from_utf8_lossy(&lock(&self.complaints)).into_owned();
        text.trim().chars().filter(|&it| it == '\n' || !it.is_control()).collect()
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        drop(self.program.stop());
    }
}
