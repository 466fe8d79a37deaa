//! Taking the judged rounds of a log in order, and keeping count.

use std::collections::BTreeSet;

use super::breakdown::{Breakdown, Class, Counted, Part};
use super::deal::{Dealt, Fairness};
use super::decisions::Grades;
use super::entry::{Entry, Place};
use super::evidence::{Evidence, Period, Reading};
use super::findings::{Fault, Finding, Findings};
use super::inspection::{Case, Contradiction, Inspection};
use super::judge::{Judged, Ruling};
use super::notes::Notes;
use super::read::Round;
use super::remark::Remark;
use super::report::{Report, Verdict};
use super::returns::{Gain, Returns};
use super::setting::{Audit, DEFAULT_CONFIDENCE, Theory};
use super::study::{Study, is_same};
use super::time::Moment;
use super::unchecked::Lacks;
use super::{limits, payouts};
use crate::money::Money;
use crate::problem::{Code, Problem, Result};
use crate::referee::Settlement;
use crate::rules::{Catalog, RuleSet};

/// Saying why a round cannot be read is this many times the work of settling one.
const UNREADABLE_WORK: usize = 20;

/// An audit in progress. Its memory is bounded, however long the log.
pub(crate) struct Auditor {
    /// The rules that every round is held to, if the tester gave them.
    given: Option<RuleSet>,
    /// For a round that names none.
    fallback: RuleSet,
    /// Made at the first round, whose rules stand for the log's.
    study: Option<Study>,
    /// `None` to check only each round's rules and money.
    inspection: Option<Inspection>,
    confidence: f64,
    /// With whether it is by day.
    breakdown: Option<(Breakdown, bool)>,
    all: Part,
    findings: Findings,
    notes: Notes,
    returns: Returns,
    grades: Grades,
    lacks: Lacks,
    period: Option<(Moment, Moment)>,
    ignored: BTreeSet<String>,
    work: u64,
}

impl Auditor {
    /// One that takes each round alone.
    pub(super) fn new(given: Option<RuleSet>, catalog: &Catalog) -> Self {
        Self {
            fallback: given.clone().unwrap_or_else(|| catalog.sets()[0].rules.clone()),
            given,
            study: None,
            inspection: None,
            confidence: DEFAULT_CONFIDENCE,
            breakdown: None,
            all: Part::default(),
            findings: Findings::listing(limits::LISTED_FINDINGS),
            notes: Notes::new(),
            returns: Returns::default(),
            grades: Grades::default(),
            lacks: Lacks::default(),
            period: None,
            ignored: BTreeSet::new(),
            work: 0,
        }
    }

    pub(super) fn of(audit: &Audit<'_>) -> Self {
        Self {
            findings: Findings::listing(audit.most_listed),
            inspection: (!audit.payouts_only).then(|| Inspection::new(audit.bounds)),
            confidence: audit.confidence,
            breakdown: audit.by.map(|by| (Breakdown::default(), by == "day")),
            ..Self::new(audit.rules.clone(), audit.catalog)
        }
    }

    /// `name` is given if there are several logs.
    pub(super) fn next_log(&mut self, name: Option<&str>) {
        self.findings.file = name.map(str::to_owned);
        self.notes.file = name.map(str::to_owned);
        self.inspection.iter_mut().for_each(Inspection::next_log);
    }

    pub(super) fn carry_balances(&mut self, is_carried: bool) {
        self.inspection.iter_mut().for_each(|inspection| inspection.is_carried = is_carried);
    }

    pub(super) fn rounds(&self) -> u64 {
        self.all.rounds
    }

    /// Refuses to go on once the log has been more work than this many plain rounds.
    pub(super) fn check_work(&self, most: u64) -> Result<()> {
        if self.work <= most {
            return Ok(());
        }
        Err(Code::TooLarge.because(format!(
            "the log is too much for one request: the limit is {most} plain rounds, and a faulty \
             one counts as several. `pitboss audit` has no such limit"
        )))
    }

    /// Settles and counts one round.
    pub(super) fn check(&mut self, place: &Place, entry: Result<Entry>) {
        let settle = |entry: &Entry| {
            entry.settle(self.given.as_ref().or(entry.rules.as_ref()).unwrap_or(&self.fallback))
        };
        let ruling = Ruling { settled: entry.as_ref().ok().map(settle), ..Ruling::default() };
        let round = Round { place: place.clone(), entry, shares_dealer: false, group: None };
        self.count_round(&round, &ruling, &[], 0);
    }

