//! Naming the rule change or classic bug that would have produced the findings.
//!
//! The first findings are tried against every suspect, and the fewest suspects that cover them
//! become the causes. A later finding is tried against those first, so that a long log with one
//! bug costs little more than a clean one. A suspect that most of the log contradicts is no cause.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::bugs::{BUGS, Bug, SPLIT_21};
use super::controls::Controls;
use super::entry::Entry;
use super::misdeals::{MISDEALS, Misdeal};
use super::variation::Variation;
use crate::referee::Settlement;
use crate::rules::{RuleChanges, RuleSet};
use crate::sorting::Arrange;
use crate::wire::is_default;

/// Findings gathered before the causes are chosen.
const FIRST_FINDINGS: usize = 500;
/// The total weight of the rounds that are tried against every suspect.
const MOST_WORK: usize = 20_000;
/// A bug may come and go, but a cause shows in at least one in ten of the rounds that it could.
const MOST_AGAINST: u64 = 9;

/// One explanation for some of the findings.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditDiagnosis)]
pub(crate) struct Diagnosis {
    /// The rule that the game seems to play differently. Empty for a bug that no rule describes.
    pub rules: RuleChanges,
    /// A stable name for the classic bug, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bug: Option<&'static str>,
    /// The rule or the bug in words.
    pub description: String,
    /// The rounds that it accounts for exactly. A round is credited to one explanation only.
    pub explains: u64,
    /// About how many rightly paid rounds it would have changed. Left out if none was found.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(required = false)]
    pub contradicted_by: u64,
    #[serde(skip)]
    pub(super) field: Option<&'static str>,
}

