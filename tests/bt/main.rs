//! Behaviour trees.

mod composites;
#[path = "../saves/damaged.rs"]
mod damaged;
mod decorators;
mod derive;
mod examples;
mod files;
mod lifecycle;
mod loaded;
mod nesting;
mod outline;
mod saves;
mod spec;
mod written;

use gumption::Behavior;
use spec::World;

/// Plays a script against a tree, a second a tick, and shows what came of each step as
/// `events=status`. In the script `.` ticks, a digit sets the flags and ticks, and `h` halts.
fn play(mut tree: impl Behavior<World>, script: &str) -> Vec<String> {
    let mut world = World::default();
    let step = |command: char| {
        if command == 'h' {
            tree.halt(&mut world);
            return std::mem::take(&mut world.events).join(" ");
        }
        world.flags = command.to_digit(10).map_or(world.flags, |flags| flags as u8);
        let (status, events) = world.frame(&mut tree);
        format!("{}={status}", events.join(" "))
    };
    script.chars().map(step).collect()
}

fn flag(bit: u8) -> impl Fn(&World) -> bool {
    move |world| world.flags >> bit & 1 == 1
}

const fn secs(seconds: u64) -> std::time::Duration {
    std::time::Duration::from_secs(seconds)
}
