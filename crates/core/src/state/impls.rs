//! [`WorldState`] for the standard types, so that they nest in a derived state.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::mem::needs_drop;
use core::time::Duration;

use super::WorldState;

/// `same` and `fingerprint` for a type whose `Eq` and `Hash` already say it.
macro_rules! by_eq_and_hash {
    () => {
        #[inline]
        fn same(&self, other: &Self) -> bool {
            self == other
        }

        #[inline]
        fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
            self.hash(hasher);
        }
    };
}

macro_rules! exact {
    ($($exact:ty),*) => {$(impl WorldState for $exact { by_eq_and_hash!(); })*};
}
exact!((), bool, char, &'static str, Duration);
exact!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl WorldState for String {
    by_eq_and_hash!();

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

macro_rules! float {
    ($($float:ty),*) => {$(
        impl WorldState for $float {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                self == other || (self.is_nan() && other.is_nan())
            }

            #[inline]
            fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
                // Adding zero turns -0.0 into 0.0.
                let canonical = if self.is_nan() { Self::NAN } else { self + 0.0 };
                canonical.to_bits().hash(hasher);
            }
        }
    )*};
}
float!(f32, f64);

impl<T: WorldState> WorldState for Option<T> {
    #[inline]
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(this), Some(other)) => this.same(other),
            _ => self.is_none() && other.is_none(),
        }
    }

    #[inline]
    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        self.is_some().hash(hasher);
        if let Some(value) = self {
            value.fingerprint(hasher);
        }
    }

    fn apply_changes(&mut self, from: &Self, to: &Self) {
        match (self, from, to) {
            (Some(this), Some(from), Some(to)) => this.apply_changes(from, to),
            (this, ..) if !from.same(to) => this.assign(to),
            _ => {}
        }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: WorldState> WorldState for Box<T> {
    fn same(&self, other: &Self) -> bool {
        T::same(self, other)
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        T::fingerprint(self, hasher);
    }

    fn assign(&mut self, source: &Self) {
        T::assign(self, source);
    }

    fn apply_changes(&mut self, from: &Self, to: &Self) {
        T::apply_changes(self, from, to);
    }

    fn heap_bytes(&self) -> usize {
        size_of::<T>() + T::heap_bytes(self)
    }
}

/// What the items own beyond their own size. Plain items are not even visited.
fn owned_by<'a, T: WorldState>(items: impl IntoIterator<Item = &'a T>) -> usize {
    if needs_drop::<T>() { items.into_iter().map(T::heap_bytes).sum() } else { 0 }
}

macro_rules! sequence {
    ($([$($generics:tt)*] $sequence:ty, on_heap: $on_heap:literal;)*) => {$(
        impl<T: WorldState, $($generics)*> WorldState for $sequence {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                // Without an early exit, the comparison of plain items vectorises.
                self.len() == other.len()
                    && self.iter().zip(other).fold(true, |all, (a, b)| all & a.same(b))
            }

            #[inline]
            fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
                self.len().hash(hasher);
                self.iter().for_each(|item| item.fingerprint(hasher));
            }

            fn apply_changes(&mut self, from: &Self, to: &Self) {
                if self.len() == from.len() && from.len() == to.len() {
                    for ((item, from), to) in self.iter_mut().zip(from).zip(to) {
                        item.apply_changes(from, to);
                    }
                } else if !from.same(to) {
                    self.assign(to);
                }
            }

            #[inline]
            fn heap_bytes(&self) -> usize {
                owned_by(self) + if $on_heap { self.len() * size_of::<T>() } else { 0 }
            }
        }
    )*};
}
sequence! {
    [] Vec<T>, on_heap: true;
    [] VecDeque<T>, on_heap: true;
    [const N: usize] [T; N], on_heap: false;
}

macro_rules! tuple {
    ($($item:ident $index:tt),*) => {
        impl<$($item: WorldState),*> WorldState for ($($item,)*) {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                $(self.$index.same(&other.$index))&&*
            }

            #[inline]
            fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
                $(self.$index.fingerprint(hasher);)*
            }

            fn apply_changes(&mut self, from: &Self, to: &Self) {
                $(self.$index.apply_changes(&from.$index, &to.$index);)*
            }

            #[inline]
            fn heap_bytes(&self) -> usize {
                0 $(+ self.$index.heap_bytes())*
            }
        }
    };
}
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

/// Feeds a hasher the same whatever order the items come in.
fn fingerprint_unordered<T>(
    items: impl IntoIterator<Item = T>,
    hasher: &mut impl Hasher,
    feed: impl Fn(T, &mut foldhash::quality::FoldHasher<'static>),
) {
    use core::hash::BuildHasher;
    let sum = items.into_iter().fold(0_u64, |sum, item| {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        feed(item, &mut hasher);
        sum.wrapping_add(hasher.finish())
    });
    hasher.write_u64(sum);
}

macro_rules! map_methods {
    () => {
        fn same(&self, other: &Self) -> bool {
            self.len() == other.len()
                && self.iter().all(|(key, value)| other.get(key).is_some_and(|v| value.same(v)))
        }

        fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
            fingerprint_unordered(self, hasher, |(key, value), hasher| {
                key.hash(hasher);
                value.fingerprint(hasher);
            });
        }

        fn apply_changes(&mut self, from: &Self, to: &Self) {
            self.retain(|key, _| to.contains_key(key) || !from.contains_key(key));
            for (key, new) in to {
                match (self.get_mut(key), from.get(key)) {
                    (Some(value), Some(old)) => value.apply_changes(old, new),
                    (None, Some(old)) if old.same(new) => {}
                    _ => drop(self.insert(key.clone(), new.clone())),
                }
            }
        }

        fn heap_bytes(&self) -> usize {
            self.len() * size_of::<(K, V)>() + owned_by(self.values())
        }
    };
}

impl<K: Clone + Ord + Hash + 'static, V: WorldState> WorldState for BTreeMap<K, V> {
    map_methods!();
}

#[cfg(feature = "std")]
mod hashed {
    use core::hash::BuildHasher;
    use std::collections::{HashMap, HashSet};

    use super::{Hash, Hasher, WorldState, fingerprint_unordered, owned_by};

    impl<K, V, S> WorldState for HashMap<K, V, S>
    where
        K: Clone + Eq + Hash + 'static,
        V: WorldState,
        S: Clone + BuildHasher + 'static,
    {
        map_methods!();
    }

    impl<K, S> WorldState for HashSet<K, S>
    where
        K: Clone + Eq + Hash + 'static,
        S: Clone + BuildHasher + 'static,
    {
        fn same(&self, other: &Self) -> bool {
            self == other
        }

        fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
            fingerprint_unordered(self, hasher, K::hash);
        }

        fn apply_changes(&mut self, from: &Self, to: &Self) {
            self.retain(|key| to.contains(key) || !from.contains(key));
            self.extend(to.difference(from).cloned());
        }

        fn heap_bytes(&self) -> usize {
            self.len() * size_of::<K>()
        }
    }
}
