//! Questions about the chart, and about insurance in general.

use super::phrasing::{capitalised, listed, percent, with_caveat};
use super::{AskAnswer, AskKind};
use crate::api::advice::{Text, insurance_reason, verb};
use crate::api::next_round::NextRound;
use crate::api::spoken::Spoken;
use crate::api::{AdviceRequest, Engine, StrategyRequest};
use crate::cards::{Total, Value};
use crate::problem::{Code, Result};
use crate::rules::{Action, Actions, DealerView, Game, Spot};
use crate::solver::{Chart, Columns, Counts, Row, Slot, insurance_value, is_a_gain};
use crate::sorting::Arrange;
use crate::words::{Focus, Hand, Reading, Topic};

pub(super) fn answer(spoken: &Spoken, engine: &Engine) -> Result<AskAnswer> {
    let reading = &spoken.reading;
    let request = StrategyRequest {
        rules: spoken.spec.clone(),
        seen: reading.seen.clone(),
        true_count: reading.true_count,
        running_count: reading.running_count,
        decks_left: reading.decks_left,
        system: spoken.system(),
        ..StrategyRequest::default()
    };
    let round = request.next_round(engine)?;
    let reader = Reader { game: round.rules.game(), chart: &round.solution.chart, reading };
    let (subject, text) = match (spoken.topic, &reading.hand) {
        (Topic::Row, Some(hand)) => (format!("how to play {hand}"), reader.row(hand)?),
        (Topic::When(action), _) => (format!("when to {}", verb(action)), reader.when(action)),
        (Topic::Insurance, _) if !reading.asked.contains(Action::Insurance) => {
            ("whether to take even money".to_owned(), even_money(spoken, &round, engine)?)
        }
        (Topic::Insurance, _) => {
            ("whether to take insurance".to_owned(), insurance(spoken, &round)?)
        }
        _ => ("the chart".to_owned(), reader.whole()),
    };
    let text = with_caveat(text, &round);
    Ok(AskAnswer::new(
        spoken,
        (AskKind::Strategy, subject),
        text,
        &request,
        &StrategyRequest::answer_from(round),
    ))
}

fn insurance(spoken: &Spoken, round: &NextRound) -> Result<String> {
    let game = round.rules.game();
    if game.deal.face_up() != 1 || game.may_insure(DealerView::Up(Value::ACE)).is_err() {
        return Ok("The assumed rules have no insurance.".to_owned());
    }
    let value = |unseen: &Counts| insurance_value(game, unseen.chance(Value::TEN));
    let pool = Counts::of(&game.pack.shoe()).without(Value::ACE, 1);
    let ev = value(
        &round.counted.map_or(round.unseen.without(Value::ACE, 1), |counted| counted.shoe(&pool)),
    );
    let mut text = Text::default();
    insurance_reason(game, ev, &mut text);
    let effect = if is_a_gain(ev) { "gains" } else { "costs" };
    let mut text = format!("{} It {effect} {} of its stake on average", text.finish(), percent(ev));
    // Its value rises in a straight line with the count.
    let counter = spoken.system().tags()?.balanced(game.pack);
    let [level, higher] = [0.0, 1.0].map(|count| value(&counter.representative_shoe(&pool, count)));
    let index = -level / (higher - level);
    if !game.pack.is_infinite() && index.abs() < counter.extreme_count() / 2.0 {
        let system = spoken.reading.system.filter(|_| round.counted.is_some()).unwrap_or("hi-lo");
        text += &format!(", and pays from a {system} true count of about {index:+.1}");
    }
    Ok(text + ".")
}

fn even_money(spoken: &Spoken, round: &NextRound, engine: &Engine) -> Result<String> {
    if round.rules.game().deal.face_up() != 1 || !round.rules.even_money {
        return Ok("The assumed rules have no even money.".to_owned());
    }
    let request = AdviceRequest {
        hand: Some([Value::ACE, Value::TEN].map(Value::card).into_iter().collect()),
        dealer: Some(Value::ACE.card()),
        allowed: Some(vec![Action::EvenMoney, Action::Decline]),
        ..AdviceRequest::default().spelt_out(spoken)?
    };
    let (_, text) = request.answer_and_explain(engine, Actions::default(), Focus::Action)?;
    // The caveat is added with the chart's.
    Ok(text.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned())
}

