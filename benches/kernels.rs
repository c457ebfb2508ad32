//! The kernels on each instruction set, lookups, and searches: `cargo bench --bench kernels`.

mod common;

use criterion::{Criterion, Throughput};
use flipzuma::hooks::Kernels;
use flipzuma::zuma::{Limits, Position};
use flipzuma::{Tablebase, ZumaSolver};
use std::hint::black_box;

fn kernels(criterion: &mut Criterion, wins: &[Position]) {
    let limits = Limits::new(16, 5).unwrap();
    let mut group = criterion.benchmark_group("kernels");
    for (name, kernels) in Kernels::available() {
        let plans = kernels.enumerate(limits, u64::MAX).unwrap();
        group.bench_function(format!("enumerate 16x5/{name}"), |it| {
            it.iter(|| kernels.enumerate(limits, u64::MAX))
        });
        group.bench_function(format!("census 16x5/{name}"), |it| {
            it.iter(|| kernels.census(&plans, limits))
        });
        group.bench_function(format!("1000 canonical forms/{name}"), |it| {
            it.iter(|| kernels.canonicalise(black_box(&wins[..1000])))
        });
    }
}

fn lookups(criterion: &mut Criterion, tables: &Tablebase, wins: &[Position]) {
    let (mut group, query) =
        (criterion.benchmark_group("lookups"), tables.zuma().solver(ZumaSolver::Table));
    group.throughput(Throughput::Elements(wins.len() as u64));
    group.bench_function("one at a time", |it| {
        it.iter(|| wins.iter().filter(|win| query.answer(win).unwrap().outcome.win()).count())
    });
    group.bench_function("batched", |it| it.iter(|| query.answers(wins)));
}

fn searches(criterion: &mut Criterion, tables: &Tablebase) {
    let (mut group, cases) = (criterion.benchmark_group("searches"), common::search_cases(tables));
    let texts: Vec<_> =
        cases.iter().map(|it| (it.board.to_string(), it.hand.to_string())).collect();
    group.throughput(Throughput::Elements(cases.len() as u64));
    group.bench_function("textbook", |it| {
        it.iter(|| {
            texts
                .iter()
                .map(|(board, hand)| common::textbook::find_min_step(board, hand))
                .sum::<i32>()
        })
    });
    group.bench_function("exact", |it| {
        it.iter(|| tables.zuma().solver(ZumaSolver::Search).answers(&cases))
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let tables = Tablebase::open(common::full_table()).unwrap();
    let wins = common::sample::wins(&tables, 1_000_000, 1);
    kernels(&mut criterion, &wins);
    lookups(&mut criterion, &tables, &wins);
    searches(&mut criterion, &tables);
    criterion.final_summary();
}
