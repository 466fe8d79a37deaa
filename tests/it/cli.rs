//! The command line.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::ok;
use crate::support::process::{Server, command, run};

#[track_caller]
fn stdout(args: &[&str]) -> String {
    let done = run(args, b"");
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.stdout
}

#[test]
fn json_is_the_http_answer_with_or_without_a_server() {
    let server = Server::start(&[]);
    let round = json!({"dealer": "A 8", "seats": [{"bet": "123456789012.12345678", "insurance": true,
        "hands": [{"cards": "8 3 K", "doubled": true}, {"cards": "8 A"}]}]});
    let cases = [
        (
            "advise 8 8 --dealer 10 --rules european",
            "advice",
            json!({"hand": "8 8", "dealer": 10, "rules": "european"}),
        ),
        (
            "advise soft 18 vs 9 --true-count -2",
            "advice",
            json!({"q": "soft 18 vs 9", "true_count": -2}),
        ),
        (
            "advise 16 --dealer K --allowed hit,stand",
            "advice",
            json!({"total": 16, "dealer": "K", "allowed": ["hit", "stand"]}),
        ),
        ("score A K --from-split", "hands/score", json!({"cards": "A K", "from_split": true})),
        (
            "settle --dealer A,8 --bet 123456789012.12345678 --insurance --hand 8,3,K --hand 8,A --doubled",
            "rounds/settle",
            round,
        ),
        ("chart --rules {\"decks\":2}", "strategy", json!({"rules": {"decks": 2}})),
        ("odds --seen 5,5", "odds", json!({"seen": "5 5"})),
        (
            "count 5 5 K --system zen --bankroll 100",
            "count",
            json!({"seen": "5 5 K", "system": "zen", "bankroll": 100}),
        ),
        (
            "simulate --rounds 1000 --seed 7 --bet-ramp {\"1\":2}",
            "simulate",
            json!({"rounds": 1000, "seed": "7", "bet_ramp": {"1": 2}}),
        ),
        ("rulesets", "rulesets", json!({})),
    ];
    for (line, path, body) in cases {
        let expected = ok(&format!("/v1/{path}"), body);
        for door in [String::new(), format!("--url {}", server.url())] {
            let line = format!("{line} --json {door}");
            assert_eq!(
                serde_json::from_str::<Value>(&stdout(
                    &line.split_whitespace().collect::<Vec<_>>()
                ))
                .unwrap(),
                expected,
                "{line}"
            );
        }
    }
}

#[test]
fn answers_read_as_text() {
    assert_eq!(stdout(&["score", "A", "6", "K"]), "A 6 K: hard 17\n");
    assert!(
        stdout(&["advise", "8", "8", "--dealer", "A", "--rules", "european"])
            .starts_with("8 8 against A: hit\nHit a pair of 8s")
    );
    assert!(stdout(&["odds"]).contains("house edge        0.4029%"));
    let round = br#"{"dealer": "9 9", "seats": [{"bet": 5, "hands": [{"cards": "A K"}]}]}"#;
    assert_eq!(
        run(&["settle"], round).stdout,
        "dealer 9 9 (18)\nseat 1, hand 1: staked 5, net 7.5 (blackjack pays 3:2)\nstaked 5, returned 12.5, net 7.5\n"
    );
    assert!(stdout(&["completions", "bash"]).contains("--true-count"));
}

#[test]
fn a_chart_is_coloured_only_where_colour_is_wanted() {
    let is_coloured = |variables: &[(&str, &str)]| {
        command(&["chart"]).envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(
        !is_coloured(&[])
            && is_coloured(&[("CLICOLOR_FORCE", "1")])
            && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = command(&["chart", "--format", "svg"]).stdout(writer).output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn rules_come_from_files_and_from_an_operators_names() {
    let file = |text: &str| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    };
    let (rules, names) =
        (file("\u{feff}blackjack_pays = \"6:5\"\r\n"), file("[ours]\nblackjack_pays = \"6:5\"\n"));
    let [rules, names] = [&rules, &names].map(|file| file.path().to_str().unwrap());
    let server = Server::start(&["--rulesets", names]);
    for flags in [
        &["--rules", rules][..],
        &["--rules", "ours", "--rulesets", names],
        &["--rules", "ours", "--url", &server.url()],
    ] {
        assert!(
            stdout(
                &[&["settle", "--dealer", "9 9", "--bet", "10", "--hand", "A K"], flags].concat()
            )
            .ends_with("net 12\n")
        );
    }
}

#[test]
fn a_refusal_goes_to_standard_error_with_status_two() {
    let cases = [
        (&["score", "A", "X"][..], "`X` is not a card"),
        (&["odds", "--rules", "europeen"], "did you mean `european`"),
        (&["odds", "--rules", "missing.toml"], "missing.toml"),
        (&["odds", "--rules", "/dev/null"], "the file is empty"),
        (&["odds", "--url", "localhost"], "is not a URL"),
        (
            &["settle", "--dealer", "9 9", "--bet", "1", "--hand", "5 6 K", "--doubled", "2"],
            "names hand 2",
        ),
    ];
    for (args, cause) in cases {
        let done = run(args, b"");
        assert!(
            done.status == 2 && done.stdout.is_empty() && done.stderr.contains(cause),
            "{}",
            done.stderr
        );
    }
}

#[test]
fn plain_http_needs_no_root_certificates() {
    let server = Server::start(&[]);
    let none = [("SSL_CERT_FILE", "/dev/null"), ("SSL_CERT_DIR", "/nonexistent")];
    let done = command(&["score", "A", "--url", &server.url()]).envs(none).output().unwrap();
    assert_eq!(done.stdout, b"A: soft 11\n");
}
