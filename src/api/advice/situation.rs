//! A question with its shoe, its split and the state of the peek worked out.

use std::borrow::Cow;

use super::AdviceRequest;
use super::question::{Holding, Question};
use crate::api::shoe::{shoe_field, unseen};
use crate::cards::{Decks, Shoe, Suit, Tally, Value};
use crate::problem::{At, Code, Result};
use crate::rules::{Peek, Rules, Spot};
use crate::solver::{self, Answer, Counts, Table, Tags};

const MOST_TRUE_COUNT: f64 = 20.0;

pub(super) struct Situation<'a> {
    request: &'a AdviceRequest,
    /// With a peek added where the caller says that there was one.
    pub rules: Cow<'a, Rules>,
    pub question: Question,
    pub spot: Spot,
    /// Before any true count is applied.
    pool: Counts,
    /// For a bare total, its unknown cards are still among them.
    pub unseen: Counts,
}

impl<'a> Situation<'a> {
    pub(super) fn new(
        request: &'a AdviceRequest,
        question: Question,
        rules: &'a Rules,
    ) -> Result<Self> {
        let hands = check_split(request, &question, rules).at("split_hands")?;
        let up = question.up.value();
        let mut spot = match &question.holding {
            Holding::Cards(cards) => rules.spot(cards, hands, up, false),
            Holding::Total(total) => {
                Spot { total: *total, cards: 2, pair: false, split: None, up, peeked: false }
            }
        };
        let mut rules = Cow::Borrowed(rules);
        spot.peeked = match request.peeked {
            None => rules.has_peeked_by(&spot),
            Some(false) if rules.peeks_under(up) && (spot.cards > 2 || spot.split.is_some()) => {
                let detail =
                    "the dealer peeks before any hit or split, so this hand is after the peek";
                return Err(Code::InvalidField.because(detail).at("peeked"));
            }
            Some(peeked) => peeked && Rules::blackjack_partner(up).is_some(),
        };
        if spot.peeked && !rules.peeks_under(up) {
            rules.to_mut().peek = Peek::AceAndTen;
        }
        let pool = cards_left(request, &question, &rules, hands)?;
        let unseen = match request.true_count {
            Some(count) => Tags::HI_LO
                .representative_shoe(&pool, check_true_count(request, count).at("true_count")?),
            None => pool,
        };
        Ok(Self { request, rules, question, spot, pool, unseen })
    }

    /// Whether the full shoe's table holds the answer.
    pub(super) fn is_off_the_top(&self) -> bool {
        let AdviceRequest { seen, shoe, true_count, .. } = self.request;
        seen.is_empty()
            && shoe.is_none()
            && true_count.is_none()
            && matches!(self.rules, Cow::Borrowed(_))
    }

    pub(super) fn solve(&self, full_shoe: &Table) -> Result<Answer> {
        let Self { rules, spot, unseen, .. } = self;
        let table = self.is_off_the_top().then_some(full_shoe);
        let answer = match (&self.question.holding, table) {
            (Holding::Cards(cards), _) => match table.and_then(|table| table.answer(cards, spot)) {
                Some(answer) => Ok(Some(answer)),
                None => solver::answer(rules, unseen, spot, cards[0].value()).map(Some),
            },
            (Holding::Total(total), Some(table)) => {
                Ok(table.total_answer(*total, spot.up, spot.peeked))
            }
            (Holding::Total(_), None) => self.solve_total(),
        };
        let cannot_make =
            || Code::ImpossibleCards.because(format!("the cards left cannot make {}", spot.total));
        answer
            .and_then(|answer| answer.ok_or_else(cannot_make))
            .at(shoe_field(self.request.shoe.as_ref()))
    }

