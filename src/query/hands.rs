//! The smallest hands that clear a board.

use super::rows::MinimalHand;
use super::zuma::ZumaQuery;
use crate::error::{Limit, Result};
use crate::zuma::{Board, Colour, Hand, Limits, Position};

fn contains(hand: Hand, part: Hand) -> bool {
    Colour::ALL.into_iter().all(|colour| hand.count(colour) >= part.count(colour))
}

/// The hands of one more ball, spelt in the order of the colours, so that each arises once.
fn one_larger(hand: Hand) -> impl Iterator<Item = Hand> {
    let last = hand.balls().last();
    Colour::ALL.into_iter().filter(move |&it| Some(it) >= last).map(move |it| hand.with(it))
}

impl ZumaQuery<'_> {
    /// Each hand of up to `max_hand` balls that clears the board while no part of it does,
    /// smallest first. A budget holds for each size of hand.
    ///
    /// ```
    /// # let tables = flipzuma::Tablebase::empty();
    /// let hands = tables.zuma().minimal_hands(&"RRYYR".parse()?, 5)?;
    /// assert_eq!(hands.iter().map(|it| it.hand.to_string()).collect::<Vec<_>>(), ["Y"]);
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn minimal_hands(&self, board: &Board, max_hand: usize) -> Result<Vec<MinimalHand>> {
        if max_hand > Limits::MOST_IN_HAND {
            return Err(Limit::Size.passed(format!(
                "minimal hands are listed up to a limit of {} balls",
                Limits::MOST_IN_HAND
            )));
        }
        let (mut minimal, mut hands): (Vec<MinimalHand>, _) = (Vec::new(), vec![Hand::default()]);
        for steps in 0..=max_hand {
            if steps > 0 {
                hands = hands.into_iter().flat_map(one_larger).collect();
                hands.retain(|&hand| !minimal.iter().any(|part| contains(hand, part.hand)));
            }
            let positions: Vec<_> =
                hands.iter().map(|&hand| Position { board: board.clone(), hand }).collect();
            let winning =
                hands.iter().zip(self.answers(&positions)?).filter(|it| it.1.outcome.win());
            minimal.extend(winning.map(|(&hand, _)| MinimalHand { hand, steps }));
        }
        Ok(minimal)
    }
}
