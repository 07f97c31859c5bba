//! Domains given as tables, with every trait implemented by hand.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;

use gumption::htn::{
    Flow, MethodInfo, Operator, OperatorInfo, Plan, PlanError, Search, Sink, Task, TaskInfo, Ways,
};
use gumption::prelude::Planner;
use serde::Deserialize;

/// States are small numbers. The goal is the task `R`, from the state 0.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Tables {
    pub operators: BTreeMap<String, Vec<Transition>>,
    pub tasks: BTreeMap<String, Vec<Method>>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Transition {
    pub from: u8,
    pub to: u8,
    pub cost: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Method {
    pub when: Vec<u8>,
    #[serde(default)]
    pub during: Option<Vec<u8>>,
    pub then: Vec<String>,
}

impl Tables {
    /// The goal. The tables are leaked, since a task's `info` is static.
    pub fn goal(self) -> Named {
        let info = |(name, methods): (&String, &Vec<Method>)| {
            let methods = vec![MethodInfo::new("method"); methods.len()];
            let info = TaskInfo::new(name.clone().leak(), methods.leak());
            (name.clone(), if self.nests(name) { info } else { info.never_nests() })
        };
        let infos = self.tasks.iter().map(info).collect();
        Named { domain: Box::leak(Box::new(Domain { tables: self, infos })), name: "R" }
    }

    /// Whether the task can come up inside itself while other subtasks wait.
    pub fn nests(&self, task: &str) -> bool {
        let (mut seen, mut open) = (Vec::new(), vec![(task, false)]);
        while let Some((caller, is_waited_on)) = open.pop() {
            for method in self.tasks.get(caller).into_iter().flatten() {
                for (place, callee) in method.then.iter().enumerate() {
                    let call = (callee.as_str(), is_waited_on || place + 1 < method.then.len());
                    if !seen.contains(&call) {
                        seen.push(call);
                        open.push(call);
                    }
                }
            }
        }
        seen.contains(&(task, true))
    }
}

struct Domain {
    tables: Tables,
    infos: BTreeMap<String, TaskInfo>,
}

/// A task or an operator.
#[derive(Clone, Copy)]
pub struct Named {
    domain: &'static Domain,
    name: &'static str,
}

impl Named {
    fn transition(&self, from: u8) -> Option<&Transition> {
        self.domain.tables.operators[self.name].iter().find(|transition| transition.from == from)
    }

    fn method(&self, method: usize) -> &'static Method {
        &self.domain.tables.tasks[self.name][method]
    }
}

impl fmt::Debug for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step(Named);

impl Operator for Step {
    type State = u8;

    fn info(&self) -> &'static OperatorInfo {
        const { &OperatorInfo::new("step") }
    }

    fn same(&self, other: &Self) -> bool {
        self.0.same(&other.0)
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        self.0.fingerprint(hasher);
    }

    fn when(&self, state: &u8) -> bool {
        self.0.transition(*state).is_some()
    }

    fn effect(&self, state: &mut u8) {
        *state = self.0.transition(*state).expect("an effect follows its condition").to;
    }

    fn cost(&self, state: &u8) -> f64 {
        self.0.transition(*state).expect("a cost follows its condition").cost.into()
    }
}

impl Task for Named {
    type Operator = Step;

    fn info(&self) -> &'static TaskInfo {
        &self.domain.infos[self.name]
    }

    fn same(&self, other: &Self) -> bool {
        self.name == other.name
    }

    fn fingerprint<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.name.as_bytes());
    }

    fn when(&self, method: usize, state: &u8) -> bool {
        self.method(method).when.contains(state)
    }

    fn during(&self, method: usize, state: &u8) -> Option<bool> {
        self.method(method).during.as_ref().map(|states| states.contains(state))
    }

    fn expand<K: Sink<Self>>(&self, method: usize, _: &u8, ways: Ways<'_, Self, K>) -> Flow {
        ways.one(|list| {
            self.method(method).then.iter().try_for_each(|name| {
                let named = Named { name, ..*self };
                if self.domain.infos.contains_key(name) {
                    list.task(named)
                } else {
                    list.step(Step(named))
                }
            })
        })
    }
}

/// The names of a plan's steps, once it has been replayed.
pub fn names(result: Result<&Plan<Named>, PlanError>) -> Option<Vec<&'static str>> {
    match result {
        Ok(plan) => {
            plan.replay(&0).expect("every plan replays");
            let nodes = plan.decomposition();
            assert_eq!(nodes[0].steps(), 0..plan.steps().len());
            Some(plan.steps().iter().map(|step| step.0.name).collect())
        }
        Err(PlanError::NoPlan) => None,
        Err(error) => panic!("{error}"),
    }
}

/// What every kind of search finds for one goal.
#[derive(Debug)]
pub struct Found {
    pub first: Option<Vec<&'static str>>,
    pub cheapest: Option<u32>,
}

/// Runs every kind of search, and checks that those which must agree do.
pub fn search_every_way(goal: Named) -> Found {
    let mut planner = Planner::new();
    let first = names(planner.plan(&0, goal));
    assert_sliced_alike(|| Search::new(&0, goal), &first, planner.steps_taken());
    assert_eq!(names(planner.explain(&0, goal).result.as_ref().map_err(Clone::clone)), first);
    for pool in super::threads::pools() {
        assert_eq!(pool.install(|| names(planner.par_plan(&0, goal))), first);
    }
    let result = planner.cheapest(&0, goal);
    let cheapest = result.as_ref().ok().map(|plan| {
        assert!(plan.is_proven_cheapest());
        plan.cost() as u32
    });
    let steps = names(result);
    assert_sliced_alike(|| Search::cheapest(&0, goal), &steps, planner.steps_taken());
    Found { first, cheapest }
}

fn assert_sliced_alike(start: impl Fn() -> Search<Named>, plan: &Option<Vec<&str>>, steps: u64) {
    for slice in [1, 7, 100] {
        let mut search = start();
        while search.advance(slice).is_none() {}
        assert_eq!(&names(search.finish()), plan, "in slices of {slice}");
        assert_eq!(search.steps_taken(), steps, "in slices of {slice}");
    }
}
