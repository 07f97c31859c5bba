use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Pools of 1, 2 and 8 threads, whose threads are named `pool`.
pub fn pools() -> &'static [ThreadPool; 3] {
    static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
        [1, 2, 8].map(|threads| {
            let builder = ThreadPoolBuilder::new().thread_name(|_| "pool".into());
            builder.num_threads(threads).build().expect("threads can be started")
        })
    });
    &POOLS
}
