//! Decorators that change a child's result, and remember nothing.

use gumption_core::{Behavior, Context, Outline, Status};

use crate::children::call::Runs;

macro_rules! changes_result {
    ($(#[$doc:meta])* $make:ident, $node:ident, Success => $success:ident, Failure => $failure:ident) => {
        $(#[$doc])*
        pub const fn $make<B>(child: B) -> $node<B> {
            $node(child)
        }

        #[doc = concat!("See [`", stringify!($make), "`].")]
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $node<B>(B);

        impl<C: Context, B: Behavior<C>> Behavior<C> for $node<B> {
            #[inline]
            fn tick(&mut self, cx: &mut C) -> Status {
                match Runs::tick(0, None, &mut self.0, cx) {
                    Status::Running => Status::Running,
                    Status::Success => Status::$success,
                    Status::Failure => Status::$failure,
                }
            }

            #[inline]
            fn halt(&mut self, cx: &mut C) {
                Runs::halt(0, None, &mut self.0, cx);
            }

            #[inline]
            fn is_instant(&self) -> bool {
                self.0.is_instant()
            }

            fn outline(&self) -> Outline {
                Outline::of::<Self>([self.0.outline()])
            }
        }
    };
}

changes_result! {
    /// Fails when the child succeeds, and succeeds when it fails.
    invert, Invert, Success => Failure, Failure => Success
}

changes_result! {
    /// Succeeds when the child ends, however it ends.
    force_success, ForceSuccess, Success => Success, Failure => Success
}

changes_result! {
    /// Fails when the child ends, however it ends.
    force_failure, ForceFailure, Success => Failure, Failure => Failure
}
