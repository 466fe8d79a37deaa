//! Plays the hands of one value's splits, for any number of games and shoes that share a dealer.
//!
//! Play is chosen with no further pair cards gone, which takes the dealer's chances against every
//! hand. With more gone, they are wanted only for the hands on which that play stands, and
//! only against the views where the split could yet be the best play.

use super::answer::Chances;
use super::chances::Outcomes;
use super::counts::Counts;
use super::demand::{Demand, Place};
use super::draws::DRAWS;
use super::followed::Followed;
use super::lanes::Lanes;
use super::pass::{Later, Pass};
use super::plan::Plan;
use super::policy::{Policy, Reached};
use super::removed::Removed;
use super::showdowns::{DealerTable, Showdowns};
use super::single_bet;
use super::split::{ByKind, ByLane, Resplit, SplitValue, Splitter};
use super::split_plan::SplitPlan;

/// Some pairs whose hands have one plan, and so one policy.
pub(super) struct Split<'a, const U: usize> {
    pub splitter: Splitter<'a, U>,
    /// What its shoe lacks of the one that all share.
    pub gone: Removed,
    pub pairs: &'a [SplitPlan],
    /// How a chart plays the hands, and the lanes in which to value that.
    pub chart: Option<(&'a Policy, u16)>,
    /// For a single pair: the joint value, in each lane, below which its own does not matter.
    pub rivals: Option<[f64; U]>,
}

/// Each pair's values, at the depths that are known so far.
type ByPair<const U: usize> = Vec<ByKind<ByLane<U>>>;

/// A split, with its best play.
pub(super) struct Played<'a, const U: usize> {
    pub split: Split<'a, U>,
    policy: Policy,
    /// The lanes in which it is not proven worse than its rival.
    open: u16,
    /// Under that policy, and under the chart's.
    reached: [Reached; 2],
    values: [ByPair<U>; 2],
    /// By depth. They are kept only in one lane, where they are small and chances may be asked for.
    showdowns: Vec<Showdowns<U>>,
}

impl<'a, const U: usize> Split<'a, U> {
    fn plan(&self) -> &'a Plan {
        &self.pairs[0].plan
    }

    /// Chooses the best play, and values the hands with no further pair cards gone.
    pub(super) fn play(self, showdowns: Showdowns<U>) -> Played<'a, U> {
        crate::parallel::checkpoint();
        let (splitter, plan) = (&self.splitter, self.plan());
        let pass = splitter.pass(plan, &splitter.lanes, showdowns.read());
        let is_coupled = splitter.couples_hands(plan);
        let alone = if is_coupled { single_bet::chance_alone(pass) } else { pass.alone };
        let (policy, excess) = Pass { alone, ..pass }.optimise();
        let mut values = [(); 2].map(|()| vec![ByKind::new(); self.pairs.len()]);
        // Coupled hands were chosen for values that are not their own.
        let (known, mut open) = (usize::from(!is_coupled), u16::MAX);
        if !is_coupled {
            self.record(&mut values[0], &pass, &excess);
            if let Some(rivals) = &self.rivals {
                open = splitter.lanes_open(&self.pairs[0], &values[0][0], rivals);
            }
        }
        let best = (is_coupled || splitter.depths() > 1).then_some((&policy, u16::MAX));
        let reached = [best, self.chart].map(|play| match play {
            Some((policy, lanes)) if lanes & open != 0 => {
                policy.reached(plan, lanes & open, splitter.lanes.stock)
            }
            _ => Vec::new(),
        });
        self.follow(&[pass], &reached[known..], &mut values[known..]);
        let showdowns = (U == 1).then_some(showdowns).into_iter().collect();
        Played { split: self, policy, open, reached, values, showdowns }
    }

    /// Adds a depth for each pass, to the values of each policy that reaches anything.
    fn follow(&self, passes: &[Pass<'_, U>], reached: &[Reached], values: &mut [ByPair<U>]) {
        let policies = reached.iter().take_while(|reached| !reached.is_empty()).count();
        if policies == 0 {
            return;
        }
        let followed = Followed::new(passes, &reached[..policies]);
        for (policy, values) in values[..policies].iter_mut().enumerate() {
            for (number, pass) in passes.iter().enumerate() {
                self.record(values, pass, &followed.of(policy, number));
            }
        }
    }

    fn record(&self, values: &mut ByPair<U>, pass: &Pass<'_, U>, later: &impl Later<U>) {
        for (hands, by_kind) in self.pairs.iter().zip(values) {
            let value = |state| ByLane(pass.value(state, *later.excess(state)));
            self.splitter.record(hands, by_kind, value);
        }
    }
}

