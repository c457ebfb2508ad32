//! The period of the Grundy sequence, the losing rows, and the running times of problem 294.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::listed;
use crate::error::Result;
use crate::flip::class::Ranking;
use crate::flip::grundy::{self, PERIODIC};
use crate::flip::search::{Method, Search};
use crate::flip::{Board, Play};
use crate::support::budget::Budget;
use crate::support::numbers::grouped;
use crate::tablebase::flip::FlipTable;

/// A search is not run on longer rows once it has visited this many positions.
const ENOUGH_NODES: u64 = 1_000_000;
/// Up to this length a search's budget counts exactly its calls.
const LONGEST_COUNTED: usize = 64;

pub fn sections(document: &mut Document, table: &FlipTable, max_len: usize) -> Result<()> {
    period(document);
    losing_rows(document, table, max_len)?;
    running_times(document, max_len.min(LONGEST_COUNTED));
    Ok(())
}

fn period(document: &mut Document) {
    let (preperiod, period, end) = (PERIODIC.preperiod, PERIODIC.period, PERIODIC.proof_end());
    let values = &PERIODIC.values[..end + period];
    let holding = (preperiod..end).filter(|&run| values[run] == values[run + period]).count();
    let highest = values.iter().map(|value| value.get()).max().unwrap_or(0);
    document.findings.push(format!(
        "Flip needs no search. From length {preperiod} on, a row of pluses plays like one that is {period} cells longer. That is proved for all lengths, so one pass over a board tells who wins."
    ));
    document.heading(3, "The Grundy sequence and its period");
    document.text(format!(
        "A move splits a run of n pluses into runs of i and n - 2 - i, so its value G(n) is the least number that is no \
         G(i) xor G(n - 2 - i). This is the octal game 0.07, Dawson's Kayles. The program computed the sequence from that \
         definition, and found the least period p = {period}, which starts at e = {preperiod}."
    ));
    document.text(format!(
        "By Guy and Smith's periodicity theorem, a game whose moves take at most t = 2 cells has G(n + p) = G(n) for all \
         n ≥ e if it does for e ≤ n < 2e + p + t. Here that is {preperiod} ≤ n < {end}, and {holding} of those {} equations \
         hold. So the period lasts for ever, and no run has a value above {highest}.",
        end - preperiod
    ));
    let part = |label: &str, runs: std::ops::Range<usize>| {
        Series::new(label, runs.map(|run| (run, values[run].get().into())))
    };
    let chart = Chart {
        title: "Flip: the Grundy value of a run of pluses",
        shows: "The values as far as the proof needs them: an irregular start, and then one stretch that repeats.",
        across: "Pluses in the run",
        up: "Grundy value",
        scale: Scale::Whole,
        kind: Kind::Points,
        series: vec![
            part("before the period", 0..preperiod),
            part("first period", preperiod..preperiod + period),
            part("checked repeats", preperiod + period..values.len()),
        ],
    };
    let rows = values.iter().enumerate().map(|(run, value)| row![run, value]);
    document.elements.push(chart.figure(Data::new(
        "flip-grundy-sequence",
        &["run", "grundy"],
        rows,
    )));
}

fn losing_rows(document: &mut Document, table: &FlipTable, max_len: usize) -> Result<()> {
    let mut rows = Vec::new();
    let mut losing = [Vec::new(), Vec::new()];
    for play in Play::BOTH {
        for length in 2..=max_len {
            losing[play as usize].extend(
                (!table.outcome(&Board::from_runs([length]), play)?.win()).then_some(length),
            );
        }
        let lengths: Vec<String> = losing[play as usize].iter().map(usize::to_string).collect();
        rows.push(row![
            play.name(),
            if lengths.is_empty() { "none".into() } else { lengths.join(" ") }
        ]);
    }
    document.heading(3, "The losing rows");
    let against_guess =
        (2..=max_len).filter(|length| (length % 4 == 1) != losing[0].contains(length));
    document.text(format!(
        "The table lists the all-plus rows, from length 2 up to {max_len}, that the first player loses. The popular guess that just the rows \
         of 4k + 1 lose under normal play fails at these lengths: {}.",
        listed(against_guess)
    ));
    document.table(Data::new("flip-losing-rows", &["rule", "losing_lengths"], rows));
    Ok(())
}

