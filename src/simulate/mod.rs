//! Shoes played by a strategy from the solver: through the referee, or through tables compiled from
//! the same game.

mod census;
mod compiled;
mod dealer;
mod hands;
mod luck;
mod player;
mod ramp;
mod ruin;
mod sample;
mod shoe;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use self::census::{Census, Survey};
use self::compiled::Compiled;
pub(crate) use self::player::{Counting, Player};
pub(crate) use self::ramp::Ramp;
pub(crate) use self::ruin::Walk;
pub use self::sample::Estimate;
pub(crate) use self::sample::Sample;
use self::sample::{GROUPS, Sums};
use self::shoe::DealtShoe;
pub(crate) use self::totals::Totals;
use crate::coach;
use crate::money::{Money, Rounding};
use crate::parallel;
use crate::referee::{Extra, Made, Rider, Round, Turn};
use crate::rules::{DealerFinish, Game, Outcome, Rules};
use crate::solver::{Chart, Counter, Tags};

/// Rounds that one thread plays at a time.
const CHUNK: u64 = 1 << 15;
/// Chunks whose totals are held at once.
const CHUNKS_AT_ONCE: u64 = 256;

/// A round's look-ups each wait for the last, so a core is kept busy only by shoes that take turns.
const SIDE_BY_SIDE: usize = 2;

type Shoes = [DealtShoe; SIDE_BY_SIDE];

/// A table to simulate. The measured player sits last; the others follow the chart.
pub(crate) struct Simulator {
    game: Game,
    /// The fraction of the shoe dealt before a shuffle.
    pub penetration: f64,
    pub others: usize,
    pub player: Player,
    chart: Chart,
    /// For the ramp and for indices.
    pub counter: Counter,
    /// From each true count up, the units bet; in rising order.
    pub ramp: Vec<(i32, u32)>,
}

impl Simulator {
    /// One seat betting flat by the chart, with a shuffle before every round.
    pub(crate) fn new(game: &Game, chart: &Chart) -> Self {
        Self {
            // Bets are in units rather than money, so there is no smallest chip.
            game: Game::new(Rules {
                rounding: Rounding::default(),
                chip: None,
                ..Rules::clone(game)
            }),
            penetration: 0.0,
            others: 0,
            player: Player::Chart(chart.clone().into()),
            chart: chart.clone(),
            counter: Tags::HI_LO.balanced(game.pack),
            ramp: Vec::new(),
        }
    }

    /// Plays the rounds, telling `progress` of each batch done. The totals are added in a fixed
    /// order, so they are the same on any number of threads.
    pub(crate) fn run(
        &self,
        rounds: u64,
        seed: &str,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Sample<Totals> {
        let (chunks, compiled) = (rounds.div_ceil(CHUNK), Compiled::new(self, rounds));
        let mut groups = vec![Totals::default(); GROUPS];
        for first in (0..chunks).step_by(CHUNKS_AT_ONCE as usize) {
            let batch: Vec<u64> = (first..chunks.min(first + CHUNKS_AT_ONCE)).collect();
            let played = parallel::map(&batch, |&chunk| {
                let rounds = CHUNK.min(rounds - chunk * CHUNK);
                let groups = self.play_chunk(rounds, self.shoes(seed, chunk), compiled.as_ref());
                progress(rounds);
                groups
            });
            for chunk in &played {
                groups.iter_mut().zip(chunk).for_each(|(group, more)| group.add(more));
            }
        }
        groups.retain(|group| group.dealt > 0);
        Sample::of(&groups, &Totals::default())
    }

    fn seats(&self, boxes: usize) -> usize {
        (self.others + boxes) * self.game.seats_each()
    }

    #[inline]
    fn first_measured_seat(&self) -> usize {
        self.seats(0)
    }

    fn round(&self, boxes: usize) -> Round<'_> {
        Round::new(&self.game, self.seats(boxes))
    }

    fn shoe(&self, boxes: usize, seed: &str, stream: u64) -> DealtShoe {
        DealtShoe::new(self.game.pack, self.penetration, self.seats(boxes), seed, stream)
    }

    fn shoes(&self, seed: &str, chunk: u64) -> Shoes {
        std::array::from_fn(|side| self.shoe(1, seed, chunk * SIDE_BY_SIDE as u64 + side as u64))
    }

