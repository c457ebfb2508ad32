//! How hard Zuma wins are for a person, from a graded sample of each length and number of steps.

use super::axis::Scale;
use super::chart::{Chart, Kind, Series};
use super::document::{Data, Document, row};
use super::picture;
use crate::analysis::{Amount, Filter, Part, Stratum};
use crate::error::Result;
use crate::game::Game;
use crate::grade::Grade;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::support::numbers::{counted, grouped};
use crate::tablebase::{Scope, Tablebase};
use crate::zuma::{Limits, Position, symmetry};
use ahash::HashSet;
use rayon::prelude::*;

/// The wins that are graded for each length and number of steps.
const SAMPLE: u64 = 120;
/// With a larger hand, one grade can take seconds.
const MOST_IN_HAND: usize = 5;
const HARDEST: usize = 5;

/// The graded wins of one length and number of steps, hardest first.
struct Graded {
    length: usize,
    steps: usize,
    wins: u128,
    sample: Vec<(Position, Grade)>,
}

impl Graded {
    fn of(tables: &Tablebase, part: &Part, monitor: Monitor<'_>) -> Result<Self> {
        let mut sample = Vec::new();
        for question in part.draws() {
            monitor.check()?;
            if let Question::Zuma(position) = question? {
                let grade = tables.zuma().grade(&position)?;
                sample.push((position, grade));
            }
        }
        sample.sort_by(|one, other| one.1.chance.total_cmp(&other.1.chance));
        let [length, steps] = [0, 1].map(|at| part.strata[at].1);
        Ok(Self { length, steps, wins: part.matches.count().unwrap_or(0), sample })
    }

    fn median_chance(&self) -> f64 {
        self.sample[self.sample.len() / 2].1.chance
    }

    fn unique(&self) -> usize {
        self.sample.iter().filter(|it| it.1.is_unique).count()
    }

    fn extent(&self) -> &'static str {
        if self.wins == self.sample.len() as u128 { "exhaustive" } else { "sampled" }
    }
}

pub fn section(
    document: &mut Document,
    tables: &Tablebase,
    limits: Limits,
    monitor: Monitor<'_>,
) -> Result<()> {
    let limits = limits.at_most(Limits::DEFAULT.max_board(), MOST_IN_HAND);
    let scope = Scope::default().max_board(limits.max_board()).max_hand(limits.max_hand());
    let (filter, amount) =
        (Filter::default().scope(scope).win(true), Amount::Sample { count: SAMPLE, seed: 0 });
    let parts =
        tables.parts(Game::Zuma, &filter, &[Stratum::Length, Stratum::Steps], amount, monitor)?;
    let mut kinds: Vec<Graded> = parts
        .par_iter()
        .with_max_len(1)
        .map(|it| Graded::of(tables, it, monitor))
        .collect::<Result<_>>()?;
    kinds.retain(|it| !it.sample.is_empty());
    document.heading(3, "How hard the wins are");
    if kinds.is_empty() {
        document.text(format!("No position within {limits} is winnable."));
        return Ok(());
    }
    document.text(format!(
        "A win's chance is that a player clears the board who picks, at each turn, any colour in hand and any gap. A win is \
         unique if all of its shortest games group the board's balls alike, by what vanishes together. This section is \
         sampled: it grades {SAMPLE} wins within {limits}, drawn uniformly, for each length and number of steps, {} in all. \
         That is every win for {} of the {} such kinds, which the data marks as exhaustive. Elsewhere a share has a standard \
         error of up to {:.0} percentage points.",
        grouped(kinds.iter().map(|it| it.sample.len() as u64).sum::<u64>()),
        kinds.iter().filter(|it| it.extent() == "exhaustive").count(),
        kinds.len(),
        50.0 / (SAMPLE as f64).sqrt()
    ));
    chances(document, &kinds);
    unique_shares(document, &kinds);
    hardest(document, tables, &kinds)
}

fn by_steps(kinds: &[Graded], value: impl Fn(&Graded) -> f64) -> Vec<Series> {
    let series = |steps| {
        let points = kinds.iter().filter(|it| it.steps == steps).map(|it| (it.length, value(it)));
        Series::new(counted(steps, "step"), points)
    };
    (1..=kinds.iter().map(|it| it.steps).max().unwrap_or(0)).map(series).collect()
}

