use gumption::Condition;
use gumption::prelude::*;

#[derive(Context)]
struct Npc<'a> {
    log: &'a mut Vec<String>,
    hp: u8,
}

impl Npc<'_> {
    fn shout(&mut self) {
        self.log.push("shout".into());
    }
}

#[derive(Behavior)]
#[behavior(condition = |npc: &Npc<'_>| npc.hp > *above)]
struct Healthy {
    above: u8,
}

#[derive(Behavior)]
#[behavior(context = Npc<'_>)]
enum Act {
    #[behavior(tick = Npc::shout)]
    Shout,
    #[behavior(
        tick = |_| { *steps -= 1; if *steps == 0 { Status::Success } else { Status::Running } },
        halt = |npc| npc.log.push(format!("stopped with {steps} to go")),
    )]
    Walk {
        steps: u8,
    },
    Check(Healthy),
    Nested(Box<Act>),
}

#[derive(Behavior)]
struct Wrapper<T>(T);

#[test]
fn an_enum_runs_whichever_variant_is_there() {
    let mut log = Vec::new();
    let npc = &mut Npc { log: &mut log, hp: 5 };
    assert_eq!(Act::Shout.tick(npc), Status::Success);
    assert_eq!(Act::Check(Healthy { above: 4 }).tick(npc), Status::Success);
    assert_eq!(Act::Check(Healthy { above: 5 }).tick(npc), Status::Failure);
    assert_eq!(log, ["shout"]);
}

#[test]
fn ticks_and_halts_reach_through_wrappers_in_a_context_made_each_frame() {
    let mut log = Vec::new();
    let mut walk = Wrapper(Act::Nested(Box::new(Act::Walk { steps: 3 })));
    assert_eq!(walk.tick(&mut Npc { log: &mut log, hp: 0 }), Status::Running);
    walk.halt(&mut Npc { log: &mut log, hp: 0 });
    assert_eq!(log, ["stopped with 2 to go"]);
}

#[test]
fn a_condition_leaf_is_a_condition() {
    let npc = Npc { log: &mut Vec::new(), hp: 5 };
    assert_eq!([4, 5].map(|above| Healthy { above }.holds(&npc)), [true, false]);
}

#[test]
fn labels_name_the_variant_or_the_bare_type() {
    assert_eq!(Box::new(Act::Shout).trace_label().to_string(), "Shout");
    let wave = gumption::hand_off(String::new());
    assert_eq!(Behavior::<gumption::Desk<String>>::trace_label(&wave).to_string(), "HandOff");
}
