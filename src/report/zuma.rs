//! What the Zuma census shows.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::{listed, share};
use crate::support::numbers::{counted, grouped};
use crate::zuma::Limits;
use crate::zuma::census::hands::count_of_size;
use crate::zuma::census::{Census, all_positions, boards_with, positions_within};
use crate::zuma::colour::COLOURS;

const LENGTH: &str = "Balls on the board";

/// How many there are of something for each length and kind, and out of how many.
struct Shares(Vec<(usize, usize, u128, u128)>);

impl Shares {
    fn new(limits: Limits, kinds: usize, count: impl Fn(usize, usize) -> (u128, u128)) -> Self {
        let cells =
            (1..=limits.max_board()).flat_map(|length| (1..=kinds).map(move |kind| (length, kind)));
        let counts = cells.map(|(length, kind)| (length, kind, count(length, kind)));
        Self(
            counts
                .map(|(length, kind, (part, whole))| (length, kind, part, whole))
                .filter(|it| it.3 > 0)
                .collect(),
        )
    }

    fn series(&self, scale: f64, label: impl Fn(usize) -> String) -> Vec<Series> {
        let points = |kind| {
            self.0.iter().filter(move |it| it.1 == kind).map(|it| (it.0, scale * share(it.2, it.3)))
        };
        (1..=self.0.iter().map(|it| it.1).max().unwrap_or(0))
            .map(|kind| Series::new(label(kind), points(kind)))
            .collect()
    }

