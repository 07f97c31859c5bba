//! Why a node cannot be made.

use core::fmt;

/// A threshold or a weight that no run could honour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NodeError {
    /// A parallel's threshold is zero, or more than its children.
    Threshold {
        /// The threshold.
        threshold: usize,
        /// How many children there are.
        children: usize,
    },
    /// There is not one weight for each child.
    WeightCount {
        /// How many weights there are.
        weights: usize,
        /// How many children there are.
        children: usize,
    },
    /// A weight is negative, infinite or NaN.
    Weight {
        /// Its child's place.
        index: usize,
        /// The weight.
        weight: f32,
    },
    /// No weight is above zero.
    NoWeight,
}

impl fmt::Display for NodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Threshold { threshold, children } => write!(
                f,
                "a threshold is {threshold}; it must be from 1 to the number of children, {children}"
            ),
            Self::WeightCount { weights, children } => {
                write!(f, "there must be one weight for each child: {children}, not {weights}")
            }
            Self::Weight { index, weight } => {
                write!(
                    f,
                    "the weight at index {index} is {weight}; it must be finite and not negative"
                )
            }
            Self::NoWeight => f.write_str("no weight is above zero, so no child could run"),
        }
    }
}

impl core::error::Error for NodeError {}
