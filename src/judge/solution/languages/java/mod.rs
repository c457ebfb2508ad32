//! Java: the solution goes into the unnamed package, where the harness finds it by reflection.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, Recipe, Steps, words};
use std::path::Path;

pub const RECIPE: Recipe =
    Recipe { name: "Java", extensions: &["java"], methods: CAMEL_CASE, steps };

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; \
    import javafx.util.*; ";

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    let mut source = solution.source();
    let after_statement =
        |start: usize| source.find(&[";"]).find(|&it| it > start).map(|it| it + 1);
    let package =
        source.at_top(&["package"]).and_then(|start| Some(start..after_statement(start)?));
    let mut unwanted = Vec::from_iter(package);
    let imports_end = source.find(&["import"]).last().and_then(after_statement);
    let body = imports_end.map_or(0, |end| source.tokens[end - 1].end());
    // A public class would need a file of its own name.
    let public = source.find(&["public"]).filter(|&it| source.tokens[it].depth == 0);
    unwanted.extend(public.map(|index| index..index + 1));
    unwanted.into_iter().for_each(|tokens| source.blank(tokens));

    let has_no_class = source.at_top(&[solution.method(), "("]).is_some();
    let (open, close) = if has_no_class { (" class Solution { ", "\n}") } else { ("", "") };
    let (head, body) = source.edited.split_at(body);
    Ok(Steps {
        solution: format!("{IMPORTS}{head}{open}{body}{close}"),
        files: vec![
            ("flipzuma/Harness.java", include_str!("Harness.java")),
            ("javafx/util/Pair.java", include_str!("Pair.java")),
        ],
        compile: Some(words(
            "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -cp . -d . \
             solution.java flipzuma/Harness.java javafx/util/Pair.java",
        )),
        run: words(&format!("java -XX:-UsePerfData -cp . flipzuma.Harness {}", solution.method())),
        ..Steps::default()
    })
}
