//! Writes methods' subtask lists down, for a search that cannot run them in place.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::guards::Scope;
use crate::domain::{Reason, shared_if_large};
use crate::plan::Decision;
use crate::{Flow, Sink, State, Stop, Subtask, Task, Ways};

/// A subtask that waits its turn.
#[derive(Clone)]
pub(crate) struct Item<T: Task> {
    pub(crate) subtask: Subtask<T>,
    pub(crate) scope: Scope,
}

/// A way that is still to be tried, and where its items are.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub(crate) decision: Decision,
    pub(crate) is_binding: bool,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

#[derive(Clone)]
pub(crate) struct Menu<T: Task> {
    pub(crate) items: Vec<Item<T>>,
    /// The next to try is last.
    pub(crate) ways: Vec<Way>,
    /// How many items memory allows. A computed list can be endless.
    pub(crate) max_items: usize,
}

impl<T: Task> Menu<T> {
    pub(crate) const fn new() -> Self {
        Self { items: Vec::new(), ways: Vec::new(), max_items: u32::MAX as usize }
    }

    /// Writes down up to `count` ways of one method, starting at `from`. Returns whether they fit.
    #[inline]
    pub(crate) fn write(
        &mut self,
        task: &T,
        from: Decision,
        last_method: bool,
        count: usize,
        scope: Scope,
        state: &State<T>,
    ) -> bool {
        let first = self.ways.len();
        let mut writer = Writer { menu: self, from, last_method, wanted: count, scope };
        let flow = task.expand(from.method(), state, Ways::<T, Writing<'_>>::new(&mut writer));
        if self.ways.len() > first + 1 {
            self.ways[first..].reverse();
        }
        flow != Flow::Break(Stop(Reason::Overflow))
    }

    /// The subtasks that one decision leads to, if the domain has such a way.
    pub(crate) fn take_list(
        &mut self,
        task: &T,
        decision: Decision,
        state: &State<T>,
    ) -> Option<impl DoubleEndedIterator<Item = Subtask<T>>> {
        self.items.clear();
        self.ways.clear();
        let method = decision.method();
        let applies = method < task.info().methods.len() && task.when(method, state);
        let written = applies && self.write(task, decision, false, 1, Scope::FREE, state);
        (written && !self.ways.is_empty()).then(|| self.items.drain(..).map(|item| item.subtask))
    }
}

struct Writer<'a, T: Task> {
    menu: &'a mut Menu<T>,
    from: Decision,
    last_method: bool,
    wanted: usize,
    scope: Scope,
}

struct Writing<'a>(PhantomData<&'a ()>);

impl<'a, T: Task> Sink<T> for Writing<'a> {
    type Target = Writer<'a, T>;

    #[inline]
    fn skipped(writer: &Writer<'a, T>) -> usize {
        writer.from.binding()
    }

    #[inline]
    fn way(
        writer: &mut Writer<'a, T>,
        binding: Option<usize>,
        list: impl Fn(&mut Writer<'a, T>) -> Flow,
    ) -> Flow {
        let start = writer.menu.items.len();
        list(writer)?;
        writer.close(binding, start)
    }

    #[inline]
    fn step(writer: &mut Writer<'a, T>, step: T::Operator) -> Flow {
        writer.push(Subtask::Step(step))
    }

    #[inline]
    fn task(writer: &mut Writer<'a, T>, task: T) -> Flow {
        writer.push(Subtask::Task(task))
    }
}

impl<T: Task> Writer<'_, T> {
    #[inline(always)]
    fn push(&mut self, subtask: Subtask<T>) -> Flow {
        shared_if_large::<T, _>(
            #[inline(always)]
            || {
                if self.menu.items.len() >= self.menu.max_items {
                    return Reason::Overflow.stop();
                }
                self.menu.items.push(Item { subtask, scope: self.scope });
                Flow::Continue(())
            },
        )
    }

    fn close(&mut self, binding: Option<usize>, start: usize) -> Flow {
        let decision = Decision::new(self.from.method(), binding, self.last_method);
        let Menu { items, ways, max_items } = &mut *self.menu;
        ways.push(Way {
            decision,
            is_binding: binding.is_some(),
            start: start as u32,
            end: items.len() as u32,
        });
        self.wanted -= 1;
        // Ways written ahead of need must not be what fills memory.
        if self.wanted == 0 || items.len() + ways.len() > *max_items / 8 {
            return Reason::Enough.stop();
        }
        Flow::Continue(())
    }
}
