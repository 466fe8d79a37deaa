//! The games that differ from a given one in a single rule.

use super::{
    BlackjackTakes, Bonus, Dealer22, DealerShows, DoubleOn, FreeSplit, Peek, Ranks, Rules, SplitBy,
    SplitDeal, Surrender, Tie,
};
use crate::cards::{Decks, Rank};
use crate::money::{Money, Ratio, Rounding, RoundingMode};

impl Rules {
    /// Each rule changed alone to each value that tables use, the commoner changes first.
    /// Limits and the chip are left out, since they have no usual values, and so is any change
    /// that makes no sense in this game.
    pub(crate) fn variations(&self) -> Vec<Self> {
        let mut all = Vec::new();
        macro_rules! vary {
            ($($field:ident: $values:expr,)*) => {
                // A field that is missing from the list is a compile error.
                let Self { $($field: _,)* min_bet: _, max_bet: _, chip: _ } = self;
                $(for value in $values {
                    self.copy_into(&mut all).$field = value;
                })*
            };
        }
        let flag = [false, true];
        let tie = [Tie::Push, Tie::Player, Tie::Dealer];
        let odds = |(won, staked)| Ratio::new(won, staked);
        vary! {
            blackjack_pays: [(3, 2), (6, 5), (1, 1), (7, 5), (2, 1)].map(odds),
            dealer_hits_soft_17: flag,
            decks: [1, 2, 4, 6, 8].map(Decks::Count).into_iter().chain([Decks::Infinite]),
            peek: [Peek::AceAndTen, Peek::Ace, Peek::None],
            dealer_blackjack_takes: [
                BlackjackTakes::All, BlackjackTakes::Original, BlackjackTakes::BustedPlusOne,
                BlackjackTakes::OnePerHand,
            ],
            surrender: [Surrender::None, Surrender::Late, Surrender::Early, Surrender::EarlyExceptAce],
            double_on: [
                DoubleOn::Hard(10, 11), DoubleOn::Hard(9, 11), DoubleOn::Hard(8, 11), DoubleOn::Any,
                DoubleOn::None,
            ],
            double_after_split: flag,
            double_after_hit: flag,
            double_for_less: flag,
            max_hands: 1..=8,
            split_by: [SplitBy::Value, SplitBy::Rank],
            resplit_aces: flag,
            hit_split_aces: flag,
            double_split_aces: flag,
            surrender_after_hit: flag,
            five_card_half_win: flag,
            charlie: (5..=10).map(Some).chain([None]),
            charlie_beats_blackjack: flag,
            insurance: flag,
            insurance_pays: [(2, 1), (1, 1), (3, 2), (3, 1)].map(odds),
            even_money: flag,
            blackjack_tie: tie,
            ties: tie,
            rounding: roundings(),
            side_bets: self.other_pay_tables(),
            dealer_22: [Dealer22::Bust, Dealer22::Push],
            removed_ranks: [&[][..], &[Rank::Ten], &[Rank::Nine, Rank::Ten]]
                .map(|ranks| ranks.iter().copied().collect::<Ranks>()),
            player_21_wins: flag,
            play_on_21: flag,
            blackjack_after_split: flag,
            dealer_charlie: [Some(5), Some(6), Some(7), None],
            min_stand: [Some(12), Some(15), Some(16), None],
            max_doubles: 1..=3,
            double_up_to: 2..=4,
            hit_after_double: flag,
            double_rescue: flag,
            surrender_after_split: flag,
            free_double_on: [DoubleOn::Hard(9, 11), DoubleOn::Hard(10, 11), DoubleOn::None],
            free_split: [FreeSplit::None, FreeSplit::ExceptTens, FreeSplit::Any],
            dealer_shows: [DealerShows::One, DealerShows::Both, DealerShows::None],
            switch: flag,
            switched_blackjack: flag,
            split_deal: [SplitDeal::InTurn, SplitDeal::AtOnce],
            bonuses: self.other_bonuses(),
        }
        let implied = all.iter().map(|other| self.with(&other.changes_from(self)));
        implied.filter(|other| other != self && other.check().is_ok()).collect()
    }

    /// Not inlined, since it is called for every field.
    #[inline(never)]
    fn copy_into<'a>(&self, all: &'a mut Vec<Self>) -> &'a mut Self {
        all.push_mut(self.clone())
    }

    /// The bonuses with none at all, with one line left out, and with one line's reach changed.
    fn other_bonuses(&self) -> Vec<Vec<Bonus>> {
        let changes: [fn(&mut Bonus); 3] = [
            |line| line.after_split ^= true,
            |line| line.after_double ^= true,
            |line| line.wins ^= true,
        ];
        let mut others = if self.bonuses.len() > 1 { vec![Vec::new()] } else { Vec::new() };
        for place in 0..self.bonuses.len() {
            others.push([&self.bonuses[..place], &self.bonuses[place + 1..]].concat());
            others.extend(changes.map(|change| {
                let mut lines = self.bonuses.clone();
                change(&mut lines[place]);
                lines
            }));
        }
        others
    }
}

fn roundings() -> impl Iterator<Item = Rounding> {
    let share_of_one = |parts: i128| Money::from_units(Money::from(1).units() / parts);
    let modes =
        [RoundingMode::Down, RoundingMode::Up, RoundingMode::HalfUp, RoundingMode::HalfEven];
    let units = [Money::SMALLEST, share_of_one(100), share_of_one(1), share_of_one(2)];
    units.into_iter().flat_map(move |unit| modes.map(|mode| Rounding { unit, mode }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variations_change_one_thing_each_and_hold_the_usual_mistakes() {
        let classic = Rules::default();
        let changes: Vec<String> =
            classic.variations().iter().map(|other| other.differences_from(&classic)).collect();
        assert!(changes.iter().all(|change| !change.is_empty()));
        let with_implied = changes.iter().filter(|change| change.contains(", "));
        assert!(with_implied.eq([
            "both dealer cards face up, no insurance, no even money",
            "no dealer card face up, no insurance, no even money",
        ]));
        let usual = [
            "blackjack pays 6:5",
            "winnings round down to 0.01",
            "winnings round up to 0.5",
            "winnings round half up to 1",
            "perfect_pairs pays 24:1 for same_suit",
            "perfect_pairs pays 26:1 for same_suit",
        ];
        for change in usual {
            assert!(changes.iter().any(|own| own == change), "{change}");
        }
    }
}
