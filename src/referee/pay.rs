//! Settles a round: checks it, then pays each wager.

use super::check::{Checked, Ended, check_seat};
use super::dealer::{Dealer, Need};
use super::reason::Cause;
use super::record::{Extra, Seat};
use super::settlement::{HandView, SeatSettlement, Settlement, Wager, WagerKind};
use super::side_bets::Dealt;
use crate::cards::{Card, Tally};
use crate::limits;
use crate::money::Money;
use crate::problem::{At, Code, Result, at_most};
use crate::rules::{DealerFinish, LateBlackjack, Loss, Outcome, Payout, RuleSet, Rules};

/// Refuses a number of seats that no table has.
pub(crate) fn check_seat_count(seats: usize) -> Result<()> {
    if seats == 0 {
        return Err(Code::InvalidField.because("a round needs at least one seat"));
    }
    at_most(limits::SEATS, seats, "seats")
}

/// Pays a round, unless it could not have happened.
pub(crate) fn settle(rules: &RuleSet, dealer_cards: &[Card], seats: &[Seat]) -> Result<Settlement> {
    check_seat_count(seats.len()).at("seats")?;
    check_cards_exist(rules, dealer_cards, seats)?;
    let dealer = Dealer::check(rules, dealer_cards).at("dealer")?;
    let mut need = Need::Nothing;
    let mut settle_one = |seat| {
        let checked = check_seat(rules, seat, &dealer)?;
        let dealt = Dealt::of(seat, dealer.up)?;
        need = need
            .max(dealt.need(rules, seat)?)
            .max(Need::of_hands(rules, checked.hands.iter().copied()));
        pay_seat(rules, &checked, &dealt, &dealer)
    };
    let mut settled = Vec::with_capacity(seats.len());
    for (place, seat) in seats.iter().enumerate() {
        settled.push(settle_one(seat).at(place).at("seats")?);
    }
    dealer.check_far_enough(need).at("dealer")?;
    Ok(Settlement::new(rules.clone(), HandView::new(dealer_cards, false), settled))
}

fn check_cards_exist(rules: &Rules, dealer: &[Card], seats: &[Seat]) -> Result<()> {
    let mut tally = Tally::new(rules.decks);
    tally.add_all(dealer).at("dealer")?;
    for (seat_place, seat) in seats.iter().enumerate() {
        for (place, hand) in seat.hands.iter().enumerate() {
            tally
                .add_all(&hand.cards)
                .at("cards")
                .at(place)
                .at("hands")
                .at(seat_place)
                .at("seats")?;
        }
    }
    Ok(())
}

/// Someone whose money is on a box's hands.
#[derive(Clone, Copy)]
pub(crate) struct Rider {
    bet: Money,
    doubles: Doubles,
    follows_split: bool,
}

#[derive(Clone, Copy)]
enum Doubles {
    AsPlayed,
    InFull,
    Never,
}

/// What one rider staked on one hand, and got back.
#[derive(Clone, Copy)]
pub(crate) struct Paid {
    pub outcome: Outcome,
    pub stake: Money,
    pub returned: Money,
    loss: Loss,
}

impl Rider {
    #[inline]
    pub(crate) fn player(bet: Money) -> Self {
        Self { bet, doubles: Doubles::AsPlayed, follows_split: true }
    }

