//! Times contenders against each other.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Rounds go on until both of these are reached.
const MIN_ROUNDS: u32 = 5;
const MIN_TIME: Duration = Duration::from_secs(2);
/// A short job is repeated within a round for about this long, to rise above the clock's noise.
const MIN_SAMPLE: Duration = Duration::from_millis(2);

/// Contenders that do the same job, `units` of work, and each return its checksum.
pub struct Race<'a> {
    units: usize,
    contenders: Vec<Contender<'a>>,
}

struct Contender<'a> {
    name: &'static str,
    /// Does the job once, and returns its checksum and how long the timed part took.
    run: Box<dyn FnMut() -> (u64, Duration) + 'a>,
}

impl<'a> Race<'a> {
    pub fn new(units: usize) -> Self {
        Self { units, contenders: Vec::new() }
    }

    /// Enters a contender. The first is the one that ratios are taken to.
    pub fn enter(self, name: &'static str, mut job: impl FnMut() -> u64 + 'a) -> Self {
        self.enter_with(name, || (), move |()| job())
    }

    /// Enters a contender that needs fresh input each time. Making and dropping it are not timed.
    pub fn enter_with<T>(
        mut self,
        name: &'static str,
        mut prepare: impl FnMut() -> T + 'a,
        mut job: impl FnMut(&mut T) -> u64 + 'a,
    ) -> Self {
        let run = move || {
            let mut input = prepare();
            let start = Instant::now();
            let checksum = black_box(job(black_box(&mut input)));
            (checksum, start.elapsed())
        };
        // `ONLY=name,name` leaves just those contenders in.
        if std::env::var("ONLY").ok().is_none_or(|only| only.split(',').any(|it| it == name)) {
            self.contenders.push(Contender { name, run: Box::new(run) });
        }
        self
    }

    /// Prints each contender's name, checksum, best nanoseconds per unit, and ratio to the first.
    ///
    /// # Panics
    ///
    /// If the contenders' checksums differ.
    pub fn run(mut self) {
        let checksums: Vec<_> = self.contenders.iter_mut().map(|each| (each.run)().0).collect();
        let mut best = vec![Duration::MAX; checksums.len()];
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < MIN_ROUNDS || start.elapsed() < MIN_TIME {
            for (index, contender) in self.contenders.iter_mut().enumerate() {
                let (mut total, mut runs) = (Duration::ZERO, 0);
                while total < MIN_SAMPLE {
                    let (checksum, time) = (contender.run)();
                    assert_eq!(checksum, checksums[index], "{} is not repeatable", contender.name);
                    (total, runs) = (total + time, runs + 1);
                }
                best[index] = best[index].min(total / runs);
            }
            rounds += 1;
        }
        for ((contender, checksum), time) in self.contenders.iter().zip(&checksums).zip(&best) {
            let per_unit = time.as_nanos() as f64 / self.units.max(1) as f64;
            let ratio = time.div_duration_f64(best[0]);
            println!("{}\t{checksum}\t{per_unit:.2}\t{ratio:.2}", contender.name);
        }
        assert!(checksums.iter().all(|&sum| sum == checksums[0]), "the checksums differ");
    }
}
