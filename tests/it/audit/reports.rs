//! The written forms of a report.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::json;

use super::{CSV, assert_says, ndjson, post};

#[test]
fn every_form_tells_the_finding_and_its_diagnosis() {
    let forms = [
        ("json", "application/json"),
        ("text", "text/plain"),
        ("junit", "application/xml"),
        ("html", "text/html"),
    ];
    for (format, media_type) in forms {
        let response = post(&format!("rules=american&format={format}"), CSV);
        assert_says(response.header("content-type"), media_type);
        for words in ["r2", "paid a net of 6 instead of 7.5", "blackjack pays 6:5"] {
            assert_says(&response.text, words);
        }
    }
}

#[test]
fn junit_has_a_test_for_each_finding_and_one_for_the_rest() {
    let xml = post("rules=american&format=junit", format!("{CSV}<r6>&,?,?,?,,,,?\n")).text;
    assert_says(&xml, r#"<testsuite name="pitboss" tests="3" failures="1" errors="1">"#);
    let (mut reader, mut elements) = (Reader::from_str(&xml), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(_) | Event::Empty(_) => elements += 1,
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements, 8, "two of suites, three tests, a failure, an error and the output");
}

#[test]
fn the_logs_text_stays_text() {
    let hostile = "<script>x</script>]]>\u{1b}[2J\u{0}\u{202e}\u{ffff}\nforged";
    let seat = json!({"bet": 10, "hands": [{"cards": "10 K"}]});
    let log = ndjson(&[
        json!({"id": hostile, hostile: 1, "dealer": "10 9", "seats": [seat], "paid": {"net": 0}}),
        json!({"dealer": hostile, "seats": [seat]}),
        json!({"dealer": "10 9", "seats": [{hostile: 1}]}),
    ]);
    for format in ["text", "junit", "html"] {
        let report = post(&format!("format={format}"), &log).text;
        assert_says(&report, "forged");
        assert!(!report.contains(['\u{1b}', '\0', '\u{202e}', '\u{ffff}']), "{format}");
        assert!(!report.contains("\nforged"), "{format}");
        assert!(
            format == "text" || !(report.contains("<script") || report.contains("]]>")),
            "{format}"
        );
    }
}

#[test]
fn the_openapi_schema_has_every_field_of_a_report() {
    let document: serde_json::Value = pitboss::server::openapi().parse().unwrap();
    let schemas = &document["components"]["schemas"];
    let report = post("rules=american", CSV).json();
    let parts = [
        ("AuditReport", &report),
        ("AuditFinding", &report["findings"][0]),
        ("AuditDiagnosis", &report["diagnosis"][0]),
        ("AuditReturn", &report["return"]),
    ];
    for (name, part) in parts {
        for field in part.as_object().unwrap().keys() {
            assert!(schemas[name]["properties"].get(field).is_some(), "{name} lacks {field}");
        }
        for field in schemas[name]["required"].as_array().unwrap() {
            assert!(part.get(field.as_str().unwrap()).is_some(), "{name} requires {field}");
        }
    }
}
