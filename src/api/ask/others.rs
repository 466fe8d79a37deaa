//! Questions about a total, a count, side bets and rules.

use serde_json::json;

use super::phrasing::{capitalised, edge, how_often, listed, percent};
use super::{AskAnswer, AskKind};
use crate::api::spoken::Spoken;
use crate::api::{
    CountRequest, Engine, NamedRuleSet, Request, RuleSetsRequest, ScoreRequest, SideBetOdds,
    SideBetsRequest,
};
use crate::cards::{Cards, Total, Value};
use crate::output::json_value;
use crate::parallel;
use crate::problem::{Code, Result};
use crate::rules::RulesSpec;
use crate::sorting::Arrange;
use crate::words::Hand;

pub(super) fn score(spoken: &Spoken, engine: &Engine) -> Result<AskAnswer> {
    let cards = if let Some(Hand::Cards(cards)) = &spoken.reading.hand {
        cards.clone()
    } else {
        Cards::default()
    };
    let from_split = spoken.reading.split_hands.is_some();
    let request =
        ScoreRequest { cards, from_split, rules: spoken.spec.clone(), ..ScoreRequest::default() };
    let score = request.answer(engine)?;
    let (cards, total) = (&score.cards, Total::of(&score.cards));
    let text = match cards[..] {
        [card] if card.value() == Value::ACE => {
            "An ace counts 11, or 1 where 11 would bust the hand.".to_owned()
        }
        [_] => format!("{cards} counts {}.", score.total),
        _ if score.blackjack => format!("{cards} is a blackjack."),
        _ if score.bust => format!("{cards} is {}, which is bust.", score.total),
        _ if score.soft => {
            format!("{cards} is {total}: it counts {} or {}.", score.total, total.low())
        }
        _ => format!("{cards} is {total}."),
    };
    Ok(AskAnswer::new(
        spoken,
        (AskKind::Score, format!("the total of {cards}")),
        text,
        &request,
        &score,
    ))
}

pub(super) fn count(spoken: &Spoken, engine: &Engine) -> Result<AskAnswer> {
    let (seen, system) = (spoken.reading.seen.clone(), spoken.system());
    let request =
        CountRequest { rules: spoken.spec.clone(), seen, system, ..CountRequest::default() };
    let count = request.answer(engine)?;
    let left =
        count.decks_left.map_or(String::new(), |decks| format!(" with {decks:.1} decks left"));
    let caveat = count
        .caveat
        .as_ref()
        .map_or(String::new(), |reason| format!(" This is approximate, because {reason}."));
    let text = format!(
        "The {} running count is {:+}, a true count of {:+.1}{left}. For the next round, {}.{caveat}",
        spoken.reading.system.unwrap_or("hi-lo"),
        count.running_count + 0.0,
        (count.true_count * 10.0).round() / 10.0 + 0.0,
        edge(count.house_edge),
    );
    Ok(AskAnswer::new(spoken, (AskKind::Count, "the count".to_owned()), text, &request, &count))
}

fn side_bet_name(bet: &SideBetOdds) -> String {
    bet.name.as_str().replace("twenty_one_plus_three", "21+3").replace('_', " ")
}

