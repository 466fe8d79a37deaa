//! Checking someone else's game: log readers, findings, diagnosis, test cases and reports.
