//! The polynomial method for Zuma: its audit, and its growth beside the search's.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::picture;
use crate::analysis::audit_intervals::Findings;
use crate::error::Result;
use crate::support::budget::Budget;
use crate::support::monitor::Monitor;
use crate::support::numbers::{counted, grouped};
use crate::support::random::SeededRng;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::intervals::shortest_game;
use crate::zuma::{Board, Colour, Hand, Limits, Position, Rule, search};
use rayon::prelude::*;

/// Larger limits would take longer than all the rest of the report.
const AUDITED: (usize, usize) = (13, 5);
const NEEDS_A_RELAY: (&str, &str) = ("RYYRYBBYYRRYRYYBBYRRYYRR", "YBB");
const BOARDS_A_LENGTH: u64 = 12;
const BALLS_FOR_ONE_IN_HAND: usize = 4;
const ENOUGH_POSITIONS: u64 = 100_000;
const LONGEST: usize = 48;

pub fn section(
    document: &mut Document,
    table: &ZumaTable,
    limits: Limits,
    monitor: Monitor<'_>,
) -> Result<()> {
    let limits = limits.at_most(AUDITED.0, AUDITED.1);
    let Findings { checked, wrong, .. } = Findings::of(table, limits, monitor)?;
    let verdict = match wrong {
        0 => "It is right on every position".into(),
        _ => format!("It is wrong on {} of them", grouped(wrong)),
    };
    document.findings.push(format!(
        "Zuma can be played without a search. A method that only sorts the balls into groups solves boards of {} balls \
         exactly, in polynomial time.",
        Board::MAX_LEN
    ));
    document.heading(3, "Zuma in polynomial time");
    document.text(
        "The `intervals` solver splits the board, with some balls of the hand among its own, into groups of one colour that do not interleave, and finds the split that \
         takes the fewest balls from the hand. For n balls that is O(n³) products of sets of hands. It is proved that \
         every such split can be played, and that every won game gives one, so its answers are exact.",
    );
    document.text(format!(
        "For this report it played the {} wins that stand for all of {limits}. {verdict}. `flipzuma audit intervals` \
         does the same for a whole table.",
        grouped(checked)
    ));
    relay(document)?;
    growth(document)
}

/// Shows the one kind of move that cannot be played before anything vanishes.
fn relay(document: &mut Document) -> Result<()> {
    let position = Position::parse(NEEDS_A_RELAY.0, NEEDS_A_RELAY.1)?;
    let line = shortest_game(&position, &mut Budget::default())?.unwrap_or_default();
    let shows = format!(
        "This position takes {}, and cannot be won without a relay: the second ball splits a pair that has just formed \
         where its own colour vanished, so it cannot be played sooner. The solver counts such a ball as standing in for \
         all that vanished there.",
        counted(line.len(), "step")
    );
    let title = "A win that needs a relay";
    document.elements.push(picture::figure("zuma-relay", title, shows, &position, &line));
    Ok(())
}

/// Pairs of random colours, and a hand that has the colours in turn. Few positions are harder.
fn position(balls: usize, seed: u64) -> Position {
    let (mut random, mut colour) = (SeededRng::new(seed), 0);
    let pair = |_| {
        colour = (colour + 1 + random.below(Colour::ALL.len() - 1)) % Colour::ALL.len();
        [Colour::ALL[colour]; 2]
    };
    let hand = Colour::ALL.into_iter().cycle().take(balls / BALLS_FOR_ONE_IN_HAND);
    Position {
        board: Board::from_balls((0..balls / 2).flat_map(pair).collect()),
        hand: Hand::from_balls(hand),
    }
}

const SOLVERS: [&str; 3] = ["intervals", "search", "complete-run"];

/// Each solver's work on a position, unless that is too large for it.
fn work(position: &Position) -> Result<[Option<u64>; SOLVERS.len()]> {
    let mut of_intervals = Budget::default();
    shortest_game(position, &mut of_intervals)?;
    let [exact, copied] = [Rule::Exact, Rule::CompleteRun].map(|rule| {
        let mut budget = Budget::default();
        budget.stated = Some(ENOUGH_POSITIONS);
        search::within(&mut budget, rule, &search::small(position)?).ok().map(|_| budget.spent())
    });
    Ok([Some(of_intervals.spent()), exact, copied])
}

fn growth(document: &mut Document) -> Result<()> {
    let most_work = |balls: usize| {
        let works = (0..BOARDS_A_LENGTH).into_par_iter().map(|seed| work(&position(balls, seed)));
        let works: Vec<_> = works.collect::<Result<_>>()?;
        let most = |solver: usize| works.iter().try_fold(0, |most, it| Some(it[solver]?.max(most)));
        Ok((balls, std::array::from_fn(most)))
    };
    let lengths = (2 * BALLS_FOR_ONE_IN_HAND..=LONGEST).step_by(BALLS_FOR_ONE_IN_HAND);
    let works: Vec<(usize, [Option<u64>; SOLVERS.len()])> =
        lengths.map(most_work).collect::<Result<_>>()?;
    let series = SOLVERS.into_iter().enumerate().map(|(solver, name)| {
        Series::new(
            name,
            works.iter().filter_map(|(balls, work)| Some((*balls, work[solver]? as f64))),
        )
    });
    let chart = Chart {
        title: "Zuma: how the solvers' work grows",
        shows: &format!(
            "The most work on {BOARDS_A_LENGTH} seeded boards of pairs, with one ball in hand for every \
             {BALLS_FOR_ONE_IN_HAND} on the board: the intervals and pieces that `intervals` keeps, and the positions that a \
             search visits. The searches end at 32 balls, or past {} positions.",
            grouped(ENOUGH_POSITIONS)
        ),
        across: "Balls on the board",
        up: "Work (log scale)",
        scale: Scale::Logarithmic,
        kind: Kind::Points,
        series: series.collect(),
    };
    let rows = works.iter().map(|(balls, work)| {
        let cells = work.map(|it| it.map_or(String::new(), |it| it.to_string()));
        [row![balls, balls / BALLS_FOR_ONE_IN_HAND], cells.into()].concat()
    });
    let header = [&["length", "hand_size"][..], &SOLVERS].concat();
    document.elements.push(chart.figure(Data::new("zuma-solver-growth", &header, rows)));
    Ok(())
}
