//! Harmless things that a report mentions apart from its findings.

use serde::Serialize;
use utoipa::ToSchema;

use super::entry::Entry;
use crate::cards::Total;
use crate::referee::{Ended, Hand, Need, Seat};
use crate::rules::{Finish, Rules};

/// A stable name for the kind of note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditNoteCode)]
pub(crate) enum Remark {
    DealerPlayedOn,
    MoveNotMade,
    SplitCardLoggedAsHit,
    FloatNoise,
    OwnRulesOverridden,
    NotARound,
}

impl Remark {
    const ALL: [Self; 6] = [
        Self::DealerPlayedOn,
        Self::MoveNotMade,
        Self::SplitCardLoggedAsHit,
        Self::FloatNoise,
        Self::OwnRulesOverridden,
        Self::NotARound,
    ];

    fn detail(self) -> &'static str {
        match self {
            Self::DealerPlayedOn => "the dealer played on when no wager depended on it",
            Self::MoveNotMade => {
                "a move is logged but was never made, since the dealer's blackjack ended the round"
            }
            Self::SplitCardLoggedAsHit => "the card dealt after a split is logged as a hit",
            Self::FloatNoise => {
                "an amount has the noise of a binary float, and was read as the nearest exact one"
            }
            Self::OwnRulesOverridden => {
                "a round names other rules than the audit was given; the audit's were applied"
            }
            Self::NotARound => "a row of totals, a comment or a repeated header was passed over",
        }
    }
}

/// The remarks on one round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Remarks(u8);

impl Remarks {
    pub(super) fn add_if(&mut self, remark: Remark, applies: bool) {
        self.0 |= u8::from(applies) << remark as u8;
    }
}

/// Something harmless, and how often it was seen.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditNote)]
pub(crate) struct Note {
    pub code: Remark,
    /// What was seen, in words.
    pub detail: &'static str,
    /// The rows in which it was seen.
    pub count: u64,
    /// The first of them.
    pub line: u64,
}

pub(super) struct Notes([Note; Remark::ALL.len()]);

impl Notes {
    pub(super) fn new() -> Self {
        Self(Remark::ALL.map(|code| Note { code, detail: code.detail(), count: 0, line: 0 }))
    }

    pub(super) fn add(&mut self, line: u64, Remarks(mut bits): Remarks) {
        while bits != 0 {
            let note = &mut self.0[bits.trailing_zeros() as usize];
            if note.count == 0 {
                note.line = line;
            }
            note.count += 1;
            bits &= bits - 1;
        }
    }

    pub(super) fn finish(self) -> Vec<Note> {
        self.0.into_iter().filter(|note| note.count > 0).collect()
    }
}

/// Whether, in a round that the referee accepts, the dealer drew cards that nothing waited for.
pub(super) fn dealer_played_on(rules: &Rules, entry: &Entry) -> bool {
    let waits = |seat: &Seat| {
        let ended = |hand: &Hand| {
            let (total, cards) = (Total::of(&hand.cards), hand.cards.len());
            let finish = match (hand.surrendered, hand.half_win) {
                (true, _) => Finish::Surrender { early: rules.surrender_is_early(cards) },
                (_, true) => Finish::HalfWin,
                _ => rules.finish(total, cards, seat.hands.len() > 1),
            };
            Ended { finish, points: total.points(), doubled: hand.doubled }
        };
        Need::of_hands(rules, seat.hands.iter().map(ended)) == Need::WholeHand
            || seat.side_bets.iter().any(|(bet, _)| bet.needs_dealer_to_play_out())
    };
    entry.dealer.len() > 2 && !entry.seats.iter().any(waits)
}
