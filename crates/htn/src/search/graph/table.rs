//! Every situation met so far, each stored once.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use gumption_core::WorldState;

use crate::plan::Decision;
use crate::search::guards::{Guards, Scope};
use crate::search::menu::Item;
use crate::search::store::{Index, Pool, hash, weight};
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

    /// The number of this situation, and whether it is new.
    #[inline]
    pub(super) fn intern(&mut self, state: &State<T>, situation: Situation) -> (Id, bool) {
        let hash = hash(|hasher| {
            hasher.write_u32(situation.agenda);
            state.fingerprint(hasher);
        });
        let (situations, new) = (&*self.situations, self.situations.len());
        let found = self.situation_index.find_or_add(hash, new, |id| {
            let (other_state, other) = &situations[id];
            other.agenda == situation.agenda && other_state.same(state)
        });
        if found.is_none() {
            self.situations.push(state, situation);
            self.bytes += (weight(state) + size_of::<Situation>() + Index::BYTES_PER_ENTRY) as u64;
        }
        (found.unwrap_or(new) as Id, found.is_none())
    }

    /// The empty agenda of a new frame.
    pub(super) fn end_of(&mut self, frame: Id) -> Id {
        self.add(Cell { head: None, scope: Scope::FREE, next: 0, frame, depth: 0 })
    }

    /// The agenda that is `item` and then `next`.
    #[inline]
    pub(super) fn prepend(&mut self, item: Item<T>, next: Id, depth: u32) -> Id {
        let Item { subtask, scope } = item;
        let is_it = |cell: &Cell<T>| {
            (cell.next, cell.scope) == (next, scope)
                && cell.head.as_ref().is_some_and(|head| head.same(&subtask))
        };
        if !is_it(self.cell(self.last_cell)) {
            let hash = hash(|hasher| {
                (next, scope).hash(hasher);
                subtask.fingerprint(hasher);
            });
            let cells = &self.cells;
            self.last_cell =
                match self.cell_index.find_or_add(hash, cells.len(), |id| is_it(&cells[id])) {
                    Some(id) => id as Id,
                    None => {
                        let frame = self.cell(next).frame;
                        self.add(Cell { head: Some(subtask), scope, next, frame, depth })
                    }
                };
        }
        self.last_cell
    }

    fn add(&mut self, cell: Cell<T>) -> Id {
        self.bytes += (size_of::<Cell<T>>() + Index::BYTES_PER_ENTRY) as u64;
        self.cells.push(cell);
        self.cells.len() as Id - 1
    }

    /// As [`Guards::enter`], but equal scopes are one scope.
    #[inline]
    pub(super) fn enter(
        &mut self,
        outer: Scope,
        task: &T,
        method: usize,
        state: &State<T>,
    ) -> Option<Scope> {
        let new = self.guards.entered.len();
        let scope = self.guards.enter(outer, task, method, task.during(method, state))?;
        if scope == outer {
            return Some(outer);
        }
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
        Some(found.map_or(scope, Scope::of_guard))
    }
}
