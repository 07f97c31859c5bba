//! Trees and plan runners inside each other. The desk shows what runs at the bottom.

use gumption::bt::*;
use gumption::prelude::*;
use gumption::{Notice, SimpleContext, Ticket};

#[derive(WorldState, Clone, Default)]
struct Sentry {
    alarm: bool,
    rounds: u8,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = Sentry)]
enum Act {
    #[operator(effect = |s| s.rounds += 1)]
    Patrol,
    Fight,
}

#[derive(Task, Clone, Copy, Debug, PartialEq)]
#[task(operators = Act)]
enum Goal {
    #[method(fight, when = |s| s.alarm, then = [Fight])]
    #[method(patrol, then = [Patrol])]
    Watch,
}

type Npc<A> = SimpleContext<Sentry, Planner<Goal>, A>;

fn npc<A>() -> Npc<A> {
    SimpleContext::new(Sentry::default()).lending(Planner::new()).with_desk()
}

/// Ticks, and gives the status with the engine's notices.
fn tick<A: Clone>(brain: &mut impl Behavior<Npc<A>>, npc: &mut Npc<A>) -> (Status, Vec<Notice<A>>) {
    (brain.tick(npc), std::iter::from_fn(|| npc.desk.next_notice()).collect())
}

fn started<A>(ticket: u64, action: A) -> Notice<A> {
    Notice::Started(Ticket(ticket), action)
}

fn halted<A>(ticket: u64, action: A) -> Notice<A> {
    Notice::Halted(Ticket(ticket), action)
}

#[test]
fn a_runner_is_a_leaf_that_its_tree_halts() {
    let runner = Runner::new(Goal::Watch).doing::<HandOff<Act>>();
    let tree = &mut guard(|npc: &Npc<Act>| !npc.state.alarm, sequence((succeed(), runner)));
    let npc = &mut npc();
    assert_eq!(tick(tree, npc), (Status::Running, vec![started(1, Act::Patrol)]));
    npc.state.alarm = true;
    assert_eq!(tick(tree, npc), (Status::Failure, vec![halted(1, Act::Patrol)]));
    npc.state.alarm = false;
    assert_eq!(tick(tree, npc), (Status::Running, vec![started(2, Act::Patrol)]));
    npc.desk.finish(Ticket(2), Outcome::Success);
    assert_eq!((tick(tree, npc).0, npc.state.rounds), (Status::Success, 1));
}

#[test]
fn a_tree_is_a_step_that_its_runner_halts() {
    #[derive(Behavior)]
    struct Doing(Sequence<[HandOff<&'static str>; 2]>);

    impl From<Act> for Doing {
        fn from(act: Act) -> Self {
            let clips = if act == Act::Patrol { ["walk", "look"] } else { ["draw", "swing"] };
            Self(sequence(clips.map(hand_off)))
        }
    }

    let (runner, npc) = (&mut Runner::new(Goal::Watch).doing::<Doing>(), &mut npc());
    assert_eq!(tick(runner, npc).1, [started(1, "walk")]);
    npc.desk.finish(Ticket(1), Outcome::Success);
    assert_eq!(tick(runner, npc).1, [started(2, "look")]);
    npc.state.alarm = true;
    assert_eq!(tick(runner, npc).1, [halted(2, "look"), started(3, "draw")]);
    runner.halt(npc);
    assert_eq!((npc.desk.next_notice(), npc.state.rounds), (Some(halted(3, "draw")), 0));
}
