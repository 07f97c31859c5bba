//! Property tests of the `guard-plan` domain: generating a state, planning, checking each step and
//! counting coverage. Unit: a case.

use gumption_check::prelude::*;

use crate::guard_plan::Goal;
use crate::inputs::Guard;
use crate::race::Race;

fn guards() -> impl Strategy<Value = Guard> {
    (0..=100u8, 0..=3u8, 0..=1u8, any::<[bool; 9]>()).prop_map(|(health, ammo, medkits, flags)| {
        let [
            enemy_visible,
            enemy_near,
            has_cover,
            in_cover,
            alarm,
            noise,
            tired,
            at_post,
            depot_open,
        ] = flags;
        Guard {
            health,
            ammo,
            medkits,
            enemy_visible,
            enemy_near,
            has_cover,
            in_cover,
            alarm,
            noise,
            tired,
            at_post,
            depot_open,
        }
    })
}

pub fn run(size: usize, seed: u64) {
    let cases = size.try_into().expect("proptest counts cases in a `u32`");
    Race::new(size)
        .enter("gumption-plans", || {
            check_plans(guards(), Goal::Root)
                .invariant("health is a percentage", |guard| guard.health <= 100)
                .invariant("a magazine holds three", |guard| guard.ammo <= 3)
                .max_steps(6)
                .cases(cases)
                .seed(seed)
                .run()
                .expect("the domain is sound")
                .cases()
        })
        .enter("gumption-runs", || {
            check_runner(guards(), Goal::Root)
                .change("an enemy comes or goes", |guard| guard.enemy_visible ^= true)
                .invariant("a magazine holds three", |guard| guard.ammo <= 3)
                .cases(cases)
                .seed(seed)
                .run()
                .expect("the domain is sound")
                .cases()
        })
        .run();
}
