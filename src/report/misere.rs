//! Misère Flip past the table of steps: the equalities between runs, and the losing rows.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::listed;
use crate::error::Result;
use crate::flip::grundy::{self, PERIODIC};
use crate::flip::misere::equalities::{self, Equal, Heaps, LONGEST_TAMED, Reduced};
use crate::flip::misere::outcomes::Outcomes;
use crate::support::monitor::Monitor;
use crate::support::numbers::grouped;
use crate::tablebase::flip::FlipTable;
use crate::tablebase::misere::MisereTable;
use crate::verify::flip::check_equalities;

/// An apparent period: from this length on, just the rows with these remainders seem to lose.
const PATTERN: (usize, [usize; 4]) = (104, [5, 9, 25, 29]);

/// `outcomes` is a table of them with the part to use. Without one, they go as far as `max_len`.
pub fn section(
    document: &mut Document,
    (steps, max_len): (&FlipTable, usize),
    outcomes: Option<(&MisereTable, usize)>,
    monitor: Monitor<'_>,
) -> Result<()> {
    let classes = steps.ranking.of_weight(max_len + 1).end;
    check_equalities(steps, &steps.entries()?[..classes], monitor)?;
    equal_runs(document, classes);

    let (computed, mut losing) = (Outcomes::compute(max_len, monitor)?, Vec::new());
    let longest = outcomes.map_or(max_len, |(_, longest)| longest);
    for length in 2..=longest {
        let row = Reduced::of([length]);
        let wins =
            outcomes.map_or_else(|| Ok(computed.wins(&row)), |(table, _)| table.wins(&row))?;
        losing.extend((!wins).then_some(length));
    }
    losing_rows(document, &losing, longest);
    Ok(())
}

fn described(Equal { wild, heaps: Heaps { twos, one } }: Equal) -> String {
    let heaps = std::iter::repeat_n("a heap of 2", twos).chain(one.then_some("a heap of 1"));
    let parts: Vec<String> = wild
        .map(|run| format!("a run of {run}"))
        .into_iter()
        .chain(heaps.map(String::from))
        .collect();
    if parts.is_empty() { "nothing".into() } else { listed(parts) }
}

fn equal_runs(document: &mut Document, classes: usize) {
    let mut alike: Vec<(Equal, Vec<String>)> = Vec::new();
    for run in (0..=LONGEST_TAMED).filter(|&run| !equalities::is_wild(run)) {
        let equal = equalities::of_run(run);
        match alike.iter_mut().find(|it| it.0 == equal) {
            Some((_, runs)) => runs.push(run.to_string()),
            None => alike.push((equal, vec![run.to_string()])),
        }
    }
    document.heading(3, "Misère play past the table of steps");
    document.text(format!(
        "Under misère play many short runs can be swapped for Nim heaps, beside any other runs, without changing the winner. \
         The program proves these equalities by canonical forms. It has also checked them on all {} classes of the table \
         of steps. A table of winners then needs an entry only for each multiset of the other runs.",
        grouped(classes as u64)
    ));
    let rows = alike.into_iter().map(|(equal, runs)| row![runs.join(" "), described(equal)]);
    document.table(Data::new("flip-misere-equalities", &["runs", "equal"], rows));
}

fn losing_rows(document: &mut Document, losing: &[usize], longest: usize) {
    let (period, (from, remainders)) = (PERIODIC.period, PATTERN);
    document.findings.push(format!(
        "When the last move of Flip loses, no formula for the winner is known. Here it is computed for every board of up to \
         {longest} cells: the first player loses {} of the rows of nothing but pluses.",
        losing.len()
    ));
    document.text(format!(
        "Up to {longest} cells, the first player loses the all-plus rows of these lengths: {}.",
        listed(losing)
    ));
    let breaks =
        |length: &usize| remainders.contains(&(length % period)) != losing.contains(length);
    let verdict = match (from..=longest).filter(breaks).collect::<Vec<_>>() {
        exceptions if exceptions.is_empty() => {
            "That holds throughout this table, but is no period: `flipzuma analyze --max-misere 230` shows a row that breaks it".into()
        }
        exceptions => format!("That is no period, as it fails at {}", listed(exceptions)),
    };
    if longest >= from {
        document.text(format!(
            "From {from} on, the losing rows seem to be those whose lengths leave {} when divided by {period}. {verdict}.",
            listed(remainders).replace(" and ", " or ")
        ));
    }
    let point = |length: usize| (length, (length % period) as f64);
    let normal = (2..=longest).filter(|&length| !grundy::of_run(length).wins());
    let chart = Chart {
        title: "Flip: the rows of pluses that the first player loses",
        shows: &format!(
            "Each mark is a losing row. Marks at one height are a multiple of {period} cells apart, which is the period of normal play."
        ),
        across: "Pluses in the row",
        up: &format!("Remainder on division by {period}"),
        scale: Scale::Whole,
        kind: Kind::Points,
        series: vec![
            Series::new("misère", losing.iter().copied().map(point)),
            Series::new("normal", normal.clone().map(point)),
        ],
    };
    let rows =
        normal.map(|it| row!["normal", it]).chain(losing.iter().map(|it| row!["misere", it]));
    document.elements.push(chart.figure(Data::new(
        "flip-losing-rows-by-period",
        &["rule", "length"],
        rows,
    )));
}