pub(super) fn side_bets(spoken: &Spoken, engine: &Engine) -> Result<AskAnswer> {
    let reading = &spoken.reading;
    if reading.has_count() {
        return Err(Code::InvalidField
            .because("a count does not price a side bet; say which cards have been seen"));
    }
    let request = SideBetsRequest {
        rules: spoken.spec.clone(),
        seen: reading.seen.clone(),
        ..SideBetsRequest::default()
    };
    // Pricing them all passes no checkpoint.
    let priced = parallel::shared_solve(|| request.answer(engine))?;
    let main = edge(engine.full_solution(&spoken.rules)?.house_edge);
    let is_named = |bet: &&SideBetOdds| reading.side_bets.contains(&bet.name.as_str());
    let named: Vec<&SideBetOdds> = priced.side_bets.iter().filter(is_named).collect();
    if named.len() < reading.side_bets.len() {
        return Err(Code::InvalidField.because("this game does not have that side bet"));
    }
    let verdict = |bet: &SideBetOdds| {
        let effect = if bet.house_edge > 0.0 { "loses" } else { "gains" };
        let chance = bet.outcomes.iter().map(|line| line.probability).sum();
        format!(
            "{} {effect} {} of its stake on average, and pays {}.",
            capitalised(&side_bet_name(bet)),
            percent(bet.house_edge),
            how_often(chance)
        )
    };
    let (subject, text) = if named.is_empty() {
        let mut all: Vec<&SideBetOdds> = priced.side_bets.iter().collect();
        all.arrange_by(|a, b| a.house_edge.total_cmp(&b.house_edge));
        let edges: Vec<String> = all
            .iter()
            .map(|bet| format!("{} {:.1}%", side_bet_name(bet), bet.house_edge * 100.0))
            .collect();
        (
            "the side bets".to_owned(),
            format!("The house's edge on each side bet: {}.", listed(&edges)),
        )
    } else {
        let names: Vec<String> = named.iter().map(|bet| side_bet_name(bet)).collect();
        (
            format!("what {} is worth", names.join(" or ")),
            named.into_iter().map(verdict).collect::<Vec<_>>().join(" "),
        )
    };
    let text = format!(
        "{text} That is with the assumed pay table; on the main bet off a full shoe, {main}."
    );
    Ok(AskAnswer::new(spoken, (AskKind::SideBets, subject), text, &request, &priced))
}

pub(super) fn rules(spoken: &Spoken, given: &RulesSpec, engine: &Engine) -> Result<AskAnswer> {
    let (said, rules) = (&spoken.reading.rules, &spoken.rules);
    let solution = engine.full_solution(rules)?;
    let set = match &spoken.spec {
        RulesSpec::Named(name) => engine.ruleset(name)?,
        RulesSpec::Classic => engine.ruleset(&engine.catalog().sets()[0].name)?,
        RulesSpec::Changed(_) => NamedRuleSet {
            name: "custom".to_owned(),
            description: rules.summary(),
            house_edge: solution.house_edge,
            exact: solution.caveat.is_none(),
            rules: rules.clone(),
        },
    };
    let phrases = |fields: &mut dyn Iterator<Item = &str>| {
        fields.filter_map(|field| rules.phrase(field)).collect::<Vec<_>>().join(", ")
    };
    let own = edge(set.house_edge);
    let text = if !said.asked.is_empty() {
        format!("Under {} rules: {}.", set.name, phrases(&mut said.asked.iter().copied()))
    } else if !said.changes.is_empty() {
        let meaning = phrases(&mut said.changes.iter().map(|rule| rule.field));
        let base = engine.rules(&said.clone().base(given))?;
        match engine.full_solution(&base)?.house_edge {
            _ if base == *rules => {
                format!("That means: {meaning}. The assumed rules have it, and {own}.")
            }
            before => {
                format!("That means: {meaning}. With it {own}, and without it {}.", edge(before))
            }
        }
    } else {
        format!(
            "{}: {}. With best play {own}.",
            capitalised(&set.name),
            set.description.trim_end_matches('.')
        )
    };
    let request = json!({"rules": if spoken.spec.is_left_out() { json!(set.name) } else { json_value(&spoken.spec) }});
    Ok(AskAnswer::new(spoken, (AskKind::Rules, "the rules".to_owned()), text, &request, &set))
}

pub(super) fn games(spoken: &Spoken, engine: &Engine) -> Result<AskAnswer> {
    let request = RuleSetsRequest::default();
    let all = request.answer(engine)?;
    let names: Vec<String> = all.rulesets.iter().map(|set| set.name.clone()).collect();
    let text = format!("I know {}. Name one in your question, or say its rules.", listed(&names));
    Ok(AskAnswer::new(spoken, (AskKind::Rules, "the rule sets".to_owned()), text, &request, &all))
}
