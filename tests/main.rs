//! The tests from outside the crate. They are one program, which compiles in a fraction of the
//! time that one for each file would take.

mod builds;
mod command_line;
mod common;
mod data_sets;
mod exactness;
mod export;
mod grades;
mod input;
mod judge;
mod lemmas;
mod library;
mod manual;
mod own_files;
mod plain;
mod puzzles;
mod report;
mod search;
mod server;
mod solutions;
mod tasks;
mod trust;
