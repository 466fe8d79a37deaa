//! How well the players played: their decisions counted, and their mistakes by kind.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::Serialize;
use utoipa::ToSchema;

use crate::cards::Total;
use crate::rules::{Action, DealerView, Spot};
use crate::sorting::Arrange;

/// A choice within this much of the best is no mistake: prices are floats.
const AS_GOOD: f64 = 1e-9;
const KINDS_LISTED: usize = 10;

/// How well the players played.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditDecisions)]
pub(crate) struct Decisions {
    /// The decisions, offers included, that were held against best play. That knows the hand and
    /// the dealer's face-up cards, and counts no others.
    pub graded: u64,
    /// Those that were not the best.
    pub mistakes: u64,
    /// What they were expected to cost in all, in original bets.
    pub cost: f64,
    /// The ten kinds of mistake that cost the most in all.
    pub costliest: Vec<Mistake>,
}

/// One kind of mistake.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditMistake)]
pub(crate) struct Mistake {
    /// Such as `hard 16` or `a pair of 8s`.
    pub hand: String,
    /// The dealer's face-up cards.
    pub dealer: String,
    /// What was done.
    pub action: Action,
    /// What was best.
    pub best: Action,
    pub count: u64,
    /// In all, in original bets.
    pub cost: f64,
    /// The line of the first.
    pub line: u64,
}

/// What mistakes cost the main bets, with insurance left aside: an expected value, not money.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost(pub f64);

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        Self(costs.map(|cost| cost.0).sum())
    }
}

/// The hand as a chart's row has it, the dealer's view, and the places of two actions.
type Kind = ((bool, bool, u16), DealerView, [u8; 2]);

#[derive(Default)]
pub(super) struct Grades {
    graded: u64,
    /// The count, the cost and the first line of each.
    kinds: BTreeMap<Kind, (u64, f64, u64)>,
    /// That of the hands that had to be solved, where a plain round is 1.
    pub work: u64,
}

impl Grades {
    /// `actions` are the one made and the best.
    pub(super) fn add(&mut self, spot: &Spot, actions: [Action; 2], cost: f64, line: u64) {
        self.graded += 1;
        if cost > AS_GOOD {
            let place =
                |action| Action::ALL.iter().position(|&own| own == action).unwrap_or(0) as u8;
            let hand = (spot.pair, spot.total.is_soft(), spot.total.points());
            let kind =
                self.kinds.entry((hand, spot.dealer, actions.map(place))).or_insert((0, 0.0, line));
            (kind.0, kind.1) = (kind.0 + 1, kind.1 + cost);
        }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.graded += later.graded;
        for (kind, (count, cost, line)) in later.kinds {
            let all = self.kinds.entry(kind).or_insert((0, 0.0, line));
            (all.0, all.1) = (all.0 + count, all.1 + cost);
        }
    }

    pub(super) fn finish(self) -> Option<Decisions> {
        let mistake =
            |(((is_pair, is_soft, points), dealer, actions), (count, cost, line)): (Kind, _)| {
                let hand = match (is_pair, is_soft) {
                    (true, true) => "a pair of aces".to_owned(),
                    (true, false) => format!("a pair of {}s", points / 2),
                    _ => Total::named(points, is_soft).to_string(),
                };
                let [action, best] = actions.map(|place| Action::ALL[usize::from(place)]);
                Mistake { hand, dealer: dealer.to_string(), action, best, count, cost, line }
            };
        let mut costliest: Vec<Mistake> = self.kinds.into_iter().map(mistake).collect();
        let mistakes = costliest.iter().map(|kind| kind.count).sum();
        let cost = costliest.iter().fold(0.0, |all, kind| all + kind.cost);
        costliest.arrange_by(|a, b| b.cost.total_cmp(&a.cost));
        costliest.truncate(KINDS_LISTED);
        (self.graded > 0).then_some(Decisions { graded: self.graded, mistakes, cost, costliest })
    }
}
