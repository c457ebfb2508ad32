//! Damaged tables, interrupted builds, and the promise that old tables open.

use crate::common;

use crate::common::{Folder, seeded};
use flipzuma::zuma::{Limits, Position};
use flipzuma::{Error, FlipSolver, TableName, Tablebase, ZumaSolver, hooks};
use proptest::prelude::*;
use std::fs;
use std::path::Path;

fn file_names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn tables_of_every_released_format_open_whole() {
    let sample = "export zuma --win --sample 40 --seed 3 --format csv --tables";
    let samples = [2, 3].map(|version| {
        opens_whole(&fixtures(version));
        common::finish(Folder::empty().command(sample).arg(fixtures(version)), "").exits(0).stdout
    });
    assert!(samples[0] == samples[1] && samples[0].lines().count() == 41);
}

fn fixtures(version: u32) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{version}"))
}

fn opens_whole(fixtures: &Path) {
    let folder = Folder::empty();
    let checked =
        common::finish(folder.command("verify --deep --exhaustive --tables").arg(fixtures), "")
            .exits(0)
            .stdout;
    assert!(
        checked.contains("flip-20.fzt: ok") && checked.contains("zuma-10x3.fzt: ok"),
        "{checked}"
    );
    let tables = Tablebase::open(fixtures).unwrap();
    let zuma = tables
        .zuma()
        .solver(ZumaSolver::Table)
        .answer(&Position::parse("RRWWRRBBRR", "WB").unwrap());
    let flip = tables.flip().solver(FlipSolver::Table).answer(&"+".repeat(20).parse().unwrap());
    assert_eq!((zuma.unwrap().outcome.steps(), flip.unwrap().outcome.steps()), (Some(2), Some(9)));
}

/// If this fails, raise the format version, and keep the old fixtures beside the new.
#[test]
fn the_bytes_of_the_current_format_stay() {
    let (fixtures, folder) = (fixtures(3), Folder::empty());
    folder.run("build --max-len 20 --max-board 10 --max-hand 3").exits(0);
    let names = file_names(&fixtures);
    assert_eq!(names, ["flip-20.fzt", "zuma-10x3.fzt"]);
    for name in names {
        assert!(
            fs::read(fixtures.join(&name)).unwrap()
                == fs::read(folder.path().join("tables").join(&name)).unwrap()
        );
    }
}

#[test]
fn damage_gives_an_error_or_the_right_answer() {
    let folder = Folder::built("--max-board 11 --max-len 30");
    let (place, honest) = (folder.path().join("tables"), folder.tables());
    let positions = common::sample::wins(&honest, 300, 0);
    let boards: Vec<_> = (0..=30).map(|length| "+".repeat(length).parse().unwrap()).collect();
    let answers = |tables: &Tablebase| -> Vec<_> {
        let zuma = positions
            .iter()
            .map(|it| tables.zuma().answer(it).map(|it| (it.outcome, it.source.name())));
        zuma.chain(
            boards
                .iter()
                .map(|it| tables.flip().answer(it).map(|it| (it.outcome, it.source.name()))),
        )
        .collect()
    };
    let right: Vec<_> = answers(&honest).into_iter().map(Result::unwrap).collect();
    assert!(!positions.is_empty());
    assert_eq!(honest.names().len(), 2);
    for name in honest.names() {
        let path = place.join(name.file_name());
        let good = fs::read(&path).unwrap();
        let at = prop_oneof![0..good.len(), 0..12_usize, good.len() - 200..good.len()];
        let damage = |(kind, at, other, bit): (u8, usize, usize, u8)| {
            let mut bad = good.clone();
            match kind {
                0 | 1 => bad[at] ^= 1 << bit,
                2 => bad.truncate(at),
                3 => bad.insert(at, bit),
                4 => bad[at.min(other)..at.max(other)].fill(0xFF),
                _ => bad[at.min(other)..=at.max(other)].rotate_left(at.abs_diff(other) / 2),
            }
            prop_assume!(bad != good);
            fs::write(&path, bad).unwrap();
            let is_damage = |error: &Error| {
                matches!(error, Error::Damaged { .. } | Error::UnknownVersion { .. })
            };
            prop_assert!(hooks::read_table(&place, name).is_err_and(|error| is_damage(&error)));
            for (answer, right) in answers(&folder.tables()).iter().zip(&right) {
                prop_assert!(answer.as_ref().map_or_else(is_damage, |answer| answer == right));
            }
            Ok(())
        };
        seeded(200).run(&(0..6_u8, at.clone(), at, 0..8_u8), damage).unwrap();
        fs::write(&path, good).unwrap();
    }
}

#[test]
fn nonsense_under_valid_checksums_does_not_panic() {
    let folder = Folder::built("zuma --max-board 6");
    let (place, name) = (folder.path().join("tables"), TableName::Zuma(Limits::new(6, 5).unwrap()));
    let words = hooks::Kernels::available()[0]
        .1
        .enumerate(Limits::new(6, 5).unwrap(), u64::MAX)
        .unwrap()
        .words();
    let positions = common::sample::wins(&folder.tables(), 100, 0);
    assert!(!positions.is_empty());
    let refused = std::cell::Cell::new(0);
    let garble = |(at, bit): (usize, u32)| {
        let mut words = words.clone();
        words[at] ^= 1 << bit;
        hooks::write_table(
            &place,
            name,
            vec![(0, words.iter().flat_map(|it| it.to_le_bytes()).collect())],
        )
        .unwrap();
        let (tables, whole) = (folder.tables(), hooks::read_table(&place, name).is_ok());
        prop_assert!(tables.zuma().answers(&positions).is_ok() || !whole);
        refused.set(refused.get() + u32::from(!whole));
        Ok(())
    };
    seeded(300).run(&(0..words.len(), 0..32_u32), garble).unwrap();
    assert!(refused.get() > 150);
}

#[test]
fn messages_name_the_file_the_cause_and_the_repair() {
    let folder = Folder::built("--max-board 11 --max-len 30");
    let path = folder.path().join("tables/zuma-11x5.fzt");
    let good = fs::read(&path).unwrap();
    let with = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let other_game = fs::read(folder.path().join("tables/flip-30.fzt")).unwrap();
    for (bad, cause) in [
        (with(30, !good[30]), "block 0"),
        (with(8, 200), "format version 200"),
        (other_game, "another table"),
    ] {
        fs::write(&path, bad).unwrap();
        for command in ["verify", "analyze --max-board 11 --max-len 30"] {
            folder
                .run(command)
                .exits(3)
                .says("zuma-11x5.fzt")
                .says(cause)
                .says("build zuma --max-board 11 --max-hand 5 --force");
        }
        folder.run("build zuma --max-board 11 --max-hand 5 --force").exits(0);
        assert!(fs::read(&path).unwrap() == good);
    }
}

#[cfg(unix)]
#[test]
fn a_handle_verifies_the_file_that_has_the_name_now() {
    use flipzuma::{Monitor, analysis::Depth};
    let folder = Folder::built("zuma --max-board 8");
    let (tables, path) = (folder.tables(), folder.path().join("tables/zuma-8x5.fzt"));
    let verify = || tables.verify(tables.names()[0], Depth::Bytes, Monitor::default());
    verify().unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes[20] ^= 1;
    fs::write(path.with_extension("new"), bytes).unwrap();
    fs::rename(path.with_extension("new"), &path).unwrap();
    assert!(matches!(verify(), Err(Error::Damaged { .. })));
    fs::remove_file(path).unwrap();
    assert!(matches!(verify(), Err(Error::Missing { .. })));
}
