use core::fmt::Debug;
use core::hash::Hasher;
use core::time::Duration;

use gumption_core::WorldState;

use super::OperatorInfo;

/// Something an agent can do: one step of a plan. Usually derived on an enum.
///
/// Every method must give the same answer for the same state, because a search calls them again to
/// rebuild what it did not store.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operator",
    note = "add `#[derive(Operator)]` and `#[operator(state = ..)]` to it"
)]
pub trait Operator: Clone + Debug + 'static {
    /// The state that it reads and changes.
    type State: WorldState;

    /// Every kind of operator of this type, for diagrams and coverage.
    const ALL: &'static [OperatorInfo] = &[];

    /// Its name, and the source text of its condition.
    fn info(&self) -> &'static OperatorInfo;

    /// Whether the two are one step.
    fn same(&self, other: &Self) -> bool;

    /// Feeds a hasher. Steps that are the [`same`](Self::same) must feed it alike.
    fn fingerprint<H: Hasher>(&self, hasher: &mut H);

    /// Whether it can start.
    #[inline]
    fn when(&self, state: &Self::State) -> bool {
        let _ = state;
        true
    }

    /// What the game will have written by the time the step succeeds. Only planning applies it.
    #[inline]
    fn expect(&self, state: &mut Self::State) {
        let _ = state;
    }

    /// What a runner writes when the step succeeds.
    #[inline]
    fn effect(&self, state: &mut Self::State) {
        let _ = state;
    }

    /// What it costs from this state: zero or more.
    #[inline]
    fn cost(&self, state: &Self::State) -> f64 {
        let _ = state;
        1.0
    }

    /// How much game time a runner gives it, when it starts from this state.
    #[inline]
    fn timeout(&self, state: &Self::State) -> Option<Duration> {
        let _ = state;
        None
    }

    /// Predicts the state after the step: [`expect`](Self::expect), then [`effect`](Self::effect).
    #[inline(always)]
    fn apply(&self, state: &mut Self::State) {
        self.expect(state);
        self.effect(state);
    }
}

/// A number that a `cost` or a `heuristic` may give.
#[diagnostic::on_unimplemented(
    message = "a cost must be a number, not `{Self}`",
    label = "give an integer or a float"
)]
pub trait Cost {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

macro_rules! cast_to_f64 {
    ($($number:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Cost for $number {
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
cast_to_f64!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);