    fn data(&self, name: &str, [kind, part, whole]: [&'static str; 3]) -> Data {
        let rows = self
            .0
            .iter()
            .map(|it| row![it.0, it.1, it.2, it.3, format!("{:.6e}", share(it.2, it.3))]);
        Data::new(name, &["length", kind, part, whole, "share"], rows)
    }
}

fn rarity(winnable: u128, positions: u128) -> String {
    match winnable {
        0 => "none is winnable".into(),
        _ => format!("about one in {} is winnable", grouped((positions + winnable / 2) / winnable)),
    }
}

pub fn census(document: &mut Document, census: &Census, limits: Limits) {
    let (positions, winnable) = (positions_within(limits), census.positions(|_| true));
    document.findings.push(format!(
        "Almost no Zuma puzzle can be solved. With up to {} on the board and {} to play, there are {} positions, and {}: {} in all.",
        counted(limits.max_board(), "ball"),
        limits.max_hand(),
        grouped(positions),
        rarity(winnable, positions),
        grouped(winnable)
    ));
    how_rare(document, census, limits);
    steps(document, census, limits);
    colours(document, census, limits);
    jumps(document, census, limits);
}

fn how_rare(document: &mut Document, census: &Census, limits: Limits) {
    let count = |length: usize, size: usize| {
        (
            census.positions(|it| (it.length, it.hand_size) == (length as u8, size as u8)),
            all_positions(length, size),
        )
    };
    let (shares, (winnable, positions)) = (
        Shares::new(limits, limits.max_hand(), count),
        count(limits.max_board(), limits.max_hand()),
    );
    document.heading(3, "How rare wins are");
    document.text(format!(
        "With {} on the board and {} in hand, {}.",
        counted(limits.max_board(), "ball"),
        limits.max_hand(),
        rarity(winnable, positions)
    ));
    let chart = Chart {
        title: "Zuma: the share of positions that can be won",
        shows: "Wins get rarer with each ball on the board, and commoner with each in hand. A break in a line is a size at which no position can be won.",
        across: LENGTH,
        up: "Share winnable (log scale)",
        scale: Scale::Logarithmic,
        kind: Kind::Lines,
        series: shares.series(1.0, |size| format!("{size} in hand")),
    };
    document
        .elements
        .push(chart.figure(shares.data("zuma-win-share", ["hand_size", "winnable", "positions"])));
}

fn steps(document: &mut Document, census: &Census, limits: Limits) {
    let shares = Shares::new(limits, limits.max_hand(), |length, steps| {
        let of_length = census.positions(|it| it.length == length as u8);
        (census.positions(|it| (it.length, it.steps) == (length as u8, steps as u8)), of_length)
    });
    let (taking, winnable) =
        (|steps: usize| census.positions(|it| it.steps == steps as u8), census.positions(|_| true));
    document.heading(3, "How many steps a win takes");
    let totals = (1..=limits.max_hand()).map(|steps| {
        row![steps, taking(steps), format!("{:.3}", 100.0 * share(taking(steps), winnable))]
    });
    document.table(Data::new("zuma-steps", &["steps", "positions", "percent_of_wins"], totals));
    let chart = Chart {
        title: "Zuma: the steps of winnable positions",
        shows: "Each bar divides the winnable positions of one length by the fewest steps that clear them.",
        across: LENGTH,
        up: "Share of winnable positions",
        scale: Scale::Percent,
        kind: Kind::Stacked,
        series: shares.series(100.0, |steps| counted(steps, "step")),
    };
    document.elements.push(
        chart.figure(shares.data("zuma-steps-by-length", ["steps", "positions", "winnable"])),
    );
}

fn colours(document: &mut Document, census: &Census, limits: Limits) {
    let (longest, size) = (limits.max_board(), limits.max_hand());
    let count = |length: usize, colours: usize| {
        let winnable = census.positions(|it| {
            [it.length, it.hand_size, it.colours] == [length, size, colours].map(|it| it as u8)
        });
        (winnable, boards_with(colours, length) * u128::from(count_of_size(size)))
    };
    let shares = Shares::new(limits, COLOURS, count);
    let at_longest = shares
        .0
        .iter()
        .filter(|it| it.0 == longest)
        .map(|it| format!("with {}, {}", counted(it.1, "colour"), rarity(it.2, it.3)));
    document.heading(3, "The number of colours");
    document.text(format!(
        "At {longest} on the board and {size} in hand: {}.",
        at_longest.collect::<Vec<_>>().join("; ")
    ));
    let chart = Chart {
        title: &format!("Zuma: wins by the colours on the board, with {size} in hand"),
        shows: "Each line is the share of winnable positions among the boards with just so many colours.",
        across: LENGTH,
        up: "Share winnable (log scale)",
        scale: Scale::Logarithmic,
        kind: Kind::Lines,
        series: shares.series(1.0, |colours| counted(colours, "colour")),
    };
    document
        .elements
        .push(chart.figure(shares.data("zuma-colours", ["colours", "winnable", "positions"])));
}

fn jumps(document: &mut Document, census: &Census, limits: Limits) {
    let boards = |length: usize| census.boards(|it| it.length == length as u8);
    let growth =
        |length: usize| (boards(length - 1) > 0).then(|| share(boards(length), boards(length - 1)));
    let gains_a_group = |length: usize| (length + limits.max_hand()).is_multiple_of(3);
    let growths = |gains: bool| {
        (2..=limits.max_board())
            .filter(move |&it| gains_a_group(it) == gains)
            .filter_map(move |it| Some((it, growth(it)?)))
    };
    let span = |gains: bool| {
        let (least, most) = growths(gains)
            .map(|it| (it.1, it.1))
            .reduce(|all, it| (all.0.min(it.0), all.1.max(it.1)))?;
        Some(if least == most { format!("{most:.1}") } else { format!("{least:.1} to {most:.1}") })
    };
    document.heading(3, "Every third length");
    let mut text = format!(
        "Some hand within the limits clears {}. Balls vanish in groups of three or four, so there is room for one more group \
         whenever the board and a full hand together reach a multiple of three.",
        counted(census.boards(|_| true), "board")
    );
    if let (Some(at_jumps), Some(elsewhere)) = (span(true), span(false)) {
        let lengths = listed(growths(true).map(|(length, _)| length));
        text += &format!(
            " At those lengths ({lengths}) the count of winnable boards grows by a factor of {at_jumps}, and at the others by {elsewhere}."
        );
    }
    document.text(text);
    let chart = Chart {
        title: "Zuma: how the count of winnable boards grows with each ball",
        shows: "Each bar is the count of winnable boards of one length, divided by that of the length before.",
        across: LENGTH,
        up: "Factor over the length before",
        scale: Scale::Whole,
        kind: Kind::Bars,
        series: vec![
            Series::new("other lengths", growths(false)),
            Series::new("one more group fits", growths(true)),
        ],
    };
    let rows = (1..=limits.max_board())
        .map(|it| row![it, boards(it), growth(it).map_or(String::new(), |it| format!("{it:.4}"))]);
    document.elements.push(chart.figure(Data::new(
        "zuma-winnable-boards",
        &["length", "winnable_boards", "growth"],
        rows,
    )));
}
