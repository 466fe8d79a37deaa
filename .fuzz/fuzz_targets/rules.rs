//! Rule-set files never panic, and echoed rules resolve to themselves.
#![no_main]

use pitboss::api::Engine;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let engine = Engine::new();
    if let Ok(rules) = String::from_utf8_lossy(file).parse().and_then(|spec| engine.rules(&spec)) {
        let echoed = serde_json::to_string(&rules).expect("rules are JSON");
        assert_eq!(echoed.parse().and_then(|spec| engine.rules(&spec)), Ok(rules));
    }
    drop(engine.with_rulesets(file));
});
