//! `audit`.

use crate::args::Format;
use crate::console::Console;
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::analysis::AuditReport;
use flipzuma::numbers::grouped;
use flipzuma::zuma::Rule;
use flipzuma::{Scope, Tablebase};
use std::io::{self, Write, stdout};

pub fn run(
    tables: &Tablebase,
    rule: Rule,
    scope: Scope,
    format: Format,
    console: Console,
) -> Result<Status, Stop> {
    let meter = console.meter(format_args!("auditing {rule}"));
    let audit = meter.follow(|monitor| tables.audit(rule, scope, monitor))?;
    match format {
        Format::Jsonl => table::print(format, &[audit])?,
        Format::Csv => table::print(format, &audit.by_length)?,
        Format::Text => {
            let census = tables.zuma_census(scope)?;
            let wins = census.iter().filter(|row| row.steps.is_some());
            print_text(&audit, wins.map(|row| row.positions).sum())?;
        }
    }
    Ok(Status::Done)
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
