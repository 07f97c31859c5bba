//! Sequences and selectors, which differ only in the status that moves them on.

use gumption_core::{Behavior, Context, Outline, Status};

use crate::children::call::interrupting;
use crate::children::memory::Index;
use crate::{ChildList, Children};

macro_rules! in_order {
    ($(#[$doc:meta])* $make:ident, $node:ident, $rule:ident, $going:ident) => {
        $(#[$doc])*
        pub fn $make<K: ChildList>(children: K) -> $node<K> {
            $node { children, running: Default::default() }
        }

        #[doc = concat!("See [`", stringify!($make), "`].")]
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $node<K: ChildList> {
            pub(crate) children: K,
            pub(crate) running: K::Index,
        }

        impl<C: Context, K: Children<C>> Behavior<C> for $node<K> {
            #[inline]
            fn tick(&mut self, cx: &mut C) -> Status {
                $rule(&mut self.children, &mut self.running, Status::$going, cx)
            }

            #[inline]
            fn first_tick(&mut self, cx: &mut C) -> Status {
                begin(&mut self.children, &mut self.running, Status::$going, cx)
            }

            #[inline]
            fn halt(&mut self, cx: &mut C) {
                halt_running(&mut self.children, &mut self.running, cx);
            }

            fn outline(&self) -> Outline {
                Outline::of::<Self>(self.children.outlines())
            }
        }
    };
}

in_order! {
    /// Runs its children in turn until one fails. It resumes at its running child, and goes on to
    /// the next in the same tick. Empty, it succeeds.
    sequence, Sequence, resume, Success
}

in_order! {
    /// Tries its children in turn until one succeeds. It resumes at its running child, and goes on
    /// to the next in the same tick. Empty, it fails.
    selector, Selector, resume, Failure
}

in_order! {
    /// A [`sequence`] that starts from its first child every tick. If an earlier child runs or
    /// fails, the later one that was running is then halted.
    reactive_sequence, ReactiveSequence, react, Success
}

in_order! {
    /// A [`selector`] that starts from its first child every tick. If an earlier child runs or
    /// succeeds, the later one that was running is then halted. To halt it first, use
    /// [`priority`](crate::priority).
    reactive_selector, ReactiveSelector, react, Failure
}

#[inline(always)]
fn resume<C, K: Children<C>>(
    children: &mut K,
    running: &mut K::Index,
    going: Status,
    cx: &mut C,
) -> Status {
    let resumed = children.resume_child(
        running.running_child(),
        cx,
        #[inline(always)]
        |children, index, status, cx| {
            if status == Status::Running {
                return status;
            }
            *running = Default::default();
            if status == going { go_on(children, index + 1, running, going, cx) } else { status }
        },
    );
    resumed.unwrap_or_else(
        #[inline(always)]
        || begin(children, running, going, cx),
    )
}

#[inline(always)]
fn begin<C, K: Children<C>>(
    children: &mut K,
    running: &mut K::Index,
    going: Status,
    cx: &mut C,
) -> Status {
    children.begin_run();
    go_on(children, 0, running, going, cx)
}

#[inline(always)]
fn go_on<C, K: Children<C>>(
    children: &mut K,
    first: usize,
    running: &mut K::Index,
    going: Status,
    cx: &mut C,
) -> Status {
    let stopped = children.tick_from::<true, _>(
        first,
        cx,
        #[inline(always)]
        |index, status| (status != going).then(|| note(running, index, status)),
    );
    stopped.unwrap_or(going)
}

#[inline(always)]
fn react<C: Context, K: Children<C>>(
    children: &mut K,
    running: &mut K::Index,
    going: Status,
    cx: &mut C,
) -> Status {
    let before = resume_or_begin(children, running);
    let Some((index, status)) = tick_while(children, 0, going, cx) else { return going };
    if let Some(passed_over) = before.filter(|&before| before > index) {
        interrupting(cx, "an earlier child took over");
        children.halt_child(passed_over, cx);
    }
    note(running, index, status)
}

/// Ticks the children from `first` on, and gives the first that does not return `going`.
#[inline(always)]
pub(super) fn tick_while<C, K: Children<C>>(
    children: &mut K,
    first: usize,
    going: Status,
    cx: &mut C,
) -> Option<(usize, Status)> {
    let stop = |index, status| (status != going).then_some((index, status));
    children.tick_from::<false, _>(first, cx, stop)
}

/// Takes the running child. With none, a run begins.
#[inline(always)]
pub(super) fn resume_or_begin<C, K: Children<C>>(
    children: &mut K,
    running: &mut K::Index,
) -> Option<usize> {
    let index = running.take_running(children.count());
    if index.is_none() {
        children.begin_run();
    }
    index
}

/// Remembers the child if it is running, and passes its status on.
#[inline(always)]
pub(super) fn note(running: &mut impl Index, index: usize, status: Status) -> Status {
    if status == Status::Running {
        *running = Index::running(index);
    }
    status
}

#[inline]
pub(super) fn halt_running<C, K: Children<C>>(
    children: &mut K,
    running: &mut K::Index,
    cx: &mut C,
) {
    if let Some(index) = running.take_running(children.count()) {
        children.halt_child(index, cx);
    }
}
