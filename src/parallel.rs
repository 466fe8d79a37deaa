//! Spreads work over threads, but only while nothing else in the process is computing.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

static AT_WORK: AtomicUsize = AtomicUsize::new(0);

struct AtWork;

impl AtWork {
    /// Also says whether nothing else was at work.
    fn begin() -> (Self, bool) {
        (Self, AT_WORK.fetch_add(1, Ordering::Relaxed) == 0)
    }
}

impl Drop for AtWork {
    fn drop(&mut self) {
        AT_WORK.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Maps the items, keeping their order. A caller that finds another at work stays on its own
/// thread, so that a short solve never queues behind a long simulation.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (_at_work, alone) = AtWork::begin();
    if alone && items.len() > 1 && rayon::current_num_threads() > 1 {
        items.par_iter().with_max_len(1).map(&work).collect()
    } else {
        items.iter().map(work).collect()
    }
}

/// Does some work with every `map` in it kept on this thread.
pub(crate) fn serially<R>(work: impl FnOnce() -> R) -> R {
    let _at_work = AtWork::begin();
    work()
}