    fn solve_total(&self) -> Result<Option<Answer>> {
        let Self { request, rules, spot, pool, .. } = self;
        if request.shoe.is_some() {
            return solver::total_answer(
                rules,
                spot,
                &Counts::of(&Shoe::full(rules.decks)),
                |_| *pool,
            );
        }
        solver::total_answer(rules, spot, pool, |cards| {
            let left = pool.without_each(cards);
            request.true_count.map_or(left, |count| Tags::HI_LO.representative_shoe(&left, count))
        })
    }

    /// Why the shoe that was solved is not quite the caller's.
    pub(super) fn approximation(&self) -> Option<&'static str> {
        match (self.request.true_count, self.request.shoe, &self.question.holding) {
            (Some(_), ..) => Some(
                "a true count does not say which cards are left, so a typical shoe with that count was used",
            ),
            (_, Some(_), Holding::Total(_)) => {
                Some("the hands that make this total are weighted as in a full shoe")
            }
            _ => None,
        }
    }
}

fn check_true_count(request: &AdviceRequest, count: f64) -> Result<f64> {
    if !request.seen.is_empty() || request.shoe.is_some() {
        return Err(Code::InvalidField.because("give only one of `seen`, `shoe` and `true_count`"));
    }
    if !(-MOST_TRUE_COUNT..=MOST_TRUE_COUNT).contains(&count) {
        return Err(Code::InvalidField
            .because(format!("a true count is from -{MOST_TRUE_COUNT} to {MOST_TRUE_COUNT}")));
    }
    Ok(count)
}

/// The number of hands in the box.
fn check_split(request: &AdviceRequest, question: &Question, rules: &Rules) -> Result<usize> {
    let hands = request.split_hands.unwrap_or(1).into();
    match &question.holding {
        _ if hands == 1 => Ok(hands),
        _ if hands == 0 => Err(Code::InvalidField.because("a box holds at least one hand")),
        Holding::Total(_) => Err(Code::InvalidField
            .because("after a split, give the hand's cards rather than its total")),
        Holding::Cards(cards) => {
            let last_split = rules.spot(&[cards[0]; 2], hands - 1, question.up.value(), true);
            let refuse = |why| {
                Code::IllegalPlay.because(format!("the box cannot hold {hands} hands: {why}"))
            };
            rules.permits(crate::rules::Action::Split, &last_split).map(|()| hands).map_err(refuse)
        }
    }
}

fn cards_left(
    request: &AdviceRequest,
    question: &Question,
    rules: &Rules,
    hands: usize,
) -> Result<Counts> {
    // A given shoe need not be part of the rules' own.
    let mut tally = Tally::new(if request.shoe.is_some() { Decks::Infinite } else { rules.decks });
    let field = |name| if request.q.is_some() { "q" } else { name };
    let mut tens_of_rank = None;
    if let Holding::Cards(cards) = &question.holding {
        tally.add_all(cards).at(field("hand"))?;
        let split_card: Value = cards[0].value();
        let listed = request.seen.iter().filter(|card| card.value() == split_card).count();
        for _ in listed..hands - 1 {
            tally.add(split_card.card()).at("split_hands")?;
        }
        let known = cards.iter().chain(request.seen.iter()).chain([&question.up]);
        let gone = known.filter(|card| card.rank == cards[0].rank).count()
            + (hands - 1).saturating_sub(listed);
        let in_shoe = rules
            .decks
            .count()
            .filter(|_| request.shoe.is_none())
            .map(|decks| usize::from(decks) * Suit::ALL.len());
        tens_of_rank =
            in_shoe.and_then(|in_shoe| in_shoe.checked_sub(gone)).map(|left| left as f64);
    }
    tally.add(question.up).at(field("dealer"))?;
    let left = Counts::of(&unseen(tally, &request.seen, request.shoe.as_ref())?);
    // Bare tens may stand for pictures, so the ranks may not add up.
    Ok(Counts {
        tens_of_rank: tens_of_rank.filter(|&count| count <= left.by_value[Value::TEN.index()]),
        ..left
    })
}
