//! One hand played by the chart, as a sum of terms over the cards that it draws.
//!
//! The chart reads only the hand's own cards, so the terms do not depend on the shoe, and those of
//! two hands multiply. A hand counts as bust until a term moves it elsewhere, so the card that
//! busts it is never drawn. In the same way it is played by values alone until terms with known
//! cards put that right, and nearly all of those cancel.

use std::mem::take;

use arrayvec::ArrayVec;

use super::class::{ABSENT, ClassId, Classes};
use super::drawn::{Drawn, Known, Map, Supply, Values, add_to};
use crate::cards::{Card, Total, Value};
use crate::money::Money;
use crate::parallel;
use crate::rules::{Action, Decision, Effect, Finish, Game, Marks, Raise, Spot};
use crate::solver::Chart;
use crate::sorting::Arrange;

/// How a hand begins.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Start {
    /// As many of its first two cards as are given.
    pub values: ArrayVec<Value, 2>,
    /// The first of them, if more than its value is given.
    pub known: Option<Card>,
    /// How it is split, switched or free, and what the dealer shows.
    pub like: Spot,
    /// Whether the peek ends the round.
    pub is_found: bool,
}

impl Start {
    pub(super) fn drawn(&self) -> Drawn {
        Drawn { values: Values::of(self.values.clone()), known: self.known.into_iter().collect() }
    }
}

/// From one class to another.
pub(super) type Shift = [ClassId; 2];

/// What happens with the chance of some cards, times a number of orders that may be below zero.
#[derive(Clone, PartialEq)]
pub(super) struct Term<T> {
    pub drawn: Drawn,
    pub what: T,
    pub orders: f64,
    /// The chance that it stands for, without its sign. Lists of terms have the largest first.
    pub size: f64,
}

#[derive(PartialEq)]
pub(super) struct Hand {
    /// The cards that are given.
    pub first: Drawn,
    pub shifts: Vec<Term<Shift>>,
    /// All but splits.
    pub actions: Vec<Term<Action>>,
    /// The pairs that are split, with any known cards in the order dealt.
    pub splits: Vec<Term<()>>,
}

impl Hand {
    /// The terms of the chance that it is played rather than split.
    pub(super) fn presence(&self) -> Vec<(Drawn, f64)> {
        let arrivals = self.shifts.iter().filter(|term| term.what[0] == ABSENT);
        arrivals.map(|term| (term.drawn.clone(), term.orders)).collect()
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    drawn: Drawn,
    total: Total,
    /// Whether every card is known, and that may yet matter.
    is_watched: bool,
    /// The place of its raise.
    raise: u8,
}

#[derive(Clone, Copy)]
enum Step {
    Ends(ClassId),
    /// With the raise at this place.
    Draws(u8),
    Splits,
}

/// Plays hands against one view of the dealer.
pub(super) struct Player<'a> {
    game: &'a Game,
    chart: &'a Chart,
    supply: &'a Supply<'a>,
    pub classes: Classes,
    /// Each with the class of a hand that goes bust on it.
    raises: Vec<(Raise, ClassId)>,
    steps: Map<(Spot, u8, bool), (Step, Option<Action>)>,
    /// By value: what its cards can be, and whether some two of them are no pair.
    faces: [(Vec<Card>, bool); Value::COUNT],
}

impl<'a> Player<'a> {
    pub(super) fn new(game: &'a Game, chart: &'a Chart, supply: &'a Supply<'a>) -> Self {
        let faces = Value::ALL.map(|value| {
            let faces = supply.faces(value, game.patterns.see_suits());
            let differ = faces.iter().any(|&face| !game.is_pair(&[faces[0], face]));
            (faces, differ)
        });
        let (classes, raises, steps) = Default::default();
        Self { game, chart, supply, classes, raises, steps, faces }
    }

    pub(super) fn play(&mut self, start: &Start) -> Hand {
        let raise = self.place_of(Raise { free: start.like.free, ..Raise::default() });
        let (mut shifts, mut actions, mut splits) = Default::default();
        add_to(&mut shifts, (start.drawn(), [ABSENT, self.bust(raise)]), 1.0);
        let mut states = self.dealt(start, raise);
        while !states.is_empty() {
            for (place, (state, orders)) in take(&mut states).into_iter().enumerate() {
                if place % 128 == 0 {
                    parallel::checkpoint();
                }
                if (orders * self.supply.chance(&state.drawn)).abs() <= self.supply.floor {
                    continue;
                }
                let (step, action) = self.step(start, &state);
                let (drawn, bust) = (state.drawn.and(&Drawn::default()), self.bust(state.raise));
                if let Some(action) = action {
                    add_to(&mut actions, (drawn.clone(), action), orders);
                }
                match step {
                    Step::Ends(class) => add_to(&mut shifts, (drawn, [bust, class]), orders),
                    Step::Splits => {
                        add_to(&mut shifts, (drawn, [ABSENT, bust]), -orders);
                        add_to(&mut splits, (state.drawn, ()), orders);
                    }
                    Step::Draws(raise) => {
                        if raise != state.raise {
                            add_to(&mut shifts, (drawn, [bust, self.bust(raise)]), orders);
                        }
                        let state = State { raise, ..state };
                        for value in Value::ALL {
                            self.draw(&state, value, orders, &mut states);
                        }
                    }
                }
            }
        }
        Hand {
            first: start.drawn(),
            shifts: self.listed(shifts),
            actions: self.listed(actions),
            splits: self.listed(splits),
        }
    }

