//! What a decider tells a tracer.

use alloc::string::String;
use alloc::vec::Vec;

use gumption_core::{Context, Label, TraceEvent};

use super::mind::{Thinks, Verdict};
use super::progress::label;
use crate::Action;
use crate::scoring::election::Standing;

/// Each option scored in one decision, with its place.
pub(super) type Scores<A> = Vec<(usize, Action<A>, f32, Standing)>;

#[cold]
pub(super) fn trace_scores<C: Context, M: Thinks<C>>(cx: &mut C, scores: Scores<M::Action>) {
    for (place, action, score, standing) in scores {
        let name = traced_name::<C, M>(cx, place);
        let option = name.as_deref().map_or_else(|| label(&action), Label::Name);
        let mut tell = |remark: Option<Label<'_>>| {
            cx.trace(TraceEvent::Scored { option, score, remark });
        };
        match standing {
            Standing::Running { bonus } if bonus != 0.0 => {
                tell(Some(Label::Value(&format_args!("bonus of {bonus} while it runs"))));
            }
            Standing::Barred => tell(Some(Label::Name("barred by a failure or a cooldown"))),
            Standing::Running { .. } | Standing::Fresh => tell(None),
        }
    }
}

/// Says why the running action must stop, if it must.
#[cold]
pub(super) fn trace_interruption<C: Context, M: Thinks<C>>(
    cx: &mut C,
    verdict: Option<&Verdict<M::Action>>,
) {
    match verdict {
        Some(Verdict::Keep) => {}
        Some(Verdict::Switch(place, action)) => {
            let name = traced_name::<C, M>(cx, *place);
            let winner = name.as_deref().map_or_else(|| label(action), Label::Name);
            cx.trace(TraceEvent::Interrupting(Label::Value(&format_args!("{winner} won"))));
        }
        None => cx.trace(TraceEvent::Interrupting(Label::Name("no option can be chosen"))),
    }
}

/// A script option's name, copied out of the context if there is a tracer to tell.
#[inline]
pub(super) fn traced_name<C: Context, M: Thinks<C>>(cx: &mut C, option: usize) -> Option<String> {
    cx.tracer()?;
    M::name(cx, option).map(String::from)
}
