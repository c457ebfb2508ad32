//! The Zuma positions that a solver is tested on.

use super::{Case, Judge, Suite};
use crate::analysis::audit::{Audit, Keep};
use crate::analysis::records::{minimal_wins, needing_an_absent_colour};
use crate::analysis::sample::{Filter, zuma_within};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::outcome::Outcome;
use crate::question::Question;
use crate::random::SeededRng;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::bound::fewest_moves;
use crate::zuma::colour::COLOURS;
use crate::zuma::{Board, Colour, Hand, Limits, Position, Rule, edits, search, symmetry};
use foldhash::HashSet;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::Arc;

/// Up to this length, an audit finds the positions that defeat a rule in a moment.
const AUDITED_UP_TO: usize = 16;
/// The wins that are drawn for each length, to pick the telling ones from.
const POOL: u64 = 4000;
/// The kinds of sampled position.
const KINDS: usize = 6;
/// How many positions are tested that need a pair split after the first move.
const LATE_SPLITS: usize = 20;

struct Chooser<'a> {
    table: &'a Arc<ZumaTable>,
    monitor: Monitor<'a>,
    limits: Limits,
    rng: SeededRng,
    classes: HashSet<Position>,
    chosen: Vec<Position>,
}

impl Chooser<'_> {
    /// Adds up to `most` positions of new symmetry classes, under random colours, direction and order of hand.
    fn add(&mut self, positions: impl IntoIterator<Item = Position>, most: usize) {
        let playable =
            |it: &Position| self.limits.covers(it) && !it.board.is_empty() && !it.hand.is_empty();
        let fresh = positions
            .into_iter()
            .filter(playable)
            .filter(|it| self.classes.insert(symmetry::representative(it)));
        for position in fresh.take(most) {
            let image = symmetry::numbered_image(&position, COLOURS, self.rng.below(240));
            let hand = Hand::from_balls(self.rng.shuffled(image.hand.balls().collect()));
            self.chosen.push(Position { hand, ..image });
        }
    }

    fn is_lost(&self, position: &Position) -> Result<bool> {
        Ok(self.limits.covers(position) && self.table.steps(position)?.is_none())
    }

    /// The same board with a full hand. Its extra balls offer other ways to the same boards.
    fn padded(&mut self, mut position: Position) -> Position {
        while position.hand.len() < self.limits.max_hand() {
            let like_the_board =
                position.board.ball(self.rng.below(position.board.len() * 5 / 4 + 1));
            position.hand =
                position.hand.with(like_the_board.unwrap_or(Colour::ALL[self.rng.below(COLOURS)]));
        }
        position
    }

    /// The lost positions with one ball of the board edited, or one of the hand changed or dropped.
    fn near_misses(&mut self, win: Position) -> Result<Vec<Position>> {
        let fewer = win.hand.colours().filter_map(|colour| win.hand.without(colour));
        let hands = fewer
            .flat_map(|hand| Colour::ALL.map(|colour| hand.with(colour)).into_iter().chain([hand]));
        let boards = edits::neighbours(win.board).map(|board| Position { board, ..win });
        let mut lost = Vec::new();
        for position in hands.map(|hand| Position { hand, ..win }).chain(boards) {
            lost.extend(self.is_lost(&position)?.then_some(position));
        }
        Ok(self.rng.shuffled(lost))
    }

    /// Adds every minimal win of the short boards, each with a near miss and a padded hand.
    fn add_short_boards(&mut self, budget: usize) -> Result<usize> {
        for length in 1..=self.limits.max_board() {
            let mut wins =
                minimal_wins(self.table, self.limits.at_most(length, usize::MAX), |_, _| true)?;
            wins.retain(|win| win.board.len() == length);
            if length > 2 && self.chosen.len() + 3 * wins.len() > budget {
                return Ok(length - 1);
            }
            self.add(wins.iter().copied(), usize::MAX);
            for win in wins {
                let (misses, padded) = (self.near_misses(win)?, self.padded(win));
                self.add(misses, 1);
                self.add([padded], 1);
            }
        }
        Ok(self.limits.max_board())
    }

    /// A board that is nearly all pairs, with a hand of many colours, gives a search the most to try.
    fn wide_open(&mut self, length: usize) -> Position {
        let mut balls: Vec<Colour> = Vec::new();
        while balls.len() < length {
            let step = 1 + self.rng.below(COLOURS - 1);
            let colour =
                Colour::ALL[(balls.last().map_or(0, |&last| last as usize) + step) % COLOURS];
            balls.extend(std::iter::repeat_n(colour, if self.rng.below(8) == 0 { 1 } else { 2 }));
        }
        let hand = Hand::from_balls(Colour::ALL.into_iter().cycle().take(self.limits.max_hand()));
        Position { board: Board::from_balls(balls[..length].iter().copied()), hand }
    }

    /// `known` holds the audited failures of the rules, and the wins by an absent colour.
    fn add_samples(&mut self, length: usize, each: usize, known: [&[Position]; 2]) -> Result<()> {
        let filter = Filter::default().length(length..=length).win(true).reduced(true);
        let (wins, mut pool) =
            (zuma_within(self.table, self.limits, &filter, self.monitor)?, Vec::new());
        for win in wins.sample(POOL.max(4 * each as u64), self.rng.next_u64()) {
            let win = win?;
            pool.push((win, self.table.steps(&win)?));
        }

        let [mut defeating, absent] = known.map(|all| {
            all.iter().filter(|it| it.board.len() == length).copied().collect::<Vec<_>>()
        });
        for &(win, steps) in pool.iter().filter(|_| length > AUDITED_UP_TO) {
            let pruned = search::under(Rule::CompleteRun, &win)?;
            defeating.extend((pruned.map(|line| line.len() as u8) != steps).then_some(win));
        }
        for (positions, most) in [(defeating, 2 * each), (absent, each / 2)] {
            let positions = self.rng.shuffled(positions);
            self.add(positions, most);
        }

        // Decoys would be won if a player could stop a cascade, or choose the balls freely.
        let (mut decoys, mut misses) = (Vec::new(), Vec::new());
        for &(win, _) in &pool {
            let near = self.near_misses(win)?;
            decoys.extend(
                near.iter()
                    .find(|it| usize::from(fewest_moves(&it.board, &it.hand)) <= it.hand.len()),
            );
            misses.extend(near.first());
        }
        self.add(decoys, each);
        self.add(misses, each / 2);
        let deepest = Some(self.limits.max_hand() as u8);
        let padded: Vec<Position> =
            pool.iter().filter(|it| it.1 < deepest).map(|it| self.padded(it.0)).collect();
        self.add(padded, each);
        pool.sort_by_key(|&(_, steps)| Reverse(steps));
        self.add(pool.into_iter().map(|(win, _)| win), each - each / 8);
        for _ in 0..each.div_ceil(8) {
            let position = self.wide_open(length);
            self.add(self.is_lost(&position)?.then_some(position), 1);
        }
        Ok(())
    }
}

