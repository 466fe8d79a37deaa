//! No log panics its reader, the referee, the diagnosis or a report.
#![no_main]

libfuzzer_sys::fuzz_target!(|log: &[u8]| pitboss::fuzz_audit(log));
