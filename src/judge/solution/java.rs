//! Java: the solution goes into the unnamed package, where the harness finds it by reflection.

use super::Solution;
use super::steps::{Steps, words};

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; \
    import flipzuma.*; ";

pub fn steps(solution: &Solution) -> Steps {
    let mut source = solution.source();
    let after_statement =
        |start: usize| source.find(&[";"]).find(|&it| it > start).map(|it| it + 1);
    let mut unwanted: Vec<_> = [&["package"][..], &["import", "javafx"]]
        .into_iter()
        .filter_map(|start| source.at_top(start))
        .filter_map(|start| Some(start..after_statement(start)?))
        .collect();
    let imports_end = source.find(&["import"]).last().and_then(after_statement);
    let body = imports_end.map_or(0, |end| source.tokens[end - 1].end());
    // A public class would need a file of its own name.
    let public = source.find(&["public"]).filter(|&it| source.tokens[it].depth == 0);
    unwanted.extend(public.map(|index| index..index + 1));
    unwanted.into_iter().for_each(|tokens| source.blank(tokens));

    let has_no_class = source.at_top(&[solution.method(), "("]).is_some();
    let (open, close) = if has_no_class { (" class Solution { ", "\n}") } else { ("", "") };
    let (head, body) = source.edited.split_at(body);
    Steps {
        solution: format!("{IMPORTS}{head}{open}{body}{close}"),
        files: vec![
            ("flipzuma/Harness.java", include_str!("harness/Harness.java")),
            ("flipzuma/Pair.java", include_str!("harness/Pair.java")),
        ],
        compile: Some(words(
            "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -cp . -d . \
             solution.java flipzuma/Harness.java flipzuma/Pair.java",
        )),
        run: words(&format!("java -XX:-UsePerfData -cp . flipzuma.Harness {}", solution.method())),
    }
}
