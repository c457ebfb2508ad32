//! What the Flip table shows.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::share;
use crate::flip::census::{Cell, Census, Layouts};
use crate::flip::{Nimber, Play, grundy};
use crate::support::numbers::{counted, grouped};
use crate::tablebase::flip::FlipTable;
use rayon::prelude::*;

const LENGTH: &str = "Cells on the board";

pub fn label(play: Play) -> &'static str {
    if play == Play::Normal { "normal" } else { "misère" }
}

fn cells(census: &Census, play: Play, length: usize) -> impl Iterator<Item = (Cell, u128)> {
    let all = census.iter().map(|(&cell, &boards)| (cell, boards));
    all.filter(move |(cell, _)| {
        (cell.misere, usize::from(cell.length)) == (play == Play::Misere, length)
    })
}

pub fn census(document: &mut Document, table: &FlipTable, max_len: usize) {
    let census = table.census(max_len);
    wins(document, &census, max_len);
    steps(document, &census, max_len);
    values(document, table, max_len);
}

fn wins(document: &mut Document, census: &Census, max_len: usize) {
    let won = |play, length| {
        cells(census, play, length).filter(|it| it.0.win).map(|it| it.1).sum::<u128>()
    };
    let percent = |play, length| 100.0 * share(won(play, length), 1 << length);
    let [normal, misere] = Play::BOTH.map(|play| percent(play, max_len));
    document.findings.push(format!(
        "In Flip, the first player can force a win on {normal:.2}% of the {} boards of length {max_len}. If the last move loses instead, that is {misere:.2}%.",
        grouped(1_u128 << max_len)
    ));
    document.heading(3, "Who wins");
    let chart = Chart {
        title: "Flip: the share of boards that the first player wins",
        shows: "For each length, the share of all boards that the first player wins under each rule.",
        across: LENGTH,
        up: "Share of boards",
        scale: Scale::Percent,
        kind: Kind::Lines,
        series: Play::BOTH
            .map(|play| Series::new(label(play), (0..=max_len).map(|it| (it, percent(play, it)))))
            .into(),
    };
    let rows = (0..=max_len)
        .map(|it| row![it, 1_u128 << it, won(Play::Normal, it), won(Play::Misere, it)]);
    document.elements.push(chart.figure(Data::new(
        "flip-win-share",
        &["length", "boards", "normal_wins", "misere_wins"],
        rows,
    )));
}

fn steps(document: &mut Document, census: &Census, max_len: usize) {
    let mean = |play, length| {
        share(
            cells(census, play, length).map(|(cell, boards)| boards * u128::from(cell.steps)).sum(),
            1 << length,
        )
    };
    let longest =
        |play, length| cells(census, play, length).map(|it| it.0.steps).max().unwrap_or(0);
    document.heading(3, "How long a game lasts");
    document.text(format!(
        "At length {max_len}, a game under normal play lasts {:.2} steps on average, and {} at most. Under misère play it lasts {:.2}, and {} at most.",
        mean(Play::Normal, max_len),
        longest(Play::Normal, max_len),
        mean(Play::Misere, max_len),
        longest(Play::Misere, max_len),
    ));
    let longest_series = |play| {
        Series::new(
            format!("longest, {}", label(play)),
            (0..=max_len).map(|it| (it, longest(play, it).into())),
        )
    };
    let mean_series = |play| {
        Series::new(format!("mean, {}", label(play)), (0..=max_len).map(|it| (it, mean(play, it))))
    };
    let chart = Chart {
        title: "Flip: the length of the game by the length of the board",
        shows: "For each length, the steps of best play on the board with the longest game, and their mean over all boards.",
        across: LENGTH,
        up: "Steps",
        scale: Scale::Whole,
        kind: Kind::Lines,
        series: Play::BOTH
            .map(longest_series)
            .into_iter()
            .chain(Play::BOTH.map(mean_series))
            .collect(),
    };
    let rows = Play::BOTH.into_iter().flat_map(|play| {
        (0..=max_len).map(move |it| {
            row![play.name(), it, format!("{:.6}", mean(play, it)), longest(play, it)]
        })
    });
    document.elements.push(chart.figure(Data::new(
        "flip-game-length",
        &["rule", "length", "mean_steps", "most_steps"],
        rows,
    )));

    document.text("The player who moves last wins under normal play and loses under misère play, so the steps' parity tells the winner.");
    let spread = |play| {
        cells(census, play, max_len)
            .map(|(cell, boards)| (usize::from(cell.steps), 100.0 * share(boards, 1 << max_len)))
    };
    let chart = Chart {
        title: &format!("Flip: the steps of boards of length {max_len}"),
        shows: "Each bar is the share of boards whose game lasts so many steps. Under normal play odd steps are wins, and under misère play even ones.",
        across: "Steps",
        up: "Share of boards",
        scale: Scale::Percent,
        kind: Kind::Bars,
        series: Play::BOTH.map(|play| Series::new(label(play), spread(play))).into(),
    };
    let rows = Play::BOTH.into_iter().flat_map(|play| {
        cells(census, play, max_len)
            .map(move |(cell, boards)| row![play.name(), cell.win, cell.steps, boards])
    });
    document.elements.push(chart.figure(Data::new(
        "flip-steps",
        &["rule", "win", "steps", "boards"],
        rows,
    )));
}

fn values(document: &mut Document, table: &FlipTable, max_len: usize) {
    let layouts = Layouts::new(max_len);
    // The values of runs are below 16, and so are their exclusive ors.
    let count_class = |mut boards: [u128; 16], rank: usize| {
        let class = table.ranking.class(rank);
        let value = class.runs().fold(Nimber::ZERO, |sum, run| sum ^ grundy::of_run(run));
        boards[usize::from(value.get())] +=
            class.orders() * layouts.count(class.runs().len(), class.weight(), max_len);
        boards
    };
    let ranks = (0..table.ranking.of_weight(max_len + 1).end).into_par_iter();
    let boards = ranks
        .fold(|| [0; 16], count_class)
        .reduce(|| [0; 16], |one, other| std::array::from_fn(|it| one[it] + other[it]));
    let occurring: Vec<(usize, u128)> =
        boards.into_iter().enumerate().filter(|&(_, boards)| boards > 0).collect();
    document.heading(3, "Grundy values");
    document.text(format!(
        "Under normal play a board is a sum of its runs of pluses. Its Grundy value is the exclusive or of theirs, and the first \
         player wins unless that is 0. Boards of length {max_len} have {}.",
        counted(occurring.len(), "different value")
    ));
    let chart = Chart {
        title: &format!("Flip: the Grundy values of boards of length {max_len}"),
        shows: "Each mark is the share of boards with one value. Those with the value 0 are the first player's losses.",
        across: "Grundy value",
        up: "Share of boards (log scale)",
        scale: Scale::Logarithmic,
        kind: Kind::Points,
        series: vec![Series::new(
            "boards",
            occurring.iter().map(|&(value, boards)| (value, share(boards, 1 << max_len))),
        )],
    };
    let rows = occurring.iter().map(|(value, boards)| row![value, boards]);
    document.elements.push(chart.figure(Data::new(
        "flip-grundy-values",
        &["grundy", "boards"],
        rows,
    )));
}
