//! A suite as files, in the layout of ICPC problem packages.

use super::{Problem, Suite};
use crate::error::Result;
use crate::support::output_folder::OutputFolder;

impl Suite {
    /// Writes each case as `case-NN.in`, `case-NN.ans` and `case-NN.yaml`: one line of the judge's
    /// protocol, the right answer, and the reason for the case, which older tools read from
    /// `case-NN.desc`. Problem 293 gets an `output_validator` too. They replace any earlier suite's.
    ///
    /// # Errors
    /// [`InTheWay`](crate::Error::InTheWay) or [`Io`](crate::Error::Io), after which the folder is
    /// as it was.
    pub fn write(&self, folder: impl Into<OutputFolder>) -> Result<()> {
        let (width, mut files) = (self.cases.len().to_string().len().max(2), Vec::new());
        for (number, case) in (1..).zip(&self.cases) {
            let lines = [
                ("in", case.question.to_string()),
                ("ans", case.answer(self.problem).to_string()),
                ("yaml", format!("description: {}", serde_json::Value::from(case.reason))),
                ("desc", case.reason.into()),
            ];
            for (extension, line) in lines {
                files.push((format!("case-{number:0width$}.{extension}"), line + "\n"));
            }
        }
        if self.problem == Problem::NextBoards {
            files.push(("output_validator/validate.py".into(), include_str!("validate.py").into()));
        }
        folder.into().replace("suite", &files)
    }
}
