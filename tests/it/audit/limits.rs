//! Past a stated limit, the answer is a refusal.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::formats::workbook;
use super::{CSV, assert_says, audit, gzip, refusal};

#[test]
fn a_long_line_is_refused_in_every_text_format() {
    let long = "x".repeat(256 * 1024 + 1);
    for log in [format!("{CSV}{long}"), format!("{{}}\n{long}"), format!("[{{\"a\":\"{long}\"}}]")]
    {
        assert_says(&refusal(413, "", log), "the limit is 262144 bytes");
    }
}

#[test]
fn a_large_body_or_gzip_is_refused() {
    refusal(413, "", vec![b'\n'; (16 << 20) + 1]);
    // Each megabyte is a few unreadable lines.
    let megabyte = gzip(("x".repeat((128 << 10) - 1) + "\n").repeat(8).as_bytes());
    let log = [gzip(b"{}\n"), megabyte.repeat(64)].concat();
    assert_says(&refusal(413, "", log), "unpacked log is too large");
}

#[test]
fn a_log_of_endless_nonsense_is_refused() {
    assert_says(&refusal(413, "", "{\n".repeat(150_001)), "too much for one request");
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let parts = [
        ("xl/worksheets/sheet1.xml", " ".repeat(9 << 20), "unpacked workbook"),
        ("xl/sharedStrings.xml", "<si/>".repeat(1 << 20), "text of the workbook"),
        ("xl/workbook.xml", "<sheet/>".repeat(1000), "too many sheets"),
    ];
    for (name, text, words) in parts {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
        assert_says(&refusal(413, "", archive.finish().unwrap().into_inner()), words);
    }
    let one_string_in_many_cells = vec!["y".repeat(30_000); 10].join(",");
    assert_says(&refusal(413, "", workbook(&[("Log", &one_string_in_many_cells)])), "row 1");
}

#[test]
fn a_finding_quotes_only_so_much_of_the_log() {
    let long = "k".repeat(100_000);
    let log = format!(r#"{{"id":"{long}","dealer":"9 9","seats":[{{"{long}":1}}]}}"#);
    assert!(audit("", log)["findings"].to_string().len() < 1000);
}
