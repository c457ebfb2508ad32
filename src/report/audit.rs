//! The audit of the pruning rules.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, Element, row};
use super::share;
use crate::analysis::audit::{Audit, Keep};
use crate::error::Result;
use crate::outcome::Outcome;
use crate::support::monitor::Monitor;
use crate::support::numbers::{counted, grouped};
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::{Limits, Rule};

pub struct Audits {
    pub limits: Limits,
    pub by_rule: Vec<(Rule, Audit)>,
}

pub fn run(table: &ZumaTable, limits: Limits, monitor: Monitor<'_>) -> Result<Audits> {
    // Larger limits would take minutes.
    let limits = limits.at_most(Limits::DEFAULT.max_board(), Limits::DEFAULT.max_hand());
    let audit = |rule| Audit::run(table, limits, rule, Keep::Shortest, monitor);
    let (split_pair, own_colour) = (audit(Rule::SplitPair)?, audit(Rule::OwnColour)?);
    let by_rule = vec![
        (Rule::SplitPair, split_pair),
        (Rule::OwnColour, own_colour.clone()),
        (Rule::CompleteRun, own_colour),
    ];
    Ok(Audits { limits, by_rule })
}

pub fn section(
    document: &mut Document,
    table: &ZumaTable,
    Audits { limits, by_rule }: &Audits,
) -> Result<()> {
    document.heading(3, "The audit of pruning rules");
    document.text(format!(
        "Solvers in circulation skip moves to save time. Every position within {limits} was solved under their rules, \
         and compared with the exact table."
    ));
    document.elements.push(Element::List(
        Rule::PRUNING.map(|rule| format!("`{rule}` tries {}.", rule.moves_tried())).into(),
    ));
    let totals = by_rule
        .iter()
        .map(|(rule, audit)| row![rule, audit.errors().missed_wins, audit.errors().extra_steps]);
    document.table(Data::new("zuma-audit", &["rule", "missed_wins", "extra_steps"], totals));

    document.text(
        "`own-colour` and `complete-run` give the same answer on every position, of any size, so they are solved and drawn once. The \
         only further move of `own-colour` makes a pair of a single, and that ball can wait in the hand. If the pair is \
         completed, play it just before. If the pair meets another run and vanishes, the single either vanishes too, or \
         forms a pair that the saved ball completes. So the same runs vanish in the same order, for no more balls.",
    );

    let Some((rule, audit)) = by_rule.iter().find(|(rule, _)| *rule == Rule::CompleteRun) else {
        return Ok(());
    };
    let (census, shortest) = (table.census(*limits), audit.examples(*rule)?);
    let Some(first) = shortest.first() else { return Ok(()) };
    document.findings.push(format!(
        "The most copied Zuma solution is wrong. Up to {} on the board and {} to play, it fails on {} positions. The \
         shortest have {}, such as `{}` with `{}`.",
        counted(limits.max_board(), "ball"),
        limits.max_hand(),
        grouped(audit.errors().total()),
        counted(first.position.board.len(), "ball"),
        first.position.board,
        first.position.hand
    ));
    let (lengths, winnable) =
        (1..=limits.max_board(), |length: usize| census.positions(|it| it.length == length as u8));
    let wrong =
        |length: usize| 100.0 * share(audit.by_length[length].total().into(), winnable(length));
    let chart = Chart {
        title: "Zuma: winnable positions that the copied solution gets wrong",
        shows: "Each bar is the share of the winnable positions of one length that `own-colour` and `complete-run` call lost, or win in too many steps.",
        across: "Balls on the board",
        up: "Share of winnable positions",
        scale: Scale::Percent,
        kind: Kind::Bars,
        series: vec![Series::new(rule.name(), lengths.clone().map(|it| (it, wrong(it))))],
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
    document.text("Their shortest counterexamples, up to symmetry. A rule's -1 is a missed win.");
    let examples = shortest.iter().take(5).map(|it| {
        row![
            it.position.board,
            it.position.hand,
            it.steps,
            Outcome::cleared_in(it.rule_steps).signed_steps()
        ]
    });
    document.table(Data::new(
        "zuma-counterexamples",
        &["board", "hand", "steps", "rule_steps"],
        examples,
    ));
    Ok(())
}
