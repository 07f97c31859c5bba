//! Running plans in a world that changes.

mod properties;
mod rules;

use std::time::Duration;

use gumption::prelude::*;
use gumption::{Deadline, HasClock};
use serde::{Deserialize, Serialize};

const TICK: Duration = Duration::from_secs(1);

#[derive(WorldState, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct World {
    noise: u32,
    carrying: bool,
    armed: bool,
    enemy: bool,
    bridge_down: bool,
    ammo: u8,
    at: u8,
    exits: Vec<u8>,
    effects: u32,
}

#[derive(Operator, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[operator(state = World)]
enum Act {
    #[operator(when = |s| !s.carrying, effect = |s| s.carrying = true)]
    Pick,
    #[operator(effect = |s| s.carrying = false)]
    Drop,
    #[operator(when = |s| s.carrying, effect = |s| s.carrying = false)]
    Deliver,
    #[operator(effect = |s| s.at += 1)]
    Step,
    #[operator(effect = |s| s.armed = true)]
    Draw,
    #[operator(expect = |s| s.at = to, timeout = TICK * 5)]
    GoTo {
        to: u8,
    },
    #[operator(when = |s| s.at == 9, effect = |s| s.ammo = 2)]
    Restock,
    #[operator(when = |s| s.ammo > 0, expect = |s| s.ammo -= 1)]
    Fire,
    #[operator(when = |s| s.ammo > 0, effect = |s| (s.ammo, s.effects) = (s.ammo - 1, s.effects + 1))]
    Shoot,
    #[operator(when = |s| s.at == 200)]
    Arrive,
    #[operator(cost = 5)]
    Door,
    Window,
    Walk,
    Attack,
    Patrol,
    Stroll,
    Swim,
}

#[derive(Task, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[task(operators = Act)]
enum Goal {
    #[method(fight, when = |s| s.enemy, then = [Attack])]
    #[method(drop, when = |s| s.carrying, then = [Drop])]
    #[method(deliver, then = [Pick, Walk, Deliver])]
    Haul,

    #[method(there, when = |s| s.at >= to, then = [])]
    #[method(on, then = [Step, Climb { to }])]
    Climb { to: u8 },

    #[method(both, then = [Prepare, Engage])]
    Watch,
    #[method(draw, when = |s| !s.armed, then = [Draw])]
    #[method(ready, then = [])]
    Prepare,
    #[method(fight, when = |s| s.enemy, then = [Attack])]
    #[method(patrol, then = [Patrol])]
    Engage,

    #[method(both, then = [Walk, Cross])]
    Journey,
    #[method(bridge, when = |s| !s.bridge_down, then = [Stroll])]
    #[method(water, then = [Swim])]
    Cross,

    #[method(ranged, during = |s| !s.enemy, then = [Arm, Shoot])]
    #[method(flee, each = |s| &s.exits, then = |_, &to| [GoTo { to }])]
    Fight,
    #[method(armed, when = |s| s.ammo > 0, then = [])]
    #[method(restock, then = [GoTo { to: 9 }, Restock])]
    Arm,

    #[method(volley, then = [..(0..shots).map(|_| Fire)])]
    Volley { shots: u8 },

    #[method(door, then = [Door])]
    #[method(window, then = [Window])]
    Enter,

    #[method(both, then = [Approach, Strike])]
    Raid,
    #[method(carried, when = |s| s.carrying, then = [Stroll])]
    #[method(swum, when = |s| s.armed, then = [Swim])]
    #[method(walked, then = [Walk])]
    Approach,
    #[method(quiet, when = |s| !s.carrying, then = [Attack])]
    #[method(loud, then = [Patrol])]
    Strike,

    #[method(the_hard_way, when = |s| s.enemy, then = [Puzzle, Arrive])]
    #[method(idle, then = [Patrol])]
    Ponder,
    #[method(any, each = 0..=200, then = |_, to| [GoTo { to }])]
    Puzzle,

    #[method(everything, then = [Watch, Fight, Haul, Journey, Enter])]
    Day,
}

#[derive(Context, Clone, Default, Serialize, Deserialize)]
struct Game {
    #[context(state)]
    world: World,
    #[context(clock)]
    now: Duration,
    #[context(lend)]
    planner: Planner<Goal>,
    log: Vec<String>,
    /// Steps that fail, and steps that never end.
    failing: Vec<Act>,
    stalling: Vec<Act>,
    /// Whether steps end in the tick that they start in.
    instant: bool,
}

/// Ends on its third tick. The game writes what is expected of it on the second.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Doing {
    act: Act,
    ticks: u8,
    last_tick: Option<Deadline>,
}

impl Start<Act, Game> for Doing {
    fn start(act: Act, game: &mut Game) -> Self {
        assert!(act.when(&game.world), "{act:?} started against its condition");
        game.log.push(format!("{act:?}"));
        Self { act, ticks: 0, last_tick: None }
    }
}

impl Behavior<Game> for Doing {
    fn tick(&mut self, game: &mut Game) -> Status {
        let now = Some(Deadline::after(game.now(), Duration::ZERO));
        assert_ne!(std::mem::replace(&mut self.last_tick, now), now, "ticked twice");
        if game.stalling.contains(&self.act) {
            return Status::Running;
        }
        self.ticks += 1;
        if self.ticks == 2 || game.instant {
            self.act.expect(&mut game.world);
        }
        if self.ticks < 3 && !game.instant {
            return Status::Running;
        }
        let fails = game.failing.contains(&self.act);
        game.log.push(if fails { "failed" } else { "ok" }.into());
        Status::from(!fails)
    }

    fn halt(&mut self, game: &mut Game) {
        game.log.push("halted".into());
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Scene {
    game: Game,
    runner: Runner<Goal, Doing>,
}

impl Scene {
    fn new(goal: Goal, set_up: impl FnOnce(&mut World)) -> Self {
        let mut game = Game::default();
        set_up(&mut game.world);
        Self { game, runner: Runner::new(goal).doing() }
    }

    fn tick(&mut self) -> Status {
        self.game.now += TICK;
        self.runner.tick(&mut self.game)
    }

    /// Ticks until the runner ends, and gives the log. `meddle` gets the number of ticks so far.
    fn play(&mut self, mut meddle: impl FnMut(u32, &mut World)) -> String {
        for ticks in 0..500 {
            meddle(ticks, &mut self.game.world);
            if let Some(outcome) = self.tick().outcome() {
                return format!("{}: {outcome:?}", self.game.log.join(" "));
            }
        }
        panic!("it never ends: {:?}", self.game.log)
    }

    /// The same, with one change after so many ticks, and an unrelated one before every tick.
    fn play_with(&mut self, when: u32, change: impl Fn(&mut World)) -> String {
        self.play(|ticks, world| {
            world.noise += 1;
            if ticks == when {
                change(world);
            }
        })
    }

    fn play_out(&mut self) -> String {
        self.play_with(0, |_| ())
    }
}
