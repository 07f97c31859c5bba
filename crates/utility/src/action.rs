//! What a script's option does.

use alloc::borrow::Cow;
use core::fmt;

/// What a script's option does: one of the game's actions `A`, or several.
///
/// It prints as it is written in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action<A: Clone + 'static> {
    /// One action.
    Do(A),
    /// Each in turn, until one fails. An option with no `->` has an empty one.
    Sequence(Cow<'static, [Self]>),
    /// All at once, until all have succeeded or one has failed.
    Parallel(Cow<'static, [Self]>),
}

impl<A: Clone> Action<A> {
    /// The action, if it is just one.
    #[inline]
    pub fn single(&self) -> Option<&A> {
        match self {
            Self::Do(action) => Some(action),
            _ => None,
        }
    }

    /// Whether it does nothing, as for an option with no `->`.
    pub fn is_empty(&self) -> bool {
        self.single().is_none() && self.parts().is_empty()
    }

    /// What a sequence or a parallel is made of.
    #[inline]
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Do(_) => &[],
            Self::Sequence(parts) | Self::Parallel(parts) => parts,
        }
    }
}

impl<A: Clone + fmt::Display> fmt::Display for Action<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Do(action) => return action.fmt(f),
            Self::Sequence(_) => f.write_str("Sequence [")?,
            Self::Parallel(_) => f.write_str("Parallel [")?,
        }
        for (index, part) in self.parts().iter().enumerate() {
            write!(f, "{} {part}", if index > 0 { "," } else { "" })?;
        }
        f.write_str(" ]")
    }
}

/// What a reasoner can choose: a bare `A`, or an `&Action<A>`.
pub trait Chosen<A: Clone + fmt::Debug + 'static>: fmt::Debug {
    /// The one action, or else the compound.
    fn split(&self) -> Result<&A, &Action<A>>;

    /// An owned copy.
    #[inline]
    fn to_action(&self) -> Action<A> {
        self.split().map_or_else(Action::clone, |action| Action::Do(action.clone()))
    }

    /// Whether `other` has the same shape, and the `same` actions in it.
    #[inline]
    fn matches(&self, other: &Action<A>, same: impl Fn(&A, &A) -> bool + Copy) -> bool {
        match (self.split(), other) {
            (Ok(this), Action::Do(other)) => same(this, other),
            (Err(Action::Sequence(these)), Action::Sequence(others))
            | (Err(Action::Parallel(these)), Action::Parallel(others)) => {
                these.len() == others.len()
                    && these
                        .iter()
                        .zip(&**others)
                        .all(|(this, other)| Chosen::<A>::matches(&this, other, same))
            }
            _ => false,
        }
    }

    /// Whether any action in it passes `test`.
    #[inline]
    fn includes(&self, test: impl Fn(&A) -> bool + Copy) -> bool {
        match self.split() {
            Ok(action) => test(action),
            Err(compound) => compound.parts().iter().any(|part| Chosen::<A>::includes(&part, test)),
        }
    }
}

impl<A: Clone + fmt::Debug + 'static> Chosen<A> for A {
    #[inline]
    fn split(&self) -> Result<&A, &Action<A>> {
        Ok(self)
    }
}

impl<A: Clone + fmt::Debug + 'static> Chosen<A> for &Action<A> {
    #[inline]
    fn split(&self) -> Result<&A, &Action<A>> {
        self.single().ok_or(self)
    }
}
