//! Makes records of lines, following the form that the input turns out to have.

use super::record::{Asked, Fault, Field, Game, NO_HAND, Question, Record, Role};
use super::sheet::Sheet;
use super::words::{self, Word};
use super::{Form, json};
use crate::zuma::{Board, Position};
use std::collections::VecDeque;

/// How many lines a quoted cell may span.
const MOST_LINES_A_ROW: u64 = 100;

const ALTERNATE_DOUBT: &str = "boards and hands on alternate lines may be out of step from here on; \
                               `--form plain` reads one position a line";

enum Layout {
    /// No record has been seen.
    Undecided,
    OneALine,
    Alternate,
    Sheet {
        sheet: Sheet,
        header_line: u64,
    },
}

/// A board that waits for the line with its hand.
struct Lone {
    line: u64,
    board: Board,
    quoted: bool,
    two_words: bool,
}

pub struct Lines {
    game: Game,
    form: Form,
    layout: Layout,
    lone: Option<Lone>,
    /// An example from a problem page, which an `Output:` line may follow.
    example: Option<Record>,
    in_explanation: bool,
    /// Whether the lines are those of a list of boards that an `Output:` line began.
    in_output_list: bool,
    /// A row that ended inside a quoted cell, and its first line.
    open_row: Option<(u64, String)>,
    pub records: VecDeque<Record>,
}

fn starts_with_word(line: &str, word: &str) -> bool {
    let start =
        line.trim_start_matches(|it: char| it.is_whitespace() || it == '*').get(..word.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(word))
}

impl Lines {
    pub fn new(game: Game, form: Form) -> Self {
        let layout = match form {
            Form::Plain | Form::Jsonl => Layout::OneALine,
            Form::Alternate if game.has_hand() => Layout::Alternate,
            _ => Layout::Undecided,
        };
        let (lone, example, in_explanation, in_output_list, open_row, records) = Default::default();
        Self {
            game,
            form,
            layout,
            lone,
            example,
            in_explanation,
            in_output_list,
            open_row,
            records,
        }
    }

