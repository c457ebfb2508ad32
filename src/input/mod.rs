//! Reads positions as people write them, for both games, in constant memory.
//!
//! In a file of *records* each row gives a position or an error in its place. In a *document*, such
//! as a problem page or a test in any language, the positions are picked out from the rest.
//!
//! ```
//! use flipzuma::input::{Form, Game, Reader};
//!
//! let page = "Input: board = \"RRYY\", hand = \"RY\"\nOutput: 2";
//! let game = Game::Zuma { collapse: false };
//! let record = Reader::new(page.as_bytes(), game, Form::Auto).next().unwrap()?;
//! assert_eq!(record.content.unwrap().question.to_string(), "RRYY RY");
//! # Ok::<(), std::io::Error>(())
//! ```

mod check;
mod document;
mod field;
mod guess;
mod json;
mod plain;
mod reader;
mod record;
mod sheet;
mod stated;
mod test_box;
mod text;

pub use check::RecordRow;
pub use field::Game;
pub use reader::Reader;
pub use record::{Asked, BadRecord, Kept, Record};
pub use text::Encoding;

use crate::support::as_text::known_by_name;
use field::{Field, Role};

/// The form of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// Tell from the input.
    #[default]
    Auto,
    /// One position a line: plain fields, tuples, or examples from the problem page.
    Plain,
    /// The test box: a board, its hand and perhaps the answer, each on its own line.
    Alternate,
    /// CSV or the like, under a header that names the columns.
    Sheet,
    /// One JSON value a line.
    Jsonl,
    /// One JSON array, or objects that span lines.
    Json,
    /// A page, or code.
    Document,
}

known_by_name!(Form, "form of input");

/// Reads one position from its fields, or from any form that fits on one line.
///
/// # Errors
/// If the text is no position, or more than one.
pub fn from_arguments(game: Game, arguments: &[impl AsRef<str>]) -> Result<Asked, BadRecord> {
    let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
    let words: Vec<&str> =
        arguments.iter().map(|&it| if it.is_empty() { "\"\"" } else { it }).collect();
    let line = words.join(" ");
    let is_pasted = line.contains([',', ';', '=', ':', '(', '[', '{', '/']);
    let are_fields = arguments.len() == game.fields() && !is_pasted;
    let asked = if are_fields {
        let fields =
            [Role::Board, Role::Hand].into_iter().zip(arguments.into_iter().map(Field::whole));
        game.asked(&fields.collect::<Vec<_>>())
    } else {
        only_record(game, &line, Form::Plain)
    };
    // The line may be code, or hold its answer. If not, the first reading has the better cause.
    let second_form = match line.contains(['"', '\'']) {
        true => Form::Document,
        false if are_fields => Form::Plain,
        false => return asked,
    };
    asked.or_else(|bad| only_record(game, &line, second_form).map_err(|_| bad))
}

fn only_record(game: Game, line: &str, form: Form) -> Result<Asked, BadRecord> {
    let mut records = Reader::new(line.as_bytes(), game, form).flatten();
    match (records.next(), records.next()) {
        (Some(record), None) => record.content,
        (Some(_), Some(_)) => Err(BadRecord::new("that is more than one position")),
        (None, _) => Err(BadRecord::new("that holds no position")),
    }
}
