//! Starts the judged program, and leaves nothing of it behind.

use super::Case;
use super::protocol::{input, longest_line};
use super::run::{Answers, Event, POLL, Run};
use super::solution::Recipe;
use crate::error::{Error, Result};
use crate::support::monitor::Monitor;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const COMPILE_TIME: Duration = Duration::from_secs(300);
/// A short limit on an answer is no limit on starting an interpreter.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(10);
/// How much of the start of a compiler's output is kept.
const COMPILER_BYTES: u64 = 3000;

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A command line or a [`Solution`](super::Solution), and its process group while it runs. Its
/// temporary files go with the last clone.
#[derive(Clone)]
pub struct Program {
    kind: Arc<Kind>,
    state: Arc<Mutex<State>>,
}

enum Kind {
    Command(Vec<OsString>),
    Solution(Recipe),
}

#[derive(Default)]
struct State {
    child: Option<Box<dyn ChildWrapper>>,
    /// See [`watch_over`].
    watchdog: Option<Child>,
    folder: Option<TempDir>,
    is_compiled: bool,
}

impl State {
    fn spawn(&mut self, command: Command) -> io::Result<&mut Box<dyn ChildWrapper>> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = self.child.insert(command.spawn()?);
        self.watchdog = watch_over(child.id());
        Ok(child)
    }

    fn spawn_tool(
        &mut self,
        command: Command,
        recipe: &Recipe,
    ) -> Result<&mut Box<dyn ChildWrapper>> {
        let (tool, language) =
            (command.get_program().display().to_string(), recipe.language.name());
        self.spawn(command).map_err(|error| {
            Error::bad_input(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("a {language} solution needs `{tool}`, which is not on the PATH")
                }
                _ => format!("cannot start {tool}: {error}"),
            })
        })
    }

    fn kill(&mut self) {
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
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(group.try_into().ok()?);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn watch_over(_: u32) -> Option<Child> {
    None
}

impl Program {
    /// `command` is the program and its arguments. No shell sees them.
    pub fn new(command: Vec<OsString>) -> Self {
        Self { kind: Arc::new(Kind::Command(command)), state: Arc::default() }
    }

    pub(super) fn from_recipe(recipe: Recipe) -> Self {
        Self { kind: Arc::new(Kind::Solution(recipe)), state: Arc::default() }
    }

    /// Kills the program and all that it started, and removes its temporary files. No run starts
    /// until the result is dropped.
    pub fn stop(&self) -> impl Sized {
        let mut state = lock(&self.state);
        state.kill();
        *state = State::default();
        state
    }

    pub(super) fn kill(&self) {
        lock(&self.state).kill();
    }

    /// Whether a harness gives each answer at once, with its time.
    pub(super) fn has_harness(&self) -> bool {
        matches!(*self.kind, Kind::Solution(_))
    }

    pub(super) fn in_users_terms(&self, words: &str) -> String {
        match &*self.kind {
            Kind::Command(_) => words.into(),
            Kind::Solution(recipe) => recipe.in_users_terms(words),
        }
    }

    /// How the running process ended, if it has.
    pub(super) fn exit_status(&self) -> Option<ExitStatus> {
        let mut state = lock(&self.state);
        let child = state.child.as_mut()?;
        let status = child.inner_mut().try_wait().ok()??;
        // What it left running would hold its output open.
        let _ = child.start_kill();
        Some(status)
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
            Kind::Solution(recipe) => {
                self.load(recipe, cases, patience.max(LEAST_LOAD_TIME), monitor)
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
        Ok(Run::new(self, answers, child.stderr().take()))
    }

    fn load(
        &self,
        recipe: &Recipe,
        cases: &[Case],
        patience: Duration,
        monitor: Monitor<'_>,
    ) -> Result<Run<'_>> {
        let folder = self.compiled(recipe, monitor)?;
        let mut state = lock(&self.state);
        let (questions, answers) = (folder.join("questions"), folder.join("answers"));
        fs::write(&questions, input(cases)).map_err(Error::io("write", &questions))?;
        fs::write(&answers, "").map_err(Error::io("write", &answers))?;
        let answers = File::open(&answers).map_err(Error::io("read", &answers))?;
        let mut command = recipe.runner(&folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let stderr = state.spawn_tool(command, recipe)?.stderr().take();
        drop(state);

        let mut run = Run::new(self, Answers::from_harness(answers, longest_line(cases)), stderr);
        let failure = match run.next(patience, monitor)? {
            Event::Line(..) => return Ok(run),
            Event::Exited(status) => format!("does not load ({status})"),
            Event::Silent => format!("does not load within {} s", patience.as_secs_f64()),
        };
        Err(refusal(recipe, &failure, &run.last_words()))
    }

    /// The folder that holds the solution, ready to run.
    fn compiled(&self, recipe: &Recipe, monitor: Monitor<'_>) -> Result<PathBuf> {
        let mut state = lock(&self.state);
        if let (Some(folder), true) = (&state.folder, state.is_compiled) {
            return Ok(folder.path().into());
        }
        let folder = state.folder.insert(recipe.unpack()?).path().to_owned();
        if let Some(mut command) = recipe.compiler(&folder) {
            let log = folder.join("compiler-output");
            let (stdout, stderr) = File::create(&log)
                .and_then(|file| Ok((file.try_clone()?, file)))
                .map_err(Error::io("write", &log))?;
            command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
            state.spawn_tool(command, recipe)?;
            drop(state);
            if let Some(failure) = self.wait_for_compiler(monitor)? {
                let mut words = Vec::new();
                File::open(&log)
                    .and_then(|file| file.take(COMPILER_BYTES).read_to_end(&mut words))
                    .map_err(Error::io("read", &log))?;
                let words = recipe.in_users_terms(&super::run::printable(&words));
                return Err(refusal(recipe, failure, &words));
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
            match self.exit_status() {
                Some(status) => break (!status.success()).then_some("does not compile"),
                None if started.elapsed() < COMPILE_TIME && monitor.check().is_ok() => {
                    thread::sleep(POLL)
                }
                None => break Some("takes too long to compile"),
            }
        };
        self.kill();
        monitor.check().map(|()| failure)
    }
}

fn refusal(recipe: &Recipe, failure: &str, words: &str) -> Error {
    let colon = if words.is_empty() { "" } else { ":\n" };
    Error::bad_input(format!("{} {failure}{colon}{words}", recipe.name))
}