fn chances(document: &mut Document, kinds: &[Graded]) {
    let range = |it: &Graded| [it.sample[0].1.chance, it.sample[it.sample.len() - 1].1.chance];
    let widest = kinds
        .iter()
        .map(|it| (it, range(it)))
        .max_by(|(_, one), (_, other)| (one[1] / one[0]).total_cmp(&(other[1] / other[0])));
    let spread = widest.map_or(String::new(), |(kind, [least, most])| {
        let (balls, steps) = (counted(kind.length, "ball"), counted(kind.steps, "step"));
        format!(" Steps tell little about one position: with {balls} and {steps}, the graded chances run from {least:.1e} to {most:.1e}.")
    });
    let chart = Chart {
        title: "Zuma: the chance that random moves win",
        shows: &format!("Each point is the median of its sample.{spread}"),
        across: "Balls on the board",
        up: "Median chance (log scale)",
        scale: Scale::Logarithmic,
        kind: Kind::Lines,
        series: by_steps(kinds, Graded::median_chance),
    };
    let rows = kinds.iter().map(|it| {
        let [least, median, most] =
            [range(it)[0], it.median_chance(), range(it)[1]].map(|it| format!("{it:.3e}"));
        row![it.length, it.steps, it.wins, it.sample.len(), it.extent(), least, median, most]
    });
    let header = ["length", "steps", "wins", "graded", "extent", "least", "median", "most"];
    document.elements.push(chart.figure(Data::new("zuma-chance", &header, rows)));
}

fn unique_shares(document: &mut Document, kinds: &[Graded]) {
    let unique: usize = kinds.iter().map(Graded::unique).sum();
    let graded: usize = kinds.iter().map(|it| it.sample.len()).sum();
    let chart = Chart {
        title: "Zuma: the wins that are not unique",
        shows: &format!(
            "Each point is the share of its sample that has several solutions. Of all the graded wins, {:.0}% are unique.",
            100.0 * unique as f64 / graded as f64
        ),
        across: "Balls on the board",
        up: "Share with several solutions",
        scale: Scale::Percent,
        kind: Kind::Lines,
        series: by_steps(kinds, |it| 100.0 - 100.0 * it.unique() as f64 / it.sample.len() as f64),
    };
    let rows =
        kinds.iter().map(|it| row![it.length, it.steps, it.sample.len(), it.extent(), it.unique()]);
    let header = ["length", "steps", "graded", "extent", "unique"];
    document.elements.push(chart.figure(Data::new("zuma-unique", &header, rows)));
}

fn hardest(document: &mut Document, tables: &Tablebase, kinds: &[Graded]) -> Result<()> {
    let mut all = Vec::from_iter(
        kinds.iter().flat_map(|kind| kind.sample.iter().map(|it| (&it.0, it.1, kind.steps))),
    );
    all.sort_by(|one, other| one.1.chance.total_cmp(&other.1.chance));
    let mut classes = HashSet::default();
    all.retain(|it| classes.insert(symmetry::class_of(it.0)));
    document.heading(4, "The hardest puzzles found");
    document.text("These have the least chance in the sample. Harder ones may lie outside it.");
    let rows = all.iter().take(HARDEST).map(|(position, grade, steps)| {
        let solutions = grade.solutions.unwrap_or(0);
        row![position.board, position.hand, steps, solutions, format!("{:.1e}", grade.chance)]
    });
    document.table(Data::new(
        "zuma-hardest",
        &["board", "hand", "steps", "solutions", "chance"],
        rows,
    ));
    let (position, grade, _) = all[0];
    let once_in = grouped((1.0 / grade.chance).round() as u128);
    let shows = format!(
        "Random moves clear `{}` with `{}` once in {once_in} games.",
        position.board, position.hand
    );
    let line = tables.zuma().line(position)?;
    document.elements.push(picture::figure(
        "zuma-hardest-game",
        "The hardest puzzle found",
        shows,
        position,
        &line,
    ));
    Ok(())
}
