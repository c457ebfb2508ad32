//! A suite as files, in the layout of ICPC problem packages.

use super::Suite;
use crate::error::{Error, Result};
use std::fs;
use std::path::Path;

const PREFIX: &str = "case-";
const EXTENSIONS: [&str; 3] = ["in", "ans", "desc"];

impl Suite {
    /// Writes each case as `case-NN.in`, `case-NN.ans` and `case-NN.desc`: one line of the judge's
    /// protocol, the right answer, and the reason for the case. The folder is made if need be.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder holds other cases than these files would replace, since
    /// the two suites would mix, and [`Error::Io`] if a file cannot be written.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        let width = self.cases.len().to_string().len().max(2);
        let stem = |number: usize| format!("{PREFIX}{number:0width$}");
        fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
        for entry in fs::read_dir(folder).map_err(Error::io("list", folder))? {
            let name = entry.map_err(Error::io("list", folder))?.file_name();
            let digits = name.to_str().and_then(|it| it.strip_prefix(PREFIX)?.strip_suffix(".in"));
            let number = digits.and_then(|it| Some((it.len(), it.parse::<usize>().ok()?)));
            if number.is_some_and(|(digits, number)| digits != width || number > self.cases.len()) {
                return Err(Error::bad_input(format!(
                    "{} has {} from another suite; empty the folder, or name a new one",
                    folder.display(),
                    name.display()
                )));
            }
        }
        for (number, case) in (1..).zip(&self.cases) {
            let lines = [
                case.question.to_string(),
                case.answer(self.problem).to_string(),
                case.reason.into(),
            ];
            for (extension, line) in EXTENSIONS.into_iter().zip(lines) {
                let path = folder.join(stem(number)).with_extension(extension);
                fs::write(&path, line + "\n").map_err(Error::io("write", &path))?;
            }
        }
        Ok(())
    }
}
