//! Reads positions as people write them, for both games, in constant memory.
//!
//! `docs/input.md` lists the forms.

mod json;
mod lines;
mod record;
mod sheet;
mod source;
mod words;

pub use lines::from_arguments;
pub use record::{Asked, Fault, Game, Record};

use crate::question::Question;
use crate::zuma::Position;
use json::Extent;
use lines::Lines;
use record::Field;
use sheet::Sheet;
use source::{Line, MOST_RECORD_BYTES, Source};
use std::io::{self, Read};

/// How many lines of title may stand above a header.
const MOST_TITLE_LINES: usize = 20;

/// The form of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Tell from the input
    #[default]
    Auto,
    /// One position a line: plain fields, tuples, or text from the problem page
    Plain,
    /// Boards and hands on alternate lines
    Alternate,
    /// CSV or the like, under a header that names the columns
    Sheet,
    /// One JSON value a line
    Jsonl,
    /// One JSON array, or objects that span lines
    Json,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Plain, Self::Alternate, Self::Sheet, Self::Jsonl, Self::Json];

    /// The form's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Plain => "plain",
            Self::Alternate => "alternate",
            Self::Sheet => "sheet",
            Self::Jsonl => "jsonl",
            Self::Json => "json",
        }
    }
}

/// What a reader has next.
#[derive(Debug)]
pub enum Next {
    /// The next record.
    Record(Record),
    /// Nothing, until [`Reader::fill`] is called. Answers that are due should go out first.
    NeedsInput,
    /// No more records.
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Lines,
    Elements { in_array: bool },
    Ended,
}

/// Reads the records of one input.
pub struct Reader<'a> {
    source: Source<'a>,
    game: Game,
    form: Form,
    stage: Stage,
    lines: Lines,
    /// The lines up to this one are a title.
    title_lines: u64,
}

fn too_long() -> Fault {
    Fault::new(format!("the record is longer than the limit of {} MiB", MOST_RECORD_BYTES >> 20))
}

impl<'a> Reader<'a> {
    /// Nothing is read until [`Reader::fill`] is called.
    pub fn new(input: impl Read + 'a, game: Game, form: Form) -> Self {
        let (source, lines) = (Source::new(input), Lines::new(game, form));
        Self { source, game, form, stage: Stage::Starting, lines, title_lines: 0 }
    }

    /// Waits for more input.
    pub fn fill(&mut self) -> io::Result<()> {
        self.source.fill()
    }

    /// Never blocks.
    #[inline]
    pub fn poll(&mut self) -> Next {
        loop {
            if let Some(record) = self.lines.records.pop_front() {
                if record.content.as_ref().is_err_and(|fault| fault.fatal) {
                    self.lines.records.clear();
                    self.stage = Stage::Ended;
                }
                return Next::Record(record);
            }
            let next = match self.stage {
                Stage::Starting => self.start(),
                Stage::Lines => self.read_line(),
                Stage::Elements { in_array } => self.read_element(in_array),
                Stage::Ended => Some(Next::End),
            };
            if let Some(next) = next {
                return next;
            }
        }
    }

    /// Tells a JSON document from lines, and finds any title.
    fn start(&mut self) -> Option<Next> {
        let blank = self.source.buffered().len() - self.source.buffered().trim_ascii_start().len();
        let line_start =
            self.source.buffered()[..blank].iter().rposition(|it| b"\r\n".contains(it));
        self.source.consume(line_start.map_or(0, |at| at + 1));
        let buffered = self.source.buffered();
        if memchr::memchr2(b'\n', b'\r', buffered).is_none()
            && buffered.len() < 1024
            && !self.source.at_end
        {
            return Some(Next::NeedsInput);
        }
        let mut marks = buffered.iter().copied().filter(|it| !b" \t".contains(it));
        let spans_lines = matches!(
            (marks.next(), marks.next()),
            (Some(b'['), Some(b'{' | b'[' | b']' | b'\n' | b'\r'))
                | (Some(b'{'), Some(b'\n' | b'\r'))
        );
        let is_document = self.form == Form::Json || self.form == Form::Auto && spans_lines;
        self.stage = if is_document { Stage::Elements { in_array: false } } else { Stage::Lines };
        if self.form == Form::Auto && !is_document {
            self.title_lines = self.source.lines + self.count_title_lines().unwrap_or(0);
        }
        None
    }

