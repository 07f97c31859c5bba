//! Follows a list of steps: to hold it to the rules, and to show it.

use std::fmt::Debug;

use gumption_htn::Operator;

use super::Bounds;
use super::watched::{Bare, Watched};
use crate::failure::{Fault, Finding};
use crate::panics::catch;
use crate::rules::Rules;
use crate::text::{counted, diff, table, wrapped};

/// Takes the steps from `start`, and finds the first thing wrong.
pub(super) fn walk<O: Operator>(
    steps: &[O],
    start: &O::State,
    rules: &Rules<O::State>,
    bounds: &Bounds,
) -> Result<(), Finding> {
    let (mut state, mut total) = (start.clone(), 0.0);
    for (number, step) in (1..).zip(steps) {
        let take = || {
            if let Some(most) = bounds.steps.filter(|&most| number > most) {
                let detail = format!("{}, over the {most} allowed", counted(steps.len(), "step"));
                return Err(Finding::new(Fault::TooLong, detail));
            }
            total += take_step(step, &mut state)?;
            rules.check_invariants(&state)?;
            match bounds.cost {
                Some(most) if total > most => {
                    let detail = format!("{total} by step {number}, over the {most} allowed");
                    Err(Finding::new(Fault::TooCostly, detail))
                }
                _ => Ok(()),
            }
        };
        catch(take).flatten().map_err(|finding| finding.at(number))?;
    }
    rules.check_goals(&state)
}

/// Applies a step, and gives its cost.
fn take_step<O: Operator>(step: &O, state: &mut O::State) -> Result<f64, Finding> {
    let step = Watched::<O, Bare>::new(step.clone());
    if !step.when(state) {
        let condition = step.info().when.map_or("its condition".into(), |text| format!("`{text}`"));
        return Err(Finding::new(Fault::StepRejected, format_args!("{step:?} needs {condition}")));
    }
    let cost = step.cost(state);
    if cost.is_nan() || cost < 0.0 {
        return Err(Finding::new(Fault::BadCost, format_args!("{step:?} costs {cost}")));
    }
    step.apply(state);
    Ok(cost)
}

/// One line of a plan, with its step unless it shows a task.
pub(super) type Line<'a, O> = (String, Option<&'a O>);

pub(super) fn numbered<O: Debug>(steps: &[O]) -> impl Iterator<Item = Line<'_, O>> {
    (1..).zip(steps).map(|(number, step)| (format!("{number}. {step:?}"), Some(step)))
}

/// Adds the plan to a finding: each step's changes as far as the marked one, and the state there.
pub(super) fn tell_plan<'a, O: Operator<State: Debug>>(
    finding: &mut Finding,
    title: &str,
    start: &O::State,
    lines: impl Iterator<Item = Line<'a, O>>,
) {
    let (mut state, mut number, mut marked) = (start.clone(), 0, None);
    let mut rows = Vec::new();
    for (text, step) in lines {
        let mut changed = String::new();
        if let Some(step) = step.filter(|_| marked.is_none()) {
            number += 1;
            marked = (finding.at == Some(number)).then_some(rows.len());
            let mut after = state.clone();
            if catch(|| take_step(step, &mut after)).flatten().is_ok() {
                changed = diff(&state, &after);
                state = after;
            }
        }
        rows.push((text, changed));
    }
    finding.tell(title, if rows.is_empty() { "no steps".into() } else { table(&rows, marked) });
    finding.tell("the state by then", wrapped(&state));
}
