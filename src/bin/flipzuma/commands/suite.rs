//! `suite`.

use crate::args::{AnswerFormat, SuiteArgs};
use crate::context::Context;
use crate::output::{guarded, table, test_box};
use crate::status::{Status, Stop};
use flipzuma::judge::{Case, Suite};
use flipzuma::numbers::counted;
use flipzuma::{Expected, Question};
use serde::Serialize;
use std::io::{self, Write, stdout};

pub fn run(context: &Context, options: SuiteArgs) -> Result<Status, Stop> {
    let (choice, console) = (options.choice.choice(options.choice.problems()?[0]), context.console);
    let tables = context.tables_to_choose(options.choice.game, &choice)?;
    let (meter, count) = (console.fleeting_meter("choosing cases"), options.cases as usize);
    let suite = meter.follow(|monitor| choice.compact(&tables, count, monitor))?;
    let chosen = counted(suite.cases.len(), "case");
    if suite.cases.len() < count {
        console.note(format_args!("within these limits only {chosen} could be chosen"));
    }
    if let Some(folder) = &options.out {
        suite.write(options.overwrite.folder(folder))?;
        console.note(format_args!("wrote {chosen} to {}", folder.display()));
    }
    if let Some(format) = options.format.or(options.out.is_none().then_some(AnswerFormat::Text)) {
        print(&suite, format)?;
    }
    Ok(Status::Done)
}

#[derive(Serialize)]
struct CaseRow<'a> {
    #[serde(flatten)]
    question: &'a Question,
    expected: Expected,
    reason: &'a str,
}

fn print(suite: &Suite, format: AnswerFormat) -> Result<(), Stop> {
    let row = |case| {
        let Case { question, reason, .. }: &Case = case;
        CaseRow { question, expected: case.answer(suite.problem), reason }
    };
    let rows: Vec<CaseRow<'_>> = suite.cases.iter().map(row).collect();
    match format {
        AnswerFormat::Leetcode => test_box(rows.iter().map(|row| Ok(row.question.clone())))?,
        AnswerFormat::Jsonl => table::print(crate::args::Format::Jsonl, &rows)?,
        AnswerFormat::Csv => print_csv(&rows)?,
        AnswerFormat::Text => {
            rows.iter().try_for_each(|CaseRow { question, expected, reason }| {
                writeln!(stdout(), "{question}: {expected}\n  {reason}")
            })?
        }
    }
    Ok(())
}

fn print_csv(rows: &[CaseRow<'_>]) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(Vec::new());
    for (number, CaseRow { question, expected, reason }) in rows.iter().enumerate() {
        let (names, cells) = match question.written() {
            (board, None) => (vec!["board"], vec![guarded(&board).into()]),
            (board, Some(hand)) => (vec!["board", "hand"], vec![board, hand]),
        };
        if number == 0 {
            out.write_record(names.into_iter().chain(["expected", "reason"]))?;
        }
        out.write_record(cells.into_iter().chain([expected.to_string(), (*reason).into()]))?;
    }
    stdout().write_all(&out.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
