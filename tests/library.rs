//! What a long-running host needs of the public API.

use crate::common::{Folder, sample};
use flipzuma::analysis::{Depth, Filter};
use flipzuma::flip::Play;
use flipzuma::rows::Detail;
use flipzuma::zuma::{Limits, Position, Rule};
use flipzuma::{
    Builder, Cancel, Error, Limit, Mistake, Monitor, Scope, TableName, Tablebase, ZumaSolver,
};
use rayon::prelude::*;
use serde_json::{json, to_value};

fn position(board: &str, hand: &str) -> Position {
    Position::parse(board, hand).unwrap()
}

#[test]
fn a_table_is_read_from_bytes_and_checked_as_a_file_is() {
    let folder = Folder::built("zuma --max-board 10");
    let bytes = std::fs::read(folder.path().join("tables/zuma-10x5.fzt")).unwrap();
    let mut tables = Tablebase::empty();
    assert_eq!(tables.add(bytes.clone()).unwrap(), TableName::Zuma(Limits::new(10, 5).unwrap()));
    let answer = tables.zuma().answer(&position("RRWWRRBBRR", "WB")).unwrap();
    assert_eq!((answer.outcome.steps(), answer.source), (Some(2), ZumaSolver::Table));

    assert!(matches!(tables.add(bytes[..bytes.len() - 1].to_vec()), Err(Error::Damaged { .. })));
    let mut flipped = bytes;
    flipped[30] ^= 1;
    let name = tables.add(flipped).unwrap();
    assert_eq!(tables.names(), [name]);
    let verdict = tables.verify(name, Depth::Bytes, Monitor::default());
    assert!(matches!(verdict, Err(Error::Damaged { .. })), "{verdict:?}");
}

#[test]
fn a_table_answers_all_that_play_reaches_from_its_limits() {
    let (small, large) =
        (Folder::built("zuma --max-board 11"), Folder::built("zuma --max-board 15"));
    let (small, large) = (small.tables(), large.tables());
    for hand_size in 1..=4 {
        let length = 16 - hand_size;
        let filter = Filter::default().length(length..=length).hand_size(hand_size..=hand_size);
        for filter in [filter.win(true), filter.near_miss(true)] {
            let selection = large.select_zuma(&filter, Monitor::default()).unwrap();
            let positions: Vec<_> = selection.sample(200, 0).map(Result::unwrap).collect();
            assert_eq!(positions.len(), 200);
            let answers = |tables: &Tablebase| {
                tables.zuma().solver(ZumaSolver::Table).answers(&positions).unwrap()
            };
            assert_eq!(answers(&small), answers(&large));
        }
    }
}

#[test]
fn a_small_cache_evicts_and_changes_no_answer() {
    let folder = Folder::built("zuma --max-board 15");
    let (roomy, tight) = (folder.tables(), folder.tables());
    let wins = sample::wins(&roomy, 20_000, 0);
    let right = roomy.zuma().answers(&wins).unwrap();
    let size = roomy.cached_bytes() / 5;
    tight.set_cache_size(size);
    wins.par_chunks(500).zip(right.par_chunks(500)).for_each(|(wins, right)| {
        assert_eq!(tight.zuma().answers(wins).unwrap(), right);
        assert_eq!(tight.zuma().answer(&wins[0]).unwrap(), right[0]);
        assert!(tight.cached_bytes() <= size);
    });
    assert!(tight.cached_bytes() > size / 2);
}

#[test]
fn a_busy_table_is_held_whole_unless_a_block_is_damaged() {
    let folder = Folder::built("zuma --max-board 15");
    let (by_block, path) = (folder.tables(), folder.path().join("tables/zuma-15x5.fzt"));
    let mut bytes = std::fs::read(&path).unwrap();
    by_block.set_cache_size(bytes.len() as u64);
    let misses =
        by_block.select_zuma(&Filter::default().near_miss(true), Monitor::default()).unwrap();
    let mut positions = sample::wins(&by_block, 3000, 0);
    positions.extend(misses.sample(3000, 0).map(Result::unwrap));
    let right = by_block.zuma().answers(&positions).unwrap();

    let whole = folder.tables();
    assert_eq!(whole.zuma().answers(&positions).unwrap(), right);
    assert!(
        positions.iter().zip(&right).all(|(it, right)| whole.zuma().answer(it).unwrap() == *right)
    );
    whole.set_cache_size(0);
    assert!(whole.cached_bytes() > bytes.len() as u64 / 2);

    bytes[100] ^= 1;
    let mut damaged = Tablebase::empty();
    damaged.add(bytes).unwrap();
    let answered = positions
        .iter()
        .zip(&right)
        .filter_map(|(it, right)| Some((damaged.zuma().answer(it).ok()?, right)));
    assert!(
        (5000..6000)
            .contains(&answered.inspect(|(answer, right)| assert_eq!(answer, *right)).count())
    );
}

