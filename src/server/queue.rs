//! The bounded queue for everything too slow to do on an HTTP worker.

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::priority::{IdleThreads, yield_to_http_workers};
use crate::problem::{Code, Problem, Result};

/// Jobs waiting or running, for each core.
const PLACES_PER_CORE: usize = 32;
/// With this many jobs for each core, the service is flooded.
const FLOOD_PER_CORE: usize = 4;
/// An instant refusal would only invite an instant retry.
const WAIT_FOR_A_PLACE: Duration = Duration::from_millis(100);
const WAIT_FOR_A_CORE: Duration = Duration::from_secs(10);

pub(super) struct Queue {
    places: Arc<Semaphore>,
    cores: Arc<Semaphore>,
    flood_depth: i64,
    idle_threads: Arc<IdleThreads>,
    depth: Gauge,
}

struct Place {
    _permit: OwnedSemaphorePermit,
    depth: Gauge,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.depth.dec();
    }
}

impl Queue {
    pub(super) fn new(cores: usize, depth: Gauge) -> Self {
        Self {
            places: Semaphore::new(cores * PLACES_PER_CORE).into(),
            cores: Semaphore::new(cores).into(),
            flood_depth: (cores * FLOOD_PER_CORE) as i64,
            idle_threads: IdleThreads::new(cores).into(),
            depth,
        }
    }

    /// Runs a job on a thread of its own once a core is free. A panic fails this job alone.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = Place {
            _permit: acquire(&self.places, WAIT_FOR_A_PLACE).await?,
            depth: self.depth.clone(),
        };
        self.depth.inc();
        let core = acquire(&self.cores, WAIT_FOR_A_CORE).await?;
        let in_a_flood =
            (self.depth.get() >= self.flood_depth).then(|| Arc::clone(&self.idle_threads));
        let work = tokio::task::spawn_blocking(move || {
            // The work holds the permits, so a caller who hangs up frees no core that is still busy.
            let _held = (place, core);
            yield_to_http_workers();
            match in_a_flood {
                Some(idle_threads) => idle_threads.run(job),
                None => job(),
            }
        });
        work.await.map_err(|_| internal_error())?
    }
}

async fn acquire(permits: &Arc<Semaphore>, patience: Duration) -> Result<OwnedSemaphorePermit> {
    let permit =
        timeout(patience, Arc::clone(permits).acquire_owned()).await.ok().and_then(Result::ok);
    permit.ok_or_else(|| {
        Code::Overloaded.because("too much is being computed; try again after Retry-After seconds")
    })
}

pub(super) fn internal_error() -> Problem {
    Code::Internal.because(
        "pitboss failed on this request, which is a bug; please report it with the x-request-id",
    )
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[actix_web::test]
    async fn a_panic_fails_its_own_job_and_frees_the_core() {
        let queue = Queue::new(1, Gauge::default());
        let failed = queue.run::<()>(|| panic!("on purpose")).await;
        assert_eq!(failed.unwrap_err().status(), 500);
        assert_eq!(queue.run(|| Ok(7)).await, Ok(7));
        assert_eq!(queue.depth.get(), 0);
    }

    #[actix_web::test]
    async fn a_caller_who_hangs_up_leaves_the_core_with_the_work() {
        let queue = Queue::new(1, Gauge::default());
        let (finish, finished) = mpsc::channel::<()>();
        assert!(queue.run(move || Ok(finished.recv())).now_or_never().is_none());
        assert_eq!(queue.cores.available_permits(), 0);
        drop(finish);
        assert_eq!(queue.run(|| Ok(7)).await, Ok(7));
    }

    #[actix_web::test]
    async fn in_a_flood_jobs_move_to_the_idle_threads_and_still_fail_alone() {
        let queue = Queue::new(1, Gauge::default());
        let is_in_a_pool = || Ok(rayon::current_thread_index().is_some());
        assert_eq!(queue.run(is_in_a_pool).await, Ok(false));
        queue.depth.set(queue.flood_depth);
        assert_eq!(queue.run::<()>(|| panic!("on purpose")).await.unwrap_err().status(), 500);
        assert_eq!(queue.run(is_in_a_pool).await, Ok(true));
    }

    #[actix_web::test]
    async fn a_full_queue_refuses() {
        let queue = Queue::new(1, Gauge::default());
        let _taken = queue.places.try_acquire_many(PLACES_PER_CORE as u32).unwrap();
        assert_eq!(queue.run(|| Ok(())).await.unwrap_err().code(), Code::Overloaded);
    }
}
