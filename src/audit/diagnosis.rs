//! Naming the rule change or classic bug that would have produced the findings.
//!
//! The first findings are tried against every suspect, and the fewest suspects that cover them
//! become the causes. A later finding is tried against those first, so that a long log with one
//! bug costs little more than a clean one.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::bugs::{BUGS, Bug, MISDEALS, Misdeal};
use super::entry::Entry;
use super::variation::Variation;
use crate::referee::Settlement;
use crate::rules::{RuleChanges, RuleSet};

/// Findings gathered before the causes are chosen.
const FIRST_FINDINGS: usize = 500;
/// The total weight of the rounds that are tried against every suspect.
const MOST_WORK: usize = 20_000;
/// The total weight of the rightly paid rounds that are kept to test suspects on.
const MOST_CONTROLS: usize = 500;

/// One explanation for some of the findings.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = AuditDiagnosis)]
pub(crate) struct Diagnosis {
    /// The rule that the game seems to play differently. Empty for a bug.
    pub rules: RuleChanges,
    /// A stable name for the classic bug, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bug: Option<&'static str>,
    /// The rule or the bug in words.
    pub description: String,
    /// The rounds that it accounts for exactly. A round is credited to one explanation only.
    pub explains: u64,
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
    controls: Vec<Entry>,
    control_weight: usize,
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
            controls: Vec::new(),
            control_weight: 0,
            work: 0,
            undiagnosed: 0,
        }
    }

    /// Keeps a rightly paid round: a suspect that would have paid it wrongly is the less likely.
    pub(super) fn keep_as_control(&mut self, entry: &Entry) {
        self.control_weight += entry.weight();
        if self.control_weight <= MOST_CONTROLS {
            let mut control = entry.clone();
            // Ids can be long, and decide nothing.
            for seat in &mut control.seats {
                seat.id = None;
                seat.behind.iter_mut().for_each(|backer| backer.id = None);
            }
            self.controls.push(control);
        }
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
            Suspect::Misdeal(bug) => settled.is_none() && (bug.shows_in)(rules, entry),
            Suspect::Rule(other) if rules.is(&self.rules) => entry.is_right_under(&other.rules),
            Suspect::Rule(other) => RuleSet::new(rules.with(&other.changes))
                .is_ok_and(|changed| entry.is_right_under(&changed)),
        }
    }

    /// Takes the suspect that explains the most of the gathered findings, until none is left.
    fn choose_causes(&mut self) {
        self.gathered.retain(|possible| !possible.is_empty());
        while !self.gathered.is_empty() {
            let mut counts = vec![0; self.suspects.len()];
            self.gathered.iter().flatten().for_each(|&suspect| counts[suspect] += 1);
            let most = counts.iter().copied().max().unwrap_or(0);
            let leaders = (0..counts.len()).filter(|&suspect| counts[suspect] == most);
            let Some(best) = leaders.min_by_key(|&suspect| self.controls_failed(suspect)) else {
                return;
            };
            self.causes.push((best, most));
            self.gathered.retain(|possible| !possible.contains(&best));
        }
    }

    fn controls_failed(&self, suspect: usize) -> usize {
        let fails = |entry: &&Entry| {
            !self.explains(suspect, entry, &self.rules, entry.settle(&self.rules).ok().as_ref())
        };
        self.controls.iter().filter(fails).count()
    }

    /// The causes, best first, and how many findings were left without a full search.
    pub(super) fn finish(mut self) -> (Vec<Diagnosis>, u64) {
        self.choose_causes();
        self.causes.sort_by_key(|&(_, explains)| Reverse(explains));
        let describe = |&(suspect, explains): &(usize, u64)| match &self.suspects[suspect] {
            Suspect::Rule(other) => Diagnosis {
                rules: other.changes.clone(),
                bug: None,
                description: other.rules.differences_from(&self.rules),
                explains,
                field: Some(other.field),
            },
            Suspect::Bug(Bug { name, description, .. })
            | Suspect::Misdeal(Misdeal { name, description, .. }) => Diagnosis {
                rules: RuleChanges::default(),
                bug: Some(name),
                description: description.to_string(),
                explains,
                field: None,
            },
        };
        (self.causes.iter().map(describe).collect(), self.undiagnosed)
    }
}
