//! The Zuma positions that a solver is tested on.

use super::{Case, Suite, demands, pool};
use crate::analysis::audit::{Audit, Keep};
use crate::analysis::extremes::{Plans, minimal_wins, needing_an_absent_colour, needs_a_split};
use crate::error::Result;
use crate::judge::Problem;
use crate::outcome::Outcome;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::support::random::SeededRng;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::bound::fewest_moves;
use crate::zuma::{BitBoard, BitPosition, Colour, Hand, Limits, Palette, Rule, edits, symmetry};
use ahash::HashSet;
use rayon::prelude::*;
use std::cmp::Reverse;

/// Up to this length, the rarest kinds of position are looked for exhaustively.
const SEARCHED_UP_TO: usize = 16;
/// The wins of each length that the telling ones are picked from, for each that is wanted.
const POOL_A_CASE: usize = 10;
/// The same for the wins that need a pair split, which about one in fifty does.
const POOL_A_SPLIT: usize = 60;
/// The kinds of sampled position.
const KINDS: usize = 6;
/// From this length, each kind of move that a win can demand gets cases of its own.
const DEMANDS_FROM: usize = 11;
/// How many it gets at each length.
const CASES_A_DEMAND: usize = 3;

const TINY: &str = "A tiny position, which tests the ends of the row and a hand that runs out.";
const MINIMAL: &str = "A short win that needs every ball of its hand.";
const NEAR_MISS: &str = "A lost position that is one ball away from a win.";
const PADDED: &str = "A win with balls to spare, which offer longer ways to clear the board.";
const SPLIT: &str = "The best game puts a ball between the two of a pair, which a solver that only completes runs never tries.";
const ABSENT: &str = "The best game plays a colour that is not on the board.";
const DECOY: &str = "A lost position whose balls would suffice if they could vanish in any order.";
const DEEP: &str = "One of the longest wins of its size.";
pub const SLOW: &str =
    "A lost position with many pairs and a mixed hand, which makes a search slow.";

/// Works in the first colours of [`Colour::ALL`], and paints each position as it is chosen.
struct Chooser<'a> {
    table: &'a ZumaTable,
    limits: Limits,
    palette: Palette,
    colours: usize,
    rng: SeededRng,
    classes: HashSet<BitPosition>,
    chosen: Vec<(BitPosition, &'static str)>,
}

