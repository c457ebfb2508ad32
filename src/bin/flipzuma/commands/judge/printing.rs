//! Judgements as text and as rows.

use crate::args::Format;
use crate::output::{drawing, guarded, table};
use flipzuma::judge::{Bug, FailedCase, Judgement, Problem, Score, Slowest, Verdict};
use flipzuma::numbers::{counted, grouped};
use flipzuma::zuma::Rule;
use serde::Serialize;
use std::io::{self, Write};

/// The verdict on a file of a class that could not be run.
const REFUSED: &str = "refused";

/// How one of several solutions did.
pub struct Entry {
    pub solution: String,
    pub problem: Option<Problem>,
    /// Or why it could not be run.
    pub judgement: Result<Judgement, String>,
}

pub fn print_one(format: Format, judgement: &Judgement) -> io::Result<()> {
    match format {
        Format::Text => print_text(&mut anstream::stdout(), judgement),
        Format::Csv => table::print(format, &[FlatJudgement::of(judgement)]),
        Format::Jsonl => table::print(format, &[judgement]),
    }
}

pub fn print_class(format: Format, class: &[Entry]) -> io::Result<()> {
    match format {
        Format::Text => class.iter().try_for_each(|it| {
            writeln!(io::stdout(), "{}: {}", it.solution.escape_debug(), in_short(it))
        }),
        Format::Csv => {
            table::print(format, &Vec::from_iter(class.iter().map(FlatJudgement::of_entry)))
        }
        Format::Jsonl => table::print(format, &Vec::from_iter(class.iter().map(EntryRow::of))),
    }
}

fn in_short(entry: &Entry) -> String {
    let judgement = match &entry.judgement {
        Ok(judgement) => judgement,
        Err(cause) => {
            return format!("{REFUSED}; {}", cause.lines().take(3).collect::<Vec<_>>().join(" "));
        }
    };
    let (case, score) = (judgement.counterexample.as_ref(), judgement.score.as_ref());
    let clauses = [
        Some(
            judgement.verdict.name().to_owned()
                + &case.map_or(String::new(), |it| format!(" on {}", it.question)),
        ),
        entry.problem.filter(|&it| it == Problem::NextBoards).map(|it| format!("problem {it}")),
        score.map(|it| {
            format!("{} of {} right", grouped(it.right as u64), grouped(it.cases as u64))
        }),
        judgement.behaves_like.map(|rule| format!("behaves like `{rule}`")),
        judgement.bug.map(|bug| format!("it seems that it {}", bug.description())),
    ];
    clauses.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

#[derive(Serialize)]
struct EntryRow<'a> {
    solution: &'a str,
    problem: Option<Problem>,
    #[serde(flatten)]
    judgement: Option<&'a Judgement>,
    #[serde(flatten)]
    refusal: Option<Refusal<'a>>,
}

#[derive(Serialize)]
struct Refusal<'a> {
    verdict: &'static str,
    error: &'a str,
}

impl<'a> EntryRow<'a> {
    fn of(Entry { solution, problem, judgement }: &'a Entry) -> Self {
        let refusal = judgement.as_ref().err().map(|error| Refusal { verdict: REFUSED, error });
        Self { solution, problem: *problem, judgement: judgement.as_ref().ok(), refusal }
    }
}

fn print_score(out: &mut impl Write, score: &Score) -> io::Result<()> {
    writeln!(
        out,
        "\nScore: {} of {} right.",
        grouped(score.right as u64),
        grouped(score.cases as u64)
    )?;
    if score.untried > 0 {
        writeln!(
            out,
            "After too many crashes or timeouts, {} went untried.",
            counted(score.untried, "position")
        )?;
    }
    score.kinds.iter().try_for_each(|it| {
        writeln!(
            out,
            "{:>7} of {:<7} {}",
            grouped(it.right as u64),
            grouped(it.cases as u64),
            it.reason
        )
    })
}

