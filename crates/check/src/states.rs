//! Where the states of a check come from.

use std::fmt::Debug;

use proptest::strategy::{BoxedStrategy, Strategy};

/// More states than this are better sampled than listed.
const MAX_LISTED: usize = 10_000_000;

/// The states to check: any proptest [`Strategy`], or an [`Every`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give states of the type `{S}`",
    note = "use a proptest strategy such as `any::<{S}>()`, or `every([..])` for a list"
)]
pub trait States<S> {
    #[doc(hidden)]
    fn into_source(self) -> Source<S>;
}

#[derive(Debug)]
pub enum Source<S> {
    Random(BoxedStrategy<S>),
    Listed(Vec<S>),
}

#[diagnostic::do_not_recommend]
impl<S: Debug, G: Strategy<Value = S> + 'static> States<S> for G {
    fn into_source(self) -> Source<S> {
        Source::Random(self.boxed())
    }
}

/// States that are each checked, in order. Make it with [`every()`] or [`every!`](crate::every!).
#[derive(Clone, Debug)]
pub struct Every<S>(Vec<S>);

impl<S> Every<S> {
    #[doc(hidden)]
    #[track_caller]
    pub fn push(&mut self, state: S) {
        assert!(self.0.len() < MAX_LISTED, "more than {MAX_LISTED} states: use a strategy");
        self.0.push(state);
    }
}

impl<S> States<S> for Every<S> {
    fn into_source(self) -> Source<S> {
        Source::Listed(self.0)
    }
}

/// Checks each of `states`. The first that fails is reported, so list the simplest first.
///
/// # Panics
///
/// If there are more than ten million.
#[track_caller]
pub fn every<S>(states: impl IntoIterator<Item = S>) -> Every<S> {
    let mut every = Every(Vec::new());
    for state in states {
        every.push(state);
    }
    every
}

/// Every combination of the fields' values, the last field changing fastest.
///
/// A field's values may depend on earlier fields, and `..base` fills in the rest.
///
/// ```
/// # use gumption_check::every;
/// #[derive(Default)]
/// struct Guard { magazine: u8, ammo: u8, alert: bool, name: String }
///
/// let guards = every!(Guard {
///     magazine: [6, 12],
///     ammo: 0..=magazine,
///     alert: [false, true],
///     ..Guard::default()
/// });
/// ```
#[macro_export]
macro_rules! every {
    ($($name:ident)::+ { $($field:ident: $values:expr),+ $(, $(..$base:expr)?)? }) => {{
        let mut states = $crate::every([]);
        $crate::every!(@loops [$($field: $values,)+] states.push(
            $($name)::+ { $($field: ::core::clone::Clone::clone(&$field),)+ $($(..$base)?)? }
        ));
        states
    }};
    (@loops [$field:ident: $values:expr, $($rest:tt)*] $body:expr) => {
        for $field in $values {
            $crate::every!(@loops [$($rest)*] $body);
        }
    };
    (@loops [] $body:expr) => { $body };
}
