//! Writing to the terminal.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints text, with its colours only on a terminal that wants them. A reader that has gone
/// away, as `head` does, is no error.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// A progress bar on standard error, drawn only if that is a terminal. `count` is an indicatif
/// template such as `{human_pos} rounds`.
pub(super) fn progress_bar(length: Option<u64>, count: &str) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), format!("{{wide_bar}} {count}, {{eta}} left")),
        None => (ProgressBar::new_spinner(), format!("{{spinner}} {count}")),
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
