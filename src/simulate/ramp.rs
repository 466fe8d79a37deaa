//! What a bet for each count of a census comes to, and the best such bets.

use super::census::{AtCount, Census};
use super::ruin::Walk;
use crate::parallel;
use crate::sorting::Arrange;

/// The units bet on each box, for each row of a census.
pub(crate) struct Ramp(pub Vec<u32>);

/// Neighbouring counts that are taken to deserve one bet.
struct Stretch {
    rows: usize,
    net: f64,
    net_squared: f64,
}

impl Stretch {
    /// A Kelly bet is the bankroll times this.
    fn share(&self) -> f64 {
        self.net / self.net_squared
    }
}

/// For each row, its Kelly share. Where chance has put some out of order, they are pooled.
fn rising_shares<'a>(rows: impl Iterator<Item = &'a AtCount>) -> Vec<f64> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for &AtCount { net, net_squared, .. } in rows {
        let mut last = Stretch { rows: 1, net, net_squared };
        while let Some(before) = stretches.pop_if(|before| {
            before.net_squared == 0.0 || last.net_squared == 0.0 || before.share() > last.share()
        }) {
            last.rows += before.rows;
            last.net += before.net;
            last.net_squared += before.net_squared;
        }
        stretches.push(last);
    }
    stretches.iter().flat_map(|stretch| vec![stretch.share(); stretch.rows]).collect()
}

impl Ramp {
    /// The whole bets from 1 to `spread` with the highest SCORE, or if none wins, the least loss.
    /// They rise with the count or, where its tags are reversed, fall.
    ///
    /// The best are the Kelly bets of some bankroll, rounded and kept within the spread, so each
    /// bankroll at which one of those changes is tried.
    pub(crate) fn best(census: &Census, spread: u32, sit_out_below: i32, rises: bool) -> Self {
        let sat_out = census.counts().filter(|&count| count < sit_out_below).count();
        let played = census.0[sat_out..].iter();
        let shares = match rises {
            true => rising_shares(played),
            false => rising_shares(played.rev()).into_iter().rev().collect(),
        };
        let with = |bankroll: f64| {
            let bets =
                shares.iter().map(|share| ((share * bankroll).round() as u32).clamp(1, spread));
            Self(std::iter::repeat_n(0, sat_out).chain(bets).collect())
        };
        let merit = |bankroll: f64| {
            parallel::checkpoint();
            let Walk { mean, variance } = with(bankroll).walk(census);
            if mean > 0.0 { mean / variance.sqrt() } else { mean }
        };
        let changes = shares.iter().filter(|&&share| share > 0.0).flat_map(|share| {
            (1..spread).map(move |units| (f64::from(units) + 0.5 + 1e-9) / share)
        });
        let mut bankrolls: Vec<f64> = changes.collect();
        bankrolls.arrange_by(f64::total_cmp);
        bankrolls.dedup();
        // Ramps in the same proportions have the same SCORE, and the smallest is kept.
        let mut best = (0.0, merit(0.0));
        for tried in bankrolls.into_iter().map(|bankroll| (bankroll, merit(bankroll))) {
            if tried.1 > best.1 + 1e-12 {
                best = tried;
            }
        }
        with(best.0)
    }

    /// The mean, over every round dealt, of something that depends on a row and its bet.
    pub(crate) fn mean(&self, census: &Census, sum: impl Fn(&AtCount, f64) -> f64) -> f64 {
        let sums = census.0.iter().zip(&self.0).map(|(at, &units)| sum(at, units.into()));
        sums.sum::<f64>() / census.rounds()
    }

    pub(crate) fn walk(&self, census: &Census) -> Walk {
        let mean = self.mean(census, |at, units| units * at.net);
        let square = self.mean(census, |at, units| units * units * at.net_squared);
        Walk { mean, variance: square - mean * mean }
    }
}
