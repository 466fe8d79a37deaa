//! One round as a log or a game reports it, whatever the format.

use smallvec::SmallVec;

use super::claims::{Account, Claims, Key};
use super::field::Field;
use super::mapping::Basis;
use super::remark::Remarks;
use crate::cards::{Card, Cards};
use crate::money::Money;
use crate::problem::{Problem, Result};
use crate::referee::{self, Id, Seat, Settlement};
use crate::rules::RuleSet;
use crate::sorting::Arrange;

#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    /// The rules that the round itself names.
    pub rules: Option<RuleSet>,
    pub dealer: Cards,
    pub seats: Vec<Seat>,
    /// The seats' own come before the round's. There are none if the game refused the round.
    pub payments: SmallVec<[Payment; 1]>,
    /// What the game said when it refused the round.
    pub excuse: Option<String>,
    pub remarks: Remarks,
    /// How the log disagrees with itself, as when a hand has more cards than moves.
    pub contradiction: Option<Problem>,
    pub gaps: Gaps,
    pub claims: Option<Box<Claims>>,
    /// All that was staked on a split, where the log does not say on which hands.
    pub staked: Option<Money>,
    /// Whether it is a test case, and so no sample of play.
    pub is_scripted: bool,
}

/// What the log does not say of a round. The entry then holds a stand-in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    /// The player's cards, or the dealer's.
    pub player: bool,
    pub dealer: bool,
    /// How much was paid.
    pub money: bool,
    pub stake: bool,
    /// Whether the hands that drew doubled.
    pub doubles: bool,
    /// Whether the bet is the original one, or what it cost: a double may hide in it.
    pub return_is_unknown: bool,
}

/// Where a round is in its log.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub line: u64,
    pub id: Option<Id>,
}

impl Place {
    pub(super) fn line(line: u64) -> Self {
        Self { line, id: None }
    }
}

impl Entry {
    pub(super) fn settle(&self, rules: &RuleSet) -> Result<Settlement> {
        referee::settle(rules, &self.dealer, &self.seats)
    }

    pub(super) fn was_refused(&self) -> bool {
        self.payments.is_empty() && !self.gaps.money
    }

    /// The dealer's cards, then each hand's.
    pub(super) fn cards(&self) -> impl Iterator<Item = Card> {
        let hands = self.seats.iter().flat_map(|seat| &seat.hands);
        self.dealer.iter().chain(hands.flat_map(|hand| hand.cards.iter())).copied()
    }

    /// Who played it, or its first seat.
    pub(super) fn player(&self) -> Option<Key> {
        self.claims.as_ref()?.accounts.iter().find_map(|account| account.player)
    }

    pub(super) fn has_cards(&self) -> bool {
        !self.gaps.player && !self.gaps.dealer
    }

    /// Whether every decision in it can be told from the log.
    pub(super) fn has_known_moves(&self) -> bool {
        let mut hands = self.seats.iter().flat_map(|seat| &seat.hands);
        let may_have_doubled = self.gaps.doubles && hands.any(|hand| hand.cards.len() == 3);
        !(self.gaps.player || may_have_doubled)
    }

    /// Makes a round of one seat ready to `join`: the fields that are that seat's alone say so.
    pub(super) fn into_seat(mut self, is_own: impl Fn(Field) -> bool) -> Self {
        let has_own_balance = is_own(Field::BALANCE_BEFORE) || is_own(Field::BALANCE_AFTER);
        for paid in &mut self.payments {
            let field = if paid.basis == Basis::Net { Field::NET } else { Field::RETURNED };
            paid.seat = (is_own(field) || has_own_balance).then_some(0);
        }
        if let Some(claims) = &mut self.claims {
            let (mut own, mut shared) = (claims.accounts.remove(0), Account::default());
            if !has_own_balance {
                (shared.before, shared.after) = (own.before.take(), own.after.take());
            }
            if !is_own(Field::OUTCOME) {
                shared.outcomes = std::mem::take(&mut own.outcomes);
            }
            if !is_own(Field::NET) && !is_own(Field::RETURNED) {
                own.direction = None;
            }
            claims.accounts.extend([Account { seat: Some(0), ..own }, shared]);
        }
        self
    }

    /// Adds another seat. What is said of the whole round is the first's to say.
    pub(super) fn join(&mut self, other: Self) {
        let place = self.seats.len();
        let own = other.payments.into_iter().filter(|paid| paid.seat.is_some());
        self.payments.extend(own.map(|paid| Payment { seat: Some(place), ..paid }));
        self.payments.arrange_by_key(|paid| paid.seat.is_none());
        for account in other.claims.into_iter().flat_map(|claims| claims.accounts) {
            let own = account.seat.map(|_| Account { seat: Some(place), ..account });
            self.claims.get_or_insert_default().accounts.extend(own);
        }
        self.seats.extend(other.seats);
        self.remarks.0 |= other.remarks.0;
        self.contradiction = self.contradiction.take().or(other.contradiction);
        self.gaps.doubles |= other.gaps.doubles;
        self.gaps.return_is_unknown |= other.gaps.return_is_unknown;
        self.staked = None;
    }

    /// Whether a game with these rules would have done just what this one did.
    pub(super) fn is_right_under(&self, rules: &RuleSet) -> bool {
        match self.settle(rules) {
            Ok(settled) => {
                !self.was_refused() && self.payments.iter().all(|paid| paid.is(paid.owed(&settled)))
            }
            Err(_) => self.was_refused(),
        }
    }

    /// Roughly the work of settling it, where a plain round is 1.
    pub(super) fn weight(&self) -> usize {
        // A side bet on cards with no suits is judged for every suit that they could have.
        const SIDE_BET: usize = 16;
        let of_seat = |seat: &Seat| {
            seat.hands.len() * (1 + seat.behind.len()) + SIDE_BET * seat.side_bets.iter().count()
        };
        self.seats.iter().map(of_seat).sum::<usize>().max(1)
    }
}

/// What the game says that it paid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payment {
    /// `None` for the whole round.
    pub seat: Option<usize>,
    pub basis: Basis,
    pub amount: Money,
    /// Whether it had more than eight decimal places.
    pub was_rounded: bool,
}

impl Payment {
    /// What the amount should be.
    pub(super) fn owed(&self, settled: &Settlement) -> Money {
        let seat = self.seat.and_then(|seat| settled.seats.get(seat));
        let (net, returned) = seat.map_or((settled.net, settled.returned), |s| (s.net, s.returned));
        if self.basis == Basis::Net { net } else { returned }
    }

    /// Whether the amount is `owed`, but for the noise of a binary float.
    pub(super) fn is(&self, owed: Money) -> bool {
        let gap = (self.amount - owed).units().unsigned_abs();
        // In a large amount the noise reaches the eighth place: 123456789.12000002.
        let is_last_bit = || gap <= owed.units().unsigned_abs() >> 51 && self.has_a_floats_digits();
        gap <= u128::from(self.was_rounded) || is_last_bit()
    }

    fn has_a_floats_digits(&self) -> bool {
        let digits = self.amount.units().unsigned_abs().to_string();
        matches!(digits.trim_end_matches('0').len(), 16 | 17)
    }
}
