//! Wrappers that change no result, and add no level to a trace.

use alloc::borrow::Cow;
use core::marker::PhantomData;

use gumption_core::{Behavior, Label, Lends, Outline, Status};

use crate::debug::debug_fields;

/// Gives a node a label in traces, as a derived struct's field names do.
pub fn named<B>(name: impl Into<Cow<'static, str>>, child: B) -> Named<B> {
    Named { name: name.into(), child }
}

/// See [`named`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Named<B> {
    name: Cow<'static, str>,
    child: B,
}

impl<C, B: Behavior<C>> Behavior<C> for Named<B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        self.child.tick(cx)
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(cx);
    }

    fn trace_label(&self) -> Label<'_> {
        Label::Name(&self.name)
    }

    fn outline(&self) -> Outline {
        self.child.outline().labelled(Label::Name(&self.name))
    }
}

/// Runs a subtree that was written for a part of the context: `within(|npc| &mut npc.legs, walk)`.
///
/// The subtree sees only that part, with the part's own clock, random numbers and tracer. If the
/// context has a lifetime, pass a free function, since a closure or a method would be tied to one
/// frame.
pub const fn within<C, P, F: Fn(&mut C) -> &mut P, B>(part: F, child: B) -> Within<F, B> {
    Within::new(part, child)
}

/// See [`within`]. To name or save it, use a [`Lent`] or another [`Lens`] for `L`.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Within<L, B> {
    lens: L,
    child: B,
}

debug_fields!(Within<L, B: Debug> { child });

impl<L, B> Within<L, B> {
    /// Like [`within`], for any [`Lens`].
    pub const fn new(lens: L, child: B) -> Self {
        Self { lens, child }
    }
}

impl<C, L: Lens<C>, B: Behavior<L::Part>> Behavior<C> for Within<L, B> {
    #[inline]
    fn tick(&mut self, cx: &mut C) -> Status {
        self.child.tick(self.lens.part(cx))
    }

    #[inline]
    fn halt(&mut self, cx: &mut C) {
        self.child.halt(self.lens.part(cx));
    }

    fn trace_label(&self) -> Label<'_> {
        self.child.trace_label()
    }

    fn outline(&self) -> Outline {
        self.child.outline()
    }
}

/// Finds a part of a context.
pub trait Lens<C> {
    /// The smaller context.
    type Part;

    /// That part of `cx`.
    fn part<'a>(&self, cx: &'a mut C) -> &'a mut Self::Part;
}

impl<C, P, F: Fn(&mut C) -> &mut P> Lens<C> for F {
    type Part = P;

    #[inline]
    fn part<'a>(&self, cx: &'a mut C) -> &'a mut P {
        self(cx)
    }
}

/// The [`Lens`] to the context's field of type `P` that is marked `#[context(lend)]`.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lent<P>(PhantomData<fn() -> P>);

debug_fields!(Lent<P> {});

// Derives would ask these of `P` too.

impl<P> Default for Lent<P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<P> Clone for Lent<P> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<P, C: Lends<P>> Lens<C> for Lent<P> {
    type Part = P;

    #[inline]
    fn part<'a>(&self, cx: &'a mut C) -> &'a mut P {
        cx.lend()
    }
}
