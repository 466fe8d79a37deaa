//! Could this seat's round have happened? What passes becomes a `Checked` seat.

use arrayvec::ArrayVec;

use super::dealer::Dealer;
use super::record::{Extra, Hand, Seat};
use crate::cards::{Card, Total, Value};
use crate::limits;
use crate::money::Money;
use crate::problem::{At, Code, Result, at_most};
use crate::rules::{Action, Finish, Rules, Split, Spot};

/// A hand that was played legally to its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ended {
    pub finish: Finish,
    pub points: u16,
    pub doubled: Extra,
}

pub(super) struct Checked<'a> {
    pub seat: &'a Seat,
    pub hands: ArrayVec<Ended, { limits::HANDS }>,
}

fn illegal(what: &str, ruling: Result<(), &str>) -> Result<()> {
    ruling.map_err(|why| Code::IllegalPlay.because(format!("{what}: {why}")))
}

/// Checks everything that is staked before the hands are played.
pub(crate) fn check_stakes(rules: &Rules, seat: &Seat, up: Value) -> Result<()> {
    seat.bet.as_stake().at("bet")?;
    seat.tip.map(Money::as_stake).transpose().at("tip")?;
    for (bet, stake) in seat.side_bets.iter() {
        stake.as_stake().at(bet).at("side_bets")?;
    }
    check_insurance(rules, seat.insurance, seat.bet, up).at("insurance")?;
    at_most(limits::BACKERS, seat.behind.len(), "bets behind one seat").at("behind")?;
    for (place, backer) in seat.behind.iter().enumerate() {
        let bet = backer.bet.as_stake().at("bet");
        bet.and_then(|bet| check_insurance(rules, backer.insurance, bet, up).at("insurance"))
            .at(place)
            .at("behind")?;
    }
    let behind = seat.behind.iter().map(|backer| backer.bet).sum();
    let broken = |behind, field| {
        rules.limit_broken(seat.bet, behind).map(|why| Code::BetOutOfLimits.because(why).at(field))
    };
    broken(Money::ZERO, "bet").or_else(|| broken(behind, "behind")).map_or(Ok(()), Err)
}

pub(crate) fn check_insurance(
    rules: &Rules,
    insurance: Extra,
    bet: Money,
    up: Value,
) -> Result<()> {
    let full = Rules::full_insurance(bet);
    let Some(stake) = insurance.stake(full) else { return Ok(()) };
    stake.as_stake()?;
    illegal("cannot insure", rules.may_insure(up))?;
    if stake > full {
        return Err(Code::IllegalPlay
            .because(format!("cannot insure for {stake}: the most is half the bet, {full}")));
    }
    Ok(())
}

pub(super) fn check_seat<'a>(
    rules: &Rules,
    seat: &'a Seat,
    dealer: &Dealer,
) -> Result<Checked<'a>> {
    let up = dealer.up.value();
    check_stakes(rules, seat, up)?;
    check_split(rules, &seat.hands, up).at("hands")?;
    if dealer.ended_round && seat.hands.len() > 1 {
        return Err(after_the_peek().at("hands"));
    }
    let mut hands = ArrayVec::new();
    for (place, hand) in seat.hands.iter().enumerate() {
        hands.push(check_hand(rules, hand, seat, dealer).at(place).at("hands")?);
    }
    if seat.even_money {
        let alone =
            if seat.insurance == Extra::No { Ok(()) } else { Err("the seat is already insured") };
        illegal(
            "cannot take even money",
            rules.may_take_even_money(hands[0].finish, up).and(alone),
        )
        .at("even_money")?;
        hands[0].finish = Finish::EvenMoney;
    }
    Ok(Checked { seat, hands })
}

fn after_the_peek() -> crate::problem::Problem {
    Code::IllegalPlay
        .because("the dealer peeked and had blackjack, so the round ended before any play")
}

/// Replays the splits that made these hands.
fn check_split(rules: &Rules, hands: &[Hand], up: Value) -> Result<()> {
    let Some(first) = hands.first() else {
        return Err(Code::InvalidField.because("a seat needs at least one hand"));
    };
    if let Some(short) = hands.iter().position(|hand| hand.cards.len() < 2) {
        let problem = match hands.len() {
            1 => Code::IncompleteRound.because("a hand has at least two cards"),
            _ => Code::IllegalPlay.because("a split hand must take a second card"),
        };
        return Err(problem.at("cards").at(short));
    }
    for (before, hand) in hands.iter().enumerate().skip(1) {
        let pair = [first.cards[0], hand.cards[0]];
        rules.permits(Action::Split, &rules.spot(&pair, before, up, true)).map_err(|why| {
            let [first, second] = pair;
            let detail =
                format!("cannot split {first} and {second}, the first cards of two hands: {why}");
            Code::IllegalPlay.because(detail).at(before)
        })?;
    }
    Ok(())
}

/// Replays one hand, card by card.
fn check_hand(rules: &Rules, hand: &Hand, seat: &Seat, dealer: &Dealer) -> Result<Ended> {
    let cards = &hand.cards[..];
    let doubled = hand.doubled.stake(seat.bet).map(Money::as_stake).transpose().at("doubled")?;
    if u8::from(doubled.is_some()) + u8::from(hand.surrendered) + u8::from(hand.half_win) > 1 {
        return Err(Code::IllegalPlay
            .because("a hand ends in only one of a double, a surrender and a half win"));
    }
    let early = rules.surrender_is_early(cards.len());
    if dealer.ended_round && (cards.len() > 2 || (hand.surrendered && !early)) {
        return Err(after_the_peek().at(if hand.surrendered { "surrendered" } else { "cards" }));
    }
    let mut spot = Spot {
        total: Total::of(&cards[..2]),
        cards: 2,
        pair: false,
        split: Split::of(cards[0].value(), seat.hands.len()),
        up: dealer.up.value(),
        peeked: false,
    };
    for &card in &cards[2..] {
        let is_double = doubled.is_some() && spot.cards + 1 == cards.len();
        let (action, field) =
            if is_double { (Action::Double, "doubled") } else { (Action::Hit, "cards") };
        check_action(rules, action, &spot, Some(card)).at(field)?;
        (spot.total, spot.cards) = (spot.total.plus(card.value()), spot.cards + 1);
    }
    if let Some(added) = doubled {
        let drew = if cards.len() > 2 { Ok(()) } else { Err("a doubled hand takes one more card") };
        illegal("cannot double", drew.and(rules.may_double_for(added, seat.bet))).at("doubled")?;
    }
    let finish = if hand.surrendered {
        check_action(rules, Action::Surrender, &spot, None).at("surrendered")?;
        Finish::Surrender { early }
    } else if hand.half_win {
        check_action(rules, Action::HalfWin, &spot, None).at("half_win")?;
        Finish::HalfWin
    } else {
        rules.finish(spot.total, spot.cards, spot.split.is_some())
    };
    Ok(Ended { finish, points: spot.total.points(), doubled: hand.doubled })
}

fn check_action(rules: &Rules, action: Action, spot: &Spot, drawn: Option<Card>) -> Result<()> {
    rules.permits(action, spot).map_err(|why| {
        let drawn = drawn.map_or(String::new(), |card| format!(" and draw {card}"));
        Code::IllegalPlay.because(format!("cannot {} {}{drawn}: {why}", action.verb(), spot.total))
    })
}
