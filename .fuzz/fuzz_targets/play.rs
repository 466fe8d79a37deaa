//! From any round that is accepted, legal actions lead to a settlement unless the cards run out.
#![no_main]

use std::sync::LazyLock;

use pitboss::api::{Engine, PlayRequest, Request};

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(mut request) = PlayRequest::from_json(body) else { return };
    let Ok(mut round) = request.answer(&ENGINE) else { return };
    let mut choice = body.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    while round.settlement.is_none() {
        choice = choice.wrapping_mul(31).wrapping_add(7) % 65_521;
        request.actions.push(round.legal_actions[choice % round.legal_actions.len()].into());
        match request.answer(&ENGINE) {
            Ok(next) => round = next,
            Err(problem) => return assert!(problem.detail().contains("ran out"), "{problem}"),
        }
    }
});
