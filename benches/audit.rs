//! How fast `pitboss audit` is beside serde_json merely parsing the same lines, and whether its
//! memory grows with the log. Run it with `cargo bench --bench audit`.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pitboss::api::{Engine, Request, SettleRequest};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

/// The command's allocator, so that serde_json has it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DISTINCT_ROUNDS: usize = 20_000;
const TIMED_ROUNDS: usize = 1_000_000;
const TRIES: usize = 5;

/// The same rounds as three logs.
#[derive(Default)]
struct Logs {
    native: String,
    /// From a game that pays a dealer bust as a loss, which spoils about a quarter of the rounds.
    faulty: String,
    csv: String,
}

fn main() {
    let (logs, folder) = (play(), tempfile::tempdir().unwrap());
    let save = |name: &str, header: &str, rounds: &str| {
        let path = folder.path().join(name);
        fs::write(&path, header.to_owned() + &rounds.repeat(TIMED_ROUNDS / DISTINCT_ROUNDS))
            .unwrap();
        path
    };
    let native = save("native", "", &logs.native);
    let faulty = save("faulty", "", &logs.faulty);
    let csv = save("csv", "id,bet,player,dealer,doubled,net\n", &logs.csv);
    let jobs: [(&str, &dyn Fn()); 5] = [
        ("serde_json, into a Value", &|| parse::<Value>(&native)),
        ("serde_json, keeping nothing", &|| parse::<IgnoredAny>(&native)),
        ("audit, NDJSON", &|| audit(&native, "clean")),
        ("audit, NDJSON with a bug", &|| audit(&faulty, "findings")),
        ("audit, CSV", &|| audit(&csv, "clean")),
    ];
    let mut best = jobs.map(|_| f64::INFINITY);
    for _ in 0..TRIES {
        for ((_, job), best) in jobs.iter().zip(&mut best) {
            *best = best.min(seconds(job));
        }
    }
    let bytes = logs.native.len() / DISTINCT_ROUNDS;
    println!("{TIMED_ROUNDS} rounds of {bytes} bytes, the best of {TRIES} tries");
    for ((name, _), time) in jobs.iter().zip(best) {
        println!("{name:<28} {time:.2} s  {:.2}x", time / best[0]);
    }
    for rounds in [1_000_000, 10_000_000] {
        println!("peak memory, {rounds} rounds with a bug: {}", peak_memory(&logs.faulty, rounds));
    }
}

/// Rounds from an endless shoe: the player doubles 10 and 11, and otherwise draws to 13 or 17.
fn play() -> Logs {
    let (engine, mut logs) = (Engine::new(), Logs::default());
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = || (dice.next_u64() % 52) as usize;
    for round in 0..DISTINCT_ROUNDS {
        let (mut player, mut dealer) = (vec![draw(), draw()], vec![draw(), draw()]);
        let is_over = total(&dealer) == 21 || total(&player) == 21;
        let doubled = !is_over && matches!(total(&player), 10 | 11);
        let goal = if (1..6).contains(&(dealer[0] % 13)) { 13 } else { 17 };
        while !is_over && if doubled { player.len() == 2 } else { total(&player) < goal } {
            player.push(draw());
        }
        while !is_over && total(&player) <= 21 && total(&dealer) < 17 {
            dealer.push(draw());
        }
        let bet = [5, 10, 25, 100][round % 4];
        let hand = match doubled {
            true => json!({"cards": written(&player), "doubled": true}),
            false => json!({"cards": written(&player)}),
        };
        let mut line =
            json!({"dealer": written(&dealer), "seats": [{"bet": bet, "hands": [hand]}]});
        let request = SettleRequest::from_json(line.to_string().as_bytes()).unwrap();
        let net = request.answer(&engine).unwrap().net;
        line["id"] = json!(format!("r{round}"));
        line["paid"] = json!({"net": net});
        logs.native += &format!("{line}\n");
        line["paid"] = json!({"net": if total(&dealer) > 21 { -net } else { net }});
        logs.faulty += &format!("{line}\n");
        logs.csv +=
            &format!("r{round},{bet},{},{},{doubled},{net}\n", written(&player), written(&dealer));
    }
    logs
}

fn total(cards: &[usize]) -> usize {
    let low: usize = cards.iter().map(|card| (card % 13 + 1).min(10)).sum();
    if low <= 11 && cards.iter().any(|card| card % 13 == 0) { low + 10 } else { low }
}

fn written(cards: &[usize]) -> String {
    let name = |card: &usize| {
        format!("{}{}", &"A23456789TJQK"[card % 13..][..1], &"SHDC"[card / 13..][..1])
    };
    cards.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn parse<T: DeserializeOwned>(path: &Path) {
    let (mut file, mut line) =
        (BufReader::with_capacity(1 << 16, File::open(path).unwrap()), Vec::new());
    while file.read_until(b'\n', &mut line).unwrap() > 0 {
        black_box(serde_json::from_slice::<T>(&line).unwrap());
        line.clear();
    }
}

fn command(log: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pitboss"));
    command.arg("audit").arg(log).args(["--rules", "classic", "--format", "json"]);
    command
}

fn audit(path: &Path, verdict: &str) {
    let report: Value = serde_json::from_slice(&command(path).output().unwrap().stdout).unwrap();
    assert_eq!((&report["rounds"], &report["verdict"]), (&json!(TIMED_ROUNDS), &json!(verdict)));
}

/// Processor time where Linux tells it, since other work disturbs that less; otherwise elapsed time.
fn seconds(job: &dyn Fn()) -> f64 {
    let used = || {
        let stat = fs::read_to_string("/proc/self/stat").ok()?;
        // User and system time in hundredths, of this process and of its finished children.
        let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11).take(4);
        ticks.map(|count| count.parse::<f64>().ok()).sum::<Option<f64>>()
    };
    let (start, before) = (Instant::now(), used());
    job();
    used()
        .zip(before)
        .map_or(start.elapsed().as_secs_f64(), |(after, before)| (after - before) / 100.0)
}

/// The most that the command has held by the time that it has been fed the whole log.
fn peak_memory(log: &str, rounds: usize) -> String {
    let mut child =
        command(Path::new("-")).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    (0..rounds / DISTINCT_ROUNDS).for_each(|_| pipe.write_all(log.as_bytes()).unwrap());
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    drop(pipe);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.unwrap_or("measured only on Linux").trim().to_owned()
}
