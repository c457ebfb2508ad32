//! The languages that a solution may be in.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod python2;
mod rust;
mod typescript;

use super::recipe::Recipe;
use crate::judge::Problem;
use std::path::Path;
use strum::VariantArray;

/// The language of a [`Solution`](super::Solution).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Language {
    /// `.py`, run by `python3`.
    Python,
    /// `.py` with names or statements that only Python 2 has, run by `python2`.
    Python2,
    /// `.cpp`, `.cc`, `.cxx`, `.h` or `.hpp`, compiled by `c++`.
    Cpp,
    /// `.c`, compiled by `cc`.
    C,
    /// `.cs`, compiled by `dotnet`.
    CSharp,
    /// `.java`, compiled by `javac`.
    Java,
    /// `.js`, `.mjs` or `.cjs`, run by `node`.
    JavaScript,
    /// `.ts`, run by `node` with the `typescript` package.
    TypeScript,
    /// `.go`, compiled by `go`.
    Go,
    /// `.rs`, compiled by `rustc`.
    Rust,
}

impl Language {
    pub(super) const fn recipe(self) -> &'static Recipe {
        match self {
            Self::Python => &python::RECIPE,
            Self::Python2 => &python2::RECIPE,
            Self::Cpp => &cpp::RECIPE,
            Self::C => &c::RECIPE,
            Self::CSharp => &csharp::RECIPE,
            Self::Java => &java::RECIPE,
            Self::JavaScript => &javascript::RECIPE,
            Self::TypeScript => &typescript::RECIPE,
            Self::Go => &go::RECIPE,
            Self::Rust => &rust::RECIPE,
        }
    }

    /// The language that a file's extension stands for.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::VARIANTS.iter().copied().find(|it| it.recipe().extensions.contains(&&*extension))
    }

    /// The same, given the file's text too.
    pub(super) fn in_view_of(self, text: &str) -> Self {
        if self == Self::Python && python2::sign_of(text).is_some() { Self::Python2 } else { self }
    }

    /// One extension for each, as in `.py, .cpp`.
    pub(super) fn extensions() -> String {
        let mut all = Vec::from_iter(
            Self::VARIANTS.iter().map(|it| format!(".{}", it.recipe().extensions[0])),
        );
        all.dedup();
        all.join(", ")
    }

    /// Its usual name, such as `C++`.
    pub const fn name(self) -> &'static str {
        self.recipe().name
    }

    /// The method that LeetCode calls.
    pub const fn method(self, problem: Problem) -> &'static str {
        self.recipe().methods[problem as usize]
    }
}
