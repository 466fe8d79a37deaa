//! A game that differs from the audited one in a single rule.

use crate::rules::{RuleChanges, RuleSet, Rules};

#[derive(Clone)]
pub(super) struct Variation {
    /// The field that differs.
    pub field: &'static str,
    pub changes: RuleChanges,
    pub rules: RuleSet,
}

impl Variation {
    /// The commoner changes first.
    pub(super) fn all(base: &RuleSet) -> Vec<Self> {
        let of = |rules: Rules| {
            let changes = rules.changes_from(base);
            let written = serde_json::to_value(&changes).ok()?;
            let field = Rules::FIELDS.iter().find(|&field| written.get(field).is_some())?;
            Some(Self { field, changes, rules: RuleSet::new(rules).ok()? })
        };
        base.variations().into_iter().filter_map(of).collect()
    }
}
