//! Tells the form of an input from its first lines.

use super::field::is_comment;
use super::sheet::Sheet;
use super::text::Text;
use super::{Form, Game, document, json, plain};

/// How many lines of other text may come before the one that shows the form.
const MOST_LINES: usize = 200;

pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with("```")
}

/// Whether a line is a position of either game, or plainly a mistyped one.
pub fn is_position(game: Game, line: &str) -> bool {
    // Python's long strings start with what is also an empty board.
    if line.contains("'''") {
        return false;
    }
    let fields = plain::split(game, line).unwrap_or_default();
    let resembles = |game: Game| {
        let parts = &fields[..fields.len().min(game.fields())];
        let is_bullet = line.trim_start().starts_with("- ");
        !parts.is_empty()
            && game.resembles(parts[0].bare())
            && !is_bullet
            && parts.iter().all(|it| {
                game.resembles(it.bare()) || it.bare().len() <= 2 || parts[0].bare().len() > 3
            })
    };
    plain::asked(game, &fields).is_ok()
        || fields.len() <= 5 && (resembles(Game::Flip) || resembles(Game::Zuma { collapse: false }))
}

fn starts_json(line: &str) -> bool {
    let mut marks = line.chars().filter(|it| !it.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('['), None | Some('{' | '[' | ']')) | (Some('{'), None)
    ) || json::is_object(line) && line.trim_end().ends_with(['[', '{'])
}

/// `Auto` stands for lines of records. A title above a header is consumed.
pub fn form(game: Game, text: &mut Text<'_>) -> Form {
    let (mut offset, mut others) = (0, 0);
    let mut scanner = document::Scanner::new(game);
    for _ in 0..MOST_LINES {
        let line = text.string_at(offset);
        let is_skipped = is_blank(&line) || is_comment(line.trim_start());
        // Markdown's front matter starts with what is also a Flip board.
        let is_rule =
            line.trim() == "---" && !is_position(game, &text.string_at(offset + line.len()));
        if line.is_empty() {
            // The line may be a whole array, and too long to look at.
            if others == 0 && text.unread().get(offset) == Some(&b'[') {
                text.consume(offset);
                return Form::Json;
            }
            break;
        } else if Sheet::at(game, text, offset, others == 0).is_some() {
            text.consume(offset);
            return Form::Auto;
        } else if others == 0 && starts_json(&line) {
            text.consume(offset);
            return Form::Json;
        }
        let is_first = others == 0 && !is_skipped && !is_rule;
        let is_bare = !line.contains(['"', '\'', '`']) && !scanner.awaits_value();
        if is_first && (json::is_object(&line) || is_position(game, &line))
            || is_bare && plain::unmistakable(game, &line).is_some()
        {
            return Form::Auto;
        }
        scanner.scan(0, &line);
        if scanner.has_position() && !is_skipped {
            return Form::Document;
        }
        let is_last_rule = is_rule && text.string_at(offset + line.len()).trim().is_empty();
        others += usize::from(!is_skipped && !is_last_rule);
        offset += line.len();
    }
    if others == 0 { Form::Auto } else { Form::Document }
}
