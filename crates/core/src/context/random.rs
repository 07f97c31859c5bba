//! Random numbers that replay the same on every platform.

use core::ops::Range;

/// A context that draws random numbers. The library has no global generator.
///
/// Only [`next_u64`](Self::next_u64) needs writing.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no random numbers",
    note = "mark an `Rng` field `#[context(rng)]`, or implement `HasRng`"
)]
pub trait HasRng {
    /// The next 64 uniformly random bits.
    fn next_u64(&mut self) -> u64;

    /// A number from 0 up to, but never, 1.
    #[inline]
    fn next_unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number in `range`, or its start if it is empty.
    #[inline]
    fn next_in(&mut self, range: Range<usize>) -> usize {
        // One draw, with a bias of at most the range's length over 2^64.
        range.start + ((u128::from(self.next_u64()) * range.len() as u128) >> 64) as usize
    }

    /// The place of one of `weights`, each as likely as its share of their sum.
    ///
    /// Only positive, finite weights count. With none it returns `None` and draws nothing.
    fn next_weighted(&mut self, weights: impl Iterator<Item = f32> + Clone) -> Option<usize>
    where
        Self: Sized,
    {
        let counted = weights.map(f64::from).enumerate().filter(|(_, w)| *w > 0.0 && w.is_finite());
        let running_sums = counted.scan(0.0, |sum, (index, weight)| {
            *sum += weight;
            Some((index, *sum))
        });
        let (last, total) = running_sums.clone().last()?;
        let point = (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64 * total;
        Some({ running_sums }.find(|&(_, sum)| point < sum).map_or(last, |(index, _)| index))
    }
}

/// A small seeded generator (SplitMix64). It is for games, not for secrets.
///
/// ```
/// use gumption::{HasRng, Rng};
///
/// let mut rng = Rng::new(7);
/// let mut replay = rng.clone();
/// assert_eq!(rng.next_in(1..7), replay.next_in(1..7));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(u64);

impl Rng {
    /// Any seed will do, and neighbouring seeds give unrelated numbers.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }
}

impl HasRng for Rng {
    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }
}
