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

/// Writes each operation as a function for compiled code, and as a variant for the evaluator.
macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident = $name:ident($($operand:ident),*) $body:block)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name($($operand: f32),*) -> f32 $body
        )*

        /// One of this module's operations, as data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $variant,)*
        }

        impl Op {
            /// The name of its function.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($name),)*
                }
            }

            /// How many operands it takes: four at most.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$variant => [$(stringify!($operand)),*].len(),)*
                }
            }

            /// Calls its function, reading only as many of `operands` as it takes.
            #[inline(always)]
            pub fn apply<T>(self, operands: &[T; 4], read: impl Fn(&T) -> f32) -> f32 {
                match self {
                    $(Self::$variant => {
                        let [$($operand,)* ..] = operands;
                        $name($(read($operand)),*)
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
    /// `yes` if `a < b`, else `no`.
    IfLess = if_less(a, b, yes, no) { select_unpredictable(a < b, yes, no) }
    /// `yes` if `a <= b`, else `no`.
    IfAtMost = if_at_most(a, b, yes, no) { select_unpredictable(a <= b, yes, no) }
    /// `yes` if the two [`are_equal`], else `no`.
    IfEqual = if_equal(a, b, yes, no) { select_unpredictable(are_equal(a, b), yes, no) }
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
    Smoothstep = smoothstep(x, from, to) { Response::smoothstep(from, to).at(x) }
}
