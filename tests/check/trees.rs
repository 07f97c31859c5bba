//! Trees, and behaviours written by hand.

use gumption::bt::{action, condition, guard, named, otherwise, priority, selector, sequence};
use gumption::prelude::*;
use gumption::{Desk, HandOff, Label, hand_off};
use gumption_check::prelude::*;
use gumption_check::{Disturbance, Probe};

use crate::{found, plans, text};

#[derive(WorldState, Arbitrary, Clone, Debug, Default, PartialEq)]
struct Smith {
    #[proptest(value = "false")]
    forge_lit: bool,
    #[proptest(strategy = "0..=9u8")]
    iron: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    Light,
    Hammer,
    Douse,
    Leave,
}

type Shop = Sim<Smith, Job>;

fn work(job: &Job, smith: &mut Smith) {
    match job {
        Job::Light | Job::Douse => smith.forge_lit = *job == Job::Light,
        Job::Hammer | Job::Leave => {}
    }
}

/// Goes home if any job fails, even with the forge still lit.
fn careless() -> impl Behavior<Shop> {
    let day = sequence((hand_off(Job::Light), hand_off(Job::Hammer), hand_off(Job::Douse)));
    selector((named("day", day), named("home", hand_off(Job::Leave))))
}

#[test]
fn a_tree_that_is_sound_until_an_action_fails() {
    let check = || {
        check_behavior(any::<Smith>(), careless)
            .effects(work)
            .ends_with("the forge is out", |smith| !smith.forge_lit)
            .finishes_within(4)
            .cases(200)
            .seed(1)
    };
    check().without_failures().assert();
    let failure = found(Fault::GoalMissed, check().run());
    assert_eq!(failure.state, Some(Smith::default()));
    assert_eq!(failure.disturbances, [(3, Disturbance::Fail)]);
    assert_eq!(
        text(&failure),
        "
goal missed: the forge is out
from:
  Smith { forge_lit: false, iron: 0 }
ticks:
    1     day/HandOff starts
          Light is handed off
    2     Light is done   forge_lit: false -> true
          day/HandOff succeeds
          day/HandOff#2 starts
          Hammer is handed off
    3     ! Hammer goes wrong
          day/HandOff#2 fails
          home starts
          Leave is handed off
    4     home succeeds
  >       = the behaviour succeeds
the state by then:
  Smith { forge_lit: true, iron: 0 }"
    );
}

#[test]
fn a_node_that_never_runs_is_found() {
    let tree = |least| {
        move || {
            let busy = guard(move |shop: &Shop| shop.state.iron >= least, named("day", careless()));
            priority((busy, otherwise(hand_off(Job::Leave))))
        }
    };
    let coverage =
        check_behavior(every!(Smith { iron: 0..4, forge_lit: [false] }), tree(3)).cases(0).assert();
    assert_eq!(
        [coverage.share("day/day/HandOff#3"), coverage.share("HandOff#2")],
        [Some(0.25), Some(0.75)]
    );
    let check = |least| check_behavior(any::<Smith>(), tree(least)).cases(50).all_used().seed(1);
    check(3).assert();
    let failure = found(Fault::NeverUsed, check(0).run());
    assert!(text(&failure).starts_with("\nnever used: node `HandOff#2`\n"), "{failure}");
}

#[test]
fn a_panic_in_a_leaf_names_its_node() {
    let tree = || {
        let forge =
            |shop: &mut Shop| shop.state.iron = shop.state.iron.checked_sub(2).expect("iron");
        sequence((condition(|shop: &Shop| shop.state.iron > 0), named("forge", action(forge))))
    };
    let failure =
        found(Fault::Panicked, check_behavior(any::<Smith>(), tree).ticks(1).seed(1).run());
    assert_eq!(failure.state, Some(Smith { iron: 1, forge_lit: false }));
    assert!(text(&failure).contains("forge panics\n"), "{failure}");
}

/// A parent written by hand, which halts its child this many times.
struct Parent {
    child: HandOff<Job>,
    halts: usize,
}

impl Behavior<Shop> for Parent {
    fn tick(&mut self, shop: &mut Shop) -> Status {
        shop.enter_child(0, Label::Name("child")).tick(&mut self.child)
    }

    fn halt(&mut self, shop: &mut Shop) {
        (0..self.halts)
            .for_each(|_| shop.enter_child(0, Label::Name("child")).halt(&mut self.child));
    }
}

#[test]
fn every_start_must_get_exactly_one_end() {
    let check = |halts| {
        let parent =
            move || sequence((named("parent", Parent { child: hand_off(Job::Hammer), halts }),));
        check_behavior(any::<Smith>(), parent).cases(100).seed(1).run()
    };
    check(1).unwrap();
    let [never, twice] = [0, 2].map(|halts| found(Fault::LifecycleBroken, check(halts)));
    assert_eq!([never.disturbances.len(), twice.disturbances.len()], [0, 0]);
    assert_eq!(
        text(&never),
        "
lifecycle broken: parent ends, but leaves child running
from:
  Smith { forge_lit: false, iron: 0 }
ticks:
    1     parent/child starts
          Hammer is handed off
          the case is over, so the game halts it
  >       parent is halted
the state by then:
  Smith { forge_lit: false, iron: 0 }"
    );
    assert!(text(&twice).contains("parent/child is halted when it is not running"), "{twice}");
}

#[derive(Context)]
struct Npc<'a> {
    #[context(desk)]
    desk: &'a mut Desk<Job>,
    #[context(tracer)]
    tracer: Option<Probe>,
}

#[test]
fn a_context_of_the_games_own_is_traced_if_it_is_given_the_tracer() {
    let check = |is_traced: bool| {
        let tree = || selector((hand_off(Job::Hammer), hand_off(Job::Leave)));
        check_behavior_in(any::<Smith>(), tree, move |shop: &mut Shop, call| {
            call.on(&mut Npc {
                desk: &mut shop.desk,
                tracer: is_traced.then(|| shop.tracer.clone()),
            });
        })
        .cases(50)
        .seed(1)
    };
    check(true).all_used().max_switches(0, 10).assert();
    assert!(check(false).finishes_within(3).assert().parts().is_empty());
    found(Fault::CannotCheck, check(false).all_used().run());
    found(Fault::CannotCheck, check(false).max_switches(0, 10).run());
    let idle = check_behavior_in(any::<Smith>(), || (), |_: &mut Shop, _| {});
    found(Fault::CannotCheck, idle.run());
}

#[test]
fn an_action_that_is_left_at_the_desk_is_found_without_a_trace() {
    let forgetful =
        || action(|npc: &mut Npc<'_>| hand_off(Job::Light).tick(npc) == Status::Running);
    let check = check_behavior_in(any::<Smith>(), forgetful, |shop: &mut Shop, call| {
        call.on(&mut Npc { desk: &mut shop.desk, tracer: None });
    });
    assert!(text(&found(Fault::LifecycleBroken, check.run())).contains("Light is still under way"));
}

#[test]
fn a_runner_inside_a_tree_is_lent_a_planner() {
    let tree = || sequence((Runner::new(plans::Goal::Win).doing::<HandOff<plans::Act>>(),));
    check_behavior(any::<plans::Archer>(), tree)
        .effects(gumption_check::carry_out)
        .ends_with("no foe is left", |archer| archer.foes == 0)
        .succeeds_within(30)
        .cases(50)
        .seed(1)
        .assert();
}
