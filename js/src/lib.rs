//! The library as WebAssembly: a route and its parameters in, JSON out. `package/functions.js` gives
//! the routes their names and types.

use flipzuma::{Error, Limit, Tablebase, requests};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static TABLES: RefCell<Tablebase> = RefCell::new(Tablebase::empty());
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    type Thrown;

    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> Thrown;

    #[wasm_bindgen(method, setter)]
    fn set_code(this: &Thrown, code: &str);
}

fn thrown(error: Error) -> JsValue {
    let (code, message) = match &error {
        Error::BadInput { cause, .. } => ("bad-input", cause.clone()),
        Error::OutOfRange { limit: Limit::Work, .. } => ("too-much-work", error.to_string()),
        Error::OutOfRange { .. } => ("too-large", error.to_string()),
        Error::Missing { wanted, .. } => {
            ("missing-table", format!("no table that was added covers {wanted}"))
        }
        _ => ("damaged-table", error.to_string()),
    };
    let thrown = Thrown::new(&message);
    thrown.set_code(code);
    thrown.into()
}

/// The reply of a route, as the server would give it.
#[wasm_bindgen]
pub fn ask(route: &str, parameters: &str) -> Result<String, JsValue> {
    TABLES.with_borrow(|tables| requests::ask(tables, route, parameters)).map_err(thrown)
}

/// Gives the usual name of the table's file.
#[wasm_bindgen(js_name = addTable)]
pub fn add_table(bytes: Vec<u8>) -> Result<String, JsValue> {
    TABLES.with_borrow_mut(|tables| tables.add(bytes)).map(|name| name.file_name()).map_err(thrown)
}
