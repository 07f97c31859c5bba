use gumption::bt::*;
use gumption::prelude::*;

use crate::spec::{World, leaf, report};
use crate::{flag, play, secs};

#[test]
fn a_guard_fails_without_ticking_and_halts_a_running_child() {
    assert_eq!(play(guard(flag(0), leaf("a", "R")), "0100"), ["=F", "a:R=R", "halt(a)=F", "=F"]);
}

#[test]
fn results_are_changed() {
    let a = || leaf("a", "RSF");
    assert_eq!(play(invert(a()), "..."), ["a:R=R", "a:S=F", "a:F=S"]);
    assert_eq!(play(force_success(a()), "..."), ["a:R=R", "a:S=S", "a:F=S"]);
    assert_eq!(play(force_failure(a()), "..."), ["a:R=R", "a:S=F", "a:F=F"]);
}

#[test]
fn repeats_and_retries_count_afresh_each_run() {
    let expected = ["a:S=R", "a:R=R", "a:S=S", "a:S=R", "a:F=F", "a:S=R", "", "a:S=R"];
    assert_eq!(play(repeat(2, leaf("a", "SRSSFS")), "......h."), expected);
    assert_eq!(play(retry(2, leaf("a", "FFFS")), "...."), ["a:F=R", "a:F=F", "a:F=R", "a:S=S"]);
    assert_eq!(play(repeat(0, leaf("a", "F")), "."), ["=S"]);
    assert_eq!(play(retry(0, leaf("a", "S")), "."), ["=F"]);
}

#[test]
fn loops_run_their_child_once_a_tick() {
    assert_eq!(play(until_success(leaf("a", "FS")), ".."), ["a:F=R", "a:S=S"]);
    assert_eq!(play(until_failure(leaf("a", "SF")), ".."), ["a:S=R", "a:F=S"]);
    assert_eq!(play(repeat_forever(leaf("a", "SF")), "..h"), ["a:S=R", "a:F=R", ""]);
}

#[test]
fn timers_start_afresh_each_run() {
    assert_eq!(play(wait(secs(2)), ".h...."), ["=R", "", "=R", "=R", "=S", "=R"]);
    let expected = ["a:R=R", "a:S=S", "a:R=R", "a:R=R", "halt(a)=F"];
    assert_eq!(play(timeout(secs(2), leaf("a", "RSR")), "....."), expected);
    assert_eq!(play(delay(secs(1), leaf("a", "RS")), "...."), ["=R", "a:R=R", "a:S=S", "=R"]);
}

#[test]
fn limits_outlast_ends_and_halts() {
    let expected = ["a:S=S", "=F", "a:R=R", "halt(a)", "=F", "=F", "a:R=R"];
    assert_eq!(play(cooldown(secs(2), leaf("a", "SR")), "...h..."), expected);
    let expected = ["a:R=R", "halt(a)", "a:R=R", "a:S=S", "=F"];
    assert_eq!(play(run_limit(2, leaf("a", "RRS")), ".h..."), expected);
    let expected = ["a:R=R", "=R", "a:S=S", "=R", "", "a:S=S"];
    assert_eq!(play(every(secs(2), leaf("a", "RS")), "....h."), expected);
}

#[test]
fn each_end_is_reported_and_the_tree_starts_again() {
    let tree = restart_after(secs(2), on_end(report, leaf("a", "SFR")));
    let expected = ["a:S Success=R", "=R", "a:F Failure=R", "", "a:R=R", "halt(a) Halted"];
    assert_eq!(play(tree, "...h.h"), expected);
}

#[test]
fn a_deferred_node_is_made_from_the_context_at_each_start() {
    let tree = deferred(|world: &mut World| wait(secs(world.flags.into())));
    assert_eq!(play(tree, "190"), ["=R", "=S", "=S"]);
}

#[test]
fn a_subtree_for_a_part_runs_in_a_larger_context() {
    #[derive(Context)]
    struct Legs<'a>(&'a mut u32);

    #[derive(Context)]
    struct Npc<'a>(Legs<'a>, #[context(lend)] World);

    fn legs<'b, 'a>(npc: &'b mut Npc<'a>) -> &'b mut Legs<'a> {
        &mut npc.0
    }

    fn tree() -> impl for<'a> Behavior<Npc<'a>> {
        let step = repeat(1, action(|legs: &mut Legs| *legs.0 += 1));
        sequence((within(legs, step), Within::new(Lent::<World>::default(), leaf("a", "R"))))
    }

    let (mut tree, mut steps) = (tree(), 0);
    let mut npc = Npc(Legs(&mut steps), World::default());
    assert_eq!(tree.tick(&mut npc), Status::Running);
    tree.halt(&mut npc);
    assert_eq!(npc.1.events, ["a:R", "halt(a)"]);
    assert_eq!(steps, 1);
}
