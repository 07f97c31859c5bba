use core::fmt::Debug;
use core::hash::Hasher;

use super::{Flow, Operator, Sink, TaskInfo, Ways};
use crate::search::{At, Level, Path, Sprint};

/// The world state that the task `T` is planned in.
pub type State<T> = <<T as Task>::Operator as Operator>::State;

/// A goal, with its methods in priority order. Usually derived on an enum.
///
/// A `method` is an index into [`TaskInfo::methods`]. As with [`Operator`], the same state must
/// always get the same answer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a task",
    note = "add `#[derive(Task)]` and `#[task(operators = ..)]` to it"
)]
pub trait Task: Clone + Debug + 'static {
    /// What its plans are made of.
    type Operator: Operator;

    /// Every kind of task of this type, for diagrams and coverage.
    const ALL: &'static [TaskInfo] = &[];

    /// Whether any method may set a `during`.
    #[doc(hidden)]
    const HAS_DURING: bool = true;

    /// Whether it has so many methods that inlining the search into each would slow the build.
    #[doc(hidden)]
    const IS_LARGE: bool = false;

    /// Its name and its methods.
    fn info(&self) -> &'static TaskInfo;

    /// Whether the two are one task.
    fn same(&self, other: &Self) -> bool;

    /// Feeds a hasher. Tasks that are the [`same`](Self::same) must feed it alike.
    fn fingerprint<H: Hasher>(&self, hasher: &mut H);

    /// Whether a method can be entered.
    #[inline]
    fn when(&self, method: usize, state: &State<Self>) -> bool {
        let _ = (method, state);
        true
    }

    /// Whether a method can go on to another step, or `None` in every state if it sets no such
    /// condition.
    #[inline]
    fn during(&self, method: usize, state: &State<Self>) -> Option<bool> {
        let _ = (method, state);
        None
    }

    /// Lists a method's subtasks: once, or once for each binding.
    fn expand<K: Sink<Self>>(
        &self,
        method: usize,
        state: &State<Self>,
        ways: Ways<'_, Self, K>,
    ) -> Flow;

    /// For the cheapest plan for this goal: at most what the rest of it costs from `state`.
    #[inline]
    fn heuristic(&self, state: &State<Self>) -> f64 {
        let _ = state;
        0.0
    }

    /// Whether a method's `during` is one condition for both tasks, so that recursion need not
    /// pile up copies of it.
    #[doc(hidden)]
    #[inline]
    fn same_during(&self, other: &Self, method: usize) -> bool {
        let _ = method;
        self.same(other)
    }

    /// Solves it as a whole goal, if the derive has found it small enough.
    #[doc(hidden)]
    #[inline]
    fn sprint(&self, _: &mut Sprint<'_, Self>, _: &At<State<Self>>) -> Flow {
        Sprint::<Self>::give_up()
    }

    /// Tries the methods in place. The derive writes this out for each variant.
    #[doc(hidden)]
    #[inline]
    fn dive(&self, path: &mut Path<Self>, state: &mut State<Self>, level: Level) -> Flow {
        path.decompose_by_number(self, state, level)
    }
}

/// One entry in a method's list.
#[derive(Clone, Debug)]
pub enum Subtask<T: Task> {
    /// An operator, which goes into the plan.
    Step(T::Operator),
    /// A task, which is decomposed in its turn.
    Task(T),
}

impl<T: Task> Subtask<T> {
    #[inline]
    pub(crate) fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Step(this), Self::Step(other)) => this.same(other),
            (Self::Task(this), Self::Task(other)) => this.same(other),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn fingerprint(&self, hasher: &mut impl Hasher) {
        hasher.write_u8(u8::from(matches!(self, Self::Step(_))));
        match self {
            Self::Step(step) => step.fingerprint(hasher),
            Self::Task(task) => task.fingerprint(hasher),
        }
    }
}

/// Runs `code` in place, or for a large domain or a debug build in one function that all the
/// methods share.
#[inline(always)]
pub(crate) fn shared_if_large<T: Task, R>(code: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn shared<R>(code: impl FnOnce() -> R) -> R {
        code()
    }
    if const { T::IS_LARGE || cfg!(debug_assertions) } { shared(code) } else { code() }
}