impl Chooser<'_> {
    fn allows(&self, position: &BitPosition) -> bool {
        let BitPosition { board, hand } = position;
        self.limits.covers_bits(position)
            && !board.is_empty()
            && !hand.is_empty()
            && position.colours() <= self.colours
    }

    /// Adds up to `most` positions of new symmetry classes, under random colours, direction and
    /// order of hand.
    fn add(
        &mut self,
        reason: &'static str,
        positions: impl IntoIterator<Item = BitPosition>,
        most: usize,
    ) {
        let (mut positions, end) = (positions.into_iter(), self.chosen.len().saturating_add(most));
        while self.chosen.len() < end
            && let Some(position) = positions.next()
        {
            let class = symmetry::representative(&position);
            if self.allows(&class) && self.classes.insert(class) {
                let image = symmetry::numbered_image(
                    &class,
                    self.colours,
                    self.colours,
                    self.rng.below(240),
                );
                let image = self.palette.paint(image);
                let hand = Hand::from_balls(self.rng.shuffled(image.hand.balls().collect()));
                self.chosen.push((BitPosition { hand, ..image }, reason));
            }
        }
    }

    fn any_colour(&mut self) -> Colour {
        Colour::ALL[self.rng.below(self.colours)]
    }

    /// The same board with a full hand. Its extra balls offer other ways to the same boards.
    fn padded(&mut self, mut position: BitPosition) -> BitPosition {
        while position.hand.len() < self.limits.max_hand() {
            let like_the_board =
                position.board.ball(self.rng.below(position.board.len() * 5 / 4 + 1));
            position.hand = position.hand.with(like_the_board.unwrap_or(self.any_colour()));
        }
        position
    }

    /// The lost positions with one ball of the board edited, or one of the hand changed or dropped.
    fn near_misses(&mut self, win: BitPosition) -> Result<Vec<BitPosition>> {
        let fewer = win.hand.colours().filter_map(|colour| win.hand.without(colour));
        let hands = fewer
            .flat_map(|hand| Colour::ALL.map(|colour| hand.with(colour)).into_iter().chain([hand]));
        let boards = edits::neighbours(win.board).map(|board| BitPosition { board, ..win });
        let near = hands.map(|hand| BitPosition { hand, ..win }).chain(boards);
        let (mut near, mut is_lost) =
            (near.filter(|it| self.allows(it)).collect::<Vec<_>>(), Vec::new());
        self.table.steps_of_all(&near, |steps| is_lost.push(steps.is_none()))?;
        let mut is_lost = is_lost.into_iter();
        near.retain(|_| is_lost.next() == Some(true));
        Ok(self.rng.shuffled(near))
    }

    /// Adds every minimal win of the short boards, each with a near miss and a padded hand.
    /// Returns the greatest length that fitted.
    fn add_short_boards(&mut self, size: usize) -> Result<usize> {
        let [red, yellow, ..] = Colour::ALL;
        let boards = [&[red][..], &[red, red], &[red, yellow]]
            .map(|it| BitBoard::from_balls(it.iter().copied()));
        let hands =
            [&[red][..], &[yellow], &[red, red]].map(|it| Hand::from_balls(it.iter().copied()));
        self.add(
            TINY,
            boards.into_iter().flat_map(|board| hands.map(|hand| BitPosition { board, hand })),
            usize::MAX,
        );
        for length in 1..=self.limits.max_board() {
            let mut wins =
                minimal_wins(self.table, self.limits.at_most(length, usize::MAX), Plans::All)?;
            wins.retain(|win| win.board.len() == length && self.allows(win));
            if length > 2 && self.chosen.len() + 3 * wins.len() > size {
                return Ok(length - 1);
            }
            self.add(MINIMAL, wins.iter().copied(), usize::MAX);
            for win in wins {
                let (misses, padded) = (self.near_misses(win)?, self.padded(win));
                self.add(NEAR_MISS, misses, 1);
                self.add(PADDED, [padded], 1);
            }
        }
        Ok(self.limits.max_board())
    }

    /// A board that is nearly all pairs, with a hand of many colours, gives a search the most to try.
    fn wide_open(&mut self, length: usize) -> BitPosition {
        let mut balls: Vec<Colour> = Vec::new();
        while balls.len() < length && self.colours > 1 {
            let step = 1 + self.rng.below(self.colours - 1);
            let colour =
                Colour::ALL[(balls.last().map_or(0, |&last| last as usize) + step) % self.colours];
            balls.extend(std::iter::repeat_n(colour, if self.rng.below(8) == 0 { 1 } else { 2 }));
        }
        let hand = Colour::ALL[..self.colours].iter().copied().cycle().take(self.limits.max_hand());
        BitPosition {
            board: BitBoard::from_balls(balls.into_iter().take(length)),
            hand: Hand::from_balls(hand),
        }
    }

    fn add_samples(
        &mut self,
        length: usize,
        each: usize,
        wins: &[BitPosition],
        rare: &RareWins,
    ) -> Result<()> {
        let mut pool = Vec::new();
        for win in wins.iter().take(POOL_A_CASE * each) {
            pool.push((*win, self.table.steps(win)?));
        }
        let [mut split, absent] = [&rare.split, &rare.absent].map(|all| {
            all.iter().filter(|it| it.board.len() == length).copied().collect::<Vec<_>>()
        });
        if length > SEARCHED_UP_TO {
            split = self.needing_a_split(&wins[..wins.len().min(POOL_A_SPLIT * each)])?;
        }
        for (reason, positions, most) in [(SPLIT, split, 2 * each), (ABSENT, absent, each / 2)] {
            let positions = self.rng.shuffled(positions);
            self.add(reason, positions, most);
        }

        let (mut decoys, mut misses) = (Vec::new(), Vec::new());
        for &(win, _) in &pool {
            let near = self.near_misses(win)?;
            let looks_won =
                |it: &&BitPosition| usize::from(fewest_moves(&it.board, &it.hand)) <= it.hand.len();
            decoys.extend(near.iter().find(looks_won));
            misses.extend(near.first());
            if decoys.len() > each {
                break;
            }
        }
        self.add(DECOY, decoys, each);
        self.add(NEAR_MISS, misses, each / 2);
        let deepest = Some(self.limits.max_hand());
        let padded: Vec<_> =
            pool.iter().filter(|it| it.1 < deepest).map(|it| self.padded(it.0)).collect();
        self.add(PADDED, padded, each);
        pool.sort_by_key(|&(_, steps)| Reverse(steps));
        self.add(DEEP, pool.into_iter().map(|(win, _)| win), each - each / 8);
        for _ in 0..each.div_ceil(8) {
            let position = self.wide_open(length);
            self.add(SLOW, self.table.steps(&position)?.is_none().then_some(position), 1);
        }
        Ok(())
    }

    /// Adds wins of each length that no pruning of some kind of move can solve.
    fn add_demanding_wins(&mut self) -> Result<()> {
        if self.limits.max_board() < DEMANDS_FROM {
            return Ok(());
        }
        let wins = pool::splitting_wins(self.table, self.limits, self.colours, &mut self.rng)?;
        for wins in &wins[DEMANDS_FROM..] {
            for (reason, demanding) in demands::by_kind(self.table, wins)? {
                self.add(reason, demanding, CASES_A_DEMAND);
            }
        }
        Ok(())
    }

    fn needing_a_split(&self, wins: &[BitPosition]) -> Result<Vec<BitPosition>> {
        let if_defeating = |win: &BitPosition| Ok(needs_a_split(self.table, win)?.then_some(*win));
        wins.par_iter().map(if_defeating).filter_map(Result::transpose).collect()
    }
}