    /// What each hand that this rider is on pays, in order.
    #[inline]
    pub(crate) fn paid(
        self,
        rules: &Rules,
        hands: impl Iterator<Item = Ended>,
        dealer: Option<DealerFinish>,
    ) -> impl Iterator<Item = Paid> {
        // A dealer who stopped short was not needed, so any finish but a blackjack pays the same.
        let dealer = dealer.unwrap_or(DealerFinish::Bust);
        let mut late = LateBlackjack::new(rules);
        hands.take(if self.follows_split { usize::MAX } else { 1 }).map(move |hand| {
            let added = match self.doubles {
                Doubles::AsPlayed => hand.doubled,
                Doubles::InFull => (hand.doubled != Extra::No).into(),
                Doubles::Never => Extra::No,
            };
            let stake = self.bet + added.stake(self.bet).unwrap_or_default();
            let outcome = rules.outcome(hand.finish, dealer);
            let loses_to_blackjack = outcome == Outcome::Lose && dealer == DealerFinish::Blackjack;
            let loss =
                if loses_to_blackjack { late.collect(hand.finish) } else { Loss::Everything };
            let (outcome, returned) = match loss {
                Loss::Everything => (outcome, rules.returned(stake, rules.payout(outcome))),
                Loss::OriginalBet => (outcome, stake - self.bet),
                Loss::Nothing => (Outcome::Push, stake),
            };
            Paid { outcome, stake, returned, loss }
        })
    }
}

fn pay_seat(
    rules: &Rules,
    checked: &Checked<'_>,
    dealt: &Dealt,
    dealer: &Dealer<'_>,
) -> Result<SeatSettlement> {
    let Checked { seat, hands } = checked;
    let ride = |rider: Rider, kind: WagerKind| {
        rider.paid(rules, hands.iter().copied(), dealer.finish).zip(hands).enumerate().map(
            move |(place, (paid, &hand))| {
                let refunded = paid.loss != Loss::Everything && paid.returned > Money::ZERO;
                let cause = Cause::Hand {
                    hand,
                    outcome: paid.outcome,
                    dealer: dealer.finish,
                    dealer_points: dealer.total.points(),
                    refunded,
                    blackjack_pays: rules.blackjack_pays,
                };
                Wager {
                    hand: Some(place),
                    ..Wager::new(kind, paid.outcome, paid.stake, paid.returned, cause)
                }
            },
        )
    };
    let at_odds = |kind: WagerKind, stake: Money, payout: Payout, cause: Cause| {
        let outcome = if payout == Payout::Nothing { Outcome::Lose } else { Outcome::Win };
        Wager::new(kind, outcome, stake, rules.returned(stake, payout), cause)
    };
    let insure = |insurance: Extra, bet: Money| {
        let payout = rules.insurance_payout(dealer.has_blackjack());
        let stake = insurance.stake(Rules::full_insurance(bet))?;
        Some(at_odds(WagerKind::Insurance, stake, payout, Cause::Insurance(payout)))
    };
    let mut wagers = Vec::with_capacity(hands.len());
    wagers.extend(ride(Rider::player(seat.bet), WagerKind::Hand));
    wagers.extend(insure(seat.insurance, seat.bet));
    for (bet, stake) in seat.side_bets.iter() {
        let bust_with = (dealer.finish == Some(DealerFinish::Bust)).then_some(dealer.cards.len());
        let won = dealt.judge(rules, bet, dealer.has_blackjack(), bust_with)?;
        let payout = won.map_or(Payout::Nothing, |(_, odds)| Payout::Wins(odds));
        wagers.push(Wager {
            name: Some(bet),
            ..at_odds(WagerKind::SideBet, stake, payout, Cause::SideBet(bet, won))
        });
    }
    for (place, backer) in seat.behind.iter().enumerate() {
        let doubles = if backer.follows_double { Doubles::InFull } else { Doubles::Never };
        let rider = Rider { bet: backer.bet, doubles, follows_split: backer.follows_split };
        let own = ride(rider, WagerKind::Behind).chain(insure(backer.insurance, backer.bet));
        wagers.extend(own.map(|wager| Wager {
            behind: Some(place),
            id: backer.id.clone(),
            ..wager
        }));
    }
    if let Some(bet) = seat.tip {
        wagers.extend(ride(
            Rider { bet, doubles: Doubles::Never, follows_split: false },
            WagerKind::Tip,
        ));
    }
    Ok(SeatSettlement::new(seat.id.clone(), wagers))
}
