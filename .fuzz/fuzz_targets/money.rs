//! Whatever reads as an amount or as odds prints as text that reads the same.
#![no_main]

use pitboss::{Money, Ratio};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(amount) = text.parse::<Money>() {
        assert_eq!(amount.to_string().parse(), Ok(amount));
    }
    if let Ok(odds) = text.parse::<Ratio>() {
        assert_eq!(odds.to_string().parse(), Ok(odds));
    }
});
