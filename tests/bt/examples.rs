#[path = "../../examples/engage/domain.rs"]
mod engage;
#[path = "../../examples/tower_guard/domain.rs"]
mod tower_guard;

use gumption::prelude::*;

#[test]
fn engage_does_the_same_with_and_without_derives() {
    let brains: [Box<dyn Behavior<_>>; 2] =
        [Box::new(engage::Brain::default()), Box::new(engage::inline_brain())];
    for mut brain in brains {
        let mut npc = engage::Npc { enemy_distance: 3, enemy_hp: 1, doing: "" };
        let doing = [(); 4].map(|()| (brain.tick(&mut npc), npc.doing).1);
        assert_eq!(doing, ["moves closer", "moves closer", "attacks", "looks around"]);
    }
}

#[test]
fn the_tower_guard_fights_retreats_and_restarts_after_each_end() {
    let (mut guard, mut brain) = (tower_guard::Guard::on_duty(), tower_guard::brain());
    guard.hp = 16;
    guard.towers = vec![-20.0, 1.0];
    let mut log = Vec::new();
    while guard.now.as_secs() < 6 {
        brain.tick(&mut guard);
        log.extend(guard.news.drain(..).map(|news| format!("{:?} {news}", guard.now)));
        guard.now += tower_guard::FRAME;
    }
    let expected = [
        "0ns trades blows, and has 10 HP left",
        "0ns the tree ends: Success",
        "1.7s waits at the tower at 1 m",
        "3.7s the tree ends: Success",
        "5.2s waits at the tower at 1 m",
    ];
    assert_eq!(log, expected);
}
