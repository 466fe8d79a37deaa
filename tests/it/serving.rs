//! The running service: start-up, stalled clients, logs and shutdown.

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;

use crate::support::process::{Server, command, run};

fn connect(server: &Server, opening: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    // Only so that a fault fails the test rather than hanging it.
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    stream.write_all(opening.as_bytes()).unwrap();
    stream
}

fn until_closed(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

fn get(server: &Server, uri: &str) -> String {
    until_closed(connect(
        server,
        &format!("GET {uri} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n"),
    ))
}

fn post_head(path: &str, length: usize) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n"
    )
}

#[test]
fn a_client_that_stalls_is_timed_out() {
    let server = Server::start(&["--read-timeout", "0.2"]);
    let in_headers = connect(&server, "GET /healthz HTTP/1.1\r\nho");
    let in_later_headers =
        connect(&server, "GET /healthz HTTP/1.1\r\nhost: x\r\n\r\nGET /healthz HTTP/1.1\r\nho");
    let in_body = connect(&server, &(post_head("/v1/hands/score", 50) + "{\"cards\""));
    assert!(until_closed(in_headers).contains(" 408 "));
    assert!(until_closed(in_later_headers).contains(" 408 "));
    assert!(until_closed(in_body).contains(r#""code":"timeout""#));
}

#[cfg(unix)]
#[test]
fn after_sigterm_readiness_fails_and_requests_in_flight_finish() {
    let mut server = Server::start(&["--drain", "3", "--log-format", "json", "--access-log"]);
    assert!(get(&server, "/readyz").contains(" 200 "));
    let body = r#"{"seed": "top-secret", "seats": [{"bet": 1}]}"#;
    let mut in_flight = connect(&server, &post_head("/v1/rounds/play", body.len()));
    get(&server, "/v1/simulate?seed=top-secret&rounds=10");
    let pid = rustix::process::Pid::from_child(&server.child);
    rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
    let mut log = String::new();
    while !log.contains("shutting down") {
        assert!(server.log.read_line(&mut log).unwrap() > 0);
    }
    assert!(get(&server, "/readyz").contains(" 503 "));
    in_flight.write_all(body.as_bytes()).unwrap();
    assert!(until_closed(in_flight).contains("cards_used"));
    assert!(server.child.wait().unwrap().success());
    server.log.read_to_string(&mut log).unwrap();
    let lines: Vec<serde_json::Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines
            .iter()
            .any(|line| line["route"] == "/v1/rounds/play" && line["request_id"].is_string()),
        "{log}"
    );
    assert!(!log.contains("top-secret"), "{log}");
}

#[test]
fn a_bad_setting_stops_start_up_and_is_named() {
    for (flag, value) in [
        ("--port", "http"),
        ("--cores", "0"),
        ("--cors-origin", "game.example/path"),
        ("--read-timeout", "0"),
        ("--log-format", "xml"),
    ] {
        let refused = run(&["serve", flag, value], b"");
        assert!(refused.status == 2 && refused.stderr.contains(flag), "{}", refused.stderr);
    }
    let from_environment = command(&["serve"]).env("PITBOSS_CACHE_MB", "lots").output().unwrap();
    assert!(String::from_utf8_lossy(&from_environment.stderr).contains("--cache-mb"));
    assert!(run(&["serve", "--rulesets", "missing.toml"], b"").stderr.contains("missing.toml"));
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert!(
        run(&["serve", "--port", &taken.local_addr().unwrap().port().to_string()], b"")
            .stderr
            .contains("cannot listen")
    );
}
