//! Response curves.

use libm::{atanhf, expf, expm1f, powf, tanhf};

use crate::ops::mix;

/// A curve that turns a measurement into a score.
///
/// Each is flat outside its range, gives exactly its end values at its ends, and gives NaN for NaN.
///
/// ```
/// # use gumption_script::Response;
/// let nearness = Response::linear(30.0, 10.0);
/// assert_eq!([35.0, 15.0, 10.0].map(|metres| nearness.at(metres)), [0.0, 0.75, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Response<'a>(Shape<'a>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape<'a> {
    Linear { from: f32, to: f32 },
    Power { exponent: f32 },
    Logistic { steepness: f32, midpoint: f32 },
    Logit { steepness: f32 },
    Smoothstep { from: f32, to: f32 },
    Piecewise(&'a [(f32, f32)]),
}

/// Below this steepness an S-curve is a straight line to the precision of an `f32`.
const FLAT: f32 = 1e-6;

impl<'a> Response<'a> {
    /// `(x - from) / (to - from)`: 0 at `from` and 1 at `to`, which may be the lower of the two.
    /// If they are equal, it steps from 0 to 1 there.
    pub const fn linear(from: f32, to: f32) -> Self {
        Self(Shape::Linear { from, to })
    }

    /// `x^exponent` on 0 to 1. An exponent below 0 counts as 0.
    pub const fn power(exponent: f32) -> Self {
        Self(Shape::Power { exponent })
    }

    /// An S on 0 to 1 that is steepest at `midpoint`, which is kept within that range:
    /// `(s(x) - s(0)) / (s(1) - s(0))`, where `s(x) = 1 / (1 + e^(-steepness (x - midpoint)))`.
    /// With a negative steepness it falls from 1 to 0.
    pub const fn logistic(steepness: f32, midpoint: f32) -> Self {
        Self(Shape::Logistic { steepness, midpoint })
    }

    /// The inverse of `logistic(steepness, 0.5)`, which is steep at its ends and level between:
    /// `1/2 + 2 atanh((2x - 1) tanh(steepness / 4)) / steepness`.
    /// With a negative steepness it falls from 1 to 0.
    pub const fn logit(steepness: f32) -> Self {
        Self(Shape::Logit { steepness })
    }

    /// `3t² - 2t³`, where `t` is `linear(from, to)`.
    pub const fn smoothstep(from: f32, to: f32) -> Self {
        Self(Shape::Smoothstep { from, to })
    }

    /// Straight lines through `(x, y)` points, given in order of `x`. With no points it is 0.
    pub const fn piecewise(points: &'a [(f32, f32)]) -> Self {
        Self(Shape::Piecewise(points))
    }

    /// The curve's value at `x`.
    #[inline(always)]
    pub fn at(self, x: f32) -> f32 {
        match self.0 {
            Shape::Linear { from, to } => ramp(x, from, to),
            Shape::Power { exponent } => pinned(x, |x| powf(x, exponent)),
            Shape::Logistic { steepness, midpoint } => {
                s_curve(x, steepness, |x, k| logistic(x, k, midpoint.clamp(0.0, 1.0)))
            }
            Shape::Logit { steepness } => s_curve(x, steepness, |x, k| {
                0.5 + 2.0 * atanhf((2.0 * x - 1.0) * tanhf(k / 4.0)) / k
            }),
            Shape::Smoothstep { from, to } => {
                let t = ramp(x, from, to);
                t * t * (3.0 - 2.0 * t)
            }
            Shape::Piecewise(points) => piecewise(x, points),
        }
    }
}

#[inline]
fn ramp(x: f32, from: f32, to: f32) -> f32 {
    // Adding zero turns the -0.0 at the foot of a falling ramp into 0.0.
    if x == to { 1.0 } else { ((x - from) / (to - from)).clamp(0.0, 1.0) + 0.0 }
}

/// `curve` between 0 and 1, and exactly 0 and 1 at the ends, whatever its rounding.
#[inline]
fn pinned(x: f32, curve: impl FnOnce(f32) -> f32) -> f32 {
    if x > 0.0 && x < 1.0 { curve(x).clamp(0.0, 1.0) } else { x.clamp(0.0, 1.0) }
}

/// Extends a curve that is defined for a positive steepness to any steepness.
#[inline]
fn s_curve(x: f32, steepness: f32, curve: impl FnOnce(f32, f32) -> f32) -> f32 {
    let k = steepness.abs();
    let rising = pinned(x, |x| if k < FLAT { x } else { curve(x, k) });
    if steepness < 0.0 { 1.0 - rising } else { rising }
}

/// The documented formula, rearranged so that it never subtracts two nearly equal numbers.
#[inline]
fn logistic(x: f32, k: f32, midpoint: f32) -> f32 {
    let inverse = |x: f32| 1.0 + expf(-k * (x - midpoint));
    expm1f(-k * x) / expm1f(-k) * inverse(1.0) / inverse(x)
}

#[inline]
fn piecewise(x: f32, points: &[(f32, f32)]) -> f32 {
    for &[(x0, y0), (x1, y1)] in points.array_windows() {
        if x < x1 || x.is_nan() {
            return mix(y0, y1, ramp(x, x0, x1));
        }
    }
    points.last().map_or(0.0, |&(_, y)| y)
}
