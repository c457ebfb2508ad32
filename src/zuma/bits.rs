//! The engines' form of a position: a board of up to 62 balls in three machine words.
//!
//! A colour has a code of three bits, and each word, or *plane*, holds one bit of every ball's code.
//! So a few word operations find all pairs or all balls of a colour, or open a gap. Tables, searches
//! and proofs work in this form. Users see only [`Position`](super::Position), which has any size.

use super::Hand;
use super::colour::{COLOURS, Colour, Letters};
use std::fmt;
use std::ops::{BitAnd, Not, Range};

/// A row of balls with no three alike in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitBoard {
    /// Bit `i` of the three planes spells the colour code of ball `i`; 0 is no ball.
    planes: [u64; 3],
}

/// The lowest bit of each byte, and the factor that moves those eight bits into the top byte.
const BYTES: u64 = 0x0101_0101_0101_0101;
const GATHER: u64 = 0x0102_0408_1020_4080;

const fn below(bit: usize) -> u64 {
    (1 << bit) - 1
}

impl BitBoard {
    /// The board with no balls.
    pub const EMPTY: Self = Self { planes: [0; 3] };
    /// The most balls that it holds.
    pub const CAPACITY: usize = 62;
    /// The most that are read at one stroke.
    const LETTERS_AT_ONCE: usize = 32;

    /// The caller keeps runs of three out, or asks [`BitBoard::has_run_of_three`].
    pub fn from_balls(balls: impl IntoIterator<Item = Colour>) -> Self {
        let mut board = Self::EMPTY;
        for (index, ball) in balls.into_iter().enumerate() {
            board.paint(index, ball as u8 + 1);
        }
        board
    }

    /// An array's own `map` is a call in some builds, and would cost more than the work.
    #[inline(always)]
    fn with_each_plane(&self, change: impl Fn(u64) -> u64) -> Self {
        let [low, middle, high] = self.planes;
        Self { planes: [change(low), change(middle), change(high)] }
    }

