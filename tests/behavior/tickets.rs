use gumption::Status::{Failure, Running, Success};
use gumption::{Behavior, Desk, HandOff, Notice, Outcome, Ticket, hand_off};

fn notices(desk: &mut Desk<char>) -> Vec<Notice<char>> {
    std::iter::from_fn(|| desk.next_notice()).collect()
}

/// Starts a step, and takes its ticket as the engine would.
fn start(step: &mut HandOff<char>, desk: &mut Desk<char>) -> Ticket {
    assert_eq!(step.tick(desk), Running);
    let [Notice::Started(ticket, _)] = notices(desk)[..] else { panic!("not just one start") };
    ticket
}

#[test]
fn a_step_runs_until_its_own_ticket_is_finished() {
    let (mut a, mut b, desk) = (hand_off('a'), hand_off('b'), &mut Desk::new());
    let (first, second) = (start(&mut a, desk), start(&mut b, desk));
    assert!(desk.finish(second, Outcome::Failure));
    assert!(!desk.finish(second, Outcome::Success), "the first report stands");
    assert_eq!(desk.running().collect::<Vec<_>>(), [(first, &'a')]);
    assert_eq!((a.tick(desk), b.tick(desk)), (Running, Failure));
    desk.finish(first, Outcome::Success);
    assert_eq!(a.tick(desk), Success);
    assert_ne!(start(&mut a, desk), first);
}

#[test]
fn the_engine_hears_of_a_halt_first_and_its_late_report_is_ignored() {
    let (mut step, desk) = (hand_off('a'), &mut Desk::new());
    let old = start(&mut step, desk);
    step.halt(desk);
    step.tick(desk);
    assert!(!desk.finish(old, Outcome::Success));
    assert_eq!(step.tick(desk), Running);
    let (new, _) = desk.running().next().unwrap();
    assert_eq!(notices(desk), [Notice::Halted(old, 'a'), Notice::Started(new, 'a')]);
}

#[test]
fn work_that_the_engine_never_began_or_has_finished_leaves_no_notice() {
    let (mut step, desk) = (hand_off('a'), &mut Desk::new());
    step.tick(desk);
    step.halt(desk);
    let ticket = start(&mut step, desk);
    desk.finish(ticket, Outcome::Success);
    step.halt(desk);
    assert_eq!((notices(desk), desk.running().count()), (vec![], 0));
}

#[test]
fn halting_the_desk_tells_the_engine_and_fails_the_step() {
    let (mut step, desk) = (hand_off('a'), &mut Desk::new());
    let ticket = start(&mut step, desk);
    desk.halt_all();
    assert_eq!((notices(desk), step.tick(desk)), (vec![Notice::Halted(ticket, 'a')], Failure));
}

#[test]
fn a_save_keeps_its_tickets() {
    let (mut step, mut desk) = (hand_off('a'), Desk::new());
    let ticket = start(&mut step, &mut desk);
    let save = serde_json::to_string(&(step, desk)).unwrap();
    let (mut step, mut desk): (HandOff<char>, Desk<char>) = serde_json::from_str(&save).unwrap();
    assert!(notices(&mut desk).is_empty() && desk.finish(ticket, Outcome::Success));
    assert_eq!(step.tick(&mut desk), Success);
}

#[test]
fn resuming_restarts_saved_work_and_outdates_every_earlier_ticket() {
    let (mut step, desk) = (hand_off('a'), &mut Desk::new());
    let mut tickets = vec![start(&mut step, desk)];
    let saved = (step.clone(), desk.clone());
    for _ in 0..3 {
        step.halt(desk);
        notices(desk);
        let abandoned = start(&mut hand_off('b'), desk);
        step = saved.0.clone();
        desk.resume(saved.1.clone());
        let [Notice::Halted(halted, 'b'), Notice::Started(new, 'a')] = notices(desk)[..] else {
            panic!("not a halt and then a start")
        };
        assert_eq!(halted, abandoned);
        tickets.push(abandoned);
        assert!(tickets.iter().all(|&old| !desk.finish(old, Outcome::Failure)));
        assert_eq!(step.tick(desk), Running);
        tickets.push(new);
    }
    desk.finish(tickets.pop().unwrap(), Outcome::Success);
    assert_eq!(step.tick(desk), Success);
}

#[test]
fn a_damaged_counter_never_gives_two_steps_one_ticket() {
    let (mut step, mut desk) = (hand_off('a'), Desk::new());
    let first = start(&mut step, &mut desk);
    for newest in [0, u64::MAX] {
        let mut save = serde_json::to_value(&desk).unwrap();
        save["newest"] = newest.into();
        let desk = &mut serde_json::from_value(save).unwrap();
        assert_ne!(start(&mut hand_off('b'), desk), first);
    }
}
