//! The operations that every expression is reduced to.
//!
//! Comparisons, logic and `? :` all become one of the three `if_` operations, so nothing branches.

use core::hint::select_unpredictable;

use crate::Response;

/// A number is true above this.
pub const TRUTH: f32 = 0.5;

/// Whether `==` holds: it allows a difference of 0.001.
#[inline]
pub fn are_equal(a: f32, b: f32) -> bool {
    // The first test is for infinities, whose difference is NaN.
    (a == b) | ((a - b).abs() <= 0.001)
}

/// Numbers that operations read from and add to.
#[cfg(feature = "check")]
pub(crate) trait Row {
    type Place: Copy;

    fn get(&self, place: Self::Place) -> f32;
    fn push(&mut self, result: f32);
}

/// Writes each operation as a function for compiled code, and as a variant for the evaluator.
macro_rules! operations {
    (
        $($(#[$doc:meta])* $variant:ident = $name:ident($($operand:ident),*) $body:block)*;
        $($(#[$if_doc:meta])* $if_variant:ident = $if_name:ident($a:ident, $b:ident) $test:block)*
    ) => {
        $(
            $(#[$if_doc])*
            #[inline]
            pub fn $if_name($a: f32, $b: f32, yes: f32, no: f32) -> f32 {
                select_unpredictable($test, yes, no)
            }
        )*
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name($($operand: f32),*) -> f32 $body
        )*

        /// One of this module's operations, as data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Op {
            $($(#[$doc])* $variant,)*
            $($(#[$if_doc])* $if_variant,)*
        }

        impl Op {
            /// The name of its function.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($name),)*
                    $(Self::$if_variant => stringify!($if_name),)*
                }
            }

            /// How many operands it takes: four at most.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$variant => [$(stringify!($operand)),*].len(),)*
                    $(Self::$if_variant => 4,)*
                }
            }

            /// For each of `calls`, reads as many operands as it takes from `row`, and adds the
            /// result to it.
            #[cfg(feature = "check")]
            #[inline(always)]
            pub(crate) fn apply<R: Row>(self, calls: &[[R::Place; 4]], row: &mut R) {
                match self {
                    $(Self::$variant => for &[$($operand,)* ..] in calls {
                        row.push($name($(row.get($operand)),*));
                    })*
                    // A choice between two reads would be compiled to a branch. An index is not.
                    $(Self::$if_variant => for call in calls {
                        let ($a, $b) = (row.get(call[0]), row.get(call[1]));
                        row.push(row.get(call[3 - usize::from($test)]));
                    })*
                }
            }
        }
    };
}

operations! {
    /// `a + b`.
    Add = add(a, b) { a + b }
    /// `a - b`.
    Subtract = subtract(a, b) { a - b }
    /// `a * b`.
    Multiply = multiply(a, b) { a * b }
    /// `a / b`, or 0 if `b` is 0.
    Divide = divide(a, b) { select_unpredictable(b == 0.0, 0.0, a / b) }
    /// `a % b` with the sign of `a`, or 0 if `b` is 0.
    Remainder = remainder(a, b) { if b == 0.0 { 0.0 } else { libm::fmodf(a, b) } }
    /// `-a`.
    Negate = negate(a) { -a }
    /// The lesser, or NaN if either is.
    Min = min(a, b) { select_unpredictable((b < a) | b.is_nan(), b, a) }
    /// The greater, or NaN if either is.
    Max = max(a, b) { select_unpredictable((b > a) | b.is_nan(), b, a) }
    /// `a` without its sign.
    Abs = abs(a) { a.abs() }
    /// The point that is `share` of the way from `a` to `b`.
    Mix = mix(a, b, share) { a + (b - a) * share }
    /// See [`Response::linear`].
    Linear = linear(x, from, to) { Response::linear(from, to).at(x) }
    /// See [`Response::power`].
    Power = power(x, exponent) { Response::power(exponent).at(x) }
    /// See [`Response::logistic`].
    Logistic = logistic(x, steepness, midpoint) { Response::logistic(steepness, midpoint).at(x) }
    /// See [`Response::logit`].
    Logit = logit(x, steepness) { Response::logit(steepness).at(x) }
    /// See [`Response::smoothstep`].
    Smoothstep = smoothstep(x, from, to) { Response::smoothstep(from, to).at(x) };

    /// `yes` if `a < b`, else `no`.
    IfLess = if_less(a, b) { a < b }
    /// `yes` if `a <= b`, else `no`.
    IfAtMost = if_at_most(a, b) { a <= b }
    /// `yes` if the two [`are_equal`], else `no`.
    IfEqual = if_equal(a, b) { are_equal(a, b) }
}
