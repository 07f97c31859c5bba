//! The tree in `bhv` and in `bonsai-bt`.

use bhv::{Bhv, BhvExt, async_action, cond, sel, seq};
use bonsai_bt::{Action, ActionArgs, BT, Event, Invert, Select, Sequence, UpdateArgs};

use super::Npc;
use crate::inputs::Guard;

pub fn bhv() -> impl Bhv<Context = Npc<'static>> {
    fn test(holds: impl Fn(&Guard) -> bool) -> impl Bhv<Context = Npc<'static>> {
        cond(move |npc: &Npc| holds(npc.facts))
    }
    let work = |id, ticks| {
        let mut done = 0;
        async_action(move |npc: &mut Npc<'static>| {
            if npc.work(id, ticks, &mut done) { bhv::Status::Success } else { bhv::Status::Running }
        })
    };
    sel![
        seq![
            test(|s| s.health < 30),
            sel![
                seq![test(|s| s.medkits > 0), sel![test(|s| s.in_cover), work(1, 2)], work(2, 3)],
                work(3, 4)
            ]
        ],
        seq![
            test(|s| s.enemy_visible),
            sel![test(|s| s.alarm), work(4, 1)],
            sel![
                seq![test(|s| s.ammo > 0), test(|s| s.enemy_near).inv(), work(5, 2), work(6, 1)],
                seq![test(|s| s.enemy_near), test(|s| s.tired).inv(), work(7, 1)],
                work(8, 3)
            ]
        ],
        seq![test(|s| s.noise), work(9, 4), work(10, 2)],
        seq![test(|s| s.tired), work(11, 3)],
        work(12, 2)
    ]
}

#[derive(Clone)]
pub enum Leaf {
    Test(fn(&Guard) -> bool),
    Work(u8, u8),
}

/// The blackboard is the running action's count of ticks.
pub fn bonsai() -> BT<Leaf, u8> {
    let test = |holds| Action(Leaf::Test(holds));
    let work = |id, ticks| Action(Leaf::Work(id, ticks));
    let not = |child| Invert(Box::new(child));
    let tree = Select(vec![
        Sequence(vec![
            test(|s| s.health < 30),
            Select(vec![
                Sequence(vec![
                    test(|s| s.medkits > 0),
                    Select(vec![test(|s| s.in_cover), work(1, 2)]),
                    work(2, 3),
                ]),
                work(3, 4),
            ]),
        ]),
        Sequence(vec![
            test(|s| s.enemy_visible),
            Select(vec![test(|s| s.alarm), work(4, 1)]),
            Select(vec![
                Sequence(vec![
                    test(|s| s.ammo > 0),
                    not(test(|s| s.enemy_near)),
                    work(5, 2),
                    work(6, 1),
                ]),
                Sequence(vec![test(|s| s.enemy_near), not(test(|s| s.tired)), work(7, 1)]),
                work(8, 3),
            ]),
        ]),
        Sequence(vec![test(|s| s.noise), work(9, 4), work(10, 2)]),
        Sequence(vec![test(|s| s.tired), work(11, 3)]),
        work(12, 2),
    ]);
    BT::new(tree, 0)
}

pub fn tick_bonsai(tree: &mut BT<Leaf, u8>, npc: &mut Npc<'_>) {
    use bonsai_bt::{Failure, Running, Success};

    let event: Event = UpdateArgs { dt: 0.0 }.into();
    tree.tick(&event, &mut |args: ActionArgs<Event, Leaf>, done| {
        let status = match *args.action {
            Leaf::Test(holds) if !holds(npc.facts) => Failure,
            Leaf::Work(id, ticks) if !npc.work(id, ticks, done) => Running,
            _ => Success,
        };
        (status, args.dt)
    });
    if tree.is_finished() {
        tree.reset_bt();
    }
}
