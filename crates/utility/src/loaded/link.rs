//! Joins a checked script to its host.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use gumption_core::WorldState;
use gumption_script::check::{self, Argument, Builtin, Custom, Type};
use gumption_script::{Diagnostics, Mistakes, Name, Program, Slots};

use super::host::Makers;
use super::option::{Batch, Child, Combine, Parameters, ScriptOption};
use super::script::{Entry, Rule};
use super::{Arguments, Host, Script};
use crate::Action;

pub(super) fn load<S: WorldState, A: Clone>(
    host: &Host<S, A>,
    source: &str,
) -> Result<Script<S, A>, Diagnostics> {
    let mut mistakes = Mistakes::default();
    let script = check::script(source, &mut mistakes);
    script.check_context(&host.context, &mut mistakes);
    let roots = script.options.iter().flat_map(check::Choice::values);
    let (mut program, slots) = Program::link(&script.graph, roots, &host.inputs, &mut mistakes);
    let mut linker = Linker { host, customs: &script.customs, slots, mistakes };
    let rule = match script.reasoner {
        Type::Custom(at) => linker.make(&host.reasoners, at).map_or(Rule::Highest, Rule::Custom),
        Type::Builtin(Builtin::LowestScore, _) => Rule::Lowest,
        Type::Builtin(Builtin::FirstScore, _) => Rule::First,
        Type::Builtin(..) => Rule::Highest,
    };
    let options: Vec<_> = script.options.iter().map(|option| linker.option(option)).collect();
    let actions = script.options.iter().map(|option| linker.action(&option.action)).collect();
    linker.mistakes.finish(source)?;
    let is_random = script.is_random();
    let mut batches = BTreeMap::<_, Vec<_>>::new();
    let entries = options.iter().enumerate().map(|(option, written)| {
        let score = written.plain().map(|(shape, children)| {
            let score = program.spare();
            batches.entry(shape).or_default().extend([score].into_iter().chain(children));
            score
        });
        Entry { option, score }
    });
    let mut entries: Vec<_> = entries.collect();
    Ok(Script {
        host: host.clone(),
        program,
        rule,
        batches: batches.into_iter().map(|(shape, rows)| Batch { shape, rows }).collect(),
        default: script.default.map(|default| entries.remove(default)),
        entries,
        options,
        actions,
        is_random,
        outline: script.outline(),
    })
}

/// Where the host lacks a name, it adds a mistake and goes on with any stand-in.
struct Linker<'a, S, A> {
    host: &'a Host<S, A>,
    customs: &'a [Custom<'a>],
    slots: Slots,
    mistakes: Mistakes,
}

impl<S, A: Clone + 'static> Linker<'_, S, A> {
    fn make<T>(&mut self, makers: &Makers<T>, at: usize) -> Option<T> {
        let custom = &self.customs[at];
        let Some(make) = makers.get(custom.name.text) else {
            self.mistakes.unknown(
                custom.role.noun(),
                custom.name,
                makers.keys().map(String::as_str),
            );
            return None;
        };
        Some(Arguments::read(custom, &mut self.mistakes, |arguments| make(arguments)))
    }

    fn option(&mut self, option: &check::Choice<'_>) -> ScriptOption<S> {
        let combine = match &option.consideration {
            Type::Builtin(builtin, given) => Combine::Builtin(*builtin, self.parameters(given)),
            &Type::Custom(at) => match self.make(&self.host.considerations, at) {
                Some(custom) => Combine::Custom(custom),
                None => Combine::Builtin(Builtin::SumOfChildren, Parameters::default()),
            },
        };
        let (labels, children): (Vec<_>, Vec<_>) =
            option.appraisals.iter().map(|(label, each)| (label.clone(), self.child(each))).unzip();
        let is_pure = option.appraisals.iter().map(|(_, each)| each.is_pure()).collect();
        ScriptOption { name: option.name.into(), combine, children, is_pure, labels }
    }

    fn child(&mut self, appraisal: &check::Appraisal) -> Child<S> {
        match appraisal {
            check::Appraisal::Value(value) => Child::Value(self.slots.of(*value)),
            check::Appraisal::Typed(Type::Builtin(builtin, given)) => {
                Child::Builtin(*builtin, Box::new(self.parameters(given)))
            }
            &check::Appraisal::Typed(Type::Custom(at)) => self
                .make(&self.host.appraisals, at)
                .map_or(Child::Value(<_>::default()), Child::Custom),
        }
    }

    fn parameters(&mut self, given: &[(&str, Argument)]) -> Parameters<S> {
        let mut parameters = Parameters::default();
        for (name, argument) in given {
            match argument {
                Argument::Flag(flag) => parameters.compensate = Some(*flag),
                Argument::Compare(method) => parameters.compare_method = Some(*method),
                Argument::PreCheck(mode) => parameters.pre_check_mode = Some(*mode),
                Argument::Number(value) => {
                    *match *name {
                        "threshold" => &mut parameters.threshold,
                        "score" => &mut parameters.score,
                        "min" => &mut parameters.min,
                        "max" => &mut parameters.max,
                        _ => unreachable!("no built-in type has a number called `{name}`"),
                    } = Some(self.slots.of(*value));
                }
                Argument::List(list) => {
                    let children = list.iter().map(|each| self.child(each)).collect();
                    match *name {
                        "appraisals" => parameters.appraisals = children,
                        _ => parameters.optional_appraisals = Some(children),
                    }
                }
            }
        }
        parameters
    }

    fn action(&mut self, action: &check::Action<'_>) -> Action<A> {
        let mut all =
            |parts: &[check::Action<'_>]| parts.iter().map(|part| self.action(part)).collect();
        match action {
            check::Action::Sequence(parts) => Action::Sequence(all(parts)),
            check::Action::Parallel(parts) => Action::Parallel(all(parts)),
            check::Action::Do(name) => {
                let actions = &self.host.actions;
                let Some((_, action)) = actions.get(&Name::fold(name.text).collect::<String>())
                else {
                    self.mistakes.unknown(
                        "action",
                        *name,
                        actions.values().map(|(name, _)| name.as_str()),
                    );
                    return Action::Sequence(<_>::default());
                };
                Action::Do(action.clone())
            }
        }
    }
}
