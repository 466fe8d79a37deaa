//! How one round by the chart can end, by enumeration. docs/method.md explains the method.

mod apart;
mod class;
mod deal;
mod dealer;
mod drawn;
mod hand;
mod ledger;
mod showdown;
#[cfg(test)]
mod tests;
mod together;

use self::class::{BET, Net};
use self::deal::{Dealt, Holding};
use self::dealer::{BLACKJACK, Dealer, finishes};
use self::drawn::{Map, Supply, Values};
use self::ledger::Ledger;
use self::showdown::Showdown;
use crate::cards::{Pool, Total, Value};
use crate::limits;
use crate::parallel;
use crate::rules::{Action, DealerView, Game, Outcome};
use crate::solver::{Chart, Counts};
use crate::sorting::Arrange;

/// Sums of terms of both signs leave specks below this where there should be nothing.
const LEAST_LISTED: f64 = 1e-14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Precision {
    Full,
    /// Only the nets, and two hands are taken as three are. It gives the variance to about 0.2%.
    Rough,
}

impl Precision {
    /// How small a term must be for it to be left out.
    fn floor(self) -> f64 {
        match self {
            Self::Full => 1e-19,
            Self::Rough => 1e-9,
        }
    }
}

/// A game, the chart that is followed, and the cards left.
pub(crate) struct Table<'a> {
    pub game: &'a Game,
    pub chart: &'a Chart,
    pub counts: Counts,
    pub pool: &'a Pool,
}

/// One player's round, with no insurance. Amounts are in bets, and counts are means for a round.
#[derive(Debug)]
pub(crate) struct Distribution {
    /// Each net with its chance, in rising order.
    pub nets: Vec<(f64, f64)>,
    pub outcomes: Vec<(Outcome, f64)>,
    pub actions: Vec<(Action, f64)>,
    /// By the place of the line.
    pub bonuses: Vec<(usize, f64)>,
    pub busts: f64,
    pub stake: f64,
    /// The chance of three or more hands, whose nets are approximated.
    pub many_hands: f64,
    /// The chance of two hands, if the cards could run out under them.
    pub short_of_cards: f64,
}

impl Table<'_> {
    /// `progress` is told each share of the work as it is done, from any thread.
    pub(crate) fn enumerate(
        &self,
        precision: Precision,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Distribution {
        let whole = Supply::new(self.counts, self.pool, 0.0);
        let with_chance = |view: DealerView| {
            let orders = if matches!(view, DealerView::Both(a, b) if a != b) { 2.0 } else { 1.0 };
            (view, orders * whole.chance_of_values(Values::of(view.values())))
        };
        let views = self.game.deal.views().into_iter().map(with_chance);
        let views: Vec<_> = views.filter(|view| view.1 > 0.0).collect();
        let ledgers = parallel::map(&views, |&(view, chance)| {
            let progress = |share: f64| progress(share / views.len() as f64);
            self.against((view, chance), precision, &progress)
        });
        let mut all = Ledger::default();
        ledgers.into_iter().zip(&views).for_each(|(ledger, view)| all.add(ledger, view.1));
        Distribution::new(all, self.two_hands_could_run_out())
    }

    fn against(
        &self,
        (view, chance): (DealerView, f64),
        precision: Precision,
        progress: &dyn Fn(f64),
    ) -> Ledger {
        let (game, floor) = (self.game, precision.floor() / chance);
        let supply = &Supply::new(self.counts.without_each(view.values()), self.pool, floor);
        let Dealt { classes, hands, played, found } = &Dealt::new(game, self.chart, supply, view);
        let (dealer, ledger) = (Dealer::new(game, view, supply), Ledger::default());
        let mut showdown =
            Showdown { game, supply, classes, hands, dealer, finishes: Vec::new(), ledger };
        let is_found = |finish: &usize| *finish == BLACKJACK && game.deal.peeks_under(view);
        let (at_the_peek, after_play) = (0..finishes(game).count()).partition(is_found);
        for (holdings, finishes, share) in [(found, at_the_peek, 0.0), (played, after_play, 0.8)] {
            showdown.finishes = finishes;
            let is_full = precision == Precision::Full;
            let (couples, others): (Vec<&Holding>, Vec<_>) =
                holdings.iter().partition(|holding| is_full && holding.hands().count() == 2);
            together::settle(&mut showdown, &couples, &|done| progress(share * done));
            apart::settle(&mut showdown, &others);
            if is_full {
                apart::count(&mut showdown, holdings);
            }
        }
        progress(0.2);
        showdown.ledger
    }

    /// At the worst each goes bust on a ten, and the dealer has a ten and no second card.
    fn two_hands_could_run_out(&self) -> bool {
        let points = |value: &Value| f64::from(value.points());
        let left =
            Value::ALL.iter().map(|value| self.counts.by_value[value.index()] * points(value));
        let last_draw = f64::from(Total::BEST - u16::from(!self.game.play_on_21));
        self.counts.step > 0.0 && left.sum::<f64>() <= 2.0 * last_draw + 3.0 * points(&Value::TEN)
    }
}

fn listed<K>(sums: impl IntoIterator<Item = (K, f64)>) -> Vec<(K, f64)> {
    sums.into_iter().filter(|sum| sum.1 >= LEAST_LISTED).collect()
}

fn in_bets(nets: Map<Net, f64>) -> Vec<(f64, f64)> {
    let mut nets: Vec<(Net, f64)> = nets.into_iter().collect();
    nets.arrange_by_key(|net| net.0);
    // Odds that do not divide `BET` are rounded for each hand, so one net can come out as several.
    let same = nets.chunk_by(|a, b| b.0 - a.0 <= limits::HANDS as Net);
    listed(same.map(|same| {
        let plainest = same.iter().map(|net| net.0).find(|net| net % BET == 0).unwrap_or(same[0].0);
        (plainest as f64 / BET as f64, same.iter().map(|net| net.1).sum())
    }))
}

impl Distribution {
    fn new(ledger: Ledger, is_short: bool) -> Self {
        let (mut outcomes, mut actions) = (listed(ledger.outcomes), listed(ledger.actions));
        outcomes.arrange_by_key(|own| own.0 as usize);
        actions.arrange_by_key(|own| own.0);
        let if_any = |chance: f64| if chance >= LEAST_LISTED { chance } else { 0.0 };
        Self {
            nets: in_bets(ledger.nets),
            outcomes,
            actions,
            bonuses: listed(ledger.bonuses.into_iter().enumerate()),
            busts: if_any(ledger.busts),
            stake: ledger.stake,
            many_hands: if_any(ledger.more_hands),
            short_of_cards: if is_short { if_any(ledger.two_hands) } else { 0.0 },
        }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.nets.iter().map(|(net, chance)| net * chance).sum()
    }

    /// The mean of a power of the net's distance from its mean.
    pub(crate) fn moment(&self, power: i32) -> f64 {
        let mean = self.mean();
        self.nets.iter().map(|(net, chance)| (net - mean).powi(power) * chance).sum()
    }

    pub(crate) fn variance(&self) -> f64 {
        self.moment(2)
    }
}
