//! Charts. Each has its own white ground, so it reads the same on a dark page, and its series
//! differ in shape or order as well as in colour, so it reads in print.

use super::axis::{Axis, Scale};
use super::document::{Data, Element};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which people with any common colour blindness tell apart.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
];
/// Steps along the viridis scale, for stacked series: they darken in order, in grey too.
const RAMP: [RGBColor; 7] = [
    RGBColor(253, 231, 37),
    RGBColor(144, 215, 67),
    RGBColor(53, 183, 121),
    RGBColor(33, 145, 140),
    RGBColor(49, 104, 142),
    RGBColor(68, 57, 131),
    RGBColor(68, 1, 84),
];
pub const INK: RGBColor = RGBColor(30, 30, 30);
/// Narrow, so that the lettering can be read when a phone shrinks it. A wider page enlarges it.
pub const WIDTH: u32 = 440;
const PLOT_HEIGHT: u32 = 300;
const LINE_HEIGHT: u32 = 22;
const TITLE_LETTERS: usize = 42;
const LEGEND_COLUMNS: usize = 2;

pub fn lettering(size: u32, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Canvas<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let drawn = canvas.fill(&WHITE).and_then(|()| draw(&canvas)).and_then(|()| canvas.present());
    drawn.expect("drawing into a string does no input or output");
    drop(canvas);
    let sized = |(width, height): (u32, u32)| format!("width=\"{width}\" height=\"{height}\"");
    svg.replacen(&sized(size), &sized((size.0 * 7 / 5, size.1 * 7 / 5)), 1)
}

/// A title, in lines that fit the width.
pub struct Title(Vec<String>);

