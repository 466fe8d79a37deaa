//! One hand against one up-card: only the hands that can grow from it are solved.

use super::answer::{Answer, Caveat, check_cards_last, stated};
use super::charting::mean;
use super::draws::{DRAWS, hands_that_make};
use super::kernel::Job;
use super::odds::{Counts, Lanes};
use super::pass::Pass;
use super::plan::{Plan, Start};
use super::single_bet;
use super::split::Splitter;
use super::terms::Program;
use crate::cards::Value;
use crate::limits;
use crate::problem::{Code, Result};
use crate::rules::{Action, Rules, Spot};

/// Values a hand that is not bust and began with `first`. `unseen` lacks the hand and up-card.
pub(crate) fn answer(rules: &Rules, unseen: &Counts, spot: &Spot, first: Value) -> Result<Answer> {
    let lanes = Lanes::new(rules, unseen.with(spot.up), [spot.up]);
    check_cards_last(&lanes.counts, spot.total.low())?;
    if spot.peeked
        && Rules::blackjack_partner(spot.up).is_some_and(|card| unseen.chance(card) == 1.0)
    {
        return Err(Code::ImpossibleCards.because(
            "every unseen card gives the dealer blackjack, so the peek would have ended the round",
        ));
    }
    let plan = Plan::new(
        rules,
        Start { total: spot.total, cards: spot.cards, split: spot.split },
        &[spot.up],
    );
    let program = Program::get(rules, Value::ACE, &[spot.up]);
    let showdowns = Job { program, counts: lanes.counts, hands: plan.hands(), depths: 1 }.run();
    let depends_on_others = spot.split.is_some() && single_bet::couples_hands(&plan, &lanes);
    let alone = if depends_on_others {
        Splitter::new(rules, lanes, first, limits::HANDS).chance_alone()
    } else {
        [1.0]
    };
    let pass = Pass { plan: &plan, lanes: &lanes, showdowns: &showdowns, alone };
    let (_, excess) = pass.optimise();
    let mut caveat = None;
    let [blackjack] = lanes.blackjack_chance(&DRAWS[0]);
    let mut joint = |action| {
        if action != Action::Split {
            return pass.worth(0, action, &excess)[0];
        }
        let other_hands = spot.split.map_or(0, |split| split.hands - 1);
        let split = Splitter::new(rules, lanes, first, other_hands).best();
        caveat = split.caveats[0];
        split.values[0]
    };
    let mut answer =
        Answer::of(rules, spot, |action| stated(rules, spot, action, joint(action), blackjack));
    answer.caveat = caveat.or(depends_on_others.then_some(Caveat::OtherHandsUnknown));
    Ok(answer)
}

/// The mean values of a total over the two-card hands other than pairs that make it; failing
/// those, over a pair or three cards. `pool` is what they are dealt from, and `unseen` gives the
/// cards left beside each. `None` if the pool cannot make the total.
pub(crate) fn total_answer(
    rules: &Rules,
    spot: &Spot,
    pool: &Counts,
    unseen: impl Fn(&[Value]) -> Counts,
) -> Result<Option<Answer>> {
    for hands in hands_that_make(spot.total) {
        let mut answers = Vec::new();
        for draw in hands.map(|draw| &DRAWS[draw]).filter(|draw| pool.chance_of(draw) > 0.0) {
            let cards: Vec<Value> = draw.values().collect();
            let (left, spot) = (unseen(&cards), Spot { cards: cards.len(), ..*spot });
            let blackjack = Rules::blackjack_partner(spot.up).filter(|_| spot.peeked);
            let survives = 1.0 - blackjack.map_or(0.0, |card| left.chance(card));
            answers.push((
                draw.orders() * pool.chance_of(draw) * survives,
                answer(rules, &left, &spot, cards[0])?,
            ));
        }
        if let Some(answer) = mean(&answers) {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// The expected net per unit of insurance, before the peek.
pub(crate) fn insurance_value(rules: &Rules, ten_chance: f64) -> f64 {
    let net = |blackjack| rules.insurance_payout(blackjack).net_per_unit();
    ten_chance * net(true) + (1.0 - ten_chance) * net(false)
}
