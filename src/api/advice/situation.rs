//! A question with its shoe, its split and the state of the peek worked out.

use std::borrow::Cow;
use std::sync::Arc;

use super::question::{Asked, Holding};
use super::request::AdviceRequest;
use crate::api::counting::{Counted, count_fields};
use crate::api::shoe::{Unseen, shoe_field, unseen};
use crate::cards::{Card, Cards, Decks, Tally};
use crate::coach;
use crate::parallel;
use crate::problem::{At, Code, Result};
use crate::rules::{Action, Actions, DealerView, Effect, Game, Peek, Rules, Split, Spot};
use crate::solver::{Answer, Chart, Counts, HandKey, Memo, Question, Solution};

/// Where the unseen cards come from.
pub(super) enum Source {
    /// A full shoe, less the hand and the dealer's cards.
    OffTheTop,
    /// A full shoe, less other cards too.
    Seen,
    /// The caller's own counts.
    Given,
    /// A typical shoe at a true count, out of the cards `pool`.
    Counted { counted: Box<Counted>, pool: Counts },
}

pub(super) struct Situation<'a> {
    /// With a peek added where the caller says that there was one.
    pub game: Cow<'a, Game>,
    pub asked: Asked,
    /// For a bare total it has no cards, and they are still among the unseen.
    pub question: Question,
    pub source: Source,
    /// The offers that are asked about, unless it is how to play.
    pub offers: Option<Actions>,
}

impl<'a> Situation<'a> {
    pub(super) fn new(request: &AdviceRequest, asked: Asked, game: &'a Game) -> Result<Self> {
        let offers = offers_asked(request);
        let dealer = DealerView::of(&asked.dealer);
        let hands = check_split(request, &asked, game, dealer).at("split_hands")?;
        let mut spot = match &asked.holding {
            Holding::Cards(cards) => game.spot(cards, hands, dealer),
            Holding::Total(total, cards) => {
                Spot { total: *total, cards: cards.unwrap_or(2), dealer, ..Spot::default() }
            }
        };
        let free_double = add_stake(request, &asked.holding, game, &mut spot)?;
        let before_the_peek = offers.is_some_and(|offers| {
            dealer.is_insurable()
                && (offers.contains(Action::Insurance) || offers.contains(Action::EvenMoney))
        });
        let is_under_way = spot.cards > 2 || spot.split.is_some() || spot.switched;
        spot.peeked = match request.peeked {
            None if before_the_peek && !is_under_way => false,
            None => game.has_peeked_by(&spot),
            Some(false) if game.deal.peeks_under(dealer) && is_under_way => {
                let detail =
                    "the dealer peeks before any hit or split, so this hand is after the peek";
                return Err(Code::InvalidField.because(detail).at("peeked"));
            }
            Some(peeked) => peeked && dealer.may_be_blackjack(),
        };
        let game = match spot.peeked && !game.deal.peeks_under(dealer) {
            true => Cow::Owned(Game::new(Rules { peek: Peek::AceAndTen, ..Rules::clone(game) })),
            false => Cow::Borrowed(game),
        };
        let mut question = cards_left(request, &asked, &game, spot)?;
        (question.raise.free_double, question.with_chances) = (free_double, true);
        let is_alone = request.seen.is_empty() && request.other_hand.is_none();
        let source = match count_fields!(request).check(&game)? {
            Some(counted) => {
                let pool = question.unseen;
                (question.unseen, question.tens_of_rank) = (counted.shoe(&pool), None);
                Source::Counted { counted: Box::new(counted), pool }
            }
            None if request.shoe.is_some() => Source::Given,
            None if is_alone && matches!(game, Cow::Borrowed(_)) => Source::OffTheTop,
            None => Source::Seen,
        };
        if matches!(source, Source::OffTheTop) && spot.split.is_none() {
            // As in the chart and the edge, which know no ranks.
            question.tens_of_rank = None;
        }
        Ok(Self { game, asked, question, source, offers })
    }

    pub(super) fn is_off_the_top(&self) -> bool {
        matches!(self.source, Source::OffTheTop)
    }

    /// The cells that it reads, of the chart for `game`. `None` if it may read others' too.
    pub(super) fn part_of_chart(&self, game: &Game) -> Option<Chart> {
        let Question { spot, cards, .. } = &self.question;
        let pair = cards.first().filter(|_| spot.pair).map(|card| card.value());
        self.offers
            .is_none()
            .then(|| Solution::part_of_chart(game, spot.dealer, pair.as_slice()))?
    }

