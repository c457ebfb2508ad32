//! `judge`.

mod interrupt;
mod printing;

use crate::advice;
use crate::args::JudgeArgs;
use crate::context::Context;
use crate::reading::{self, Delivery};
use crate::status::{Status, Stop};
use flipzuma::judge::{Judge, Judgement, Problem, Program, Solution, Suite, Verdict};
use flipzuma::numbers::counted;
use flipzuma::{Error, Monitor, Question, Result, Tablebase};
use interrupt::Interrupts;
use printing::Entry;
use std::collections::hash_map::{self, HashMap};
use std::path::{Path, PathBuf};

/// What all the solvers of one command are judged with.
struct Bench<'a> {
    context: &'a Context,
    options: &'a JudgeArgs,
    interrupts: Interrupts,
    suites: HashMap<Problem, (Tablebase, Suite)>,
}

pub fn run(context: &Context, options: JudgeArgs) -> Result<Status, Stop> {
    let (problems, format) = (options.cases.problems()?, options.output.format);
    let mut bench = Bench {
        context,
        options: &options,
        interrupts: Interrupts::new()?,
        suites: HashMap::new(),
    };
    let status = |passed| if passed { Status::Done } else { Status::Disagreed };
    let (problem, program) = match &options.solution[..] {
        [] => (problems[0], Program::new(options.program.clone())),
        [path] if !path.is_dir() => {
            Solution::read(path, &problems).map(|it| (it.problem(), it.program()))?
        }
        paths => {
            let entries = files_of(paths)?.into_iter().map(|path| bench.enter(&path, &problems));
            let class: Vec<Entry> = entries.collect::<Result<_>>()?;
            let passed =
                |it: &Entry| it.judgement.as_ref().is_ok_and(|it| it.verdict == Verdict::Passed);
            return status(class.iter().all(passed)).after(printing::print_class(format, &class));
        }
    };
    let judgement = bench.judge(problem, &program, "")??;
    status(judgement.verdict == Verdict::Passed).after(printing::print_one(format, &judgement))
}

/// The files that are named, and those in and below the folders that are.
fn files_of(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), Vec::from_iter(paths.iter().rev().cloned()));
    while let Some(path) = pending.pop() {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        let listed = path.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut inside: Vec<PathBuf> = listed.map_err(|error| {
            Error::bad_input(format!("cannot read {}: {error}", path.display()))
        })?;
        let is_hidden =
            |it: &Path| it.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let is_packages = |it: &Path| it.ends_with("node_modules") || it.ends_with("__pycache__");
        inside.retain(|it| !(is_hidden(it) || is_packages(it) || it.is_dir() && it.is_symlink()));
        inside.sort();
        pending.extend(inside.into_iter().rev());
    }
    if files.is_empty() { Err(Error::bad_input("the folder holds no solution")) } else { Ok(files) }
}

impl Bench<'_> {
    fn enter(&mut self, path: &Path, problems: &[Problem]) -> Result<Entry> {
        let (name, solution) = (path.display().to_string(), Solution::read(path, problems));
        let problem = solution.as_ref().ok().map(Solution::problem);
        let judgement = match solution {
            Ok(solution) => {
                self.judge(solution.problem(), &solution.program(), &format!("{name} on "))?
            }
            Err(error) => Err(error),
        };
        Ok(Entry { solution: name, problem, judgement: judgement.map_err(|it| it.to_string()) })
    }

    /// The inner error is the program's own, and leaves the others of a class to be judged.
    fn judge(
        &mut self,
        problem: Problem,
        program: &Program,
        whom: &str,
    ) -> Result<Result<Judgement>> {
        let _watch = self.interrupts.watch(program);
        let judge = Judge::new(program, self.options.timeout).keep_going(self.options.keep_going);
        if let Err(error) = judge.prepare(Monitor::default()) {
            return Ok(Err(error));
        }
        let (tables, suite) = match self.suites.entry(problem) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(place) => {
                place.insert(suite(self.context, self.options, problem)?)
            }
        };
        let meter = self
            .context
            .console
            .meter(format_args!("judging {whom}{}", counted(suite.cases.len(), "position")));
        Ok(meter.follow(|monitor| judge.judge(tables, suite, monitor)))
    }
}

fn suite(context: &Context, options: &JudgeArgs, problem: Problem) -> Result<(Tablebase, Suite)> {
    if let Some(path) = &options.file {
        let tables = context.tables()?;
        let suite = Suite::of(&tables, problem, &own_cases(context, options, path, &tables)?)?;
        return Ok((tables, suite));
    }
    let choice = options.cases.choice(problem);
    let tables = context.tables_to_choose(options.cases.game, &choice)?;
    let choosing = context.console.fleeting_meter("choosing positions");
    let suite =
        choosing.follow(|monitor| choice.thorough(&tables, options.budget as usize, monitor))?;
    Ok((tables, suite))
}

/// The positions of a file. No solver is to be marked on a file that is in doubt, or that is wrong.
fn own_cases(
    context: &Context,
    options: &JudgeArgs,
    path: &Path,
    tables: &Tablebase,
) -> Result<Vec<Question>> {
    let (query, mut questions) = (tables.query(), Vec::new());
    for delivery in reading::read(path, options.cases.game.into(), options.form, false)? {
        let records = match delivery {
            Delivery::Records(records) => records,
            Delivery::Failure(error) => return Err(error),
            Delivery::End { .. } => break,
        };
        for record in records {
            let refused = |cause: String| {
                Error::bad_input(format!("{}, line {}: {cause}", reading::name(path), record.line))
            };
            let asked = record.content.map_err(|bad| refused(advice::for_record(&bad)))?;
            if asked.check(query.row(&asked.question)?, &query)?.agrees == Some(false) {
                return Err(refused(
                    "the answer that it expects is wrong; `query --file` gives the right one"
                        .into(),
                ));
            }
            questions.push(asked.question);
        }
    }
    context.console.note(format_args!(
        "found {} in {}",
        counted(questions.len(), "position"),
        reading::name(path)
    ));
    Ok(questions)
}
