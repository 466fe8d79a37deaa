//! The value of a split, for play that knows the hand's own cards and that one other pair card
//! is out (CDP1).
//!
//! Cards are exchangeable, so every split hand may be dealt its second card first. What remains
//! is one hand's value with some further pair cards gone; a card known only to be no pair card is
//! "any card" less "a pair card", so it needs no pass of its own.

use super::answer::Caveat;
use super::draws::{DRAWS, falling};
use super::kernel::Job;
use super::odds::{Lanes, lanewise};
use super::pass::{Pass, Strategy, move_in, orders};
use super::plan::{Plan, Start};
use super::single_bet::{self, Unborne};
use super::terms::Program;
use crate::cards::{Shoe, Suit, Total, Value};
use crate::limits;
use crate::rules::{Action, DealerFinish, Rules, Split, SplitBy, Spot};

/// The most further pair cards that a value can depend on, and one.
const MOST_DEPTHS: usize = 2 * limits::HANDS - 2;

/// A split's value in each lane, joint with "no dealer blackjack" under a peek.
#[derive(Clone, Copy)]
pub(super) struct SplitValue<const U: usize> {
    pub values: [f64; U],
    pub caveats: [Option<Caveat>; U],
}

/// How far to resplit.
#[derive(Clone, Copy)]
pub(super) enum Resplit<const U: usize> {
    AsIsBest,
    /// As a chart does. Only the lanes in which it splits are valued.
    WheneverAllowed([bool; U]),
}

pub(super) struct Splitter<'a, const U: usize> {
    rules: &'a Rules,
    pair: Value,
    /// With both pair cards out.
    lanes: Lanes<U>,
    pub plan: Plan,
    /// The most hands that this pair can become.
    most_hands: usize,
    showdowns: Vec<[f64; U]>,
}

impl<'a, const U: usize> Splitter<'a, U> {
    /// `lanes` has both pair cards out already; the box holds `other_hands` besides this pair.
    pub(super) fn new(rules: &'a Rules, lanes: Lanes<U>, pair: Value, other_hands: usize) -> Self {
        let total = Total::default().plus(pair);
        let may_split = |hands: usize| {
            let split = Split::of(pair, other_hands + hands);
            let spot = Spot {
                total: total.plus(pair),
                cards: 2,
                pair: true,
                split,
                up: lanes.ups[0],
                peeked: false,
            };
            rules.legal_actions(&spot).contains(Action::Split)
        };
        let most_hands =
            (2..limits::HANDS).find(|&hands| !may_split(hands)).unwrap_or(limits::HANDS);
        let plan =
            Plan::new(rules, Start { total, cards: 1, split: Split::of(pair, 2) }, &lanes.ups);
        let program = Program::get(rules, pair, &lanes.ups);
        let depths = 2 * most_hands - 3;
        let showdowns = Job { program, counts: lanes.counts, hands: plan.hands(), depths }.run();
        Self { rules, pair, lanes, plan, most_hands, showdowns }
    }

    fn pass<'b>(&'b self, lanes: &'b Lanes<U>, depth: usize, alone: [f64; U]) -> Pass<'b, U> {
        let showdowns = &self.showdowns[depth * (self.plan.node_of.len() + 1)..];
        Pass { plan: &self.plan, lanes, showdowns, alone }
    }

    /// The chance that the other hand does not bear a late blackjack's single bet. Each hand's
    /// best play depends on it, and it on that play, but two rounds settle it.
    pub(super) fn chance_alone(&self) -> [f64; U] {
        (0..2).fold([0.0; U], |alone, _| {
            let (strategy, _) = self.pass(&self.lanes, 0, alone).optimise();
            lanewise(|lane| single_bet::one_hand(&self.plan, &self.lanes, &strategy, lane))
        })
    }

