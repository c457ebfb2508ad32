//! Starts the judged program, and leaves nothing of it behind.

use super::Case;
use super::process::{Process, lock};
use super::protocol::{input, longest_line};
use super::run::{Answers, Event, POLL, Run};
use super::solution::{Solution, Workshop};
use crate::error::{Error, Result};
use crate::support::monitor::Monitor;
use process_wrap::std::ChildWrapper;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

const COMPILE_TIME: Duration = Duration::from_secs(300);
/// A short limit on an answer is no limit on starting an interpreter.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(10);
/// How much of the start of a compiler's output is kept.
const COMPILER_BYTES: u64 = 3000;

/// A command line or a [`Solution`], and its process group while it runs. Its
/// temporary files go with the last clone.
#[derive(Clone)]
pub struct Program {
    kind: Arc<Kind>,
    state: Arc<Mutex<Process>>,
}

enum Kind {
    Command(Vec<OsString>),
    Solution(Box<Workshop>),
}

impl Program {
    /// `command` is the program and its arguments. No shell sees them.
    pub fn new(command: Vec<OsString>) -> Self {
        Self { kind: Arc::new(Kind::Command(command)), state: Arc::default() }
    }

    /// Kills the program and all that it started, and removes its temporary files. No run starts
    /// until the result is dropped.
    pub fn stop(&self) -> impl Sized {
        let mut state = lock(&self.state);
        state.kill();
        *state = Process::default();
        state
    }

    /// Whether a harness gives each answer at once, with its time.
    pub(super) fn has_harness(&self) -> bool {
        matches!(*self.kind, Kind::Solution(_))
    }

    pub(super) fn in_users_terms(&self, words: &str) -> String {
        match &*self.kind {
            Kind::Command(_) => words.into(),
            Kind::Solution(workshop) => workshop.in_users_terms(words),
        }
    }

    /// Starts the program, and gives it all of the cases and then the end of them.
    pub(super) fn start(
        &self,
        cases: &[Case],
        patience: Duration,
        monitor: Monitor<'_>,
    ) -> Result<Run<'_>> {
        match &*self.kind {
            Kind::Command(words) => self.start_command(words, cases),
            Kind::Solution(workshop) => {
                self.load(workshop, cases, patience.max(LEAST_LOAD_TIME), monitor)
            }
        }
    }

    fn start_command(&self, words: &[OsString], cases: &[Case]) -> Result<Run<'_>> {
        let (name, arguments) =
            words.split_first().ok_or_else(|| Error::bad_input("no program is named"))?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut state = lock(&self.state);
        let child = state.spawn(command).map_err(|error| {
            Error::bad_input(format!("cannot start {}: {error}", name.display()))
        })?;
        let (stdin, input) = (child.stdin().take(), input(cases));
        thread::spawn(move || stdin?.write_all(input.as_bytes()).ok());
        let answers = Answers::from_pipe(child.stdout().take(), longest_line(cases));
        Ok(Run::new(&self.state, answers, child.stderr().take()))
    }

    fn load(
        &self,
        workshop: &Workshop,
        cases: &[Case],
        patience: Duration,
        monitor: Monitor<'_>,
    ) -> Result<Run<'_>> {
        let folder = self.compiled(workshop, monitor)?;
        let mut state = lock(&self.state);
        let (questions, answers) = (folder.join("questions"), folder.join("answers"));
        fs::write(&questions, input(cases)).map_err(Error::io("write", &questions))?;
        fs::write(&answers, "").map_err(Error::io("write", &answers))?;
        let answers = File::open(&answers).map_err(Error::io("read", &answers))?;
        let mut command = workshop.runner(&folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let stderr = spawn_tool(&mut state, command, workshop)?.stderr().take();
        drop(state);

        let mut run =
            Run::new(&self.state, Answers::from_harness(answers, longest_line(cases)), stderr);
        let failure = match run.next(patience, monitor)? {
            Event::Line(..) => return Ok(run),
            Event::Exited(status) => format!("does not load ({status})"),
            Event::Silent => format!("does not load within {} s", patience.as_secs_f64()),
        };
        Err(workshop.refusal(&failure, &run.last_words()))
    }

    /// The folder that holds the solution, ready to run.
    fn compiled(&self, workshop: &Workshop, monitor: Monitor<'_>) -> Result<PathBuf> {
        let mut state = lock(&self.state);
        if let (Some(folder), true) = (&state.folder, state.is_compiled) {
            return Ok(folder.path().into());
        }
        let folder = state.folder.insert(workshop.unpack()?).path().to_owned();
        if let Some(mut command) = workshop.compiler(&folder) {
            let log = folder.join("compiler-output");
            let (stdout, stderr) = File::create(&log)
                .and_then(|file| Ok((file.try_clone()?, file)))
                .map_err(Error::io("write", &log))?;
            command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
            spawn_tool(&mut state, command, workshop)?;
            drop(state);
            if let Some(failure) = self.wait_for_compiler(monitor)? {
                let mut words = Vec::new();
                File::open(&log)
                    .and_then(|file| file.take(COMPILER_BYTES).read_to_end(&mut words))
                    .map_err(Error::io("read", &log))?;
                return Err(workshop.refusal(failure, &super::run::printable(&words)));
            }
            state = lock(&self.state);
        }
        state.is_compiled = true;
        Ok(folder)
    }

    /// Gives what went wrong, if anything.
    fn wait_for_compiler(&self, monitor: Monitor<'_>) -> Result<Option<&'static str>> {
        let started = Instant::now();
        let failure = loop {
            let ended = lock(&self.state).exit_status();
            match ended {
                Some(status) => break (!status.success()).then_some("does not compile"),
                None if started.elapsed() < COMPILE_TIME && monitor.check().is_ok() => {
                    thread::sleep(POLL)
                }
                None => break Some("takes too long to compile"),
            }
        };
        lock(&self.state).kill();
        monitor.check().map(|()| failure)
    }
}

fn spawn_tool<'a>(
    process: &'a mut Process,
    command: Command,
    workshop: &Workshop,
) -> Result<&'a mut Box<dyn ChildWrapper>> {
    let tool = command.get_program().display().to_string();
    process.spawn(command).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => workshop.lacks(&tool),
        _ => Error::bad_input(format!("cannot start {tool}: {error}")),
    })
}

impl Solution {
    /// The program to judge. It is compiled when first needed, and runs with the caller's rights.
    pub fn program(&self) -> Program {
        Program {
            kind: Arc::new(Kind::Solution(Workshop::new(self.clone()).into())),
            state: Arc::default(),
        }
    }
}
