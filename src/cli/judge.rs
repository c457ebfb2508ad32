//! `judge`.

use super::answers::{Answers, Columns, Row};
use super::args::{Format, Game, JudgeArgs};
use super::asker::Asker;
use super::console::Console;
use super::{Status, Stop, grid};
use crate::flip::Play;
use crate::input::Question;
use crate::judge::{self, Case, Failure, Judge, Program, Suite, Verdict};
use crate::numbers::counted;
use crate::zuma::Rule;
use crate::{Error, Tablebase};
use serde_json::{Value, json};
use std::io::{self, Write, stdout};

/// The status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A failure, with all that explains it.
struct Finding<'a> {
    failure: Failure,
    case: &'a Case,
    row: Row<'a>,
    behaves_like: Option<Rule>,
}

pub fn run(tables: &Tablebase, options: JudgeArgs, console: Console) -> Result<Status, Stop> {
    let JudgeArgs { game, limits, budget, timeout, seed, output, program } = options;
    let program = Program::new(program);
    let judge = Judge { program: &program, timeout };
    // The program has a process group of its own, which the terminal's Ctrl-C does not reach.
    let to_stop = program.clone();
    let watching = ctrlc::set_handler(move || {
        let _no_restart = to_stop.stop();
        std::process::exit(INTERRUPTED);
    });
    watching.map_err(|error| Error::OutOfRange(format!("cannot watch for Ctrl-C: {error}")))?;

    let suite = match game {
        Game::Flip => tables.flip_part(limits.max_len).and_then(|(table, max_len)| {
            judge::flip::suite(table, max_len, budget as usize, seed)
        })?,
        Game::Zuma => {
            let (table, limits) = tables.zuma_part(limits.max_board, limits.max_hand)?;
            console.note(format_args!("choosing positions within {limits}"));
            judge::zuma::suite(table, limits, budget as usize, seed)?
        }
    };
    let meter = console.meter(format_args!("judging {}", counted(suite.cases.len(), "position")));
    let failure = judge.examine(&suite.cases, &|done| meter.show(done))?;
    drop(meter);
    let explain = |failure: Failure| {
        let case = &suite.cases[failure.case];
        let wrong = failure.verdict == Verdict::Wrong;
        let behaves_like = if wrong {
            judge::zuma::behaves_like(&judge, &suite.cases, failure.case)?
        } else {
            None
        };
        Ok::<_, Error>(Finding {
            failure,
            case,
            row: Asker::new(tables, Play::Normal, true).ask(&case.question)?,
            behaves_like,
        })
    };
    let finding = failure.map(explain).transpose()?;
    match output.format {
        Format::Text => print_text(&suite, finding.as_ref())?,
        format => print_fields(format, &suite, finding.as_ref())?,
    }
    Ok(if finding.is_some() { Status::Disagreed } else { Status::Done })
}

fn print_text(suite: &Suite, finding: Option<&Finding<'_>>) -> io::Result<()> {
    let Some(Finding { failure, case, row, behaves_like }) = finding else {
        let Suite { cases, exhaustive, sampled } = suite;
        return writeln!(
            stdout(),
            "passed: {}\nExhaustive: {exhaustive}.\nSampled: {sampled}.",
            counted(cases.len(), "position")
        );
    };
    let (verdict, conduct) = (failure.verdict.name(), &failure.conduct);
    let (position, right) = match &case.question {
        Question::Flip(board) => (board.to_string(), case.outcome.win().to_string()),
        Question::Zuma(position) => (position.to_string(), case.outcome.signed_steps().to_string()),
    };
    let got = failure.got.as_ref().map_or("nothing".into(), |line| line.escape_debug().to_string());
    writeln!(
        stdout(),
        "{verdict}: after {}, the program {conduct}.\n",
        counted(failure.case, "right answer")
    )?;
    writeln!(
        stdout(),
        "position:      {position}\nright answer:  {right}\nit printed:    {got}\n"
    )?;
    let columns =
        Columns { has_hand: false, line: true, moves: false, expected: false, errors: false };
    let mut answers = Answers::new(Format::Text, columns, false);
    answers.row(row).and_then(|()| answers.finish())?;
    if let Some(rule) = behaves_like {
        writeln!(stdout(), "\nIt behaves like `{rule}`, which only tries {}.", rule.moves_tried())?;
    }
    if !failure.stderr.is_empty() {
        writeln!(stdout(), "\nIts standard error ended with:\n{}", failure.stderr)?;
    }
    Ok(())
}

fn print_fields(format: Format, suite: &Suite, finding: Option<&Finding<'_>>) -> io::Result<()> {
    let verdict = json!(finding.map_or("passed", |it| it.failure.verdict.name()));
    let checked = json!(finding.map_or(suite.cases.len(), |it| it.failure.case + 1));
    let behaves_like = json!(finding.and_then(|it| it.behaves_like).map(Rule::name));
    let [board, hand, win, steps, got] =
        finding.map_or_else(Default::default, |Finding { failure, case, .. }| {
            let (board, hand) = match &case.question {
                Question::Flip(board) => (board.to_string(), None),
                Question::Zuma(position) => {
                    (position.board.to_string(), Some(position.hand.to_string()))
                }
            };
            [
                json!(board),
                json!(hand),
                json!(case.outcome.win()),
                json!(case.outcome.signed_steps()),
                json!(failure.got),
            ]
        });
    if format == Format::Csv {
        let header = ["verdict", "checked", "board", "hand", "win", "steps", "got", "behaves_like"];
        return grid::print(
            format,
            header,
            &[[verdict, checked, board, hand, win, steps, got, behaves_like]],
        );
    }
    let text = |(name, value): (&'static str, Value)| (name, value.to_string());
    let counterexample = finding.map_or("null".into(), |finding| {
        let fields =
            [("board", board), ("hand", hand), ("win", win), ("steps", steps), ("got", got)];
        let fields = fields
            .into_iter()
            .filter(|(name, value)| *name != "hand" || !value.is_null())
            .map(text);
        let line = format!("[{}]", finding.row.subject.each_move(false, format).join(","));
        grid::object(fields.chain([("line", line)]))
    });
    let details = match finding {
        Some(Finding { failure, .. }) => {
            [("conduct", json!(failure.conduct)), ("stderr", json!(failure.stderr))]
        }
        None => [("exhaustive", json!(suite.exhaustive)), ("sampled", json!(suite.sampled))],
    };
    let members = [
        text(("verdict", verdict)),
        text(("checked", checked)),
        ("counterexample", counterexample),
        text(("behaves_like", behaves_like)),
    ];
    writeln!(stdout(), "{}", grid::object(members.into_iter().chain(details.map(text))))
}
