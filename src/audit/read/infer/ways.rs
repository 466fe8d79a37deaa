//! The ways in which a log's money could be read, and how well the log bears each out.

use std::collections::BTreeMap;

use super::names::{self, BALANCE, SIDE_WAGER, THEORY, TOTAL, has_any};
use super::study::Study;
use super::survey::Column;
use super::trial::{Trial, is_paid_rightly, share};
use crate::audit::consistency::wrong_direction;
use crate::audit::mapping::Unmarked;
use crate::audit::{Basis, Field, Mapping};
use crate::money::Money;
use crate::sorting::Arrange;

/// The most columns of a kind that are tried.
pub(super) const MOST: usize = 8;
/// The share of rounds that must bear out a column whose name suggests it, and one whose does not.
pub(super) const NAMED_FIT: f64 = 0.5;
pub(super) const UNNAMED_FIT: f64 = 0.85;

/// One way to read the money. An empty `paid` is the change in the balance.
#[derive(Clone)]
pub(super) struct Way {
    pub paid: String,
    pub field: Field,
    pub stake: Stake,
    pub fit: f64,
}

#[derive(Clone, PartialEq)]
pub(super) enum Stake {
    Column(String),
    Flat(Money),
    Unknown,
}

pub(super) fn is_own_money(column: &Column) -> bool {
    !column.is_dealers() && !column.has(THEORY) && !column.has(SIDE_WAGER) && column.is_amounts()
}

pub(super) fn names_paid(column: &Column) -> bool {
    let is_sum = column.has(BALANCE) && !column.has("change delta diff won");
    let is_stake =
        has_any(&column.leaf, names::BET) && !has_any(&column.leaf, "win pay result profit return");
    (has_any(&column.leaf, names::PAID) || column.leaf == "pl") && !is_sum && !is_stake
}

pub(super) fn names_stake(column: &Column) -> bool {
    let is_stake = has_any(&column.leaf, names::BET) || column.leaf == "amount";
    is_stake && !column.has("id num") && !has_any(&column.leaf, "win pay result profit return")
}

/// The mapping by which one way reads the log, allowing for doubles that it does not mark.
pub(super) fn mapping_of(study: &Study<'_>, way: &Way) -> Mapping {
    let mut mapping = study.with(&[(way.field, &way.paid)]);
    match &way.stake {
        Stake::Column(_) if study.has(Field::BET) || study.has(Field::TOTAL_BET) => {}
        Stake::Column(name) => _ = mapping.columns.insert(Field::TOTAL_BET, name.clone()),
        Stake::Flat(stake) => mapping.stake = Some(*stake),
        Stake::Unknown => {}
    }
    mapping.unmarked_doubles = Some(Unmarked::Any);
    mapping
}

/// The share of rounds that are rightly paid, among those where that is not trivial: a loss
/// returns nothing and a push nets nothing, whatever the stake.
fn fit(trial: &Trial) -> f64 {
    let telling = trial.legal().filter(|(entry, settled)| {
        entry
            .payments
            .iter()
            .any(|paid| paid.amount != Money::ZERO || paid.owed(settled) != Money::ZERO)
    });
    let right = telling.clone().filter(|&(entry, settled)| is_paid_rightly(entry, settled));
    share(right.count(), telling.count()) * share(trial.readable().count(), trial.rounds.len())
}

