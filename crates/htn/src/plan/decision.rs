/// Which way a task was decomposed: a method, and one of its bindings.
///
/// Decisions order as a search tries them. Because a domain is deterministic, a start state and a
/// list of decisions stand for everything else: a plan's tree, a paused search, a thread's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Decision(u32);

/// From the top: the method, the binding, and a bit that is set if no other way follows.
const METHOD_SHIFT: u32 = 22;
const FINAL: u32 = 1;

impl Decision {
    pub(crate) const MAX_METHODS: usize = 1000;
    /// An `each` can only be run from its start, so an endless one would take quadratic time.
    pub(crate) const MAX_BINDINGS: usize = 1 << 20;

    /// Comes before every other.
    pub(crate) const FIRST: Self = Self(0);
    /// Comes after every other.
    pub(crate) const LAST: Self = Self(u32::MAX);

    /// `binding` is `None` for a method that has a single way.
    #[inline(always)]
    pub(crate) fn new(method: usize, binding: Option<usize>, last_method: bool) -> Self {
        let low = binding.map_or(u32::from(last_method), |binding| (binding as u32) << 1);
        Self((method as u32) << METHOD_SHIFT | low)
    }

    #[inline(always)]
    pub(crate) fn method(self) -> usize {
        (self.0 >> METHOD_SHIFT) as usize
    }

    #[inline(always)]
    pub(crate) fn binding(self) -> usize {
        ((self.0 & ((1 << METHOD_SHIFT) - 1)) >> 1) as usize
    }

    /// Whether the task may have a later way.
    #[inline(always)]
    pub(crate) fn is_open(self) -> bool {
        self.0 & FINAL == 0
    }

    /// Where to look for the next way.
    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        Self((self.0 | FINAL).saturating_add(1))
    }

    /// Whether a search that starts here still has a way of `method` ahead of it.
    #[inline(always)]
    pub(crate) fn reaches(self, method: usize, single: bool) -> bool {
        if single { self <= Self::new(method, None, true) } else { self.method() <= method }
    }

    /// How many ways to take in one run of an `each` that starts here. The runs grow, since each
    /// must pass over all the bindings before it, but stay short enough for a frame.
    #[inline]
    pub(crate) fn batch(self) -> usize {
        (1 + 3 * self.binding()).min(4096)
    }

    /// How many bindings of `method` a search that starts here passes over.
    #[inline(always)]
    pub(crate) fn skips(self, method: usize) -> usize {
        if self.method() == method { self.binding() } else { 0 }
    }
}