    /// The value with the best strategy.
    pub(super) fn best(&self) -> SplitValue<U> {
        let coupled = single_bet::couples_hands(&self.plan, &self.lanes);
        let alone = if coupled { self.chance_alone() } else { [0.0; U] };
        let (strategy, excess) = self.pass(&self.lanes, 0, alone).optimise();
        self.total(&strategy, (!coupled).then_some(excess), Resplit::AsIsBest)
    }

    /// The value with a given strategy. `first` is its excess at depth 0, if already known.
    pub(super) fn total(
        &self,
        strategy: &Strategy,
        mut first: Option<Vec<[f64; U]>>,
        resplit: Resplit<U>,
    ) -> SplitValue<U> {
        let paired = usize::from(DRAWS[0].next[self.pair.index()]);
        let (mut any, mut pair) = ([[0.0; U]; MOST_DEPTHS], [[0.0; U]; MOST_DEPTHS]);
        for depth in 0..2 * self.most_hands - 3 {
            let lanes = self.lanes.without(self.pair, depth);
            let pass = self.pass(&lanes, depth, [0.0; U]);
            let excess = first.take().unwrap_or_else(|| pass.follow(strategy));
            any[depth] = pass.value(0, excess[0]);
            pair[depth] = pass.value(paired, excess[paired]);
        }
        let blackjack = self.lanes.blackjack_chance(&DRAWS[0]);
        let mut split = SplitValue { values: [0.0; U], caveats: [None; U] };
        for lane in 0..U {
            let fewest = match resplit {
                Resplit::AsIsBest => 2,
                Resplit::WheneverAllowed(splits) if splits[lane] => self.most_hands,
                Resplit::WheneverAllowed(_) => continue,
            };
            let chance: [f64; MOST_DEPTHS] =
                std::array::from_fn(|cards| self.chance_of_pair_cards(lane, cards));
            let tree = Tree {
                chance,
                any: std::array::from_fn(|depth| chance[depth] * any[depth][lane]),
                unpaired: std::array::from_fn(|depth| {
                    chance[depth] * any[depth][lane]
                        - chance.get(depth + 1).map_or(0.0, |c| c * pair[depth][lane])
                }),
                at_risk: blackjack[lane] * self.lanes.exposed[lane],
                unborne: single_bet::unborne(&self.plan, &self.lanes, strategy, lane),
            };
            let limits = (fewest..=self.most_hands).map(|limit| (tree.value(limit), limit));
            let (value, limit) =
                limits.fold(
                    (f64::NEG_INFINITY, 2),
                    |best, next| if next.0 > best.0 { next } else { best },
                );
            split.values[lane] = value;
            split.caveats[lane] = if self.could_run_out(strategy, lane) {
                Some(Caveat::ShortShoe)
            } else if limit > 2 && tree.unborne.is_uncertain() {
                Some(Caveat::SharedBet)
            } else {
                let ranks_unknown = self.goes_by_rank() && self.lanes.counts.tens_of_rank.is_none();
                (limit > 2 && ranks_unknown).then_some(Caveat::TenRanks)
            };
        }
        split
    }

    fn goes_by_rank(&self) -> bool {
        self.pair == Value::TEN && self.rules.split_by == SplitBy::Rank
    }

    /// The chance that the next `cards` cards could all be split with this pair.
    fn chance_of_pair_cards(&self, lane: usize, cards: usize) -> f64 {
        if cards > 2 * self.most_hands - 3 {
            return 0.0;
        }
        let counts = &self.lanes.counts;
        let from = |count: f64| {
            falling(count, cards, counts.step)
                / falling(counts.size - counts.step, cards, counts.step).max(1.0)
        };
        match counts.tens_of_rank.filter(|_| self.goes_by_rank()) {
            Some(of_rank) => from(of_rank),
            None => {
                from(self.lanes.left[self.pair.index()][lane])
                    * same_rank_share(self.rules, self.pair, 2, cards)
            }
        }
    }

