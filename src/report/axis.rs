//! Chart axes with round ticks.

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Whole,
    Percent,
    /// Values are plotted as their logarithms, so zeros are left out.
    Logarithmic,
}

impl Scale {
    pub fn place(self, value: f64) -> Option<f64> {
        if self == Self::Logarithmic { (value > 0.0).then(|| value.log10()) } else { Some(value) }
    }

    pub fn label(self, tick: f64) -> String {
        let raised =
            |digit: char| digit.to_digit(10).and_then(|it| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(it as usize));
        match (self, tick.round() as i32) {
            (Self::Whole, number) => number.to_string(),
            (Self::Percent, _) => format!("{}%", (tick * 100.0).round() / 100.0),
            (_, 0) => "1".into(),
            (_, 1) => "10".into(),
            (_, power) => power
                .to_string()
                .chars()
                .fold("10".into(), |label, it| format!("{label}{}", raised(it).unwrap_or('⁻'))),
        }
    }
}

#[derive(Clone)]
pub struct Axis {
    range: Range<f64>,
    ticks: Vec<f64>,
}

/// The least of 1, 2, 5, 10, 20 and so on that gives at most `most_ticks` over `span`.
fn step(span: f64, most_ticks: f64) -> f64 {
    let mut steps = (0..40).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f64.powi(power)));
    steps.find(|step| span / step <= most_ticks).unwrap_or(1.0)
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values
        .map(|it| (it, it))
        .reduce(|all, it| (all.0.min(it.0), all.1.max(it.1)))
        .unwrap_or((0.0, 1.0))
}

impl Axis {
    fn ticked(range: Range<f64>, step: f64) -> Self {
        let multiples =
            (range.start / step).ceil() as i64..=(range.end / step + 1e-9).floor() as i64;
        Self { range, ticks: multiples.map(|it| it as f64 * step).collect() }
    }

    /// For whole numbers, with room for a bar at each end.
    pub fn across(values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extremes(values);
        let margin = ((most - least) / 80.0).max(0.6);
        Self::ticked(least - margin..most + margin, step(most - least, 10.0))
    }

    /// From a round number to a round number, and from zero unless logarithmic.
    pub fn up(values: impl Iterator<Item = f64>, scale: Scale) -> Self {
        let (least, most) = extremes(values);
        let least = if scale == Scale::Logarithmic { least } else { 0.0 };
        let unit = if scale == Scale::Percent && most > 0.0 { 0.01 } else { 1.0 };
        let step = unit * step((most - least) / unit - 1e-6, 8.0);
        let start = (least / step).floor() * step;
        Self::ticked(start..((most / step - 1e-9).ceil() * step).max(start + step), step)
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        from + (share * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
