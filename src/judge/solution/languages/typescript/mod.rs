//! TypeScript: the copy loses its types, and then runs as JavaScript does.

use super::javascript;
use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, Recipe, Steps};
use std::path::Path;

pub const RECIPE: Recipe =
    Recipe { name: "TypeScript", extensions: &["ts"], methods: CAMEL_CASE, steps };

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    let mut steps = javascript::running(solution, "solution.ts");
    steps.files.push(("transpile.cjs", include_str!("transpile.cjs")));
    let compile = ["node", "transpile.cjs", &solution.folder.to_string_lossy()].map(String::from);
    Ok(Steps { compile: Some(compile.into()), ..steps })
}
