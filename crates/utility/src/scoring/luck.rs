//! Only a reasoner that draws random numbers asks for a generator.

use gumption_core::{HasRng, Rng};

/// The generator of a reasoner that draws no random numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoRng;

/// A generator for one decision, made from a `G`. Seeding it once leaves the context free to lend
/// its state while the options are scored.
pub trait Luck<G> {
    /// Takes at most one number from `source`.
    fn seed(source: &mut G) -> Self;
}

impl<G> Luck<G> for NoRng {
    #[inline]
    fn seed(_: &mut G) -> Self {
        Self
    }
}

impl<G: HasRng> Luck<G> for Rng {
    #[inline]
    fn seed(source: &mut G) -> Self {
        Self::new(source.next_u64())
    }
}

/// A generator that needs no seed.
#[diagnostic::on_unimplemented(
    message = "this reasoner draws random numbers, so it needs a generator",
    label = "call `select_with` or `explain_with`"
)]
pub trait Certain: Luck<()> {}

impl Certain for NoRng {}
