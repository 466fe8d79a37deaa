//! The real binary, on one core, over loopback.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::timing::seconds;

#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../../tests/it/support/process.rs"]
mod process;

fn get(server: &process::Server, uri: &str) {
    let mut stream = TcpStream::connect(&server.address).expect("the server listens");
    stream
        .write_all(format!("GET {uri} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n").as_bytes())
        .expect("it reads");
    let mut reply = String::new();
    stream.read_to_string(&mut reply).expect("it answers");
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

/// A new connection each time, and no cache.
pub fn uncached_odds(decks: u8) -> impl FnMut() -> f64 {
    let server = process::Server::start(&["--cores", "1", "--cache-mb", "0"]);
    move || seconds(|| get(&server, &format!("/v1/odds?decks={decks}&seen=5")))
}

pub fn start_to_ready() -> f64 {
    let mut started = None;
    seconds(|| get(started.insert(process::Server::start(&["--cores", "1"])), "/readyz"))
}
