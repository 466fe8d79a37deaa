//! Answers and problems as HTTP responses.

use actix_web::http::header::{
    CACHE_CONTROL, CONTENT_TYPE, ETAG, HeaderValue, IF_NONE_MATCH, RETRY_AFTER,
};
use actix_web::http::{Method, StatusCode};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use crate::api::Rendered;
use crate::problem::{Code, Problem};

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

/// A successful answer. Clones share the body.
#[derive(Clone)]
pub(super) struct Reply {
    pub media_type: &'static str,
    pub body: Bytes,
}

impl From<Rendered> for Reply {
    fn from(Rendered { media_type, body }: Rendered) -> Self {
        Self { media_type, body: body.into() }
    }
}

impl Reply {
    /// A file built into the binary.
    pub(super) const fn built_in(media_type: &'static str, body: &'static [u8]) -> Self {
        Self { media_type, body: Bytes::from_static(body) }
    }

    /// The response. The same GET always gets the same answer, so a CDN may keep it.
    pub(super) fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        self.respond_with_policy(request, "public, max-age=3600")
    }

    /// As `respond_to`, with another `Cache-Control`.
    pub(super) fn respond_with_policy(
        self,
        request: &HttpRequest,
        cache_control: &'static str,
    ) -> HttpResponse {
        let tag = (request.method() != Method::POST).then(|| entity_tag(&self.body));
        let is_known = |tag: &[u8; 18]| {
            let mut known = request
                .headers()
                .get_all(IF_NONE_MATCH)
                .flat_map(|list| list.as_bytes().split(|&b| b == b','));
            known.any(|known| known.trim_ascii() == b"*" || known.trim_ascii().ends_with(tag))
        };
        let mut response = if tag.as_ref().is_some_and(is_known) {
            HttpResponse::new(StatusCode::NOT_MODIFIED)
        } else {
            let mut response =
                HttpResponse::with_body(StatusCode::OK, self.body).map_into_boxed_body();
            response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(self.media_type));
            response
        };
        if let Some(tag) = tag.and_then(|tag| HeaderValue::from_bytes(&tag).ok()) {
            response.headers_mut().insert(ETAG, tag);
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static(cache_control));
        }
        response
    }
}

fn entity_tag(body: &[u8]) -> [u8; 18] {
    let mut tag = [b'"'; 18];
    tag[1..17].copy_from_slice(&hex(xxhash_rust::xxh3::xxh3_64(body)));
    tag
}

pub(super) fn hex(number: u64) -> [u8; 16] {
    std::array::from_fn(|digit| b"0123456789abcdef"[(number >> (60 - 4 * digit)) as usize & 15])
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        match self.code() {
            Code::Overloaded => response.insert_header((RETRY_AFTER, "1")),
            // The rest of the body is not going to be read.
            Code::Timeout => response.force_close(),
            _ => &mut response,
        };
        response.content_type(PROBLEM_JSON).body(serde_json::to_vec(self).unwrap_or_default())
    }
}