    /// `kept` has answers for hands off the top of the shoe.
    pub(super) fn solve(
        &self,
        request: &AdviceRequest,
        kept: Option<&Memo>,
    ) -> Result<Arc<Answer>> {
        let Self { game, question, asked, .. } = self;
        let answer =
            if let Some(kept) = kept.filter(|_| self.is_off_the_top() && self.offers.is_none()) {
                let Question { cards, spot, raise, .. } = question;
                let key = HandKey::new(game, cards, &asked.dealer, spot, raise.free_double);
                kept.recall(key, || self.work_out())
            } else {
                self.work_out().map(Arc::new)
            };
        let is_counted = self.is_off_the_top() && request.cards.is_some();
        answer.at(if is_counted { "cards" } else { shoe_field(request.shoe.as_ref()) })
    }

    pub(super) fn work_out(&self) -> Result<Answer> {
        let Self { game, question, source, .. } = self;
        let solve = |hand: &Question| match self.offers {
            Some(offers) => hand.offers(game, offers),
            None => hand.play(game),
        };
        if matches!(self.asked.holding, Holding::Cards(_)) {
            return solve(question);
        }
        let less = |pool: &Counts, cards: &[Card]| {
            pool.without_each(cards.iter().map(|card| card.value()))
        };
        let unseen = |cards: &[Card]| match source {
            Source::OffTheTop | Source::Seen => less(&question.unseen, cards),
            Source::Given => question.unseen,
            Source::Counted { counted, pool } => counted.shoe(&less(pool, cards)),
        };
        let dealt_from = match source {
            Source::OffTheTop | Source::Seen => question.unseen,
            Source::Given => Counts::of(&game.pack.shoe()),
            Source::Counted { pool, .. } => *pool,
        };
        let cards = Some(question.spot.cards).filter(|&cards| cards > 2);
        let solve = |hand: &Question| {
            parallel::checkpoint();
            solve(hand)
        };
        question.over_total(game, cards, &dealt_from, unseen, solve)?.ok_or_else(|| {
            let held = cards.map_or(String::new(), |cards| format!(" in {cards} cards"));
            Code::ImpossibleCards
                .because(format!("the cards left cannot make {}{held}", question.spot.total))
        })
    }

    /// Why the shoe that was solved is not quite the caller's.
    pub(super) fn approximation(&self) -> Option<&'static str> {
        match (&self.source, &self.asked.holding) {
            (Source::Counted { .. }, _) => Some(Counted::CAVEAT),
            (Source::Given, Holding::Total(..)) => {
                Some("the hands that make this total are weighted as in a full shoe")
            }
            _ => None,
        }
    }
}

/// `allowed` asks about offers if it names one and no way to play on. So does `other_hand`.
fn offers_asked(request: &AdviceRequest) -> Option<Actions> {
    let Some(allowed) = &request.allowed else {
        return request
            .other_hand
            .as_ref()
            .map(|_| [Action::Switch, Action::Decline].into_iter().collect());
    };
    let is_an_offer = |action: &Action| {
        matches!(action.effect(), Effect::Insures | Effect::Switches)
            || matches!(action, Action::EvenMoney | Action::Decline)
    };
    let all_answer_offers =
        allowed.iter().all(|action| is_an_offer(action) || *action == Action::Surrender);
    (all_answer_offers && allowed.iter().any(is_an_offer))
        .then(|| allowed.iter().copied().collect())
}

/// The number of hands in the box.
fn check_split(
    request: &AdviceRequest,
    asked: &Asked,
    game: &Game,
    dealer: DealerView,
) -> Result<usize> {
    let has_cards = matches!(asked.holding, Holding::Cards(_));
    let hands = request.split_hands.unwrap_or(1 + u8::from(request.free && has_cards)).into();
    match &asked.holding {
        _ if hands == 1 => Ok(hands),
        _ if hands == 0 => Err(Code::InvalidField.because("a box holds at least one hand")),
        Holding::Total(..) => Err(Code::InvalidField
            .because("after a split, give the hand's cards rather than its total")),
        Holding::Cards(cards) => {
            // The other card's suit is not known, so no bonus on suits has paid the pair.
            let pair = [cards[0], Card::new(cards[0].rank, None)];
            let last_split = game.spot(&pair, hands - 1, dealer);
            let refuse = |why| {
                Code::IllegalPlay.because(format!("the box cannot hold {hands} hands: {why}"))
            };
            game.permits(Action::Split, &last_split).map(|()| hands).map_err(refuse)
        }
    }
}

