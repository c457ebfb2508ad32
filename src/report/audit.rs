//! The audit of the pruning rules.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, Element, row};
use super::share;
use crate::analysis::audit::{Audit, Keep};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::numbers::{counted, grouped};
use crate::outcome::Outcome;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::{Limits, Rule};

/// The limits that LeetCode has today, which keep the audit short.
const AUDITED: (usize, usize) = (16, 5);

pub struct Audits {
    pub limits: Limits,
    pub by_rule: Vec<(Rule, Audit)>,
}

pub fn run(table: &ZumaTable, limits: Limits, monitor: Monitor<'_>) -> Result<Audits> {
    let limits = limits.at_most(AUDITED.0, AUDITED.1);
    let audit = |rule| Ok((rule, Audit::run(table, limits, rule, Keep::Shortest, monitor)?));
    Ok(Audits { limits, by_rule: Rule::PRUNING.into_iter().map(audit).collect::<Result<_>>()? })
}

pub fn section(
    document: &mut Document,
    table: &ZumaTable,
    Audits { limits, by_rule }: &Audits,
) -> Result<()> {
    document.heading(3, "The audit of pruning rules");
    document.text(format!(
        "Solvers in circulation skip moves to save time. Every position within {limits} was solved under each of their rules, \
         and compared with the exact table."
    ));
    document.elements.push(Element::List(
        Rule::PRUNING.map(|rule| format!("`{rule}` tries {}.", rule.moves_tried())).into(),
    ));
    let totals = by_rule
        .iter()
        .map(|(rule, audit)| row![rule, audit.errors().missed_wins, audit.errors().extra_steps]);
    document.table(Data::new("zuma-audit", &["rule", "missed_wins", "extra_steps"], totals));

    let (census, mut examples, mut verdicts) = (table.census(*limits), Vec::new(), Vec::new());
    for (rule, audit) in by_rule {
        let shortest = audit.examples(*rule)?;
        verdicts.push(match shortest.first() {
            None => format!("`{rule}` is right on every position"),
            Some(first) => {
                let (wrong, length) =
                    (grouped(audit.errors().total()), counted(first.position.board.len(), "ball"));
                format!("`{rule}` is wrong on {wrong}, the shortest with {length}")
            }
        });
        let signed = |steps| Outcome::cleared_in(steps).signed_steps();
        examples.extend(shortest.iter().take(3).map(|it| {
            row![rule, it.position.board, it.position.hand, it.steps, signed(it.rule_steps)]
        }));
    }
    document.findings.push(format!(
        "Of the rules by which Zuma solvers skip moves, within {limits}: {}.",
        verdicts.join("; ")
    ));
    if examples.is_empty() {
        return Ok(());
    }

    let (lengths, winnable) =
        (1..=limits.max_board(), |length: usize| census.positions(|it| it.length == length as u8));
    let series = by_rule.iter().map(|(rule, audit)| {
        let wrong =
            |length: usize| 100.0 * share(audit.by_length[length].total().into(), winnable(length));
        Series::new(
            if audit.errors().total() == 0 { format!("{rule} (none)") } else { rule.to_string() },
            lengths.clone().map(|it| (it, wrong(it))),
        )
    });
    let chart = Chart {
        title: "Zuma: winnable positions that a pruning rule gets wrong",
        across: "Balls on the board",
        up: "Share of winnable positions",
        scale: Scale::Percent,
        kind: Kind::Bars,
        series: series.collect(),
    };
    let rows = by_rule.iter().flat_map(|(rule, audit)| {
        lengths.clone().map(move |it| {
            row![
                rule,
                it,
                audit.by_length[it].missed_wins,
                audit.by_length[it].extra_steps,
                winnable(it)
            ]
        })
    });
    let header = ["rule", "length", "missed_wins", "extra_steps", "winnable"];
    document.elements.push(chart.figure(Data::new("zuma-audit-by-length", &header, rows)));
    document.text("The shortest counterexamples, up to symmetry. A rule's -1 is a missed win.");
    document.table(Data::new(
        "zuma-counterexamples",
        &["rule", "board", "hand", "steps", "rule_steps"],
        examples,
    ));
    Ok(())
}
