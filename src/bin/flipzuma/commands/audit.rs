//! `audit`.

use crate::args::{Audited, Format};
use crate::console::Console;
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::analysis::{AuditReport, IntervalsAudit};
use flipzuma::numbers::grouped;
use flipzuma::{Scope, Tablebase};
use std::io::{self, Write, stdout};

pub fn run(
    tables: &Tablebase,
    audited: Audited,
    scope: Scope,
    format: Format,
    console: Console,
) -> Result<Status, Stop> {
    let meter = console.meter(format_args!("auditing {}", audited.name()));
    let census = tables.zuma_census(scope)?;
    let winnable = census.iter().filter(|row| row.steps.is_some()).map(|row| row.positions).sum();
    let (version, sha256) = match audited {
        Audited::Rule(rule) => {
            let audit = meter.follow(|monitor| tables.audit(rule, scope, monitor))?;
            match format {
                Format::Jsonl => table::print(format, &[&audit])?,
                Format::Csv => table::print(format, &audit.by_length)?,
                Format::Text => print_text(&audit, winnable)?,
            }
            (audit.version, audit.sha256)
        }
        Audited::Intervals => {
            let audit = meter.follow(|monitor| tables.audit_intervals(scope, monitor))?;
            print_intervals(&audit, winnable, format)?;
            (audit.version, audit.sha256)
        }
    };
    let citation = format!("flipzuma {version}, table sha256 {sha256}");
    match format {
        Format::Text => writeln!(stdout(), "\n{citation}")?,
        Format::Csv => console.note(citation),
        Format::Jsonl => {}
    }
    Ok(Status::Done)
}

fn print_intervals(audit: &IntervalsAudit, winnable: u128, format: Format) -> io::Result<()> {
    let (IntervalsAudit { limits, checked, wrong, .. }, winnable) = (audit, grouped(winnable));
    match format {
        Format::Jsonl => table::print(format, &[audit]),
        Format::Csv => writeln!(stdout(), "limits,checked,wrong\n{limits},{checked},{wrong}"),
        Format::Text if *wrong == 0 => {
            writeln!(
                stdout(),
                "intervals is right on every position within {limits}, of which {winnable} are winnable.\n\
                 Its games were played on the {} wins that stand for them all.",
                grouped(*checked)
            )?;
            audit.relays.iter().try_for_each(|position| {
                let (board, hand) = (position.board.len(), position.hand.len());
                writeln!(
                    stdout(),
                    "With {hand} in hand, a relay is first needed at {board} balls: {position}"
                )
            })
        }
        Format::Text => {
            let (wrong, checked) = (grouped(*wrong), grouped(*checked));
            writeln!(
                stdout(),
                "intervals is wrong on {wrong} of the {checked} wins that stand for {limits}:\n"
            )?;
            table::print(format, &audit.examples)
        }
    }
}

fn print_text(audit: &AuditReport, winnable: u128) -> io::Result<()> {
    let (rule, limits, winnable) = (audit.rule, audit.limits, grouped(winnable));
    if audit.missed_wins + audit.extra_steps == 0 {
        return writeln!(
            stdout(),
            "{rule} is right on every position within {limits}, of which {winnable} are winnable."
        );
    }
    let (missed, extra) = (grouped(audit.missed_wins), grouped(audit.extra_steps));
    writeln!(
        stdout(),
        "Of the {winnable} winnable positions within {limits}, {rule} misses {missed} and takes \
         extra steps on {extra}.\n"
    )?;
    table::print(Format::Text, &audit.by_length)?;
    writeln!(stdout(), "\nThe shortest counterexamples, up to symmetry:\n")?;
    table::print(Format::Text, &audit.examples)
}
