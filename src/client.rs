//! A typed async client of a pitboss server.
//!
//! ```no_run
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! use pitboss::api::AdviceRequest;
//!
//! let client = pitboss::client::Client::new("http://127.0.0.1:8080")?;
//! let mut question = AdviceRequest::default();
//! question.q = Some("soft 18 vs 9".to_owned());
//! println!("{}", client.send(&question).await?.explanation);
//! # Ok(()) }
//! ```

use std::fmt::{self, Display};
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use reqwest::header::{CONTENT_TYPE, LOCATION, RETRY_AFTER};
use reqwest::{Response, Url};

use crate::api::Request;
use crate::output::json_bytes;
use crate::problem::{Problem, quoted};

/// A server that asks for a longer wait than this is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The first wait where the server names none. It doubles each time.
const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const MOST_REDIRECTS: u32 = 10;

/// An `http` or `https` URL, or `None` for any other text.
pub(crate) fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()))
}

/// A reqwest client for `url` that gives each request this long in all.
///
/// It follows no redirect, since most turn a POST into a GET with no body, which asks another
/// question. It reaches this machine directly, whatever proxy the environment names.
pub(crate) fn http_client(url: &Url, timeout: Duration) -> reqwest::ClientBuilder {
    let agent = concat!("pitboss/", env!("CARGO_PKG_VERSION"));
    let builder = reqwest::Client::builder().timeout(timeout).user_agent(agent);
    let builder = builder.redirect(reqwest::redirect::Policy::none());
    let builder = if is_this_machine(url) { builder.no_proxy() } else { builder };
    // Loading root certificates fails on a machine that has none, and plain HTTP needs none.
    if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder }
}

fn is_this_machine(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']).trim_end_matches('.');
    match host.parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(address) => address.is_loopback() || address.is_unspecified(),
        Err(_) => host.rsplit('.').next() == Some("localhost"),
    }
}

/// Where a reply redirects to, if it is a redirect.
pub(crate) fn redirect_target(reply: &Response) -> Option<Url> {
    let location = reply.headers().get(LOCATION).filter(|_| reply.status().is_redirection())?;
    reply.url().join(location.to_str().ok()?).ok()
}

/// The innermost cause of an error, such as "Connection refused".
pub(crate) fn root_cause<'a>(
    error: &'a (dyn std::error::Error + 'static),
) -> &'a (dyn std::error::Error + 'static) {
    std::iter::successors(Some(error), |cause| cause.source()).last().unwrap_or(error)
}

/// Sends requests to one server. It needs a Tokio runtime, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    base: Url,
    headers: Vec<(String, String)>,
    timeout: Duration,
    retries: u32,
}

/// Why a request got no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The server refused the request, and said why.
    Problem(Problem),
    /// No reply came in time.
    Timeout,
    /// The URL is unusable, or the server could not be reached.
    Transport(Box<dyn std::error::Error + Send + Sync>),
    /// The reply was not pitboss's, as when a proxy answers.
    #[non_exhaustive]
    Unexpected {
        /// Its HTTP status.
        status: u16,
        /// Its body.
        body: String,
    },
    /// The server redirected the request in a way that is not followed. Only a 307 or 308 keeps
    /// the question whole, and it is followed only within one origin.
    #[non_exhaustive]
    Redirected {
        /// Where to.
        to: String,
    },
}

impl Client {
    /// A client of the server at `url`, which may have a path. Each try gets 60 seconds, and a
    /// request is retried 3 times.
    pub fn new(url: &str) -> Result<Self, Error> {
        let unusable = || {
            Error::Transport(
                format!("{} is not a URL such as http://127.0.0.1:8080", quoted(url)).into(),
            )
        };
        let (base, timeout) = (web_url(url).ok_or_else(unusable)?, Duration::from_secs(60));
        Ok(Self {
            http: http_client(&base, timeout).build().map_err(transport)?,
            base,
            headers: Vec::new(),
            timeout,
            retries: 3,
        })
    }

    /// Sets how long each try may take.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets how often to try again when the server is busy or cannot be reached. No request
    /// changes anything, so trying again is always safe.
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Self { retries, ..self }
    }

    /// Adds a header to every request, such as one that a proxy wants for authentication.
    #[must_use]
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Asks the server, waiting between tries for as long as its `Retry-After` says.
    pub async fn send<R: Request>(&self, request: &R) -> Result<R::Response, Error> {
        let body = json_bytes(request).map_err(|error| Error::Transport(error.into()))?;
        let mut url = self.base.clone();
        url.set_path(&format!("{}{}", self.base.path().trim_end_matches('/'), R::PATH));
        let (mut tries, mut redirects) = (0, 0);
        let response = loop {
            let post = self
                .http
                .post(url.clone())
                .timeout(self.timeout)
                .header(CONTENT_TYPE, "application/json");
            let post =
                self.headers.iter().fold(post, |post, (name, value)| post.header(name, value));
            let sent = post.body(body.clone()).send().await;
            if let Ok(reply) = &sent
                && let Some(to) = redirect_target(reply)
            {
                let keeps_the_body = [307, 308].contains(&reply.status().as_u16());
                if !keeps_the_body || to.origin() != url.origin() || redirects == MOST_REDIRECTS {
                    return Err(Error::Redirected { to: to.into() });
                }
                (url, redirects) = (to, redirects + 1);
                continue;
            }
            let backoff = (FIRST_BACKOFF * 2_u32.pow(tries.min(9))).min(LONGEST_WAIT);
            let wait = match &sent {
                Ok(reply) if [429, 502, 503, 504].contains(&reply.status().as_u16()) => {
                    Some(retry_after(reply).unwrap_or(backoff))
                }
                Err(error) if error.is_connect() => Some(backoff),
                _ => None,
            };
            match wait.filter(|&wait| tries < self.retries && wait <= LONGEST_WAIT) {
                Some(wait) => tokio::time::sleep(wait).await,
                None => break sent.map_err(transport)?,
            }
            tries += 1;
        };
        let status = response.status();
        let body = response.bytes().await.map_err(transport)?;
        let read = match status.is_success() {
            true => serde_json::from_slice(&body).map(Ok),
            false => serde_json::from_slice(&body).map(|problem| Err(Error::Problem(problem))),
        };
        read.unwrap_or_else(|_| {
            Err(Error::Unexpected {
                status: status.as_u16(),
                body: String::from_utf8_lossy(&body).into_owned(),
            })
        })
    }
}

/// `Retry-After` is a number of seconds or a date.
fn retry_after(reply: &Response) -> Option<Duration> {
    let text = reply.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until = || {
        Some(
            httpdate::parse_http_date(text)
                .ok()?
                .duration_since(SystemTime::now())
                .unwrap_or_default(),
        )
    };
    text.parse().ok().map(Duration::from_secs).or_else(until)
}

fn transport(error: reqwest::Error) -> Error {
    if error.is_timeout() { Error::Timeout } else { Error::Transport(error.into()) }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Problem(problem) => problem.fmt(f),
            Self::Timeout => f.write_str("the server did not answer in time"),
            Self::Transport(error) => match error.source() {
                Some(cause) => write!(f, "{error}: {}", root_cause(cause)),
                None => error.fmt(f),
            },
            Self::Redirected { to } => {
                write!(f, "the server redirects to {to}; give the new URL if you trust it")
            }
            Self::Unexpected { status, body } => {
                write!(f, "the reply is not from pitboss: status {status}, {}", quoted(body))
            }
        }
    }
}

impl std::error::Error for Error {}
