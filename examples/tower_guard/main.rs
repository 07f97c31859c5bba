//! A guard that fights until it is hurt, and then retreats: `cargo run --example tower_guard`.

mod domain;

use domain::{FRAME, Guard, brain};
use gumption::prelude::*;

fn main() {
    let (mut guard, mut brain) = (Guard::on_duty(), brain());
    while guard.now.as_secs() < 14 {
        brain.tick(&mut guard);
        for news in guard.news.drain(..) {
            println!("{:5.1}s  {news}", guard.now.as_secs_f32());
        }
        guard.now += FRAME;
    }
}
