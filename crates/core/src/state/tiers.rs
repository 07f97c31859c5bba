//! How derived code handles a field of any type, using the best traits that the type has.
//!
//! A derive calls methods on `&&&&Of::<T>::TYPE`. Method lookup peels one reference at a time, so
//! the first tier whose bounds `T` meets is the one that runs.

use alloc::rc::Rc;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::mem::needs_drop;

use super::{Number, WorldState};

/// Stands for the type `T` in method lookup.
#[derive(Debug)]
pub struct Of<T>(PhantomData<T>);

impl<T> Of<T> {
    /// The one value.
    pub const TYPE: Self = Self(PhantomData);
}

/// Compares and hashes a field.
pub trait Compare<T> {
    /// See [`WorldState::same`].
    fn same(self, a: &T, b: &T) -> bool;
    /// See [`WorldState::fingerprint`].
    fn fingerprint(self, value: &T, hasher: &mut impl Hasher);
}

impl<T: WorldState> Compare<T> for &&&&Of<T> {
    #[inline(always)]
    fn same(self, a: &T, b: &T) -> bool {
        a.same(b)
    }

    #[inline(always)]
    fn fingerprint(self, value: &T, hasher: &mut impl Hasher) {
        value.fingerprint(hasher);
    }
}

impl<T: PartialEq + Hash> Compare<T> for &&&Of<T> {
    #[inline(always)]
    fn same(self, a: &T, b: &T) -> bool {
        a == b
    }

    #[inline(always)]
    fn fingerprint(self, value: &T, hasher: &mut impl Hasher) {
        value.hash(hasher);
    }
}

/// The tier of vectors and quaternions, such as glam's, which show themselves as floats.
pub trait CompareFloats<T: PartialEq + AsRef<[f32; N]>, const N: usize>: Sized {
    /// See [`WorldState::same`].
    #[inline]
    fn same(self, a: &T, b: &T) -> bool {
        CompareByEq::same(&Of::TYPE, a, b) && a.as_ref().same(b.as_ref())
    }

    /// See [`WorldState::fingerprint`].
    #[inline]
    fn fingerprint(self, value: &T, hasher: &mut impl Hasher) {
        value.as_ref().fingerprint(hasher);
    }
}

impl<T: PartialEq + AsRef<[f32; N]>, const N: usize> CompareFloats<T, N> for &&Of<T> {}

/// The last tier. Its bound is on the methods, so that a type with no `==` gets a plain error.
pub trait CompareByEq<T>: Sized {
    /// Two values that each hold a NaN count as the same, or a runner would replan every tick.
    #[inline]
    #[expect(clippy::eq_op, reason = "only a value that holds a NaN differs from itself")]
    fn same(self, a: &T, b: &T) -> bool
    where
        T: Comparable,
    {
        a == b || (a != a && b != b)
    }

    /// Nothing is known that equal values would hash alike by.
    #[inline]
    fn fingerprint(self, _: &T, _: &mut impl Hasher) {}
}

impl<T> CompareByEq<T> for &Of<T> {}

/// `PartialEq`, with a message that suits a field.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be compared",
    label = "needs `PartialEq`",
    note = "derive `PartialEq` and `Hash` for it, or mark a state's field `#[state(constant)]` if it never changes"
)]
pub trait Comparable: PartialEq {}

#[diagnostic::do_not_recommend]
impl<T: PartialEq> Comparable for T {}

/// Copies and weighs a field.
pub trait Store<T: Clone>: Sized {
    /// See [`WorldState::assign`].
    #[inline(always)]
    fn assign(self, value: &mut T, source: &T) {
        value.clone_from(source);
    }

    /// See [`WorldState::apply_changes`]. `same` compares `from` and `to`.
    #[inline]
    fn apply_changes(self, value: &mut T, _from: &T, to: &T, same: impl FnOnce() -> bool) {
        if !same() {
            value.clone_from(to);
        }
    }

    /// See [`WorldState::heap_bytes`].
    #[inline(always)]
    fn heap_bytes(self, _: &T) -> usize {
        0
    }
}

impl<T: WorldState> Store<T> for &&&&Of<T> {
    #[inline(always)]
    fn assign(self, value: &mut T, source: &T) {
        value.assign(source);
    }

    #[inline]
    fn apply_changes(self, value: &mut T, from: &T, to: &T, _: impl FnOnce() -> bool) {
        value.apply_changes(from, to);
    }

    #[inline(always)]
    fn heap_bytes(self, value: &T) -> usize {
        value.heap_bytes()
    }
}

/// The tier of `Rc` and `Arc`: copies share the target, and need not touch its count.
pub trait StoreShared<T>: Sized {
    /// See [`WorldState::assign`].
    fn assign(self, value: &mut T, source: &T);

    /// See [`WorldState::heap_bytes`].
    #[inline(always)]
    fn heap_bytes(self, _: &T) -> usize {
        0
    }
}

macro_rules! shared {
    ($($pointer:ident)::+) => {
        impl<T: ?Sized> StoreShared<$($pointer)::+<T>> for &&&&Of<$($pointer)::+<T>> {
            #[inline(always)]
            fn assign(self, value: &mut $($pointer)::+<T>, source: &$($pointer)::+<T>) {
                if !$($pointer)::+::ptr_eq(value, source) {
                    value.clone_from(source);
                }
            }
        }
    };
}
shared!(Rc);
#[cfg(target_has_atomic = "ptr")]
shared!(alloc::sync::Arc);

/// A value that owns memory weighs about what it feeds a hasher.
impl<T: Clone + Hash> Store<T> for &&&Of<T> {
    #[inline]
    fn heap_bytes(self, value: &T) -> usize {
        let mut scales = Scales(0);
        if needs_drop::<T>() {
            value.hash(&mut scales);
        }
        scales.0
    }
}

struct Scales(usize);

impl Hasher for Scales {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

/// A collection of unknown items is taken to hold two words for each.
impl<T: Clone> Store<T> for &&Of<T>
where
    for<'a> &'a T: IntoIterator,
{
    #[inline]
    fn heap_bytes(self, value: &T) -> usize {
        if needs_drop::<T>() { value.into_iter().size_hint().0 * 16 } else { 0 }
    }
}

impl<T: Clone> Store<T> for &Of<T> {}

/// Prints a field.
pub trait Show<T>: Sized {
    /// Its `Debug` form, or `..` if it has none.
    fn show(self, _: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl<T: fmt::Debug> Show<T> for &&&&Of<T> {
    fn show(self, value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        value.fmt(f)
    }
}

impl<T> Show<T> for &Of<T> {}

/// The field table is a constant, where methods cannot be called. There, an inherent item wins
/// over this trait's where its bound is met.
pub trait NotNumber<T> {
    /// Whether scripts can read the field.
    const IS_NUMBER: bool = false;

    /// Never called: the table holds no reader for such a field.
    fn to_f32(_: &T) -> f32 {
        f32::NAN
    }
}

impl<T> NotNumber<T> for Of<T> {}

impl<T: Number> Of<T> {
    /// Whether scripts can read the field.
    pub const IS_NUMBER: bool = true;

    /// See [`Number::to_f32`].
    #[inline(always)]
    pub fn to_f32(value: &T) -> f32 {
        value.to_f32()
    }
}

/// Gives a computed field's closure its parameter type, and calls it.
#[inline(always)]
pub fn compute<S, N: Number>(state: &S, field: impl FnOnce(&S) -> N) -> N {
    field(state)
}
