//! A request's id and its W3C trace context.

use std::hash::{BuildHasher, RandomState};

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

use super::reply::hex;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const LONGEST_ID: usize = 128;

pub(super) struct TraceContext {
    request_id: HeaderValue,
    /// The caller's trace, or a new one, with this request as the span.
    traceparent: [u8; 55],
}

/// Unique rather than secret: each `RandomState` has new keys.
fn random_hex() -> [u8; 16] {
    hex(RandomState::new().hash_one(()) | 1)
}

impl TraceContext {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        let span = random_hex();
        let given = headers.get(TRACEPARENT).and_then(|header| read_traceparent(header.as_bytes()));
        let mut traceparent = given.unwrap_or_else(|| {
            let mut new = *b"00-00000000000000000000000000000000-0000000000000000-00";
            new[3..19].copy_from_slice(&random_hex());
            new[19..35].copy_from_slice(&span);
            new
        });
        traceparent[36..52].copy_from_slice(&span);
        // Only a plain id is kept, since it goes into the log.
        let is_plain = |id: &&HeaderValue| {
            (1..=LONGEST_ID).contains(&id.len())
                && id.as_bytes().iter().all(|b| b.is_ascii_alphanumeric() || b"-_.:".contains(b))
        };
        let request_id =
            headers.get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| header(&span));
        Self { request_id, traceparent }
    }

    pub(super) fn request_id(&self) -> &str {
        self.request_id.to_str().unwrap_or_default()
    }

    pub(super) fn trace_id(&self) -> &str {
        str::from_utf8(&self.traceparent[3..35]).unwrap_or_default()
    }

    pub(super) fn write_to(self, headers: &mut HeaderMap) {
        headers.insert(REQUEST_ID, self.request_id);
        headers.insert(TRACEPARENT, header(&self.traceparent));
    }
}

fn header(ascii: &[u8]) -> HeaderValue {
    HeaderValue::from_bytes(ascii).unwrap_or(HeaderValue::from_static(""))
}

/// `version-trace-parent-flags` in lower-case hex. A later version may add fields after these.
fn read_traceparent(header: &[u8]) -> Option<[u8; 55]> {
    let (&known, rest) = header.split_first_chunk::<55>()?;
    let mut known = known;
    let fits = |(place, byte): (usize, &u8)| match place {
        2 | 35 | 52 => *byte == b'-',
        _ => matches!(byte, b'0'..=b'9' | b'a'..=b'f'),
    };
    let is_zero = |id: &[u8]| id.iter().all(|&digit| digit == b'0');
    let ends_well = rest.is_empty() || (rest[0] == b'-' && !is_zero(&known[..2]));
    let is_valid = known.iter().enumerate().all(fits)
        && ends_well
        && &known[..2] != b"ff"
        && !is_zero(&known[3..35])
        && !is_zero(&known[36..52]);
    known[..2].copy_from_slice(b"00");
    is_valid.then_some(known)
}
