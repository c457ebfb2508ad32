//! Asks of a vector of plans at once whether any of the plans so far stands for them.
//!
//! A plan is cut into *digits* of four bits: its singles, and for each colour its totals less the
//! runs of that colour. One plan stands for another if each of its digits allows the other's. For
//! eight plans and one digit, a table of 16 bytes says which of them allow each value, and one
//! byte shuffle looks up 16 plans in it.

use crate::support::simd::*;
use crate::zuma::Limits;
use crate::zuma::colour::{COLOURS, COUNT_BITS};
use crate::zuma::index::skeleton::{MAX_RUNS, Skeleton};
use crate::zuma::index::totals::Totals;
use crate::zuma::index::width::WIDE;
use fearless_simd::{u8x16, u8x64};

const DIGIT_BITS: u32 = 4;
const VALUES: usize = 1 << DIGIT_BITS;
const SINGLES_DIGITS: usize = MAX_RUNS.div_ceil(DIGIT_BITS) as usize;
const DIGITS: usize = SINGLES_DIGITS + COLOURS;
/// The tables of one digit that lie side by side in a vector.
const TABLES: usize = 4;
const PLANS_A_TABLE: usize = u8::BITS as usize;

// A colour's digit counts its pairs and its balls in hand. A plan that stands for others has a ball
// to spare. If its runs are so many that this could overflow, those between them leave too few balls.
const _: () = {
    let runs = VALUES - (Limits::MOST_IN_HAND - 1);
    assert!(Limits::MOST_TOGETHER < 2 * runs - 1 + VALUES);
};

/// For each value of a digit, all ones at the values that it allows.
type Allowed = [[u8; VALUES]; VALUES];

fn allowed(allows: impl Fn(usize, usize) -> bool) -> Allowed {
    std::array::from_fn(|own| std::array::from_fn(|other| u8::MAX * u8::from(allows(own, other))))
}

/// The tables of each digit, for as many plans as a vector has room for.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Batch([[[u8; VALUES]; TABLES]; DIGITS]);

/// Plans of one skeleton, held so as to find those that they stand for.
pub struct Dominators {
    allowed_singles: Allowed,
    allowed_totals: Allowed,
    /// The totals of one ball a run.
    least_totals: u32,
    batches: Vec<Batch>,
    len: usize,
}

/// Where a digit of the singles starts.
#[inline(always)]
fn singles_shift(digit: usize) -> u32 {
    DIGIT_BITS * digit as u32
}

/// Where a colour's digit starts in the totals.
#[inline(always)]
fn totals_shift(colour: usize) -> u32 {
    COUNT_BITS * colour as u32
}

/// The lowest digit of each lane, once for each table.
#[inline(always)]
fn low_digits<S: Simd>(words: Lanes<S>) -> u8x64<S> {
    let (low, high) = (words & (VALUES as u32 - 1)).split();
    let (low, high) = low.relaxed_narrow(high).split();
    u8x64::block_splat(low.relaxed_narrow(high))
}

impl Dominators {
    pub fn new() -> Self {
        Self {
            allowed_singles: allowed(|own, other| own & other == own),
            allowed_totals: allowed(|own, other| own <= other),
            least_totals: 0,
            batches: Vec::new(),
            len: 0,
        }
    }

    /// Forgets all plans, to take those of `skeleton`.
    #[inline(always)]
    pub fn start(&mut self, skeleton: &Skeleton) {
        self.least_totals =
            skeleton.sets.iter().rev().fold(0, |all, set| all << COUNT_BITS | set.count_ones());
        self.batches.clear();
        self.len = 0;
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, singles: u32, totals: u32) {
        let (table, bit) = (self.len / PLANS_A_TABLE, self.len % PLANS_A_TABLE);
        if table / TABLES == self.batches.len() {
            self.batches.push(Batch(Default::default()));
        }
        let (batch, bit) = (&mut self.batches[table / TABLES], u8x16::splat(simd, 1 << bit));
        let totals = totals - self.least_totals;
        for (digit, tables) in batch.0.iter_mut().enumerate() {
            let (allowed, value) = match digit.checked_sub(SINGLES_DIGITS) {
                None => (&self.allowed_singles, singles >> singles_shift(digit)),
                Some(colour) => (&self.allowed_totals, totals >> totals_shift(colour)),
            };
            let table = &mut tables[table % TABLES];
            let allowed = u8x16::from_slice(simd, &allowed[value as usize % VALUES]);
            (u8x16::from_slice(simd, table) | allowed & bit).store_slice(table);
        }
        self.len += 1;
    }

    /// The bits of the lanes that no plan so far stands for.
    #[inline(always)]
    pub fn needed<S: Simd, const W: usize>(&self, singles: Lanes<S>, totals: Lanes<S>) -> u64 {
        let (simd, totals) = (singles.simd, totals - self.least_totals);
        let mut digits = [u8x64::splat(simd, 0); DIGITS];
        let (of_singles, of_totals) = digits.split_at_mut(SINGLES_DIGITS);
        for (digit, values) in of_singles.iter_mut().enumerate() {
            *values = low_digits(singles >> singles_shift(digit));
        }
        for (colour, values) in of_totals.iter_mut().enumerate() {
            let mut count = totals >> totals_shift(colour);
            if W == WIDE {
                // A full hand of eight can take it to 16, which any digit allows as it does 15.
                count = (count & Totals::FIELD).min(VALUES as u32 - 1);
            }
            *values = low_digits(count);
        }
        let mut standing_for = u8x64::splat(simd, 0);
        for batch in &self.batches {
            let mut allowing = u8x64::splat(simd, u8::MAX);
            for (tables, &values) in batch.0.iter().zip(&digits) {
                let tables = u8x64::from_slice(simd, tables.as_flattened());
                allowing &= tables.swizzle_dyn_within_blocks(values);
            }
            standing_for |= allowing;
        }
        let (low, high) = standing_for.split();
        let (low, high) = (low | high).split();
        (low | high).simd_eq(0).to_bitmask()
    }
}