    pub(super) fn count(&mut self, Judged { found, rulings, cards, grades }: Judged) {
        self.work += found.work as u64 + grades.work;
        self.grades.absorb(grades);
        found.asides.iter().for_each(|&(line, remark)| self.notes.add_one(line, remark));
        let room = limits::IGNORED_NAMES.saturating_sub(self.ignored.len());
        let new: Vec<String> =
            found.ignored.into_iter().filter(|name| !self.ignored.contains(name)).collect();
        self.ignored.extend(new.into_iter().take(room));
        let mut seat = 0;
        for (round, ruling) in found.rounds.iter().zip(&rulings) {
            seat = if round.shares_dealer { seat + 1 } else { 0 };
            self.count_round(round, ruling, &cards, seat);
        }
    }

    fn count_round(&mut self, round: &Round, ruling: &Ruling, cards: &[Dealt], seat: usize) {
        let place = &round.place;
        if seat == 0 {
            self.returns.next_deal();
        }
        let (entry, outcome) = match (&round.entry, &ruling.settled) {
            (Ok(entry), Some(outcome)) => (entry, outcome),
            (read, _) => {
                self.work += UNREADABLE_WORK as u64;
                let counted =
                    read.as_ref().err().map(|p| refuse(&mut self.findings, place, p, None));
                self.inspection.iter_mut().for_each(Inspection::pass_over_unreadable);
                return self.tally(round, counted.unwrap_or_default(), None, None);
            }
        };
        self.work += entry.weight() as u64;
        self.lacks.add(entry);
        let own = entry.rules.as_ref().unwrap_or(&self.fallback);
        let rules = self.given.as_ref().unwrap_or(own);
        let mut remarks = entry.remarks;
        remarks.add_if(Remark::OwnRulesOverridden, !is_same(own, rules));
        let study = self.study.get_or_insert_with(|| Study::of(rules));
        self.lacks.other_rules += u64::from(!is_same(rules, &study.rules));
        let settled =
            outcome.as_ref().and_then(|due| entry.contradiction.as_ref().map_or(Ok(due), Err));
        let (mut counted, gain) = match settled {
            Ok(settled) => {
                let (counted, error) =
                    payouts::compare(place, entry, settled, &mut remarks, &mut self.findings);
                self.work += study.add(entry, rules, Some(settled), counted.class == Class::Right);
                (counted, Gain::of_legal(entry, settled, error).filter(|_| !entry.was_refused()))
            }
            Err(_) if outcome.is_err() && entry.was_refused() => {
                study.add(entry, rules, None, true);
                (Counted::default(), None)
            }
            Err(problem) => {
                let counted = refuse(&mut self.findings, place, problem, Some(entry));
                let is_illegal = counted.class == Class::Illegal;
                self.work += study.add(entry, rules, None, !is_illegal || outcome.is_ok());
                (counted, Gain::of_illegal(entry).filter(|_| is_illegal))
            }
        };
        let (settled, mut is_repeat) = (settled.ok(), false);
        if let Some(inspection) = &mut self.inspection {
            let deal = ruling.deal.clone().map(|(span, bet)| (&cards[span], bet));
            let mut found = Vec::new();
            is_repeat = inspection.check(
                &Case { place, entry, rules, settled, seat, deal },
                &mut remarks,
                &mut found,
            );
            if counted.class == Class::Right && !found.is_empty() {
                counted.class = Class::Inconsistent;
                found.iter().for_each(|wrong| contradict(&mut self.findings, place, entry, wrong));
            }
        }
        gain.inspect(|&gain| self.returns.add(gain, ruling.cost, is_repeat));
        self.notes.add(place.line, remarks);
        self.tally(
            round,
            counted,
            settled.filter(|_| !entry.gaps.money && !entry.was_refused()),
            gain,
        );
    }

