//! The longest skeletons of each width, which fill the key and the plan. Only large tables have them,
//! and their singles past the 16th are stored in the group word.

use super::examples;
use super::lookup::{IndexedPage, LOST, LookupBatch};
use super::packed::{GROUP_PLANS, pack, unpack};
use super::page::Page;
use super::plan::{PackedHand, Plan};
use super::probe::Probe;
use super::skeleton::{Key, Skeleton, canonical};
use super::totals::Totals;
use super::width::{NARROW, WIDE};
use crate::support::random::SeededRng;
use crate::support::simd::{InstructionSet, LANES, vectorised};
use crate::zuma::colour::COLOURS;
use crate::zuma::symmetry::numbered_image;
use crate::zuma::{BitPosition, Limits};

fn key_of<const W: usize>(skeleton: &Skeleton) -> Key {
    canonical(skeleton.sets, skeleton.runs, Plan::<W>::WIDTH).0
}

/// In order of key. No symmetry keeps them, so a position has only one probe.
fn long_skeletons<const W: usize>(rng: &mut SeededRng) -> Vec<Skeleton> {
    let mut skeletons: Vec<_> = (0..20)
        .map(|it| examples::skeleton(rng, Plan::<W>::WIDTH.max_runs() - it % 3, COLOURS))
        .collect();
    skeletons.retain(|skeleton| skeleton.orbit() == 240);
    skeletons.sort_by_key(key_of::<W>);
    skeletons
}

fn long_page<const W: usize>(rng: &mut SeededRng) -> Page<W> {
    let mut page = Page::default();
    for skeleton in long_skeletons::<W>(rng) {
        let runs = skeleton.runs;
        let mut plans: Vec<_> = (0..200)
            .map(|_| examples::plan::<W>(rng, runs, 5, Plan::<W>::WIDTH.most_balls() as u32))
            .collect();
        plans.sort_by_key(|&plan| (plan.balls(runs), Totals::of(plan, &skeleton).0, plan));
        page.push(key_of::<W>(&skeleton), &plans);
    }
    page
}

fn words_of<const W: usize>(page: &Page<W>) -> Vec<u32> {
    pack(page, usize::MAX).remove(0).1
}

/// Checks lone lookups and a batch of them, on every instruction set.
fn assert_steps<const W: usize>(page: &Page<W>, cases: &[(BitPosition, u8)]) {
    let width = Plan::<W>::WIDTH;
    let page = IndexedPage::new(words_of(page), width).unwrap();
    for (name, instructions) in InstructionSet::available() {
        let (mut batch, mut together) = (LookupBatch::default(), vec![LOST; cases.len()]);
        for (place, (position, _)) in cases.iter().enumerate() {
            batch.push(page.view(), Probe::of(position, width), place);
        }
        vectorised!(instructions, simd => batch.run(simd, &mut together));
        for ((position, expected), together) in cases.iter().zip(together) {
            let probe = Probe::of(position, width);
            let alone = vectorised!(instructions, simd => page.view().steps(simd, &probe));
            assert_eq!([alone, together], [*expected; 2], "{name} {position}");
        }
    }
}

fn long_keys_are_as_the_format_says<const W: usize>() {
    let width = Plan::<W>::WIDTH;
    for skeleton in long_skeletons::<W>(&mut SeededRng::new(3)) {
        let (stride, top) = if W == NARROW { (17, 17) } else { (19, 64) };
        let [_, one, two, three, four] = skeleton.sets.map(u64::from);
        let planes = (one | three) + ((two | three) << stride) + (four << (2 * stride));
        let scrambled = planes.wrapping_mul(0x9E37_79B9_7F4A_7C15) % (1 << 56);
        let key = key_of::<W>(&skeleton);
        assert_eq!(key.0, (u64::from(top - skeleton.runs) << 56) + scrambled);
        assert_eq!(key.skeleton(), skeleton);
        assert!(key.is_canonical() && key.width() == width);
    }
}

fn long_plans_survive_packing<const W: usize>() {
    let width = Plan::<W>::WIDTH;
    let page = long_page::<W>(&mut SeededRng::new(4));
    assert!(page.is_sound(&(0..u64::MAX), Limits::new(width.most_balls() - 5, 5).unwrap()));
    assert_eq!(unpack(&words_of(&page)), Some(page));
}

