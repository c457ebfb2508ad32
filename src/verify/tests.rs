//! Tables that are wrong, and whose checksums and census agree with the wrong entries.

use super::*;
use crate::flip::census::Census as FlipCensus;
use crate::flip::enumerate::add_weight;
use crate::flip::misere::outcomes::Outcomes;
use crate::format::{Block, Header, Writer};
use crate::tablebase::{Scope, flip::FlipTable};
use crate::zuma::census::{expand::Expander, hands::Hands};
use crate::zuma::index::{page::Page, plan::*, width::NARROW};
use crate::zuma::{Limits, Rule};
use crate::{Builder, Error, tablebase};
use std::sync::Arc;

use std::path::Path;

fn bytes(folder: &Path, name: TableName) -> Result<bool> {
    Ok(Tablebase::open(folder)?.verify(name, Depth::Bytes, Monitor::default())?.published)
}

fn values(folder: &Path, name: TableName) -> Result<Verification> {
    Tablebase::open(folder)?.verify(name, Depth::Exhaustive, Monitor::default())
}

fn flip_table(folder: &Path) -> Arc<FlipTable> {
    Arc::clone(Tablebase::open(folder).unwrap().flip_part(Scope::default()).unwrap().0)
}

fn rewrite(folder: &Path, name: TableName, all: impl IntoIterator<Item = Block>, header: &Header) {
    let mut writer =
        Writer::new(&name.path(folder), crate::support::lock::Turn::wait_for(&name.path(folder)))
            .unwrap();
    writer.resume(|_| false).unwrap();
    all.into_iter().for_each(|block| writer.append(&block).unwrap());
    writer.finish(header).unwrap();
}

/// Applies `tamper` to the plans of one skeleton after another, and counts the forgeries, each of
/// which must be caught. `tamper` says whether it changed anything.
fn forgeries_caught(tamper: impl Fn(&mut Vec<Plan<NARROW>>, u32) -> bool) -> usize {
    let (honest, forged) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let limits = Limits::new(8, 4).unwrap();
    let name = TableName::Zuma(limits);
    Builder::new(&honest).build(name).unwrap();
    values(honest.path(), name).unwrap();
    let tables = Tablebase::open(&honest).unwrap();
    let (table, _) = tables.zuma_part(Scope::default()).unwrap();
    let pages: Vec<Page<NARROW>> =
        (0..table.blocks()).map(|block| table.read(block).unwrap()).collect();
    let hands = Hands::<NARROW>::up_to(4);
    let mut caught = 0;
    for (victim, _) in pages.iter().flat_map(Page::skeletons) {
        let (mut page, mut changed) = (Page::default(), false);
        for (key, plans) in pages.iter().flat_map(Page::skeletons) {
            let mut plans = plans.to_vec();
            changed |= key == victim && tamper(&mut plans, key.runs());
            plans.sort_by_key(|&plan| (plan.balls(key.runs()), plan));
            if !plans.is_empty() {
                page.push(key, &plans);
            }
        }
        if changed {
            let mut expander = Expander::new(&hands, limits, table.instructions);
            let (blocks, contents) =
                crate::tablebase::writing::blocks(&page, limits, &mut expander, table.instructions)
                    .unwrap();
            rewrite(forged.path(), name, blocks, &contents.header(&name.header()));
            bytes(forged.path(), name).expect("the checksums are valid");
            let verdict = values(forged.path(), name);
            assert!(matches!(verdict, Err(Error::Damaged { .. })), "{victim:?}: {verdict:?}");
            caught += 1;
        }
    }
    caught
}

#[test]
fn a_dropped_entry_is_caught() {
    let caught = forgeries_caught(|plans, _| {
        plans.remove(plans.len() / 2);
        true
    });
    assert!(caught > 20, "{caught}");
}

