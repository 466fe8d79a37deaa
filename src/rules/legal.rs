//! What the player and the dealer may do, and why not.

use super::{Action, Actions, DoubleOn, Finish, Peek, Rules, SplitBy, Surrender};
use crate::cards::{Card, Total, Value};
use crate::money::Money;

/// The fewest cards that can take a half win.
const HALF_WIN_CARDS: usize = 5;
/// The dealer stands on this total, unless it is soft and the rules say to hit it.
pub(super) const DEALER_STANDS: u16 = 17;

/// Passes, or says why the rules forbid something.
pub(crate) type Ruling = Result<(), &'static str>;

#[inline]
fn require(allowed: bool, otherwise: &'static str) -> Ruling {
    if allowed { Ok(()) } else { Err(otherwise) }
}

/// Everything about a hand that decides what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub total: Total,
    pub cards: usize,
    pub pair: bool,
    pub split: Option<Split>,
    pub up: Value,
    /// Whether the dealer has looked under the up-card.
    pub peeked: bool,
}

/// How a box has been split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub aces: bool,
    /// The hands that the box holds now.
    pub hands: usize,
}

impl Split {
    /// The split, if any, of a box with this many hands that each began with `first`.
    #[inline]
    pub(crate) fn of(first: Value, hands: usize) -> Option<Self> {
        (hands > 1).then_some(Self { aces: first == Value::ACE, hands })
    }
}

impl Rules {
    #[inline]
    pub(crate) fn dealer_draws(&self, total: Total) -> bool {
        total.points() < DEALER_STANDS + u16::from(self.dealer_hits_soft_17 & total.is_soft())
    }

    /// The second card that would give this up-card a blackjack.
    #[inline]
    pub(crate) fn blackjack_partner(up: Value) -> Option<Value> {
        match up {
            Value::ACE => Some(Value::TEN),
            Value::TEN => Some(Value::ACE),
            _ => None,
        }
    }

    /// Whether the dealer's second card is dealt before the players act.
    #[inline]
    pub(crate) fn has_hole_card(&self) -> bool {
        self.peek != Peek::None
    }

    #[inline]
    pub(crate) fn peeks_under(&self, up: Value) -> bool {
        match self.peek {
            Peek::AceAndTen => Self::blackjack_partner(up).is_some(),
            Peek::Ace => up == Value::ACE,
            Peek::None => false,
        }
    }

    #[inline]
    pub(crate) fn is_pair(&self, cards: &[Card]) -> bool {
        match (cards, self.split_by) {
            ([first, second], SplitBy::Value) => first.value() == second.value(),
            ([first, second], SplitBy::Rank) => first.rank == second.rank,
            _ => false,
        }
    }

    /// Where a hand of these cards stands, in a box of `hands` hands. It has at least one card.
    pub(crate) fn spot(&self, cards: &[Card], hands: usize, up: Value, peeked: bool) -> Spot {
        Spot {
            total: Total::of(cards),
            cards: cards.len(),
            pair: self.is_pair(cards),
            split: Split::of(cards[0].value(), hands),
            up,
            peeked,
        }
    }

    /// The playing actions open to a hand. A hand with no choice has only `stand`.
    #[inline(always)]
    pub(crate) fn legal_actions(&self, spot: &Spot) -> Actions {
        let stand = Actions::only(Action::Stand);
        if self.still_in_play(spot).is_err() {
            return stand;
        }
        stand
            .with_if(Action::Hit, self.may_hit(spot).is_ok())
            .with_if(Action::Double, self.may_double(spot).is_ok())
            .with_if(Action::Split, self.may_split(spot).is_ok())
            .with_if(Action::Surrender, self.may_surrender(spot).is_ok())
            .with_if(Action::HalfWin, self.may_take_half_win(spot).is_ok())
    }

    /// Why a playing action is not among `legal_actions`.
    pub(crate) fn permits(&self, action: Action, spot: &Spot) -> Ruling {
        let ruling = match action {
            Action::Stand => return Ok(()),
            Action::Hit => self.may_hit(spot),
            Action::Double => self.may_double(spot),
            Action::Split => self.may_split(spot),
            Action::Surrender => self.may_surrender(spot),
            Action::HalfWin => self.may_take_half_win(spot),
            Action::Insurance | Action::EvenMoney | Action::Decline => Err("no offer is open"),
        };
        self.still_in_play(spot).and(ruling)
    }

    #[inline]
    fn still_in_play(&self, spot: &Spot) -> Ruling {
        match self.finish(spot.total, spot.cards, spot.split.is_some()) {
            Finish::Bust => Err("the hand is already bust"),
            Finish::Charlie => Err("a Charlie has already won"),
            _ => require(spot.total.points() < Total::BEST, "a hand of 21 is complete"),
        }
    }

