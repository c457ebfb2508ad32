//! Rows under a header that names the columns.

use super::field::{Field, Role, is_comment};
use super::record::{BadRecord, Kept, Record};
use super::text::Text;
use super::{Game, plain, stated};
use csv_core::ReadFieldResult;
use std::ops::Range;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
/// How many lines a quoted cell may span.
const MOST_LINES_A_ROW: usize = 100;

/// A row as it is written, with each cell's place in it and its text out of its quotes.
#[derive(Default)]
struct Row {
    written: String,
    cells: Vec<(Range<usize>, String)>,
}

impl Row {
    /// Cells keep their quotes, which tell an empty board from a blank cell.
    fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.cells.iter().map(|(place, _)| {
            let (before, text) = (&self.written[..place.start], &self.written[place.clone()]);
            Field { text, before, quoted: text.starts_with('"') }
        })
    }
}

/// Cuts text into rows. A space as the delimiter stands for any run of spaces.
struct Cutter {
    delimiter: u8,
    csv: csv_core::Reader,
}

impl Cutter {
    fn new(delimiter: u8) -> Self {
        let csv = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, csv }
    }

    /// The row that starts `offset` bytes into the unread text, unless a quote in it never closes.
    fn row_at(&mut self, game: Game, text: &mut Text<'_>, offset: usize) -> Option<Row> {
        let mut row = Row { written: text.string_at(offset), cells: Vec::new() };
        if self.delimiter == b' ' || row.written.trim().is_empty() {
            let place = |it: &Field<'_>| {
                let quotes =
                    usize::from(it.quoted && it.before.ends_with('"') && it.text.is_empty());
                (it.before.len() - quotes..it.before.len() + it.text.len(), it.text.to_owned())
            };
            row.cells =
                plain::split(game, &row.written).unwrap_or_default().iter().map(place).collect();
            return Some(row);
        }
        if self.delimiter == b'|' {
            let (line, mut start) = (row.written.trim_end_matches('\n'), 0);
            let bars = memchr::memchr_iter(b'|', line.as_bytes())
                .filter(|&at| !line[..at].ends_with('\\'));
            for end in bars.chain([line.len()]).take(MOST_COLUMNS) {
                row.cells.push((start..end, line[start..end].trim().replace("\\|", "|")));
                start = end + 1;
            }
            return Some(row);
        }
        self.csv.reset();
        let (mut start, mut read, mut cell, mut lines) = (0, 0, Vec::new(), 1);
        loop {
            // The last line may lack its end, which would close an open quote.
            if !row.written.ends_with('\n') {
                row.written.push('\n');
            }
            let mut piece = [0; 256];
            let (result, taken, given) =
                self.csv.read_field(&row.written.as_bytes()[read..], &mut piece);
            cell.extend_from_slice(&piece[..given]);
            read += taken;
            match result {
                ReadFieldResult::Field { record_end } => {
                    let value = String::from_utf8_lossy(&std::mem::take(&mut cell)).into_owned();
                    let end = read - usize::from(taken > 0);
                    row.cells
                        .extend((row.cells.len() < MOST_COLUMNS).then_some((start..end, value)));
                    start = read;
                    if record_end {
                        return Some(row);
                    }
                }
                ReadFieldResult::End => return Some(row),
                _ if read == row.written.len() => {
                    let line = text.string_at(offset + read);
                    lines += 1;
                    (!line.is_empty() && lines <= MOST_LINES_A_ROW)
                        .then(|| row.written += &line)?;
                }
                _ => {}
            }
        }
    }
}

pub struct Sheet {
    cutter: Cutter,
    columns: Vec<(String, Option<Role>)>,
    /// The bytes of its header.
    pub header_bytes: usize,
    /// Whether it is a Markdown table whose rows start with a bar, and which ends where they do.
    is_barred: bool,
}

impl Sheet {
    /// The sheet whose header starts `offset` bytes into the unread text, if one names the board
    /// or the hand there. Unless it is `sure` to be a header, a board must follow in a few rows.
    pub fn at(game: Game, text: &mut Text<'_>, offset: usize, sure: bool) -> Option<Self> {
        let line = text.string_at(offset).to_ascii_lowercase();
        let names: &[&str] = if game.has_hand() { &["board", "hand"] } else { &["board", "s"] };
        let may_break = line.matches('"').count() % 2 == 1 && line.contains([',', ';', '\t']);
        (may_break || names.iter().any(|name| line.contains(name))).then_some(())?;
        let delimiters =
            b",;\t| ".iter().filter(|&&it| it == b' ' || line.contains(char::from(it)));
        let sheets =
            delimiters.filter_map(|&it| Self::with_header(game, text, offset, Cutter::new(it)));
        let mut sheet = sheets.min_by_key(|sheet| sheet.lacks(game).is_some())?;
        (sure && sheet.lacks(game).is_none() || sheet.has_a_board(game, text, offset))
            .then_some(sheet)
    }