impl<const U: usize> Played<'_, U> {
    /// Values the splits with each number of further pair cards gone. They are of one value,
    /// against the same views of one dealer. `counts` is the shoe that they share, less the pair.
    pub(super) fn resplit(all: &mut [Self], counts: Counts) {
        let Some(Splitter { pair, lanes, .. }) = all.first().map(|played| &played.split.splitter)
        else {
            return;
        };
        let mut demand = Demand::new(counts, pair.value);
        let places: Vec<_> = all.iter().map(|played| played.ask(&mut demand)).collect();
        let table = DealerTable::meeting(&demand, pair.game.dealer, &lanes.views);
        for (played, places) in all.iter_mut().zip(places).filter(|(_, places)| !places.is_empty())
        {
            played.go_deeper(places.iter().map(|places| Showdowns::new(&table, places)).collect());
        }
    }

    /// Asks about the hands that stand. Gives their places by depth from 1, then by draw.
    fn ask(&self, demand: &mut Demand) -> Vec<Vec<Place>> {
        let (Split { splitter, gone, .. }, plan) = (&self.split, self.split.plan());
        if splitter.depths() == 1 || self.open == 0 {
            return Vec::new();
        }
        // By draw: the lanes in which it faces the dealer.
        let mut lanes = vec![0; plan.threats.len()];
        for &(state, picks) in self.reached.iter().flatten() {
            let stands = if plan.is_contested(state as usize) { picks[0] } else { 0 };
            lanes[usize::from(plan.states[state as usize].draw)] |= stands;
        }
        demand.make_room(self.reached[0].len());
        let (draws, mut places) =
            (&**DRAWS, vec![vec![Place::NONE; lanes.len()]; splitter.depths() - 1]);
        for (draw, lanes) in lanes.into_iter().enumerate().filter(|&(_, lanes)| lanes != 0) {
            let places = places.iter_mut().map(|by_draw| &mut by_draw[draw]);
            demand.add_deeper(*gone + draws[draw].removed, lanes, plan.threats[draw], places);
        }
        places
    }

    fn go_deeper(&mut self, showdowns: Vec<Showdowns<U>>) {
        crate::parallel::checkpoint();
        let (splitter, plan) = (&self.split.splitter, self.split.plan());
        let shoes: Vec<Lanes<U>> =
            (1..splitter.depths()).map(|depth| splitter.deeper(depth)).collect();
        let passes =
            shoes.iter().zip(&showdowns).map(|(lanes, at)| splitter.pass(plan, lanes, at.read()));
        self.split.follow(&passes.collect::<Vec<_>>(), &self.reached, &mut self.values);
        self.showdowns.extend(showdowns.into_iter().filter(|_| U == 1));
    }

    /// One pair's value with the best play, to a `splitter` that plays the hands alike and needs no
    /// more depths.
    pub(super) fn best(&self, splitter: &Splitter<'_, U>, pair: usize) -> SplitValue<U> {
        let hands = &self.split.pairs[pair];
        splitter.total(hands, &self.policy, &self.values[0][pair], Resplit::AsIsBest(self.open))
    }

    /// One pair's value by the chart, if there is one.
    pub(super) fn by_chart(&self, pair: usize) -> Option<SplitValue<U>> {
        let Split { splitter, pairs, chart, .. } = &self.split;
        let (policy, lanes) = (*chart)?;
        Some(splitter.total(
            &pairs[pair],
            policy,
            &self.values[1][pair],
            Resplit::WheneverAllowed(lanes & self.open),
        ))
    }
}

impl Played<'_, 1> {
    /// The chances of one hand, out of all that the first pair's split makes, joint as its value is.
    pub(super) fn chances(&self, value: &SplitValue<1>) -> Chances {
        let (splitter, hands) = (&self.split.splitter, &self.split.pairs[0]);
        let reached = match &self.reached[0] {
            known if known.is_empty() => &self.policy.reached(&hands.plan, 1, splitter.lanes.stock),
            known => known,
        };
        let (mut by_kind, [limit]) = (ByKind::new(), value.limits);
        for depth in 0..splitter.depths_for(limit) {
            let lanes = splitter.deeper(depth);
            let pass = splitter.pass(&hands.plan, &lanes, self.showdowns[depth].read());
            let outcomes = Outcomes::new(splitter.pair.game, pass, reached);
            splitter.record(hands, &mut by_kind, |state| outcomes.of_state(state));
        }
        splitter.chances(&by_kind, limit)
    }
}
