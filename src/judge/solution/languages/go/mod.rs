//! Go: the solution joins the harness's package, and gets the imports that it lacks.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{CAMEL_CASE, EXECUTABLE, Recipe, Steps, words};
use crate::judge::solution::source::Source;
use std::path::Path;

pub const RECIPE: Recipe = Recipe { name: "Go", extensions: &["go"], methods: CAMEL_CASE, steps };

/// The packages that are imported when used, each with a use of it. A variable can look like a
/// package, and an unused import is an error.
const PACKAGES: [(&str, &str); 22] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Split"),
    ("time", "Now"),
    ("unicode", "IsUpper"),
    ("unicode/utf8", "RuneLen"),
];
const DECLARATIONS: [&str; 4] = ["func", "type", "var", "const"];
const NEWER_BUILT_INS: [(&str, &str, &str); 2] =
    [("min", "min.go", include_str!("min.go")), ("max", "max.go", include_str!("max.go"))];

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    let mut source = solution.source();
    if source.text(0) == "package" {
        source.blank(0..if source.text(2) == ";" { 3 } else { 2 });
    }
    source.rename_main("func");

    let (mut imports, mut uses) = (String::new(), String::new());
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        if lacks_package(&source, name) {
            imports += &format!("import \"{path}\"; ");
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    let mut files = vec![("harness.go", include_str!("harness.go"))];
    for (name, file, text) in NEWER_BUILT_INS {
        if source.has(&[name, "("]) && !declares(&source, name) {
            files.push((file, text));
        }
    }
    let mut compile = words(&format!("go build -o {EXECUTABLE} solution.go"));
    compile.extend(files.iter().map(|(name, _)| name.to_string()));

    let receiver = source.at_top(&[")", solution.method(), "("]);
    let owner = receiver.filter(|_| !declares(&source, solution.method()));
    let owner = owner.map(|end| format!("new({}).", source.text(end.saturating_sub(1))));
    let call = owner.unwrap_or_default() + &solution.call(["words[0]", "words[1]"]);
    Ok(Steps {
        solution: format!(
            "package main; {imports}{}\n{uses}\
             func flipzumaSolve(words []string) interface{{}} {{ return {call} }}\n",
            source.edited
        ),
        files,
        compile: Some(compile),
        run: words(EXECUTABLE),
        // The trace of a stack overflow would push the cause out of sight.
        environment: &[("GOTRACEBACK", "none")],
        ..Steps::default()
    })
}

fn declares(source: &Source<'_>, name: &str) -> bool {
    DECLARATIONS.iter().any(|keyword| source.at_top(&[keyword, name]).is_some())
}

fn lacks_package(source: &Source<'_>, name: &str) -> bool {
    let mut header = source.tokens.iter().take_while(|it| !DECLARATIONS.contains(&it.text));
    let is_imported = header.any(|it| it.text.trim_matches('"').rsplit('/').next() == Some(name));
    let is_used =
        source.find(&[name, "."]).any(|it| source.text(it + 2).starts_with(char::is_uppercase));
    is_used && !is_imported && !declares(source, name)
}
