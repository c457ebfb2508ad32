//! Python 2, which LeetCode calls "Python". It is known by what Python 3 lacks.

use crate::error::{Error, Result};
use crate::judge::solution::recipe::{CAMEL_CASE, Recipe, Steps, succeeds, words};
use crate::judge::solution::source::Source;
use crate::judge::solution::{Language, Solution};
use std::path::Path;

pub const RECIPE: Recipe =
    Recipe { name: "Python 2", extensions: &["py"], methods: CAMEL_CASE, steps };

const FUNCTIONS: [&str; 3] = ["xrange", "unichr", "unicode"];
const MEMBERS: [&str; 6] = ["iteritems", "itervalues", "iterkeys", "has_key", "maxint", "izip"];

/// A name or a statement in the text that only Python 2 has.
pub fn sign_of(text: &str) -> Option<&'static str> {
    let source = Source::new(text, Language::Python2);
    let is_own =
        |name| source.has(&["def", name]) || source.has(&[name, "="]) || source.has(&["as", name]);
    let is_called =
        |name| source.find(&[name, "("]).any(|at| at == 0 || source.text(at - 1) != ".");
    let is_statement = |at: usize| {
        let rest = text[source.tokens[at].end()..].trim_start_matches(' ');
        let is_operator =
            ["if", "else", "and", "or", "in", "is", "for", "as"].contains(&source.text(at + 1));
        !is_operator && rest.starts_with(|it: char| it.is_alphanumeric() || "\"'".contains(it))
    };
    let function = FUNCTIONS.into_iter().find(|name| is_called(name) && !is_own(name));
    let member = || MEMBERS.into_iter().find(|name| source.has(&[".", name]) && !is_own(name));
    let statement = || source.find(&["print"]).any(is_statement).then_some("print");
    // LeetCode's template for Python 2 has this base class, and there `/` rounds down.
    let divides = source.has(&["/"]) && !source.has(&["/", "/"]) && !source.has(&["-", ">"]);
    let division = (divides && source.has(&["Solution", "(", "object"])).then_some("/");
    function.or_else(member).or_else(statement).or(division)
}

fn steps(solution: &Solution, folder: &Path) -> Result<Steps> {
    let is_installed = |python: &&str| succeeds(&format!("{python} -c pass"), folder);
    let python = ["python2", "python2.7"].into_iter().find(is_installed).ok_or_else(|| {
        let (name, sign) = (&solution.name, sign_of(&solution.text).unwrap_or_default());
        Error::bad_input(format!(
            "{name} is Python 2, by its `{sign}`, and no `python2` is on the PATH"
        ))
    })?;
    Ok(Steps {
        solution: solution.text.clone(),
        files: vec![("harness.py", include_str!("harness.py"))],
        run: words(&format!("{python} harness.py {}", solution.method())),
        ..Steps::default()
    })
}
