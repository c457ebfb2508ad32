//! Run-time choice of vector instructions.
//!
//! A kernel is written once, generic over [`Simd`] and marked `#[inline(always)]`. [`vectorised`]
//! has the compiler build it for each instruction set, so every path has the same source.

use crate::error::{Error, Result};
use fearless_simd::Level;
pub use fearless_simd::{Simd, prelude::*};
use std::sync::LazyLock;

/// The 32-bit values that a kernel handles at once: one AVX-512 register.
pub const LANES: usize = 16;

/// That many values.
pub type Lanes<S> = fearless_simd::u32x16<S>;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// Only what every processor of the architecture has.
    pub const PORTABLE: Self = Self(Level::baseline());

    /// The set to use, which is the requested one. A bad name gives the widest.
    pub fn best() -> Self {
        static BEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::requested().unwrap_or_else(|_| InstructionSet::native())
        });
        *BEST
    }

    /// The set that `FLIPZUMA_INSTRUCTIONS` names, or the widest if it names none. It is an error
    /// if the name is unknown, or this processor lacks that set.
    fn requested() -> Result<Self> {
        let name = std::env::var_os("FLIPZUMA_INSTRUCTIONS").filter(|name| !name.is_empty());
        name.map_or_else(|| Ok(Self::native()), |name| Self::named(&name.to_string_lossy()))
    }

    fn native() -> Self {
        Self(Level::new())
    }

    fn named(name: &str) -> Result<Self> {
        let mut sets = Self::available();
        sets.retain(|&(known, _)| known != "native");
        sets.push(("native", Self::native()));
        let found = sets.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, set)| set).ok_or_else(|| {
            let names: Vec<&str> = sets.iter().map(|&(known, _)| known).collect();
            Error::bad_input(format!(
                "FLIPZUMA_INSTRUCTIONS is {name:?}, but the sets on this processor are {}",
                names.join(", ")
            ))
        })
    }

    /// Every set that this processor has, with its name.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wider = [
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let wider = [("native", Some(best))];
        let wider = wider.into_iter().filter_map(|(name, level)| Some((name, Self(level?))));
        [("portable", Self::PORTABLE)].into_iter().chain(wider).collect()
    }
}

/// Checks that `FLIPZUMA_INSTRUCTIONS`, if it is set, names an instruction set of this processor.
/// Otherwise the library passes over a bad name, and uses the widest set.
pub fn check_instruction_set() -> Result<()> {
    InstructionSet::requested().map(drop)
}

/// `vectorised!(instructions, simd => kernel(simd))` runs a kernel on the chosen instruction set.
macro_rules! vectorised {
    ($instructions:expr, $simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($instructions.0, $simd => $kernel)
    };
}
pub(crate) use vectorised;

/// A list of words that is read and extended in whole vectors.
#[derive(Default)]
pub struct LaneList {
    /// Longer than the list by two vectors at least, once anything is pushed.
    words: Vec<u32>,
    len: usize,
}

impl LaneList {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.words[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The vector that starts at `index`. Lanes past the end of the list hold anything.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, index: usize) -> Lanes<S> {
        Lanes::from_slice(simd, &self.words[index..index + LANES])
    }

    /// Some words, of which the last two vectors may lie past the end and hold anything.
    #[inline(always)]
    pub fn padded(&self, places: std::ops::Range<usize>) -> &[u32] {
        &self.words[places]
    }

    #[inline(always)]
    fn spare(&mut self) -> &mut [u32] {
        if self.words.len() < self.len + 3 * LANES {
            self.words.resize(2 * self.len + 3 * LANES, 0);
        }
        &mut self.words[self.len..self.len + LANES]
    }

    /// Appends the first `count` lanes.
    #[inline(always)]
    pub fn push_first<S: Simd>(&mut self, lanes: Lanes<S>, count: usize) {
        lanes.store_slice(self.spare());
        self.len += count;
    }

    /// Appends each vector of `other`, plus `addend`.
    #[inline(always)]
    pub fn extend_plus<S: Simd>(&mut self, other: &Self, addend: Lanes<S>) {
        for start in (0..other.len).step_by(LANES) {
            self.push_first(
                other.load(addend.simd, start) + addend,
                (other.len - start).min(LANES),
            );
        }
    }

    /// Appends the lanes whose bit is set in `chosen`.
    #[inline(always)]
    pub fn push_chosen<S: Simd>(&mut self, lanes: Lanes<S>, chosen: u64) {
        #[cfg(target_arch = "x86_64")]
        if let Level::Avx2(avx2) = lanes.simd.level() {
            store_chosen(avx2, lanes.into(), chosen as u16, self.spare());
            self.len += chosen.count_ones() as usize;
            return;
        }
        let packed = lanes.compress(SimdMask::from_bitmask(lanes.simd, chosen));
        self.push_first(packed, chosen.count_ones() as usize);
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Stores the chosen lanes at the start of `out`, a half at a time. On AVX2, `compress` joins
    /// the halves in registers, behind branches that are hard to predict.
    #[inline(always)]
    fn store_chosen(avx2: Avx2, lanes: [u32; LANES], chosen: u16, out: &mut [u32]) {
        use fearless_simd::u32x8;
        const HALF: usize = LANES / 2;
        /// The places of the set bits of each byte.
        static PLACES: [[u8; HALF]; 1 << HALF] = {
            let (mut places, mut byte) = ([[0; HALF]; 1 << HALF], 0_usize);
            while byte < places.len() {
                let (mut rest, mut at) = (byte, 0);
                while rest != 0 {
                    places[byte][at] = rest.trailing_zeros() as u8;
                    (rest, at) = (rest & (rest - 1), at + 1);
                }
                byte += 1;
            }
            places
        };
        let mut start = 0;
        for (half, chosen) in lanes.chunks(HALF).zip(chosen.to_le_bytes()) {
            use std::arch::x86_64::*;
            let places = _mm_cvtsi64_si128(i64::from_le_bytes(PLACES[usize::from(chosen)]));
            let half = u32x8::from_slice(avx2, half).into();
            let packed = _mm256_permutevar8x32_epi32(half, _mm256_cvtepu8_epi32(places));
            u32x8::simd_from(avx2, packed).store_slice(&mut out[start..start + HALF]);
            start += chosen.count_ones() as usize;
        }
    }
);

/// The start of each vector in a list of `len` words, with the bits of the lanes that are in it.
#[inline(always)]
pub fn vectors_of(len: usize) -> impl Iterator<Item = (usize, u64)> {
    (0..len).step_by(LANES).map(move |start| (start, (1 << (len - start).min(LANES)) - 1))
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

/// Starts to load the cache line of `value`, on processors where stable Rust can ask for that.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_available_set_is_found_by_its_name() {
        let native = ("Native", InstructionSet::native());
        for (name, set) in InstructionSet::available().into_iter().chain([native]) {
            assert_eq!(format!("{:?}", InstructionSet::named(name).unwrap()), format!("{set:?}"));
        }
    }

    #[test]
    fn a_bad_name_is_answered_with_the_good_ones() {
        let error = InstructionSet::named("mmx").unwrap_err().to_string();
        assert!(error.contains("\"mmx\"") && error.ends_with(", native"), "{error}");
        assert!(InstructionSet::available().iter().all(|(name, _)| error.contains(name)));
    }
}
