//! A page as it is stored: each skeleton's plans in groups with the same totals.
//!
//! A skeleton is its key, its number of groups, a word for each group, and then 16 bits of
//! singles for each plan. `docs/internals/format.md` has the bits.

use super::page::Page;
use super::plan::Plan;
use super::skeleton::Key;
use super::totals::Totals;
use super::width::Width;

/// The most plans in a group of any width: one vector of 16-bit lanes.
pub const GROUP_PLANS: usize = 32;
/// A skeleton's key and its number of groups.
pub const HEAD_WORDS: usize = 3;
/// The bits of its singles that are stored with a plan. The others are in its group.
const LOW_RUNS: u32 = u16::BITS;
const LOW_SINGLES: u32 = (1 << LOW_RUNS) - 1;

/// Totals, then the singles past the 16th, then the number of plans.
#[derive(Clone, Copy)]
pub struct Group(pub u32);

impl Group {
    /// The group, still without plans, for these totals and singles.
    #[inline(always)]
    pub fn new(totals: Totals, singles: u32) -> Self {
        Self(totals.0 | singles >> LOW_RUNS << Totals::BITS)
    }

    /// Where the number of plans starts.
    #[inline(always)]
    pub const fn count_shift(width: Width) -> u32 {
        Totals::BITS + width.max_runs() - LOW_RUNS
    }

    /// The bits that hold singles.
    #[inline(always)]
    pub const fn singles_mask(width: Width) -> u32 {
        (1 << Self::count_shift(width)) - (1 << Totals::BITS)
    }

    #[inline(always)]
    pub fn most_plans(width: Width) -> usize {
        GROUP_PLANS.min((u32::MAX >> Self::count_shift(width)) as usize)
    }

    #[inline(always)]
    pub fn totals(self) -> Totals {
        Totals(self.0 & ((1 << Totals::BITS) - 1))
    }

    #[inline(always)]
    fn high_singles(self, width: Width) -> u32 {
        (self.0 & Self::singles_mask(width)) >> Totals::BITS << LOW_RUNS
    }

    #[inline(always)]
    pub fn plans(self, width: Width) -> usize {
        (self.0 >> Self::count_shift(width)) as usize
    }
}

/// Where a skeleton's groups are among the words of a packed page. Its singles follow them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Groups {
    pub start: u32,
    pub count: u32,
}

/// Packs a page, and cuts it between skeletons each time that a piece reaches `enough` words.
/// Each piece comes with its first key.
#[inline(always)]
pub fn pack<const W: usize>(page: &Page<W>, enough: usize) -> Vec<(Key, Vec<u32>)> {
    let (mut pieces, mut kinds): (Vec<(Key, Vec<u32>)>, Vec<u32>) = Default::default();
    let width = Plan::<W>::WIDTH;
    for (key, plans) in page.skeletons() {
        let (first_key, mut words) =
            pieces.pop_if(|last| last.1.len() < enough).unwrap_or((key, Vec::new()));
        let skeleton = key.skeleton();
        kinds.resize(plans.len(), 0);
        for (kind, &plan) in kinds.iter_mut().zip(plans) {
            *kind = Group::new(Totals::of(plan, &skeleton), plan.singles()).0;
        }
        words.extend([key.0 as u32, (key.0 >> 32) as u32, 0]);
        let start = words.len();
        let groups = kinds
            .chunk_by(|one, next| one == next)
            .flat_map(|alike| alike.chunks(Group::most_plans(width)));
        words.extend(
            groups.map(|group| group[0] | (group.len() as u32) << Group::count_shift(width)),
        );
        words[start - 1] = (words.len() - start) as u32;
        let two = |plans: &[Plan<W>]| {
            plans
                .iter()
                .rev()
                .fold(0, |word: u32, plan| word << LOW_RUNS | plan.singles() & LOW_SINGLES)
        };
        words.extend(plans.chunks(2).map(two));
        pieces.push((first_key, words));
    }
    pieces
}

/// The skeletons of a packed page, if its counts fit its length.
#[inline(always)]
pub fn skeletons(words: &[u32], width: Width) -> Option<Vec<(Key, Groups)>> {
    let (mut skeletons, mut at) = (Vec::new(), 0);
    while at != words.len() {
        let (&[low, high, count], rest) = words.get(at..)?.split_first_chunk()?;
        let (mut plans, mut sound) = (0, count > 0);
        for &group in rest.get(..count as usize)? {
            plans += Group(group).plans(width);
            sound &= Group(group).plans(width).wrapping_sub(1) < Group::most_plans(width);
        }
        let groups = sound.then_some(Groups { start: (at + HEAD_WORDS) as u32, count })?;
        skeletons.push((Key(u64::from(high) << 32 | u64::from(low)), groups));
        at += HEAD_WORDS + count as usize + plans.div_ceil(2);
    }
    Some(skeletons)
}

/// The page that these words hold, if each of their plans has a hand that gives its totals.
#[inline(always)]
pub fn unpack<const W: usize>(words: &[u32]) -> Option<Page<W>> {
    let (mut page, mut plans, mut kinds, mut sound) =
        (Page::default(), Vec::new(), Vec::new(), true);
    let width = Plan::<W>::WIDTH;
    for (key, Groups { start, count }) in skeletons(words, width)? {
        let (groups, rest) = words[start as usize..].split_at(count as usize);
        kinds.clear();
        for &group in groups {
            kinds.extend(std::iter::repeat_n(Group(group), Group(group).plans(width)));
        }
        plans.clear();
        plans.extend(
            rest[..kinds.len().div_ceil(2)]
                .iter()
                .flat_map(|two| [Plan([two & LOW_SINGLES; W]), Plan([two >> LOW_RUNS; W])]),
        );
        plans.truncate(kinds.len());
        let skeleton = key.skeleton();
        for (plan, group) in plans.iter_mut().zip(&kinds) {
            *plan = group.totals().plan(plan.0[0] | group.high_singles(width), &skeleton);
            sound &= Totals::of(*plan, &skeleton) == group.totals();
        }
        page.push(key, &plans);
    }
    sound.then_some(page)
}
