//! The action to advise among those that are open, and the answer that says so.

use super::explain::{Case, Interest, explain};
use super::question::Holding;
use super::response::{ActionValue, Advice, EvenMoneyAdvice, InsuranceAdvice};
use super::situation::{Situation, Source};
use crate::problem::{Code, Result};
use crate::rules::{Action, Actions, Game, RuleSet, Spot};
use crate::solver::{Answer, Chart, Choice, DealerOdds, Usual, is_a_gain};
use crate::words::Focus;

pub(super) struct Verdict<'a> {
    rules: &'a RuleSet,
    situation: &'a Situation<'a>,
    answer: &'a Answer,
    open: Actions,
    choice: Choice,
    by_chart: Action,
    insurance: Option<f64>,
    even_money: Option<f64>,
    pub usual: Option<&'a Usual>,
    /// Whether insurance may still be to decide, though it is not what is asked.
    pub offers_are_open: bool,
    pub approximation: Option<&'static str>,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(
        rules: &'a RuleSet,
        chart: &Chart,
        situation: &'a Situation<'a>,
        answer: &'a Answer,
        allowed: Option<&[Action]>,
    ) -> Result<Self> {
        let Situation { game, question, .. } = situation;
        let spot = &question.spot;
        let open = answer
            .actions()
            .filter(|action| allowed.is_none_or(|allowed| allowed.contains(&action)));
        let legal = game.legal_actions(spot);
        let is_nothing_offered = situation.offers.is_some()
            && !open.needs_an_answer()
            && !situation.offers.is_some_and(|offers| offers == open);
        let Some((best, _)) =
            answer.best_of(|choice| open.contains(choice.action)).filter(|_| !is_nothing_offered)
        else {
            let detail =
                format!("none of the allowed actions is legal here; the legal ones are {legal}");
            return Err(Code::InvalidField.because(detail).at("allowed"));
        };
        let by_chart = match situation.offers {
            Some(_) => Some(chart.answer_to_offers(game, spot, question.both_hands(), open)),
            None => chart.says(spot, open).map(|choice| choice.action),
        };
        let reads_chart = situation.is_off_the_top()
            && situation.offers.is_none()
            && matches!(situation.asked.holding, Holding::Total(_, None | Some(2)));

        let action = by_chart.filter(|_| reads_chart).unwrap_or(best.action);
        Ok(Self {
            rules,
            situation,
            answer,
            open,
            choice: answer
                .best_of(|choice| choice.action == action)
                .map_or(best, |(choice, _)| choice),
            by_chart: by_chart.unwrap_or_else(|| chart.choice(game, spot, legal).action),
            insurance: game.may_insure(spot.dealer).is_ok().then(|| question.insurance_value(game)),
            even_money: question.even_money_gain(game),
            usual: None,
            offers_are_open: false,
            approximation: situation
                .approximation()
                .or(answer.caveat.map(|caveat| caveat.reason())),
        })
    }

    pub(super) fn advice(&self, interest: Interest) -> Advice {
        let Situation { game, question, asked, .. } = self.situation;
        Advice {
            action: self.choice.action,
            basic_action: self.by_chart,
            actions: action_values(game, &question.spot, self.answer, self.open),
            insurance: self.insurance.map(|ev| InsuranceAdvice { take: is_a_gain(ev), ev }),
            even_money: self.even_money.map(|ev| EvenMoneyAdvice { take: is_a_gain(ev), ev }),
            exact: self.approximation.is_none(),
            explanation: self.explanation(interest),
            read_as: asked.to_string(),
            rules: self.rules.clone(),
        }
    }

    pub(super) fn explanation(&self, interest: Interest) -> String {
        let Situation { game, question, source, offers, .. } = self.situation;
        let (spot, unseen) = (&question.spot, &question.unseen);
        let is_asked = [Action::Insurance, Action::EvenMoney]
            .iter()
            .any(|&offer| self.open.contains(offer) || interest.actions.contains(offer));
        let is_offered = |_: &f64| {
            is_asked || self.offers_are_open && offers.is_none() && question.is_as_dealt()
        };
        explain(&Case {
            game,
            spot,
            cards: &question.cards,
            other_hand: question.other_hand,
            unseen,
            answer: self.answer,
            open: self.open,
            choice: self.choice,
            by_chart: self.by_chart,
            usual: self.usual.filter(|usual| {
                usual.action != self.choice.action && self.choice == self.answer.best().0
            }),
            is_off_the_top: self.situation.is_off_the_top(),
            true_count: if let Source::Counted { counted, .. } = source {
                Some(counted.true_count)
            } else {
                None
            },
            insurance: self.insurance.filter(is_offered),
            even_money: self.even_money.filter(is_offered),
            dealer_bust: (interest.focus == Focus::DealerBust)
                .then(|| DealerOdds::new(game, unseen, spot.dealer).bust_chance(spot.peeked)),
            asked: interest,
            approximation: self.approximation,
        })
    }
}

/// Each open action once, a double at its best multiple.
fn action_values(game: &Game, spot: &Spot, answer: &Answer, mut open: Actions) -> Vec<ActionValue> {
    let has_multiples = game.multiples(spot).count() > 1;
    let mut values = Vec::with_capacity(answer.choices.len());
    for &(Choice { action, multiple }, worth) in &answer.choices {
        if open.contains(action) {
            open = open.without(action);
            let multiple = (has_multiples && action == Action::Double).then_some(multiple);
            values.push(ActionValue {
                action,
                ev: worth.ev,
                multiple,
                chances: Some(worth.into()),
            });
        }
    }
    values
}
