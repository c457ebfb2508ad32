//! C: the harness includes the solution.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, EXECUTABLE, Recipe, Steps, succeeds, words};
use std::path::Path;

pub const RECIPE: Recipe = Recipe { name: "C", extensions: &["c"], methods: CAMEL_CASE, steps };

const LARGE_STACK: &str = if cfg!(windows) { "-Wl,--stack,268435456" } else { "-pthread" };
/// Solutions leak by design. With no legend, the cause is near the end of a report.
pub const ENVIRONMENT: &[(&str, &str)] = &[("ASAN_OPTIONS", "detect_leaks=0:print_legend=0")];

/// A compiler's options for C or C++. LeetCode runs both under AddressSanitizer.
pub fn options(compiler: &str, folder: &Path) -> String {
    let sanitizer = "-g1 -fsanitize=address";
    let has_it = std::fs::write(folder.join("trial.c"), "int main(void) { return 0; }").is_ok()
        && succeeds(&format!("{compiler} {sanitizer} -o {EXECUTABLE} trial.c"), folder)
        && succeeds(EXECUTABLE, folder);
    format!("-O2 -w {LARGE_STACK} {}", if has_it { sanitizer } else { "" })
}

fn steps(solution: &Solution, folder: &Path) -> Result<Steps> {
    let (options, problem) = (options("cc", folder), solution.problem);
    Ok(Steps {
        solution: solution.text.clone(),
        files: vec![("harness.c", include_str!("harness.c"))],
        compile: Some(words(&format!(
            "cc {options} -DFLIPZUMA_PROBLEM={problem} -o {EXECUTABLE} harness.c -lm"
        ))),
        run: words(EXECUTABLE),
        environment: ENVIRONMENT,
        advice: &[(
            "UT_hash_handle",
            "it uses uthash, which is not installed; on Debian that is `apt install uthash-dev`",
        )],
    })
}