    fn listed<T: Ord>(&self, sums: Map<(Drawn, T), f64>) -> Vec<Term<T>> {
        let terms = sums.into_iter().map(|((drawn, what), orders)| Term {
            size: (orders * self.supply.chance(&drawn)).abs(),
            drawn,
            what,
            orders,
        });
        let mut terms: Vec<_> = terms.filter(|term| term.size > self.supply.floor).collect();
        terms.arrange_by(|a, b| {
            b.size.total_cmp(&a.size).then_with(|| (&a.drawn, &a.what).cmp(&(&b.drawn, &b.what)))
        });
        terms
    }

    /// The states once the given cards are in the hand.
    fn dealt(&self, start: &Start, raise: u8) -> Map<State, f64> {
        let mut states = Map::default();
        if let Some(card) = start.known {
            let (total, is_watched) = (Total::of(&[card]), self.matter(&[card]));
            states.insert(State { drawn: start.drawn(), total, is_watched, raise }, 1.0);
            return states;
        }
        states.insert(State { is_watched: true, raise, ..State::default() }, 1.0);
        for &value in &start.values {
            for (state, orders) in take(&mut states) {
                self.draw(&state, value, orders, &mut states);
            }
        }
        states
    }

    /// Whether the ranks or suits of these cards could change the play or the payout.
    fn matter(&self, cards: &[Card]) -> bool {
        let may_be_pair = cards.len() == 1 || self.game.is_pair(cards);
        (may_be_pair && self.faces[cards[0].value().index()].1)
            || self.game.patterns.needs_suit(cards, false, true).is_some()
    }

    /// Any card of the value comes, and then each that matters is put in the place of itself.
    fn draw(&self, state: &State, value: Value, orders: f64, next: &mut Map<State, f64>) {
        let total = state.total.plus(value);
        if total.is_over_21() {
            return;
        }
        let grown = |known: Known, is_watched| {
            let drawn = Drawn { values: state.drawn.values.with(value), known };
            State { drawn, total, is_watched, raise: state.raise }
        };
        add_to(next, grown(state.drawn.known.clone(), false), orders);
        let faces = if state.is_watched { &self.faces[value.index()].0[..] } else { &[] };
        for &face in faces {
            let mut known = state.drawn.known.clone();
            known.push(face);
            if self.matter(&known) {
                // A pair's order says which card keeps the stake if it is split.
                if known.len() > 2 {
                    known.arrange();
                }
                add_to(next, grown(known.clone(), false), -orders);
                add_to(next, grown(known, true), orders);
            }
        }
    }

    fn place_of(&mut self, raise: Raise) -> u8 {
        self.raises.iter().position(|known| known.0 == raise).unwrap_or_else(|| {
            self.raises.push((raise, self.classes.of(self.game, Finish::Bust.into(), raise)));
            self.raises.len() - 1
        }) as u8
    }

    fn bust(&self, raise: u8) -> ClassId {
        self.raises[usize::from(raise)].1
    }

    /// What the hand does next, and the action if it was asked for one.
    fn step(&mut self, start: &Start, state: &State) -> (Step, Option<Action>) {
        let (Drawn { values, known }, game) = (&state.drawn, self.game);
        let cards = values.cards() as u8;
        if cards < 2 {
            return (Step::Draws(state.raise), None);
        }
        let is_paired = |(value, rest): (Value, Values)| {
            rest == Values::of([value]) && !self.faces[value.index()].1
        };
        let (pair, marks) = match state.is_watched {
            true => (game.is_pair(known), game.patterns.marks(known)),
            false => (values.split_highest().is_some_and(is_paired), Marks::default()),
        };
        let raise = self.raises[usize::from(state.raise)].0;
        let spot =
            Spot { total: state.total, cards, pair, marks, doubles: raise.doubles, ..start.like };
        let key = (spot, state.raise, start.is_found);
        self.steps.get(&key).copied().unwrap_or_else(|| {
            let step = self.decide(spot, raise, start.is_found);
            *self.steps.entry(key).or_insert(step)
        })
    }

    fn decide(
        &mut self,
        before_peek: Spot,
        raise: Raise,
        is_found: bool,
    ) -> (Step, Option<Action>) {
        let (game, chart) = (self.game, self.chart);
        let mut ends = |spot: &Spot, action: Option<Action>| {
            let ending = game.ending(spot, action.unwrap_or(Action::Stand));
            (Step::Ends(self.classes.of(game, ending, raise)), action)
        };
        let offers = game.answers(Decision::EarlySurrender, &before_peek);
        if offers.needs_an_answer() {
            let answer = chart.answer_to_offers(game, &before_peek, None, offers);
            if answer.effect() == Effect::Ends {
                return ends(&before_peek, Some(answer));
            }
        }
        let spot = Spot { peeked: game.deal.peeks_under(before_peek.dealer), ..before_peek };
        let legal = game.legal_actions(&spot);
        if is_found || !legal.needs_an_answer() {
            return ends(&spot, None);
        }
        let choice = chart.choice(game, &spot, legal);
        let raise = match choice.action.effect() {
            Effect::Splits => return (Step::Splits, None),
            Effect::Draws => raise,
            Effect::Doubles => {
                game.doubled(raise, &spot, Game::amount_for(choice.multiple, Money::ONE))
            }
            Effect::Ends | Effect::Insures | Effect::Switches | Effect::Nothing => {
                return ends(&spot, Some(choice.action));
            }
        };
        (Step::Draws(self.place_of(raise)), Some(choice.action))
    }
}
