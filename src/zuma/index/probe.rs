//! A literal position in the terms of its canonical skeleton.

use super::skeleton::{Key, canonical};
use super::totals::Totals;
use super::width::Width;
use crate::support::simd::LANES;
use crate::zuma::colour::{COLOURS, COUNT_BITS};
use crate::zuma::{BitBoard, BitPosition, Limits};

// A plane of the board fits a word.
const _: () = assert!(Limits::MOST_TOGETHER <= u32::BITS as usize);
// `% u32::BITS` leaves the shift to the total of any colour as it is.
const _: () = assert!(COUNT_BITS * (COLOURS as u32 - 1) < u32::BITS);

/// What a lookup needs to know of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// For a board that is empty or has too many runs, one that no table holds.
    pub key: Key,
    pub singles: u32,
    pub totals: Totals,
    pub length: u32,
}

/// Moves the bits that `kept` marks down to the bottom of each word, in order. Where `pext` does
/// this for one word, this does it for a vector of them: see Hacker's Delight, "compress".
#[inline(always)]
fn compress<const N: usize>(mut words: [u32; N], mut kept: u32) -> [u32; N] {
    let mut gaps_below = !kept << 1;
    for word in &mut words {
        *word &= kept;
    }
    for round in 0..u32::BITS.ilog2() {
        let mut odd = gaps_below;
        for shift in [1, 2, 4, 8, 16] {
            odd ^= odd << shift;
        }
        let moving = odd & kept;
        kept = kept ^ moving | moving >> (1 << round);
        for word in &mut words {
            *word = *word & !moving | (*word & moving) >> (1 << round);
        }
        gaps_below &= !odd;
    }
    words
}

/// A position as four words: the board's planes, and the hand in the form of totals.
#[inline(always)]
fn words_of(position: &BitPosition) -> [u32; 4] {
    let [low, middle, high] = position.board.planes().map(|plane| plane as u32);
    [low, middle, high, position.hand.packed_counts()]
}

impl Probe {
    /// The position has no more balls in play than the width allows.
    #[inline(always)]
    pub fn of(position: &BitPosition, width: Width) -> Self {
        Self::of_words(words_of(position), width)
    }

    /// The probes of up to a vector of positions, made side by side.
    #[inline(always)]
    pub fn of_all(positions: &[BitPosition], width: Width) -> Probes {
        let mut words = [[0; LANES]; 4];
        for (lane, position) in positions.iter().enumerate().take(LANES) {
            for (column, word) in words.iter_mut().zip(words_of(position)) {
                column[lane] = word;
            }
        }
        let (mut probes, [low, middle, high, hands]) =
            (Probes::default(), std::hint::black_box(&words));
        for lane in 0..LANES {
            let probe = Self::of_words([low[lane], middle[lane], high[lane], hands[lane]], width);
            (probes.keys[lane], probes.singles[lane]) = (probe.key, probe.singles);
            (probes.totals[lane], probes.lengths[lane]) = (probe.totals, probe.length);
        }
        probes
    }

    /// It has no branches, so that a loop over it turns into vector code.
    #[inline(always)]
    fn of_words([low, middle, high, hand]: [u32; 4], width: Width) -> Self {
        let occupied = low | middle | high;
        let ends_run = (low ^ low >> 1 | middle ^ middle >> 1 | high ^ high >> 1) & occupied;
        let [low_runs, middle_runs, high_runs, singles] =
            compress([low, middle, high, ends_run << 1 | 1], ends_run);
        let (runs, max_runs) = (ends_run.count_ones(), width.max_runs());
        let (key, symmetry) = canonical(
            BitBoard::places_in([low_runs, middle_runs, high_runs]),
            runs.min(max_runs),
            width,
        );

        let (places, mut as_written, mut totals) =
            (BitBoard::places_in([low, middle, high]), hand, 0);
        for (colour, places) in places.into_iter().enumerate() {
            as_written += places.count_ones() << (COUNT_BITS * colour as u32);
        }
        for colour in 0..COLOURS {
            totals |= (as_written >> (COUNT_BITS * symmetry.old_colour(colour) as u32 % u32::BITS)
                & Totals::FIELD)
                << (COUNT_BITS * colour as u32);
        }
        Self {
            key: if runs.wrapping_sub(1) < max_runs { key } else { Key::first_of(width, 0) },
            singles: symmetry.apply_to_runs(singles, runs.min(max_runs)),
            totals: Totals(totals),
            length: occupied.count_ones(),
        }
    }
}

/// A vector of probes, one array a field.
#[derive(Clone, Copy, Default)]
pub struct Probes {
    pub keys: [Key; LANES],
    singles: [u32; LANES],
    totals: [Totals; LANES],
    lengths: [u32; LANES],
}

impl Probes {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Probe {
        Probe {
            key: self.keys[lane],
            singles: self.singles[lane],
            totals: self.totals[lane],
            length: self.lengths[lane],
        }
    }
}
