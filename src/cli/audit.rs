//! `audit`.

use super::args::{Format, LimitArgs};
use super::console::Console;
use super::{Status, Stop, grid};
use crate::Tablebase;
use crate::analysis::audit::{Audit, Example, Keep};
use crate::numbers::grouped;
use crate::outcome::Outcome;
use crate::zuma::Rule;
use serde_json::{Value, json};
use std::io::{Write, stdout};

const EXAMPLE: [&str; 4] = ["board", "hand", "steps", "rule_steps"];
const BY_LENGTH: [&str; 3] = ["length", "missed_wins", "extra_steps"];

fn array<const N: usize>(names: [&str; N], rows: &[[Value; N]]) -> String {
    let object =
        |row: &[Value; N]| grid::object(names.into_iter().zip(row.iter().map(Value::to_string)));
    format!("[{}]", rows.iter().map(object).collect::<Vec<_>>().join(","))
}

pub fn run(
    tables: &Tablebase,
    rule: Rule,
    limits: LimitArgs,
    format: Format,
    console: Console,
) -> Result<Status, Stop> {
    let (table, limits) = tables.zuma_part(limits.max_board, limits.max_hand)?;
    let meter = console.meter(format_args!("auditing {rule} at {limits}"));
    let audit = Audit::run(table, limits, rule, Keep::Shortest, &|done| meter.show(done))?;
    drop(meter);

    let example = |Example { position, steps, rule_steps }: Example| {
        let rule_steps = Outcome::cleared_in(rule_steps).signed_steps();
        [
            json!(position.board.to_string()),
            json!(position.hand.to_string()),
            json!(steps),
            json!(rule_steps),
        ]
    };
    let examples: Vec<_> = audit.examples(rule)?.into_iter().map(example).collect();
    let of_length = |length: usize| {
        [
            json!(length),
            json!(audit.by_length[length].missed_wins),
            json!(audit.by_length[length].extra_steps),
        ]
    };
    let by_length: Vec<_> = (1..=limits.max_board()).map(of_length).collect();
    let (errors, winnable) = (audit.errors(), grouped(table.census(limits).positions(|_| true)));
    match format {
        Format::Jsonl => {
            let members = [
                ("rule", json!(rule.name()).to_string()),
                ("limits", json!(limits.to_string()).to_string()),
                ("missed_wins", errors.missed_wins.to_string()),
                ("extra_steps", errors.extra_steps.to_string()),
                ("examples", array(EXAMPLE, &examples)),
                ("by_length", array(BY_LENGTH, &by_length)),
            ];
            writeln!(stdout(), "{}", grid::object(members))?;
        }
        Format::Csv => grid::print(format, BY_LENGTH, &by_length)?,
        Format::Text if errors.total() == 0 => {
            writeln!(
                stdout(),
                "{rule} is right on every position within {limits}, of which {winnable} are winnable."
            )?;
        }
        Format::Text => {
            let (missed, extra) = (grouped(errors.missed_wins), grouped(errors.extra_steps));
            writeln!(
                stdout(),
                "Of the {winnable} winnable positions within {limits}, {rule} misses {missed} and takes extra steps on {extra}.\n"
            )?;
            grid::print(format, BY_LENGTH, &by_length)?;
            writeln!(stdout(), "\nThe shortest counterexamples, up to symmetry:\n")?;
            grid::print(format, EXAMPLE, &examples)?;
        }
    }
    Ok(Status::Done)
}
