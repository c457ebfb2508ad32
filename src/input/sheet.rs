//! Rows under a header that names the columns.

use super::record::{Asked, Fault, Field, Game, Role};
use super::words;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Debug)]
pub struct Sheet {
    /// `None` for columns that spaces separate.
    delimiter: Option<char>,
    columns: Vec<Option<Role>>,
}

/// A row's cells, or `None` if it ends inside a quoted one.
fn cells(row: &str, delimiter: Option<char>) -> Option<Vec<Field<'_>>> {
    let Some(delimiter) = delimiter else {
        return Some(
            words::split(row).unwrap_or_default().into_iter().map(|word| word.field).collect(),
        );
    };
    let (mut cells, mut start) = (Vec::new(), 0);
    while start <= row.len() && cells.len() < MOST_COLUMNS {
        let rest = row[start..].trim_start_matches(' ');
        let opened = row.len() - rest.len();
        let quoted_bytes = match rest.strip_prefix('"') {
            Some(inside) => words::closing_quote('"', inside)? + 1,
            None => 0,
        };
        let length = quoted_bytes
            + rest[quoted_bytes..].find(delimiter).unwrap_or(rest.len() - quoted_bytes);
        cells.push(Field {
            text: &rest[..length],
            before: &row[..opened],
            quoted: quoted_bytes > 0,
        });
        start = opened + length + 1;
    }
    Some(cells)
}

impl Sheet {
    /// The sheet that `line` is the header of, if it names every column that the game needs.
    pub fn from_header(game: Game, line: &str) -> Option<Self> {
        [Some(','), Some(';'), Some('\t'), Some('|'), None].into_iter().find_map(|delimiter| {
            let cells = cells(line, delimiter)?;
            // A first column may be named `#`. Any other line that starts so is a comment.
            if words::is_comment(line.trim_start())
                && (cells.len() < 2 || cells[0].text.trim() != "#")
            {
                return None;
            }
            let columns: Vec<_> = cells.iter().map(|cell| game.role(cell.text)).collect();
            let has = |role| columns.contains(&Some(role));
            // With spaces between them, the words of a title could pass for columns.
            let plausible =
                delimiter.is_some() || columns.iter().flatten().count() + 1 >= columns.len().max(3);
            (has(Role::Board) && (has(Role::Hand) || !game.has_hand()) && plausible)
                .then_some(Self { delimiter, columns })
        })
    }

    /// Whether `row` is the rule under the header of a Markdown table.
    pub fn is_rule(&self, row: &str) -> bool {
        self.delimiter == Some('|')
            && row.contains('|')
            && row.chars().all(|it| "|-: ".contains(it))
    }

    /// Whether the row goes on in the next line.
    pub fn is_open(&self, row: &str) -> bool {
        row.contains('"') && cells(row, self.delimiter).is_none()
    }

    /// `None` for a row with nothing in it.
    pub fn asked(&self, game: Game, row: &str) -> Option<Result<Asked, Fault>> {
        let cells = cells(row, self.delimiter)?;
        let filled = |cell: &Field<'_>| !cell.text.trim().is_empty();
        // Some programs quote every cell, even in an empty row.
        if cells.iter().all(|cell| !filled(cell) || cells.len() > 2 && cell.text == "\"\"") {
            return None;
        }
        if let Some(extra) = cells.iter().skip(self.columns.len()).find(|cell| filled(cell)) {
            return Some(Err(Fault::at(extra, "the row has more cells than the header")));
        }
        let by_role =
            self.columns.iter().zip(cells).filter_map(|(role, cell)| Some(((*role)?, cell)));
        let fields: Vec<_> = by_role.filter(|(_, cell)| cell.quoted || filled(cell)).collect();
        Some(game.asked(&fields))
    }
}
