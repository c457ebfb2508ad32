//! Skeletons of 16 and 17 runs, which fill the key and the plan. Only tables of 27 balls or more
//! have them, and bit 16 of their singles is stored in the group word.

use super::examples;
use super::lookup::{IndexedPage, LOST, LookupBatch};
use super::packed::{GROUP_PLANS, pack, unpack};
use super::page::Page;
use super::plan::{PackedHand, Plan};
use super::probe::Probe;
use super::skeleton::{Key, Skeleton, canonical};
use super::totals::Totals;
use crate::random::SeededRng;
use crate::simd::{InstructionSet, LANES, vectorised};
use crate::zuma::colour::COLOURS;
use crate::zuma::symmetry::numbered_image;
use crate::zuma::{Limits, Position};

fn key_of(skeleton: &Skeleton) -> Key {
    canonical(skeleton.sets, skeleton.runs).0
}

/// In order of key. No symmetry keeps them, so a position has only one probe.
fn long_skeletons(rng: &mut SeededRng) -> Vec<Skeleton> {
    let mut skeletons: Vec<_> =
        (0..20).map(|it| examples::skeleton(rng, 16 + it % 2, COLOURS)).collect();
    skeletons.retain(|skeleton| skeleton.orbit() == 240);
    skeletons.sort_by_key(key_of);
    skeletons
}

fn long_page(rng: &mut SeededRng) -> Page {
    let mut page = Page::default();
    for skeleton in long_skeletons(rng) {
        let runs = skeleton.runs;
        let mut plans: Vec<_> = (0..200).map(|_| examples::plan(rng, runs, 5, 29)).collect();
        plans.sort_by_key(|&plan| (plan.balls(runs), Totals::of(plan, &skeleton).0, plan));
        page.push(key_of(&skeleton), &plans);
    }
    page
}

fn words_of(page: &Page) -> Vec<u32> {
    pack(page, usize::MAX).remove(0).1
}

/// Checks lone lookups and a batch of them, on every instruction set.
fn assert_steps(page: &Page, cases: &[(Position, u8)]) {
    let page = IndexedPage::new(words_of(page)).unwrap();
    for (name, instructions) in InstructionSet::available() {
        let (mut batch, mut together) = (LookupBatch::default(), vec![LOST; cases.len()]);
        for (place, (position, _)) in cases.iter().enumerate() {
            batch.push(page.view(), Probe::of(position), place);
        }
        vectorised!(instructions, simd => batch.run(simd, &mut together));
        for ((position, expected), together) in cases.iter().zip(together) {
            let probe = Probe::of(position);
            let alone = vectorised!(instructions, simd => page.view().steps(simd, &probe));
            assert_eq!([alone, together], [*expected; 2], "{name} {position}");
        }
    }
}

#[test]
fn long_keys_are_as_the_format_says() {
    for skeleton in long_skeletons(&mut SeededRng::new(3)) {
        let [_, one, two, three, four] = skeleton.sets.map(u64::from);
        let planes = (one | three) + ((two | three) << 17) + (four << 34);
        let scrambled = planes.wrapping_mul(0x9E37_79B9_7F4A_7C15) % (1 << 56);
        let key = key_of(&skeleton);
        assert_eq!(key.0, (u64::from(17 - skeleton.runs) << 56) + scrambled);
        assert_eq!(key.skeleton(), skeleton);
        assert!(key.is_canonical());
    }
}

#[test]
fn long_plans_survive_packing() {
    let page = long_page(&mut SeededRng::new(4));
    assert!(page.is_sound(&(0..u64::MAX), Limits::new(24, 5).unwrap()));
    assert_eq!(unpack(&words_of(&page)), Some(page));
}

#[test]
fn every_image_of_a_long_position_has_the_same_probe() {
    let mut rng = SeededRng::new(5);
    for skeleton in long_skeletons(&mut rng) {
        let plan = examples::plan(&mut rng, skeleton.runs, 5, 29);
        let expected = Probe {
            key: key_of(&skeleton),
            singles: plan.singles(),
            totals: Totals::of(plan, &skeleton),
            length: plan.length(skeleton.runs),
        };
        let image = |number| numbered_image(&skeleton.position(plan), COLOURS, 5, number);
        for images in (0..240).map(image).collect::<Vec<_>>().chunks(LANES) {
            let probes = Probe::of_all(images);
            for (lane, image) in images.iter().enumerate() {
                assert_eq!([Probe::of(image), probes.get(lane)], [expected; 2], "{image}");
            }
        }
    }
}

#[test]
fn a_board_of_18_runs_has_no_stored_key() {
    let position = Position::parse(&"RYB".repeat(6), "R").unwrap();
    assert_eq!(Probe::of(&position).key, Key::first_of(0));
}

#[test]
fn long_lookups_are_as_the_format_says() {
    let mut rng = SeededRng::new(6);
    let (page, mut cases) = (long_page(&mut rng), Vec::new());
    for (key, plans) in page.skeletons() {
        let (skeleton, runs) = (key.skeleton(), key.runs());
        let total = |plan: Plan, colour| {
            skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour)
        };
        let others: Vec<_> = (0..100).map(|_| examples::plan(&mut rng, runs, 5, 29)).collect();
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

#[test]
fn the_17th_single_is_needed_only_by_plans_that_have_it() {
    let skeleton = long_skeletons(&mut SeededRng::new(7))[0];
    assert_eq!(skeleton.runs, 17);
    // These two differ in the leftmost run alone, and have the same totals.
    let ball = PackedHand::ball(skeleton.colour_at(16));
    let (pair, single) =
        (Plan::new(0xFFFF, PackedHand(ball)), Plan::new(0x1_FFFF, PackedHand(2 * ball)));
    for (stored, on_pair) in [(pair, 1), (single, LOST)] {
        // More than one group holds, so that the count beside the bit is at its largest.
        let mut page = Page::default();
        page.push(key_of(&skeleton), &[stored; GROUP_PLANS + 1]);
        assert_steps(&page, &[(skeleton.position(pair), on_pair), (skeleton.position(single), 2)]);
        assert_eq!(unpack(&words_of(&page)), Some(page));
    }
}
