//! How one language compiles and runs a solution.

/// What a compiler is told to write. Only Windows needs the extension, and nothing minds it.
pub const EXECUTABLE: &str = "solver.exe";

/// What differs between languages.
pub struct Steps {
    /// The solution as it is compiled, each line where it was.
    pub solution: String,
    /// The other files, by name.
    pub files: Vec<(&'static str, &'static str)>,
    pub compile: Option<Vec<String>>,
    pub run: Vec<String>,
}

pub fn words(command: &str) -> Vec<String> {
    command.split(' ').map(String::from).collect()
}
