//! A distribution's figures in words, for the sheet and for a terminal.

use super::response::Distribution;
use crate::output::json_text;
use crate::rules::Outcome;

pub(crate) fn percent(share: f64) -> String {
    format!("{:.4}%", share * 100.0)
}

/// A chance to six places, or to four figures where that says more.
pub(crate) fn chance(chance: f64) -> String {
    if chance < 1e-3 && chance > 0.0 { format!("{chance:.3e}") } else { format!("{chance:.6}") }
}

/// The rounds between two such events.
pub(crate) fn one_in(per_round: f64) -> String {
    match per_round.recip() {
        rounds if rounds < 10.0 => format!("{rounds:.2}"),
        rounds if rounds < 100.0 => format!("{rounds:.1}"),
        rounds if rounds < 1e7 => format!("{rounds:.0}"),
        rounds => format!("{rounds:.2e}"),
    }
}

pub(crate) fn net(net: f64) -> String {
    if net == 0.0 { "0".to_owned() } else { format!("{:+}", (net * 1e6).round() / 1e6) }
}

fn name(outcome: Outcome) -> String {
    let name = json_text(&outcome);
    name.trim_matches('"').replace('_', " ")
}

impl Distribution {
    pub(crate) fn headlines(&self) -> Vec<(&'static str, String)> {
        let best = self.rtp_best_play.map(|rtp| ("with best play", percent(rtp)));
        let figures = [
            Some(("return to player", percent(self.rtp))),
            best,
            Some(("house edge", percent(self.house_edge))),
            Some(("standard deviation", format!("{:.4}", self.standard_deviation))),
            Some(("variance", format!("{:.4}", self.variance))),
            Some(("average stake", format!("{:.4}", self.average_stake))),
        ];
        figures.into_iter().flatten().collect()
    }

    /// Tables of things, each with its mean number in a round. None is empty.
    pub(crate) fn frequencies(&self) -> Vec<(&'static str, Vec<(String, f64)>)> {
        let whole =
            [("won", self.rounds.win), ("even", self.rounds.push), ("lost", self.rounds.lose)];
        let hands = self.hands.iter().map(|own| (name(own.outcome), own.per_round));
        let actions = self.actions.iter();
        let bonuses = self.bonuses.iter();
        let mut tables = vec![
            ("round", whole.map(|(name, chance)| (name.to_owned(), chance)).to_vec()),
            (
                "hand",
                hands.chain([("bust (part of lose)".to_owned(), self.busts_per_round)]).collect(),
            ),
            (
                "action",
                actions.map(|own| (own.action.as_str().replace('_', " "), own.per_round)).collect(),
            ),
            (
                "bonus",
                bonuses.map(|own| (format!("{} {}", own.name, own.pays), own.per_round)).collect(),
            ),
        ];
        tables.iter_mut().for_each(|table| table.1.retain(|row| row.1 > 0.0));
        tables.retain(|table| !table.1.is_empty());
        tables
    }

    /// What the figures are of, and how far they are exact.
    pub(crate) fn basis(&self) -> String {
        let shoe = self
            .cards_left
            .map_or("a full shoe".to_owned(), |cards| format!("a shoe with {cards} cards left"));
        let seats =
            if self.seats > 1 { " A round is both seats; the return is for each." } else { "" };
        let exactness = match &self.caveat {
            None => "Exact, by enumeration.".to_owned(),
            Some(why) => {
                format!(
                    "By enumeration, and approximate in {} of rounds: {why}.",
                    percent(self.approximated)
                )
            }
        };
        format!(
            "One round from {shoe}, by the chart, with no insurance. Amounts are in initial bets, \
             before rounding.{seats} {exactness}"
        )
    }
}