    /// Whether a line that is simply a position can skip [`Lines::read`].
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self.layout, Layout::OneALine)
            && self.example.is_none()
            && !self.in_explanation
            && self.form != Form::Jsonl
    }

    pub fn emit(&mut self, line: u64, content: Result<Asked, Fault>) {
        self.records.extend(self.example.take());
        let in_doubt = |fault: &Fault| matches!(self.layout, Layout::Alternate) && !fault.fatal;
        let content =
            content.map_err(|it| if in_doubt(&it) { it.stopping(ALTERNATE_DOUBT) } else { it });
        self.records.push_back(Record { line, content });
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.records.extend(self.example.take());
        if let Some(Lone { line, .. }) = self.lone.take() {
            self.records.push_back(Record { line, content: Err(Fault::new(NO_HAND)) });
        }
        if let Some((line, _)) = self.open_row.take() {
            self.emit(
                line,
                Err(Fault::new("a quote is never closed")
                    .stopping("the rows after it are part of that cell")),
            );
        }
        if self.form == Form::Sheet && matches!(self.layout, Layout::Undecided) {
            self.emit(1, Err(Fault::new("no header names the columns, such as `board,hand`")));
        }
    }

    pub fn read(&mut self, number: u64, line: &str) {
        // The fence around text that was copied from Markdown.
        if line.trim_start().starts_with("```") && self.open_row.is_none() {
            return;
        }
        if matches!(self.layout, Layout::Sheet { .. }) {
            return self.read_row(number, line);
        }
        if matches!(self.layout, Layout::Undecided) && self.adopt_header(number, line)
            || self.form == Form::Sheet
        {
            return;
        }
        if self.form == Form::Jsonl && !line.trim().is_empty() || json::is_object(line) {
            self.settle_on_one_a_line();
            return self.emit(number, json::asked(self.game, line));
        }
        if self.is_output_list(line) || self.is_prose(line) {
            return;
        }
        match words::split(line) {
            Ok(words) => self.read_words(number, line, &words),
            Err(fault) => self.emit(number, Err(fault)),
        }
    }

    fn adopt_header(&mut self, number: u64, line: &str) -> bool {
        let Some(sheet) = Sheet::from_header(self.game, line).filter(|_| self.form != Form::Plain)
        else {
            return false;
        };
        self.settle_on_one_a_line();
        self.layout = Layout::Sheet { sheet, header_line: number };
        true
    }

    /// Problem 293's output is a list of boards, often one a line, and none of them is a question.
    fn is_output_list(&mut self, line: &str) -> bool {
        let has_no_value = || line.trim_end().ends_with(':') || line.contains('[');
        let opens = !self.game.has_hand() && starts_with_word(line, "output") && has_no_value();
        let is_new_example = starts_with_word(line, "input") || starts_with_word(line, "example");
        let inside = opens || self.in_output_list && !is_new_example;
        self.in_output_list = inside && !line.contains(']');
        inside
    }

    /// Headings and explanations of a problem page. An explanation runs to the next example.
    fn is_prose(&mut self, line: &str) -> bool {
        let heading = starts_with_word(line, "example") || starts_with_word(line, "case ");
        let names_board = || {
            words::split(line)
                .is_ok_and(|words| words.iter().any(|it| self.role(it) == Some(Role::Board)))
        };
        if starts_with_word(line, "explanation") || starts_with_word(line, "constraints") {
            self.in_explanation = true;
        } else if self.in_explanation || heading {
            let is_position =
                words::split(line).is_ok_and(|it| words::asked(self.game, &it).is_ok());
            if starts_with_word(line, "input") || is_position || names_board() && !heading {
                self.in_explanation = false;
                return false;
            }
            self.in_explanation &= !heading;
        }
        heading || self.in_explanation
    }

    fn role(&self, word: &Word<'_>) -> Option<Role> {
        self.game.role(word.name?)
    }

    fn read_words(&mut self, number: u64, line: &str, words: &[Word<'_>]) {
        let Some(first) = words.first() else { return self.read_blank(number, line) };
        if let Some(Role::Expected(_)) = self.role(first)
            && let Some(mut example) = self.example.take()
        {
            match (&mut example.content, self.game.expected(&first.field)) {
                (Ok(asked), Ok(expected)) => asked.expected = expected,
                (Ok(_), Err(fault)) => example = Record { line: number, content: Err(fault) },
                (Err(_), _) => {}
            }
            return self.records.push_back(example);
        }
        if starts_with_word(line, "output") && self.lone.is_none() && line.contains(':') {
            return;
        }
        if matches!(self.layout, Layout::Undecided)
            && !line.trim().contains(' ')
            && let Some(column) = self.column_missing_from(words)
        {
            let fault =
                Fault::new(format!("this looks like a header, and it has no `{column}` column"));
            return self.emit(number, Err(fault.stopping("no row under it can be read")));
        }
        if words.len() == 1 && self.game.has_hand() && !matches!(self.layout, Layout::OneALine) {
            return self.read_lone(number, first);
        }
        if matches!(self.layout, Layout::Alternate) {
            return self.emit(
                number,
                Err(Fault::at(&words[1].field, "the line has more than a board or a hand")),
            );
        }
        let content = words::asked(self.game, words);
        if content.is_err() && self.adopt_header(number, line) {
            return;
        }
        if content.is_ok() || self.lone.is_some() {
            self.settle_on_one_a_line();
        }
        self.emit(number, content);
        if first.name.is_some() {
            self.example = self.records.pop_back();
        }
    }

    /// For a Zuma header that names one of the two columns that it needs, the other one.
    fn column_missing_from(&self, words: &[Word<'_>]) -> Option<&'static str> {
        let names = |role| words.iter().any(|word| self.game.role(word.field.text) == Some(role));
        match (self.game.has_hand(), names(Role::Board), names(Role::Hand)) {
            (true, true, false) => Some("hand"),
            (true, false, true) => Some("board"),
            _ => None,
        }
    }

    fn read_blank(&mut self, number: u64, line: &str) {
        if self.form == Form::Auto
            && line.trim().is_empty()
            && self.lone.as_ref().is_some_and(|it| !it.quoted)
        {
            let cause = "a blank line follows a board, and could be an empty hand or no line at all; \
                         write an empty hand as \"\", or skip blank lines with `--form alternate`";
            self.emit(number, Err(Fault::new(cause).stopping("the two readings differ")));
        }
    }

    /// A line with a whole position shows that a board before it had no hand.
    fn settle_on_one_a_line(&mut self) {
        if let Some(Lone { line, .. }) = self.lone.take() {
            self.emit(line, Err(Fault::new(NO_HAND)));
        }
        if matches!(self.layout, Layout::Undecided) {
            self.layout = Layout::OneALine;
        }
    }

    fn read_lone(&mut self, number: u64, word: &Word<'_>) {
        let (field, role) = (&word.field, self.role(word));
        let two_words = field.text.split_whitespace().count() == 2;
        let due = if self.lone.is_some() { Role::Hand } else { Role::Board };
        let read = match self.lone.take() {
            _ if role.is_some_and(|role| role != due) => {
                Err(Fault::at(field, "boards and hands do not alternate"))
            }
            None => self.game.zuma_board(field).map(|board| {
                self.lone = Some(Lone { line: number, board, quoted: field.quoted, two_words });
            }),
            Some(lone) if lone.two_words && two_words && self.form == Form::Auto => Err(Fault::at(
                field,
                "this line and the last can be read as two positions or as one; \
                 remove the quotes, or name the form with `--form alternate`",
            )),
            Some(Lone { line, board, .. }) => Game::hand(field).map(|hand| {
                self.layout = Layout::Alternate;
                self.emit(
                    line,
                    Ok(Asked {
                        question: Question::Zuma(Position { board, hand }),
                        expected: None,
                    }),
                );
                if role.is_some() {
                    self.example = self.records.pop_back();
                }
            }),
        };
        if let Err(fault) = read {
            self.emit(number, Err(fault.stopping(ALTERNATE_DOUBT)));
        }
    }

    fn read_row(&mut self, number: u64, line: &str) {
        let Layout::Sheet { sheet, header_line } = &self.layout else { return };
        let joined = self.open_row.take().map(|(first, start)| (first, start + "\n" + line));
        let (first, row) = joined.as_ref().map_or((number, line), |(first, row)| (*first, row));
        // `#7` is more likely a row's number than a comment.
        let numbered =
            row.trim_start_matches([' ', '#']).starts_with(|it: char| it.is_ascii_digit());
        let commented = words::is_comment(row.trim_start()) && !numbered;
        if sheet.is_open(row) && !commented {
            self.open_row = Some((first, row.to_owned()));
            if number - first >= MOST_LINES_A_ROW || row.len() > super::MOST_RECORD_BYTES {
                self.finish();
            }
        } else if !(number == header_line + 1 && sheet.is_rule(row))
            && let Some(content) = sheet.asked(self.game, row)
            && (content.is_ok() || !commented && !self.adopt_header(number, row))
        {
            self.emit(first, content);
        }
    }
}

/// Reads a position from command-line arguments: its fields, or any one-line form.
pub fn from_arguments(game: Game, arguments: &[String]) -> Result<Asked, Fault> {
    let pasted = |text: &String| text.contains([',', ';', '=', ':', '(', '[', '{']);
    if arguments.len() == 1 + usize::from(game.has_hand()) && !arguments.iter().any(pasted) {
        let fields = [Role::Board, Role::Hand]
            .into_iter()
            .zip(arguments.iter().map(|text| Field::whole(text)));
        return game.asked(&fields.collect::<Vec<_>>());
    }
    let quoted_if_empty =
        |text: &String| if text.is_empty() { "\"\"".into() } else { text.clone() };
    json::asked(game, &arguments.iter().map(quoted_if_empty).collect::<Vec<String>>().join(" "))
}
