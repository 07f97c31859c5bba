//! What a game offers its tree files.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;

use gumption_core::{Number, WorldState};
use gumption_script::{Diagnostics, Expression, Inputs};
use serde::de::{DeserializeOwned, Deserializer, Error};

use super::Tree;
use super::file::{self, Fault, Written};
use super::layout::Layout;

/// The names that a game offers its tree files: inputs from the state `S`, and the leaves `L`.
///
/// ```
/// use gumption::bt::{Host, Loaded};
/// use gumption::prelude::*;
/// use gumption::SimpleContext;
///
/// #[derive(WorldState, Clone)]
/// struct Guard { ammo: u8 }
///
/// #[derive(serde::Deserialize, Clone, Debug)]
/// enum Act { Restock(u8) }
///
/// impl<L> Behavior<SimpleContext<Guard, L>> for Act {
///     fn tick(&mut self, cx: &mut SimpleContext<Guard, L>) -> Status {
///         let Self::Restock(rounds) = self;
///         cx.state.ammo = *rounds;
///         Status::Success
///     }
/// }
///
/// let tree = Host::<Guard, Act>::new()
///     .input("empty", |guard| guard.ammo == 0)
///     .load(r#"(root: Guard("empty", Do(Restock(6))))"#)?;
/// let mut cx = SimpleContext::new(Guard { ammo: 0 }).lending(&tree);
/// assert_eq!(Loaded::new(&tree).tick(&mut cx), Status::Success);
/// assert_eq!(cx.state.ammo, 6);
/// # Ok::<(), gumption::script::Diagnostics>(())
/// ```
pub struct Host<S, L> {
    inputs: Inputs<S>,
    leaves: PhantomData<fn() -> L>,
}

impl<S: WorldState, L> Default for Host<S, L> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: WorldState, L> Host<S, L> {
    /// A host whose inputs are the state's fields.
    pub fn new() -> Self {
        Self { inputs: Inputs::default(), leaves: PhantomData }
    }

    /// Adds an input for conditions to read, in place of any of the same name.
    #[must_use]
    pub fn input<N: Number>(
        mut self,
        name: &str,
        read: impl Fn(&S) -> N + Send + Sync + 'static,
    ) -> Self {
        self.inputs.add(name, read);
        self
    }
}

impl<S, L: DeserializeOwned + Clone + Debug> Host<S, L> {
    /// Loads a tree from RON, or from JSON if the text opens with `{`.
    pub fn load(&self, source: &str) -> Result<Tree<S, L>, Diagnostics> {
        let written = file::read_text(source)?;
        self.link(&written).map_err(|faults| file::diagnostics(faults, source))
    }

    /// Loads a tree from any self-describing serde format. An error gives the path to its node.
    pub fn load_from<'de, D: Deserializer<'de>>(&self, data: D) -> Result<Tree<S, L>, D::Error> {
        let written = file::read_data(data)?;
        self.link(&written).map_err(|faults| D::Error::custom(written.locate(&faults)))
    }

    fn link(&self, written: &Written<L>) -> Result<Tree<S, L>, Vec<Fault>> {
        let layout = Layout::new(written, |text| Expression::parse_with(text, &self.inputs))?;
        Ok(Tree { host: self.clone(), layout: Arc::new(layout) })
    }
}

// Derives would ask these of `S` and `L` too.

impl<S, L> Clone for Host<S, L> {
    fn clone(&self) -> Self {
        Self { inputs: self.inputs.clone(), leaves: PhantomData }
    }
}

impl<S, L> Debug for Host<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
