//! Reading a request's body: whatever its Content-Type, within a size, a time and a memory budget.

use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::web::{Bytes, BytesMut, Payload};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::problem::{Code, Result};

/// Bodies up to this size are never refused for want of memory.
const SMALL_BYTES: usize = 16 << 10;
/// All the larger bodies in memory together.
const BUDGET_BYTES: usize = 48 << 20;
/// A body that trickles in gets this many read timeouts in all.
const TIMEOUTS_IN_ALL: u32 = 12;

pub(super) struct Bodies {
    budget: Arc<Semaphore>,
    timeout: Duration,
}

pub(super) struct Body {
    pub bytes: Bytes,
    /// Keep this for as long as the body, or what was read from it, is in memory.
    pub share: Option<OwnedSemaphorePermit>,
}

impl Bodies {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { budget: Arc::new(Semaphore::new(BUDGET_BYTES)), timeout }
    }

    pub(super) async fn read(
        &self,
        request: &HttpRequest,
        mut payload: Payload,
        limit: usize,
    ) -> Result<Body> {
        let too_large =
            || Code::TooLarge.because(format!("the body is too large: the limit is {limit} bytes"));
        let declared: Option<usize> = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        if declared.is_some_and(|declared| declared > limit) {
            return Err(too_large());
        }
        let mut last_moment = None;
        let (mut bytes, mut share) = (BytesMut::new(), None::<OwnedSemaphorePermit>);
        loop {
            // A small body has usually arrived with its headers, and needs no timer.
            let next = match payload.next().now_or_never() {
                Some(next) => Ok(next),
                None => {
                    let now = Instant::now();
                    let last_moment =
                        *last_moment.get_or_insert(now + self.timeout * TIMEOUTS_IN_ALL);
                    timeout_at(last_moment.min(now + self.timeout), payload.next()).await
                }
            };
            let stalled =
                |_| Code::Timeout.because(format!("the body stalled after {} bytes", bytes.len()));
            let Some(chunk) = next.map_err(stalled)? else {
                return Ok(Body { bytes: bytes.freeze(), share });
            };
            let chunk = chunk.map_err(|error| {
                Code::InvalidJson.because(format!("the body could not be read: {error}"))
            })?;
            let length = bytes.len() + chunk.len();
            if length > limit {
                return Err(too_large());
            }
            if length > SMALL_BYTES {
                let more = Arc::clone(&self.budget).try_acquire_many_owned(chunk.len() as u32);
                let more = more.map_err(|_| {
                    Code::Overloaded.because("too many large bodies at once; try again shortly")
                })?;
                match &mut share {
                    Some(share) => share.merge(more),
                    None => share = Some(more),
                }
            }
            if declared == Some(chunk.len()) {
                return Ok(Body { bytes: chunk, share });
            }
            bytes.extend_from_slice(&chunk);
        }
    }
}
