//! Spreads work over threads, but only while nothing else in the process is computing.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

static AT_WORK: AtomicUsize = AtomicUsize::new(0);

struct AtWork;

impl Drop for AtWork {
    fn drop(&mut self) {
        AT_WORK.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Maps the items, keeping their order. A caller that finds another at work stays on its own
/// thread, so that a short solve never queues behind a long simulation.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let alone = AT_WORK.fetch_add(1, Ordering::Relaxed) == 0;
    let _at_work = AtWork;
    if alone && items.len() > 1 && rayon::current_num_threads() > 1 {
        items.par_iter().with_max_len(1).map(&work).collect()
    } else {
        items.iter().map(work).collect()
    }
}
