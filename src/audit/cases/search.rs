//! Cases for the changes of rule that the scripted ones miss, as they must in an unusual game.
//! Seeded rounds are played through the referee until one tells the two games apart.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Case;
use super::fitting::Stock;
use super::script::Tester;
use crate::audit::entry::Entry;
use crate::audit::variation::Variation;
use crate::cards::{Card, Cards, Suit};
use crate::money::Money;
use crate::referee::{Event, Made, Next, Round, Seat, To, Turn, check_amount};
use crate::rules::{Action, BonusSuit, Game, RuleSet};
use crate::sorting::Arrange;

/// Rounds of the game itself, and more for each of its bonuses.
const OWN_ROUNDS: usize = 1500;
const BONUS_ROUNDS: usize = 1000;
/// Rounds of each other game that might allow what it does not.
const OTHERS_ROUNDS: usize = 200;
/// The cards that a hand is dealt from. The narrow mixes bring what is rare.
const MIXES: [&str; 7] = [
    "A 2 3 4 5 6 7 8 9 10 J Q K",
    "A K Q A 10",
    "A A A 2 5 8 K",
    "A 2 2 3 3 4",
    "A 2 3 4 5 6",
    "8 8 8 3 2 K",
    "K K Q 4 5 6",
];

/// Adds a legal case for each change that can alter a legal round, and failing that a refusal for
/// each that allows more.
pub(in crate::audit) fn complete(
    rules: &RuleSet,
    mut others: Vec<Variation>,
    cases: &mut Vec<Case>,
) {
    // These have series of their own, but for the last, which no record shows.
    others.retain(|other| !["side_bets", "decks", "chip", "split_deal"].contains(&other.field));
    let is_caught = |other: &Variation, cases: &[Case], by_a_legal_round: bool| {
        let mut cases = cases.iter().filter(|case| case.due.is_ok() == by_a_legal_round);
        cases.any(|case| tells(case, other))
    };
    others.retain(|other| !is_caught(other, cases, true));
    let tester = Tester::new(rules);
    let own = rounds(tester, rules.game(), OWN_ROUNDS + BONUS_ROUNDS * rules.bonuses.len());
    let legal: Vec<_> = own.filter(|case| case.due.is_ok()).collect();
    let mut found = Vec::new();
    for other in &others {
        if !is_caught(other, &found, true)
            && let Some(case) = legal.iter().find(|case| tells(case, other))
        {
            found.push(named(case.entry.clone(), other, &found, rules));
        }
    }
    for other in &others {
        if !(is_caught(other, cases, false) || found.iter().any(|case| tells(case, other)))
            && let Some(case) = rounds(tester, other.rules.game(), OTHERS_ROUNDS)
                .find(|case| case.due.is_err() && tells(case, other))
        {
            found.push(named(case.entry, other, &found, rules));
        }
    }
    cases.extend(found);
}

/// Whether a game with the other rules would answer otherwise.
fn tells(case: &Case, other: &Variation) -> bool {
    match case.net() {
        Some(net) => other.changes(&case.entry, net),
        None => case.entry.settle(&other.rules).is_ok(),
    }
}

fn named(entry: Entry, other: &Variation, found: &[Case], rules: &RuleSet) -> Case {
    let stem = format!("rule-{}-", other.field.replace('_', "-"));
    let number = 1 + found.iter().filter(|case| case.id.starts_with(&stem)).count();
    let about = format!("a round that turns on the rule {}", other.field);
    Case::new(&format!("{stem}{number}"), &about, entry, rules)
}

/// Rounds of `game`, the shortest first, each with what the tester's game makes of it.
fn rounds<'a>(
    tester: Tester<'a>,
    game: &Game,
    count: usize,
) -> impl Iterator<Item = Case> + use<'a> {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(21));
    let mixes = mixes(game);
    let mut all: Vec<Entry> = (0..count).filter_map(|_| dice.play(tester, game, &mixes)).collect();
    all.arrange_by_key(|entry| {
        let hands = entry.seats.iter().flat_map(|seat| &seat.hands);
        entry.dealer.len() + hands.map(|hand| hand.cards.len()).sum::<usize>()
    });
    all.into_iter().map(move |entry| Case::new("", "", entry, tester.rules))
}

/// The usual mixes, and one of the cards that each bonus asks for.
fn mixes(game: &Game) -> Vec<Cards> {
    let usual = MIXES.map(|mix| mix.parse::<Cards>().expect("the mixes are well written"));
    let mut mixes = usual.to_vec();
    for line in &game.bonuses {
        let mix = match &line.ranks {
            Some(ranks) => ranks.iter().map(|rank| Card::new(rank, None)).collect(),
            None if line.blackjack == Some(true) => usual[1].clone(),
            None => usual[3 + usize::from(line.min_cards.is_none_or(|cards| cards < 7))].clone(),
        };
        let suit = line.suit.map(|suit| match suit {
            BonusSuit::Spades => Suit::Spades,
            BonusSuit::Diamonds => Suit::Diamonds,
            BonusSuit::Clubs => Suit::Clubs,
            BonusSuit::Hearts | BonusSuit::Same => Suit::Hearts,
        });
        mixes.push(mix.iter().map(|card| Card::new(card.rank, suit)).collect());
    }
    mixes
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// A round played at random, unless the cards picked for it run out.
    fn play(&mut self, tester: Tester<'_>, game: &Game, mixes: &[Cards]) -> Option<Entry> {
        let mut round = Round::new(game, game.seats_each());
        let mut stock = Stock::beside(game.pack, &Entry::default());
        let (players, dealers) = (self.pick(mixes), self.pick(&mixes[..MIXES.len()]));
        // One round in three has a bet that leaves something to round.
        let unit = game.winnings_round.unit.times(self.below(9) as u8);
        let odd = Some(tester.bet + unit).filter(|&bet| self.below(3) == 0 && tester.takes(bet));
        let bet = odd.unwrap_or(tester.bet);
        loop {
            let event = match round.next() {
                Next::Card(to) => {
                    let mix = if to == To::Dealer { dealers } else { players };
                    let wanted = [mix, mix, mix, &mixes[0], &mixes[0]].map(|mix| *self.pick(mix));
                    Event::Card(to, wanted.into_iter().find_map(|card| stock.take(card))?)
                }
                Next::Turn(turn) => Event::Act(self.choose(&round, &turn, bet)),
                Next::Peek => Event::Peek,
                Next::Reveal => Event::Reveal,
                Next::Over => break,
            };
            round.apply(event).ok()?;
        }
        let mut seats = vec![Seat::new(bet, Vec::new()); game.seats_each()];
        seats.iter_mut().enumerate().for_each(|(place, seat)| round.write_record(place, seat));
        Some(Entry { dealer: round.dealer.cards[..].into(), seats, ..Entry::default() })
    }

    fn choose(&mut self, round: &Round<'_>, turn: &Turn, bet: Money) -> Made {
        let is_low = turn.spot.total.low() < 16;
        let weight = |action| match action {
            Action::Hit if is_low => 12,
            Action::Split | Action::Decline => 6,
            Action::Stand if !is_low => 8,
            Action::Double => 3,
            _ => 1,
        };
        let actions = turn.legal.iter().flat_map(|action| [action].repeat(weight(action)));
        let action = *self.pick(&actions.collect::<Vec<_>>());
        let amount = *self.pick(&[None, None, None, None, Some(bet.times(2)), Some(bet.times(3))]);
        let made = Made { action, amount };
        let raise = round.places[turn.seat].hands[turn.hand].raise;
        check_amount(round.game, made, &turn.spot, raise, bet).map_or(action.into(), |()| made)
    }
}
