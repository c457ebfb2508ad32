//! Notes, errors and progress, all on standard error.

use crate::advice::advised;
use crate::status::Status;
use flipzuma::{Error, Monitor};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdin};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How often progress is printed where there is no terminal.
const PLAIN_EVERY: Duration = Duration::from_secs(5);
const BAR_STEPS: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

fn print(line: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = stderr().write_all(format!("{line}\n").as_bytes());
}

impl Console {
    pub fn note(self, note: impl Display) {
        if !self.quiet {
            print(note);
        }
    }

    pub fn warn(self, warning: impl Display) {
        self.note(format_args!("warning: {warning}"));
    }

    pub fn error(self, error: impl Display) {
        print(format_args!("error: {error}"));
    }

    /// Reports an error with its remedy, and gives the status that it calls for.
    pub fn failure(self, error: &Error) -> Status {
        self.error(advised(error));
        Status::of(error)
    }

    /// Shows on a terminal that a file is being worked through, unless a person is typing it.
    pub fn spinner(self, file: &Path) -> Spinner {
        let is_typed = file == Path::new("-") && stdin().is_terminal();
        Spinner((!self.quiet && !is_typed && stderr().is_terminal()).then(|| {
            let bar = ProgressBar::new_spinner();
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        }))
    }

    /// A meter that leaves no lines behind: it shows on a terminal only.
    pub fn fleeting_meter(self, task: impl Display) -> Meter {
        Self { quiet: self.quiet || !stderr().is_terminal() }.meter(task)
    }

    pub fn meter(self, task: impl Display) -> Meter {
        let bar = (!self.quiet && stderr().is_terminal()).then(|| {
            let style =
                ProgressStyle::with_template("{prefix} [{wide_bar}] {percent:>3}% {msg:<16}");
            let style =
                style.map_or_else(|_| ProgressStyle::default_bar(), |it| it.progress_chars("=> "));
            ProgressBar::new(BAR_STEPS).with_style(style).with_prefix(task.to_string())
        });
        Meter { console: self, task: task.to_string(), bar, times: Mutex::new(None) }
    }
}

/// A bar on a terminal, and an occasional line elsewhere.
pub struct Meter {
    console: Console,
    task: String,
    bar: Option<ProgressBar>,
    /// The first report's time and share, which is not zero for a resumed build, and the last line's time.
    times: Mutex<Option<(Instant, f64, Instant)>>,
}

impl Meter {
    /// Shows the progress of `task`, and goes when that ends.
    pub fn follow<T>(self, task: impl FnOnce(Monitor<'_>) -> T) -> T {
        task(Monitor::default().on_progress(&|done| self.show(done)))
    }

    pub fn show(&self, done: f64) {
        let (now, mut times) =
            (Instant::now(), self.times.lock().unwrap_or_else(PoisonError::into_inner));
        let (first, done_at_first, printed) = times.get_or_insert((now, done, now));
        let seconds_left = (now - *first).as_secs_f64() * (1.0 - done) / (done - *done_at_first);
        let left = match seconds_left.ceil() {
            seconds @ 0.0..120.0 => format!("{seconds} s left"),
            seconds @ 120.0..1e7 => format!("{:.0} min left", seconds / 60.0),
            _ => String::new(),
        };
        if let Some(bar) = &self.bar {
            bar.set_position((done * BAR_STEPS as f64) as u64);
            bar.set_message(left);
        } else if now - *printed >= PLAIN_EVERY {
            *printed = now;
            self.console.note(format_args!("{}: {:.0}%, about {left}", self.task, 100.0 * done));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// For work whose end is not known.
pub struct Spinner(Option<ProgressBar>);

impl Spinner {
    pub fn show(&self, message: impl FnOnce() -> String) {
        self.0.as_ref().inspect(|bar| bar.set_message(message()));
    }

    /// Takes the spinner off the screen while other output is written.
    pub fn hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.finish();
    }
}