impl Title {
    pub fn new(title: &str) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in title.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < TITLE_LETTERS) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        Self(lines)
    }

    pub fn height(&self) -> u32 {
        12 + LINE_HEIGHT * self.0.len() as u32
    }

    pub fn draw(&self, canvas: &Canvas<'_>) -> Drawn {
        let mut lines = self.0.iter().zip((20..).step_by(LINE_HEIGHT as usize));
        lines.try_for_each(|(line, y)| canvas.draw_text(line, &lettering(21, HPos::Left), (10, y)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Lines,
    Points,
    /// Side by side where series share a place.
    Bars,
    /// The first series at the bottom.
    Stacked,
}

pub struct Series {
    label: String,
    points: Vec<(usize, f64)>,
}

impl Series {
    pub fn new(label: impl Into<String>, points: impl IntoIterator<Item = (usize, f64)>) -> Self {
        Self { label: label.into(), points: points.into_iter().collect() }
    }
}

pub struct Chart<'a> {
    pub title: &'a str,
    /// A sentence or two under it.
    pub shows: &'a str,
    pub across: &'a str,
    pub up: &'a str,
    pub scale: Scale,
    pub kind: Kind,
    pub series: Vec<Series>,
}

/// The outline of a series' marker, around the origin.
fn marker(series: usize) -> Vec<(i32, i32)> {
    let shapes: [&[(i32, i32)]; 7] = [
        &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
        &[(0, -5), (4, 3), (-4, 3)],
        &[(-3, -3), (3, -3), (3, 3), (-3, 3)],
        &[(0, -5), (5, 0), (0, 5), (-5, 0)],
        &[(0, 5), (4, -3), (-4, -3)],
        &[(5, 0), (-3, 4), (-3, -4)],
        &[(-5, 0), (3, 4), (3, -4)],
    ];
    shapes[series % shapes.len()].to_vec()
}

impl Chart<'_> {
    pub fn figure(&self, data: Data) -> Element {
        let title = Title::new(self.title);
        let legend_rows =
            if self.series.len() > 1 { self.series.len().div_ceil(LEGEND_COLUMNS) } else { 0 };
        let height = title.height() + PLOT_HEIGHT + LINE_HEIGHT * legend_rows as u32 + 8;
        let svg = svg((WIDTH, height), |canvas| {
            title.draw(canvas)?;
            self.draw(&canvas.split_vertically(title.height()).1)
        });
        Element::Figure { title: self.title.into(), shows: self.shows.into(), svg, data }
    }

    fn colour(&self, series: usize) -> RGBColor {
        match self.kind {
            Kind::Stacked => RAMP[series * (RAMP.len() - 1) / (self.series.len() - 1).max(1)],
            _ => PALETTE[series % PALETTE.len()],
        }
    }

    /// Each series' points as (across, bottom, top), in the axes' own terms.
    fn placed(&self) -> Vec<Vec<(f64, f64, f64)>> {
        let below = |series: usize, x: usize| -> f64 {
            let lower = self.series[..series].iter().flat_map(|it| &it.points);
            lower
                .filter(|point| self.kind == Kind::Stacked && point.0 == x)
                .map(|point| point.1)
                .sum()
        };
        let place = |series: usize, &(x, y): &(usize, f64)| {
            Some((x as f64, below(series, x), below(series, x) + self.scale.place(y)?))
        };
        self.series
            .iter()
            .enumerate()
            .map(|(at, it)| it.points.iter().filter_map(|point| place(at, point)).collect())
            .collect()
    }

    fn draw(&self, canvas: &Canvas<'_>) -> Drawn {
        let (plot, legend) = canvas.split_vertically(PLOT_HEIGHT);
        let placed = self.placed();
        let across =
            Axis::across(self.series.iter().flat_map(|it| &it.points).map(|point| point.0 as f64));
        let up = Axis::up(placed.iter().flatten().map(|point| point.2), self.scale);
        let mut chart = ChartBuilder::on(&plot)
            .margin(4)
            .margin_top(10)
            .margin_right(16)
            .x_label_area_size(48)
            .y_label_area_size(68)
            .build_cartesian_2d(across, up)?;
        (chart.configure_mesh())
            .disable_x_mesh()
            .bold_line_style(RGBColor(222, 222, 222))
            .label_style(("sans-serif", 18).into_font().color(&INK))
            .axis_desc_style(("sans-serif", 19).into_font().color(&INK))
            .x_desc(self.across)
            .y_desc(self.up)
            .x_label_formatter(&|&tick| Scale::Whole.label(tick))
            .y_label_formatter(&|&tick| self.scale.label(tick))
            .draw()?;

        for (series, points) in placed.iter().enumerate() {
            let colour = self.colour(series);
            if self.kind == Kind::Lines {
                // A missing value breaks the line, so that nothing is drawn that was not counted.
                for stretch in points.chunk_by(|one, next| next.0 - one.0 < 1.5) {
                    chart.draw_series(LineSeries::new(
                        stretch.iter().map(|it| (it.0, it.2)),
                        colour.stroke_width(2),
                    ))?;
                }
            }
            if let Kind::Lines | Kind::Points = self.kind {
                let mark = |it: &(f64, f64, f64)| {
                    EmptyElement::at((it.0, it.2)) + Polygon::new(marker(series), colour.filled())
                };
                // Crowded lines take turns with their marks, so that one that lies under another shows.
                let every = if self.kind == Kind::Lines && points.len() > 40 { 4 } else { 1 };
                chart.draw_series(points.iter().skip(series % every).step_by(every).map(mark))?;
                continue;
            }
            let sharing = |x: f64, among: &[Vec<(f64, f64, f64)>]| {
                among.iter().flatten().filter(|it| it.0 == x).count() as f64
            };
            for &(x, bottom, top) in points.iter().filter(|it| it.2 > it.1) {
                let (before, all) = if self.kind == Kind::Bars {
                    (sharing(x, &placed[..series]), sharing(x, &placed))
                } else {
                    (0.0, 1.0)
                };
                let corners = [
                    (x - 0.4 + 0.8 * before / all, bottom),
                    (x - 0.4 + 0.8 * (before + 1.0) / all, top),
                ];
                chart.draw_series([
                    Rectangle::new(corners, colour.filled()),
                    Rectangle::new(corners, INK.mix(0.5).stroke_width(1)),
                ])?;
            }
        }
        if self.series.len() > 1 { self.draw_legend(&legend) } else { Ok(()) }
    }

    fn draw_legend(&self, legend: &Canvas<'_>) -> Drawn {
        for (at, series) in self.series.iter().enumerate() {
            let x = 40 + (at % LEGEND_COLUMNS) as i32 * (WIDTH as i32 - 40) / LEGEND_COLUMNS as i32;
            let (y, colour) =
                (12 + (at / LEGEND_COLUMNS) as i32 * LINE_HEIGHT as i32, self.colour(at));
            if self.kind == Kind::Lines {
                legend
                    .draw(&PathElement::new([(x - 12, y), (x + 12, y)], colour.stroke_width(2)))?;
            }
            match self.kind {
                Kind::Lines | Kind::Points => legend.draw(
                    &(EmptyElement::at((x, y)) + Polygon::new(marker(at), colour.filled())),
                )?,
                _ => legend
                    .draw(&Rectangle::new([(x - 7, y - 7), (x + 7, y + 7)], colour.filled()))?,
            }
            legend.draw_text(&series.label, &lettering(18, HPos::Left), (x + 18, y))?;
        }
        Ok(())
    }
}
