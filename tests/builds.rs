//! Builds that are interrupted, or that run side by side.

use crate::common;

use crate::common::{Folder, seeded};
use flipzuma::zuma::Limits;
use flipzuma::{Builder, Cancel, Error, Monitor, Stage, TableName, ZumaSolver};
use proptest::prelude::*;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

fn file_names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn work_files(folder: &Folder, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder.path().join("tables")).unwrap().map(|it| it.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// Kills a build once a work file has `bytes`, unless it ends first.
fn kill_at(folder: &Folder, build: &str, bytes: u64) {
    let mut child = folder.command(build).spawn().unwrap();
    let is_long = |part: &PathBuf| fs::metadata(part).is_ok_and(|it| it.len() >= bytes);
    while child.try_wait().unwrap().is_none() && !work_files(folder, "part").iter().any(is_long) {
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_killed_build_resumes_to_the_same_bytes() {
    for (build, name) in
        [("zuma --max-board 16", "zuma-16x5.fzt"), ("flip --max-misere 0", "flip-64.fzt")]
    {
        let folder = Folder::built(build);
        let (place, build) =
            (folder.path().join("tables"), format!("build {build} --threads 1 --force"));
        let path = place.join(name);
        let (good, resumed) = (fs::read(&path).unwrap(), std::cell::Cell::new(0));
        let interrupt = |(first, second, tear): (u64, u64, u8)| {
            for percent in [first, second] {
                kill_at(&folder, &build, good.len() as u64 * percent / 100);
                prop_assert!(
                    fs::read(&path).unwrap() == good && folder.tables().names().len() == 1
                );
            }
            // A power cut can lose any part of either work file.
            let torn = ["part", "journal"]
                .get(usize::from(tear))
                .and_then(|it| work_files(&folder, it).pop());
            if let Some((torn, mut bytes)) =
                torn.and_then(|it| Some((it.clone(), fs::read(it).ok()?)))
            {
                let at = bytes.len() * 2 / 3;
                bytes.iter_mut().skip(at).take(100).for_each(|byte| *byte = !*byte);
                fs::write(torn, bytes).unwrap();
            }
            resumed.set(
                resumed.get() + u32::from(folder.run(&build).exits(0).stderr.contains("resuming")),
            );
            prop_assert!(fs::read(&path).unwrap() == good);
            prop_assert_eq!(file_names(&place), [name]);
            Ok(())
        };
        seeded(4).run(&(5..45_u64, 45..97_u64, 0..4_u8), interrupt).unwrap();
        assert!(resumed.get() > 0);
    }
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_room_resumes() {
    let (folder, reference) = (Folder::empty(), Folder::built("zuma --max-board 16"));
    let script = "trap '' XFSZ; ulimit -f 2000; exec \"$0\" build zuma --max-board 16";
    let mut limited = std::process::Command::new("sh");
    let output = limited
        .args(["-c", script, env!("CARGO_BIN_EXE_flipzuma")])
        .env_remove("FLIPZUMA_TABLES")
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
    assert!(folder.tables().names().is_empty());
    folder.run("build zuma --max-board 16").exits(0).says("resuming");
    let [resumed, whole] =
        [&folder, &reference].map(|it| fs::read(it.path().join("tables/zuma-16x5.fzt")).unwrap());
    assert!(resumed == whole);
}

#[test]
fn builds_share_a_folder_while_it_is_queried() {
    let folder = Folder::built("zuma --max-board 15");
    let (place, opened_before) = (folder.path().join("tables"), folder.tables());
    let good = fs::read(place.join("zuma-15x5.fzt")).unwrap();
    let positions = common::sample::wins(&opened_before, 50, 0);
    let commands = ["15 --force", "15 --force --threads 3 --memory 64M", "15 --force", "14", "14"];
    let mut builds = commands
        .map(|it| folder.command(&format!("build zuma --quiet --max-board {it}")).spawn().unwrap());
    while builds.iter_mut().any(|build| build.try_wait().unwrap().is_none()) {
        let answers = folder.tables().zuma().solver(ZumaSolver::Table).answers(&positions).unwrap();
        assert!(answers.iter().all(|answer| answer.outcome.win()));
    }
    assert!(builds.iter_mut().all(|build| build.wait().unwrap().success()));
    assert!(
        opened_before.zuma().answers(&positions).unwrap().iter().all(|answer| answer.outcome.win())
    );
    assert_eq!(file_names(&place), ["zuma-14x5.fzt", "zuma-15x5.fzt"]);
    assert!(fs::read(place.join("zuma-15x5.fzt")).unwrap() == good);
}

fn zuma(max_board: usize) -> TableName {
    TableName::Zuma(Limits::new(max_board, 5).unwrap())
}

fn pool_of(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn builds_run_inside_a_parallel_iterator() {
    let names = [zuma(12), zuma(12), TableName::Flip(30)].repeat(4);
    for memory in [40 << 20, 1 << 30] {
        let folder = Folder::empty();
        let builder = Builder::new(folder.path()).memory(memory).force(true);
        let build = |&name| builder.build(name).map(drop);
        pool_of(3).install(|| names.par_iter().try_for_each(build)).unwrap();
        assert_eq!(file_names(folder.path()), ["flip-30.fzt", "zuma-12x5.fzt"]);
    }
}

#[test]
fn a_build_has_as_many_threads_as_the_current_pool() {
    let (folder, threads) = (Folder::empty(), std::sync::OnceLock::new());
    let note = |_| _ = threads.get_or_init(rayon::current_num_threads);
    let builder = Builder::new(folder.path()).monitor(Monitor::default().on_progress(&note));
    pool_of(5).install(|| builder.build(zuma(10))).unwrap();
    assert_eq!(threads.get(), Some(&5));
}

#[test]
fn a_refused_rename_keeps_the_finished_table() {
    for name in [zuma(12), TableName::Flip(30)] {
        let (folder, reference) = (Folder::empty(), Folder::empty());
        let good = fs::read(Builder::new(reference.path()).build(name).unwrap()).unwrap();
        let path = folder.path().join(name.file_name());
        // No system renames a file over a folder.
        fs::create_dir(&path).unwrap();
        let builder = Builder::new(folder.path()).force(true);
        let refusal = builder.build(name).unwrap_err().to_string();
        assert!(refusal.contains("build it again"), "{refusal}");
        fs::remove_dir(&path).unwrap();
        // With no memory to build in, it can only publish.
        builder.memory(0).build(name).unwrap();
        assert!(fs::read(&path).unwrap() == good);
        assert_eq!(file_names(folder.path()), [name.file_name()]);
    }
}

#[test]
fn a_cancelled_build_resumes_to_the_same_bytes() {
    for name in [zuma(13), TableName::Flip(40), TableName::Misere(130)] {
        let (folder, reference, cancel) = (Folder::empty(), Folder::empty(), Cancel::new());
        let halt = |done: f64| _ = (done > 0.5).then(|| cancel.cancel());
        let builder = Builder::new(folder.path())
            .monitor(Monitor::default().on_progress(&halt).cancel_on(&cancel));
        assert!(matches!(builder.build(name), Err(Error::Cancelled)));
        assert!(!folder.path().join(name.file_name()).exists());

        let kept = std::sync::OnceLock::new();
        let note = |stage| {
            if let Stage::Started { resumed, .. } = stage {
                kept.get_or_init(|| resumed);
            }
        };
        let builder = Builder::new(folder.path()).monitor(Monitor::default().on_stage(&note));
        let [resumed, whole] = [builder, Builder::new(reference.path())]
            .map(|it| fs::read(it.build(name).unwrap()).unwrap());
        assert!(resumed == whole && kept.get() > Some(&0));
    }
}

#[test]
fn a_build_is_cancelled_while_it_waits_for_another() {
    let (folder, cancel) = (Folder::empty(), Cancel::new());
    let give_up = |stage| {
        assert_eq!(stage, Stage::Waiting);
        cancel.cancel();
    };
    let second = Builder::new(folder.path())
        .monitor(Monitor::default().on_stage(&give_up).cancel_on(&cancel));
    let compete = |stage| {
        if let Stage::Started { .. } = stage {
            assert!(matches!(second.build(zuma(8)), Err(Error::Cancelled)));
        }
    };
    let first = Builder::new(folder.path()).monitor(Monitor::default().on_stage(&compete));
    first.build(zuma(8)).unwrap();
    assert!(cancel.is_cancelled());
}

#[test]
fn misere_outcomes_are_left_out_of_a_small_build_unless_they_are_asked_for() {
    let names = |folder: &Folder| file_names(&folder.path().join("tables"));
    assert_eq!(names(&Folder::built("flip --max-len 30")), ["flip-30.fzt"]);
    let folder = Folder::empty();
    folder.run("build flip --memory 40M").exits(0).says("left out");
    assert_eq!(names(&folder), ["flip-64.fzt"]);
    folder.run("build flip --memory 40M --max-misere 200").exits(2).says("does not fit");
    let [one, three] = [1, 3].map(|threads| {
        folder.run(&format!("build flip --max-len 1 --max-misere 150 --force --threads {threads}"));
        fs::read(folder.path().join("tables/misere-150.fzt")).unwrap()
    });
    assert!(one == three);
}
