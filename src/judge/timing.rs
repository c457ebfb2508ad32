//! Finds the case that a solver took longest over.

use super::Case;
use crate::query::question::Question;
use serde::Serialize;
use std::time::Duration;

/// Lines that follow each other this closely may have come out of one buffer.
const BUFFERED_LINE: Duration = Duration::from_micros(20);
const JITTER: Duration = Duration::from_millis(2);

/// The longest wait for a right answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Slowest {
    /// The position, unless several answers came together.
    #[serde(flatten)]
    pub question: Option<Question>,
    /// How long it took. For answers that came together, this includes the program's start.
    pub seconds: f64,
    /// How many positions that time is for.
    pub positions: usize,
    /// Whether the call itself was timed, and not the wait for a program's output.
    pub exact: bool,
}

/// A program's wait for its first answer, which includes its start.
struct Opening {
    wait: Duration,
    question: Question,
    /// How many answers came at that moment.
    positions: usize,
}

#[derive(Default)]
pub struct Timing {
    single: Option<(Duration, Question)>,
    longest_opening: Option<Opening>,
    /// The shortest opening, which is the best guess at the time to start.
    start_up: Option<Duration>,
}

impl Timing {
    pub fn add_call(&mut self, case: &Case, time: Duration) {
        if self.single.as_ref().is_none_or(|(longest, _)| time > *longest) {
            self.single = Some((time, case.question.clone()));
        }
    }

    /// `waits` are the times between the answers of one run, from its start.
    pub fn add_run(&mut self, cases: &[Case], waits: &[Duration]) {
        let Some((&wait, later)) = waits.split_first() else { return };
        let together = later.iter().sum::<Duration>() < JITTER + BUFFERED_LINE * later.len() as u32;
        if !together {
            cases[1..].iter().zip(later).for_each(|(case, &wait)| self.add_call(case, wait));
        }
        self.start_up = Some(self.start_up.map_or(wait, |least| least.min(wait)));
        if self.longest_opening.as_ref().is_none_or(|longest| wait > longest.wait) {
            let positions = if together { waits.len() } else { 1 };
            self.longest_opening =
                Some(Opening { wait, question: cases[0].question.clone(), positions });
        }
    }

    pub fn slowest(self) -> Option<Slowest> {
        let (exact, start_up) = (self.start_up.is_none(), self.start_up.unwrap_or_default());
        let stands_out = |opening: &Opening| {
            self.single
                .as_ref()
                .is_none_or(|(time, _)| opening.wait - start_up > start_up.max(*time))
        };
        let (question, time, positions) = match self.longest_opening.filter(stands_out) {
            Some(Opening { wait, question, positions: 1 }) if wait > start_up => {
                (Some(question), wait - start_up, 1)
            }
            Some(Opening { wait, positions, .. }) => (None, wait, positions),
            None => self.single.map(|(time, question)| (Some(question), time, 1))?,
        };
        Some(Slowest { question, seconds: time.as_micros() as f64 / 1e6, positions, exact })
    }
}