fn every_image_of_a_long_position_has_the_same_probe<const W: usize>() {
    let width = Plan::<W>::WIDTH;
    let mut rng = SeededRng::new(5);
    for skeleton in long_skeletons::<W>(&mut rng) {
        let plan =
            examples::plan::<W>(&mut rng, skeleton.runs, 5, Plan::<W>::WIDTH.most_balls() as u32);
        let expected = Probe {
            key: key_of::<W>(&skeleton),
            singles: plan.singles(),
            totals: Totals::of(plan, &skeleton),
            length: plan.length(skeleton.runs),
        };
        let image = |number| numbered_image(&skeleton.position(plan), COLOURS, 5, number);
        for images in (0..240).map(image).collect::<Vec<_>>().chunks(LANES) {
            let probes = Probe::of_all(images, width);
            for (lane, image) in images.iter().enumerate() {
                assert_eq!([Probe::of(image, width), probes.get(lane)], [expected; 2], "{image}");
            }
        }
    }
}

fn a_board_of_too_many_runs_has_no_stored_key<const W: usize>() {
    let width = Plan::<W>::WIDTH;
    let position = BitPosition::parse(&"RYB".repeat(7)[..=width.max_runs() as usize], "R").unwrap();
    assert_eq!(Probe::of(&position, width).key, Key::first_of(width, 0));
}

fn long_lookups_are_as_the_format_says<const W: usize>() {
    let mut rng = SeededRng::new(6);
    let (page, mut cases) = (long_page::<W>(&mut rng), Vec::new());
    for (key, plans) in page.skeletons() {
        let (skeleton, runs) = (key.skeleton(), key.runs());
        let total = |plan: Plan<W>, colour| {
            skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour)
        };
        let others: Vec<_> = (0..100)
            .map(|_| examples::plan::<W>(&mut rng, runs, 5, Plan::<W>::WIDTH.most_balls() as u32))
            .collect();
        for &asked in plans.iter().chain(&others) {
            let fitting = plans.iter().filter(|&&plan| {
                plan.singles() & !asked.singles() == 0
                    && (0..COLOURS).all(|colour| total(plan, colour) <= total(asked, colour))
            });
            let steps = fitting.map(|plan| (plan.balls(runs) - asked.length(runs)) as u8).min();
            let image = numbered_image(&skeleton.position(asked), COLOURS, 5, rng.below(240));
            cases.push((image, steps.unwrap_or(LOST)));
        }
    }
    assert!(cases.iter().any(|&(_, steps)| steps == LOST));
    assert_steps(&page, &cases);
}

fn a_high_single_is_needed_only_by_plans_that_have_it<const W: usize>() {
    let skeleton = long_skeletons::<W>(&mut SeededRng::new(7))[0];
    assert_eq!(skeleton.runs, Plan::<W>::WIDTH.max_runs());
    for run in 16..skeleton.runs {
        // These two differ in one run alone, and have the same totals.
        let colour = skeleton.colour_at(run);
        let all_but_it = ((1 << skeleton.runs) - 1) ^ 1 << run;
        let pair = Plan::<W>::new(all_but_it, PackedHand(PackedHand::<W>::ball(colour)));
        let single = pair.loosened(run, colour);
        for (stored, on_pair) in [(pair, 1), (single, LOST)] {
            // More than one group holds, so that the count beside the bit is at its largest.
            let mut page = Page::default();
            page.push(key_of::<W>(&skeleton), &[stored; GROUP_PLANS + 1]);
            assert_steps(
                &page,
                &[(skeleton.position(pair), on_pair), (skeleton.position(single), 2)],
            );
            assert_eq!(unpack(&words_of(&page)), Some(page));
        }
    }
}

macro_rules! in_both_widths {
    ($($test:ident),*) => {
        mod in_both_widths {
            $(#[test]
            fn $test() {
                super::$test::<{ super::NARROW }>();
                super::$test::<{ super::WIDE }>();
            })*
        }
    };
}

in_both_widths!(
    long_keys_are_as_the_format_says,
    long_plans_survive_packing,
    every_image_of_a_long_position_has_the_same_probe,
    a_board_of_too_many_runs_has_no_stored_key,
    long_lookups_are_as_the_format_says,
    a_high_single_is_needed_only_by_plans_that_have_it
);
