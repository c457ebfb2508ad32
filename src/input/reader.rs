//! Takes an input line by line, and hands each to the form that it belongs to.

use super::document::{self, Scanner};
use super::record::{Asked, BadRecord, Record};
use super::sheet::Sheet;
use super::test_box::TestBox;
use super::text::{Encoding, Text};
use super::{Form, Game, guess, json, plain};
use crate::query::question::Question;
use std::collections::VecDeque;
use std::io::{self, Read};

/// What the next line is taken for.
enum Expecting {
    Start,
    /// Plain lines, the test box or JSON Lines. Anything else is an error.
    Lines,
    /// Text in which the scanner finds what it can.
    Prose,
    Rows(Box<Sheet>),
    Json {
        in_array: bool,
        is_first: bool,
    },
    Nothing,
}

/// The records of one input, in order. It reads no further than it must to complete the next one.
pub struct Reader<'a> {
    text: Text<'a>,
    game: Game,
    form: Form,
    keep_columns: bool,
    expecting: Expecting,
    /// Whether a whole position on one line has shown that lines do not alternate.
    one_a_line: bool,
    test_box: TestBox,
    scanner: Scanner,
    ready: VecDeque<Record>,
    found_any: bool,
}

impl<'a> Reader<'a> {
    /// The input is UTF-8, unless a byte order mark or [`Reader::encoding`] says otherwise.
    pub fn new(input: impl Read + 'a, game: Game, form: Form) -> Self {
        Self {
            text: Text::new(input),
            game,
            form,
            keep_columns: false,
            expecting: Expecting::Start,
            one_a_line: form == Form::Plain || form != Form::Alternate && !game.has_hand(),
            test_box: TestBox::default(),
            scanner: Scanner::new(game),
            ready: VecDeque::new(),
            found_any: false,
        }
    }