#[test]
fn an_audit_notices_a_table_that_lacks_the_last_skeleton_of_a_unit() {
    let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::new(6, 3).unwrap());
    let name = TableName::Zuma(limits);
    Builder::new(&folder).build(name).unwrap();
    let tables = Tablebase::open(&folder).unwrap();
    let (table, _) = tables.zuma_part(Scope::default()).unwrap();
    let hands = Hands::<NARROW>::up_to(3);
    let all_but_the_last = (0..table.blocks() - 1).flat_map(|block| {
        let mut expander = Expander::new(&hands, limits, table.instructions);
        crate::tablebase::writing::blocks(
            &table.read(block).unwrap(),
            limits,
            &mut expander,
            table.instructions,
        )
        .unwrap()
        .0
    });
    let blocks: Vec<Block> = all_but_the_last.collect();
    rewrite(folder.path(), name, blocks, &table.file.reader.header);
    let forged = Tablebase::open(&folder).unwrap();
    let error = forged.audit(Rule::OwnColour, Scope::default(), Monitor::default()).unwrap_err();
    assert!(error.to_string().contains("lacks the winnable boards"), "{error}");
}

#[test]
fn an_added_entry_is_caught() {
    // One ball never clears a board of singles.
    let caught = forgeries_caught(|plans, runs| {
        plans.push(Plan::new((1 << runs) - 1, PackedHand(1)));
        true
    });
    assert!(caught > 20, "{caught}");
}

#[test]
fn a_wrong_step_count_is_caught() {
    let one_more = forgeries_caught(|plans, runs| {
        let roomy = plans.iter_mut().find(|plan| plan.steps() < 4 && plan.balls(runs) < 12);
        roomy.map(|plan| plan.0[0] += PackedHand::<NARROW>::ball(4)).is_some()
    });
    let one_fewer = forgeries_caught(|plans, _| {
        let long = plans.iter_mut().find(|plan| plan.steps() > 1 && plan.hand().count(0) > 0);
        long.map(|plan| plan.0[0] -= PackedHand::<NARROW>::ball(0)).is_some()
    });
    assert!(one_more > 5 && one_fewer > 5, "{one_more} {one_fewer}");
}

#[test]
fn a_blocks_wrong_counts_are_caught_by_the_proof_and_by_a_sample() {
    let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::new(6, 3).unwrap());
    let (name, hands) = (TableName::Zuma(limits), Hands::<NARROW>::up_to(3));
    Builder::new(&folder).build(name).unwrap();
    let tables = Tablebase::open(&folder).unwrap();
    let (table, _) = tables.zuma_part(Scope::default()).unwrap();
    let mut expander = Expander::new(&hands, limits, table.instructions);
    let forged = table.block_counts().unwrap().unwrap().into_iter().enumerate().map(
        |(block, mut counts)| {
            counts.0[1] += 1;
            let page = table.read(block).unwrap();
            let mut blocks =
                crate::tablebase::writing::blocks(&page, limits, &mut expander, table.instructions)
                    .unwrap()
                    .0;
            blocks.remove(0).with_summary(crate::format::Summary::new(&counts.0))
        },
    );
    rewrite(folder.path(), name, forged.collect::<Vec<_>>(), &table.file.reader.header);
    assert!(values(folder.path(), name).unwrap_err().to_string().contains("census"));
    let wins = crate::analysis::Filter::default().win(true);
    let wins = Tablebase::open(&folder).unwrap().select_zuma(&wins, Monitor::default()).unwrap();
    assert!(wins.list().any(|it| matches!(it, Err(Error::Damaged { .. }))));
}

#[test]
fn an_interrupted_proof_resumes_on_the_same_bytes_only() {
    let (folder, name) =
        (tempfile::tempdir().unwrap(), TableName::Zuma(Limits::new(14, 5).unwrap()));
    Builder::new(&folder).build(name).unwrap();
    let (tables, cache) = (Tablebase::open(&folder).unwrap(), tempfile::tempdir().unwrap());
    let (table, _) = tables.zuma_part(Scope::default()).unwrap();
    let prove =
        |monitor: Monitor<'_>| zuma::check(table, Depth::Exhaustive, Some(cache.path()), monitor);
    let bookmark = cache.path().join(table.file.sha256().unwrap());
    let interrupt = || {
        let cancel = crate::Cancel::new();
        let stop = |_| cancel.cancel();
        let monitor = Monitor::default().on_progress(&stop).cancel_on(&cancel);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        assert!(matches!(pool.install(|| prove(monitor)), Err(Error::Cancelled)));
        std::fs::read_to_string(&bookmark).unwrap()
    };
    let place = interrupt();
    let (checks, resumed) = prove(Monitor::default()).unwrap();
    assert!(resumed > 0 && checks.iter().all(|it| it.checked == it.entries) && !bookmark.exists());
    // A place that comes with the table counts for nothing.
    std::fs::write(folder.path().join("zuma-14x5.fzt.proof"), &place).unwrap();
    assert_eq!(values(folder.path(), name).unwrap().resumed, 0);
    std::fs::write(&bookmark, format!("9{place}")).unwrap();
    assert_eq!(interrupt(), place);
    // A well sealed place that claims blocks without their entries.
    let words: Vec<&str> = place.split(' ').collect();
    let claim = format!("2 0 {} {}", words[2], words[3]);
    let seal = xxhash_rust::xxh3::xxh3_64(claim.as_bytes());
    std::fs::write(&bookmark, format!("{claim} {seal:016x}\n")).unwrap();
    assert_eq!(interrupt(), place);
}

