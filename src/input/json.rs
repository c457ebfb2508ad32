//! JSON records: one a line, or the elements of one array, read without holding the array.

use super::record::{Asked, Fault, Field, Game};
use super::words::{self, Word};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// How deeply a record may nest.
pub const MOST_DEPTH: usize = 64;

/// How the first value of some bytes ends.
pub enum Extent {
    Bytes(usize),
    Unfinished,
    TooDeep,
}

/// Follows strings and brackets only: `serde_json` judges the rest.
pub fn extent(bytes: &[u8]) -> Extent {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' if in_string && depth == 0 => return Extent::Bytes(at + 1),
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' if depth == MOST_DEPTH => return Extent::TooDeep,
            b'{' | b'[' => depth += 1,
            b'}' | b']' | b',' | b'\n' | b'\r' if depth == 0 => return Extent::Bytes(at.max(1)),
            b'}' | b']' if depth == 1 => return Extent::Bytes(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    Extent::Unfinished
}

pub fn too_deep() -> Fault {
    Fault::new(format!("the JSON is nested past the limit of {MOST_DEPTH} levels"))
}

/// Whether a line starts as a JSON object does, and not as a braced tuple such as `{"RR", "R"}`.
pub fn is_object(line: &str) -> bool {
    line.trim_start().starts_with('{') && (line.contains(':') || !line.contains('}'))
}

/// The members of an object that have a role, repeated ones included.
struct Members(Game);

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((name, value)) = object.next_entry::<String, &RawValue>()? {
            if members.len() < 16 && (self.0.role(&name).is_some() || name == "input") {
                members.push((name, value));
            }
        }
        Ok(members)
    }
}

/// Reads one object. Other values, and objects in Python's notation, are read as plain words.
pub fn asked(game: Game, text: &str) -> Result<Asked, Fault> {
    if matches!(extent(text.trim_start().as_bytes()), Extent::TooDeep) {
        return Err(too_deep());
    }
    if !is_object(text)
        || !text.contains('"') && text.trim_end().trim_end_matches(',').ends_with('}')
    {
        return words::asked(game, &words::split(text)?);
    }
    let mut parser = serde_json::Deserializer::from_str(text.trim_end().trim_end_matches(','));
    let members =
        parser.deserialize_map(Members(game)).and_then(|members| parser.end().map(|()| members));
    let members = members.map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Fault {
            column: (error.line() == 1).then(|| error.column()),
            ..Fault::new(format!("invalid JSON: {cause}"))
        }
    })?;
    let unescaped = |value: &&RawValue| serde_json::from_str::<String>(value.get()).ok();
    let texts: Vec<Cow<'_, str>> =
        members.iter().map(|(_, it)| unescaped(it).map_or(it.get().into(), Cow::Owned)).collect();
    let mut found = Vec::new();
    for ((name, value), unescaped) in members.iter().zip(&texts) {
        let start = value.get().as_ptr().addr() - text.as_ptr().addr()
            + usize::from(value.get().starts_with('"'));
        let before = text[..start].rsplit('\n').next().unwrap_or("");
        if name == "input" {
            found.extend(words::split(unescaped)?);
        } else if value.get() != "null" {
            found.push(Word {
                name: Some(name),
                field: Field { text: unescaped, before, quoted: true },
            });
        }
    }
    words::asked(game, &found)
}
