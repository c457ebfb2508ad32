//! Builds and proofs as tasks, and builds that do not fit in memory.

use crate::common::Folder;
use flipzuma::tasks::{Planner, Task, TaskOutcome, Tasks};
use flipzuma::zuma::Limits;
use flipzuma::{Builder, Cancel, Error, Monitor, Scope, TableName};
use std::fs;
use std::path::{Path, PathBuf};

fn local_bytes(limits: Limits) -> Vec<u8> {
    let folder = Folder::empty();
    fs::read(Builder::new(folder.path()).build(TableName::Zuma(limits)).unwrap()).unwrap()
}

fn planned(folder: &Folder, limits: Limits, jobs: usize) -> Tasks {
    let planner = Planner::new(folder.path().join("work"), folder.path().join("tables"));
    planner.jobs(jobs).memory(40 << 20).build(limits).unwrap()
}

fn run(tasks: &Tasks, list: &[Task]) -> Result<Option<TaskOutcome>, Error> {
    list.iter().try_fold(None, |_, task| tasks.run(&task.id, Monitor::default()).map(Some))
}

fn built(outcome: Result<Option<TaskOutcome>, Error>) -> Vec<u8> {
    let Ok(Some(TaskOutcome::Built(path))) = outcome else { panic!("{outcome:?}") };
    fs::read(path).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

fn work_files(folder: &Folder) -> Vec<PathBuf> {
    files_in(&folder.path().join("work/files"))
}

#[test]
fn tasks_give_the_local_builds_bytes_and_clear_up() {
    for (board, hand, jobs) in [(1, 1, 1), (2, 1, 3), (16, 5, 5), (22, 1, 2), (10, 8, 3)] {
        let (folder, limits) = (Folder::empty(), Limits::new(board, hand).unwrap());
        let tasks = planned(&folder, limits, jobs);
        assert!(built(run(&tasks, &tasks.list())) == local_bytes(limits), "{limits}");
        assert_eq!(work_files(&folder), [""; 0].map(PathBuf::from));
        assert_eq!(run(&tasks, &tasks.list()).unwrap(), Some(TaskOutcome::DoneAlready));
    }
}

#[test]
fn a_lost_work_file_is_refused_and_then_made_again() {
    let (limits, other) = (Limits::new(12, 5).unwrap(), Folder::empty());
    let (good, foreign) = (local_bytes(limits), planned(&other, Limits::new(13, 4).unwrap(), 2));
    run(&foreign, &foreign.list()[..1]).unwrap();
    let harms: [&dyn Fn(&Path); 4] = [
        &|file| fs::remove_file(file).unwrap(),
        &|file| fs::copy(&work_files(&other)[0], file).map(drop).unwrap(),
        &|file| fs::write(file, &fs::read(file).unwrap()[..40]).unwrap(),
        &|file| {
            let mut bytes = fs::read(file).unwrap();
            bytes[20] ^= 1;
            fs::write(file, bytes).unwrap();
        },
    ];
    let list = planned(&Folder::empty(), limits, 2).list();
    let count = list.iter().position(|task| task.id.starts_with("place")).unwrap() + 1;
    for (done, harm) in (1..count).rev().step_by(3).zip(harms.iter().cycle()) {
        let folder = Folder::empty();
        let tasks = planned(&folder, limits, 2);
        run(&tasks, &tasks.list()[..done]).unwrap();
        harm(
            &work_files(&folder).into_iter().max_by_key(|it| it.metadata().unwrap().len()).unwrap(),
        );
        // A task that is done may have been the only one to read the part that is harmed.
        let again = match run(&tasks, &tasks.list()) {
            Err(Error::NotReady(cause)) => {
                assert!(
                    cause.contains("work file") && folder.tables().names().is_empty(),
                    "{cause}"
                );
                run(&tasks, &tasks.list())
            }
            unharmed => unharmed.inspect(|_| assert!(tasks.list()[done].id.starts_with("solve"))),
        };
        assert!(built(again) == good, "after {done} tasks");
    }
}

#[test]
fn work_files_stay_within_three_times_the_table() {
    for limits in [(18, 5), (14, 8)].map(|(board, hand)| Limits::new(board, hand).unwrap()) {
        let folder = Folder::empty();
        let planner = Planner::new(folder.path().join("work"), folder.path().join("tables"));
        let (tasks, mut most) = (planner.jobs(4).build(limits).unwrap(), 0);
        for task in tasks.list() {
            tasks.run(&task.id, Monitor::default()).unwrap();
            most =
                most.max(work_files(&folder).iter().map(|it| it.metadata().unwrap().len()).sum());
        }
        let table = files_in(&folder.path().join("tables"))[0].metadata().unwrap().len();
        assert!(table < most && most <= 3 * table && most <= tasks.disk(), "{most} for {table}");
    }
}

#[cfg(unix)]
#[test]
fn a_task_reads_more_files_than_it_may_hold_open() {
    let folder = Folder::empty();
    let tasks = planned(&folder, Limits::new(14, 5).unwrap(), 40);
    run(&tasks, tasks.list().split_last().unwrap().1).unwrap();
    assert!(work_files(&folder).len() > 24);
    let script = "ulimit -n 24 && exec \"$0\" tasks run join --work work";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_flipzuma")]).current_dir(folder.path());
    let output = limited.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn the_plan_says_when_one_machine_is_faster() {
    let note = "one machine would be faster";
    Folder::empty().run("tasks plan --jobs 64 --work work").exits(0).says(note);
    let (folder, cores) = (Folder::empty(), 8);
    let planner = Planner::new(folder.path().join("work"), folder.path().join("tables"));
    let large = planner.jobs(64).memory(2 << 30).build(Limits::new(27, 5).unwrap()).unwrap();
    assert!(large.time_on_a_cluster() < large.time_on_one_machine(cores));
}

#[test]
fn a_mark_that_shows_late_is_waited_for() {
    let folder = Folder::empty();
    let tasks = planned(&folder, Limits::new(12, 5).unwrap(), 2);
    let [first, second, ..] = &tasks.list()[..] else { panic!() };
    tasks.run(&first.id, Monitor::default()).unwrap();
    let [own, snakemakes, hidden] =
        ["done", "marks", "."].map(|marks| folder.path().join("work").join(marks).join(&first.id));
    fs::create_dir_all(snakemakes.parent().unwrap()).unwrap();
    fs::write(&snakemakes, "").and_then(|()| fs::rename(&own, &hidden)).unwrap();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| tasks.run(&second.id, Monitor::default()));
        std::thread::sleep(std::time::Duration::from_millis(300));
        fs::rename(&hidden, &own).unwrap();
        assert_eq!(waiting.join().unwrap().unwrap(), TaskOutcome::Done);
    });
    assert!(snakemakes.exists());
}

