use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::Operator;

/// When a search gives up. Neither limit reads a clock, so a search ends alike on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Limits {
    /// How many methods, bindings and operators it may try. Copying a large state counts as one
    /// more for every 256 bytes.
    pub steps: u64,
    /// How many bytes of states and subtasks it may store, reckoned from their count and size.
    pub memory: u64,
}

impl Limits {
    /// 100 million steps and 768 MiB: a few seconds, and under a gigabyte.
    pub const DEFAULT: Self = Self { steps: 100_000_000, memory: 768 << 20 };

    /// These limits, with another number of steps.
    #[must_use]
    pub const fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// These limits, with another number of bytes. More than 16 GiB counts as 16 GiB.
    #[must_use]
    pub const fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The memory limit, capped so that whatever is stored can be numbered with a `u32`.
    #[inline]
    pub(crate) fn bytes(self) -> u64 {
        self.memory.min(16 << 30)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How many bytes of state can be copied in about the time of one step.
pub(crate) const BYTES_PER_STEP: usize = 256;

/// Why a search gave no plan.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PlanError {
    /// No plan exists.
    NoPlan,
    /// The search reached one of its [`Limits`] before it knew.
    LimitReached,
    /// A search for the cheapest plan met a negative or NaN cost.
    BadCost(Box<BadCost>),
    /// A condition, an effect or an `each` gave two answers for one state.
    Unrepeatable,
}

/// An operator whose cost is negative or NaN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BadCost {
    /// The operator, as `Debug` prints it.
    pub operator: String,
    /// The cost, as `Display` prints it.
    pub cost: String,
}

impl PlanError {
    /// The error for `cost`, unless it is zero or more.
    #[inline]
    pub(crate) fn check_cost(step: &impl Operator, cost: f64) -> Result<f64, Self> {
        #[cold]
        fn bad(step: &dyn fmt::Debug, cost: f64) -> PlanError {
            PlanError::BadCost(Box::new(BadCost {
                operator: format!("{step:?}"),
                cost: format!("{cost}"),
            }))
        }
        if cost >= 0.0 { Ok(cost) } else { Err(bad(step, cost)) }
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPlan => f.write_str("no plan"),
            Self::LimitReached => f.write_str("the search reached its limit"),
            Self::Unrepeatable => f.write_str(
                "the domain gave two answers for one state; keep randomness in the state",
            ),
            Self::BadCost(bad) => {
                let BadCost { operator, cost } = &**bad;
                write!(f, "{operator} costs {cost}, but a cost must be zero or more")
            }
        }
    }
}

impl core::error::Error for PlanError {}
