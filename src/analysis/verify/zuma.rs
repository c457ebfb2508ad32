//! Checks a Zuma table by playing moves on literal boards and looking the results up.
//!
//! Run on every entry, the checks prove the table right. No value is too low, as each stored win
//! has a move to a win one step shorter. None is too high: of those that were, one with the
//! fewest true steps would lie one move before a right value, among the neighbours tried here.

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::outcome::Outcome;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::bound::colour_shortfall;
use crate::zuma::census::Census;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::{Board, Colour, Hand, Position, Rule, edits, symmetry};
use foldhash::HashSet;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The entries for which each check takes about half a minute on two cores.
const AFFORDABLE_ENTRIES: u64 = 6_000_000;
const AFFORDABLE_NEIGHBOURHOODS: u64 = 10_000;

const NEIGHBOURS: &str = "positions one ball or one move away are right, the lost ones too";

#[derive(Default)]
struct Tally {
    census: Census,
    entries: u64,
    followed: u64,
    surrounded: u64,
}

pub fn check(table: &ZumaTable, depth: Depth, monitor: Monitor<'_>) -> Result<Vec<Coverage>> {
    let (limits, entries) = (table.limits, table.file.reader.header.entries);
    let follow = depth.sampler(AFFORDABLE_ENTRIES, entries);
    let surround = depth.sampler(AFFORDABLE_NEIGHBOURHOODS, entries);
    let hands = Hands::up_to(limits.max_hand());
    check_surroundings(table, Position { board: Board::EMPTY, hand: Hand::default() })?;

    let started = AtomicUsize::new(0);
    let check_block = |expander: &mut Expander<'_>, block: usize| {
        monitor.advance(started.fetch_add(1, Ordering::Relaxed) as f64 / table.blocks() as f64)?;
        let page = table.read(block)?;
        let mut tally = Tally {
            census: Census::count([&page], expander),
            entries: page.plans(),
            ..Tally::default()
        };
        for (key, plans) in page.skeletons() {
            for &plan in plans {
                let number = key.0 ^ u64::from(plan.0);
                if follow(number) {
                    check_entry(table, &key.skeleton().position(plan))?;
                    tally.followed += 1;
                }
                if surround(number) {
                    check_surroundings(table, key.skeleton().position(plan))?;
                    tally.surrounded += 1;
                }
            }
        }
        Ok(tally)
    };
    let tally = (0..table.blocks())
        .into_par_iter()
        .map_init(|| Expander::new(&hands, limits, Rule::Exact, table.instructions), check_block)
        .try_reduce(Tally::default, |mut all, part| {
            all.census.add(&part.census);
            all.entries += part.entries;
            all.followed += part.followed;
            all.surrounded += part.surrounded;
            Ok(all)
        })?;
    if tally.census != table.census(limits) || tally.entries != entries {
        return Err(table.file.damaged(CENSUS_DIFFERS));
    }
    let checks = [(CENSUS, entries), (SUCCESSORS, tally.followed), (NEIGHBOURS, tally.surrounded)];
    Ok(checks.map(|(check, checked)| Coverage { check, checked, entries }).into())
}

/// An entry uses its whole hand, and the table must say the same of its symmetric twins.
fn check_entry(table: &ZumaTable, entry: &Position) -> Result<()> {
    let swapped = |colour: usize| {
        let mut colours = Colour::ALL;
        colours.swap(colour - 1, colour);
        symmetry::image(entry, colours, false)
    };
    // Only colours that are absent from the board give other entries when they are swapped.
    let absent = (2..Colour::ALL.len()).filter(|&colour| entry.board.places()[colour - 1] == 0);
    for twin in
        [*entry, symmetry::image(entry, Colour::ALL, true)].into_iter().chain(absent.map(swapped))
    {
        if table.steps(&twin)? != Some(entry.hand.len() as u8) {
            return Err(table
                .file
                .damaged(format!("its entry for {entry} disagrees with its value for {twin}")));
        }
    }
    check_value(table, entry)
}

/// The table's value must be one more than the best after any move.
fn check_value(table: &ZumaTable, position: &Position) -> Result<()> {
    let Position { board, hand } = position;
    let mut successors = Vec::with_capacity(128);
    // A colour that can never reach three balls is lost without a look at any move.
    let hopeful =
        |it: &Position| usize::from(colour_shortfall(&it.board, &it.hand)) <= it.hand.len();
    for colour in hand.colours().filter(|_| hopeful(position)) {
        let moves = (0..=board.len()).filter_map(|gap| position.play(gap, colour));
        successors.extend(moves.map(|next| next.after).filter(hopeful));
    }
    successors.dedup();
    let mut implied = None;
    table.steps_of_all(&successors, |steps| {
        implied = implied.into_iter().chain(steps.map(|it| it + 1)).min()
    })?;
    let stored = table.steps(position)?;
    if stored != implied {
        let [stored, implied] =
            [stored, implied].map(|steps| Outcome::cleared_in(steps).signed_steps());
        return Err(table
            .file
            .damaged(format!("it gives {stored} for {position}, whose moves give {implied}")));
    }
    Ok(())
}

/// Checks the neighbours of an entry, and of each position that doubles singles to reach it.
fn check_surroundings(table: &ZumaTable, entry: Position) -> Result<()> {
    let (mut winnable, mut seen) = (vec![entry], HashSet::default());
    let mut check =
        |position: Position| match table.limits.reaches(&position) && !position.board.is_empty() {
            true if seen.insert(position) => check_value(table, &position).map(|()| true),
            _ => Ok(false),
        };
    while let Some(Position { board, hand }) = winnable.pop() {
        edits::neighbours(board).try_for_each(|board| check(Position { board, hand }).map(drop))?;
        for (place, ball) in board.balls().enumerate() {
            let earlier =
                Position { board: board.without(place..place + 1), hand: hand.with(ball) };
            if !earlier.board.has_run_of_three()
                && check(earlier)?
                && board.ball(place + 1) == Some(ball)
            {
                winnable.push(earlier);
            }
        }
        let room = table.limits.balls().saturating_sub(board.len() + hand.len() + 1);
        for gap in (0..=board.len()).filter(|_| hand.len() < table.limits.max_hand()) {
            check_cascades(table, Position { board, hand }, gap, room)?;
        }
    }
    Ok(())
}

/// Checks the positions with up to `room` more balls in `gap`, as nested groups around a pair,
/// and with one more ball in hand, for that pair.
fn check_cascades(table: &ZumaTable, after: Position, gap: usize, room: usize) -> Result<()> {
    let Position { board, hand } = after;
    let beside = [gap.checked_sub(1).and_then(|left| board.ball(left)), board.ball(gap)];
    // Colours that are in neither the board nor the hand are alike, so one stands for all.
    let in_play =
        |colour: &Colour| board.places()[*colour as usize] != 0 || hand.count(*colour) > 0;
    let colours = Colour::ALL
        .into_iter()
        .filter(in_play)
        .chain(Colour::ALL.into_iter().find(|it| !in_play(it)));
    for colour in colours.filter(|&colour| room >= 2 && !beside.contains(&Some(colour))) {
        let with = |balls: usize| (0..balls).fold(board, |row, _| row.with_ball(gap, colour));
        check_value(table, &Position { board: with(2), hand: hand.with(colour) })?;
        for (left, right) in [(1, 2), (2, 1), (2, 2)] {
            let wrapped = Position { board: with(left + right), hand };
            check_cascades(table, wrapped, gap + left, room.saturating_sub(left + right))?;
        }
    }
    Ok(())
}
