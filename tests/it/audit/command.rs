//! `pitboss audit` as a process: its flags, files and exit status.

use std::fs;

use super::{CSV, assert_is_the_sample, assert_says, gzip};
use crate::support::process::run;

#[test]
fn the_exit_status_tells_clean_from_findings_from_unreadable() {
    let status = |log: &str| run(&["audit", "--rules", "american"], log.as_bytes()).status;
    let right = CSV.replace(",,6", ",,7.5");
    assert_eq!(status(&right), 0);
    assert_eq!(status(CSV), 1);
    assert_eq!(status(&(right + "r6,ten,10 K,10 9,,,,10\n")), 1);
    for nothing in
        ["", "\n\n", "[]", "id,bet,player,dealer,net\n", "hello", "{oops\n", "\0\u{1}\u{2}"]
    {
        assert_eq!(status(nothing), 2, "{nothing:?}");
    }
    let missing = run(&["audit", "no-such-log.csv"], b"");
    assert_eq!(missing.status, 2);
    assert_says(&missing.stderr, "no-such-log.csv");
}

#[test]
fn a_report_can_go_to_a_file_but_never_over_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let [log, page] =
        ["log", "report.html"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&log, gzip(CSV.as_bytes())).unwrap();
    let audited = run(&["audit", &log, "--rules", "american", "-o", &page], b"");
    assert_eq!((audited.status, &*audited.stderr), (1, ""));
    assert_says(&audited.stdout, "Findings in 1 of 5 rounds");
    assert_says(&fs::read_to_string(page).unwrap(), "<!DOCTYPE html>");
    assert_eq!(run(&["audit", &log, "-o", &log], b"").status, 2);
    assert_eq!(fs::read(log).unwrap(), gzip(CSV.as_bytes()));
}

#[test]
fn flags_add_to_a_mapping_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mapping.toml").display().to_string();
    let log = CSV.replace("bet,player", "Einsatz,Spieler").replace("net", "payout");
    let flags = [
        "audit",
        "-",
        "--rules",
        "american",
        "--json",
        "--mapping",
        &path,
        "--column",
        "bet=Einsatz",
    ];
    fs::write(&path, "amounts = \"net\"\n[columns]\nplayer = \"Spieler\"\nbet = \"id\"\n").unwrap();
    assert_is_the_sample(&run(&flags, log.as_bytes()).stdout.parse().unwrap(), "mapped");
    fs::write(&path, "amount = \"net\"").unwrap();
    assert_says(&run(&flags, log.as_bytes()).stderr, "did you mean `amounts`?");
}
