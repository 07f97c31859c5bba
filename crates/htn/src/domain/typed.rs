//! Calls a closure from an attribute. Passing it through here gives its parameters their types.

/// Calls a `when` or a `during`.
#[inline(always)]
pub fn condition<S>(state: &S, condition: impl FnOnce(&S) -> bool) -> bool {
    condition(state)
}

/// Calls an `effect` or an `expect`.
#[inline(always)]
pub fn effect<S>(state: &mut S, effect: impl FnOnce(&mut S)) {
    effect(state);
}

/// Calls anything whose result may borrow the state.
#[inline(always)]
pub fn value<'s, S, R>(state: &'s S, value: impl FnOnce(&'s S) -> R) -> R {
    value(state)
}

/// `Copy`, with a message that suits a variant's field. The parameter keeps the compiler from
/// suggesting a reference type for the field.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be copied into the conditions",
    label = "not `Copy`",
    note = "mark the field `#[operator(by_ref)]` or `#[task(by_ref)]` to get a reference to it"
)]
pub trait ByCopy<Same> {
    /// `*field`.
    fn copied(field: &Same) -> Same;
}

#[diagnostic::do_not_recommend]
impl<T: Copy> ByCopy<T> for T {
    #[inline(always)]
    fn copied(field: &T) -> T {
        *field
    }
}
