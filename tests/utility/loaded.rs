//! Scripts loaded at run time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, RwLock};

use gumption::prelude::*;
use gumption::utility::{Host, Loaded, Rethink, Script};
use gumption::{HandOff, Rng, SimpleContext};

use crate::rig::{Lines, Logged, Rig};
use crate::{Cat, Want, cat};

fn host() -> Host<Cat, Want> {
    Host::new().action("eat", Want::Eat).action("play", Want::Play).action("nap", Want::Nap)
}

fn always(action: &str) -> Script<Cat, Want> {
    host().load(&format!("+ = Only : FixedScore -> {action}")).unwrap()
}

fn mind() -> Decider<Loaded<Want>, Logged> {
    Decider::default()
}

fn rig(script: &Script<Cat, Want>) -> Rig<'_> {
    let mut rig = Rig::new(cat(0.0, 0.0));
    rig.script = Some(script);
    rig
}

#[test]
fn the_explanation_has_the_manuals_form() {
    let source = "default: Idle
        conditions: worn_out: All [ fun < 1 ]
        +
            = Chase : AllOrNothing( threshold: 0.1 )
                awake ? 1 : 0
                !worn_out ? 0.3 : 0
                jitter : RandomScoreInRange { min: 0.14, max: 0.14 }
            = Idle : FixedScore( score: 0.5 )";
    let expected = "\
HighestScore
  default:
    Idle = 0.50 (FixedScore)

  Chase = 0.00 (AllOrNothing)
   Threshold: 0.1
    awake ? 1 : 0 -> 1.00 ok
    !worn_out ? 0.3 : 0 -> 0.00 x
    jitter -> 0.14 ok";
    let cat = Cat { awake: true, ..Cat::default() };
    assert_eq!(host().load(source).unwrap().explain(&cat, &mut Rng::new(0)).to_string(), expected);
}

#[test]
fn an_explanation_lists_the_best_first() {
    let order = |reasoner| {
        let options = [2, 3, 1].map(|n| format!("= N{n} : FixedScore( score: {n} )\n")).concat();
        let script = host().load(&format!("{reasoner}\n{options}")).unwrap();
        let options = script.explain(&Cat::default(), &mut Rng::new(0)).options;
        options.into_iter().map(|option| option.name).collect::<String>()
    };
    assert_eq!(["+", "-", ">"].map(order), ["N3N2N1", "N1N2N3", "N2N3N1"]);
}

#[test]
fn an_input_is_read_once_and_only_if_a_score_depends_on_it() {
    let reads = Arc::new([AtomicUsize::new(0), AtomicUsize::new(0)]);
    let counter = |place: usize| {
        let reads = Arc::clone(&reads);
        move |_: &Cat| reads[place].fetch_add(1, Ordering::Relaxed)
    };
    let host = host().input("used", counter(0)).input("unused", counter(1));
    let script = host.load("+ = A : Avg\n used\n used * 2\n= B : FixedScore\n unused").unwrap();
    script.select(&Cat::default(), &mut Rng::new(0));
    assert_eq!(reads.each_ref().map(|count| count.load(Ordering::Relaxed)), [1, 0]);
}

#[test]
fn a_sequence_runs_its_actions_in_turn() {
    let script = always("Sequence [ eat, play, nap ]");
    let (mut mind, mut rig) = (mind(), rig(&script));
    assert_eq!(rig.tick(&mut mind), "+Eat");
    rig.ends.push(("Eat", Status::Success));
    assert_eq!(rig.ticks(&mut mind), ["Eat +Play", "Play"]);
    assert_eq!(rig.halt(&mut mind), "-Play");
    rig.ends.push(("Play", Status::Failure));
    assert_eq!(rig.ticks(&mut mind), ["+Eat +Play", "=Failure"]);
}

#[test]
fn a_parallel_runs_until_all_succeed_or_one_fails() {
    let script = always("Parallel [ eat, Sequence [ play, nap ] ]");
    let (mut mind, mut rig) = (mind(), rig(&script));
    rig.ends.push(("Play", Status::Success));
    assert_eq!(rig.ticks(&mut mind), ["+Eat +Play +Nap", "Eat Nap"]);
    rig.ends.push(("Eat", Status::Failure));
    assert_eq!(rig.ticks(&mut mind), ["Eat -Nap", "=Failure"]);
    rig.ends[1].1 = Status::Success;
    assert_eq!(rig.ticks(&mut mind), ["+Eat +Play +Nap", "Nap"]);
    rig.ends.push(("Nap", Status::Success));
    assert_eq!(rig.tick(&mut mind), "Nap =Success");
}

#[test]
fn a_trace_names_the_option_and_its_parts() {
    let script = always("Sequence [ eat ]");
    let mut rig = rig(&script);
    rig.trace = Some(Lines::default());
    rig.tick(&mut mind());
    assert_eq!(rig.trace.unwrap().0.join(" "), "Only=1 0:Only 0:Eat Exit(Running) Exit(Running)");
}

#[test]
fn a_reload_keeps_a_running_action_only_if_the_script_still_has_it() {
    let (mut mind, mut script) = (mind().rethink(Rethink::WhenDone), always("eat"));
    assert_eq!(rig(&script).tick(&mut mind), "+Eat");
    script.reload("+ = New : FixedScore -> play\n= Old : Avg -> eat").unwrap();
    assert_eq!(rig(&script).tick(&mut mind), "Eat");
    script.reload("+ = Broken : FixedScore -> sleep").unwrap_err();
    assert_eq!(rig(&script).tick(&mut mind), "Eat");
    script.reload("+ = Last : FixedScore -> nap").unwrap();
    assert_eq!(rig(&script).tick(&mut mind), "-Eat +Nap");
}

#[test]
fn a_damaged_save_restarts_cleanly() {
    let script = always("Parallel [ eat, play ]");
    let mut saved = mind();
    rig(&script).tick(&mut saved);
    let saved = serde_json::to_string(&saved).unwrap();
    for (from, to, expected) in [
        (r#""option":0"#, r#""option":77"#, "Eat Play"),
        (r#""Parts":["#, r#""Parts":["Done","#, "-Eat -Play +Eat +Play"),
        (r#"{"Do":"Eat"}"#, r#"{"Do":"Nap"}"#, "-Eat -Play +Eat +Play"),
    ] {
        assert!(saved.contains(from), "{saved}");
        let mut mind: Decider<Loaded<Want>, Logged> =
            serde_json::from_str(&saved.replace(from, to)).unwrap();
        assert_eq!(rig(&script).tick(&mut mind), expected);
    }
}

#[test]
fn one_script_serves_many_threads_through_a_reload() {
    let (script, turn) = (RwLock::new(always("eat")), Barrier::new(5));
    let agent = || {
        let mut mind = Decider::<Loaded<Want>>::new().doing::<HandOff<Want>>();
        [0, 1].map(|_| {
            turn.wait();
            let script = script.read().unwrap();
            mind.tick(&mut SimpleContext::new(Cat::default()).lending(&*script).with_desk());
            drop(script);
            turn.wait();
            *mind.running().unwrap().single().unwrap()
        })
    };
    std::thread::scope(|scope| {
        let agents = [(); 4].map(|()| scope.spawn(agent));
        for _frame in 0..2 {
            turn.wait();
            turn.wait();
            script.write().unwrap().reload("+ = A : Avg -> nap").unwrap();
        }
        assert_eq!(agents.map(|agent| agent.join().unwrap()), [[Want::Eat, Want::Nap]; 4]);
    });
}
