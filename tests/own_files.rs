//! Commands that write into a folder replace their own files, and nobody else's.

use crate::common::Folder;
use std::collections::BTreeMap;
use std::fs;

const TABLES: &str = "--max-board 8 --max-hand 3 --max-len 12";
/// Each command, a file that it writes into `out`, and the same command with other output.
const WRITERS: [(&str, &str, &str); 3] = [
    ("report --out out", "README.md", "report --max-board 4 --max-hand 2 --out out"),
    ("suite zuma --cases 9 --out out", "case-01.in", "suite zuma --cases 2 --seed 5 --out out"),
    ("tasks plan --max-board 8 --work out", "Snakefile", "tasks plan --max-board 8 --work out"),
];

fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path().join("out")).unwrap().map(Result::unwrap);
    let file = |it: fs::DirEntry| (it.file_name().into_string().unwrap(), fs::read(it.path()));
    entries.map(file).map(|(name, bytes)| (name, bytes.unwrap_or_default())).collect()
}

fn put(folder: &Folder, name: &str) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, "mine").unwrap();
}

#[test]
fn a_file_that_the_user_wrote_or_edited_is_overwritten_only_by_force() {
    for (command, file, _) in WRITERS {
        let folder = Folder::built(TABLES);
        // The first time it is the user's own file, and the second time an edited one.
        for _ in 0..2 {
            put(&folder, &format!("out/{file}"));
            let before = files(&folder);
            folder.run(command).exits(2).says(file).says("--force");
            assert_eq!(files(&folder), before);
            folder.run(&format!("{command} --force")).exits(0);
            assert_ne!(files(&folder)[file], b"mine");
        }
    }
}

#[test]
fn a_second_run_leaves_nothing_of_the_first_and_all_of_the_users() {
    for (first, _, second) in WRITERS {
        let folder = Folder::built(TABLES);
        folder.run(second).exits(0);
        put(&folder, "out/notes.txt");
        let fresh = files(&folder);
        folder.run(first).exits(0);
        folder.run(second).exits(0);
        assert!(files(&folder) == fresh, "{second}");
    }
}

#[cfg(unix)]
#[test]
fn output_that_runs_out_of_room_leaves_the_old_output_whole() {
    let folder = Folder::built(TABLES);
    folder.run("suite zuma --cases 5 --out out").exits(0);
    let before = files(&folder);
    // Only the longest lists of boards pass this size, so most cases are written first.
    let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" suite flip --problem 293 --out out";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_flipzuma")]).current_dir(folder.path());
    assert_eq!(limited.output().unwrap().status.code(), Some(3));
    assert!(files(&folder) == before);
}

#[test]
fn a_build_leaves_alone_a_work_folder_that_it_did_not_make() {
    let folder = Folder::empty();
    put(&folder, "tables/zuma-18x5.fzt.work/files/draft");
    folder.run("tasks plan --max-board 18 --work tables/zuma-18x5.fzt.work-2").exits(0);
    folder.run("build zuma --max-board 18 --memory 45M").exits(0);
    let tables = folder.path().join("tables");
    assert_eq!(fs::read(tables.join("zuma-18x5.fzt.work/files/draft")).unwrap(), b"mine");
    assert!(tables.join("zuma-18x5.fzt.work-2/plan.json").exists());
    assert_eq!(fs::read_dir(tables).unwrap().count(), 3);
}

#[test]
fn a_plan_takes_no_file_of_the_users_for_a_mark_and_replaces_another_plan_only_by_force() {
    let folder = Folder::empty();
    put(&folder, "out/done/join");
    put(&folder, "out/files/joined.txt");
    folder.run("tasks plan --max-board 8 --work out").exits(2).says("join is in the way");
    folder.run("tasks plan --max-board 8 --work out --force").exits(0);
    folder.run("tasks run join --work out").exits(3).says("which is not done");
    folder.run("tasks plan --max-board 9 --work out").exits(2).says("holds other work");
    folder.run("tasks plan --max-board 9 --work out --force").exits(0);
    assert!(folder.path().join("out/files/joined.txt").exists());
}
