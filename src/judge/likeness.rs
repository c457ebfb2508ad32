//! Recognises a wrong solver as one of the known pruning rules.

use super::verdict::Failure;
use super::{Case, Verdict};
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::query::expected::Expected;
use crate::query::question::Question;
use crate::zuma::{Rule, search};

/// The pruning rule that gives the program's answers: on the position that it got wrong, on
/// others that the rule gets wrong, and on a spread of the rest.
pub fn behaves_like(
    cases: &[Case],
    failure: &Failure,
    mut answers_to: impl FnMut(&[Case]) -> Result<Option<Vec<Expected>>>,
) -> Result<Option<Rule>> {
    if failure.verdict != Verdict::Wrong {
        return Ok(None);
    }
    let failed = failure.answered;
    let by_rule = |rule: Rule, case: &Case| match &case.question {
        Question::Zuma(position) => {
            let line = position.bits().map(|it| search::under(rule, &it)).transpose()?;
            Ok(Outcome::cleared_in(line.flatten().map(|line| line.len())))
        }
        _ => Ok::<_, Error>(case.outcome),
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
        let answers = answers_to(&probes)?;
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
