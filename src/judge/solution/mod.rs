//! A solution as it is pasted into LeetCode.
//!
//! It is copied to a temporary folder, beside its language's harness. A harness reads the file
//! `questions`, which holds lines of the judge's protocol. To the file `answers` it adds `ready`
//! once the solution is loaded, and then a line for each question: the nanoseconds that it took, a
//! space, and the answer. So nothing that the solution reads or prints can disturb the judge.
//!
//! To add a language, give it a folder in `languages` with its recipe and its harness, and a
//! variant of [`Language`].

mod file;
mod languages;
mod recipe;
mod source;
mod workshop;

pub use file::Solution;
pub use languages::Language;
pub(super) use workshop::Workshop;
