//! Runs the call that is added to the solution. The files are described in ../../mod.rs.

use std::fmt::Debug;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::time::Instant;
use std::{process, thread};

const STACK_BYTES: usize = 256 << 20;

pub fn run<Answer: Debug + 'static>(solve: fn(&[&str]) -> Answer) -> io::Result<()> {
    let solver = thread::Builder::new().name("solution".into()).stack_size(STACK_BYTES);
    solver.spawn(move || serve(solve))?.join().unwrap_or_else(|_| process::exit(1))
}

fn serve<Answer: Debug>(solve: fn(&[&str]) -> Answer) -> io::Result<()> {
    let mut answers = OpenOptions::new().append(true).open("answers")?;
    answers.write_all(b"ready\n")?;
    for question in fs::read_to_string("questions")?.lines() {
        let words: Vec<&str> = question.split(' ').collect();
        let started = Instant::now();
        let answer = solve(&words);
        let line = format!("{} {answer:?}\n", started.elapsed().as_nanos());
        answers.write_all(line.as_bytes())?;
    }
    Ok(())
}
