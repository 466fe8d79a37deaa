//! No round panics, and no wager loses more than its stake.
#![no_main]

use std::sync::LazyLock;

use pitboss::Money;
use pitboss::api::{Engine, Request, SettleRequest};

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Ok(round) = SettleRequest::from_json(body).and_then(|round| round.answer(&ENGINE)) {
        for wager in round.seats.iter().flat_map(|seat| &seat.wagers) {
            assert!(
                wager.stake > Money::ZERO
                    && wager.returned >= Money::ZERO
                    && !wager.reason.to_string().is_empty()
            );
        }
    }
});
