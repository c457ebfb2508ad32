//! JavaScript: the harness evaluates the file as a script.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, Recipe, Steps};
use std::path::Path;

pub const RECIPE: Recipe =
    Recipe { name: "JavaScript", extensions: &["js", "mjs", "cjs"], methods: CAMEL_CASE, steps };

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    Ok(running(solution, "solution.js"))
}

/// The steps that run a copy of this name, once it is JavaScript.
pub fn running(solution: &Solution, copy: &str) -> Steps {
    let folder = solution.folder.to_string_lossy();
    Steps {
        solution: solution.text.clone(),
        files: vec![
            ("harness.cjs", include_str!("harness.cjs")),
            ("packages.cjs", include_str!("packages.cjs")),
        ],
        run: ["node", "harness.cjs", &folder, copy, solution.method()].map(String::from).into(),
        ..Steps::default()
    }
}