struct Reader<'a> {
    game: &'a Game,
    chart: &'a Chart,
    reading: &'a Reading,
}

fn row_name(row: Row) -> String {
    match row {
        Row::Pair(Value::ACE) => "a pair of aces".to_owned(),
        Row::Pair(value) => format!("a pair of {value}s"),
        total => total.to_string(),
    }
}

impl Reader<'_> {
    /// What the chart says to a hand, in each printed column that it can be in.
    fn actions(&self, spot: Spot) -> Vec<Option<Action>> {
        let by_cards = matches!(self.chart.columns, Columns::CardsHeld { .. });
        let says = |column: usize| {
            let cards = if by_cards { column as u8 + 2 } else { spot.cards };
            let spot = Spot { cards, pair: spot.pair && cards == 2, ..spot };
            let open = self.game.legal_actions(&spot).filter(|action| self.reading.allows(action));
            let slot = Slot { column, ..self.chart.slot(&spot, open) };
            let entry = Some(self.chart.entry(slot)).filter(|entry| entry.occurs)?;
            entry.choose(&spot, open).map(|choice| choice.action)
        };
        self.chart.columns.printed().into_iter().map(|(column, _)| says(column)).collect()
    }

    fn spot(&self, row: Row) -> Spot {
        let pair = matches!(row, Row::Pair(_));
        Spot {
            total: row.total(),
            cards: 2,
            pair,
            dealer: DealerView::Up(Value::TEN),
            ..Spot::default()
        }
    }

    /// "against 2 to 6, 8 and 9". None if the action is in no column.
    fn columns(&self, actions: &[Option<Action>], action: Action) -> Option<String> {
        let headings: Vec<String> =
            self.chart.columns.printed().into_iter().map(|(_, heading)| heading).collect();
        let places: Vec<usize> =
            (0..actions.len()).filter(|&place| actions[place] == Some(action)).collect();
        let is_soft = |place: usize| {
            self.chart.columns == Columns::DealerTotal && headings[place].starts_with('A')
        };
        let runs = places.chunk_by(|&a, &b| a + 1 == b && is_soft(a) == is_soft(b));
        let parts = runs.flat_map(|run| match *run {
            [first, _, .., last] => vec![format!("{} to {}", headings[first], headings[last])],
            _ => run.iter().map(|&place| headings[place].clone()).collect(),
        });
        let parts = listed(&parts.collect::<Vec<_>>());
        Some(match self.chart.columns {
            _ if places.is_empty() => return None,
            _ if actions.iter().flatten().all(|&own| own == action) => "always".to_owned(),
            Columns::CardsHeld { .. } => format!("with {parts} cards"),
            Columns::DealerTotal => format!("against a dealer's {parts}"),
            Columns::UpCard => format!("against {parts}"),
        })
    }

    fn row(&self, hand: &Hand) -> Result<String> {
        let spot = match *hand {
            Hand::Cards(ref cards) if cards.len() > 1 => {
                self.game.spot(cards, 1, DealerView::Up(Value::TEN))
            }
            Hand::Total { points, soft, cards } if points >= if soft { 12 } else { 4 } => Spot {
                cards: cards.unwrap_or(2),
                ..self.spot(if soft { Row::Soft(points) } else { Row::Hard(points) })
            },
            _ => return Err(Code::InvalidField.because("no hand has that total")),
        };
        if spot.total.is_over_21()
            || matches!(hand, Hand::Total { points, .. } if *points > Total::BEST)
        {
            return Err(
                Code::HandFinished.because("the hand is bust, so there is nothing to decide")
            );
        }
        let name = row_name(
            self.chart.slot(&spot, Actions::default().with_if(Action::Split, spot.pair)).row,
        );
        let (actions, asked) = (self.actions(spot), self.reading.asked);
        let mut order = Action::ALL;
        order.arrange_by_key(|&action| {
            (!asked.contains(action), matches!(action, Action::Hit | Action::Stand))
        });
        let mut parts =
            order.into_iter().filter_map(|action| Some((action, self.columns(&actions, action)?)));
        let Some((first, columns)) = parts.next() else {
            return Err(Code::InvalidField.because("the chart has nothing for that hand"));
        };
        let mut text = match columns.as_str() {
            "always" => format!("Always {} {name}", first.verb()),
            _ => format!("{} {name} {columns}", capitalised(first.verb())),
        };
        parts.for_each(|(action, columns)| text += &format!("; {} {columns}", verb(action)));
        if let Some(unused) = asked
            .iter()
            .find(|&action| !actions.contains(&Some(action)) && asked == Actions::only(action))
        {
            text += &match self.game.permits(unused, &spot) {
                Ok(()) => format!(". Never {}", verb(unused)),
                Err(_) => format!(". The assumed rules do not let you {} here", verb(unused)),
            };
        }
        Ok(text + "." + self.marks_note())
    }

    fn marks_note(&self) -> &'static str {
        let has_marks = !self.game.bonuses.is_empty()
            || self.game.charlie.is_some() && self.chart.columns == Columns::UpCard;
        if has_marks && !matches!(self.chart.columns, Columns::CardsHeld { .. }) {
            " With more cards, or a bonus in reach, hit more often."
        } else {
            ""
        }
    }

    /// Each row on which the chart takes an action, with like neighbours together.
    fn rows_for(&self, action: Action) -> Vec<String> {
        let doubles = u8::from(action == Action::Rescue);
        let spot = |row| Spot { doubles, cards: 2 + doubles, ..self.spot(row) };
        let rows = Row::printed().filter(|row| row.total().points() < Total::BEST);
        let found: Vec<(Row, Vec<Option<Action>>)> =
            rows.map(|row| (row, self.actions(spot(row)))).collect();
        // A pair is listed only where it is played otherwise than its total.
        let is_own = |row: Row| {
            !matches!(row, Row::Pair(_)) || matches!(action, Action::Split | Action::Surrender)
        };
        let found: Vec<(Row, String)> = found
            .iter()
            .filter(|(row, _)| is_own(*row))
            .filter_map(|(row, actions)| Some((*row, self.columns(actions, action)?)))
            .collect();
        let are_alike = |(a, first): &(Row, String), (b, second): &(Row, String)| {
            first == second
                && matches!((a, b), (Row::Hard(a), Row::Hard(b)) | (Row::Soft(a), Row::Soft(b)) if a + 1 == *b)
        };
        let name = |row: Row| match row {
            Row::Pair(Value::ACE) => "aces".to_owned(),
            Row::Pair(value) => format!("{value}s"),
            total => total.to_string(),
        };
        let phrase = |alike: &[(Row, String)]| match alike {
            [(first, columns), (last, _)] => {
                format!("{} and {} {columns}", name(*first), last.key())
            }
            [(first, columns), .., (last, _)] => {
                format!("{} to {} {columns}", name(*first), last.key())
            }
            _ => format!("{} {}", name(alike[0].0), alike[0].1),
        };
        found.chunk_by(are_alike).map(phrase).collect()
    }

    fn sentence(&self, action: Action) -> Option<String> {
        let rows = Some(self.rows_for(action)).filter(|rows| !rows.is_empty())?;
        Some(format!("{} {}.", capitalised(action.verb()), rows.join("; ")))
    }

    fn when(&self, action: Action) -> String {
        self.sentence(action).map_or_else(
            || format!("The chart for these rules never says to {}.", verb(action)),
            |text| if action == Action::Rescue { text } else { text + self.marks_note() },
        )
    }

    fn whole(&self) -> String {
        let sentences = [Action::Surrender, Action::Split, Action::Double, Action::Stand]
            .into_iter()
            .filter_map(|action| self.sentence(action));
        format!(
            "Take the first that applies. {} Otherwise hit.{}",
            sentences.collect::<Vec<_>>().join(" "),
            self.marks_note()
        )
    }
}
