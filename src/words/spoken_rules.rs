//! The rules that a question states, and how they change those of its request.

use serde_json::{Map, Value};

use super::vocabulary::look_up;
use crate::output::json_value;
use crate::problem::Result;
use crate::rules::{Catalog, Rules, RulesSpec};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpokenRule {
    pub field: &'static str,
    /// As a query string would give it.
    pub(super) value: String,
    /// Whether rules that have it in another form keep theirs, as early surrender is surrender.
    pub(super) yields: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SpokenRules {
    pub game: Option<String>,
    /// The game that a word such as "switch" means, if no other is named here or in the request.
    pub(super) implied: Option<&'static str>,
    pub changes: Vec<SpokenRule>,
    /// The fields that are asked about.
    pub asked: Vec<&'static str>,
}

impl SpokenRules {
    /// False if another game is named already.
    pub(super) fn name_game(&mut self, name: &str) -> bool {
        self.game.get_or_insert_with(|| name.to_owned()) == name
    }

    /// False if the field has another value already.
    pub(super) fn change(&mut self, rule: SpokenRule) -> bool {
        let Some(earlier) = self.changes.iter_mut().find(|known| known.field == rule.field) else {
            self.changes.push(rule);
            return true;
        };
        let agrees = earlier.value == rule.value
            || (earlier.yields && rule.value != "none")
            || (rule.yields && earlier.value != "none");
        if earlier.yields {
            *earlier = rule;
        }
        agrees
    }

    /// Adds late surrender where the rules have none. False if the question says that there is none.
    pub(crate) fn offer_surrender(&mut self) -> bool {
        self.changes.iter().all(|rule| rule.field != "surrender")
            && self.change(SpokenRule {
                field: "surrender",
                value: "late".to_owned(),
                yields: true,
            })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.game.is_none() && self.changes.is_empty()
    }

    /// The rules before the question's changes. A game's name stands for all of its rules, so it
    /// replaces those of the request.
    pub(crate) fn base(&mut self, given: &RulesSpec) -> RulesSpec {
        if let Some(implied) = self.implied.filter(|_| given.is_left_out()) {
            self.name_game(implied);
        }
        self.game.clone().map_or_else(|| given.clone(), RulesSpec::Named)
    }

    /// The request's rules, as the question changes them.
    pub(crate) fn applied_to(&mut self, given: &RulesSpec, catalog: &Catalog) -> Result<RulesSpec> {
        let base = self.base(given);
        if self.changes.is_empty() {
            return Ok(base);
        }
        let mut fields = match json_value(&base) {
            Value::Object(fields) => fields,
            Value::String(name) => Map::from_iter([("base".to_owned(), name.into())]),
            _ => Map::new(),
        };
        for SpokenRule { field, value, yields } in &self.changes {
            if *yields && catalog.resolve(&base)?.phrase(field) != Rules::default().phrase(field) {
                continue;
            }
            let value = value.parse().unwrap_or_else(|_| Value::from(value.as_str()));
            fields.insert((*field).to_owned(), value);
        }
        Value::Object(fields).to_string().parse()
    }

    /// Each in words, where `rules` are those that they resolved to.
    pub(super) fn phrases<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = String> + 'a {
        let game = self.game.iter().map(|name| format!("{name} rules"));
        game.chain(self.changes.iter().filter_map(|rule| rules.phrase(rule.field)))
    }
}

/// Takes the name of an operator's own rule set out of the text. The grammar knows the built-in
/// ones. A name that is one ordinary word counts only before "rules".
pub(super) fn take_own_game<'c>(text: &mut String, catalog: &'c Catalog) -> Option<&'c str> {
    let mut own = catalog.sets().iter().filter(|set| !set.is_built_in).peekable();
    own.peek()?;
    let spaced = |text: &str| {
        format!(" {} ", text.to_ascii_lowercase().replace(|c: char| c.is_ascii_punctuation(), " "))
    };
    let words = spaced(text);
    let found = own.filter_map(|set| {
        let name = spaced(&set.name);
        let is_ordinary = look_up(name.trim()).is_some()
            || !name.contains(|c: char| c.is_alphabetic())
            || name.len() < 6;
        let start = words.find(&format!("{name}{}", if is_ordinary { "rules" } else { "" }))?;
        Some((start..start + set.name.len(), set.name.as_str()))
    });
    let (place, name) = found.max_by_key(|(place, _)| place.len())?;
    text.replace_range(place, ";");
    Some(name)
}
