//! The Flip boards that a solver is tested on.

use super::{Case, Suite};
use crate::error::Result;
use crate::flip::census::Layouts;
use crate::flip::{Board, Play};
use crate::judge::Problem;
use crate::outcome::Outcome;
use crate::query::question::Question;
use crate::support::random::SeededRng;
use crate::tablebase::flip::FlipTable;
use ahash::HashSet;

/// Every board of up to this many cells is tested, whatever the size.
const ALWAYS_UP_TO: usize = 5;
/// How many boards are drawn for each that is wanted, before a kind is given up as too rare.
const TRIES: usize = 40;

const SHORT: &str = "A short board, which tests the ends of the row and the lack of a move.";
const ALL_PLUSES: &str = "One run of pluses, which has the most moves of any board of its length.";
const LONG_RUNS_WON: &str = "A won board with long runs, whose values must be combined rightly.";
const LONG_RUNS_LOST: &str =
    "A lost board with long runs. A search must refute every move, so it is slow.";
const RANDOM: &str = "A random board, whose runs are short and many.";
const DENSE: &str = "A board that is mostly pluses, whose moves overlap.";

fn short_boards(size: usize, max_len: usize) -> (Vec<Board>, usize) {
    let longest = ((size / 4).max(1).ilog2() as usize).max(ALWAYS_UP_TO).min(max_len);
    let of_length = |length: usize| {
        (0..1_u64 << length)
            .map(move |bits| Board::from_cells((0..length).map(|at| bits >> at & 1 == 1)))
    };
    ((1..=longest).flat_map(of_length).collect(), longest)
}

/// One cell in `minus_every` is a minus.
fn random_board(rng: &mut SeededRng, length: usize, minus_every: usize) -> Board {
    Board::from_cells((0..length).map(|_| rng.below(minus_every) != 0))
}

fn sampled(count: usize, lengths: std::ops::RangeInclusive<usize>, how: &str) -> String {
    match count {
        0 => "nothing".into(),
        _ => format!("{count} boards of {} to {} cells, {how}", lengths.start(), lengths.end()),
    }
}

pub fn next_boards(max_len: usize, size: usize, seed: u64) -> Suite {
    let (mut rng, (short, longest_short)) = (SeededRng::new(seed), short_boards(size, max_len));
    let exhaustive = format!("all {} boards of 1 to {longest_short} cells", short.len());
    let (known, longer) = (short.len(), longest_short + 1..=max_len);
    let mut boards: Vec<_> = short.into_iter().map(|board| (board, SHORT)).collect();
    // An answer grows with the square of the length, so long boards are few.
    for length in longer.clone().filter(|&it| it <= 64 || it % 16 == 0 || it == max_len) {
        boards.push((Board::from_runs([length]), ALL_PLUSES));
        let each = if length <= 64 { size.saturating_sub(known) / 128 } else { 1 };
        for _ in 0..each {
            boards.push((random_board(&mut rng, length, 2), RANDOM));
            boards.push((random_board(&mut rng, length, 6), DENSE));
        }
    }
    let mut seen = HashSet::default();
    boards.retain(|it| seen.insert(it.0.clone()));
    let sampled = sampled(boards.len() - known, longer, "sparse and dense");
    let case = |(board, reason): (Board, _)| Case {
        outcome: Outcome::winner_only(board.grundy().wins()),
        question: Question::Flip(board),
        reason,
    };
    Suite {
        problem: Problem::NextBoards,
        cases: boards.into_iter().map(case).collect(),
        exhaustive,
        sampled,
    }
}

pub fn can_win(
    table: &FlipTable,
    max_len: usize,
    longest_run: usize,
    size: usize,
    seed: u64,
) -> Result<Suite> {
    let (mut rng, (short, longest_short)) = (SeededRng::new(seed), short_boards(size, max_len));
    let rows = longest_run.min(max_len);
    let exhaustive = format!(
        "all {} boards of 1 to {longest_short} cells, and every all-plus row of up to {rows}",
        short.len()
    );
    let is_allowed = |board: &Board| board.runs().all(|(_, run)| run <= longest_run);
    let mut boards: Vec<_> = short.into_iter().filter(is_allowed).map(|it| (it, SHORT)).collect();
    boards.extend((longest_short + 1..=rows).map(|run| (Board::from_runs([run]), ALL_PLUSES)));

    let (known, longer) = (boards.len(), longest_short + 1..=max_len);
    let each = size.saturating_sub(known) / 4 / (max_len - longest_short).max(1);
    let mut seen: HashSet<Board> = boards.iter().map(|it| it.0.clone()).collect();
    let layouts = Layouts::new(max_len);
    for length in longer.clone() {
        // Random boards have short runs, so half the sample is drawn from run classes instead.
        for (win, reason) in
            [(true, LONG_RUNS_WON), (false, LONG_RUNS_LOST), (true, RANDOM), (false, RANDOM)]
        {
            let draw = |_| {
                if reason == RANDOM {
                    return random_board(&mut rng, length, 2);
                }
                let class = table.ranking.class(rng.below(table.ranking.of_weight(length + 1).end));
                let count =
                    class.orders() * layouts.count(class.runs().len(), class.weight(), length);
                layouts.board(&class, length, u128::from(rng.next_u64()) % count)
            };
            let fitting = (0..TRIES * each)
                .map(draw)
                .filter(|it| is_allowed(it) && it.grundy().wins() == win);
            boards.extend(
                fitting.filter(|it| seen.insert(it.clone())).take(each).map(|it| (it, reason)),
            );
        }
    }
    let sampled = sampled(boards.len() - known, longer, "won and lost, by board and by run class");
    let case = |(board, reason)| {
        Ok(Case {
            outcome: table.outcome(&board, Play::Normal)?,
            question: Question::Flip(board),
            reason,
        })
    };
    let cases = boards.into_iter().map(case).collect::<Result<_>>()?;
    Ok(Suite { problem: Problem::CanWin, cases, exhaustive, sampled })
}