    /// The totals of each group, into which the shoes go in turn.
    fn play_chunk(
        &self,
        rounds: u64,
        mut shoes: Shoes,
        compiled: Option<&Compiled<'_>>,
    ) -> Vec<Totals> {
        let (seats, counting) = (self.seats(1), self.player.counting());
        if counting.is_some() || !self.ramp.is_empty() {
            shoes.iter_mut().for_each(|shoe| shoe.keep_count(&self.counter));
        }
        macro_rules! by_tables {
            ($tables:ident, $shape:expr) => {
                self.play_rounds(rounds, shoes, |shoe, units, totals| {
                    $tables.play($shape, shoe, units, totals)
                })
            };
        }
        match (compiled, seats, counting) {
            (None, ..) => self.play_rounds(rounds, shoes, |_, _, _| None),
            (Some(tables), 1, None) => by_tables!(tables, (1, None)),
            (Some(tables), 1, Some(counting)) => by_tables!(tables, (1, Some(counting))),
            (Some(tables), ..) => by_tables!(tables, (seats, counting)),
        }
    }

    #[inline(never)]
    fn play_rounds(
        &self,
        rounds: u64,
        mut shoes: Shoes,
        by_tables: impl Fn(&mut DealtShoe, u32, &mut Totals) -> Option<()>,
    ) -> Vec<Totals> {
        let (mut round, mut groups) = (self.round(1), vec![Totals::default(); GROUPS]);
        let (mut group_of, mut shuffles) = ([0; SIDE_BY_SIDE], 0);
        let between_checkpoints = if matches!(self.player, Player::Exact) { 1 } else { 512 };
        for played in 0..rounds {
            if played & (between_checkpoints - 1) == 0 {
                parallel::checkpoint();
            }
            let side = played as usize % SIDE_BY_SIDE;
            let shoe = &mut shoes[side];
            if shoe.begin_round() {
                (group_of[side], shuffles) = (shuffles % GROUPS, shuffles + 1);
            }
            let units = if self.ramp.is_empty() { 1 } else { self.units_to_bet(shoe) };
            let totals = &mut groups[group_of[side]];
            totals.dealt += 1;
            if by_tables(shoe, units, totals).is_none() {
                self.by_referee(&mut round, shoe, units, totals);
            }
        }
        groups
    }

    #[inline(never)]
    fn units_to_bet(&self, shoe: &DealtShoe) -> u32 {
        let count = shoe.true_count(&[]);
        let reached = self.ramp.partition_point(|&(from, _)| f64::from(from) <= count);
        self.ramp[..reached].last().map_or(1, |&(_, units)| units)
    }

    #[inline(never)]
    fn by_referee(
        &self,
        round: &mut Round<'_>,
        shoe: &mut DealtShoe,
        units: u32,
        totals: &mut Totals,
    ) {
        round.restart();
        if round.play_out(shoe, |round, turn, shoe| self.decide(round, turn, shoe)).is_err() {
            return totals.void += 1;
        }
        let net = self.hands_net(round, |outcome| totals.count_hand(units, outcome));
        totals.count_round(units, self.game.seats_each(), net + self.insurances_net(round));
    }

    #[inline(always)]
    fn decide(&self, round: &Round<'_>, turn: &Turn, shoe: &DealtShoe) -> Made {
        let chart = match &self.player {
            _ if turn.seat < self.first_measured_seat() => Some(&self.chart),
            Player::Chart(own) => Some(&**own),
            _ => None,
        };
        let choice = match chart {
            Some(chart) => coach::by_chart(chart, round, turn),
            None => self.player.decide(round, *turn, shoe, &self.chart),
        };
        assert!(turn.legal.contains(choice.action));
        coach::made(choice, Money::ONE)
    }

    /// What the referee pays the measured hands, on bets of one. `each` is told their outcomes.
    #[inline(always)]
    fn hands_net(&self, round: &Round<'_>, mut each: impl FnMut(Outcome)) -> f64 {
        let (mut net, dealer) = (Money::ZERO, round.dealer_finish());
        for seat in self.first_measured_seat()..round.places.len() {
            Rider::player(Money::ONE).ride(&self.game, round.ended(seat), dealer, |_, paid| {
                net += paid.returned - paid.stake.own;
                each(paid.outcome);
            });
        }
        net.in_bets_of(Money::ONE)
    }

    #[inline]
    fn insurances_net(&self, round: &Round<'_>) -> f64 {
        let places = round.places[self.first_measured_seat()..].iter();
        let insured = places.filter(|place| place.insurance != Extra::No);
        insured.map(|_| self.insurance_net(round.dealer_finish())).sum()
    }

    /// Of full insurance on a bet of one.
    fn insurance_net(&self, dealer: Option<DealerFinish>) -> f64 {
        let payout = self.game.insurance_payout(dealer == Some(DealerFinish::Blackjack));
        let stake = self.game.full_insurance(Money::ONE);
        (self.game.returned(stake, payout) - stake).in_bets_of(Money::ONE)
    }
}
