//! Which rule changes the usual play. The hand is solved again in the classic game, and then with
//! each of this game's rules put back in turn.

use super::request::AdviceRequest;
use super::situation::Situation;
use crate::output::{json_text, json_value};
use crate::parallel;
use crate::rules::{Action, DealerView, Game, RuleSet, Rules, RulesSpec};
use crate::solver::{Answer, Usual};

/// None if the usual play is this game's too, or there is no such hand in the classic game. It is
/// worked out once for each answer that is kept.
pub(super) fn usual<'a>(
    request: &AdviceRequest,
    situation: &Situation<'_>,
    answer: &'a Answer,
) -> Option<&'a Usual> {
    let spot = &situation.question.spot;
    let is_ordinary = matches!(spot.dealer, DealerView::Up(_))
        && spot.doubles == 0
        && !spot.free
        && !spot.switched;
    if !is_ordinary || !situation.is_off_the_top() || situation.offers.is_some() {
        return None;
    }
    if answer.usual.get().is_none() {
        // Not `get_or_init`: nothing may wait on a job that can be paused.
        _ = answer.usual.set(find(request, situation, answer.best().0.action));
    }
    answer.usual.get()?.as_ref()
}

fn find(request: &AdviceRequest, situation: &Situation<'_>, best: Action) -> Option<Usual> {
    let (rules, classic) = (situation.game.for_strategy(), Rules::default().for_strategy());
    // Nobody needs telling that such an action is not the usual play.
    if rules == classic
        || !matches!(best, Action::Hit | Action::Stand | Action::Double | Action::Split)
    {
        return None;
    }
    let best_in = |game: &Game| {
        parallel::checkpoint();
        let mut there = Situation::new(request, situation.asked.clone(), game).ok()?;
        there.question.with_chances = false;
        Some(there.work_out().ok()?.best().0.action)
    };
    let action = best_in(&Game::new(classic.clone())).filter(|&usual| usual != best)?;
    let changes = json_value(&rules.changes_from(&classic));
    let best_without = |field: &str| {
        let mut others = changes.as_object()?.clone();
        others.remove(field)?;
        let RulesSpec::Changed(others) = json_text(&others).parse().ok()? else { return None };
        best_in(RuleSet::new(classic.with(&others)).ok()?.game())
    };
    // The number of decks comes first, and is the least likely to be the point.
    let field = Rules::FIELDS.iter().rev().find(|field| best_without(field) == Some(action));
    Some(Usual { action, rule: field.and_then(|&field| Some((field, rules.phrase(field)?))) })
}
