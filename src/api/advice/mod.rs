//! The best action for a hand.

mod explain;
mod question;
mod request;
mod response;
mod situation;
mod usual;
mod verdict;
mod words;

use std::borrow::Cow;

use self::explain::Interest;
pub(super) use self::explain::{Text, insurance_reason, verb};
use self::question::{Asked, Holding};
pub use self::request::AdviceRequest;
pub use self::response::{ActionValue, Advice, Chances, EvenMoneyAdvice, InsuranceAdvice};
use self::situation::{Situation, Source};
use self::verdict::Verdict;
use super::spoken::Spoken;
use super::{Cost, Engine, Request, Route};
use crate::cards::Card;
use crate::problem::{At, Code, Result};
use crate::rules::{Action, Actions, RuleSet};
use crate::solver::{Answer, Question, Solution};
use crate::words::{Focus, Hand};

impl Request for AdviceRequest {
    type Response = Advice;
    const PATH: &'static str = "/v1/advice";

    fn answer(&self, engine: &Engine) -> Result<Advice> {
        let Some(q) = &self.q else {
            return self.advised(engine, |verdict| verdict.advice(Interest::default()));
        };
        if self.hand.is_some()
            || self.total.is_some()
            || self.soft.is_some()
            || self.dealer.is_some()
        {
            let detail =
                "`q` holds the whole question; leave out `hand`, `total`, `soft` and `dealer`";
            return Err(Code::InvalidField.because(detail).at("q"));
        }
        let spoken = Spoken::read(q, &self.rules, self.card_numbers, engine)?;
        let focus = spoken.reading.about_one_hand(spoken.topic, spoken.rules.game()).at("q")?;
        let interest = Interest { actions: spoken.reading.asked, focus };
        let advice = self.spelt_out(&spoken)?.advised(engine, |verdict| verdict.advice(interest));
        let advice = advice.map_err(|problem| self.blame(problem, &spoken))?;
        // `cards` may add to what the words say of a total.
        let subject = match (self.cards, &spoken.reading.hand) {
            (Some(_), Some(Hand::Total { .. })) => advice.read_as.clone(),
            _ => spoken.reading.cards_in_words(),
        };
        Ok(Advice { read_as: spoken.read_as(subject), ..advice })
    }
}

impl AdviceRequest {
    /// The plain answer, and an explanation for a player who asked about these things.
    pub(super) fn answer_and_explain(
        &self,
        engine: &Engine,
        actions: Actions,
        focus: Focus,
    ) -> Result<(Advice, String)> {
        self.advised(engine, |verdict| {
            (verdict.advice(Interest::default()), verdict.explanation(Interest { actions, focus }))
        })
    }

    fn advised<T>(&self, engine: &Engine, write: impl FnOnce(&Verdict<'_>) -> T) -> Result<T> {
        let rules = engine.rules(&self.rules)?;
        let situation = Situation::new(self, Asked::of(self, rules.game())?, rules.game())?;
        let part =
            engine.prefers_a_part(&rules).then(|| situation.part_of_chart(rules.game())).flatten();
        let solution;
        let (chart, kept) = match &part {
            Some(part) => (part, None),
            None => {
                solution = engine.full_solution(&rules)?;
                (&solution.chart, Some(&solution.answers))
            }
        };
        let answer = situation.solve(self, kept)?;
        let mut verdict =
            Verdict::new(&rules, chart, &situation, &answer, self.allowed.as_deref())?;
        verdict.usual = usual::usual(self, &situation, &answer);
        verdict.offers_are_open = self.peeked != Some(true);
        Ok(write(&verdict))
    }
}

impl Route for AdviceRequest {
    const NAME: &'static str = "advice";
    const SUMMARY: &'static str = "The best action for a hand, with each action's exact value";
    const EXAMPLE: &'static str = r#"{"hand": "8 8", "dealer": "10", "rules": "european"}"#;

    fn cost(&self) -> Cost {
        Cost::Instant
    }
}

/// The advice for a turn in a round, whose open choices `answer` prices.
pub(super) fn advise_at_table(
    rules: &RuleSet,
    solution: &Solution,
    question: Question,
    dealer: &[Card],
    answer: &Answer,
    approximation: Option<&'static str>,
) -> Result<Advice> {
    let open = answer.actions();
    let situation = Situation {
        game: Cow::Borrowed(rules.game()),
        asked: Asked { holding: Holding::Cards(question.cards.clone()), dealer: dealer.into() },
        question,
        source: Source::Seen,
        offers: open.contains(Action::Decline).then_some(open),
    };
    let mut verdict = Verdict::new(rules, &solution.chart, &situation, answer, None)?;
    verdict.approximation = approximation.or(verdict.approximation);
    Ok(verdict.advice(Interest::default()))
}
