//! The decider's commitment and lifecycle.

use std::time::Duration;

use gumption::prelude::*;
use gumption::utility::Rethink;

use crate::rig::{Lines, Logged, Rig};
use crate::scoring::Lottery;
use crate::{Cat, Want, cat};

fn mind() -> Decider<Want, Logged> {
    Decider::<Want>::new().doing()
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn the_old_action_is_halted_before_the_new_one_starts() {
    let (mut mind, mut rig) = (mind(), Rig::new(cat(0.5, 0.0)));
    assert_eq!(rig.ticks(&mut mind), ["+Eat", "Eat"]);
    rig.state.fun = 0.6;
    assert_eq!(rig.tick(&mut mind), "-Eat +Play");
    assert_eq!(mind.running().and_then(|action| action.single()), Some(&Want::Play));
    assert_eq!([rig.halt(&mut mind), rig.halt(&mut mind)], ["-Play", ""]);
    rig.ends.push(("Play", Status::Success));
    assert_eq!(rig.ticks(&mut mind), ["+Play =Success", "+Play =Success"]);
    assert_eq!(rig.halt(&mut mind), "");
}

#[test]
fn an_equal_score_never_interrupts() {
    let (mut mind, mut rig) = (mind(), Rig::new(cat(0.0, 0.5)));
    assert_eq!(rig.tick(&mut mind), "+Play");
    for level in [0.5, 0.25] {
        rig.state = cat(level, level);
        assert_eq!(rig.tick(&mut mind), "Play");
    }
    rig.state = cat(0.25, 0.2);
    assert_eq!(rig.ticks(&mut mind), ["-Play +Nap", "Nap"]);
}

#[test]
fn it_rethinks_when_told_to() {
    let run = |mut mind: Decider<Want, Logged>| {
        let mut rig = Rig::new(cat(0.5, 0.0));
        let first = rig.tick(&mut mind);
        rig.state.fun = 1.0;
        let then = rig.ticks::<3>(&mut mind).join(", ");
        rig.state.fun = 0.0;
        format!("{first}, {then}, {}", rig.ticks::<1>(&mut mind)[0])
    };
    let every = |count| Rethink::Every(seconds(count));
    assert_eq!(run(mind()), "+Eat, -Eat +Play, Play, Play, -Play +Eat");
    assert_eq!(run(mind().rethink(every(3))), "+Eat, Eat, Eat, -Eat +Play, Play");
    assert_eq!(run(mind().rethink(Rethink::WhenDone)), "+Eat, Eat, Eat, Eat, Eat");
    assert_eq!(run(mind().min_run(seconds(2))), "+Eat, Eat, -Eat +Play, Play, -Play +Eat");
}

#[test]
fn a_bonus_holds_off_a_slightly_better_option_but_not_a_veto() {
    let (mut mind, mut rig) = (mind().bonus(0.3), Rig::new(cat(0.5, 0.0)));
    let log =
        [(0.5, 0.0), (0.5, 0.75), (0.5, 0.85), (0.0, 0.1), (0.0, 0.0)].map(|(hunger, fun)| {
            rig.state = cat(hunger, fun);
            rig.tick(&mut mind)
        });
    assert_eq!(log, ["+Eat", "Eat", "-Eat +Play", "Play", "-Play +Nap"]);
}

#[test]
fn where_lower_is_better_a_bonus_lowers_the_score() {
    let mut mind = Decider::<crate::compiled::Lowest>::new().bonus(0.5).doing::<Logged>();
    let mut rig = Rig::new(cat(1.0, 0.5));
    assert_eq!(rig.tick(&mut mind), "+Play");
    rig.state.hunger = 0.2;
    assert_eq!(rig.tick(&mut mind), "Play");
}

#[test]
fn a_cooldown_starts_at_any_end_and_outlives_the_decider() {
    let (mut mind, mut rig) = (mind().cooldown(Want::Eat, seconds(2)), Rig::new(cat(0.5, 0.0)));
    rig.ends.push(("Eat", Status::Success));
    assert_eq!(rig.ticks(&mut mind), ["+Eat =Success", "+Nap", "-Nap +Eat =Success"]);
    rig.ends.clear();
    assert_eq!(rig.ticks(&mut mind), ["+Nap", "-Nap +Eat"]);
    assert_eq!(rig.halt(&mut mind), "-Eat");
    assert_eq!(rig.ticks(&mut mind), ["+Nap", "Nap", "-Nap +Eat"]);
}

#[test]
fn a_failed_option_gives_way_until_none_is_left() {
    let (mut mind, mut rig) = (mind(), Rig::new(cat(0.9, 0.5)));
    rig.ends = ["Eat", "Play", "Nap"].map(|name| (name, Status::Failure)).into();
    assert_eq!(rig.ticks(&mut mind), ["+Eat", "+Play", "+Nap", "=Failure", "+Eat"]);
    rig.ends[1].1 = Status::Success;
    assert_eq!(rig.ticks(&mut mind), ["+Play =Success", "+Eat"]);
}

#[test]
fn a_failed_default_still_keeps_out_what_is_worse() {
    let mut rig = Rig::new(cat(0.1, 0.0));
    rig.ends.push(("Nap", Status::Failure));
    assert_eq!(rig.ticks(&mut mind()), ["+Nap", "=Failure"]);
}

#[test]
fn a_failed_option_is_retried_ever_less_often() {
    let (mut mind, mut rig) = (mind().retry_after(seconds(2)), Rig::new(cat(0.9, 0.0)));
    rig.ends.push(("Eat", Status::Failure));
    let tries: Vec<_> = (0..400).filter(|_| rig.tick(&mut mind).ends_with("+Eat")).collect();
    assert_eq!(tries, [0, 2, 6, 14, 30, 62, 126, 254, 382]);
}

#[derive(Reasoner, Clone, Debug, PartialEq)]
#[reasoner(state = Vec<f32>)]
enum Hunt {
    #[consider(SumOfChildren, each = |s| s.iter().zip(0..).map(|(&at, id)| Chase { id, at }), |_| at)]
    Chase {
        id: u8,
        #[consider(ignore_changes)]
        at: f32,
    },
}

#[test]
fn a_better_target_restarts_the_action_and_a_moving_one_does_not() {
    let mind = Decider::<Hunt>::new().cooldown(Hunt::Chase { id: 9, at: 0.0 }, seconds(9));
    let (mut mind, mut rig) = (mind.doing::<Logged>(), Rig::new(vec![2.0, 1.0]));
    let log =
        [vec![2.0, 1.0], vec![3.0, 1.0], vec![3.0, 4.0], vec![3.0, 4.0], vec![]].map(|state| {
            rig.state = state;
            rig.tick(&mut mind)
                .replace("Chase { id: ", "")
                .replace(", at: ", "@")
                .replace(".0 }", "")
        });
    assert_eq!(log, ["+0@2", "0@2", "-0@2 +1@4", "1@4", "-1@4 =Failure"]);
}

#[test]
fn a_weighted_choice_is_not_drawn_again_while_it_runs() {
    let (mut mind, mut rig) = (Decider::<Lottery>::new().doing::<Logged>(), Rig::new(vec![1.0; 3]));
    assert_eq!(rig.ticks::<50>(&mut mind).iter().filter(|log| log.contains('+')).count(), 1);
}

#[test]
fn a_tracer_sees_the_scores_and_the_calls() {
    let (mut mind, mut rig) = (mind(), Rig::new(cat(0.5, 0.0)));
    rig.tick(&mut mind);
    (rig.state.fun, rig.trace) = (1.0, Some(Lines::default()));
    rig.tick(&mut mind);
    let expected = "Nap=0.25 Eat=0.5 Play=1 (Play won) 0:Eat Halted 1:Play Exit(Running)";
    assert_eq!(rig.trace.unwrap().0.join(" "), expected);
}

#[test]
fn a_saved_decider_goes_on_as_the_original_does() {
    let mut mind = mind().min_run(seconds(3)).cooldown(Want::Play, seconds(4));
    let mut rig = Rig::new(cat(0.9, 0.5));
    rig.ends.push(("Eat", Status::Failure));
    rig.ticks::<2>(&mut mind);
    let saved = serde_json::to_string(&mind).unwrap();
    for mut mind in [mind.clone(), serde_json::from_str(&saved).unwrap()] {
        rig.now = seconds(2);
        assert_eq!(rig.ticks(&mut mind), ["Play", "Play", "-Play +Eat", "+Nap"]);
    }
}

#[test]
fn a_reasoner_without_chance_needs_no_generator() {
    #[derive(Context)]
    struct Bare(#[context(state)] Cat, #[context(clock)] Duration);

    impl Behavior<Bare> for Want {
        fn tick(&mut self, _: &mut Bare) -> Status {
            (*self == Want::Eat).into()
        }
    }
    assert_eq!(Decider::<Want>::new().tick(&mut Bare(cat(1.0, 0.0), seconds(0))), Status::Success);
}
