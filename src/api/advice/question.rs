//! The hand and up-card that advice is asked about, however they were given.

use std::fmt::{self, Display};

use super::{AdviceRequest, words};
use crate::cards::{Card, Cards, Total};
use crate::problem::{At, Code, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Holding {
    Cards(Cards),
    Total(Total),
}

impl Holding {
    pub(super) fn total(points: u16, soft: bool) -> Result<Self> {
        let least = if soft { 12 } else { 4 };
        if points > Total::BEST {
            return Err(bust(points));
        }
        if points < least {
            let kind = if soft { "soft" } else { "hard" };
            return Err(Code::InvalidField
                .because(format!("a {kind} total is {least} to 21, not {points}")));
        }
        Ok(Self::Total(Total::named(points, soft)))
    }

    pub(super) fn cards(cards: Cards) -> Result<Self> {
        let total = Total::of(&cards);
        if cards.len() < 2 {
            return Err(Code::InvalidField
                .because("a hand has at least two cards; give a bare total as `total`"));
        }
        if total.is_over_21() {
            return Err(bust(total.points()));
        }
        Ok(Self::Cards(cards))
    }
}

fn bust(points: u16) -> crate::problem::Problem {
    Code::HandFinished
        .because(format!("the hand is bust with {points}, so there is nothing to decide"))
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Question {
    pub holding: Holding,
    pub up: Card,
}

impl Question {
    pub(super) fn of(request: &AdviceRequest) -> Result<Self> {
        let refuse = |field: &str, detail: &str| Err(Code::InvalidField.because(detail).at(field));
        let AdviceRequest { hand, total, soft, dealer, q, .. } = request;
        if let Some(q) = q {
            if hand.is_some() || total.is_some() || soft.is_some() || dealer.is_some() {
                return refuse(
                    "q",
                    "`q` holds the whole question; leave out `hand`, `total`, `soft` and `dealer`",
                );
            }
            return words::read(q, request.card_numbers).at("q");
        }
        let holding = match (hand, total) {
            (Some(_), Some(_)) => return refuse("total", "give `hand` or `total`, not both"),
            (Some(_), None) if soft.is_some() => {
                return refuse("soft", "`soft` goes with `total`; a `hand` shows it by its cards");
            }
            (Some(cards), None) => Holding::cards(cards.clone()).at("hand")?,
            (None, Some(points)) => Holding::total(*points, soft.unwrap_or(false)).at("total")?,
            (None, None) => {
                return refuse(
                    "hand",
                    "give `hand` (such as \"10 6\") or `total` with `dealer`, or the question as `q`",
                );
            }
        };
        match dealer {
            Some(up) => Ok(Self { holding, up: *up }),
            None => refuse("dealer", "`dealer`, the up-card, is required"),
        }
    }
}

impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.holding {
            Holding::Cards(cards) => cards.fmt(f)?,
            Holding::Total(total) => total.fmt(f)?,
        }
        f.write_str(" against ")?;
        self.up.fmt(f)
    }
}
