//! Writers that overlap, in the orders that processes could take.

use super::*;
use crate::support::lock::{FIXED_ANSWER, Locking};

fn block(key: u8) -> Block {
    Block::new(key.into(), vec![key; 100])
}

/// A writer that has resumed, and the units that it found.
fn start(path: &Path) -> (Writer, u64) {
    let mut writer = Writer::new(path, Turn::take(path).unwrap()).unwrap();
    let units = writer.resume(|_| true).unwrap().units;
    (writer, units)
}

fn write(writer: &mut Writer, units: Range<u8>) {
    for unit in units {
        writer.append(&block(unit)).unwrap();
        let units = u64::from(unit) + 1;
        writer.checkpoint(Checkpoint { units, header: Header::default() }).unwrap();
    }
}

/// A folder, and the path and bytes of the table of three units in it.
fn good_table() -> (tempfile::TempDir, PathBuf, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.fzt");
    let (mut writer, _) = start(&path);
    write(&mut writer, 0..3);
    writer.finish(&Header::default()).unwrap();
    let bytes = fs::read(&path).unwrap();
    (folder, path, bytes)
}

fn files_in(folder: &tempfile::TempDir) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn a_changed_block_is_not_recalled() {
    let (_folder, path, _) = good_table();
    let (mut writer, _) = start(&path);
    write(&mut writer, 0..1);
    assert_eq!(writer.recall::<u8>(0..1).unwrap(), [[0; 100]]);
    writer.files.part.seek(SeekFrom::End(-1)).unwrap();
    writer.files.part.write_all(&[1]).unwrap();
    assert_eq!(writer.recall::<u8>(0..1).unwrap_err().kind(), io::ErrorKind::InvalidData);
}

#[cfg(unix)]
#[test]
fn a_writer_whose_files_were_deleted_leaves_the_next_one_alone() {
    let (folder, path, good) = good_table();
    let (mut first, _) = start(&path);
    write(&mut first, 0..3);
    files_in(&folder).iter().filter(|it| **it != path).for_each(|it| fs::remove_file(it).unwrap());
    let (mut second, _) = start(&path);
    let before = files_in(&folder);
    assert!(first.finish(&Header::default()).is_err());
    assert_eq!((files_in(&folder), fs::read(&path).unwrap()), (before, good.clone()));
    write(&mut second, 0..3);
    second.finish(&Header::default()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), good);
}

#[test]
fn without_locks_two_writers_both_finish() {
    FIXED_ANSWER.set(Some(Locking::Unsupported));
    let (folder, path, good) = good_table();
    let (mut first, _) = start(&path);
    write(&mut first, 0..2);
    let (mut second, resumed) = start(&path);
    assert_eq!(resumed, 2);
    for writer in [&mut first, &mut second] {
        write(writer, 2..3);
    }
    for writer in [second, first] {
        writer.finish(&Header::default()).unwrap();
        assert_eq!(fs::read(&path).unwrap(), good);
    }
    assert_eq!(files_in(&folder), [path]);
}

#[cfg(unix)]
#[test]
fn locks_that_exclude_nobody_do_not_harm_the_table() {
    FIXED_ANSWER.set(Some(Locking::Granted));
    let (folder, path, good) = good_table();
    let (mut first, _) = start(&path);
    write(&mut first, 0..1);
    let (mut second, resumed) = start(&path);
    assert_eq!(resumed, 1);
    write(&mut second, 1..3);
    second.finish(&Header::default()).unwrap();
    write(&mut first, 1..3);
    assert!(first.finish(&Header::default()).is_err());
    assert_eq!(fs::read(&path).unwrap(), good);
    assert_eq!(files_in(&folder), [path]);
}

#[test]
fn a_table_with_a_bare_name_has_a_folder_to_sync() {
    sync_folder(folder_of(Path::new("table.fzt"))).unwrap();
}