#[test]
fn a_budget_holds_for_a_whole_call() {
    let (tables, start) = (Tablebase::empty(), position("RRYGGYYRRYYGGYRR", "GGBBB"));
    let within = |budget| tables.zuma().budget(budget);
    let each_move_fits =
        |&budget: &u64| start.moves().iter().all(|next| within(budget).answer(&next.after).is_ok());
    let budget = (0..30).map(|power| 1 << power).find(each_move_fits).unwrap();
    assert_eq!(within(budget).moves(&start).unwrap_err().limit(), Some(Limit::Work));
    assert_eq!(within(1).line(&start).unwrap_err().limit(), Some(Limit::Work));
    assert_eq!(within(1000 * budget).moves(&start).unwrap(), tables.zuma().moves(&start).unwrap());

    let (misere, row) = (tables.flip().play(Play::Misere), "+".repeat(30).parse().unwrap());
    assert_eq!(misere.budget(100).line(&row).unwrap_err().limit(), Some(Limit::Work));
    assert!(misere.budget(1_000_000).line(&row).is_ok());
}

#[test]
fn searches_and_passes_over_a_table_can_be_cancelled() {
    let folder = Folder::built("zuma --max-board 14");
    let (tables, cancel) = (folder.tables(), Cancel::new());
    let stop = |_| cancel.cancel();
    let monitor = Monitor::default().on_progress(&stop).cancel_on(&cancel);
    let lost = tables.select_zuma(&Filter::default().win(false), monitor).unwrap();
    let errors = [
        tables.audit(Rule::OwnColour, Scope::default(), monitor).err(),
        tables.select_zuma(&Filter::default().win(true), monitor).err(),
        tables.verify(tables.names()[0], Depth::Exhaustive, monitor).err(),
        tables.verify(tables.names()[0], Depth::Bytes, monitor).err(),
        lost.list().cancel_on(&cancel).find_map(Result::err),
        tables.zuma().cancel_on(&cancel).moves(&position(&"RRYY".repeat(7), "RYRYBB")).err(),
        tables.flip().play(Play::Misere).cancel_on(&cancel).answer(&"++++".parse().unwrap()).err(),
    ];
    assert!(errors.iter().all(|it| matches!(it, Some(Error::Cancelled))), "{errors:?}");
}

#[test]
fn errors_are_data_and_name_no_flag() {
    let folder = Folder::empty();
    let too_large =
        Builder::new(folder.path()).memory(30 << 20).build(TableName::Zuma(Limits::DEFAULT));
    assert_eq!(too_large.unwrap_err().limit(), Some(Limit::Memory));
    assert_eq!(Position::parse(&"RY".repeat(101), "R").unwrap_err().limit(), Some(Limit::Size));
    let run = Position::parse("RRR", "R").unwrap_err();
    assert!(matches!(run, Error::BadInput { mistake: Some(Mistake::RunOfThree), .. }));
    let missing = Tablebase::empty().zuma_census(Scope::default()).unwrap_err();
    for error in [run, missing] {
        let message = error.to_string();
        assert!(
            !message.contains("--") && !message.contains("flipzuma") && error.limit().is_none()
        );
    }
}

#[test]
fn the_command_line_prints_the_serde_types() {
    let folder = Folder::built("--max-board 9 --max-len 8");
    let (tables, scope) = (folder.tables(), Scope::default());
    let detail = Detail::default().line(true).moves(true);
    let infos: Vec<_> = tables.names().into_iter().map(|it| tables.info(it).unwrap()).collect();
    for (command, rows) in [
        (
            "query zuma RRYRR YY --line --moves",
            json!([tables.zuma().row(&position("RRYRR", "YY"), detail).unwrap()]),
        ),
        (
            "query flip ++++ --line --moves",
            json!([tables.flip().row(&"++++".parse().unwrap(), detail).unwrap()]),
        ),
        ("stats zuma", json!(tables.zuma_census(scope).unwrap())),
        ("stats flip", json!(tables.flip_census(scope).unwrap())),
        (
            "audit own-colour",
            json!([tables.audit(Rule::OwnColour, scope, Monitor::default()).unwrap()]),
        ),
        ("info", json!(infos)),
    ] {
        assert_eq!(json!(folder.run(&format!("{command} --format jsonl")).exits(0).rows()), rows);
    }
    let start = position("RRY", "WB");
    assert_eq!(
        json!(tables.zuma().answer(&start).unwrap()),
        json!({"win": false, "steps": -1, "source": "table"})
    );
    assert_eq!(serde_json::from_value::<Position>(to_value(&start).unwrap()).unwrap(), start);
    assert!(serde_json::from_value::<Position>(json!({"board": "RRR", "hand": "R"})).is_err());
}