    /// Whether the split hands and the dealer might want more cards than there are.
    fn could_run_out(&self, strategy: &Strategy, lane: usize) -> bool {
        let counts = self.lanes.counts.without(self.lanes.ups[lane], 1);
        let pair_points = f64::from(self.pair.points());
        let hands = (self.most_hands as f64).min(2.0 + counts.by_value[self.pair.index()]);
        let dealer_wants = f64::from(DealerFinish::TOTALS[0] - 1);
        let lasts = |longest: f64| {
            self.lanes.counts.points() + 2.0 * pair_points > hands * longest + dealer_wants
        };
        let highest = Value::ALL.iter().rfind(|value| counts.by_value[value.index()] > 0.0);
        let highest = f64::from(highest.map_or(0, |value| value.points()));
        if lasts(f64::from(Total::BEST - 1) + highest) {
            return false;
        }
        let drawing = orders(&self.plan, strategy, lane).into_iter().enumerate().filter(
            |&(draw, [ways, _])| {
                let draws_again =
                    matches!(move_in(strategy[draw], lane), Action::Hit | Action::Double);
                draws_again && ways * counts.chance_of(&DRAWS[draw]) > 0.0
            },
        );
        let most_points = drawing.map(|(draw, _)| DRAWS[draw].points).max().unwrap_or(0);
        !lasts(pair_points + f64::from(most_points) + highest)
    }
}

/// The chance that `cards` more cards of this value could be split with the first `known`.
pub(super) fn same_rank_share(rules: &Rules, value: Value, known: usize, cards: usize) -> f64 {
    if rules.split_by == SplitBy::Value || value != Value::TEN {
        return 1.0;
    }
    let full = super::odds::Counts::of(&Shoe::full(rules.decks)).without(value, known);
    let of_rank = f64::from(rules.decks.count().unwrap_or(1)) * Suit::ALL.len() as f64
        - full.step * known as f64;
    falling(of_rank, cards, full.step)
        / falling(full.by_value[value.index()], cards, full.step).max(1.0)
}

/// The resplit tree in one lane. Each array is indexed by the further pair cards gone, and
/// includes the chance of dealing them.
struct Tree {
    chance: [f64; MOST_DEPTHS],
    /// One hand's value, whatever its second card.
    any: [f64; MOST_DEPTHS],
    /// One hand's value, joint with a second card that is no pair card.
    unpaired: [f64; MOST_DEPTHS],
    /// The chance of a blackjack found after play.
    at_risk: f64,
    unborne: Unborne,
}

impl Tree {
    /// The value of resplitting at every chance up to `limit` hands.
    fn value(&self, limit: usize) -> f64 {
        self.grow(limit, 2, 0) - self.at_risk * self.unborne.bet_exists()
    }

    /// Of the box's `hands`, `done` have drawn a second card that is no pair card.
    fn grow(&self, limit: usize, hands: usize, done: usize) -> f64 {
        if hands < limit && done < hands {
            return self.grow(limit, hands + 1, done) + self.grow(limit, hands, done + 1);
        }
        let depth = hands - 2;
        let mut value =
            self.at_risk * self.unborne.of(hands) * with_unpaired(&self.chance[depth..], done);
        if done > 0 {
            value += done as f64 * with_unpaired(&self.unpaired[depth..], done - 1);
        }
        if done < hands {
            value += (hands - done) as f64 * with_unpaired(&self.any[depth..], done);
        }
        value
    }
}

/// `by_depth[0]`, joint with `cards` more cards none of which is a pair card.
fn with_unpaired(by_depth: &[f64], cards: usize) -> f64 {
    let (mut sum, mut coefficient) = (0.0, 1.0);
    for (pair_cards, value) in by_depth.iter().take(cards + 1).enumerate() {
        sum += coefficient * value;
        coefficient = -coefficient * (cards - pair_cards) as f64 / (pair_cards + 1) as f64;
    }
    sum
}
