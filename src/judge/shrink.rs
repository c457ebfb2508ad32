//! Makes a counterexample smaller, for as long as the solver still fails on it in the same way.

use super::verdict::Failure;
use super::{Case, Examinee, Verdict};
use crate::error::Result;
use crate::query::question::Question;
use crate::tablebase::Tablebase;

/// Each round starts the program twice.
const MOST_ROUNDS: usize = 40;
const MOST_CANDIDATES: usize = 250;

/// The positions that lack a stretch of the board, longest stretch first, or a ball of the hand.
fn smaller(question: &Question) -> Vec<Question> {
    let (board, hand) = question.written();
    let without = |text: &str, lengths: &[usize]| {
        let cuts = lengths.iter().filter(|&&it| it < text.len());
        let cuts = cuts.flat_map(|&length| {
            (0..=text.len() - length)
                .step_by(length.div_ceil(3).max(1))
                .map(move |at| (at, at + length))
        });
        Vec::from_iter(cuts.map(|(start, end)| [&text[..start], &text[end..]].concat()))
    };
    let lengths = [board.len() / 2, board.len() / 4, 3, 2, 1].map(|it| it.max(1));
    let boards = without(&board, &lengths).into_iter().map(|board| (board, hand.clone()));
    let hands = without(hand.as_deref().unwrap_or(""), &[1])
        .into_iter()
        .map(|hand| (board.clone(), Some(hand)));
    let mut seen = ahash::HashSet::default();
    let parsed = hands
        .chain(boards)
        .filter_map(|(board, hand)| Question::parse(question.game(), &board, hand.as_deref()).ok());
    parsed.filter(|it| seen.insert(it.clone())).take(MOST_CANDIDATES).collect()
}

/// A smaller case on which the solver fails with this verdict even when it is asked nothing else.
pub fn shrunk(
    tables: &Tablebase,
    case: &Case,
    verdict: Verdict,
    solver: &mut dyn Examinee,
) -> Result<Option<(Case, Failure)>> {
    let mut smallest: Option<(Case, Failure)> = None;
    for _ in (0..MOST_ROUNDS).filter(|_| verdict != Verdict::Timeout) {
        let questions = smaller(&smallest.as_ref().map_or(case, |it| &it.0).question);
        let cases = questions.into_iter().map(|it| Case::of(tables, it, case.reason));
        let cases: Vec<Case> = cases.collect::<Result<_>>()?;
        let is_alike = |it: &Failure| it.verdict == verdict && it.blames_case;
        let Some(first) = solver.failure(&cases)?.filter(is_alike) else { break };
        let suspect = &cases[first.answered..=first.answered];
        let Some(alone) = solver.failure(suspect)?.filter(is_alike) else { break };
        smallest = Some((suspect[0].clone(), alone));
    }
    Ok(smallest)
}
