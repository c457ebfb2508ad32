//! Record positions, each with its line of play.

use super::audit::Audits;
use super::document::{Document, Element};
use super::picture;
use crate::analysis::extremes::{longest_cascade, needing_an_absent_colour, shortest_by_steps};
use crate::error::Result;
use crate::support::numbers::counted;
use crate::tablebase::Tablebase;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::{BitPosition, Limits, Move, Rule, search};

fn named(position: &BitPosition) -> String {
    let position = position.full();
    format!("`{}` with `{}`", position.board, position.hand)
}

pub fn section(
    document: &mut Document,
    tables: &Tablebase,
    table: &ZumaTable,
    limits: Limits,
    audits: &Audits,
) -> Result<()> {
    let draw =
        |name: &str, title: &str, shows: String, position: &BitPosition| -> Result<Element> {
            let position = &position.full();
            Ok(picture::figure(name, title, shows, position, &tables.zuma().line(position)?))
        };
    document.heading(3, "Records");
    document.text("A frame marks the ball that is played, and then each run as it vanishes. A gap's number counts the balls to its left. Where positions tie, one is shown.");

    document.heading(4, "The shortest position that needs a pair split");
    match needing_a_split(audits)? {
        Some((position, line, without)) => {
            let without = without.map_or("cannot be won".into(), |steps| format!("takes {steps}"));
            let shows = format!(
                "{} takes {}. With balls placed only beside their own colour, it {without}.",
                named(&position),
                counted(line.len(), "step")
            );
            let title = "A ball must go between the two of a pair";
            document.elements.push(picture::figure(
                "zuma-record-split",
                title,
                shows,
                &position.full(),
                &line,
            ));
        }
        None => document.text(format!("There is none within {}.", audits.limits)),
    }

    document.heading(4, "The shortest position that needs a colour that is not on the board");
    match needing_an_absent_colour(table, limits)?.first() {
        Some(position) => {
            let (steps, length) = (counted(position.hand.len(), "step"), position.board.len());
            let shows = format!(
                "{} takes {steps}, and no ball of its hand can be spared. The extra colour keeps runs apart until its own balls vanish.",
                named(position)
            );
            document.findings.push(format!("A ball whose colour is not on the board can be the only way to win, from {length} balls on."));
            let title = "A colour that is not on the board must be played";
            document.elements.push(draw("zuma-record-absent-colour", title, shows, position)?);
        }
        None => document.text(format!("There is none within {limits}.")),
    }

    if let Some((position, line)) = longest_cascade(table, limits)?
        && let Some(line) = position.full().cleared_by(&line)
    {
        cascade(document, &position, &line, limits);
    }

    document.heading(4, "The shortest board for each number of steps");
    let shortest = shortest_by_steps(table, limits)?;
    if shortest.is_empty() {
        document.text(format!("No position within {limits} is winnable."));
    }
    for position in &shortest {
        let (steps, balls) = (position.hand.len(), counted(position.board.len(), "ball"));
        let (name, taken) = (format!("zuma-record-{steps}-steps"), counted(steps, "step"));
        let shows = format!("{} takes {taken}, and no shorter board does.", named(position));
        document.elements.push(draw(&name, &format!("{taken}: {balls}"), shows, position)?);
    }
    Ok(())
}

fn cascade(document: &mut Document, position: &BitPosition, line: &[Move], limits: Limits) {
    let start = position.full();
    let before_last = line.iter().nth_back(1).map_or(&start.board, |next| &next.after.board);
    let groups = line.last().map_or(0, |last| before_last.frames(last.gap, last.colour).len() - 1);
    let extent = match groups == limits.balls() / 3 {
        true => format!(
            "No game within {limits} has more, since a group takes three of at most {} balls.",
            limits.balls()
        ),
        false => "That is the most among optimal games whose earlier moves only make pairs.".into(),
    };
    document.heading(4, "The longest cascade");
    let shows = format!(
        "In an optimal game of {}, one ball removes {}. {extent}",
        named(position),
        counted(groups, "group")
    );
    document.elements.push(picture::figure(
        "zuma-record-cascade",
        &format!("A cascade of {}", counted(groups, "group")),
        shows,
        &start,
        line,
    ));
}

/// A position, its optimal line, and its steps without a split.
type Split = (BitPosition, Vec<Move>, Option<usize>);

/// The first failure of `own-colour` that splitting pairs mends.
fn needing_a_split(audits: &Audits) -> Result<Option<Split>> {
    for (rule, audit) in audits.by_rule.iter().filter(|(rule, _)| *rule == Rule::OwnColour) {
        for example in audit.examples(*rule)? {
            let line = search::under(Rule::SplitPair, &example.position)?;
            let line = line.and_then(|it| example.position.full().cleared_by(&it));
            if let Some(line) = line.filter(|line| line.len() == example.steps) {
                return Ok(Some((example.position, line, example.rule_steps)));
            }
        }
    }
    Ok(None)
}
