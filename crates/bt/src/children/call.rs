//! How every node calls a child.
//!
//! A list of children asks for `C: Runs<B>`, not `B: Behavior<C>`. They mean the same, but with the
//! second the compiler gives up while it looks for `tick`, and never says which child is at fault.

use gumption_core::{Behavior, ChildCall, Context, Label, Outline, Status, TraceEvent};

use super::Branch;

/// Tells the tracer why a node is about to halt a child of its own accord.
#[inline(always)]
pub(crate) fn interrupting(cx: &mut impl Context, reason: &str) {
    cx.trace(TraceEvent::Interrupting(Label::Name(reason)));
}

/// A context in which `B` is a behaviour. Each call is traced under `name`, or else `B`'s label.
#[doc(hidden)]
pub trait Runs<B> {
    fn tick(index: usize, name: Option<&str>, child: &mut B, cx: &mut Self) -> Status;

    fn first_tick(index: usize, name: Option<&str>, child: &mut B, cx: &mut Self) -> Status;

    fn halt(index: usize, name: Option<&str>, child: &mut B, cx: &mut Self);

    fn is_instant(child: &B) -> bool;

    fn outline(name: Option<&str>, child: &B) -> Outline;
}

impl<C: Context, B: Behavior<C>> Runs<B> for C {
    #[inline(always)]
    fn tick(index: usize, name: Option<&str>, child: &mut B, cx: &mut C) -> Status {
        enter(index, name, child, cx).tick(child)
    }

    #[inline(always)]
    fn first_tick(index: usize, name: Option<&str>, child: &mut B, cx: &mut C) -> Status {
        enter(index, name, child, cx).first_tick(child)
    }

    #[inline(always)]
    fn halt(index: usize, name: Option<&str>, child: &mut B, cx: &mut C) {
        enter(index, name, child, cx).halt(child);
    }

    #[inline(always)]
    fn is_instant(child: &B) -> bool {
        child.is_instant()
    }

    fn outline(name: Option<&str>, child: &B) -> Outline {
        with_name(name, child.outline())
    }
}

/// A context in which `B` is a branch that tests a `T`.
#[doc(hidden)]
pub trait RunsBranch<B, T> {
    fn admits(branch: &B, subject: &T) -> bool;

    fn tick(index: usize, name: Option<&str>, branch: &mut B, cx: &mut Self) -> Status;

    fn halt(index: usize, name: Option<&str>, branch: &mut B, cx: &mut Self);

    fn outline(name: Option<&str>, branch: &B) -> Outline;
}

impl<C: Context, B: Branch<C, T>, T> RunsBranch<B, T> for C {
    #[inline(always)]
    fn admits(branch: &B, subject: &T) -> bool {
        branch.admits(subject)
    }

    #[inline(always)]
    fn tick(index: usize, name: Option<&str>, branch: &mut B, cx: &mut C) -> Status {
        Runs::tick(index, name, branch.body(), cx)
    }

    #[inline(always)]
    fn halt(index: usize, name: Option<&str>, branch: &mut B, cx: &mut C) {
        Runs::halt(index, name, branch.body(), cx);
    }

    fn outline(name: Option<&str>, branch: &B) -> Outline {
        with_name(name, branch.body_outline())
    }
}

fn with_name(name: Option<&str>, outline: Outline) -> Outline {
    name.map(Label::Name).into_iter().fold(outline, Outline::labelled)
}

#[inline(always)]
fn enter<'a, C: Context>(
    index: usize,
    name: Option<&str>,
    child: &impl Behavior<C>,
    cx: &'a mut C,
) -> ChildCall<'a, C> {
    // A boxed child's label is a virtual call, which the optimiser could not drop by itself.
    let label = match name {
        None if cx.tracer().is_some() => child.trace_label(),
        _ => Label::Name(name.unwrap_or_default()),
    };
    cx.enter_child(index, label)
}
