//! The enum values that built-in types take as parameters.

use crate::ops;

/// How `SumOfChildrenWithThreshold` compares a child with its threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CompareMethod {
    /// Within 0.001.
    EqualTo,
    /// Not within 0.001.
    NotEqualTo,
    /// Above.
    #[default]
    GreaterThan,
    /// Below.
    LessThan,
    /// At or above.
    GreaterOrEqualTo,
    /// At or below.
    LessOrEqualTo,
}

impl CompareMethod {
    /// Whether `score` compares this way with `threshold`.
    #[inline]
    pub fn holds(self, score: f32, threshold: f32) -> bool {
        match self {
            Self::EqualTo => ops::are_equal(score, threshold),
            Self::NotEqualTo => !ops::are_equal(score, threshold),
            Self::GreaterThan => score > threshold,
            Self::LessThan => score < threshold,
            Self::GreaterOrEqualTo => score >= threshold,
            Self::LessOrEqualTo => score <= threshold,
        }
    }
}

/// How many gates of a `SumOfChildrenWithPreAppraisals` must pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PreCheckMode {
    /// Every one.
    #[default]
    AllRequired,
    /// At least one.
    AnySuffice,
}