    /// The encoding of an input that has no byte order mark.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.text.set_encoding(encoding);
        self
    }

    /// Whether records carry the other columns of a sheet, or the other members of an object.
    #[must_use]
    pub fn keep_columns(self, keep_columns: bool) -> Self {
        Self { keep_columns, ..self }
    }

    /// Whether the input has turned out to be a document, whose other text is passed over.
    pub fn is_document(&self) -> bool {
        self.form == Form::Document
    }

    fn refuse(&mut self, bad: BadRecord) {
        self.settle();
        self.ready.push_back(Record::new(self.text.line, Err(bad)));
    }

    /// Completes whatever was waiting for more lines.
    fn settle(&mut self) {
        self.ready.extend(self.test_box.finish(self.game));
        self.scanner.finish(&mut self.ready);
    }

    fn start(&mut self) {
        let start = self.text.string_at(0);
        if ["PK\u{3}\u{4}", "\u{FFFD}\u{FFFD}\u{11}", "\u{1F}\u{FFFD}"]
            .iter()
            .any(|it| start.starts_with(it))
        {
            let cause = "this is a workbook or an archive; save the sheet as CSV, or unpack it";
            return self.refuse(BadRecord::new(cause).stopping("it is not text"));
        }
        if start.contains('\0') {
            return self
                .refuse(BadRecord::undecodable().stopping("it has NUL bytes, as UTF-16 has"));
        }
        if self.form == Form::Auto {
            self.form = guess::form(self.game, &mut self.text);
        }
        self.test_box.in_use = self.form == Form::Alternate;
        self.expecting = match self.form {
            Form::Json => Expecting::Json { in_array: false, is_first: true },
            Form::Document => Expecting::Prose,
            _ => Expecting::Lines,
        };
    }

    fn finish(&mut self) {
        self.settle();
        if !self.found_any && self.ready.is_empty() && self.text.error.is_none() {
            let cause = match (self.form, &self.expecting) {
                (Form::Document, _) if self.game.has_hand() => {
                    "no position was found; in a document, a board and its hand are quoted"
                }
                (Form::Document, _) => "no position was found; in a document, a board is quoted",
                (Form::Sheet, Expecting::Lines) => {
                    "no header names the columns, such as `board,hand`"
                }
                _ => "",
            };
            self.ready
                .extend((!cause.is_empty()).then(|| Record::new(1, Err(BadRecord::new(cause)))));
        }
        self.expecting = Expecting::Nothing;
    }

    fn read_json(&mut self, mut in_array: bool, is_first: bool) {
        match json::next_value(&mut self.text, &mut in_array) {
            Some(Ok((line, value))) => {
                let mut records = json::read_value(self.game, line, &value, self.keep_columns);
                // Columns within an element are not those of its lines.
                records
                    .iter_mut()
                    .filter_map(|it| it.content.as_mut().err())
                    .for_each(|bad| bad.column = None);
                self.ready.extend(records);
                self.expecting = Expecting::Json { in_array, is_first: false };
            }
            // What follows the JSON, or only looked like it, may still hold cases.
            Some(Err(bad)) => {
                if bad.fatal || in_array && !is_first {
                    self.refuse(bad);
                } else if is_first {
                    self.form = Form::Document;
                }
                self.expecting = Expecting::Prose;
            }
            None => self.finish(),
        }
    }

    /// Says whether a header is next.
    fn adopt_header(&mut self, sure: bool) -> bool {
        let takes_sheets = matches!(self.form, Form::Auto | Form::Sheet | Form::Document);
        let Some(mut sheet) =
            takes_sheets.then(|| Sheet::at(self.game, &mut self.text, 0, sure)).flatten()
        else {
            return false;
        };
        self.settle();
        if let Some(column) = sheet.lacks(self.game) {
            let bad = BadRecord::new(format!(
                "this looks like a header, and it has no `{column}` column"
            ));
            self.refuse(bad.stopping("no row under it can be read"));
        }
        sheet.enter(self.game, &mut self.text);
        self.expecting = Expecting::Rows(Box::new(sheet));
        true
    }

    fn read_line(&mut self, line: &str) {
        if let Expecting::Rows(sheet) = &mut self.expecting {
            if sheet.ends_before(line) {
                return self.expecting = Expecting::Prose;
            }
            let (record, bytes) = sheet.peek(self.game, &mut self.text, self.keep_columns);
            if record.as_ref().is_none_or(|it| it.content.is_ok()) || !self.adopt_header(true) {
                self.ready.extend(record);
                self.text.consume(bytes);
            }
            return;
        }
        let in_prose = matches!(self.expecting, Expecting::Prose);
        let number = self.text.line;
        if self.form == Form::Jsonl && !guess::is_blank(line)
            || !in_prose && self.form != Form::Sheet && json::is_object(line)
        {
            self.settle();
            self.one_a_line = true;
            self.ready.extend(json::read_line(self.game, number, line, self.keep_columns));
        } else if self.is_document() {
            if line.trim_start().starts_with('|') && self.adopt_header(false) {
                return;
            }
            self.scanner.scan(number, line);
        } else if !(self.test_box.in_use && self.game.resembles(line.trim().trim_matches('"')))
            && self.adopt_header(!in_prose)
        {
            return;
        } else if self.form != Form::Sheet {
            self.read_plain(number, line, in_prose);
        }
        self.scanner.take(&mut self.ready);
        self.text.consume_line(line.len());
    }

    fn read_plain(&mut self, number: u64, line: &str, in_prose: bool) {
        let fields =
            if guess::is_blank(line) { Ok(Vec::new()) } else { plain::split(self.game, line) };
        if fields.as_ref().is_ok_and(Vec::is_empty) && !in_prose {
            let is_blank = self.form == Form::Auto && line.trim().is_empty();
            return self.ready.extend(self.test_box.read_blank(number).filter(|_| is_blank));
        }
        if let Ok([field]) = fields.as_deref()
            && !self.one_a_line
            && !in_prose
            && (self.game.resembles(field.text) || !document::is_labelled(self.game, line))
        {
            return self.ready.extend(self.test_box.read(self.game, self.form, number, field));
        }
        let content = fields.clone().and_then(|fields| plain::asked(self.game, &fields));
        let is_labelled = content.is_err() && document::is_labelled(self.game, line);
        let is_mistyped = || {
            fields.as_ref().is_ok_and(|it| it.len() > 1 && !it[0].quoted)
                && guess::is_position(self.game, line)
        };
        let is_prose =
            in_prose && (content.is_err() && !is_mistyped() || self.scanner.awaits_value());
        if is_labelled || is_prose {
            self.ready.extend(self.test_box.finish(self.game));
            self.expecting = Expecting::Prose;
            self.scanner.is_among_records |= !in_prose;
            return self.scanner.scan(number, line);
        }
        match fields.as_deref() {
            Ok([_, extra, ..]) if self.test_box.in_use && self.game.has_hand() => {
                let refusal =
                    self.test_box.refuse(number, extra.error("is more than a board or a hand"));
                self.settle();
                return self.ready.push_back(refusal);
            }
            _ => self.settle(),
        }
        self.expecting = Expecting::Lines;
        self.one_a_line |= content.is_ok() && !self.test_box.in_use;
        self.ready.push_back(Record::new(number, content));
    }

    /// Reads on, which may or may not complete a record.
    fn advance(&mut self) {
        match self.expecting {
            Expecting::Start => self.start(),
            Expecting::Json { in_array, is_first } => self.read_json(in_array, is_first),
            _ => match self.text.whole_line_at(0) {
                Some(line) if line.is_empty() => self.finish(),
                Some(line) => self.read_line(&line),
                None => {
                    let line = self.text.line;
                    let bad = BadRecord::too_long();
                    let bad = if self.text.skip_long_line() {
                        bad
                    } else {
                        bad.stopping("its end is not in sight")
                    };
                    self.settle();
                    self.ready.push_back(Record::new(line, Err(bad)));
                }
            },
        }
    }

    /// Adds those of the next records that are ready at hand, until there are `most`. It never waits
    /// for input. For a long plain file this is much faster than taking each from the iterator.
    pub fn add_ready(&mut self, records: &mut Vec<Record>, most: usize) {
        let is_plain =
            matches!((&self.expecting, self.form), (Expecting::Lines, Form::Auto | Form::Plain));
        if !(is_plain && self.one_a_line && self.game.has_hand() && self.ready.is_empty()) {
            return;
        }
        while records.len() < most
            && let Some(end) = memchr::memchr(b'\n', self.text.unread())
            && let Some(position) = plain::clean_position(&self.text.unread()[..end])
        {
            records.push(Record::new(self.text.line, Ok(Asked::new(Question::Zuma(position)))));
            self.text.consume_line(end + 1);
        }
    }
}

impl Iterator for Reader<'_> {
    /// After an error in reading there is nothing more.
    type Item = io::Result<Record>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.ready.pop_front() {
                self.found_any = true;
                if record.content.as_ref().is_err_and(|bad| bad.fatal) {
                    self.ready.clear();
                    self.expecting = Expecting::Nothing;
                }
                return Some(Ok(record));
            }
            if let Expecting::Nothing = self.expecting {
                return self.text.error.take().map(Err);
            }
            self.advance();
        }
    }
}
