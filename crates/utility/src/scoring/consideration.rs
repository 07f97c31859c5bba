//! Considerations: the ways to combine an option's appraisals into its score.

use gumption_script::{CompareMethod, ops};

/// Combines the scores of an option's appraisals, its children.
///
/// ```
/// use gumption::utility::Consideration;
///
/// struct RootMeanSquare;
///
/// impl Consideration for RootMeanSquare {
///     fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
///         let count = children.len().max(1) as f32;
///         (children.map(|child| child * child).sum::<f32>() / count).sqrt()
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a consideration",
    note = "`#[consider(..)]` starts with one, such as `SumOfChildren` or `Product`"
)]
pub trait Consideration {
    /// The option's score. Each child is scored as it is taken, so stopping early saves the rest.
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32;

    /// For explanations: the threshold that children are held to, and how.
    #[inline]
    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        None
    }

    /// For explanations: its type's name, which is shown without its path.
    #[inline]
    fn name(&self) -> &'static str {
        core::any::type_name::<Self>()
    }
}

/// Starts from the first score, which saves an addition.
#[inline(always)]
pub(super) fn sum(scores: impl Iterator<Item = f32>) -> f32 {
    scores.reduce(ops::add).unwrap_or(0.0)
}

/// The sum of the children before the first below `threshold`: `Ok` if that is all of them.
#[inline(always)]
fn sum_until_below(threshold: f32, mut children: impl Iterator<Item = f32>) -> Result<f32, f32> {
    children.try_fold(0.0, |sum, child| if child < threshold { Err(sum) } else { Ok(sum + child) })
}

/// Declares a consideration's parameters with their defaults.
macro_rules! parameters {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $ty:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $($(#[$about])* #[doc = concat!("By default `", stringify!($default), "`.")] pub $field: $ty,)*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }
    };
}

macro_rules! at_or_above_threshold {
    () => {
        #[inline]
        fn threshold(&self) -> Option<(f32, CompareMethod)> {
            Some((self.threshold, CompareMethod::GreaterOrEqualTo))
        }
    };
}

parameters! {
    /// 0 if any child is below the threshold, else their sum.
    AllOrNothing {
        /// What every child must reach.
        threshold: f32 = 0.0,
    }
}

impl Consideration for AllOrNothing {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        sum_until_below(self.threshold, children).unwrap_or(0.0)
    }

    at_or_above_threshold!();
}

parameters! {
    /// 0 if any child is below the threshold, else a fixed score.
    AllOrNothingFixed {
        /// What every child must reach.
        threshold: f32 = 1.0,
        /// The score if they do.
        score: f32 = 1.0,
    }
}

impl Consideration for AllOrNothingFixed {
    #[inline(always)]
    fn score(&self, mut children: impl ExactSizeIterator<Item = f32>) -> f32 {
        // A NaN is not below the threshold, but must not pass it either.
        let keep = |score, child: f32| if child.is_nan() { child } else { score };
        let step =
            |score, child| if child < self.threshold { None } else { Some(keep(score, child)) };
        children.try_fold(self.score, step).unwrap_or(0.0)
    }

    at_or_above_threshold!();
}

/// The highest child, or 0 if there is none.
#[doc(alias = "MaxOf")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MaxScoreOfChildren;

impl Consideration for MaxScoreOfChildren {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        children.reduce(ops::max).unwrap_or(0.0)
    }
}

/// The lowest child, or 0 if there is none.
#[doc(alias = "MinOf")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MinScoreOfChildren;

impl Consideration for MinScoreOfChildren {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        children.reduce(ops::min).unwrap_or(0.0)
    }
}

parameters! {
    /// A fixed score. Its children are never scored.
    FixedScore {
        /// The score.
        score: f32 = 1.0,
    }
}

impl Consideration for FixedScore {
    #[inline(always)]
    fn score(&self, _: impl ExactSizeIterator<Item = f32>) -> f32 {
        self.score
    }
}

/// The sum of the children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SumOfChildren;

impl Consideration for SumOfChildren {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        sum(children)
    }
}

parameters! {
    /// The sum of the children that pass a comparison.
    SumOfChildrenWithThreshold {
        /// What each child is compared with.
        threshold: f32 = 0.0,
        /// How it is compared.
        compare_method: CompareMethod = CompareMethod::GreaterThan,
    }
}

impl Consideration for SumOfChildrenWithThreshold {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        let passes = |child| self.compare_method.holds(child, self.threshold);
        sum(children.map(|child| if passes(child) { child } else { 0.0 }))
    }

    #[inline]
    fn threshold(&self) -> Option<(f32, CompareMethod)> {
        Some((self.threshold, self.compare_method))
    }
}

/// The mean of the children, or 0 if there is none.
#[doc(alias = "Avg")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TakeAvg;

impl Consideration for TakeAvg {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        let count = children.len() as f32;
        ops::divide(sum(children), count)
    }
}

parameters! {
    /// The sum of the children before the first one that is below the threshold.
    Threshold {
        /// What a child must reach.
        threshold: f32 = 0.5,
    }
}

impl Consideration for Threshold {
    #[inline(always)]
    fn score(&self, children: impl ExactSizeIterator<Item = f32>) -> f32 {
        let (Ok(sum) | Err(sum)) = sum_until_below(self.threshold, children);
        sum
    }

    at_or_above_threshold!();
}

parameters! {
    /// The product of the children, each clamped to 0..1, or 0 if there is none. It stops at 0.
    Product {
        /// Whether each of `n` children `s` becomes `s + (1 - s)(1 - 1/n)s`, so that an option is
        /// not marked down just for having more of them.
        compensate: bool = true,
    }
}

impl Consideration for Product {
    #[inline(always)]
    fn score(&self, mut children: impl ExactSizeIterator<Item = f32>) -> f32 {
        if children.len() == 0 {
            return 0.0;
        }
        let lift = if self.compensate { 1.0 - 1.0 / children.len() as f32 } else { 0.0 };
        let step = |product: f32, child: f32| {
            let s = child.clamp(0.0, 1.0);
            (s != 0.0).then_some(product * (s + (1.0 - s) * lift * s))
        };
        children.try_fold(1.0, step).unwrap_or(0.0)
    }
}
