//! `judge`.

mod interrupt;

use crate::args::{Format, JudgeArgs};
use crate::context::Context;
use crate::output::{drawing, guarded, table};
use crate::status::{Status, Stop};
use flipzuma::Monitor;
use flipzuma::judge::{FailedCase, Judge, Judgement, Program, Slowest, Solution, Verdict};
use flipzuma::numbers::counted;
use flipzuma::zuma::Rule;
use serde::Serialize;
use std::io::{self, Write};

pub fn run(context: &Context, options: JudgeArgs) -> Result<Status, Stop> {
    let JudgeArgs { cases, budget, timeout, output, solution, program } = options;
    let problems = cases.problems()?;
    let (problem, program) = match solution {
        Some(path) => Solution::read(path, &problems).map(|it| (it.problem(), it.program()))?,
        None => (problems[0], Program::new(program)),
    };
    let _watch = interrupt::watch(&program)?;
    let judge = Judge::new(&program, timeout);
    judge.prepare(Monitor::default())?;

    let choice = cases.choice(problem);
    let (tables, console) = (&context.tables_to_choose(cases.game, &choice)?, context.console);
    let choosing = console.fleeting_meter("choosing positions");
    let suite = choosing.follow(|monitor| choice.thorough(tables, budget as usize, monitor))?;
    let meter = console.meter(format_args!("judging {}", counted(suite.cases.len(), "position")));
    let judgement = meter.follow(|monitor| judge.judge(tables, &suite, monitor))?;
    let status =
        if judgement.verdict == Verdict::Passed { Status::Done } else { Status::Disagreed };
    status.after(match output.format {
        Format::Text => print_text(&mut anstream::stdout(), &judgement),
        Format::Csv => table::print(Format::Csv, &[FlatJudgement::of(&judgement)]),
        Format::Jsonl => table::print(Format::Jsonl, &[&judgement]),
    })
}

fn print_text(out: &mut impl Write, judgement: &Judgement) -> io::Result<()> {
    let text = |text: &Option<String>| text.clone().unwrap_or_default();
    if judgement.verdict == Verdict::Passed {
        writeln!(out, "passed: {}", counted(judgement.checked, "position"))?;
        let (exhaustive, sampled) = (text(&judgement.exhaustive), text(&judgement.sampled));
        writeln!(out, "Exhaustive: {exhaustive}.\nSampled: {sampled}.")?;
        return judgement.slowest.iter().try_for_each(|slowest| print_slowest(out, slowest));
    }
    let right = judgement.checked - usize::from(judgement.counterexample.is_some());
    let (verdict, before) = (judgement.verdict.name(), counted(right, "right answer"));
    writeln!(out, "{verdict}: after {before}, the program {}.", text(&judgement.conduct))?;
    match &judgement.counterexample {
        Some(case) => print_case(out, case)?,
        None => writeln!(out, "No one position is to blame.")?,
    }
    if let Some(rule) = judgement.behaves_like {
        writeln!(out, "\nIt behaves like `{rule}`, which only tries {}.", rule.moves_tried())?;
    }
    if let Some(stderr) = judgement.stderr.as_ref().filter(|it| !it.is_empty()) {
        writeln!(out, "\nIts standard error ended with:\n{stderr}")?;
    }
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
#[derive(Serialize)]
struct FlatJudgement {
    verdict: Verdict,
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
}

impl FlatJudgement {
    fn of(judgement: &Judgement) -> Self {
        let case = judgement.counterexample.as_ref();
        let (board, hand) = case.map(|case| case.question.written()).unzip();
        let (board, hand) = (board.map(|it| guarded(&it).into()), hand.flatten());
        let (outcome, slowest) = (case.and_then(|case| case.outcome), judgement.slowest.as_ref());
        let cell = |got: &String| {
            if got.parse::<i64>().is_ok() { got.clone() } else { guarded(got).into() }
        };
        Self {
            verdict: judgement.verdict,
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
        }
    }
}
