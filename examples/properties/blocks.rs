//! The blocks world.

#[path = "../blocks/domain.rs"]
mod domain;

use domain::{Blocks, Goal};
use gumption_check::prelude::*;

#[test]
fn any_towers_are_restacked_with_at_most_two_moves_a_block() {
    check_plans(any::<u64>().prop_map(|seed| Blocks::random(12, seed)), Goal::Restack)
        .ends_with("every block is where it belongs", |s| s.below == *s.goal)
        .max_steps(4 * 12)
        .all_used()
        .assert();
}
