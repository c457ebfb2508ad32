//! The routes of the static explorer that read a pasted position or a file of cases. The readers and
//! their tables of encodings are a file of their own, which the page fetches only when it needs them.

use flipzuma::{Tablebase, requests};
use wasm_bindgen::prelude::*;

/// The reply of a route, as the server would give it.
#[wasm_bindgen]
pub fn ask(route: &str, parameters: &str, body: &[u8]) -> Result<String, JsError> {
    Ok(requests::read(&Tablebase::empty(), route, parameters, body)?)
}
