//! A game that differs from the audited one in a single rule.

use super::entry::Entry;
use crate::money::Money;
use crate::output::json_value;
use crate::problem::Code;
use crate::rules::{RuleChanges, RuleSet, Rules};

#[derive(Clone)]
pub(super) struct Variation {
    /// The field that differs. Others may follow from it, as insurance goes with the up-card.
    pub field: &'static str,
    pub changes: RuleChanges,
    pub rules: RuleSet,
}

impl Variation {
    /// The commoner changes first.
    pub(super) fn all(base: &RuleSet) -> Vec<Self> {
        let of = |rules: Rules| {
            let changes = rules.changes_from(base);
            let written = json_value(&changes);
            let fields = || Rules::FIELDS.iter().filter(|&field| written.get(field).is_some());
            let leading = fields().find(|&field| ["dealer_shows", "switch"].contains(field));
            let field = leading.or_else(|| fields().next())?;
            Some(Self { field, changes, rules: RuleSet::new(rules).ok()? })
        };
        let chip = base.chip.is_none().then(|| Money::from(1));
        base.variations()
            .into_iter()
            .chain([Rules { chip, ..(**base).clone() }])
            .filter_map(of)
            .collect()
    }

    /// Whether a legal round with this net would come out otherwise. To ask for a suit is no answer.
    pub(super) fn changes(&self, entry: &Entry, net: Money) -> bool {
        self.may_change(entry)
            && entry
                .settle(&self.rules)
                .map_or_else(|p| p.code() != Code::InvalidCard, |s| s.net != net)
    }

    /// False where the round plainly has nothing to do with this rule. Most variations are lines
    /// of side bets, and most rounds have none.
    #[inline]
    pub(super) fn may_change(&self, entry: &Entry) -> bool {
        self.changes.side_bets.is_none()
            || entry.seats.iter().any(|seat| !seat.side_bets.is_empty())
    }
}
