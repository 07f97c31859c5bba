//! Loading text that is already in memory. The size is the count of options or duties.

use divan::Bencher;
use divan::counter::BytesCount;
use gumption::bt::Host;

use crate::trees::{DUTIES, Facts, Work, file};
use crate::utility::{host, source};

#[divan::bench(args = [20, 2_000, 20_000])]
fn script(bencher: Bencher, options: usize) {
    let (host, text) = (host(options), source::script(options));
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| host.load(&text).unwrap());
}

#[divan::bench(args = DUTIES)]
fn tree(bencher: Bencher, duties: usize) {
    let (host, text) = (Host::<Facts, Work>::new(), file::ron(duties));
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| host.load(&text).unwrap());
}
