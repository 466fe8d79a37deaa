//! A typed client of a pitboss server.

use std::time::Duration;

/// A reqwest client that gives each request this long in all.
pub(crate) fn http_client(timeout: Duration) -> reqwest::ClientBuilder {
    reqwest::Client::builder()
        .timeout(timeout)
        .user_agent(concat!("pitboss/", env!("CARGO_PKG_VERSION")))
}
