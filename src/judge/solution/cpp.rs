//! C++: the harness includes the solution.

use super::Solution;
use super::steps::{EXECUTABLE, Steps, words};

const LARGE_STACK: &str = if cfg!(windows) { "-Wl,--stack,268435456" } else { "-pthread" };

/// Only GCC's library has `<bits/stdc++.h>`. Elsewhere the harness's own headers must do.
const ALL_HEADERS: &str =
    "#if __has_include_next(<bits/stdc++.h>)\n#include_next <bits/stdc++.h>\n#endif\n";

pub fn steps(solution: &Solution) -> Steps {
    let source = solution.source();
    let in_class = ["class", "struct"].iter().any(|keyword| source.has(&[keyword, "Solution"]))
        && source.find(&[solution.method()]).next().is_some_and(|it| source.tokens[it].depth > 0);
    let owner = if in_class { "flipzuma::fresh<::Solution>()->" } else { "::" };
    let mut compile =
        words(&format!("c++ -std=c++20 -O2 -w -I. {LARGE_STACK} -o {EXECUTABLE} harness.cpp"));
    let call = solution.call(["flipzuma_board", "flipzuma_hand"]);
    compile.push(format!("-DFLIPZUMA_CALL={owner}{call}"));
    Steps {
        solution: source.edited,
        files: vec![
            ("harness.cpp", include_str!("harness/harness.cpp")),
            ("bits/stdc++.h", ALL_HEADERS),
        ],
        compile: Some(compile),
        run: words(EXECUTABLE),
    }
}
