//! The table of a state's named fields.

use core::fmt;
use core::time::Duration;

use super::WorldState;

/// One named field of the state `S`, stored or computed.
#[derive(Debug)]
pub struct Field<S> {
    /// Its name in the source.
    pub name: &'static str,
    /// Whether it has the same value in two states.
    pub same: fn(&S, &S) -> bool,
    /// Writes its value for people to read.
    pub show: fn(&S, &mut fmt::Formatter<'_>) -> fmt::Result,
    /// Reads it for a script, if it is a [`Number`].
    pub number: Option<fn(&S) -> f32>,
}

impl<S> Field<S> {
    /// Its value in `state`, for printing.
    pub fn value<'a>(&'a self, state: &'a S) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| (self.show)(state, f))
    }
}

/// A field that differs between two states. Prints as `ammo: 3 -> 2`.
#[derive(Debug)]
pub struct Change<'a, S: 'static> {
    /// The field.
    pub field: &'static Field<S>,
    /// The earlier state.
    pub before: &'a S,
    /// The later state.
    pub after: &'a S,
}

impl<S> fmt::Display for Change<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, before, after } = self;
        write!(f, "{}: {} -> {}", field.name, field.value(before), field.value(after))
    }
}

/// The fields that differ between two states, in declaration order.
pub fn changes<'a, S: WorldState>(
    before: &'a S,
    after: &'a S,
) -> impl Iterator<Item = Change<'a, S>> {
    let differs = move |field: &&Field<S>| !(field.same)(before, after);
    S::FIELDS.iter().filter(differs).map(move |field| Change { field, before, after })
}

/// A value that scripts and scores can read. `true` is 1, and a `Duration` is its seconds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number or a `bool`",
    note = "convert it, or implement `Number` for it"
)]
pub trait Number {
    /// The nearest `f32`.
    fn to_f32(&self) -> f32;
}

macro_rules! cast_to_f32 {
    ($($number:ty)*) => {$(
        impl Number for $number {
            #[inline]
            fn to_f32(&self) -> f32 {
                *self as f32
            }
        }
    )*};
}
cast_to_f32!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

impl Number for bool {
    #[inline]
    fn to_f32(&self) -> f32 {
        f32::from(*self)
    }
}

impl Number for Duration {
    #[inline]
    fn to_f32(&self) -> f32 {
        self.as_secs_f32()
    }
}