    /// The lines above a header that has been read already, if none of them is a position.
    fn count_title_lines(&self) -> Option<u64> {
        let start =
            source::decode(&self.source.buffered()[..self.source.buffered().len().min(1 << 16)]);
        let start = start.replace("\r\n", "\n");
        let is_board =
            |line| self.game.zuma_board(&Field::whole(line)).is_ok_and(|board| !board.is_empty());
        // A row of minuses alone is more likely a title's underline than a Flip board.
        let is_record = |line: &str| {
            json::asked(self.game, line).is_ok() && line.contains(['+', ' ', ',', ';', '\t'])
        };
        let is_position = |line| is_record(line) || is_board(line);
        let lines = start.trim_start_matches('\n').split(['\n', '\r']).take(MOST_TITLE_LINES + 1);
        let header = lines
            .take_while(|line| !is_position(line))
            .position(|line| Sheet::from_header(self.game, line).is_some());
        header.map(|lines| lines as u64)
    }

    #[inline]
    fn read_line(&mut self) -> Option<Next> {
        let line = self.source.lines + 1;
        match self.source.line() {
            Line::Text(_) if line <= self.title_lines => {}
            Line::Text(text) => {
                if self.lines.is_plain()
                    && self.game.has_hand()
                    && let Some(position) = clean_position(text)
                {
                    let asked = Asked { question: Question::Zuma(position), expected: None };
                    return Some(Next::Record(Record { line, content: Ok(asked) }));
                }
                self.lines.read(line, &source::decode(text));
            }
            Line::TooLong { endless: false } => self.lines.emit(line, Err(too_long())),
            Line::TooLong { endless: true } => {
                self.lines.emit(line, Err(too_long().stopping("its end is not in sight")))
            }
            Line::NeedsInput => return Some(Next::NeedsInput),
            Line::End => {
                self.lines.finish();
                self.stage = Stage::Ended;
            }
        }
        None
    }

    fn read_element(&mut self, in_array: bool) -> Option<Next> {
        let between =
            self.source.buffered().iter().take_while(|it| b" \t\r\n,".contains(it)).count();
        self.source.consume(between);
        let (line, rest) = (self.source.lines + 1, self.source.buffered());
        let fault = match (rest.first(), in_array) {
            (None, false) if self.source.at_end => return Some(Next::End),
            (Some(b'['), false) | (Some(b']'), true) => {
                self.source.consume(1);
                self.stage = Stage::Elements { in_array: !in_array };
                return None;
            }
            _ => match json::extent(rest) {
                Extent::Bytes(bytes @ ..=MOST_RECORD_BYTES) => {
                    let content = json::asked(self.game, &source::decode(&rest[..bytes]));
                    // Columns within an element are not those of its lines.
                    self.lines.emit(line, content.map_err(|fault| Fault { column: None, ..fault }));
                    self.source.consume(bytes);
                    return None;
                }
                Extent::TooDeep => json::too_deep(),
                _ if rest.len() > MOST_RECORD_BYTES => too_long(),
                _ if self.source.at_end => Fault::new("the JSON ends before its brackets close"),
                _ => return Some(Next::NeedsInput),
            },
        };
        self.lines.emit(line, Err(fault.stopping("the next record cannot be found")));
        None
    }
}

/// The common case: a board, one separator and a hand.
#[inline]
fn clean_position(line: &[u8]) -> Option<Position> {
    let at =
        memchr::memchr3(b' ', b',', b'\t', line).filter(|&at| at > 0 && at + 1 < line.len())?;
    Position::from_letters(&line[..at], &line[at + 1..])
}

#[cfg(test)]
mod tests;