#[test]
fn a_wrong_flip_entry_or_census_is_caught() {
    let (folder, name) = (tempfile::tempdir().unwrap(), TableName::Flip(20));
    Builder::new(&folder).build(name).unwrap();
    values(folder.path(), name).unwrap();
    let table = flip_table(folder.path());
    let (honest, header) = (table.entries().unwrap(), table.file.reader.header.clone());
    for (rank, play, change) in [(0, 1, 128), (40, 0, 2), (honest.len() - 1, 1, 2)] {
        let (mut entries, mut census) = (honest.clone(), FlipCensus::new());
        entries[rank].0[play] ^= change;
        (0..=21).for_each(|weight| add_weight(&mut census, &table.ranking, weight, &entries, 20));
        let header = Header { census: tablebase::flip::census_rows(&census), ..header.clone() };
        rewrite(folder.path(), name, crate::builder::flip::blocks(0, &entries), &header);
        bytes(folder.path(), name).unwrap();
        let error = values(folder.path(), name).unwrap_err().to_string();
        assert!(error.contains("does not follow"), "{error}");
    }
    let mut miscounted = header;
    miscounted.census[7].count += 1;
    rewrite(folder.path(), name, crate::builder::flip::blocks(0, &honest), &miscounted);
    assert!(values(folder.path(), name).unwrap_err().to_string().contains("census"));
}

#[test]
fn a_default_table_must_match_its_published_checksum() {
    let (folder, name) = (tempfile::tempdir().unwrap(), TableName::Flip(64));
    Builder::new(&folder).build(name).unwrap();
    assert!(bytes(folder.path(), name).unwrap());
    let table = flip_table(folder.path());
    let mut entries = table.entries().unwrap();
    entries[1000].0[0] ^= 2;
    rewrite(
        folder.path(),
        name,
        crate::builder::flip::blocks(0, &entries),
        &table.file.reader.header,
    );
    assert!(bytes(folder.path(), name).unwrap_err().to_string().contains("published"));
}

#[test]
fn the_equalities_hold_on_every_class_of_the_default_table() {
    let folder = tempfile::tempdir().unwrap();
    Builder::new(&folder).build(TableName::Flip(64)).unwrap();
    let table = flip_table(folder.path());
    let mut entries = table.entries().unwrap();
    flip::check_equalities(&table, &entries, Monitor::default()).unwrap();
    entries[500_000].0[1] ^= 128;
    assert!(flip::check_equalities(&table, &entries, Monitor::default()).is_err());
}

#[test]
fn a_wrong_misere_outcome_is_caught() {
    let (folder, name) = (tempfile::tempdir().unwrap(), TableName::Misere(100));
    Builder::new(&folder).build(name).unwrap();
    assert_eq!(values(folder.path(), name).unwrap().checks[1].checked, 14_530);
    let tables = Tablebase::open(&folder).unwrap();
    let header = &tables.table(name).unwrap().file().reader.header;
    let honest = Outcomes::compute(100, Monitor::default()).unwrap().codes;
    let complaint = |codes: Vec<u8>| {
        rewrite(folder.path(), name, [Block::new(0, codes)], header);
        values(folder.path(), name).unwrap_err().to_string()
    };
    for rank in [0, 700, honest.len() - 1] {
        let mut swapped = honest.clone();
        swapped.swap(rank, honest.iter().rposition(|&code| code != honest[rank]).unwrap());
        assert!(complaint(swapped).contains("do not follow"));
    }
    assert!(complaint([&[1], &honest[1..]].concat()).contains("census"));
    assert!(complaint([&[200], &honest[1..]].concat()).contains("malformed"));
    assert!(complaint(honest[1..].to_vec()).contains("malformed"));
}
