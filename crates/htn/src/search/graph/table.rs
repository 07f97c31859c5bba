//! Every situation met so far, each stored once.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use gumption_core::WorldState;

use crate::plan::Decision;
use crate::search::guards::{Guards, Scope};
use crate::search::menu::Item;
use crate::search::store::{Index, Pool, hash};
use crate::{State, Subtask, Task};

/// Numbers a situation, a cell or a frame.
pub(super) type Id = u32;

/// An agenda: its first subtask, and the agenda after that. Equal agendas are one cell.
#[derive(Clone)]
pub(super) struct Cell<T: Task> {
    /// `None` at the end of the frame.
    pub(super) head: Option<Subtask<T>>,
    pub(super) scope: Scope,
    pub(super) next: Id,
    pub(super) frame: Id,
    /// How deep in the tree of tasks it first came up, for explanations.
    pub(super) depth: u32,
}

impl<T: Task> Cell<T> {
    #[inline(always)]
    fn is(&self, item: &Item<T>, next: Id) -> bool {
        (self.next, self.scope) == (next, item.scope)
            && self.head.as_ref().is_some_and(|head| head.same(&item.subtask))
    }
}

/// A state with an agenda that does not start with a step.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) agenda: Id,
    pub(super) visited: bool,
    /// Since the start of its frame.
    pub(super) cost: f64,
    pub(super) origin: Origin,
}

/// How a situation was reached.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// It is the first of this frame.
    Start { frame: Id },
    /// By one way of the task at `parent`, and then the only ways of `fixed` more tasks.
    Way { parent: Id, decision: Decision, fixed: u32 },
    /// By the task at `caller` ending as its frame does at `end`.
    Resume { caller: Id, end: Id },
}

#[derive(Clone)]
pub(super) struct Table<T: Task> {
    pub(super) situations: Pool<State<T>, Situation>,
    pub(super) cells: Vec<Cell<T>>,
    pub(super) guards: Guards<T>,
    pub(super) bytes: u64,
    situation_index: Index,
    cell_index: Index,
    guard_index: Index,
    /// A task's ways often end alike, so this cell is tried before the index.
    last_cell: Id,
}

impl<T: Task> Table<T> {
    pub(super) fn new() -> Self {
        Self {
            situations: Pool::new(),
            cells: Vec::new(),
            guards: Guards::new(),
            bytes: 0,
            situation_index: Index::default(),
            cell_index: Index::default(),
            guard_index: Index::default(),
            last_cell: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.situations.truncate(0);
        self.cells.clear();
        self.guards.clear();
        self.situation_index.clear();
        self.cell_index.clear();
        self.guard_index.clear();
        (self.bytes, self.last_cell) = (0, 0);
    }

    #[inline]
    pub(super) fn situation(&mut self, id: Id) -> &mut Situation {
        &mut self.situations[id as usize].1
    }

    #[inline]
    pub(super) fn cell(&self, id: Id) -> &Cell<T> {
        &self.cells[id as usize]
    }

    /// The extra steps that finding a situation counts as.
    #[inline]
    pub(super) fn toll(&self) -> u64 {
        self.situation_index.toll() + self.cell_index.toll()
    }

    /// The number of this situation, and whether it is new and must be pushed.
    #[inline(always)]
    pub(super) fn find(&mut self, state: &State<T>, agenda: Id) -> (Id, bool) {
        let hash = hash(|hasher| {
            hasher.write_u32(agenda);
            state.fingerprint(hasher);
        });
        let (situations, new) = (&*self.situations, self.situations.len());
        let found = self.situation_index.find_or_add(hash, new, |id| {
            let (other_state, other) = &situations[id];
            other.agenda == agenda && other_state.same(state)
        });
        (found.unwrap_or(new) as Id, found.is_none())
    }

    /// The empty agenda of a new frame.
    pub(super) fn end_of(&mut self, frame: Id) -> Id {
        self.add(Cell { head: None, scope: Scope::FREE, next: 0, frame, depth: 0 })
    }

    /// The agenda that is `item` and then `next`.
    #[inline(always)]
    pub(super) fn prepend(&mut self, item: Item<T>, next: Id, depth: u32) -> Id {
        if !self.cell(self.last_cell).is(&item, next) {
            self.last_cell = self.intern_cell(item, next, depth);
        }
        self.last_cell
    }

    fn intern_cell(&mut self, item: Item<T>, next: Id, depth: u32) -> Id {
        let hash = hash(|hasher| {
            (next, item.scope).hash(hasher);
            item.subtask.fingerprint(hasher);
        });
        let cells = &self.cells;
        let found = self.cell_index.find_or_add(hash, cells.len(), |id| cells[id].is(&item, next));
        let (Item { subtask, scope }, frame) = (item, self.cell(next).frame);
        found.map_or_else(
            || self.add(Cell { head: Some(subtask), scope, next, frame, depth }),
            |id| id as Id,
        )
    }

    fn add(&mut self, cell: Cell<T>) -> Id {
        self.bytes += (size_of::<Cell<T>>() + Index::BYTES_PER_ENTRY) as u64;
        self.cells.push(cell);
        self.cells.len() as Id - 1
    }

    /// As [`Guards::enter`], but equal scopes are one scope.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        outer: Scope,
        task: &T,
        method: usize,
        during: Option<bool>,
    ) -> Option<Scope> {
        let scope = self.guards.enter(outer, task, method, during)?;
        Some(if scope == outer { outer } else { self.intern_guard(outer, task, method) })
    }

    /// Drops the guard just entered if an equal one is there already.
    fn intern_guard(&mut self, outer: Scope, task: &T, method: usize) -> Scope {
        let new = self.guards.entered.len() - 1;
        let hash = hash(|hasher| {
            (outer, method).hash(hasher);
            task.fingerprint(hasher);
        });
        let entered = &mut self.guards.entered;
        let found = self.guard_index.find_or_add(hash, new, |id| {
            let guard = &entered[id];
            (guard.outer, guard.method) == (outer, method) && guard.task.same(task)
        });
        match found {
            Some(_) => entered.truncate(new),
            None => self.bytes += (size_of_val(&entered[new]) + Index::BYTES_PER_ENTRY) as u64,
        }
        Scope::of_guard(found.unwrap_or(new))
    }
}
