//! The ticks of `trees::vec` under each tracer.

use std::hint::black_box;
use std::io;

use divan::Bencher;
use gumption::prelude::*;
use gumption::trace::{History, Recorder, TextLog, TracingBridge};
use gumption::{SimpleContext, TraceEvent, Tracer};

use crate::trees::{self, DUTIES, Facts, typed};

fn time(bencher: Bencher, duties: usize, tracer: Option<&mut dyn Tracer>) {
    let (mut tree, mut frame) = (typed::flat(duties), 0);
    let cx = SimpleContext::new(Facts::default()).traced(tracer);
    trees::time(bencher, duties, cx, |cx| {
        frame += 1;
        cx.enter_frame(frame, "guard").tick(&mut tree)
    });
}

#[divan::bench(args = DUTIES)]
fn none(bencher: Bencher, duties: usize) {
    time(bencher, duties, None);
}

/// The least that a tracer can cost.
#[divan::bench(args = DUTIES)]
fn hand_written(bencher: Bencher, duties: usize) {
    struct Count(u64);

    impl Tracer for Count {
        fn record(&mut self, _: TraceEvent<'_>) {
            self.0 += 1;
        }
    }

    time(bencher, duties, Some(&mut Count(0)));
}

#[divan::bench(args = DUTIES)]
fn history(bencher: Bencher, duties: usize) {
    time(bencher, duties, Some(&mut History::default()));
}

#[divan::bench(args = DUTIES)]
fn text_log(bencher: Bencher, duties: usize) {
    time(bencher, duties, Some(&mut TextLog::new(|line: &str| _ = black_box(line))));
}

#[divan::bench(args = DUTIES)]
fn recorder(bencher: Bencher, duties: usize) {
    time(bencher, duties, Some(&mut Recorder::new(io::sink())));
}

/// With no subscriber, so this is the bridge's own cost.
#[divan::bench(args = DUTIES)]
fn tracing_bridge(bencher: Bencher, duties: usize) {
    time(bencher, duties, Some(&mut TracingBridge::new()));
}
