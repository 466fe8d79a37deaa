//! Any question in words, answered by the route that it is about.

mod chart;
mod odds;
mod others;
mod phrasing;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::spoken::Spoken;
use super::{AdviceRequest, Cost, Engine, Request, Route};
use crate::cards::CardNumbers;
use crate::output::json_value;
use crate::problem::Result;
use crate::rules::RulesSpec;
use crate::wire::is_default;
use crate::words::{Focus, Topic};

/// Asks anything about blackjack, in English.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct AskRequest {
    /// The question as a person typed or said it.
    pub q: String,
    /// The table's rules; `classic` if left out. Rules in the question change them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
}

/// The answer to a question in words.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct AskAnswer {
    /// The route that answered.
    pub kind: AskKind,
    /// All that was understood, rules and count included.
    pub read_as: String,
    /// The answer, fit to post in a chat.
    pub text: String,
    /// The question as a request to that route.
    #[schema(value_type = Object)]
    pub request: Value,
    /// That route's answer.
    #[schema(value_type = Object)]
    pub answer: Value,
}

/// What a question was about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AskKind {
    /// What to do with one hand.
    Advice,
    /// What some cards add up to.
    Score,
    /// The house edge, or how the dealer's hand ends.
    Odds,
    /// Part of the chart, or insurance in general.
    Strategy,
    /// The count after some cards.
    Count,
    /// What side bets are worth.
    SideBets,
    /// What the rules are, or which rule sets there are.
    Rules,
    /// A kind from a newer server than this client knows.
    #[serde(other)]
    Unknown,
}

impl AskAnswer {
    /// `subject` starts `read_as`.
    fn new(
        spoken: &Spoken,
        (kind, subject): (AskKind, String),
        text: String,
        request: &impl Serialize,
        answer: &impl Serialize,
    ) -> Self {
        Self {
            kind,
            read_as: spoken.read_as(subject),
            text,
            request: json_value(request),
            answer: json_value(answer),
        }
    }
}

impl Request for AskRequest {
    type Response = AskAnswer;
    const PATH: &'static str = "/v1/ask";

    fn answer(&self, engine: &Engine) -> Result<AskAnswer> {
        let spoken = &Spoken::read(&self.q, &self.rules, CardNumbers::Values, engine)?;
        let answered = match spoken.topic {
            Topic::Advice(focus) => advice(spoken, focus, engine),
            Topic::Odds(odds) => odds::answer(spoken, odds, &self.rules, engine),
            Topic::Row | Topic::When(_) | Topic::Chart | Topic::Insurance => {
                chart::answer(spoken, engine)
            }
            Topic::Score => others::score(spoken, engine),
            Topic::Count => others::count(spoken, engine),
            Topic::SideBets => others::side_bets(spoken, engine),
            Topic::Rules => others::rules(spoken, &self.rules, engine),
            Topic::Games => others::games(spoken, engine),
        };
        answered.map_err(|problem| spoken.refusal(&problem))
    }
}

impl Route for AskRequest {
    const NAME: &'static str = "ask";
    const SUMMARY: &'static str = "Answer a question in English";
    const EXAMPLE: &'static str = r#"{"q": "do you split 8s against an ace? dealer hits soft 17"}"#;

    fn cost(&self) -> Cost {
        Cost::Instant
    }
}

fn advice(spoken: &Spoken, focus: Focus, engine: &Engine) -> Result<AskAnswer> {
    let request = AdviceRequest::default().spelt_out(spoken)?;
    let (answer, text) = request.answer_and_explain(engine, spoken.reading.asked, focus)?;
    Ok(AskAnswer::new(
        spoken,
        (AskKind::Advice, spoken.reading.cards_in_words()),
        text,
        &request,
        &answer,
    ))
}
