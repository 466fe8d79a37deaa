//! What was wrong: every finding counted in its group, and the first of them listed.

use std::cmp::Reverse;
use std::fmt::Write;

use serde::Serialize;
use utoipa::ToSchema;

use super::entry::{Entry, Payment, Place};
use super::mapping::Basis;
use super::wording::clipped;
use crate::cards::{Card, Total};
use crate::money::Money;
use crate::problem::{Code, Problem};
use crate::referee::{Extra, Id, Settlement};
use crate::rules::Outcome;
use crate::sorting::Arrange;

/// Characters kept of an id, and of a detail, since both can quote the log.
const ID_CHARS: usize = 100;
const DETAIL_CHARS: usize = 600;

/// A stable name for the kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditFindingCode)]
pub(crate) enum Fault {
    WrongPayout,
    WronglyRefused,
    IllegalPlay,
    DealerError,
    IncompleteRound,
    ImpossibleCards,
    BetOutOfLimits,
    Unreadable,
    WrongTotal,
    WrongOutcome,
    DuplicateRound,
    WrongBalance,
    ShoeExceeded,
}

impl Fault {
    /// The finding for a round that the referee refuses.
    pub(super) fn of(problem: &Problem) -> Self {
        match problem.code() {
            Code::IllegalPlay => Self::IllegalPlay,
            Code::DealerError => Self::DealerError,
            Code::IncompleteRound => Self::IncompleteRound,
            Code::ImpossibleCards => Self::ImpossibleCards,
            Code::BetOutOfLimits => Self::BetOutOfLimits,
            _ => Self::Unreadable,
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::WrongPayout => "wrong payout",
            Self::WronglyRefused => "wrongly refused",
            Self::IllegalPlay => "illegal play",
            Self::DealerError => "dealer error",
            Self::IncompleteRound => "incomplete round",
            Self::ImpossibleCards => "impossible cards",
            Self::BetOutOfLimits => "bet out of limits",
            Self::Unreadable => "unreadable",
            Self::WrongTotal => "wrong total",
            Self::WrongOutcome => "wrong outcome",
            Self::DuplicateRound => "duplicate round",
            Self::WrongBalance => "wrong balance",
            Self::ShoeExceeded => "shoe exceeded",
        }
    }

    /// What findings like this one have in common. It never quotes the log, so groups are few.
    pub(super) fn kind(self, problem: Option<&Problem>) -> &'static str {
        let rule = problem.and_then(Problem::broken_rule);
        match self {
            Self::IllegalPlay => rule.unwrap_or("a play broke the rules"),
            Self::DealerError => "the dealer drew on a standing total",
            Self::IncompleteRound => "the round stops before its result is known",
            Self::ImpossibleCards => "the cards cannot all have been dealt",
            Self::BetOutOfLimits => "a bet is outside the table's limits",
            Self::WronglyRefused => "the game refused a legal round",
            Self::WrongTotal => "a logged total is not that of the cards",
            Self::WrongOutcome => "a logged outcome is not that of the cards",
            Self::DuplicateRound => "a round is logged again, with the same id, cards and bet",
            Self::WrongBalance => "a balance does not add up",
            Self::ShoeExceeded => "more copies of a card were dealt than the shoe holds",
            Self::WrongPayout => "the money went the wrong way",
            Self::Unreadable => "the round could not be checked",
        }
    }
}

/// One thing that was wrong.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditFinding)]
pub(crate) struct Finding {
    /// The line of the log or the row of the sheet, from 1.
    pub line: u64,
    /// Which log that is in, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The round's own id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    pub code: Fault,
    /// For a payout logged on a seat: which seat, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// What should have been paid, counted as the log counts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Money>,
    /// What the log says was paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid: Option<Money>,
    /// Whether `expected` and `paid` include the stake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amounts: Option<Basis>,
    /// What is wrong, in words.
    pub detail: String,
    /// The round's cards and stakes, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<String>,
}

impl Finding {
    pub(super) fn new(place: &Place, code: Fault, detail: &str, entry: Option<&Entry>) -> Self {
        let id = place.id.as_ref().map(|id| match id {
            Id::Text(text) => Id::Text(clipped(text, ID_CHARS)),
            number => number.clone(),
        });
        Self {
            line: place.line,
            file: None,
            id,
            code,
            seat: None,
            expected: None,
            paid: None,
            amounts: None,
            detail: clipped(detail, DETAIL_CHARS),
            round: entry.map(|entry| clipped(&in_words(entry), DETAIL_CHARS)),
        }
    }

    pub(super) fn payout(place: &Place, entry: &Entry, paid: &Payment, due: &Settlement) -> Self {
        let (expected, amount) = (paid.owed(due), paid.amount);
        let whose = paid.seat.map_or(String::new(), |seat| format!("seat {}: ", seat + 1));
        let what = if paid.basis == Basis::Net { "paid a net of" } else { "returned" };
        let why = reasons(due, paid.seat);
        let detail = format!("{whose}{what} {amount} instead of {expected} ({why})");
        Self {
            seat: paid.seat,
            expected: Some(expected),
            paid: Some(amount),
            amounts: Some(paid.basis),
            ..Self::new(place, Fault::WrongPayout, &detail, Some(entry))
        }
    }
}

