//! Writes replayed games as text, CSV or JSON Lines.

use super::{drawing, guarded, write_json};
use crate::args::{Format, Game};
use flipzuma::Question;
use flipzuma::numbers::counted;
use flipzuma::rows::{MoveRow, RecordRow, ReplayRow, ReplayVerdict};
use std::io::{self, Write};

const COLUMNS: [&str; 12] = [
    "board",
    "hand",
    "win",
    "steps",
    "source",
    "verdict",
    "first_mistake",
    "line",
    "better",
    "illegal",
    "input_line",
    "error",
];

pub struct Replays {
    format: Format,
    game: Game,
    out: anstream::Stdout,
}

impl Replays {
    pub fn new(format: Format, game: Game) -> io::Result<Self> {
        let mut replays = Self { format, game, out: anstream::stdout() };
        if format == Format::Csv {
            replays.write_cells(COLUMNS.map(String::from))?;
        }
        Ok(replays)
    }

    pub fn write(&mut self, row: &ReplayRow) -> io::Result<()> {
        let mut bytes = Vec::new();
        match self.format {
            Format::Csv => return self.write_cells(cells(row)),
            Format::Jsonl => write_json(&mut bytes, row)?,
            Format::Text => draw(&mut bytes, row)?,
        }
        self.out.write_all(&bytes)
    }

    pub fn refuse(&mut self, row: &RecordRow) -> io::Result<()> {
        let (line, error) = (row.input_line.unwrap_or(0), row.error.as_deref().unwrap_or(""));
        match self.format {
            Format::Text => writeln!(self.out, "line {line}: no answer"),
            Format::Jsonl => write_json(&mut self.out, row),
            Format::Csv => self.write_cells(COLUMNS.map(|name| match name {
                "input_line" => line.to_string(),
                "error" => guarded(error).into(),
                _ => String::new(),
            })),
        }
    }

    fn write_cells(&mut self, cells: [String; COLUMNS.len()]) -> io::Result<()> {
        let shown =
            COLUMNS.into_iter().zip(cells).filter(|it| it.0 != "hand" || self.game == Game::Zuma);
        let mut writer = csv::Writer::from_writer(&mut self.out);
        writer.write_record(shown.map(|(_, cell)| cell))?;
        writer.flush()
    }
}

fn cells(row: &ReplayRow) -> [String; COLUMNS.len()] {
    let text = |value: Option<String>| value.unwrap_or_default();
    let outcome = row.answer.outcome();
    let (board, hand, steps) = match row.answer.question().written() {
        (board, None) => {
            (guarded(&board).into(), String::new(), text(outcome.steps().map(|it| it.to_string())))
        }
        (board, Some(hand)) => (board, hand, outcome.signed_steps().to_string()),
    };
    let line: Vec<String> = row.line.iter().map(|played| played.step().to_string()).collect();
    [
        board,
        hand,
        outcome.win().to_string(),
        steps,
        row.answer.source().into(),
        row.verdict.name().into(),
        text(row.first_mistake.map(|it| it.to_string())),
        line.join(" "),
        text(row.better.as_ref().map(|it| it.step().to_string())),
        text(row.illegal.clone()),
        String::new(),
        String::new(),
    ]
}

fn draw(out: &mut Vec<u8>, row: &ReplayRow) -> io::Result<()> {
    writeln!(out, "{}", drawing::headline(&row.answer))?;
    let mut position = row.answer.question();
    for (number, played) in (1..).zip(&row.line) {
        drawing::any_move(out, number, &position, played)?;
        if row.first_mistake == Some(number) {
            writeln!(
                out,
                "     ^ the first mistake: it makes this a {}",
                drawing::verdict(played.outcome())
            )?;
            draw_better(out, &position, row.better.as_ref())?;
        }
        position = played.after();
    }
    if let Some(cause) = &row.illegal {
        writeln!(out, "  {}. {cause}", row.line.len() + 1)?;
        let is_first = row.first_mistake == Some(row.line.len() + 1);
        draw_better(out, &position, row.better.as_ref().filter(|_| is_first))?;
    }
    let moves = counted(row.line.len(), "move");
    let summary = match (row.verdict, row.first_mistake) {
        (ReplayVerdict::Illegal, _) => format!("the rules forbid move {}", row.line.len() + 1),
        (ReplayVerdict::Unfinished, None) => {
            format!("no mistake in {moves}, and the game is not over")
        }
        (ReplayVerdict::Unfinished, Some(first)) => {
            format!("move {first} is a mistake, and the game is not over")
        }
        (_, Some(first)) => format!("the game ends after {moves}, and move {first} is a mistake"),
        (_, None) => format!("the game ends after {moves}, with no mistake"),
    };
    writeln!(out, "{}: {summary}", row.verdict.name())
}

fn draw_better(out: &mut Vec<u8>, position: &Question, better: Option<&MoveRow>) -> io::Result<()> {
    let Some(better) = better else { return Ok(()) };
    let (step, verdict) = (better.step(), drawing::verdict(better.outcome()));
    writeln!(out, "       better is {step}, a {verdict}: {}", drawing::placed(position, better))
}
