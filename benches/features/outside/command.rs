//! The `gumption` command. The size is the count of a script's options, or of a trace's frames.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::BytesCount;
use gumption::SimpleContext;
use gumption::prelude::*;
use gumption::trace::Recorder;

use super::{build, run, scratch};
use crate::trees::{Facts, typed};
use crate::utility::source;

const OPTIONS: [usize; 3] = [20, 2_000, 20_000];

fn time(bencher: Bencher, verb: &str, file: &Path, rest: &[String]) {
    static GUMPTION: LazyLock<PathBuf> = LazyLock::new(|| build("gumption-cli").join("gumption"));
    let mut command = Command::new(&*GUMPTION);
    command.arg(verb).arg(file).args(rest);
    let bytes = BytesCount::new(fs::metadata(file).unwrap().len());
    bencher.counter(bytes).bench_local(|| run(&mut command));
}

fn script(options: usize) -> PathBuf {
    let file = scratch("script.uai");
    fs::write(&file, source::script(options)).unwrap();
    file
}

fn inputs() -> [String; 7] {
    source::INPUTS.map(|input| format!("{input}=0.5"))
}

#[divan::bench(args = OPTIONS)]
fn check(bencher: Bencher, options: usize) {
    time(bencher, "check", &script(options), &[]);
}

#[divan::bench(args = OPTIONS)]
fn pick(bencher: Bencher, options: usize) {
    time(bencher, "pick", &script(options), &inputs());
}

#[divan::bench(args = OPTIONS)]
fn explain(bencher: Bencher, options: usize) {
    time(bencher, "explain", &script(options), &inputs());
}

#[divan::bench(args = [100, 10_000, 100_000])]
fn view(bencher: Bencher, frames: u64) {
    let (trace, mut tree) = (scratch("trace.jsonl"), typed::flat(10));
    let mut cx = SimpleContext::new(Facts::default()).traced(Recorder::create(&trace).unwrap());
    for frame in 0..frames {
        cx.enter_frame(frame, "guard").tick(&mut tree);
    }
    cx.tracer.finish().unwrap();
    time(bencher, "view", &trace, &["-o".into(), scratch("trace.html").display().to_string()]);
}
