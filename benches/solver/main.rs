//! How fast the solver and the simulator are on one thread, beside other programs if given:
//!
//! ```text
//! cargo bench --bench solver -- [--solver COMMAND] [--simulator COMMAND] [--only 6|games|effects|simulate|threads]
//! ```
//!
//! In a command, `{decks}` and `{rounds}` are filled in. If its last line of output is a number,
//! that is its time in seconds; otherwise the whole command is timed.

#[cfg(feature = "cli")]
mod service;
mod timing;

use std::collections::BTreeMap;
use std::hint::black_box;

use pitboss::api::{
    AdviceRequest, Engine, OddsRequest, Request, RuleEffectsRequest, RuleSetsRequest,
    SimulateRequest,
};
use pitboss::{Card, DealerShows};
use serde_json::{Value, json};

use self::timing::{Outside, best_of, report, seconds};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SIMULATED_ROUNDS: u64 = 10_000_000;

/// Some cards, and their chance.
type Deal<'a> = (&'a Vec<String>, &'a f64);

fn flag(name: &str) -> Option<String> {
    std::env::args().skip_while(|arg| arg != name).nth(1)
}

fn request<R: Request>(json: Value) -> R {
    R::from_json(json.to_string().as_bytes()).expect("the request is valid")
}

/// Nothing is cached, so the same shoe is new every time. The chart and its edge are included.
fn full_solve(rules: &Value) -> impl FnMut() -> f64 + use<> {
    let engine = Engine::new().with_cache_bytes(0);
    let odds: OddsRequest = request(json!({"rules": rules, "seen": "5"}));
    move || seconds(|| black_box(odds.answer(&engine).expect("it is solved")))
}

/// Every dealt hand against all that the dealer can show, with its chance and the best time for
/// its advice. The hands are suited, which is the most work where suits pay.
fn advice_times(rules: &Value, tries: usize) -> Vec<(String, f64, f64)> {
    let engine = Engine::new();
    let game =
        engine.rules(&rules.to_string().parse().expect("they are rules")).expect("they are valid");
    let is_dealt = |rank: &&str| {
        game.removed_ranks
            .iter()
            .all(|gone| Some(gone) != rank.parse::<Card>().ok().map(|card| card.rank))
    };
    let ranks: Vec<&str> = RANKS.into_iter().filter(is_dealt).collect();
    let deals = |cards: usize, suit: &str| {
        let mut deals = BTreeMap::from([(Vec::new(), 1.0)]);
        for _ in 0..cards {
            let mut longer = BTreeMap::new();
            for ((dealt, chance), rank) in
                deals.iter().flat_map(|deal| ranks.iter().map(move |rank| (deal, rank)))
            {
                let rank = if ["10", "J", "Q"].contains(rank) { "K" } else { rank };
                let suit = if dealt.contains(&format!("{rank}{suit}")) { "C" } else { suit };
                let mut dealt = [&dealt[..], &[format!("{rank}{suit}")]].concat();
                dealt.sort();
                *longer.entry(dealt).or_default() += chance / ranks.len() as f64;
            }
            deals = longer;
        }
        deals
    };
    let shown =
        [DealerShows::None, DealerShows::One].iter().position(|shows| *shows == game.dealer_shows);
    let (hands, views) = (deals(2, "S"), deals(shown.unwrap_or(2), "H"));
    let timed = |((hand, dealt), (dealer, shown)): (Deal<'_>, Deal<'_>)| {
        let question: AdviceRequest =
            request(json!({"rules": rules, "hand": hand, "dealer": dealer, "seen": "5"}));
        // Two cards up may be a blackjack, and one deck has no card twice.
        question.answer(&engine).ok()?;
        let time = best_of(tries, || seconds(|| black_box(question.answer(&engine))));
        Some((format!("{} v {}", hand.join(" "), dealer.join(" ")), dealt * shown, time))
    };
    hands
        .iter()
        .flat_map(|hand| views.iter().map(move |view| (hand, view)))
        .filter_map(timed)
        .collect()
}

fn mean(times: &[(String, f64, f64)]) -> f64 {
    let sum = |part: fn(f64, f64) -> f64| {
        times.iter().map(|&(_, chance, time)| part(chance, time)).sum::<f64>()
    };
    sum(|chance, time| chance * time) / sum(|chance, _| chance)
}

/// Each named game beside `classic`, the two taking turns.
fn games() {
    println!("{:22}{:>22}{:>22}", "game", "full solve", "advice, mean");
    let sets = RuleSetsRequest::default().answer(&Engine::new()).expect("they are solved").rulesets;
    let classic = json!({"base": "classic"});
    for set in sets.iter().skip_while(|set| set.name != "spanish-21") {
        let rules = json!({"base": set.name});
        let [usual, solve] = [&classic, &rules].map(|rules| best_of(8, full_solve(rules)));
        let [usual_advice, advice] = [&classic, &rules].map(|rules| mean(&advice_times(rules, 3)));
        println!(
            "{:22}{:12.1} ms {:5.1}x{:12.1} µs {:5.1}x",
            set.name,
            solve * 1e3,
            solve / usual,
            advice * 1e6,
            advice / usual_advice
        );
    }
}

fn solving(decks: u8, outside: &Outside) {
    println!("{decks} decks");
    let rules = json!({"decks": decks});
    let blank = ("{decks}", decks.into());
    let (ours, peer) = outside.interleaved(blank, 10, full_solve(&rules));
    report("full solve", ours, peer);
    let times = advice_times(&rules, 7);
    report("advice, mean", mean(&times), peer);
    let (hand, _, worst) =
        times.iter().max_by(|a, b| a.2.total_cmp(&b.2)).expect("there are hands");
    report(&format!("advice, worst ({hand})"), *worst, peer);
    #[cfg(feature = "cli")]
    {
        let (ours, peer) = outside.interleaved(blank, 10, service::uncached_odds(decks));
        report("uncached odds over HTTP", ours, peer);
        if decks == 6 {
            report("start to ready", best_of(7, service::start_to_ready), peer);
        }
    }
}

fn rule_effects() {
    let (engine, classic) = (Engine::new(), RuleEffectsRequest::default());
    let answer = || classic.answer(&engine).expect("they are solved");
    println!("{} rule effects", answer().effects.len());
    report("of classic", best_of(5, || seconds(|| black_box(answer()))), None);
}

fn simulating(peer: &Outside) {
    println!("{SIMULATED_ROUNDS} simulated rounds");
    let engine = Engine::new();
    let run: SimulateRequest = request(json!({"rounds": SIMULATED_ROUNDS, "penetration": 0.75}));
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
        if wanted("games") {
            games();
        }
        if wanted("effects") {
            rule_effects();
        }
        if wanted("simulate") {
            simulating(&Outside(flag("--simulator")));
        }
    });
    if wanted("threads") {
        println!("{} threads", rayon::current_num_threads());
        report("full solve, 6 decks", best_of(50, full_solve(&json!({}))), None);
    }
}
