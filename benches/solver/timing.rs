//! Timing on a noisy machine: the best of several tries, with the two sides taking turns.

use std::process::Command;
use std::time::Instant;

const TURNS: usize = 20;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub fn best_of(tries: usize, time: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(time).take(tries).fold(f64::INFINITY, f64::min)
}

/// Another program's shell command, if one was given.
pub struct Outside(pub Option<String>);

impl Outside {
    /// Our best time and the other program's, with a blank in its command filled in.
    pub fn interleaved(
        &self,
        (blank, value): (&str, u64),
        tries: usize,
        mut ours: impl FnMut() -> f64,
    ) -> (f64, Option<f64>) {
        let command = self.0.as_ref().map(|command| command.replace(blank, &value.to_string()));
        let turns =
            (0..TURNS).map(|_| (best_of(tries, &mut ours), command.as_deref().map(time_command)));
        turns
            .reduce(|best, turn| (best.0.min(turn.0), best.1.zip(turn.1).map(|(a, b)| a.min(b))))
            .expect("there are turns")
    }
}

fn time_command(command: &str) -> f64 {
    let started = Instant::now();
    let output = Command::new("sh").args(["-c", command]).output().expect("a shell starts");
    let whole = started.elapsed().as_secs_f64();
    assert!(
        output.status.success(),
        "`{command}` failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .last()
        .and_then(|line| line.trim().parse().ok())
        .unwrap_or(whole)
}

pub fn report(what: &str, ours: f64, theirs: Option<f64>) {
    let beside = theirs.map_or(String::new(), |theirs| {
        format!("{:9.1} times faster than {:.1} ms", theirs / ours, theirs * 1e3)
    });
    println!("  {what:28}{:10.4} ms{beside}", ours * 1e3);
}
