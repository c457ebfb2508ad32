//! C++: the harness includes the solution.

use super::c;
use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, EXECUTABLE, Recipe, Steps, succeeds, words};
use std::path::Path;

pub const RECIPE: Recipe = Recipe {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "h", "hpp"],
    methods: CAMEL_CASE,
    steps,
};

/// Only GCC's library has `<bits/stdc++.h>`. Elsewhere the harness's own headers must do.
const ALL_HEADERS: &str =
    "#if __has_include_next(<bits/stdc++.h>)\n#include_next <bits/stdc++.h>\n#endif\n";

fn steps(solution: &Solution, folder: &Path) -> Result<Steps> {
    let source = solution.source();
    let in_class = ["class", "struct"].iter().any(|keyword| source.has(&[keyword, "Solution"]))
        && source.find(&[solution.method()]).next().is_some_and(|it| source.tokens[it].depth > 0);
    let owner = if in_class { "flipzuma::fresh<::Solution>()->" } else { "::" };
    let standard = if succeeds("c++ -std=c++2b -E -x c++ -", folder) { "c++2b" } else { "c++20" };
    let options = c::options("c++", folder);
    let mut compile =
        words(&format!("c++ -std={standard} {options} -I. -o {EXECUTABLE} harness.cpp"));
    let call = solution.call(["flipzuma_board", "flipzuma_hand"]);
    compile.push(format!("-DFLIPZUMA_CALL={owner}{call}"));
    Ok(Steps {
        solution: source.edited,
        files: vec![("harness.cpp", include_str!("harness.cpp")), ("bits/stdc++.h", ALL_HEADERS)],
        compile: Some(compile),
        run: words(EXECUTABLE),
        environment: c::ENVIRONMENT,
        ..Steps::default()
    })
}
