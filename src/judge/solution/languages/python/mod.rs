//! Python: the harness runs the file statement by statement.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, Recipe, Steps, words};
use std::path::Path;

pub const RECIPE: Recipe =
    Recipe { name: "Python", extensions: &["py"], methods: CAMEL_CASE, steps };

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    Ok(Steps {
        solution: solution.text.clone(),
        files: vec![("harness.py", include_str!("harness.py"))],
        run: words(&format!("{PYTHON} harness.py {}", solution.method())),
        ..Steps::default()
    })
}