    fn tally(
        &mut self,
        round: &Round,
        counted: Counted,
        settled: Option<&Settlement>,
        gain: Option<Gain>,
    ) {
        self.all.count(counted);
        let claims = round.entry.as_ref().ok().and_then(|entry| entry.claims.as_deref());
        let time = claims.and_then(|claims| claims.time);
        if let Some(time) = time {
            let (from, to) = self.period.unwrap_or((time, time));
            self.period = Some((from.min(time), to.max(time)));
        }
        let Some((breakdown, is_by_day)) = &mut self.breakdown else { return };
        let own = claims.and_then(|claims| claims.group.as_ref()).or(round.group.as_ref());
        let day = time.filter(|_| *is_by_day && own.is_none()).map(Moment::day);
        let part = breakdown.part(day.as_ref().or(own).map_or("", String::as_str));
        part.count(counted);
        if let Some(settled) = settled {
            part.staked += settled.stake;
            part.net += settled.net + counted.overpaid - counted.underpaid;
        }
        gain.inspect(|gain| part.add_gain(gain.paid));
    }

    pub(super) fn finish(mut self, theory: Theory<'_>) -> Report {
        let Study { rules, is_mixed, diagnoser, coverage } =
            self.study.unwrap_or_else(|| Study::of(&self.fallback));
        let Part {
            rounds, mismatched, illegal, unreadable, inconsistent, overpaid, underpaid, ..
        } = self.all;
        let verdict = match mismatched + illegal + unreadable + inconsistent {
            _ if unreadable == rounds => Verdict::Unreadable,
            0 => Verdict::Clean,
            _ => Verdict::Findings,
        };
        let (diagnosis, undiagnosed) = diagnoser.finish();
        let mut unexercised = coverage.unexercised(&rules);
        // A rule that the game broke has been put to the test.
        unexercised.retain(|rule| diagnosis.iter().all(|cause| cause.field != Some(rule.rule)));
        self.returns.next_deal();
        let solution =
            (!is_mixed && verdict != Verdict::Unreadable).then(|| theory(&rules)).flatten();
        let best = solution.map(|solution| (1.0 - solution.house_edge, solution.caveat.is_none()));
        let fairness =
            self.inspection.as_ref().map_or(Fairness::untested(self.confidence), |own| {
                let luck = self
                    .returns
                    .luck(best.map(|(best, _)| best).filter(|_| own.inspector.has_deals()));
                own.inspector.finish(self.confidence, luck, self.returns.ungraded)
            });
        let decisions = self.grades.finish();
        let period =
            self.period.map(|(from, to)| Period { from: from.written(), to: to.written() });
        Report {
            verdict,
            overview: None,
            rounds,
            mismatched,
            illegal,
            unreadable,
            inconsistent,
            overpaid,
            underpaid,
            not_checked: self.lacks.finish(
                self.inspection.as_ref(),
                &fairness,
                decisions.is_some(),
            ),
            fairness,
            diagnosis,
            undiagnosed,
            groups: self.findings.groups(),
            findings: self.findings.listed,
            unlisted: self.findings.unlisted,
            notes: self.notes.finish(),
            returns: self.returns.finish(rounds, best),
            decisions,
            by: self.breakdown.map(|(breakdown, _)| breakdown.finish()),
            unexercised,
            reading: Reading::default(),
            ignored: self.ignored.into_iter().collect(),
            evidence: Evidence {
                inputs: vec![],
                version: env!("CARGO_PKG_VERSION"),
                rules: rules.clone(),
                period,
            },
            mixed_rules: is_mixed,
            rules,
            passed: Vec::new(),
        }
    }
}

/// Lists a round that could not be read, or with its `entry` one that the referee refuses.
fn refuse(
    findings: &mut Findings,
    place: &Place,
    problem: &Problem,
    entry: Option<&Entry>,
) -> Counted {
    let fault = entry.map_or(Fault::Unreadable, |_| Fault::of(problem));
    findings.add(place.line, fault, fault.kind(Some(problem)), || match entry {
        // The cards show the place better than a pointer into a request that was never made.
        Some(_) => Finding::new(place, fault, problem.detail(), entry),
        None => Finding::new(place, fault, &problem.to_string(), None),
    });
    let class = if fault == Fault::Unreadable { Class::Unreadable } else { Class::Illegal };
    Counted { class, overpaid: Money::ZERO, underpaid: Money::ZERO }
}

fn contradict(findings: &mut Findings, place: &Place, entry: &Entry, wrong: &Contradiction) {
    findings.add(place.line, wrong.fault, wrong.kind, || Finding {
        seat: wrong.seat,
        ..Finding::new(place, wrong.fault, &wrong.detail, Some(entry))
    });
}
