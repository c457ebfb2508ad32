//! Listens to one run of the judged program, whatever it does.

use super::process::{Process, lock};
use crate::error::Result;
use crate::support::monitor::Monitor;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStderr, ChildStdout, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How much of the end of the program's standard error is kept.
const STDERR_BYTES: usize = 1500;
pub const POLL: Duration = Duration::from_millis(5);

/// What a run does next.
pub enum Event {
    /// A line, with the harness's time for it, or else the time since the line before.
    Line(String, Duration),
    Exited(ExitStatus),
    Silent,
}

/// Where the answers arrive. A line is cut at a length that no answer has.
pub enum Answers {
    Pipe(Receiver<(String, Duration)>),
    Harness { file: BufReader<File>, line: Vec<u8>, longest: usize },
}

impl Answers {
    pub fn from_pipe(stdout: Option<ChildStdout>, longest: usize) -> Self {
        // Each pipe has a thread, so that none can block the judge. They end when the pipes close.
        let ((sender, lines), mut previous) = (sync_channel(256), Instant::now());
        thread::spawn(move || -> Option<()> {
            let mut stdout = BufReader::new(stdout?);
            loop {
                let (mut line, mut limited) = (Vec::new(), (&mut stdout).take(longest as u64));
                limited.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
                let time = std::mem::replace(&mut previous, Instant::now()).elapsed();
                let line = String::from_utf8_lossy(&line);
                sender.send((line.trim().trim_start_matches('\u{FEFF}').into(), time)).ok()?;
            }
        });
        Self::Pipe(lines)
    }

    pub fn from_harness(file: File, longest: usize) -> Self {
        Self::Harness { file: BufReader::new(file), line: Vec::new(), longest }
    }

    /// Waits a moment for a line. `Disconnected` means that all that was written has been read.
    fn poll(&mut self) -> Result<(String, Duration), RecvTimeoutError> {
        match self {
            Self::Pipe(lines) => lines.recv_timeout(POLL),
            Self::Harness { file, line, longest } => {
                let read = file.take((*longest - line.len()) as u64).read_until(b'\n', line);
                if read.is_err() || !(line.ends_with(b"\n") || line.len() == *longest) {
                    return Err(RecvTimeoutError::Disconnected);
                }
                let line = std::mem::take(line);
                let line = String::from_utf8_lossy(&line);
                let (nanoseconds, answer) = line.split_once(' ').unwrap_or(("", &line));
                Ok((answer.trim().into(), Duration::from_nanos(nanoseconds.parse().unwrap_or(0))))
            }
        }
    }
}

/// One run. Dropping it kills whatever is left.
pub struct Run<'a> {
    process: &'a Mutex<Process>,
    answers: Answers,
    exit: Option<ExitStatus>,
    complaints: Arc<Mutex<Vec<u8>>>,
    listener: thread::JoinHandle<Option<()>>,
}

impl<'a> Run<'a> {
    pub fn new(process: &'a Mutex<Process>, answers: Answers, stderr: Option<ChildStderr>) -> Self {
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
        Self { process, answers, exit: None, complaints, listener }
    }

    pub fn next(&mut self, patience: Duration, monitor: Monitor<'_>) -> Result<Event> {
        let started = Instant::now();
        loop {
            let is_drained = match self.answers.poll() {
                Ok((line, time)) => return Ok(Event::Line(line, time)),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            monitor.check()?;
            let is_late = started.elapsed() >= patience;
            match self.exit {
                Some(status) if is_drained || is_late => return Ok(Event::Exited(status)),
                Some(_) => continue,
                // It may have written more just before it ended, so an exit is followed by a poll.
                None => self.exit = lock(self.process).exit_status(),
            }
            match self.exit {
                None if is_late => return Ok(Event::Silent),
                None if is_drained => thread::sleep(POLL / 5),
                _ => {}
            }
        }
    }

    /// Ends the run, and gives the end of its standard error.
    pub fn last_words(self) -> String {
        lock(self.process).kill();
        let started = Instant::now();
        while !self.listener.is_finished() && started.elapsed() < 100 * POLL {
            thread::sleep(POLL / 10);
        }
        printable(&lock(&self.complaints))
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        lock(self.process).kill();
    }
}

/// A program's words, without what would steer a terminal.
pub fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    text.trim().chars().filter(|&it| matches!(it, '\n' | '\t') || !it.is_control()).collect()
}
