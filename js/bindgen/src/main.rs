//! `flipzuma-bindgen WASM FOLDER NAME` does the one job of the `wasm-bindgen` command that is needed
//! here. It compiles in a fraction of the time, and the lock file keeps it to the library's version.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: flipzuma-bindgen WASM FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    bindgen
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
