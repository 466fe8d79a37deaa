//! Test cases as they are stored, and as they are put to a game.

use serde::{Deserialize, Serialize};

use super::cases::deal::Deal;
use super::cases::{self, Case, search};
use super::entry::{Entry, Place};
use super::findings::reasons;
use super::replies::GameReply;
use super::variation::Variation;
use super::{Auditor, Report, case_table};
use crate::cards::Cards;
use crate::money::Money;
use crate::output::json_text;
use crate::problem::{Code, Result};
use crate::referee::{Id, Seat, SideStakes};
use crate::rules::{Catalog, RuleSet, RulesSpec, SideBet};
use crate::wire::is_default;

/// How cases are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CaseFormat {
    Ndjson,
    Csv,
}

/// What a game under test is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Given {
    /// A finished round, to pay.
    Rounds,
    /// Bets, a shoe and actions, to play.
    Deals,
}

/// The cases for one table.
pub(crate) struct CaseSet {
    spec: RulesSpec,
    rules: RuleSet,
    cases: Vec<(Case, Option<Deal>)>,
}

/// A native log line, or a part of one.
#[derive(Serialize)]
struct Line<'a, S> {
    id: &'a str,
    about: &'a str,
    rules: &'a RulesSpec,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealer: Option<&'a Cards>,
    seats: &'a [S],
    #[serde(skip_serializing_if = "Option::is_none")]
    paid: Option<Paid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<&'a Deal>,
}

#[derive(Serialize)]
struct Paid {
    net: Money,
}

/// A seat before the deal.
#[derive(Serialize)]
struct Bets {
    bet: Money,
    #[serde(skip_serializing_if = "is_default")]
    side_bets: SideStakes,
}

impl CaseSet {
    /// The legal rounds, and with `refusals` also those that a game must not pay.
    pub(crate) fn new(spec: RulesSpec, rules: RuleSet, refusals: bool, bets: &[SideBet]) -> Self {
        let variations = Variation::all(&rules);
        let mut cases = cases::scripted(&rules, &variations, bets);
        search::complete(&rules, variations, &mut cases);
        cases.retain(|case| refusals || case.due.is_ok());
        let with_deal = |case| {
            let deal = Deal::of(&case, &rules);
            (case, deal)
        };
        let cases = cases.into_iter().map(with_deal).collect();
        let spec = if spec.is_left_out() { RulesSpec::Named("classic".to_owned()) } else { spec };
        Self { spec, rules, cases }
    }

    pub(crate) fn write(&self, format: CaseFormat) -> String {
        if format == CaseFormat::Csv {
            let rows: Vec<_> = self.cases.iter().map(|(case, _)| (case, explained(case))).collect();
            return case_table::write(&rows).expect("memory takes every write");
        }
        let answered = |(case, deal): &(Case, Option<Deal>)| {
            json_text(&Line {
                about: &explained(case),
                dealer: Some(&case.entry.dealer),
                paid: case.due.as_ref().ok().map(|settled| Paid { net: settled.net }),
                refused: case.due.as_ref().err().map(|problem| problem.code()),
                deal: deal.as_ref(),
                ..self.line(case, &case.entry.seats)
            }) + "\n"
        };
        self.cases.iter().map(answered).collect()
    }

    fn line<'a, S>(&'a self, Case { id, about, .. }: &'a Case, seats: &'a [S]) -> Line<'a, S> {
        let rules = &self.spec;
        Line { id, about, rules, dealer: None, seats, paid: None, refused: None, deal: None }
    }

    /// Each case that can be put in this way, as JSON and without its answer.
    pub(crate) fn questions(&self, given: Given) -> Vec<String> {
        let question = |(case, deal): &(Case, Option<Deal>)| {
            let Entry { dealer, seats, .. } = &case.entry;
            if given == Given::Rounds {
                return Some(json_text(&Line { dealer: Some(dealer), ..self.line(case, seats) }));
            }
            let bets = |seat: &Seat| Bets { bet: seat.bet, side_bets: seat.side_bets.clone() };
            let seats: Vec<Bets> = seats.iter().map(bets).collect();
            Some(json_text(&Line { deal: Some(deal.as_ref()?), ..self.line(case, &seats) }))
        };
        self.cases.iter().filter_map(question).collect()
    }

    /// Audits a game's replies, one for each question in order.
    pub(crate) fn grade(
        self,
        given: Given,
        replies: Vec<Result<GameReply>>,
        catalog: &Catalog,
    ) -> Report {
        let mut auditor = Auditor::new(Some(self.rules), catalog);
        let mut names = Vec::new();
        let asked = self.cases.into_iter().filter_map(|(case, deal)| match given {
            Given::Rounds => Some((case, None)),
            Given::Deals => deal.map(|deal| (case, Some(deal))),
        });
        for (((case, deal), reply), line) in asked.zip(replies).zip(1..) {
            let place = Place { line, id: Some(Id::Text(case.id.clone())) };
            names.push((line, case.id.clone()));
            let entry = reply.and_then(|reply| reply.into_entry(case, deal));
            auditor.check(&place, entry.map(|entry| Entry { is_scripted: true, ..entry }));
        }
        let mut report = auditor.finish(&|_| None);
        names.retain(|(line, _)| report.findings.iter().all(|finding| finding.line != *line));
        report.passed = names.into_iter().map(|(_, id)| id).collect();
        // The cases are no sample of play, and the dealer's cards are not the game's.
        report.returns = None;
        report.notes.retain(|note| note.code != super::remark::Remark::DealerPlayedOn);
        report
    }
}

/// The situation, and why it comes out as it does.
fn explained(case: &Case) -> String {
    match &case.due {
        Ok(settled) => format!("{}: {}", case.about, reasons(settled, None)),
        Err(problem) => format!("{}: must be refused ({})", case.about, problem.detail()),
    }
}