    #[inline]
    fn may_hit(&self, spot: &Spot) -> Ruling {
        require(self.hit_split_aces || !is_split_ace(spot), "a split ace gets only one card")
    }

    #[inline]
    fn may_double(&self, spot: &Spot) -> Ruling {
        require(spot.cards == 2 || self.double_after_hit, "only a hand of two cards may double")?;
        require(
            spot.split.is_none() || self.double_after_split,
            "there is no doubling after a split",
        )?;
        require(!is_split_ace(spot) || self.double_split_aces, "split aces may not be doubled")?;
        match self.double_on {
            DoubleOn::Any => Ok(()),
            DoubleOn::None => Err("this table has no doubling"),
            DoubleOn::Hard(least, most) => require(
                !spot.total.is_soft()
                    && (least.into()..=most.into()).contains(&spot.total.points()),
                "only the hard totals in double_on may be doubled",
            ),
        }
    }

    #[inline]
    fn may_split(&self, spot: &Spot) -> Ruling {
        require(spot.pair, "only a pair may be split")?;
        let hands = spot.split.map_or(1, |split| split.hands);
        require(hands < usize::from(self.max_hands), "the box already holds max_hands hands")?;
        require(!is_split_ace(spot) || self.resplit_aces, "aces may be split only once")
    }

    #[inline]
    fn may_surrender(&self, spot: &Spot) -> Ruling {
        require(self.surrender != Surrender::None, "this table has no surrender")?;
        require(spot.split.is_none(), "a split hand may not surrender")?;
        require(
            self.surrender != Surrender::EarlyExceptAce || spot.up != Value::ACE,
            "there is no surrender against an ace",
        )?;
        if self.surrender_after_hit {
            return Ok(());
        }
        require(spot.cards == 2, "only a hand of two cards may surrender")?;
        require(
            !(spot.peeked && self.surrender_is_early(spot.cards)),
            "early surrender is offered only before the peek",
        )
    }

    /// Whether surrendering a hand of this many cards saves half even against a blackjack.
    #[inline]
    pub(crate) fn surrender_is_early(&self, cards: usize) -> bool {
        cards == 2 && matches!(self.surrender, Surrender::Early | Surrender::EarlyExceptAce)
    }

    /// Whether this hand is asked about surrender before the dealer peeks.
    #[inline]
    pub(crate) fn offers_early_surrender(&self, spot: &Spot) -> bool {
        self.surrender_is_early(spot.cards)
            && self.peeks_under(spot.up)
            && self.permits(Action::Surrender, &Spot { peeked: false, ..*spot }).is_ok()
    }

    /// Whether the dealer has looked by the time this hand first decides anything.
    #[inline]
    pub(crate) fn has_peeked_by(&self, spot: &Spot) -> bool {
        self.peeks_under(spot.up) && !self.offers_early_surrender(spot)
    }

    #[inline]
    fn may_take_half_win(&self, spot: &Spot) -> Ruling {
        require(self.five_card_half_win, "this table has no half win")?;
        require(spot.cards >= HALF_WIN_CARDS, "a half win needs five or more cards")
    }

    /// Whether insurance and even money can be offered against this up-card.
    #[inline]
    pub(crate) fn is_insurable(up: Value) -> bool {
        up == Value::ACE
    }

    pub(crate) fn may_insure(&self, up: Value) -> Ruling {
        require(self.insurance, "this table has no insurance")?;
        require(Self::is_insurable(up), "insurance is offered only against an ace")
    }

    /// The most that may insure a bet.
    pub(crate) fn full_insurance(bet: Money) -> Money {
        bet.half()
    }

    pub(crate) fn may_take_even_money(&self, dealt: Finish, up: Value) -> Ruling {
        require(self.even_money, "this table has no even money")?;
        require(Self::is_insurable(up), "even money is offered only against an ace")?;
        require(dealt == Finish::Blackjack, "only a blackjack may take even money")
    }

    pub(crate) fn may_double_for(&self, added: Money, bet: Money) -> Ruling {
        require(added <= bet, "a double adds at most the bet")?;
        require(added == bet || self.double_for_less, "this table has no doubling for less")
    }

    /// Why a box's bet, with `behind` more bet behind it, is outside the limits.
    pub(crate) fn limit_broken(&self, bet: Money, behind: Money) -> Option<String> {
        match (self.min_bet, self.max_bet) {
            (Some(least), _) if bet < least => {
                Some(format!("a bet of {bet} is below the minimum of {least}"))
            }
            (_, Some(most)) if bet + behind > most => {
                Some(format!("{} bet on this box is above the maximum of {most}", bet + behind))
            }
            _ => None,
        }
    }
}

#[inline]
fn is_split_ace(spot: &Spot) -> bool {
    spot.split.is_some_and(|split| split.aces)
}
