use std::time::Duration;

use gumption::prelude::*;
use gumption::{
    Deadline, Desk, HasClock, HasRng, HasState, HasStateMut, Label, Lends, Rng, SimpleContext,
    TraceEvent, Tracer, hand_off,
};

#[derive(WorldState, Clone, Debug, PartialEq)]
struct Guard {
    ammo: u8,
}

#[derive(Default)]
struct Log(Vec<String>);

impl Tracer for Log {
    fn record(&mut self, event: TraceEvent<'_>) {
        self.0.push(match event {
            TraceEvent::Enter { index, label } => format!("{index} {label}"),
            other => format!("{other:?}"),
        });
    }
}

#[derive(Context)]
struct Borrowed<'a> {
    #[context(state)]
    guard: &'a mut Guard,
    #[context(clock)]
    now: &'a Duration,
    #[context(rng)]
    rng: &'a mut Rng,
    #[context(desk)]
    desk: &'a mut Desk<char>,
    #[context(tracer)]
    tracer: Option<&'a mut dyn Tracer>,
    #[context(lend)]
    scratch: &'a mut Vec<u8>,
    #[context(lend)]
    name: String,
}

#[test]
fn a_context_borrows_from_the_engine_for_a_frame() {
    let (mut guard, now) = (Guard { ammo: 1 }, Duration::from_secs(4));
    let (mut rng, mut desk, mut scratch) = Default::default();
    let mut log = Log::default();
    let mut cx = Borrowed {
        guard: &mut guard,
        now: &now,
        rng: &mut rng,
        desk: &mut desk,
        tracer: Some(&mut log),
        scratch: &mut scratch,
        name: "Ada".into(),
    };
    cx.state_mut().ammo += 1;
    Lends::<Vec<u8>>::lend(&mut cx).push(9);
    assert_eq!(Lends::<String>::lend(&mut cx), "Ada");
    assert_eq!((cx.now(), cx.next_u64()), (now, Rng::new(0).next_u64()));

    let mut wave = hand_off('w');
    cx.enter_child(2, Label::Name("wave")).tick(&mut wave);
    cx.enter_child(2, Label::Value(&wave.clone())).halt(&mut wave);
    assert_eq!((guard.ammo, scratch), (2, vec![9]));
    assert_eq!(log.0[..2], ["2 wave", "Exit(Running)"]);
    assert_eq!(log.0[3], "Halted");
}

#[test]
fn a_state_may_be_read_only_or_behind_a_pointer() {
    #[derive(Context)]
    struct Reading<'a>(#[context(state)] &'a Guard, #[context(tracer)] &'a mut Option<Log>);

    #[derive(Context)]
    struct Boxed<S: WorldState>(#[context(state = S)] Box<S>, #[context(tracer)] Box<dyn Tracer>);

    let (guard, mut no_log) = (Guard { ammo: 3 }, None);
    let mut reading = Reading(&guard, &mut no_log);
    let mut boxed = Boxed(Box::new(guard.clone()), Box::new(Log::default()));
    assert_eq!((reading.state(), boxed.state()), (&guard, &guard));
    assert!(reading.tracer().is_none() && boxed.tracer().is_some());
}

#[test]
fn the_simple_context_has_every_part() {
    let cx = SimpleContext::new(Guard { ammo: 3 }).seeded(5).lending(7_u8);
    assert!(cx.clone().tracer().is_none());
    let mut cx = cx.with_desk().traced(Log::default());
    cx.advance(Duration::from_secs(2));
    cx.enter_child(0, Label::Name("wave")).tick(&mut hand_off('w'));
    assert_eq!((cx.now().as_secs(), *cx.lend(), cx.desk.running().count()), (2, 7, 1));
    assert_eq!(cx.next_u64(), Rng::new(5).next_u64());
    assert_eq!(cx.tracer.0, ["0 wave", "Exit(Running)"]);
}

#[test]
fn a_deadline_is_exact_after_a_month() {
    let (month, nano) = (Duration::from_secs(31 * 86_400), Duration::from_nanos(1));
    let deadline = Deadline::after(month, 2 * nano);
    assert!(!deadline.has_passed(month + nano) && deadline.has_passed(month + 2 * nano));
    assert_eq!([month, 2 * month].map(|now| deadline.remaining(now)), [2 * nano, Duration::ZERO]);
    assert!(Deadline::after(Duration::ZERO, Duration::ZERO).has_passed(Duration::ZERO));
    assert!(!Deadline::after(month, Duration::MAX).has_passed(month * 1200));
    assert_eq!(size_of::<Option<Deadline>>(), 8);
}

#[test]
fn the_generator_is_splitmix64_and_goes_on_after_a_save() {
    let mut rng = Rng::new(0);
    assert_eq!(rng.next_u64(), 0xE220_A839_7B1D_CDAF);
    let mut loaded: Rng = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
    assert_eq!(loaded.next_u64(), 0x6E78_9E6A_A1B9_65F4);
}

#[test]
fn draws_stay_in_range_at_the_extremes() {
    struct Stuck(u64);
    impl HasRng for Stuck {
        fn next_u64(&mut self) -> u64 {
            self.0
        }
    }
    let weights = [0.0, f32::MAX, f32::NAN, f32::MAX, -1.0, f32::INFINITY];
    for (bits, place, weighted) in [(0, 3, 1), (u64::MAX, 9, 3)] {
        assert!((0.0..1.0).contains(&Stuck(bits).next_unit()));
        assert_eq!((Stuck(bits).next_in(3..10), Stuck(bits).next_in(3..3)), (place, 3));
        assert_eq!(Stuck(bits).next_weighted(weights.into_iter()), Some(weighted));
    }
    assert_eq!(Stuck(0).next_weighted([0.0].into_iter()), None);
}

#[test]
fn weighted_draws_follow_their_weights() {
    let (mut rng, mut counts) = (Rng::new(1), [0_u32; 3]);
    for _ in 0..200_000 {
        counts[rng.next_weighted([1.0, 3.0, 6.0].into_iter()).unwrap()] += 1;
    }
    assert!(counts.iter().zip([20_000, 60_000, 120_000]).all(|(n, due)| n.abs_diff(due) < 800));
}
