//! The derives of the Gumption game AI library. Use them through the `gumption` crate.
//!
//! Each derive is a pipeline: `ast` reads the item and its attributes, and `expand` writes the
//! impl. A derive cannot tell which crate re-exported it, so one that a single-system crate also
//! offers has a second entry point that names that crate.

mod behavior;
mod children;
mod context;
mod htn;
mod reasoner;
mod state;
mod support;

use proc_macro::TokenStream;
use support::derive;

/// Implements `WorldState` for a struct or an enum.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[state(constant)]` | a field | never compared, hashed or diffed |
/// | `#[state(computed(name = \|s\| ..))]` | the type | a number or `bool` that diffs and scripts see as a field |
/// | `#[state(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
#[proc_macro_derive(WorldState, attributes(state))]
pub fn world_state(input: TokenStream) -> TokenStream {
    derive(input, "gumption", state::derive)
}

/// Implements `Behavior`. A newtype runs its field and an enum whichever variant is there, unless
/// `condition` or `tick` makes the struct or variant a leaf.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[behavior(condition = \|cx\| ..)]` | a struct or variant | succeeds if true, else fails; the type is a `Condition` too |
/// | `#[behavior(tick = \|cx\| ..)]` | a struct or variant | returns a `Status`, `bool`, `Result` or `()` |
/// | `#[behavior(halt = \|cx\| ..)]` | beside `tick` | stops it |
/// | `#[behavior(context = Npc<'_>)]` | the type | implements it for that context alone, as a type that contains itself needs |
/// | `#[behavior(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
///
/// A leaf's named fields are in scope, as references. Its context is `context`, or else the type
/// written on a closure's parameter. A path to a function may stand for a closure.
#[proc_macro_derive(Behavior, attributes(behavior))]
pub fn behavior(input: TokenStream) -> TokenStream {
    derive(input, "gumption", behavior::derive)
}

/// Implements `Context` for a struct, and a further trait for each marked field. A field may be
/// owned or a reference.
///
/// | Attribute | On | Gives |
/// |---|---|---|
/// | `#[context(state)]` | a world state | `HasState`, and `HasStateMut` unless it is behind `&` |
/// | `#[context(clock)]` | a `Duration`, or any `HasClock` | `HasClock` |
/// | `#[context(rng)]` | an `Rng`, or any `HasRng` | `HasRng` |
/// | `#[context(desk)]` | a `Desk` | `HasDesk` |
/// | `#[context(tracer)]` | a `Tracer`, or an `Option` of one | trace events |
/// | `#[context(lend)]` | any number of fields of different types | `Lends<T>` |
/// | `#[context(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
///
/// For a field behind a smart pointer, name what it points to: `#[context(state = Guard)]`.
#[proc_macro_derive(Context, attributes(context))]
pub fn context(input: TokenStream) -> TokenStream {
    derive(input, "gumption", context::derive)
}

