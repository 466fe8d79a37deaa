//! The Model Context Protocol. tests/clients also drives it with the official client.

use std::io::{BufRead, BufReader, Write};

use actix_web::test::TestRequest;
use serde_json::{Value, json};

use crate::support::http::{Response, send};
use crate::support::ok;
use crate::support::process::command;

const LONG_STAKE: &str = r#"{"name": "settle", "arguments": {"dealer": "9 9", "seats": [{"bet": 123456789012.12345678, "hands": [{"cards": "10 9"}]}]}}"#;

fn message(method: &str, params: impl std::fmt::Display) -> String {
    format!(r#"{{"jsonrpc": "2.0", "id": 1, "method": "{method}", "params": {params}}}"#)
}

fn post(message: String, origin: Option<&str>) -> Response {
    let headers = [
        ("host", "pitboss.example"),
        ("content-type", "application/json"),
        ("accept", "application/json, text/event-stream"),
    ];
    let headers = headers.into_iter().chain(origin.map(|origin| ("origin", origin)));
    send(
        headers
            .fold(TestRequest::post().uri("/mcp"), TestRequest::insert_header)
            .set_payload(message),
    )
}

fn call(params: impl std::fmt::Display) -> Value {
    post(message("tools/call", params), None).json()["result"].clone()
}

#[test]
fn each_tool_gives_its_routes_answer_to_its_own_example() {
    let routes = ["advice", "hands/score", "rounds/settle", "strategy", "odds", "rulesets"];
    let tools = post(message("tools/list", "{}"), None).json()["result"]["tools"].clone();
    assert_eq!(tools.as_array().unwrap().len(), routes.len());
    assert!(!tools.to_string().contains("$ref"));
    for (tool, route) in tools.as_array().unwrap().iter().zip(routes) {
        let example: Value = serde_json::from_str(
            tool["description"].as_str().unwrap().split_once("Example: ").unwrap().1,
        )
        .unwrap();
        assert_eq!(
            call(json!({"name": tool["name"], "arguments": example}))["structuredContent"],
            ok(&format!("/v1/{route}"), example)
        );
    }
}

#[test]
fn a_refusal_is_a_result_that_the_model_can_act_on() {
    let result = call(json!({"name": "advice", "arguments": {"hand": "10 6", "deeler": "10"}}));
    assert!(
        result["isError"] == true
            && result["content"][0]["text"].as_str().unwrap().contains("did you mean `dealer`"),
        "{result}"
    );
}

#[test]
fn a_page_elsewhere_is_forbidden() {
    let from = |origin| post(message("tools/list", "{}"), Some(origin)).status;
    assert_eq!(
        [
            "http://localhost:3000",
            "http://pitboss.example",
            "http://localhost.evil.example",
            "null"
        ]
        .map(from),
        [200, 403, 403, 403]
    );
}

#[test]
fn a_long_stake_survives_both_transports() {
    assert_eq!(call(LONG_STAKE)["structuredContent"]["net"], "123456789012.12345678");
    let mut child = command(&["mcp"]).spawn().unwrap();
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    writeln!(
        child.stdin.as_ref().unwrap(),
        "{}\n{ready}\n{}",
        message("initialize", hello),
        message("tools/call", LONG_STAKE)
    )
    .unwrap();
    let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(answer.contains(r#""net":"123456789012.12345678""#), "{answer}");
    assert!(child.wait().unwrap().success());
}
