//! What a hand's legal actions are worth.

use std::ops::{Add, Mul, Sub};
use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::rules::{Action, Actions, Game, Outcome, Spot};
use crate::sorting::Arrange;

/// Why a value is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    ShortShoe,
    SharedBet,
    OtherHandsUnknown,
    TenRanks,
    PaidPair,
    SwitchByValues,
}

impl Caveat {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::ShortShoe => "the cards could run out after a split",
            Self::SharedBet => {
                "a late blackjack takes one bet from the whole box, and resplit hands are taken to \
                 escape it independently"
            }
            Self::OtherHandsUnknown => {
                "what a late blackjack takes depends on the box's other hands, and they are taken \
                 to end as split hands usually do"
            }
            Self::TenRanks => {
                "resplitting tens by rank depends on which ranks are gone, and only values are counted"
            }
            Self::PaidPair => {
                "a pair that a bonus pays at once is taken to be resplit like any other"
            }
            Self::SwitchByValues => {
                "ranks or suits matter in this game, and the switch is chosen by values alone"
            }
        }
    }
}

/// An action, and for a double the multiple of the bet that it raises the stake to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub action: Action,
    pub multiple: u8,
}

impl Choice {
    /// The multiple of a plain double, and of every other action.
    pub(crate) const PLAIN: u8 = 2;
    /// Stands for a question's `other_double`.
    pub(crate) const OTHER_MULTIPLE: u8 = 0;

    /// Each choice that these actions give a hand.
    pub(super) fn among(game: &Game, spot: &Spot, actions: Actions) -> impl Iterator<Item = Self> {
        let most = *game.multiples(spot).end();
        actions.iter().flat_map(move |action| {
            let most = if action == Action::Double { most } else { Self::PLAIN };
            (Self::PLAIN..=most).map(move |multiple| Self { action, multiple })
        })
    }
}

impl From<Action> for Choice {
    #[inline]
    fn from(action: Action) -> Self {
        Self { action, multiple: Self::PLAIN }
    }
}

/// The chances of winning, pushing, losing and going bust. The last is part of losing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Chances(pub [f64; 4]);

impl Chances {
    pub(super) const WIN: Self = Self([1.0, 0.0, 0.0, 0.0]);
    pub(super) const PUSH: Self = Self([0.0, 1.0, 0.0, 0.0]);
    pub(super) const LOSS: Self = Self([0.0, 0.0, 1.0, 0.0]);
    pub(super) const BUST: Self = Self([0.0, 0.0, 1.0, 1.0]);

    /// Those of a hand that is not bust and has this outcome.
    #[inline]
    pub(super) fn certain(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win | Outcome::Blackjack | Outcome::HalfWin | Outcome::EvenMoney => Self::WIN,
            Outcome::Push => Self::PUSH,
            Outcome::Lose | Outcome::Surrender | Outcome::Rescue | Outcome::Unknown => Self::LOSS,
        }
    }

    /// How many hands these are the chances of.
    pub(super) fn hands(self) -> f64 {
        self.0[0] + self.0[1] + self.0[2]
    }
}

impl Add for Chances {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }
}

impl Sub for Chances {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] - other.0[kind]))
    }
}

impl Mul<f64> for Chances {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|chance| chance * factor))
    }
}

/// An expected net per unit of the original bet, and how it comes about. The chances are zero
/// unless they were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Worth {
    pub ev: f64,
    pub chances: Chances,
}

impl Add for Worth {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { ev: self.ev + other.ev, chances: self.chances + other.chances }
    }
}

impl Mul<f64> for Worth {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { ev: self.ev * factor, chances: self.chances * factor }
    }
}

/// Every choice with its worth, best first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub choices: SmallVec<[(Choice, Worth); 5]>,
    pub caveat: Option<Caveat>,
    /// Filled in by whoever first explains an answer that is kept.
    pub usual: OnceLock<Option<Usual>>,
}

/// What is best in the classic game, where that is not best in this one.
#[derive(Clone, Debug)]
pub(crate) struct Usual {
    pub action: Action,
    /// The one rule without which it would be best here too: its field, and itself in words.
    pub rule: Option<(&'static str, String)>,
}

impl Answer {
    pub(super) fn ranking(choices: impl IntoIterator<Item = (Choice, Worth)>) -> Self {
        let mut choices: SmallVec<_> = choices.into_iter().collect();
        choices.arrange_by(|a: &(Choice, Worth), b| b.1.ev.total_cmp(&a.1.ev));
        Self { choices, ..Self::default() }
    }

    pub(crate) fn actions(&self) -> Actions {
        self.choices.iter().map(|(choice, _)| choice.action).collect()
    }

    pub(crate) fn worth_of(&self, choice: Choice) -> Option<Worth> {
        self.choices.iter().find(|(own, _)| *own == choice).map(|&(_, worth)| worth)
    }

    pub(crate) fn best(&self) -> (Choice, Worth) {
        self.choices[0]
    }

    pub(crate) fn best_of(&self, among: impl Fn(Choice) -> bool) -> Option<(Choice, Worth)> {
        self.choices.iter().copied().find(|&(choice, _)| among(choice))
    }
}

/// The weighted mean of several hands' answers, over the choices open to them all.
#[derive(Default)]
pub(super) struct Mean {
    sums: Answer,
    pub weight: f64,
}

impl Mean {
    pub(super) fn add(&mut self, weight: f64, answer: &Answer) {
        if weight <= 0.0 {
            return;
        }
        if self.weight == 0.0 {
            self.sums.choices = answer.choices.iter().map(|c| (c.0, Worth::default())).collect();
        }
        self.sums.choices.retain(|(choice, sum)| {
            answer.worth_of(*choice).map(|worth| *sum = *sum + worth * weight).is_some()
        });
        self.weight += weight;
    }

    pub(super) fn finish(&self) -> Option<Answer> {
        let means = self.sums.choices.iter().map(|&(choice, sum)| {
            (choice, Worth { ev: sum.ev / self.weight, chances: sum.chances * self.weight.recip() })
        });
        Some(Answer::ranking(means)).filter(|answer| !answer.choices.is_empty())
    }
}