/// Why one seat's wagers, or every seat's, won or lost.
pub(super) fn reasons(settled: &Settlement, seat: Option<usize>) -> String {
    let seats = settled.seats.iter().enumerate().filter(|(at, _)| seat.is_none_or(|s| s == *at));
    let own = seats.flat_map(|(_, seat)| seat.own_wagers());
    let mut reasons: Vec<String> = own.map(|wager| wager.reason.to_string()).collect();
    reasons.dedup();
    reasons.join("; ")
}

/// What wrong payouts like this one have in common.
pub(super) fn payout_kind(paid: &Payment, settled: &Settlement) -> &'static str {
    let seats = paid.seat.map_or(&settled.seats[..], |seat| &settled.seats[seat..=seat]);
    let outcome = match seats {
        [seat] if seat.wagers.len() == 1 => Some(seat.wagers[0].outcome),
        _ => None,
    };
    let [under, over] = match outcome {
        Some(Outcome::Win) => ["a win was underpaid", "a win was overpaid"],
        Some(Outcome::Blackjack) => ["a blackjack was underpaid", "a blackjack was overpaid"],
        Some(Outcome::Push) => ["a push lost money", "a push won money"],
        Some(Outcome::Lose) => ["a loss cost too much", "a loss cost too little"],
        Some(Outcome::Surrender) => ["a surrender cost too much", "a surrender cost too little"],
        Some(Outcome::HalfWin) => ["a half win was underpaid", "a half win was overpaid"],
        Some(Outcome::EvenMoney) => ["even money was underpaid", "even money was overpaid"],
        Some(Outcome::Rescue) => ["a rescue cost too much", "a rescue cost too little"],
        None | Some(Outcome::Unknown) => {
            ["a round of several wagers was underpaid", "a round of several wagers was overpaid"]
        }
    };
    if paid.amount < paid.owed(settled) { under } else { over }
}

fn in_words(entry: &Entry) -> String {
    let mut words = String::new();
    let added = |what: &str, extra: Extra| match extra {
        Extra::No => String::new(),
        Extra::Full => format!(" {what}"),
        Extra::Amount(amount) => format!(" {what} for {amount}"),
    };
    // Cards that only stand for a total are not shown.
    let shown = |cards: &[Card], is_made_up: bool| match is_made_up {
        true => format!("a total of {}", Total::of(cards).points()),
        false => crate::cards::Cards::from(cards).to_string(),
    };
    for seat in &entry.seats {
        if !entry.gaps.stake {
            let _ = write!(words, "bet {}{} on ", seat.bet, added("insured", seat.insurance));
        }
        for (place, hand) in seat.hands.iter().enumerate() {
            words += if place == 0 { "" } else { " | " };
            words += &(shown(&hand.cards, entry.gaps.player) + &added("doubled", hand.doubled));
            words.extend(hand.doubles.filter(|&times| times > 1).map(|n| format!(" {n} times")));
            let endings = [(hand.surrendered, " surrendered"), (hand.rescued, " rescued")];
            words.extend(endings.into_iter().filter_map(|(is_so, word)| is_so.then_some(word)));
        }
        words += if seat.switched { " after a switch, " } else { ", " };
    }
    let has_total = entry.claims.as_ref().is_some_and(|claims| claims.dealer_total.is_some());
    match entry.dealer.first() {
        Some(up) if entry.gaps.dealer && !has_total => format!("{words}dealer showing {up}"),
        _ => format!("{words}dealer {}", shown(&entry.dealer, entry.gaps.dealer)),
    }
}

/// Findings of one kind.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditGroup)]
pub(crate) struct Group {
    pub code: Fault,
    /// What they have in common.
    pub detail: String,
    /// How many there are, listed or not.
    pub count: u64,
    /// The line of the first.
    pub line: u64,
    /// Which log that is in, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

pub(super) struct Findings {
    pub listed: Vec<Finding>,
    pub unlisted: u64,
    most_listed: usize,
    groups: Vec<Group>,
    /// The log being read, if there are several.
    pub file: Option<String>,
}

impl Findings {
    pub(super) fn listing(most_listed: usize) -> Self {
        Self { listed: Vec::new(), unlisted: 0, most_listed, groups: Vec::new(), file: None }
    }

    /// Counts a finding, and writes it out only if there is room in the list.
    pub(super) fn add(&mut self, line: u64, code: Fault, kind: &str, write: impl Fn() -> Finding) {
        match self.groups.iter_mut().find(|group| group.code == code && group.detail == kind) {
            Some(group) => group.count += 1,
            None => {
                let (detail, file) = (kind.to_owned(), self.file.clone());
                self.groups.push(Group { code, detail, count: 1, line, file });
            }
        }
        if self.listed.len() < self.most_listed {
            self.listed.push(Finding { file: self.file.clone(), ..write() });
        } else {
            self.unlisted += 1;
        }
    }

    /// The largest first.
    pub(super) fn groups(&self) -> Vec<Group> {
        let mut groups = self.groups.clone();
        groups.arrange_by_key(|group| Reverse(group.count));
        groups
    }
}