/// Puts `free`, `doubles` and `switched` on the spot. Returns whether the double was free.
fn add_stake(
    request: &AdviceRequest,
    holding: &Holding,
    game: &Game,
    spot: &mut Spot,
) -> Result<bool> {
    let refuse = |field: &str, detail: &str| Err(Code::IllegalPlay.because(detail).at(field));
    let cards = if let Holding::Cards(cards) = holding { &cards[..] } else { &[] };
    if request.free {
        let mut pairs = crate::cards::Value::PRINTED
            .into_iter()
            .filter(|&pair| cards.first().is_none_or(|first| first.value() == pair));
        let Some(pair) = pairs.find(|&pair| game.is_free_split(pair)) else {
            return refuse(
                "free",
                "only a free split puts a hand on a token, and this hand is from none",
            );
        };
        if request.split_hands == Some(1) {
            return refuse(
                "free",
                "a hand on a token is from a split, so its box holds two or more",
            );
        }
        (spot.free, spot.split) = (true, spot.split.or(Split::of(pair, 2)));
    }
    if request.switched && !game.switch {
        return refuse("switched", "this game has no switching");
    }
    spot.switched = request.switched;
    let doubles = request.doubles;
    if doubles == 0 {
        return Ok(false);
    }
    if doubles > game.max_doubles {
        return refuse(
            "doubles",
            &format!("a hand doubles at most {} times here", game.max_doubles),
        );
    }
    if cards.is_empty() && game.free_double_on != crate::rules::DoubleOn::None {
        return refuse("doubles", "give the hand's cards, which show whether its double was free");
    }
    if matches!(holding, Holding::Total(_, None)) {
        spot.cards += doubles;
    } else if spot.cards < 2 + doubles {
        return refuse("doubles", "each double adds a card, and the hand has too few");
    }
    spot.doubles = doubles;
    let on_two_cards = !cards.is_empty() && (game.hit_after_double || spot.cards == 2 + doubles);
    Ok(on_two_cards && game.is_free_double(&game.spot(&cards[..2], 1, spot.dealer)))
}

/// The question, with every card that is known to be gone taken out of the shoe.
fn cards_left(request: &AdviceRequest, asked: &Asked, game: &Game, spot: Spot) -> Result<Question> {
    // A given shoe need not be part of the rules' own.
    let pack =
        if request.shoe.is_some() { game.pack.with_decks(Decks::Infinite) } else { game.pack };
    let mut tally = Tally::new(pack);
    let cards =
        if let Holding::Cards(cards) = &asked.holding { cards.clone() } else { Cards::default() };
    tally.add_all(&cards).at("hand")?;
    let other_hand = other_hand(request, game, &cards, &spot).at("other_hand")?;
    tally.add_all(other_hand.as_ref().map_or(&[], |other| other)).at("other_hand")?;
    let split_from = cards.first().zip(spot.split).map_or(Vec::new(), |(first, split)| {
        let listed = request.seen.iter().filter(|card| card.value() == first.value()).count();
        vec![*first; usize::from(split.hands - 1).saturating_sub(listed)]
    });
    split_from.iter().try_for_each(|card| tally.add(card.value().card())).at("split_hands")?;
    tally.add_all(&asked.dealer).at("dealer")?;
    let in_play = [&cards[..], &asked.dealer].concat();
    let Unseen { shoe, pool } =
        unseen(game, tally, &request.seen, request.shoe.as_ref(), &in_play)?;
    let left = Counts::of(&shoe);
    let tens_of_rank = cards.first().and_then(|first| {
        // The other split cards had the hand's rank, whatever it is written as.
        let own = [&cards[..], &vec![*first; split_from.len()]].concat();
        let others = request.seen.iter().chain(&*asked.dealer).chain(other_hand.iter().flatten());
        coach::tens_of_rank(pack, &own, others.copied(), &left)
    });
    Ok(Question { other_hand, tens_of_rank, ..Question::new(cards, spot, left, pool) })
}

fn other_hand(
    request: &AdviceRequest,
    game: &Game,
    cards: &[Card],
    spot: &Spot,
) -> Result<Option<[Card; 2]>> {
    let Some(other) = &request.other_hand else { return Ok(None) };
    let why = match other[..] {
        _ if !game.switch => "this game has no switching; give other cards as `seen`",
        [first, second] if cards.len() == 2 && spot.split.is_none() && !spot.switched => {
            return Ok(Some([first, second]));
        }
        _ => "a switch is between two hands of two cards, each in the order dealt",
    };
    Err(Code::InvalidField.because(why))
}