    fn with_header(
        game: Game,
        text: &mut Text<'_>,
        offset: usize,
        mut cutter: Cutter,
    ) -> Option<Self> {
        let header = cutter.row_at(game, text, offset)?;
        let column = |(_, name): &(_, String)| (name.trim().to_owned(), game.role(name));
        let columns: Vec<_> = header.cells.iter().map(column).collect();
        let named = columns.iter().filter(|it| it.1.is_some()).count();
        // With spaces between them, the words of a title could pass for columns.
        let plausible = match cutter.delimiter {
            b' ' => named + 1 >= columns.len().max(3) || !game.has_hand() && columns.len() == 1,
            _ => columns.len() > 1,
        };
        let is_code = |it: Field<'_>| {
            let quotes = if it.before.is_empty() { 0 } else { it.text.matches('"').count() };
            let marks = quotes + it.text.matches(['(', ')', '[', ']']).count();
            !it.quoted && (it.text.contains(['=', '{']) || marks % 2 == 1)
        };
        let is_labelled = cutter.delimiter == b' ' && header.written.contains(['=', ':', '(']);
        // A first column may be named `#`. Any other line that starts so is a comment.
        let is_comment = is_comment(header.written.trim_start()) && columns.first()?.0 != "#";
        let is_barred = header.written.trim_start().starts_with('|');
        let sheet = Self { cutter, columns, header_bytes: header.written.len(), is_barred };
        let names_position = sheet.has(Role::Board) || game.has_hand() && sheet.has(Role::Hand);
        (names_position
            && plausible
            && !is_comment
            && !is_labelled
            && !header.fields().any(is_code))
        .then_some(sheet)
    }

    fn has(&self, role: Role) -> bool {
        self.columns.iter().any(|it| it.1 == Some(role))
    }

    /// The column that the game needs and the header does not name.
    pub fn lacks(&self, game: Game) -> Option<&'static str> {
        let needed = [(Role::Board, "board"), (Role::Hand, "hand")];
        needed[..game.fields()].iter().find(|it| !self.has(it.0)).map(|it| it.1)
    }

    fn shows_a_board(&self, game: Game, row: &Row) -> bool {
        let mut cells = self.columns.iter().zip(row.fields());
        cells.any(|((_, role), cell)| {
            matches!(role, Some(Role::Board | Role::Hand))
                && !cell.bare().is_empty()
                && game.resembles(cell.bare())
        })
    }

    fn has_a_board(&mut self, game: Game, text: &mut Text<'_>, offset: usize) -> bool {
        let mut offset = offset + self.header_bytes;
        (0..5).any(|_| {
            let row = self.cutter.row_at(game, text, offset).unwrap_or_default();
            offset += row.written.len();
            self.shows_a_board(game, &row) && !self.is_rule(&row)
        })
    }

    /// Whether this is the rule under the header of a Markdown table.
    fn is_rule(&self, row: &Row) -> bool {
        let is_dashes =
            |it: Field<'_>| it.text.trim().trim_matches(':').chars().all(|it| it == '-');
        self.cutter.delimiter == b'|' && row.written.contains('|') && row.fields().all(is_dashes)
    }

    pub fn ends_before(&self, line: &str) -> bool {
        self.is_barred && !line.trim().is_empty() && !line.contains('|')
    }

    /// Consumes the header, and a Markdown table's rule.
    pub fn enter(&mut self, game: Game, text: &mut Text<'_>) {
        text.consume(self.header_bytes);
        if self.cutter.delimiter == b'|' {
            let rule = self.cutter.row_at(game, text, 0).filter(|row| self.is_rule(row));
            text.consume(rule.map_or(0, |rule| rule.written.len()));
        }
    }

    /// The next row's record, if it is one, and its bytes.
    pub fn peek(
        &mut self,
        game: Game,
        text: &mut Text<'_>,
        keep_columns: bool,
    ) -> (Option<Record>, usize) {
        let Some(row) = self.cutter.row_at(game, text, 0) else {
            let bad = BadRecord::new("a quote is never closed")
                .stopping("the rows after it are part of that cell");
            return (Some(Record::new(text.line, Err(bad))), 0);
        };
        let start = row.written.trim_start();
        // An id may start with `#`, but not with `# `.
        let is_note = is_comment(start)
            && (self.columns[0].1.is_some()
                || !self.shows_a_board(game, &row)
                    && (row.cells.len() == 1
                        || !start.starts_with('#')
                        || start.starts_with("# ")));
        let is_blank = row
            .fields()
            .all(|it| it.text.trim().is_empty() || row.cells.len() > 1 && it.text == "\"\"");
        if is_note || is_blank || start.starts_with("```") {
            return (None, row.written.len());
        }
        let filled = |cell: &Field<'_>| !cell.text.trim().is_empty();
        let fields = self.columns.iter().zip(row.fields()).filter(|it| filled(&it.1));
        let fields: Vec<_> = fields.filter_map(|(column, cell)| Some((column.1?, cell))).collect();
        let content = match row.fields().skip(self.columns.len()).find(|it| !it.bare().is_empty()) {
            Some(extra) => Err(extra.error("is in a cell past the header's last")),
            None => game.asked(&fields),
        };
        let content =
            self.columns.iter().zip(&row.cells).fold(content, |content, (column, cell)| {
                stated::add(game, content?, &column.0, &cell.1)
            });
        let others = self.columns.iter().enumerate().filter(|(_, (name, role))| {
            keep_columns && !name.is_empty() && matches!(role, None | Some(Role::Input))
        });
        let cell = |at: usize| Kept::Text(row.cells.get(at).map_or("", |it| &it.1).into());
        let kept = others.map(|(at, (name, _))| (name.clone(), cell(at))).collect();
        (Some(Record::new(text.line, content).keeping(kept)), row.written.len())
    }
}