/// Wins that are too rare for a sample to meet, shortest first.
struct RareWins {
    split: Vec<BitPosition>,
    absent: Vec<BitPosition>,
}

impl RareWins {
    fn find(chooser: &Chooser<'_>, monitor: Monitor<'_>) -> Result<Self> {
        let (table, limits) = (chooser.table, chooser.limits);
        // One audit serves for all rules: within 20x5, `complete-run` fails just where
        // `own-colour` does, which is far quicker to audit, and `split-pair` never fails.
        let audited = limits.at_most(SEARCHED_UP_TO, Limits::DEFAULT.max_hand());
        let audit = Audit::run(table, audited, Rule::OwnColour, Keep::All, monitor)?;
        let whole_hand = audit.failures.iter().filter(|it| it.steps == it.hand_size);
        let split: Vec<_> =
            whole_hand.map(|it| it.literal()).filter(|it| chooser.allows(it)).collect();
        Ok(Self { split, absent: needing_an_absent_colour(table, audited)? })
    }
}

pub fn suite(
    table: &ZumaTable,
    limits: Limits,
    palette: Palette,
    size: usize,
    seed: u64,
    monitor: Monitor<'_>,
) -> Result<Suite> {
    let (colours, rng, classes, chosen) =
        (palette.colours().len(), SeededRng::new(seed), HashSet::default(), Vec::new());
    let mut chooser = Chooser { table, limits, palette, colours, rng, classes, chosen };
    // These come first, so that they keep their own reasons if they are short too.
    let rare = RareWins::find(&chooser, monitor.silent())?;
    chooser.add(SPLIT, rare.split.iter().copied(), 10);
    chooser.add(ABSENT, rare.absent.iter().copied(), 6);
    chooser.add_demanding_wins()?;
    let rare_cases = chooser.chosen.len();
    let short = chooser.add_short_boards(size / 2)?;
    let short_cases = chooser.chosen.len() - rare_cases;

    let wins = pool::wins(table, limits, colours, &mut chooser.rng)?;
    for (length, wins) in wins.iter().enumerate().skip(short + 1) {
        monitor.advance(length as f64 / limits.max_board() as f64)?;
        let each =
            size.saturating_sub(chooser.chosen.len()) / KINDS / (limits.max_board() + 1 - length);
        if each > 0 {
            chooser.add_samples(length, each, wins, &rare)?;
        }
    }
    let exhaustive = format!(
        "every winnable board of up to {short} balls, up to symmetry, with each of its minimal hands, \
         and near misses and padded hands beside them: {short_cases} positions"
    );
    let sampled = match chooser.chosen.len() - short_cases {
        0 => "nothing".into(),
        count => format!(
            "{count} positions within {limits}: the deepest wins, padded hands, positions that defeat a \
             known rule or need a colour that is not on the board, near misses, and lost positions that \
             make a search slow"
        ),
    };
    let case = |(position, reason)| {
        Ok(Case {
            outcome: Outcome::cleared_in(table.steps(&position)?),
            question: Question::Zuma(position.full()),
            reason,
        })
    };
    let cases = chooser.chosen.into_iter().map(case).collect::<Result<_>>()?;
    Ok(Suite { problem: Problem::FewestSteps, cases, exhaustive, sampled })
}
