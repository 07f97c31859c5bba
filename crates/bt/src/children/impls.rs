//! The kinds of list: tuples and derived structs through one macro, and `Vec`s and arrays.

use alloc::vec::Vec;

use gumption_core::{Outline, Status};

use super::call::{Runs, RunsBranch};
use super::{Branches, ChildList, Children};

/// Makes a list of a type's fields. Each is given as `(index, member, name, type)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_children {
    (
        impl[$($param:tt)*] $list:ty where [$($bound:tt)*];
        $index_type:ty, $slots:ty, $count:expr;
        $(($index:tt, $member:tt, $name:expr, $child:ty))*
    ) => {
        impl<$($param)*> $crate::ChildList for $list where $($bound)* {
            type Index = $index_type;
            type Slots = $slots;

            #[inline(always)]
            fn count(&self) -> usize {
                $count
            }
        }

        #[allow(unused_mut, unused_variables)]
        impl<$($param)* __C> $crate::Children<__C> for $list
        where
            $(__C: $crate::__private::Runs<$child>,)*
            $($bound)*
        {
            #[inline]
            fn tick_child(&mut self, index: usize, cx: &mut __C) -> $crate::__private::Status {
                match index {
                    $($index => __C::tick($index, $name, &mut self.$member, cx),)*
                    _ => $crate::__private::Status::Failure,
                }
            }

            #[inline]
            fn halt_child(&mut self, index: usize, cx: &mut __C) {
                match index {
                    $($index => __C::halt($index, $name, &mut self.$member, cx),)*
                    _ => {}
                }
            }

            fn outlines(&self) -> $crate::__private::Outlines {
                [$(__C::outline($name, &self.$member)),*].into()
            }

            // `then` is compiled once for each child, and so knows which comes next.
            #[inline(always)]
            fn resume_child<__R>(
                &mut self,
                index: usize,
                cx: &mut __C,
                then: impl FnOnce(&mut Self, usize, $crate::__private::Status, &mut __C) -> __R,
            ) -> ::core::option::Option<__R> {
                // With `==` this would become an indirect jump, which is predicted far worse.
                $(if index <= $index && !__C::is_instant(&self.$member) {
                    let status = __C::tick($index, $name, &mut self.$member, cx);
                    return ::core::option::Option::Some(then(self, $index, status, cx));
                })*
                ::core::option::Option::None
            }

            // Unrolled, each child falls through to the next, as in code written by hand.
            #[inline]
            fn tick_from<const __IDLE: bool, __R>(
                &mut self,
                first: usize,
                cx: &mut __C,
                mut stop: impl FnMut(usize, $crate::__private::Status) -> ::core::option::Option<__R>,
            ) -> ::core::option::Option<__R> {
                $(if first <= $index {
                    let status = if __IDLE {
                        __C::first_tick($index, $name, &mut self.$member, cx)
                    } else {
                        __C::tick($index, $name, &mut self.$member, cx)
                    };
                    if let stopped @ ::core::option::Option::Some(_) = stop($index, status) {
                        return stopped;
                    }
                })*
                ::core::option::Option::None
            }
        }

        #[allow(unused_variables)]
        impl<$($param)* __C, __T> $crate::Branches<__C, __T> for $list
        where
            $(__C: $crate::__private::RunsBranch<$child, __T>,)*
            $($bound)*
        {
            #[inline]
            fn first_admitting(&self, subject: &__T) -> ::core::option::Option<usize> {
                $(if __C::admits(&self.$member, subject) {
                    return ::core::option::Option::Some($index);
                })*
                ::core::option::Option::None
            }

            #[inline]
            fn tick_branch(&mut self, index: usize, cx: &mut __C) -> $crate::__private::Status {
                match index {
                    $($index => __C::tick($index, $name, &mut self.$member, cx),)*
                    _ => $crate::__private::Status::Failure,
                }
            }

            #[inline]
            fn halt_branch(&mut self, index: usize, cx: &mut __C) {
                match index {
                    $($index => __C::halt($index, $name, &mut self.$member, cx),)*
                    _ => {}
                }
            }

            fn branch_outlines(&self) -> $crate::__private::Outlines {
                [$(__C::outline($name, &self.$member)),*].into()
            }
        }
    };
}

/// Each step implements the tuple in brackets, then moves one more child into them.
macro_rules! tuples {
    ([$($index:tt $child:ident)*] $count:tt $($next:ident $($rest:tt)*)?) => {
        __impl_children! {
            impl[$($child,)*] ($($child,)*) where [];
            u8, [u8; $count], $count;
            $(($index, $index, None, $child))*
        }
        tuples!(@next [$($index $child)*] $count $($next $($rest)*)?);
    };
    (@next [$($done:tt)*] $count:tt $next:ident $($rest:tt)*) => {
        tuples!([$($done)* $count $next] $($rest)*);
    };
    (@next [$($done:tt)*] $count:tt) => {};
}

tuples!([] 0 B0 1 B1 2 B2 3 B3 4 B4 5 B5 6 B6 7 B7 8 B8 9 B9 10 B10 11 B11 12);

macro_rules! slices {
    ($(impl[$($param:tt)*] $list:ty;)*) => {$(
        impl<$($param)*> ChildList for $list {
            type Index = usize;
            type Slots = Vec<usize>;

            #[inline]
            fn count(&self) -> usize {
                self.len()
            }
        }

        impl<C: Runs<B>, $($param)*> Children<C> for $list {
            #[inline]
            fn tick_child(&mut self, index: usize, cx: &mut C) -> Status {
                let child = self.get_mut(index);
                child.map_or(Status::Failure, |child| C::tick(index, None, child, cx))
            }

            #[inline]
            fn halt_child(&mut self, index: usize, cx: &mut C) {
                if let Some(child) = self.get_mut(index) {
                    C::halt(index, None, child, cx);
                }
            }

            fn outlines(&self) -> Vec<Outline> {
                self.iter().map(|child| C::outline(None, child)).collect()
            }
        }

        impl<C: RunsBranch<B, T>, T, $($param)*> Branches<C, T> for $list {
            #[inline]
            fn first_admitting(&self, subject: &T) -> Option<usize> {
                self.iter().position(|branch| C::admits(branch, subject))
            }

            #[inline]
            fn tick_branch(&mut self, index: usize, cx: &mut C) -> Status {
                let branch = self.get_mut(index);
                branch.map_or(Status::Failure, |branch| C::tick(index, None, branch, cx))
            }

            #[inline]
            fn halt_branch(&mut self, index: usize, cx: &mut C) {
                if let Some(branch) = self.get_mut(index) {
                    C::halt(index, None, branch, cx);
                }
            }

            fn branch_outlines(&self) -> Vec<Outline> {
                self.iter().map(|child| C::outline(None, child)).collect()
            }
        }
    )*};
}

slices! {
    impl[B] Vec<B>;
    impl[B, const N: usize] [B; N];
}
