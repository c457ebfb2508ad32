//! Tries each statement of `docs/internals/proofs.md` on every small case. Shares nothing with the crate.

#[path = "lemmas/game.rs"]
mod game;
#[path = "lemmas/schemes.rs"]
mod schemes;

use game::{COLOURS, Hand, Player, Rule, Word, boards, is_board, play, with_ball};
use schemes::{Pricer, rows};
use std::collections::BTreeSet;

const THREE_COLOURS: &[u8] = b"RYB";
const ANY_NUMBER: usize = usize::MAX;

fn text(word: &[u8]) -> String {
    String::from_utf8_lossy(word).into_owned()
}

fn assert_rules_agree(rules: [Rule; 2], longest: usize, most: usize) {
    let [mut one, mut other] = rules.map(|rule| Player::new(rule, THREE_COLOURS));
    for board in boards(THREE_COLOURS, longest) {
        assert_eq!(one.wins(&board, most), other.wins(&board, most), "{}", text(&board));
    }
}

/// Boards that some hand of four wins only by splitting a pair. The shortest have 8 balls, so a
/// test that stopped before would pass with no splitting at all.
fn boards_that_need_a_split() -> Vec<Word> {
    let [mut with, mut without] =
        [Rule::SplitPair, Rule::OwnColour].map(|it| Player::new(it, THREE_COLOURS));
    let mut boards = boards(b"RY", 10);
    boards.push(b"RRYYRRBBRR".into());
    boards.retain(|board| with.wins(board, 4) != without.wins(board, 4));
    assert!(boards.len() >= 3, "{}", boards.len());
    boards
}

#[test]
fn theorem_1_own_colour_and_complete_run_agree() {
    assert_rules_agree([Rule::OwnColour, Rule::CompleteRun], 8, 6);
}

#[test]
fn lemma_1_trees_of_three_colours_can_be_removed_with_no_merge() {
    /// Each letter is a tree, but for the two flanks.
    fn comes_down_to_one_tree(line: &[u8]) -> bool {
        line.len() == 3
            || (1..line.len() - 1).any(|at| {
                line[at - 1] != line[at + 1]
                    && comes_down_to_one_tree(&[&line[..at], &line[at + 1..]].concat())
            })
    }
    for line in boards(COLOURS, 9) {
        if line.len() > 3 && line.windows(2).all(|two| two[0] != two[1]) {
            let has_three_colours = line.contains(&COLOURS[2]);
            assert_eq!(comes_down_to_one_tree(&line), has_three_colours, "{}", text(&line));
        }
    }
}

#[test]
fn lemma_2_a_tree_is_cleared_at_its_price_without_touching_its_flanks() {
    let (mut pricer, mut player) =
        (Pricer::new(THREE_COLOURS, 4), Player::new(Rule::OwnColour, THREE_COLOURS));
    for word in boards(THREE_COLOURS, 9) {
        for price in pricer.tree(&word) {
            // If the outer group went before the rest, or took a flank along, a flank would stay.
            let flanked = [b"YY", &word[..], b"Y"].concat();
            let wins = player.wins(&flanked, price.size());
            assert!(wins.iter().any(|&hand| price.holds(hand)), "{}", text(&word));
        }
    }
}

#[test]
fn lemma_3_every_row_is_reached_with_nothing_vanishing() {
    const ADDED: usize = 3;
    for board in boards(THREE_COLOURS, 6) {
        let mut reached = BTreeSet::from([board.clone()]);
        for _ in 0..ADDED {
            for word in reached.clone() {
                for gap in 0..=word.len() {
                    let longer = THREE_COLOURS.iter().map(|&ball| with_ball(&word, gap, ball));
                    reached.extend(longer.filter(|word| is_board(word)));
                }
            }
        }
        let all: BTreeSet<Word> =
            rows(&board, THREE_COLOURS, ADDED).into_iter().map(|(row, _)| row).collect();
        assert_eq!(reached, all, "{}", text(&board));
    }
}

#[test]
fn lemma_4_a_tree_goes_between_two_other_colours_or_replaces_its_own_there() {
    let mut pricer = Pricer::new(THREE_COLOURS, 6);
    for board in boards(THREE_COLOURS, 8) {
        for (at, &ball) in
            (1..board.len()).flat_map(|at| THREE_COLOURS.iter().map(move |it| (at, it)))
        {
            let end = if board[at] == ball { at + 1 } else { at };
            let Some(&right) = board.get(end) else { continue };
            if BTreeSet::from([board[at - 1], ball, right]).len() < 3 {
                continue;
            }
            // The tree is a pair, whose price is one ball.
            let changed = pricer.groupings(&[&board[..at], &[ball; 2], &board[end..]].concat());
            for price in pricer.groupings(&board).into_iter().filter(|price| price.size() <= 4) {
                let sum = price.plus(Hand::of(&[ball]).plus(Hand::of(&board[at..end])));
                assert!(changed.iter().any(|&new| sum.holds(new)), "{}", text(&board));
            }
        }
    }
}