enum Suspect {
    Rule(Box<Variation>),
    Bug(&'static Bug),
    Misdeal(&'static Misdeal),
}

pub(super) struct Diagnoser {
    rules: RuleSet,
    suspects: Vec<Suspect>,
    /// For each of the first findings, the suspects that explain it.
    gathered: Vec<Vec<usize>>,
    /// The suspects chosen so far, and the rounds credited to each.
    causes: Vec<(usize, u64)>,
    controls: Controls,
    work: usize,
    /// Findings that no cause explains, and for which the search had been given up.
    undiagnosed: u64,
}

impl Diagnoser {
    pub(super) fn new(rules: &RuleSet, variations: Vec<Variation>) -> Self {
        let changed = variations.into_iter().map(|variation| Suspect::Rule(variation.into()));
        let bugs = BUGS.iter().map(Suspect::Bug).chain(MISDEALS.iter().map(Suspect::Misdeal));
        Self {
            rules: rules.clone(),
            suspects: changed.chain(bugs).collect(),
            gathered: Vec::new(),
            causes: Vec::new(),
            controls: Controls::default(),
            work: 0,
            undiagnosed: 0,
        }
    }

    /// Keeps a rightly paid round of a new kind: a suspect that would change it is the less likely.
    pub(super) fn keep_as_control(&mut self, entry: &Entry) {
        self.controls.keep_kind(entry);
    }

    /// Counts a rightly paid round, of any kind.
    #[inline]
    pub(super) fn count_right(&mut self, entry: &Entry) {
        self.controls.count(entry);
    }

    /// Adds a round with a finding, and its settlement if it was legal. Returns the most work
    /// that trying the known causes can have been.
    pub(super) fn add(
        &mut self,
        entry: &Entry,
        rules: &RuleSet,
        settled: Option<&Settlement>,
    ) -> u64 {
        let explains = |suspect: usize| self.explains(suspect, entry, rules, settled);
        if let Some(known) = self.causes.iter().position(|&(suspect, _)| explains(suspect)) {
            self.causes[known].1 += 1;
        } else if self.work > MOST_WORK {
            self.undiagnosed += 1;
            self.choose_causes();
        } else {
            let possible: Vec<usize> = (0..self.suspects.len()).filter(|&s| explains(s)).collect();
            self.work += entry.weight();
            self.gathered.push(possible);
            if self.gathered.len() == FIRST_FINDINGS {
                self.choose_causes();
            }
        }
        (entry.weight() * self.causes.len()) as u64
    }

    fn explains(
        &self,
        suspect: usize,
        entry: &Entry,
        rules: &RuleSet,
        settled: Option<&Settlement>,
    ) -> bool {
        match &self.suspects[suspect] {
            Suspect::Bug(bug) => settled.is_some_and(|due| bug.explains(rules, entry, due)),
            Suspect::Misdeal(bug) => settled.is_none() && bug.shows_in(rules, entry),
            Suspect::Rule(other) if !other.may_change(entry) => false,
            Suspect::Rule(other) if rules.is(&self.rules) => entry.is_right_under(&other.rules),
            Suspect::Rule(other) => RuleSet::new(rules.with(&other.changes))
                .is_ok_and(|changed| entry.is_right_under(&changed)),
        }
    }

    /// Takes the suspect that explains the most findings, weighed by how seldom it is contradicted,
    /// until none is left.
    fn choose_causes(&mut self) {
        let mut gathered = std::mem::take(&mut self.gathered);
        let mut against: Vec<Option<Option<u64>>> = Vec::new();
        while !gathered.is_empty() {
            let mut counts = vec![0; self.suspects.len()];
            gathered.iter().flatten().for_each(|&suspect| counts[suspect] += 1);
            against.resize(counts.len(), None);
            let mut order: Vec<usize> = (0..counts.len()).filter(|&s| counts[s] > 0).collect();
            order.arrange_by_key(|&suspect| Reverse(counts[suspect]));
            let mut best: Option<(usize, f64)> = None;
            for suspect in order {
                let count = counts[suspect];
                if best.is_some_and(|(_, score)| score >= count as f64) {
                    break;
                }
                let known = against[suspect].get_or_insert_with(|| self.against(suspect, count));
                let Some(rounds) = known.filter(|&n| n <= count * MOST_AGAINST) else { continue };
                let score = (count * count) as f64 / (count + rounds) as f64;
                best = best.filter(|&(_, best)| best >= score).or(Some((suspect, score)));
            }
            let Some((best, _)) = best else { return };
            self.causes.push((best, counts[best]));
            gathered.retain(|possible| !possible.contains(&best));
        }
    }

    /// The rightly paid rounds that a suspect would have changed, unless they are too many for it
    /// to be the cause of so few findings.
    fn against(&self, suspect: usize, findings: u64) -> Option<u64> {
        let rules = &self.rules;
        let fits = |entry: &Entry| match &self.suspects[suspect] {
            Suspect::Misdeal(bug) => bug.allows(rules, entry),
            Suspect::Rule(other) => !other.may_change(entry) || entry.is_right_under(&other.rules),
            Suspect::Bug(_) => {
                self.explains(suspect, entry, rules, entry.settle(rules).ok().as_ref())
            }
        };
        self.controls.misfits(fits, findings * MOST_AGAINST)
    }

    /// The causes, best first, and how many findings were left without a full search.
    pub(super) fn finish(mut self) -> (Vec<Diagnosis>, u64) {
        self.choose_causes();
        self.causes.arrange_by_key(|&(_, explains)| Reverse(explains));
        let causes = self.causes.iter().filter_map(|&(suspect, explains)| {
            Some(self.describe(suspect, explains, self.against(suspect, explains)?))
        });
        (causes.collect(), self.undiagnosed)
    }

    fn describe(&self, suspect: usize, explains: u64, contradicted_by: u64) -> Diagnosis {
        let (rules, field, bug, mut description) = match &self.suspects[suspect] {
            // Where the rules do not mean it, this is a classic bug, with a name of its own.
            Suspect::Rule(other) if other.changes.blackjack_after_split == Some(true) => {
                let Bug { name, description, .. } = SPLIT_21;
                (other.changes.clone(), Some(other.field), Some(*name), description.to_string())
            }
            Suspect::Rule(other) => {
                let words = other.rules.differences_from(&self.rules);
                (other.changes.clone(), Some(other.field), None, words)
            }
            Suspect::Bug(Bug { name, description, .. })
            | Suspect::Misdeal(Misdeal { name, description, .. }) => {
                (RuleChanges::default(), None, Some(*name), description.to_string())
            }
        };
        if contradicted_by > 0 {
            description += ", though not in every round";
        }
        Diagnosis { rules, bug, description, explains, contradicted_by, field }
    }
}