    #[inline]
    fn paint(&mut self, index: usize, code: u8) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= u64::from(code >> bit & 1) << index;
        }
    }

    /// The number of balls.
    #[inline]
    pub fn len(&self) -> usize {
        (u64::BITS - self.occupied().leading_zeros()) as usize
    }

    /// Whether the board is cleared.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupied() == 0
    }

    /// The balls, left to right.
    pub fn balls(&self) -> impl DoubleEndedIterator<Item = Colour> + ExactSizeIterator + use<> {
        let board = *self;
        (0..self.len()).map(move |index| Colour::ALL[board.code(index) - 1])
    }

    #[inline]
    pub fn ball(&self, index: usize) -> Option<Colour> {
        (index < self.len()).then(|| Colour::ALL[self.code(index) - 1])
    }

    #[inline]
    fn code(&self, index: usize) -> usize {
        let [low, middle, high] = self.with_each_plane(|plane| plane >> index & 1).planes;
        (low | middle << 1 | high << 2) as usize
    }

    #[inline]
    fn occupied(&self) -> u64 {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub fn planes(&self) -> [u64; 3] {
        self.planes
    }

    /// For each colour, the bit set of the places that hold it.
    #[inline]
    pub fn places(&self) -> [u64; COLOURS] {
        Self::places_in(self.planes)
    }

    /// The same for planes of any width.
    #[inline(always)]
    pub fn places_in<T>([low, middle, high]: [T; 3]) -> [T; COLOURS]
    where
        T: Copy + BitAnd<Output = T> + Not<Output = T>,
    {
        [low & !middle & !high, middle & !low, low & middle, high & !low, high & low]
    }

    /// The board with colour `c` replaced by `colours[c]`.
    #[inline]
    pub fn painted(&self, colours: [Colour; COLOURS]) -> Self {
        let mut planes = [0; 3];
        for (places, new) in self.places().into_iter().zip(colours) {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= places & u64::from((new as u8 + 1) >> bit & 1).wrapping_neg();
            }
        }
        Self { planes }
    }

    #[inline]
    pub fn mirrored(&self) -> Self {
        let unused = self.occupied().leading_zeros() % u64::BITS;
        self.with_each_plane(|plane| plane.reverse_bits() >> unused)
    }

    /// The bit set of the balls whose right neighbour has their colour.
    #[inline]
    pub fn pairs(&self) -> u64 {
        let differs = self.planes.iter().fold(0, |differs, plane| differs | (plane ^ plane >> 1));
        self.occupied() & !differs
    }

    #[inline]
    pub fn has_run_of_three(&self) -> bool {
        self.pairs() & self.pairs() >> 1 != 0
    }

    /// The places of the leftmost run of three or more.
    #[inline]
    pub fn run_of_three(&self) -> Option<Range<usize>> {
        self.has_run_of_three().then(|| {
            let pairs = self.pairs();
            let start = (pairs & pairs >> 1).trailing_zeros() as usize;
            start..start + (pairs >> start).trailing_ones() as usize + 1
        })
    }

    /// The board after a ball goes into the gap that has `gap` balls to its left, and every run
    /// of three or more has vanished. `None` if there is no such gap, or no room past 62 balls.
    #[inline]
    pub fn insert(&self, gap: usize, colour: Colour) -> Option<Self> {
        if gap > self.len() || self.len() == Self::CAPACITY {
            return None;
        }
        let mut row = self.with_ball(gap, colour);
        while let Some(run) = row.run_of_three() {
            row = row.without(run);
        }
        Some(row)
    }

    /// The row with one more ball, before anything vanishes.
    #[inline]
    pub fn with_ball(&self, gap: usize, colour: Colour) -> Self {
        let open = |plane: u64| plane & below(gap) | (plane & !below(gap)) << 1;
        let mut row = self.with_each_plane(open);
        row.paint(gap, colour as u8 + 1);
        row
    }

    /// The row with a run at its left end.
    #[inline]
    pub fn after_run(mut self, colour: Colour, size: u32) -> Self {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane =
                *plane << size | (below(size as usize) * u64::from((colour as u8 + 1) >> bit & 1));
        }
        self
    }

    /// The row with some balls taken out, before anything vanishes.
    #[inline]
    pub fn without(&self, balls: Range<usize>) -> Self {
        let close = |plane: u64| plane & below(balls.start) | plane >> balls.end << balls.start;
        self.with_each_plane(close)
    }

    /// Work of a fixed size costs less than a loop's last branch.
    #[inline]
    pub(super) fn letters(&self) -> Letters<64> {
        let (mut bytes, len) = ([0; 64], self.len());
        for (half, start) in bytes.as_chunks_mut::<32>().0.iter_mut().zip((0..len).step_by(32)) {
            let eight = |at: usize| {
                // The reversed factor spreads a byte's bits, lowest last, over eight bytes.
                let spread = |plane: u64| {
                    (plane >> (start + at) & 255).wrapping_mul(GATHER.swap_bytes()) >> 7 & BYTES
                };
                let [low, middle, high] = self.with_each_plane(spread).planes;
                (low | middle << 1 | high << 2).to_be_bytes()
            };
            let codes = [eight(0), eight(8), eight(16), eight(24)];
            *half = std::array::from_fn(|at| Colour::letter_of(codes.as_flattened()[at]));
        }
        Letters { bytes, len }
    }

    /// The common case of parsing: a valid board of nothing but colour letters.
    #[inline]
    pub fn from_letters(letters: &[u8]) -> Option<Self> {
        if letters.len() > Self::LETTERS_AT_ONCE {
            return None;
        }
        /// Each code's three bits, a plane apart.
        const SPREAD: [u128; 8] = {
            let (mut spread, mut code) = ([0; 8], 0);
            while code < 8 {
                spread[code as usize] = code & 1 | (code & 2) << 31 | (code & 4) << 62;
                code += 1;
            }
            spread
        };
        let spread = |&letter: &u8| SPREAD[usize::from(Colour::code_of(letter) % 8)];
        let planes = letters.iter().rev().fold(0, |planes, letter| planes << 1 | spread(letter));
        let plane = |bit: u32| u64::from((planes >> (32 * bit)) as u32);
        let board = Self { planes: [plane(0), plane(1), plane(2)] };
        (board.occupied() == below(letters.len()) && !board.has_run_of_three()).then_some(board)
    }
}

impl fmt::Display for BitBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.letters())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitPosition {
    pub board: BitBoard,
    pub hand: Hand,
}

impl BitPosition {
    /// How many different colours the board and the hand have together.
    pub fn colours(&self) -> usize {
        let places = self.board.places();
        let is_there = |&&it: &&Colour| places[it as usize] != 0 || self.hand.count(it) > 0;
        Colour::ALL.iter().filter(is_there).count()
    }

    /// The position after a ball of `colour` goes into `gap`, if that is legal.
    #[inline]
    pub fn play(&self, gap: usize, colour: Colour) -> Option<Self> {
        Some(Self { board: self.board.insert(gap, colour)?, hand: self.hand.without(colour)? })
    }

    /// The position after each move. Several moves may give the same.
    pub fn successors(&self) -> impl Iterator<Item = Self> {
        let gaps = move |colour| (0..=self.board.len()).filter_map(move |it| self.play(it, colour));
        self.hand.colours().flat_map(gaps)
    }
}
