//! C#: a project of the solution and the harness, which finds the method by reflection.

use crate::error::Result;
use crate::judge::solution::Solution;
use crate::judge::solution::recipe::{Recipe, Steps, words};
use std::path::Path;

pub const RECIPE: Recipe = Recipe {
    name: "C#",
    extensions: &["cs"],
    methods: ["GeneratePossibleNextMoves", "CanWin", "FindMinStep"],
    steps,
};

/// With no source of packages, a build never waits for a network.
const NO_PACKAGES: &str =
    "<configuration><packageSources><clear /></packageSources></configuration>";

fn steps(solution: &Solution, _: &Path) -> Result<Steps> {
    Ok(Steps {
        solution: solution.text.clone(),
        files: vec![
            ("Harness.cs", include_str!("Harness.cs")),
            ("solver.csproj", include_str!("solver.csproj")),
            ("nuget.config", NO_PACKAGES),
        ],
        compile: Some(words(
            "dotnet build -c Release -o out -v quiet --disable-build-servers -clp:NoSummary;ErrorsOnly",
        )),
        run: words(&format!("dotnet out/solver.dll {}", solution.method())),
        environment: &[
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
            ("DOTNET_NOLOGO", "1"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ],
        ..Steps::default()
    })
}
