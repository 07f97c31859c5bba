//! Runs a chosen action, which may be several.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::mem;

use gumption_core::{Behavior, Context, Label, Start, Status, TraceEvent};

use crate::Action;

/// How far an [`Action`] has got, in the same shape.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Progress<D> {
    #[default]
    Due,
    Doing(D),
    Parts(Vec<Self>),
    Done,
}

impl<D> Progress<D> {
    fn is_running(&self) -> bool {
        matches!(self, Self::Doing(_) | Self::Parts(_))
    }
}

/// An action with its progress, as a behaviour.
pub(super) struct Underway<'a, A: Clone + 'static, D>(
    pub(super) &'a Action<A>,
    pub(super) &'a mut Progress<D>,
);

pub(super) fn label<A: Clone + Debug>(action: &Action<A>) -> Label<'_> {
    match action {
        Action::Do(action) => Label::Value(action),
        Action::Sequence(_) => Label::Name("Sequence"),
        Action::Parallel(_) => Label::Name("Parallel"),
    }
}

impl<C: Context, A: Clone + Debug, D: Behavior<C> + Start<A, C>> Behavior<C>
    for Underway<'_, A, D>
{
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        let status = match (self.0, &mut *self.1) {
            (Action::Do(_), Progress::Doing(doing)) => doing.tick(cx),
            (Action::Sequence(parts) | Action::Parallel(parts), Progress::Parts(progress))
                if parts.len() == progress.len() =>
            {
                tick_parts(self.0, progress, cx)
            }
            _ => return self.start(cx),
        };
        if status != Status::Running {
            *self.1 = Progress::Done;
        }
        status
    }

    fn halt(&mut self, cx: &mut C) {
        match mem::take(self.1) {
            Progress::Doing(mut doing) => doing.halt(cx),
            Progress::Parts(mut progress) => halt_parts(self.0, &mut progress, cx),
            Progress::Due | Progress::Done => {}
        }
    }
}

impl<A: Clone + Debug, D> Underway<'_, A, D> {
    fn start<C: Context>(&mut self, cx: &mut C) -> Status
    where
        D: Behavior<C> + Start<A, C>,
    {
        // After a damaged save, something that does not fit the action may be running.
        self.halt(cx);
        *self.1 = match self.0 {
            Action::Do(action) => Progress::Doing(D::start(action.clone(), cx)),
            compound => Progress::Parts(compound.parts().iter().map(|_| Progress::Due).collect()),
        };
        self.tick(cx)
    }
}

fn tick_parts<C: Context, A: Clone + Debug, D: Behavior<C> + Start<A, C>>(
    action: &Action<A>,
    progress: &mut [Progress<D>],
    cx: &mut C,
) -> Status {
    let mut status = Status::Success;
    for (index, part) in action.parts().iter().enumerate() {
        if matches!(progress[index], Progress::Done) {
            continue;
        }
        match cx.enter_child(index, label(part)).tick(&mut Underway(part, &mut progress[index])) {
            Status::Success => {}
            Status::Running if matches!(action, Action::Parallel(_)) => status = Status::Running,
            Status::Running => return Status::Running,
            Status::Failure => {
                if progress.iter().any(Progress::is_running) {
                    cx.trace(TraceEvent::Interrupting(Label::Name("another part failed")));
                }
                halt_parts(action, progress, cx);
                return Status::Failure;
            }
        }
    }
    status
}

fn halt_parts<C: Context, A: Clone + Debug, D: Behavior<C> + Start<A, C>>(
    action: &Action<A>,
    progress: &mut [Progress<D>],
    cx: &mut C,
) {
    for (index, progress) in progress.iter_mut().enumerate() {
        if progress.is_running() {
            let part = action.parts().get(index).unwrap_or(action);
            cx.enter_child(index, label(part)).halt(&mut Underway(part, progress));
        }
    }
}
