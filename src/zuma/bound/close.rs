//! The close bound: dearer than [`fewest_moves`](super::fewest_moves), and seldom below the steps.
//!
//! It shares the hand between the groups, keeps a group to four balls, and pays for a ball that
//! splits a pair. `docs/internals/zuma-tables.md` has the proof.

use super::HOPELESS;
use super::parts::{NO_BALLS, Parts, PartsOf};
use crate::zuma::{BitBoard, Colour, Hand, Rule};

/// A run that the row may have once some of its pairs are split. It leads from one *cut* to a
/// later one, and the paths from the first cut to the last are the ways to split pairs.
#[derive(Clone, Copy)]
struct Run {
    from: usize,
    to: usize,
    colour: Colour,
    is_pair: bool,
    /// What it takes from the hand: itself, if it splits a pair.
    price: Parts,
}

/// The runs, in the order of the cuts that they start from.
fn runs(board: &BitBoard, splitters: &[Colour], parts: &PartsOf) -> Vec<Run> {
    let balls: Vec<Colour> = board.balls().collect();
    let (mut runs, mut cut) = (Vec::new(), 0);
    for alike in balls.chunk_by(|left, right| left == right) {
        let (colour, is_pair) = (alike[0], alike.len() == 2);
        let single = |from| Run { from, to: from + 1, colour, is_pair: false, price: NO_BALLS };
        if is_pair && splitters.iter().any(|&it| it != colour) {
            let splitter =
                |&colour: &Colour| Run { colour, price: parts.balls(colour, 1), ..single(cut + 1) };
            runs.extend([Run { to: cut + 3, is_pair, ..single(cut) }, single(cut)]);
            runs.extend(splitters.iter().filter(|&&it| it != colour).map(splitter));
            runs.push(single(cut + 2));
            cut += 3;
        } else {
            runs.push(Run { is_pair, ..single(cut) });
            cut += 1;
        }
    }
    runs
}

/// No game that `rule` allows clears `board` from `hand` in fewer moves.
pub fn fewest_moves_closely(rule: Rule, board: &BitBoard, hand: &Hand) -> u8 {
    let parts = PartsOf::new(hand);
    let splitters: Vec<Colour> = hand.colours().filter(|_| rule.splits_pairs()).collect();
    let runs = runs(board, &splitters, &parts);
    let cuts = runs.last().map_or(0, |last| last.to) + 1;
    // `cleared[from][to]` holds the least parts of the hand that suffice between those cuts.
    let mut cleared = vec![vec![0; cuts]; cuts];
    // By colour, each run up to `to` that a group can go on with. Its `n`th set is what suffices
    // from that run to `to`, if the group has `n + 1` balls before it.
    let mut sequels: [Vec<(usize, [Parts; 3])>; Colour::ALL.len()] = Default::default();
    for to in 0..cuts {
        cleared[to][to] = NO_BALLS;
        sequels.iter_mut().for_each(Vec::clear);
        for run in runs.iter().rev().filter(|run| run.to <= to) {
            let (after, sequels) = (&cleared[run.to], &mut sequels[run.colour as usize]);
            // What suffices after the run, by the balls that its group has with it. The group
            // ends here and is made up from the hand, or goes on past a stretch that is cleared.
            let rest = after[to];
            let mut open = [2, 1, 0].map(|short| parts.sums(parts.balls(run.colour, short), rest));
            for (next, sequel) in sequels.iter().filter(|(next, _)| after[*next] != 0) {
                for (open, &sequel) in open.iter_mut().zip(sequel) {
                    *open |= parts.sums(after[*next], sequel);
                }
            }
            let [one, two, three, full] =
                [open[0], open[1], open[2], rest].map(|it| parts.sums(run.price, it));
            // A four is two and two, so a pair after one ball ends its group, and none follows three.
            let (first, sequel) =
                if run.is_pair { (two, [full, full, 0]) } else { (one, [two, three, full]) };
            if sequel != [0; 3] {
                sequels.push((run.from, sequel));
            }
            cleared[run.from][to] = parts.minimal(cleared[run.from][to] | first);
        }
    }
    parts.fewest_balls(cleared[0][cuts - 1]).unwrap_or(HOPELESS)
}
