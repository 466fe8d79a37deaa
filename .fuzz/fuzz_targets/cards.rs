//! Whatever reads as cards prints as text that reads the same.
#![no_main]

use pitboss::Cards;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(cards) = text.parse::<Cards>() {
        assert_eq!(cards.to_string().parse(), Ok(cards));
    }
});
