//! What a player can do.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A player's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Take a card.
    Hit,
    /// Take no more cards.
    Stand,
    /// Add to the bet and take exactly one more card.
    Double,
    /// Make two hands of a pair.
    Split,
    /// Give up the hand and half the bet.
    Surrender,
    /// Take the stake plus half for five or more cards.
    HalfWin,
    /// Bet that the dealer has blackjack.
    Insurance,
    /// Take 1:1 for a blackjack against an ace.
    EvenMoney,
    /// Turn down an offer of insurance or early surrender.
    Decline,
}

impl Action {
    #[rustfmt::skip]
    const ALL: [Self; 9] = [
        Self::Hit, Self::Stand, Self::Double, Self::Split, Self::Surrender, Self::HalfWin,
        Self::Insurance, Self::EvenMoney, Self::Decline,
    ];

    /// The action as it is written in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Stand => "stand",
            Self::Double => "double",
            Self::Split => "split",
            Self::Surrender => "surrender",
            Self::HalfWin => "half_win",
            Self::Insurance => "insurance",
            Self::EvenMoney => "even_money",
            Self::Decline => "decline",
        }
    }

    /// An action that can be refused, as a verb that takes the hand as its object.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::HalfWin => "take the half win on",
            _ => self.as_str(),
        }
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Actions(u16);

impl Actions {
    #[inline]
    #[must_use]
    pub(crate) fn with_if(self, action: Action, included: bool) -> Self {
        Self(self.0 | u16::from(included) << action as u16)
    }

    #[inline]
    pub(crate) fn only(action: Action) -> Self {
        Self::default().with_if(action, true)
    }

    #[inline]
    pub(crate) fn contains(self, action: Action) -> bool {
        self.0 >> action as u16 & 1 == 1
    }

    /// Whether there is anything to decide.
    #[inline]
    pub(crate) fn is_a_choice(self) -> bool {
        self.0.count_ones() > 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.contains(action))
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        actions.into_iter().fold(Self::default(), |set, action| set.with_if(action, true))
    }
}

impl Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Action::as_str).collect::<Vec<_>>().join(", "))
    }
}