/// Only a net is ever negative, but a gross may be so by a fault.
pub(super) fn bases_of(study: &Study<'_>, column: &Column) -> &'static [Field] {
    let negatives = column.taste.iter().filter(|cell| cell.contains(['-', '−', '('])).count();
    match study.mapping.amounts {
        Some(Basis::Gross) => &[Field::RETURNED],
        Some(Basis::Net) => &[Field::NET],
        None if negatives == 0 => &[Field::RETURNED],
        None if negatives * 10 > column.taste.len() => &[Field::NET],
        None => &[Field::NET, Field::RETURNED],
    }
}

/// For each column that may be the payout, the stake that best goes with it; the best first.
pub(super) fn ways(study: &Study<'_>, paid: &[(String, Field)], least: f64) -> Vec<Way> {
    let known = study.mapping.column(Field::BET).or(study.mapping.column(Field::TOTAL_BET));
    let mut found = Vec::new();
    for (paid, field) in paid {
        let way = |stake| {
            let way = Way { paid: paid.clone(), field: *field, stake, fit: 0.0 };
            Way { fit: fit(&study.quick_trial(&mapping_of(study, &way))), ..way }
        };
        let best = |test: &dyn Fn(&Column) -> bool, least: f64| {
            let all = study.candidates(|c| test(c) && is_own_money(c) && !paid.contains(&c.name));
            let ways = all.into_iter().take(MOST).map(|own| way(Stake::Column(own.name)));
            ways.rev().max_by(|a, b| a.fit.total_cmp(&b.fit)).filter(|way| way.fit >= least)
        };
        let is_other =
            |c: &Column| !names_stake(c) && !names_paid(c) && !c.has(BALANCE) && !c.has(TOTAL);
        found.extend(match (known, study.mapping.stake) {
            (Some(name), _) => Some(way(Stake::Column(name.to_owned()))),
            (None, Some(stake)) => Some(way(Stake::Flat(stake))),
            (None, None) if study.is_given(Field::BET) => {
                Some(Way { fit: 1.0, ..way(Stake::Unknown) })
            }
            (None, None) => best(&names_stake, 0.0)
                .or_else(|| best(&is_other, UNNAMED_FIT))
                .or_else(|| {
                    flat_stake(study, &way(Stake::Flat(unit(study)))).map(|s| way(Stake::Flat(s)))
                })
                .or_else(|| Some(by_direction(study, way(Stake::Unknown)))),
        });
    }
    found.retain(|way| way.fit >= least);
    found.arrange_by(|a, b| b.fit.total_cmp(&a.fit));
    found
}

fn unit(study: &Study<'_>) -> Money {
    crate::audit::read::stakes::stand_in(study.audit.fallback().game())
}

/// The one stake that most payouts imply, unless wins and losses alike imply others too.
fn flat_stake(study: &Study<'_>, way: &Way) -> Option<Money> {
    let (trial, unit) = (study.trial(&mapping_of(study, way)), unit(study).units());
    let mut implied = BTreeMap::<Money, usize>::new();
    for (entry, settled) in trial.legal().filter(|(entry, _)| !entry.payments.is_empty()) {
        let (paid, owed) =
            (entry.payments[0].amount.units(), entry.payments[0].owed(settled).units());
        if let Some(stake) =
            paid.checked_mul(unit).and_then(|all| all.checked_div(owed)).filter(|&s| s > 0)
        {
            *implied.entry(Money::from_units(stake)).or_default() += 1;
        }
    }
    let (&stake, &count) = implied.iter().rev().max_by_key(|&(_, &count)| count)?;
    let trial = study.trial(&mapping_of(study, &Way { stake: Stake::Flat(stake), ..way.clone() }));
    // A bet of another size shows in an ordinary win, and as much in an ordinary loss.
    let off = |gain: Money| {
        let wrong = trial.legal().filter(|&(entry, settled)| !is_paid_rightly(entry, settled));
        let same_way = wrong.filter(|(e, s)| {
            s.net == gain
                && e.payments[0].amount.units().signum() == e.payments[0].owed(s).units().signum()
        });
        same_way.map(|(entry, _)| entry.payments[0].amount).collect::<Vec<Money>>()
    };
    let wins = off(stake);
    let varies = if way.field == Field::NET {
        let losses = off(-stake);
        let is_also_lost = |&won: &Money| won != stake + stake && losses.contains(&-won);
        wins.len().min(losses.len()) >= 2 || wins.iter().any(is_also_lost)
    } else {
        wins.len() * 10 > count.max(10)
    };
    (count > 1 && fit(&trial) >= 0.6 && !varies).then_some(stake)
}

fn by_direction(study: &Study<'_>, way: Way) -> Way {
    let trial = study.quick_trial(&mapping_of(study, &way));
    let right = trial.legal().filter(|&(entry, settled)| wrong_direction(entry, settled).is_none());
    // Half of the rounds would go the right way by chance.
    let fit = 2.0 * share(right.count(), trial.legal().count()) - 1.0;
    Way { fit: fit.max(0.0) * 0.9, ..way }
}
