//! What a win demands of a solver: the kinds of move that none of its best games can do without.
//!
//! A wrong pruning skips some kind of move, and only a win that demands that kind refutes it. Nearly
//! all such kinds involve a *split*, which is a ball between the two of a pair of another colour.

use crate::error::Result;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::{BitPosition, Colour, Rule, search};
use rayon::prelude::*;

/// One move of a best game.
struct Played {
    before: BitPosition,
    colour: Colour,
    gap: usize,
    /// The game so far, this move included.
    so_far: History,
}

#[derive(Clone, Copy, Default)]
struct History {
    moves: usize,
    splits: usize,
    /// The moves since anything has vanished.
    quiet: usize,
    /// The balls on the board, less those at the start.
    growth: isize,
}

impl Played {
    fn splits(&self) -> bool {
        is_split(&self.before, self.colour, self.gap)
    }

    fn is_at_an_end(&self) -> bool {
        self.gap == 1 || self.gap + 1 == self.before.board.len()
    }

    /// The balls of its colour to the left and to the right of the gap, nearest in the lowest bit.
    fn alike(&self) -> [u64; 2] {
        let places = self.before.board.places()[self.colour as usize];
        [(places << 1 << (63 - self.gap)).reverse_bits(), places >> self.gap]
    }
}

fn is_split(position: &BitPosition, colour: Colour, gap: usize) -> bool {
    position.board.pairs() << 1 >> gap & 1 == 1 && position.board.ball(gap) != Some(colour)
}

/// A kind of move, and the reason for a case that demands it.
type Kind = (fn(&Played) -> bool, &'static str);

/// The rarest come first.
const KINDS: [Kind; 11] = [
    (|it| it.so_far.splits > 1, "The best game splits two pairs."),
    (|it| it.so_far.growth > 2, "The best game makes the board three balls longer than it was."),
    (|it| it.splits() && it.so_far.moves > 1, "The best game splits a pair after its first move."),
    (|it| it.so_far.quiet > 2, "The best game plays three balls in a row with nothing vanishing."),
    (
        |it| it.splits() && it.alike() == [0, 0],
        "The best game splits a pair with a colour that the board lacks.",
    ),
    (
        |it| it.splits() && it.alike().iter().all(|side| side & 0b1111 == 0),
        "The best game splits a pair far from any ball of the played colour.",
    ),
    (
        |it| it.splits() && it.alike().iter().all(|&side| side != 0),
        "The best game splits a pair with a colour that lies on both sides of it.",
    ),
    (
        |it| it.splits() && it.before.hand.count(it.colour) == 1,
        "The best game splits a pair with the hand's last ball of a colour.",
    ),
    (|it| it.splits() && it.is_at_an_end(), "The best game splits a pair at an end of the board."),
    (|it| it.splits() && !it.is_at_an_end(), "The best game splits a pair inside the board."),
    (|it| it.so_far.growth > 1, "The best game makes the board two balls longer than it was."),
];

/// A set of [`KINDS`], a bit each.
type Demands = u32;
const EVERY_KIND: Demands = (1 << KINDS.len()) - 1;
const TWO_SPLITS: Demands = 1;

/// For each kind of move, its reason and those of `wins` that demand it.
pub fn by_kind(
    table: &ZumaTable,
    wins: &[BitPosition],
) -> Result<Vec<(&'static str, Vec<BitPosition>)>> {
    let demands = wins.par_iter().map(|win| demands(table, win, EVERY_KIND));
    let demands: Vec<Demands> = demands.collect::<Result<_>>()?;
    let demanding = |bit: usize| {
        wins.iter().zip(&demands).filter(|it| it.1 >> bit & 1 == 1).map(|it| *it.0).collect()
    };
    Ok(KINDS.iter().enumerate().map(|(bit, kind)| (kind.1, demanding(bit))).collect())
}

/// Whether every best game splits two pairs.
pub fn needs_two_splits(table: &ZumaTable, win: &BitPosition) -> Result<bool> {
    Ok(demands(table, win, TWO_SPLITS)? != 0)
}

fn demands(table: &ZumaTable, win: &BitPosition, among: Demands) -> Result<Demands> {
    unavoidable(table, win, table.steps(win)?.unwrap_or(0), History::default(), among)
}

/// Those of the `open` kinds that each best game from a position has.
fn unavoidable(
    table: &ZumaTable,
    position: &BitPosition,
    steps: usize,
    history: History,
    mut open: Demands,
) -> Result<Demands> {
    if steps == 0 {
        return Ok(0);
    }
    for colour in position.hand.colours() {
        for gap in search::gaps(Rule::SplitPair, &position.board, colour) {
            let Some(next) = position.play(gap, colour).filter(|_| open != 0) else { continue };
            if table.steps(&next)? != Some(steps - 1) {
                continue;
            }
            let grown = next.board.len() as isize - position.board.len() as isize;
            let so_far = History {
                moves: history.moves + 1,
                splits: history.splits + usize::from(is_split(position, colour, gap)),
                quiet: if grown > 0 { history.quiet + 1 } else { 0 },
                growth: history.growth + grown,
            };
            let played = Played { before: *position, colour, gap, so_far };
            let kinds = (0..)
                .zip(KINDS)
                .map(|(bit, (is_of_kind, _))| u32::from(is_of_kind(&played)) << bit);
            let kinds: Demands = kinds.sum();
            if open & !kinds != 0 {
                open &= kinds | unavoidable(table, &next, steps - 1, so_far, open & !kinds)?;
            }
        }
    }
    Ok(open)
}