fn print_text(out: &mut impl Write, judgement: &Judgement) -> io::Result<()> {
    let text = |text: &Option<String>| text.clone().unwrap_or_default();
    if judgement.verdict == Verdict::Passed {
        writeln!(out, "passed: {}", counted(judgement.checked, "position"))?;
        let (exhaustive, sampled) = (text(&judgement.exhaustive), text(&judgement.sampled));
        writeln!(out, "Exhaustive: {exhaustive}.\nSampled: {sampled}.")?;
        judgement.score.iter().try_for_each(|score| print_score(out, score))?;
        return judgement.slowest.iter().try_for_each(|slowest| print_slowest(out, slowest));
    }
    let right = judgement.checked - usize::from(judgement.counterexample.is_some());
    let (verdict, before) = (judgement.verdict.name(), counted(right, "right answer"));
    writeln!(out, "{verdict}: after {before}, the program {}.", text(&judgement.conduct))?;
    match &judgement.counterexample {
        Some(case) => print_case(out, case)?,
        None => writeln!(out, "No one position is to blame.")?,
    }
    if let Some(FailedCase { question, expected, .. }) = &judgement.to_debug {
        writeln!(out, "To debug it, try {question}, whose answer is {expected}.")?;
    }
    if let Some(question) = &judgement.shrunk_from {
        writeln!(out, "\nThis was shrunk from {question}, the case that the reason is about.")?;
    }
    if let Some(bug) = judgement.bug {
        writeln!(out, "\nIts answers match those of a solver that {}.", bug.description())?;
    }
    if let Some(rule) = judgement.behaves_like {
        writeln!(out, "\nIt behaves like `{rule}`, which only tries {}.", rule.moves_tried())?;
    }
    if let Some(stderr) = judgement.stderr.as_ref().filter(|it| !it.is_empty()) {
        writeln!(out, "\nIts standard error ended with:\n{stderr}")?;
    }
    judgement.score.iter().try_for_each(|score| print_score(out, score))?;
    judgement.slowest.iter().try_for_each(|it| writeln!(out).and_then(|()| print_slowest(out, it)))
}

fn print_case(out: &mut impl Write, case: &FailedCase) -> io::Result<()> {
    let FailedCase { question, expected, got, line, reason, .. } = case;
    let shown = |line: &String| line.escape_debug().to_string().replace("\\\"", "\"");
    let got = got.as_ref().map_or("nothing".into(), shown);
    writeln!(out, "\nposition:      {question}\nright answer:  {expected}\nit printed:    {got}")?;
    writeln!(out, "why this case: {reason}")?;
    let Some(line) = line else { return Ok(()) };
    writeln!(out)?;
    drawing::game(out, question, line)
}

fn print_slowest(out: &mut impl Write, slowest: &Slowest) -> io::Result<()> {
    let time = match slowest.seconds {
        seconds @ ..1.0 => format!("{:.2} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    };
    match &slowest.question {
        Some(question) if slowest.exact => writeln!(out, "Slowest: {question}, in {time}."),
        Some(question) => writeln!(out, "Slowest: {question}, in about {time}."),
        None => writeln!(
            out,
            "Slowest: a run of {}, in {time} with its start. Its answers came together, so none \
             has a time of its own; a program that buffers them can flush each one.",
            counted(slowest.positions, "position")
        ),
    }
}

/// A judgement as one row of CSV.
#[derive(Default, Serialize)]
struct FlatJudgement {
    verdict: &'static str,
    checked: usize,
    board: Option<String>,
    hand: Option<String>,
    win: Option<bool>,
    steps: Option<i32>,
    got: Option<String>,
    behaves_like: Option<Rule>,
    expected: Option<String>,
    reason: Option<&'static str>,
    slowest: Option<String>,
    slowest_seconds: Option<f64>,
    bug: Option<Bug>,
    right: Option<usize>,
    cases: Option<usize>,
    solution: Option<String>,
    problem: Option<Problem>,
    error: Option<String>,
}

impl FlatJudgement {
    fn of_entry(Entry { solution, problem, judgement }: &Entry) -> Self {
        let refused = |cause: &String| Self {
            verdict: REFUSED,
            error: Some(guarded(cause).into()),
            ..Self::default()
        };
        let row = judgement.as_ref().map_or_else(refused, Self::of);
        Self { solution: Some(guarded(solution).into()), problem: *problem, ..row }
    }

    fn of(judgement: &Judgement) -> Self {
        let case = judgement.counterexample.as_ref();
        let (board, hand) = case.map(|case| case.question.written()).unzip();
        let (board, hand) = (board.map(|it| guarded(&it).into()), hand.flatten());
        let (outcome, slowest) = (case.and_then(|case| case.outcome), judgement.slowest.as_ref());
        let cell = |got: &String| {
            if got.parse::<i64>().is_ok() { got.clone() } else { guarded(got).into() }
        };
        Self {
            verdict: judgement.verdict.name(),
            checked: judgement.checked,
            board,
            hand,
            win: outcome.map(|it| it.win()),
            steps: outcome.map(|it| it.signed_steps()),
            got: case.and_then(|case| case.got.as_ref()).map(cell),
            behaves_like: judgement.behaves_like,
            expected: case.map(|case| case.expected.to_string()),
            reason: case.map(|case| case.reason),
            slowest: slowest
                .and_then(|it| Some(guarded(&it.question.as_ref()?.to_string()).into())),
            slowest_seconds: slowest.map(|it| it.seconds),
            bug: judgement.bug,
            right: judgement.score.as_ref().map(|it| it.right),
            cases: judgement.score.as_ref().map(|it| it.cases),
            ..Self::default()
        }
    }
}
