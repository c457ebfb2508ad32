//! Rust: the solution is the crate's root, and the harness is added below it.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{EXECUTABLE, Recipe, Steps, succeeds, words};
use std::path::Path;

pub const RECIPE: Recipe = Recipe {
    name: "Rust",
    extensions: &["rs"],
    methods: ["generate_possible_next_moves", "can_win", "find_min_step"],
    steps,
};

fn steps(solution: &Solution, folder: &Path) -> Result<Steps> {
    let (mut source, method) = (solution.source(), solution.method());
    source.rename_main("fn");
    let has_struct =
        ["struct", "enum", "type"].iter().any(|it| source.at_top(&[it, "Solution"]).is_some());
    let structure = if has_struct { "" } else { "pub struct Solution;" };
    let in_impl = source.find(&["fn", method]).find(|&it| source.tokens[it].depth == 1);
    let owner = match in_impl.filter(|_| source.has(&["Solution", "{"])) {
        Some(index) if (3..6).any(|it| source.text(index + it) == "self") => "Solution {}.",
        Some(_) => "Solution::",
        None => "crate::",
    };
    // `into` suits both `String` and `&str`, and the file's own imports take the place of a glob's.
    let call = solution.call(["words[0].into()", "words[1].into()"]);
    let edition =
        if succeeds("rustc --edition=2024 --print=sysroot", folder) { 2024 } else { 2021 };
    Ok(Steps {
        solution: format!(
            "{}\n{structure}\n\
             use std::{{cmp::*, collections::*}};\n\
             mod flipzuma_harness;\n\
             fn main() -> std::io::Result<()> {{ flipzuma_harness::run(|words| {owner}{call}) }}\n",
            source.edited
        ),
        files: vec![("flipzuma_harness.rs", include_str!("harness.rs"))],
        compile: Some(words(&format!(
            "rustc --edition={edition} -O --cap-lints=allow -o {EXECUTABLE} solution.rs"
        ))),
        run: words(EXECUTABLE),
        ..Steps::default()
    })
}