fn cases(table: &ZumaTable, positions: Vec<Position>) -> Result<Vec<Case>> {
    let case = |it| {
        Ok(Case { outcome: Outcome::cleared_in(table.steps(&it)?), question: Question::Zuma(it) })
    };
    positions.into_iter().map(case).collect()
}

/// Whether every best first move leads to a position that defeats `complete-run`. Few positions
/// do, too few for a sample to meet.
fn needs_a_late_split(table: &ZumaTable, win: &Position) -> Result<bool> {
    let left = table.steps(win)?.map(|steps| steps - 1);
    for next in win.moves() {
        if table.steps(&next.after)? == left
            && search::under(Rule::CompleteRun, &next.after)?.map(|line| line.len() as u8) == left
        {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn suite(
    table: &Arc<ZumaTable>,
    limits: Limits,
    budget: usize,
    seed: u64,
    monitor: Monitor<'_>,
) -> Result<Suite> {
    let mut chooser = Chooser {
        table,
        monitor: monitor.silent(),
        limits,
        rng: SeededRng::new(seed),
        classes: HashSet::default(),
        chosen: Vec::new(),
    };
    let short = chooser.add_short_boards(budget / 2)?;
    let exhaustive = format!(
        "every winnable board of up to {short} balls, up to symmetry, with each of its minimal hands, \
         and near misses and padded hands beside them: {} positions",
        chooser.chosen.len()
    );
    let before_sampling = chooser.chosen.len();
    // One audit serves for all rules: within 20x5, `complete-run` fails just where `own-colour`
    // does, which is far quicker to audit, and `split-pair` never fails.
    let (rule, audited) = (Rule::OwnColour, limits.at_most(AUDITED_UP_TO, 5));
    let audit = Audit::run(table, audited, rule, Keep::All, monitor.silent())?;
    chooser.add(audit.examples(rule)?.into_iter().map(|example| example.position), usize::MAX);
    let whole_hand = audit.failures.iter().filter(|it| it.steps == it.hand_size);
    let defeating: Vec<_> = whole_hand.map(|it| it.literal()).collect();
    let absent = needing_an_absent_colour(table, limits)?;
    chooser.add(absent.iter().copied(), 3);
    let late: Vec<_> =
        defeating.par_iter().map(|it| needs_a_late_split(table, it)).collect::<Result<_>>()?;
    chooser.add(defeating.iter().zip(late).filter(|it| it.1).map(|it| *it.0), LATE_SPLITS);
    for length in short + 1..=limits.max_board() {
        let each =
            budget.saturating_sub(chooser.chosen.len()) / KINDS / (limits.max_board() + 1 - length);
        if each > 0 {
            chooser.add_samples(length, each, [&defeating, &absent])?;
        }
    }
    let sampled = format!(
        "{} positions within {limits}: the deepest wins, padded hands, positions that defeat a known rule \
         or need a colour that is not on the board, near misses, and lost positions that make a search slow",
        chooser.chosen.len() - before_sampling
    );
    chooser.chosen.sort_by_key(|position| (position.board.len(), position.hand.len()));
    Ok(Suite { cases: cases(table, chooser.chosen)?, exhaustive, sampled })
}

/// The pruning rule that gives the program's answers: on the position that it got wrong, on
/// others that the rule gets wrong, and on a spread of the rest.
pub fn behaves_like(judge: &Judge<'_>, cases: &[Case], failed: usize) -> Result<Option<Rule>> {
    let by_rule = |rule: Rule, case: &Case| match &case.question {
        Question::Zuma(position) => {
            Ok(Outcome::cleared_in(search::under(rule, position)?.map(|line| line.len() as u8)))
        }
        Question::Flip(_) => Ok::<_, Error>(case.outcome),
    };
    // Within 20x5 no position tells `complete-run` from `own-colour`, and it is the common one.
    for rule in Rule::PRUNING.into_iter().rev() {
        if by_rule(rule, &cases[failed])? == cases[failed].outcome {
            continue;
        }
        let mut probes = Vec::new();
        for (number, case) in cases.iter().enumerate().skip(failed).take(2000) {
            let outcome = by_rule(rule, case)?;
            if probes.len() < 100 && (outcome != case.outcome || number % 40 == 0) {
                probes.push(Case { outcome, ..case.clone() });
            }
        }
        let answers = judge.answers(&probes)?;
        if answers.is_some_and(|answers| {
            answers
                .iter()
                .zip(&probes)
                .all(|(answer, probe)| answer.agrees_with(&probe.question, probe.outcome))
        }) {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}