#[test]
fn a_join_that_fails_keeps_the_draft() {
    let (folder, limits) = (Folder::empty(), Limits::new(12, 5).unwrap());
    let (tasks, draft) = (planned(&folder, limits, 2), folder.path().join("work/files/draft"));
    run(&tasks, tasks.list().split_last().unwrap().1).unwrap();
    let placed = fs::read(&draft).unwrap();
    let last_input = work_files(&folder).pop().unwrap();
    fs::write(last_input, "damaged").unwrap();
    assert!(matches!(tasks.run("join", Monitor::default()), Err(Error::NotReady(_))));
    assert!(fs::read(&draft).unwrap()[1000..] == placed[1000..]);
    assert!(built(run(&tasks, &tasks.list())) == local_bytes(limits));
}

#[test]
fn the_last_task_trusts_nothing_in_the_draft() {
    let limits = Limits::new(14, 5).unwrap();
    for keep in [0, 5000, usize::MAX] {
        let folder = Folder::empty();
        let (tasks, draft) = (planned(&folder, limits, 3), folder.path().join("work/files/draft"));
        run(&tasks, tasks.list().split_last().unwrap().1).unwrap();
        let mut bytes = fs::read(&draft).unwrap();
        bytes.iter_mut().step_by(50_000).for_each(|byte| *byte = !*byte);
        bytes.extend([7; 1 << 20]);
        bytes.truncate(keep);
        fs::write(draft, bytes).unwrap();
        assert!(built(run(&tasks, &tasks.list())) == local_bytes(limits));
    }
}

#[test]
fn tasks_that_are_killed_or_run_twice_at_once_spoil_nothing() {
    let folder = Folder::empty();
    let plan = "tasks plan --max-board 14 --jobs 2 --work work --format jsonl";
    let planned = folder.run(plan).exits(0).says("of processor time").rows();
    folder.run("tasks run join --work work").exits(3).says("which is not done");
    folder.run("tasks run nothing --work work").exits(2).says("no task");
    folder.run("tasks plan --work work").exits(2).says("other work");
    folder.run("tasks plan --work small --memory 1M").exits(2).says("not enough memory");
    for (number, task) in (0..).zip(planned) {
        let run = format!("tasks run {} --work work", task["id"].as_str().unwrap());
        let [mut killed, twins @ ..] = [(); 3].map(|()| folder.command(&run).spawn().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(number % 12));
        killed.kill().and_then(|()| killed.wait()).unwrap();
        for twin in twins.map(|twin| twin.wait_with_output().unwrap()) {
            assert!(twin.status.success(), "{twin:?}");
        }
    }
    folder.run(plan).exits(0);
    folder.run("tasks run join --work work").exits(0).says("done already");
    let table = fs::read(folder.path().join("tables/zuma-14x5.fzt")).unwrap();
    assert!(table == local_bytes(Limits::new(14, 5).unwrap()) && work_files(&folder).is_empty());
}