#[test]
fn lemma_5_undoing_a_cascade_between_two_colours_needs_no_relay() {
    let mut pricer = Pricer::new(THREE_COLOURS, 4);
    for board in boards(THREE_COLOURS, 6) {
        let prices = pricer.schemes(&board, 0);
        for (gap, &ball) in board.iter().enumerate() {
            let (after, Some(closed)) = play(&board, gap, ball) else { continue };
            if closed > 0 && after.get(closed) == Some(&after[closed - 1]) {
                continue;
            }
            for rest in pricer.schemes(&after, 0).into_iter().filter(|rest| rest.size() < 4) {
                let sum = rest.plus(Hand::of(&[ball]));
                assert!(prices.iter().any(|&price| sum.holds(price)), "{}", text(&board));
            }
        }
    }
}

#[test]
fn theorem_2_the_hands_that_win_are_the_prices_of_schemes() {
    let (mut pricer, mut player) =
        (Pricer::new(THREE_COLOURS, 4), Player::new(Rule::Exact, THREE_COLOURS));
    for board in boards(THREE_COLOURS, 6).into_iter().chain(boards_that_need_a_split()) {
        assert_eq!(pricer.schemes(&board, ANY_NUMBER), player.wins(&board, 4), "{}", text(&board));
    }
}

#[test]
fn a_position_of_24_balls_is_won_only_with_a_relay() {
    let (board, hand) = (b"RYYRYBBYYRRYRYYBBYRRYYRR", Hand::of(b"YBB"));
    let mut pricer = Pricer::new(THREE_COLOURS, 3);
    let wins = Player::new(Rule::Exact, THREE_COLOURS).wins(board, 3);
    assert!(wins.contains(&hand));
    assert_eq!(pricer.schemes(board, 1), wins);
    assert!(!pricer.schemes(board, 0).iter().any(|&price| hand.holds(price)));
}

/// The first run of a relay's stretch, and the run after its last.
type Stretch = (usize, usize);

/// Every family of stretches that do not cross, each with a run on both sides.
fn nested_families(runs: usize) -> Vec<Vec<Stretch>> {
    let mut families = vec![Vec::<Stretch>::new()];
    for (from, to) in (1..runs).flat_map(|from| (from + 1..runs).map(move |to| (from, to))) {
        for mut family in families.clone() {
            if !family.iter().any(|&(start, end)| start < from && from < end && end < to) {
                family.push((from, to));
                families.push(family);
            }
        }
    }
    families
}

/// Whether the relays can be made, inner ones first, each between two singles.
fn can_be_ordered(relays: &[Stretch], is_pair: &[bool]) -> bool {
    let ready = |&(from, to): &Stretch| {
        let within = relays.iter().filter(|&&(start, end)| from <= start && end <= to).count();
        within == 1 && !is_pair[from - 1] && !is_pair[to]
    };
    // A relay never makes a pair, so any that is ready may go first.
    let Some(first) = relays.iter().position(ready) else { return relays.is_empty() };
    let (mut rest, mut is_pair) = (relays.to_vec(), is_pair.to_vec());
    let (from, to) = rest.remove(first);
    is_pair[from..to].fill(false);
    can_be_ordered(&rest, &is_pair)
}

#[test]
fn lemma_6_the_order_of_relays_is_settled_boundary_by_boundary() {
    const RUNS: usize = 7;
    for relays in nested_families(RUNS) {
        for pairs in 0..1 << RUNS {
            let is_pair: Vec<bool> = (0..RUNS).map(|run| pairs >> run & 1 == 1).collect();
            let is_open = |at: usize| {
                let on_left = relays.iter().any(|&(_, end)| end == at);
                let on_right = relays.iter().any(|&(start, _)| start == at);
                !(on_left || on_right)
                    || (on_left && !is_pair[at])
                    || (on_right && !is_pair[at - 1])
            };
            assert_eq!(can_be_ordered(&relays, &is_pair), (1..RUNS).all(is_open), "{relays:?}");
        }
    }
}

#[test]
fn theorem_4_split_pair_finds_every_win_of_five_moves() {
    assert_rules_agree([Rule::Exact, Rule::SplitPair], 5, 5);
    let [mut exact, mut splitting] =
        [Rule::Exact, Rule::SplitPair].map(|it| Player::new(it, THREE_COLOURS));
    for board in boards_that_need_a_split() {
        assert_eq!(exact.wins(&board, 5), splitting.wins(&board, 5), "{}", text(&board));
    }
}
