//! `judge`.

use crate::args::{Format, JudgeArgs};
use crate::context::Context;
use crate::output::{drawing, guarded, table};
use crate::status::{Status, Stop};
use flipzuma::judge::{FailedCase, Judge, Judgement, Line, Program, Verdict};
use flipzuma::numbers::counted;
use flipzuma::zuma::{Hand, Rule};
use flipzuma::{Limit, Question};
use serde::Serialize;
use std::io::{self, Write};

/// The status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub fn run(context: &Context, options: JudgeArgs) -> Result<Status, Stop> {
    let JudgeArgs { cases, budget, timeout, output, program } = options;
    let choice = cases.choice(cases.problems()?[0]);
    let (tables, console) = (&context.tables_to_choose(cases.game, &choice)?, context.console);
    let program = Program::new(program);
    // The program has a process group of its own, which the terminal's Ctrl-C does not reach.
    let to_stop = program.clone();
    let watching = ctrlc::set_handler(move || {
        let _no_restart = to_stop.stop();
        std::process::exit(INTERRUPTED);
    });
    watching.map_err(|error| Limit::Memory.passed(format!("cannot watch for Ctrl-C: {error}")))?;

    let choosing = console.fleeting_meter("choosing positions");
    let suite = choosing.follow(|monitor| choice.thorough(tables, budget as usize, monitor))?;
    let meter = console.meter(format_args!("judging {}", counted(suite.cases.len(), "position")));
    let judgement =
        meter.follow(|monitor| Judge::new(&program, timeout).judge(tables, &suite, monitor))?;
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
    let Some(FailedCase { question, outcome, got, line, .. }) = &judgement.counterexample else {
        writeln!(out, "passed: {}", counted(judgement.checked, "position"))?;
        let (exhaustive, sampled) = (text(&judgement.exhaustive), text(&judgement.sampled));
        return writeln!(out, "Exhaustive: {exhaustive}.\nSampled: {sampled}.");
    };
    let (verdict, before) =
        (judgement.verdict.name(), counted(judgement.checked - 1, "right answer"));
    writeln!(out, "{verdict}: after {before}, the program {}.\n", text(&judgement.conduct))?;
    let right = match question {
        Question::Flip(_) => outcome.win().to_string(),
        Question::Zuma(_) => outcome.signed_steps().to_string(),
    };
    let got = got.as_ref().map_or("nothing".into(), |line| line.escape_debug().to_string());
    writeln!(out, "position:      {question}\nright answer:  {right}\nit printed:    {got}\n")?;
    match (question, line) {
        (Question::Zuma(position), Line::Zuma(line)) => {
            drawing::zuma_line(out, position.board, line)?
        }
        (_, Line::Flip(line)) => drawing::flip_line(out, line)?,
        _ => {}
    }
    if let Some(rule) = judgement.behaves_like {
        writeln!(out, "\nIt behaves like `{rule}`, which only tries {}.", rule.moves_tried())?;
    }
    match judgement.stderr.as_deref() {
        None | Some("") => Ok(()),
        Some(stderr) => writeln!(out, "\nIts standard error ended with:\n{stderr}"),
    }
}

/// A judgement as one row of CSV.
#[derive(Serialize)]
struct FlatJudgement {
    verdict: Verdict,
    checked: usize,
    board: Option<String>,
    hand: Option<Hand>,
    win: Option<bool>,
    steps: Option<i32>,
    got: Option<String>,
    behaves_like: Option<Rule>,
}

impl FlatJudgement {
    fn of(judgement: &Judgement) -> Self {
        let case = judgement.counterexample.as_ref();
        let (board, hand) = match case.map(|case| &case.question) {
            Some(Question::Flip(board)) => (Some(guarded(board.as_str()).into()), None),
            Some(Question::Zuma(position)) => {
                (Some(position.board.to_string()), Some(position.hand))
            }
            None => (None, None),
        };
        let cell = |got: &String| {
            if got.parse::<i64>().is_ok() { got.clone() } else { guarded(got).into() }
        };
        Self {
            verdict: judgement.verdict,
            checked: judgement.checked,
            board,
            hand,
            win: case.map(|case| case.outcome.win()),
            steps: case.map(|case| case.outcome.signed_steps()),
            got: case.and_then(|case| case.got.as_ref()).map(cell),
            behaves_like: judgement.behaves_like,
        }
    }
}