#[test]
fn a_build_that_does_not_fit_in_memory_runs_tasks_and_resumes_either_way() {
    let limits = Limits::new(18, 5).unwrap();
    let (folder, name, little, much) =
        (Folder::empty(), TableName::Zuma(limits), 45 << 20, 1 << 30);
    for (memory, share) in [(much, 0.1), (little, 0.3), (little, 0.6)] {
        let cancel = Cancel::new();
        let halt = |done: f64| _ = (done > share).then(|| cancel.cancel());
        let monitor = Monitor::default().on_progress(&halt).cancel_on(&cancel);
        let builder = Builder::new(folder.path()).memory(memory).monitor(monitor);
        assert!(matches!(builder.build(name), Err(Error::Cancelled)));
        assert_eq!(folder.path().join("zuma-18x5.fzt.work").exists(), memory == little);
    }
    let path = Builder::new(folder.path()).memory(little).build(name).unwrap();
    assert!(fs::read(&path).unwrap() == local_bytes(limits));
    assert_eq!(files_in(folder.path()), [path]);
}

#[test]
fn a_proof_as_tasks_covers_every_entry_of_just_the_planned_table() {
    let folder = Folder::built("zuma --max-board 11");
    let (tables, name) = (folder.path().join("tables"), "zuma-11x5.fzt");
    let plan = |work| {
        Planner::new(folder.path().join(work), &tables).jobs(2).proof(Scope::default()).unwrap()
    };
    let (tasks, stale) = (plan("work"), plan("stale"));
    let Some(TaskOutcome::Proved(proof)) = run(&tasks, &tasks.list()).unwrap() else { panic!() };
    let entries = folder.tables().info(folder.tables().names()[0]).unwrap().entries;
    assert!(tasks.list().len() > 4 && proof.checks.iter().all(|it| it.checked == entries));

    let mut bytes = fs::read(tables.join(name)).unwrap();
    bytes[20] ^= 1;
    fs::write(tables.join(name), bytes).unwrap();
    assert!(matches!(run(&stale, &stale.list()), Err(Error::Damaged { .. })));
}

#[test]
fn a_finished_plan_stands_for_no_other_folder() {
    let (folder, limits) = (Folder::empty(), Limits::new(10, 5).unwrap());
    let work = folder.path().join("zuma-10x5.fzt.work");
    let tasks = Planner::new(&work, folder.path()).build(limits).unwrap();
    built(run(&tasks, &tasks.list()));
    let elsewhere = Planner::new(&work, folder.path().join("other")).build(limits);
    assert!(elsewhere.unwrap_err().to_string().contains("holds other work"));
    Planner::new(&work, folder.path()).build(limits).unwrap();
}

#[test]
fn a_task_that_is_not_done_loses_snakemakes_mark() {
    let folder = Folder::empty();
    let tasks = planned(&folder, Limits::new(10, 5).unwrap(), 2);
    let last = tasks.list().pop().unwrap();
    let mark = folder.path().join("work/marks").join(&last.needs[0]);
    fs::create_dir(mark.parent().unwrap()).unwrap();
    fs::File::create(&mark).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(matches!(tasks.run(&last.id, Monitor::default()), Err(Error::NotReady(_))));
    assert!(!mark.exists());
}

fn flip_a_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    bytes[20] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_finished_build_is_due_again_once_its_table_is_gone_or_damaged() {
    let (folder, limits) = (Folder::empty(), Limits::new(10, 5).unwrap());
    let (tasks, path) = (planned(&folder, limits, 2), folder.path().join("tables/zuma-10x5.fzt"));
    let good = built(run(&tasks, &tasks.list()));
    fs::remove_file(&path).unwrap();
    assert!(built(run(&tasks, &tasks.list())) == good);
    flip_a_bit(&path);
    assert!(run(&tasks, &tasks.list()).unwrap_err().to_string().contains("is damaged"));
    assert!(built(run(&tasks, &tasks.list())) == good);
    flip_a_bit(&path);
    assert!(built(run(&planned(&folder, limits, 2), &tasks.list())) == good);
}

#[test]
fn a_finished_proof_stands_only_while_its_table_does() {
    let folder = Folder::built("zuma --max-board 8");
    let (work, path) = (folder.path().join("work"), folder.path().join("tables/zuma-8x5.fzt"));
    let tasks = Planner::new(&work, path.parent().unwrap()).proof(Scope::default()).unwrap();
    let good = fs::read(&path).unwrap();
    let harms: [&dyn Fn(&Path); 2] = [&flip_a_bit, &|path| fs::remove_file(path).unwrap()];
    for harm in harms {
        assert!(matches!(run(&tasks, &tasks.list()), Ok(Some(TaskOutcome::Proved(_)))));
        assert!(work.join("proof.json").exists());
        harm(&path);
        assert!(run(&tasks, &tasks.list()).is_err() && !work.join("proof.json").exists());
        fs::write(&path, &good).unwrap();
    }
}