/// Defines a derive for the facade, and again under another name for the single-system crate.
macro_rules! both_entry_points {
    (
        $(#[$doc:meta])*
        $facade:ident $facade_fn:ident, $single:ident $single_fn:ident in $library:literal:
        attributes $attributes:tt => $expand:path
    ) => {
        $(#[$doc])*
        #[proc_macro_derive($facade, attributes $attributes)]
        pub fn $facade_fn(input: TokenStream) -> TokenStream {
            derive(input, "gumption", $expand)
        }

        $(#[$doc])*
        #[proc_macro_derive($single, attributes $attributes)]
        pub fn $single_fn(input: TokenStream) -> TokenStream {
            derive(input, $library, $expand)
        }
    };
}

both_entry_points! {
    /// Implements `Operator` for an enum of the things that an agent can do.
    ///
    /// | `#[operator(..)]` | On | Meaning |
    /// |---|---|---|
    /// | `state = Guard` | the enum | the world state |
    /// | `when = \|s\| ..` | a variant | whether it can start |
    /// | `effect = \|s\| ..` | a variant | what a runner writes on success |
    /// | `expect = \|s\| ..` | a variant | what the game will write; only planning applies it |
    /// | `cost = \|s\| ..` | a variant | any number, zero or more; 1 if not given |
    /// | `timeout = Duration::..` | a variant | the game time that a runner gives it |
    /// | `include`, `state = field` | `Variant(Other)` | lifts another enum's operators, written for that field |
    /// | `by_ref` | a field | binds it by reference, not by copy |
    /// | `crate = path` | the enum | where Gumption is, if not at `::gumption` |
    ///
    /// A variant's fields are in scope by name, or as `_0`, `_1`. A path to a function may stand
    /// for a closure, and so may a plain value where the state is not needed.
    Operator operator, HtnOperator htn_operator in "gumption_htn":
    attributes(operator) => htn::operator::derive
}

both_entry_points! {
    /// Implements `Task` for an enum of goals. Each variant lists its methods, best first, as
    /// `#[method(name, then = [..])]`.
    ///
    /// | `#[method(name, ..)]` | Meaning |
    /// |---|---|
    /// | `then = [A, B { x }, ..items]` | the subtasks; `\|s\| [..]` may read the state |
    /// | `when = \|s\| ..` | must hold on entry |
    /// | `during = \|s\| ..` | must hold on entry and before each of its steps |
    /// | `each = \|s\| ..` | bindings to try in order; `then` is `\|s, binding\| [..]` |
    ///
    /// | `#[task(..)]` | On | Meaning |
    /// |---|---|---|
    /// | `operators = Act` | the enum | the operator enum |
    /// | `heuristic = \|s\| ..` | a variant | for `cheapest` of this goal: at most the cost still to pay |
    /// | `include`, `state = field` | `Variant(Other)` | lifts another enum's tasks, written for that field |
    /// | `operators = Act::Variant` | beside `include` | wraps its operators, if several variants could |
    /// | `by_ref` | a field | binds it by reference, not by copy |
    /// | `crate = path` | the enum | where Gumption is, if not at `::gumption` |
    ///
    /// In a list, a bare name is one of this enum's variants, or else an operator. Fields, paths
    /// and plain values work as for `Operator`.
    Task task, HtnTask htn_task in "gumption_htn":
    attributes(task, method) => htn::task::derive
}

both_entry_points! {
    /// Implements `Reasoner` for an enum: of options from attributes, or of a script's actions.
    ///
    /// | Attribute | On | Meaning |
    /// |---|---|---|
    /// | `#[reasoner(state = Guard)]` | the type | what it reads |
    /// | `#[reasoner(pick = highest)]` | the type | `highest`, `lowest`, `first`, or any `Pick` |
    /// | `#[reasoner(default = Idle)]` | the type | the option that sets the bar |
    /// | `#[reasoner(random)]` | the type | a `Pick` or an `Appraisal` of your own draws random numbers |
    /// | `#[reasoner(script = "ai/guard.uai")]` | the type | compiles that script in |
    /// | `#[reasoner(types(Near, Mode::Fast))]` | the type | the script's dotted types and their enum values |
    /// | `#[reasoner(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
    /// | `#[consider(Product, \|s\| .., ..)]` | a variant | its consideration, then its appraisals |
    /// | `#[consider(.., each = \|s\| ..)]` | a variant | scores each value of the variant that this gives |
    /// | `#[consider(.., priority = 1)]` | a variant | is tried before the options of lower priority |
    /// | `#[consider(by_ref)]` | a field | is in scope as a reference, not as a copy |
    /// | `#[consider(ignore_changes)]` | a field | a new value does not restart the action |
    ///
    /// A variant's fields are in scope by name, or as `_0`, `_1`. A path to a function may stand
    /// for a closure, and so may a plain `f32` where the state is not needed.
    Reasoner reasoner, UtilityReasoner utility_reasoner in "gumption_utility":
    attributes(reasoner, consider) => reasoner::derive
}

both_entry_points! {
    /// Makes a struct's fields the children of a composite, in order, each labelled with its name.
    ///
    /// | Attribute | On | Meaning |
    /// |---|---|---|
    /// | `#[child(init = ..)]` | a field | its first value; with any `init`, the derive also writes `Default` |
    /// | `#[child(crate = path)]` | the type | where Gumption is, if not at `::gumption` |
    Children children, BtChildren bt_children in "gumption_bt":
    attributes(child) => children::derive
}
