//! A question in words as the fields of a request for advice.

use super::request::AdviceRequest;
use crate::api::CountSystem;
use crate::api::spoken::Spoken;
use crate::output::json_value;
use crate::problem::{Code, Problem, Result};
use crate::rules::{Action, Game, Surrender};
use crate::words::Hand;

/// A field that the question and the request may both give, if they agree.
fn agreed<T: PartialEq>(field: &str, given: Option<T>, spoken: Option<T>) -> Result<Option<T>> {
    if given.is_some() && spoken.is_some() && given != spoken {
        return Err(Code::InvalidField
            .because(format!("`q` says otherwise than `{field}`; give it once"))
            .at(field));
    }
    Ok(given.or(spoken))
}

/// The ways to play a hand that a game has at all.
fn plays(game: &Game) -> impl Iterator<Item = Action> {
    let optional = [
        (Action::Surrender, game.surrender != Surrender::None),
        (Action::HalfWin, game.five_card_half_win),
        (Action::Rescue, game.double_rescue),
    ];
    let optional = optional.into_iter().filter_map(|(action, has_it)| has_it.then_some(action));
    [Action::Hit, Action::Stand, Action::Double, Action::Split].into_iter().chain(optional)
}

impl AdviceRequest {
    /// This request, with what its `q` says in its own fields instead.
    pub(in crate::api) fn spelt_out(&self, spoken: &Spoken) -> Result<Self> {
        let reading = &spoken.reading;
        let (hand, total, soft, cards) = match reading.hand.clone() {
            Some(Hand::Cards(cards)) => (Some(cards), None, None, None),
            Some(Hand::Total { points, soft, cards }) => {
                (None, Some(points), soft.then_some(true), cards)
            }
            None => (None, None, None, None),
        };
        let mut allowed = self.allowed.clone();
        if reading.limits_choice() && reading.other_hand.is_none() {
            let all = allowed.get_or_insert_with(|| plays(spoken.rules.game()).collect());
            all.retain(|&action| reading.allows(action));
        }
        let named = |system: CountSystem| (!system.is_default()).then_some(system);
        let is_doubled = |doubles: &u8| *doubles > 0;
        Ok(Self {
            q: None,
            hand,
            total,
            soft,
            cards: agreed("cards", self.cards, cards)?,
            dealer: reading.dealer.first().copied(),
            dealer_second: reading.dealer.get(1).copied(),
            rules: spoken.spec.clone(),
            split_hands: agreed("split_hands", self.split_hands, reading.split_hands)?,
            doubles: agreed("doubles", Some(self.doubles).filter(is_doubled), reading.doubles)?
                .unwrap_or(0),
            free: self.free || reading.is_free(),
            other_hand: agreed("other_hand", self.other_hand.clone(), reading.other_hand.clone())?,
            switched: self.switched || reading.is_switched(),
            seen: self.seen.iter().chain(&*reading.seen).copied().collect(),
            shoe: self.shoe,
            true_count: agreed("true_count", self.true_count, reading.true_count)?,
            running_count: agreed("running_count", self.running_count, reading.running_count)?,
            decks_left: agreed("decks_left", self.decks_left, reading.decks_left)?,
            system: agreed("system", named(self.system.clone()), named(spoken.system()))?
                .unwrap_or_default(),
            allowed,
            peeked: agreed("peeked", self.peeked, reading.peeked)?,
            card_numbers: self.card_numbers,
        })
    }

    /// A problem with the spelt-out request is the question's, unless this one gave the field.
    pub(super) fn blame(&self, problem: Problem, spoken: &Spoken) -> Problem {
        let field = problem.pointer().split('/').nth(1).unwrap_or_default();
        if json_value(self).get(field).is_some() { problem } else { spoken.refusal(&problem) }
    }
}
