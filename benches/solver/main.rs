//! How fast the solver and the simulator are on one thread, beside other programs if given:
//!
//! ```text
//! cargo bench --bench solver -- [--solver COMMAND] [--simulator COMMAND] [--only 6|simulate|threads]
//! ```
//!
//! In a command, `{decks}` and `{rounds}` are filled in. If its last line of output is a number,
//! that is its time in seconds; otherwise the whole command is timed.

#[cfg(feature = "cli")]
mod service;
mod timing;

use std::hint::black_box;

use pitboss::api::{AdviceRequest, Engine, OddsRequest, Request, SimulateRequest};

use self::timing::{Outside, best_of, report, seconds};

const VALUES: [&str; 10] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const SIMULATED_ROUNDS: u64 = 10_000_000;

fn flag(name: &str) -> Option<String> {
    std::env::args().skip_while(|arg| arg != name).nth(1)
}

fn request<R: Request>(json: serde_json::Value) -> R {
    R::from_json(json.to_string().as_bytes()).expect("the request is valid")
}

/// Nothing is cached, so the same shoe is new every time. The chart and its edge are included.
fn full_solve(decks: u8) -> impl FnMut() -> f64 {
    let engine = Engine::new().with_cache_bytes(0);
    let odds: OddsRequest = request(serde_json::json!({"rules": {"decks": decks}, "seen": "5"}));
    move || seconds(|| black_box(odds.answer(&engine).expect("it is solved")))
}

/// Every dealt hand against every up-card, with its chance and the best time for its advice.
fn advice_times(decks: u8) -> Vec<(String, f64, f64)> {
    let engine = Engine::new();
    let chance = |value: usize| if VALUES[value] == "10" { 4.0 / 13.0 } else { 1.0 / 13.0 };
    let deals = (0..10)
        .flat_map(|low| (low..10).flat_map(move |high| (0..10).map(move |up| (low, high, up))));
    let timed = |(low, high, up): (usize, usize, usize)| {
        let (hand, dealer) = (format!("{} {}", VALUES[low], VALUES[high]), VALUES[up]);
        let question: AdviceRequest = request(
            serde_json::json!({"rules": {"decks": decks}, "hand": hand, "dealer": dealer, "seen": "5"}),
        );
        let time =
            best_of(7, || seconds(|| black_box(question.answer(&engine).expect("it is answered"))));
        (
            format!("{hand} v {dealer}"),
            chance(low) * chance(high) * chance(up) * if low == high { 1.0 } else { 2.0 },
            time,
        )
    };
    deals.map(timed).collect()
}

fn solving(decks: u8, peer: &Outside) {
    println!("{decks} decks");
    let (ours, peer) = peer.interleaved(("{decks}", decks.into()), 10, full_solve(decks));
    report("full solve", ours, peer);
    let times = advice_times(decks);
    report("advice, mean", times.iter().map(|(_, chance, time)| chance * time).sum(), peer);
    let (hand, _, worst) =
        times.iter().max_by(|a, b| a.2.total_cmp(&b.2)).expect("there are hands");
    report(&format!("advice, worst ({hand})"), *worst, peer);
    #[cfg(feature = "cli")]
    {
        report("uncached odds over HTTP", service::uncached_odds(decks), peer);
        if decks == 6 {
            report("start to ready", best_of(7, service::start_to_ready), peer);
        }
    }
}

fn simulating(peer: &Outside) {
    println!("{SIMULATED_ROUNDS} simulated rounds");
    let engine = Engine::new();
    let run: SimulateRequest =
        request(serde_json::json!({"rounds": SIMULATED_ROUNDS, "penetration": 0.8}));
    let (ours, peer) = peer.interleaved(("{rounds}", SIMULATED_ROUNDS), 1, || {
        seconds(|| black_box(run.answer(&engine).expect("it runs")))
    });
    report("by the chart", ours, peer);
}

fn main() {
    let wanted = |name: &str| flag("--only").is_none_or(|only| only == name);
    let one_thread =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    one_thread.install(|| {
        for decks in [1, 2, 6, 8].into_iter().filter(|decks| wanted(&decks.to_string())) {
            solving(decks, &Outside(flag("--solver")));
        }
        if wanted("simulate") {
            simulating(&Outside(flag("--simulator")));
        }
    });
    if wanted("threads") {
        println!("{} threads", rayon::current_num_threads());
        report("full solve, 6 decks", best_of(50, full_solve(6)), None);
    }
}
