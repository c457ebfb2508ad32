//! JSON records: one a line, or the elements of an array, read without holding the array.

use super::field::{Field, Role};
use super::record::{BadRecord, Kept, Record};
use super::text::{MOST_RECORD_BYTES, Text};
use super::{Game, document, plain, stated};
use serde::de::{Deserializer as _, IgnoredAny, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// How deeply a broken value may nest before that is named as its fault.
const MOST_DEPTH: usize = 64;

/// What Python writes and JSON lacks, each with a mask of its length. No text has a carriage return.
const NON_NUMBERS: [(&str, &str); 3] =
    [("NaN", "{\r}"), ("Infinity", "{\r     }"), ("-Infinity", "{\r      }")];

/// Overwrites each of those with its mask, and gives the greatest depth of brackets that it meets.
fn mask_non_numbers(bytes: &mut [u8]) -> usize {
    let (mut in_string, mut at, mut depth, mut deepest) = (false, 0, 0_usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 1,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {
                let is_here = |it: &&(&str, &str)| bytes[at..].starts_with(it.0.as_bytes());
                if let Some((word, mask)) = NON_NUMBERS.iter().find(is_here) {
                    bytes[at..at + word.len()].copy_from_slice(mask.as_bytes());
                    at += word.len() - 1;
                }
            }
        }
        at += 1;
    }
    deepest
}

/// The bytes of the first value.
fn extent(bytes: &[u8]) -> serde_json::Result<usize> {
    let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// The same, for bytes that have failed once and will not grow.
fn mended_extent(bytes: &mut [u8]) -> Result<usize, BadRecord> {
    let depth = mask_non_numbers(bytes);
    extent(bytes).map_err(|error| match depth > MOST_DEPTH {
        true => BadRecord::new(format!("the JSON is nested past the limit of {MOST_DEPTH} levels"))
            .stopping("its end is in doubt"),
        false if error.is_eof() && bytes.len() >= MOST_RECORD_BYTES => BadRecord::too_long(),
        false => {
            let cause = error.to_string();
            BadRecord::new(format!(
                "invalid JSON: {}",
                cause.split(" at line ").next().unwrap_or("")
            ))
        }
    })
}

/// Whether a line starts as a JSON object does, and not as a braced tuple such as `{"RR", "R"}`.
pub fn is_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|it| it.starts_with('"') && (it.contains(':') || !it.contains('}')))
}

/// The records of a line that holds one value.
pub fn read_line(game: Game, number: u64, line: &str, keep_columns: bool) -> Vec<Record> {
    let mut bytes = line.trim_end().trim_end_matches(',').as_bytes().to_vec();
    let bad = match extent(&bytes).or_else(|_| mended_extent(&mut bytes)) {
        Ok(end) if end < bytes.len() => {
            BadRecord::new("invalid JSON: more follows the value on its line")
        }
        Ok(_) => return read_value(game, number, &String::from_utf8_lossy(&bytes), keep_columns),
        Err(bad) => bad,
    };
    // A test in Python or JavaScript may write its cases much like JSON.
    let found = document::scan_all(game, number, line);
    if line.contains('}') && !found.is_empty() {
        found
    } else {
        vec![Record::new(number, Err(bad))]
    }
}

/// Consumes the next value, or the next element of an array, and gives it with its line.
pub fn next_value(
    text: &mut Text<'_>,
    in_array: &mut bool,
) -> Option<Result<(u64, String), BadRecord>> {
    loop {
        let between = text.unread().iter().take_while(|it| b" \t\n,".contains(it)).count();
        text.consume(between);
        match (text.unread().first().copied(), *in_array) {
            (None, _) if text.fill() => {}
            (None, _) => {
                return in_array
                    .then(|| Err(BadRecord::new("the JSON ends before its brackets close")));
            }
            (Some(b'['), false) | (Some(b']'), true) => {
                text.consume(1);
                *in_array = !*in_array;
            }
            _ => break,
        }
    }
    let end = loop {
        let most = text.unread().len().min(MOST_RECORD_BYTES);
        let unread = &text.unread()[..most];
        match extent(unread) {
            // Only what follows a bare number shows that it has ended.
            Ok(end) if end < most || b"]}\"".contains(&unread[end - 1]) => break Ok(end),
            Err(error) if !error.is_eof() => while text.fill() {},
            _ if text.fill() => continue,
            _ => {}
        }
        let most = text.unread().len().min(MOST_RECORD_BYTES);
        break mended_extent(&mut text.unread()[..most]);
    };
    Some(end.map(|end| {
        let value = (text.line, String::from_utf8_lossy(&text.unread()[..end]).into_owned());
        text.consume(end);
        value
    }))
}

/// An object's members in order, repeated ones included.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}

/// The records of one valid value. An object with no board of its own is read as a document.
pub fn read_value(game: Game, number: u64, json: &str, keep_columns: bool) -> Vec<Record> {
    let members = Deserializer::from_str(json).deserialize_map(Members).ok();
    let is_none = |value: &RawValue| value.get() == "null" || value.get().starts_with("{\r");
    let known: Vec<(Role, &RawValue, Cow<'_, str>)> = (members.iter().flatten())
        .filter(|(_, value)| !is_none(value))
        .filter_map(|(name, value)| Some((game.role(name)?, *value)))
        .map(|(role, it)| {
            (role, it, serde_json::from_str(it.get()).map_or(it.get().into(), Cow::Owned))
        })
        .collect();
    let fields = known.iter().map(|(role, value, text)| {
        let start = value.get().as_ptr().addr() - json.as_ptr().addr();
        let before = &json[..start + usize::from(value.get().starts_with('"'))];
        (*role, Field { text, before, quoted: true })
    });
    let content = match members {
        Some(_) => game.asked(&fields.collect::<Vec<_>>()),
        None => plain::read(game, json),
    };
    let content = members.iter().flatten().fold(content, |content, (name, value)| {
        // A null `line` is an attempt too: one that cannot be read.
        if is_none(value) && !name.eq_ignore_ascii_case("line") {
            return content;
        }
        let text = serde_json::from_str(value.get()).map_or(value.get().into(), Cow::<str>::Owned);
        stated::add(game, content?, name, &text)
    });
    let has_board = known.iter().any(|it| it.0 == Role::Board);
    let mut records = if content.is_ok() || has_board {
        Vec::new()
    } else {
        document::scan_all(game, number, json)
    };
    if records.is_empty() {
        records.push(Record::new(number, content));
    }
    let others =
        members.into_iter().flatten().filter(|it| keep_columns && game.role(&it.0).is_none());
    let is_shared = records.len() > 1;
    // A data set's row may hold many examples, and repeating them beside each would swamp it.
    let others =
        others.filter(|it| !is_shared || is_none(it.1) || !it.1.get().starts_with(['[', '{']));
    let columns: Vec<_> = others.map(|(name, value)| (name, kept(value))).collect();
    records.into_iter().map(|record| record.keeping(columns.clone())).collect()
}

fn kept(value: &RawValue) -> Kept {
    let unmasked = || {
        let on_one_line: String =
            value.get().split('\n').map(|line| line.trim_start_matches([' ', '\t'])).collect();
        Kept::Json(
            NON_NUMBERS.iter().fold(on_one_line, |json, (word, mask)| json.replace(mask, word)),
        )
    };
    serde_json::from_str(value.get()).map_or_else(|_| unmasked(), Kept::Text)
}
