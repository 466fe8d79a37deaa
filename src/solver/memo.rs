//! Answers that were worked out once for hands off the top of a shoe, and are then looked up.

use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::answer::Answer;
use crate::cards::{Card, Cards};
use crate::problem::Result;
use crate::rules::{Game, Spot};
use crate::sorting::Arrange;

/// Room for every hand of two cards against every up-card, and the commoner longer ones.
const MOST_ANSWERS: usize = 1792;

/// All that tells one hand's answer from another's, off the top of one game's shoe.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HandKey {
    /// The hand, and the dealer's cards where more than their values may matter.
    cards: Cards,
    spot: Spot,
    free_double: bool,
}

impl HandKey {
    /// For a hand whose doubles are plain ones. With no `cards`, it is for the spot's bare total.
    pub(crate) fn new(
        game: &Game,
        cards: &[Card],
        dealer: &[Card],
        spot: &Spot,
        free_double: bool,
    ) -> Self {
        let is_particular =
            !game.patterns.is_empty() && (spot.pair || game.patterns.could_reach(cards));
        let has_ranks = spot.pair && spot.split.is_some();
        if is_particular || has_ranks {
            return Self { cards: [cards, dealer].concat()[..].into(), spot: *spot, free_double };
        }
        let mut values: SmallVec<[Card; 8]> =
            cards.iter().map(|card| card.value().card()).collect();
        let first = usize::from(spot.split.is_some()).min(values.len());
        values[first..].arrange();
        Self { cards: values[..].into(), spot: *spot, free_double }
    }
}

#[derive(Default)]
pub(crate) struct Memo(RwLock<HashMap<HandKey, Arc<Answer>>>);

impl Memo {
    pub(super) const MOST_BYTES: usize =
        MOST_ANSWERS * (2 * size_of::<HandKey>() + size_of::<Answer>());

    /// When it is full it starts again, so that it comes to hold what is asked now.
    pub(crate) fn recall(
        &self,
        key: HandKey,
        solve: impl FnOnce() -> Result<Answer>,
    ) -> Result<Arc<Answer>> {
        if let Some(answer) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(answer.clone());
        }
        let answer = Arc::new(solve()?);
        let mut answers = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if answers.len() >= MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(key, answer.clone());
        Ok(answer)
    }
}