/// A way to solve problem 294: its name, the derivation of its bound, and the bound.
type Analysis = (Option<Method>, &'static str, &'static str, fn(usize) -> u128);

const ANALYSES: [Analysis; 4] = [
    (
        Some(Method::Backtrack),
        "backtracking",
        "A board with n pluses has at most n - 1 moves, and each leaves n - 2 pluses. So the calls number at most \
         T(n) = 1 + (n - 1) T(n - 2), which grows as the double factorial (n - 1)(n - 3)(n - 5) and so on. Each call scans the \
         board, in O(n). The search that is counted stops at its first winning move.",
        |cells| {
            (cells % 2 + 2..=cells)
                .step_by(2)
                .fold(1, |calls: u128, n| calls.saturating_mul(n as u128 - 1).saturating_add(1))
        },
    ),
    (
        Some(Method::Memo),
        "memoising on the string",
        "A reachable board is a set of disjoint flipped pairs, and n cells have F(n + 1) of those, a Fibonacci number. Each is \
         expanded once, with at most n - 1 calls. That gives at most 1 + (n - 1) F(n + 1) calls of O(n) each: O(n² φⁿ), where \
         φ is the golden ratio.",
        |cells| {
            1 + (cells as u128 - 1)
                * (0..cells).fold((1_u128, 1_u128), |(this, next), _| (next, this + next)).0
        },
    ),
    (
        Some(Method::Classes),
        "memoising on run classes",
        "Only the multiset of runs of two or more matters. With its closing minus each run is a part of at least 3 in a partition \
         of at most n + 1. There are C(n) such classes, no more than the p(n + 1) partitions, which grow as exp(π √(2n/3)). Each \
         has at most n/2 different moves, for at most 1 + C(n) n/2 calls: less than exponential, more than polynomial. This \
         search weighs every move, since it finds the steps too.",
        |cells| 1 + (Ranking::new(cells).count() * (cells / 2)) as u128,
    ),
    (
        None,
        "Sprague-Grundy values",
        "The value of a run of k pluses looks at its k - 1 splits, so all values up to n take at most n(n - 1)/2 look-ups, and \
         half of that by symmetry: O(n²). With the period proved, a fixed table serves every run, and a board takes O(n).",
        |cells| (cells * (cells - 1) / 2) as u128,
    ),
];

fn counted_nodes(method: Option<Method>, longest: usize) -> Vec<(usize, u64)> {
    let mut counts: Vec<(usize, u64)> = Vec::new();
    for cells in 2..=longest {
        let nodes = method.map_or(Some(grundy::sequence(cells).1), |method| {
            let mut search = Search::new(method, Play::Normal, Budget::default());
            search.solve(&Board::from_runs([cells])).ok().map(|_| search.budget.spent())
        });
        counts.extend(nodes.map(|nodes| (cells, nodes)));
        if nodes.is_none_or(|nodes| nodes > ENOUGH_NODES) {
            break;
        }
    }
    counts
}

fn running_times(document: &mut Document, longest: usize) {
    document.heading(3, "The running time of problem 294");
    document.text(format!(
        "Each solver was run on rows of n pluses, and its nodes counted: the calls of a search, or the splits that Grundy values \
         look at. A chart ends where the count passes {}.",
        grouped(ENOUGH_NODES)
    ));
    for (method, name, derivation, bound) in ANALYSES {
        let counts = counted_nodes(method, longest);
        document.heading(4, name[..1].to_uppercase() + &name[1..]);
        document.text(derivation);
        let chart = Chart {
            title: &format!("Flip: the work of {name}"),
            shows: "The nodes that were counted on each row of pluses, and the bound that is derived above.",
            across: "Pluses in the row",
            up: "Nodes (log scale)",
            scale: Scale::Logarithmic,
            kind: Kind::Lines,
            series: vec![
                Series::new("bound", counts.iter().map(|&(cells, _)| (cells, bound(cells) as f64))),
                Series::new("counted", counts.iter().map(|&(cells, nodes)| (cells, nodes as f64))),
            ],
        };
        let file = format!("flip-nodes-{}", method.map_or("grundy", Method::name));
        let rows = counts.iter().map(|&(cells, nodes)| row![cells, nodes, bound(cells)]);
        document.elements.push(chart.figure(Data::new(&file, &["length", "nodes", "bound"], rows)));
    }
}
