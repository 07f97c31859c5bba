//! What a game offers its scripts.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use core::any::type_name;
use core::fmt;

use gumption_core::{Label, Number, Rng, WorldState};
use gumption_script::{Diagnostics, Inputs, Name};

use super::erased::{AnyAppraisal, AnyConsideration, AnyPick};
use super::{Arguments, Script, link};
use crate::{Appraisal, Consideration, Pick, Reasoner};

/// What makes each of the host's types of one kind, by its dotted name.
pub(super) type Makers<T> = BTreeMap<String, Arc<dyn Fn(&mut Arguments<'_>) -> T + Send + Sync>>;

/// The names that a game offers its scripts: inputs from the state `S`, actions `A`, and types.
///
/// ```
/// use gumption::utility::{Action, Host};
/// use gumption::{Rng, WorldState};
///
/// #[derive(WorldState, Clone)]
/// struct Guard { ammo: u8 }
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Act { Restock }
///
/// let script = Host::new()
///     .input("empty", |guard: &Guard| guard.ammo == 0)
///     .action("restock", Act::Restock)
///     .load("> \n = Restock : SumOfChildren \n empty \n -> restock")?;
/// assert_eq!(script.select(&Guard { ammo: 0 }, &mut Rng::new(1)), Some(&Action::Do(Act::Restock)));
/// # Ok::<(), gumption::utility::Diagnostics>(())
/// ```
#[derive(Clone)]
pub struct Host<S, A> {
    pub(super) context: String,
    pub(super) inputs: Inputs<S>,
    /// Each with its name as registered, under that name without case or underscores.
    pub(super) actions: BTreeMap<String, (String, A)>,
    pub(super) reasoners: Makers<AnyPick>,
    pub(super) considerations: Makers<AnyConsideration>,
    pub(super) appraisals: Makers<AnyAppraisal<S>>,
}

impl<S: WorldState, A: Clone + 'static> Default for Host<S, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: WorldState, A: Clone + 'static> Host<S, A> {
    /// A host whose inputs are the state's fields, and which has no actions yet.
    pub fn new() -> Self {
        Self {
            context: Label::Type(type_name::<S>()).to_string(),
            inputs: Inputs::default(),
            actions: BTreeMap::new(),
            reasoners: Makers::new(),
            considerations: Makers::new(),
            appraisals: Makers::new(),
        }
    }

    /// A host with the actions of an enum that is derived from a script, to load that script again.
    pub fn of() -> Self
    where
        A: Reasoner<State = S>,
    {
        A::ACTIONS
            .iter()
            .fold(Self::new(), |host, (name, action)| host.action(name, action.clone()))
    }

    /// Sets the name that a script's `context:` must end in. By default it is the state's type.
    #[must_use]
    pub fn context(mut self, name: &str) -> Self {
        self.context = name.into();
        self
    }

    /// Adds a condition or a property. Like a field, it is read once in each decision of a script
    /// that uses it, whichever branch needs it.
    #[must_use]
    pub fn input<N: Number>(
        mut self,
        name: &str,
        read: impl Fn(&S) -> N + Send + Sync + 'static,
    ) -> Self {
        self.inputs.add(name, read);
        self
    }

    /// Adds an action. Its name matches whatever its case and underscores.
    #[must_use]
    pub fn action(mut self, name: &str, action: A) -> Self {
        self.actions.insert(Name::fold(name).collect(), (name.into(), action));
        self
    }

    /// Adds a rule that picks an option, under a dotted name such as `Game.Roulette`.
    ///
    /// # Panics
    ///
    /// If the name has no dot. The same holds for considerations and appraisals.
    #[must_use]
    pub fn reasoner(
        mut self,
        name: &str,
        rule: impl Pick<(), Rng> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.reasoners.insert(dotted(name), Arc::new(move |_| AnyPick::new(rule.clone())));
        self
    }

    /// Adds a consideration under a dotted name. Each use is made at load time, from its arguments.
    #[must_use]
    pub fn consideration<T: Consideration + Send + Sync + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&mut Arguments<'_>) -> T + Send + Sync + 'static,
    ) -> Self {
        let erased = move |arguments: &mut Arguments<'_>| AnyConsideration::new(make(arguments));
        self.considerations.insert(dotted(name), Arc::new(erased));
        self
    }

    /// Adds an appraisal under a dotted name. Each use is made at load time, from its arguments.
    #[must_use]
    pub fn appraisal<T: Appraisal<S, Rng> + Send + Sync + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&mut Arguments<'_>) -> T + Send + Sync + 'static,
    ) -> Self {
        self.appraisals.insert(dotted(name), Arc::new(move |arguments| Box::new(make(arguments))));
        self
    }

    /// Checks a script and makes it ready to run, or gives every mistake in it.
    pub fn load(&self, source: &str) -> Result<Script<S, A>, Diagnostics> {
        link::load(self, source)
    }
}

fn dotted(name: &str) -> String {
    assert!(name.contains('.'), "a host's type needs a dotted name, such as `Game.{name}`");
    name.into()
}

impl<S, A> fmt::Debug for Host<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut host = f.debug_struct("Host");
        host.field("context", &self.context).field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
