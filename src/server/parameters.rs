//! The parameters in a request's address.

use super::reply::Refusal;
use crate::Game;
use crate::requests::bad_parameter;
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use serde::de::DeserializeOwned;

/// Decodes them as a form, where `+` is a space, but for the cells of a Flip board.
pub fn read<T: DeserializeOwned>(game: Game, uri: &Uri) -> Result<T, Refusal> {
    let query = match uri.query().filter(|query| game == Game::Flip && query.contains('+')) {
        Some(query) => {
            let escaped: Vec<String> = query.split('&').map(with_cells_escaped).collect();
            let too_long = |_| Refusal::new(StatusCode::URI_TOO_LONG, "the address is too long");
            Query::try_from_uri(&format!("/?{}", escaped.join("&")).parse().map_err(too_long)?)
        }
        None => Query::try_from_uri(uri),
    };
    query.map(|Query(parameters)| parameters).map_err(|rejection| {
        let text = rejection.body_text();
        // The first part says only that the query could not be read.
        bad_parameter(text.split_once(": ").map_or(&text, |it| it.1)).into()
    })
}

/// People type a board into an address as it is. A client that encodes a form writes each cell as
/// `%2B` and escapes punctuation too, and its bare pluses are spaces. So are those that touch a word.
fn with_cells_escaped(parameter: &str) -> String {
    let Some(("board" | "text", value)) = parameter.split_once('=') else {
        return parameter.into();
    };
    let touches_a_word =
        |pair: &[u8]| pair.contains(&b'+') && pair.iter().any(u8::is_ascii_alphabetic);
    let is_form =
        ["%2B", "%2C", "%3A", "%3D"].iter().any(|it| value.to_ascii_uppercase().contains(it))
            || value.as_bytes().windows(2).any(touches_a_word);
    if is_form { parameter.into() } else { parameter.replace('+', "%2B") }
}
