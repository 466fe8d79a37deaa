//! What value types share in order to cross serde and appear in the OpenAPI document.

use std::fmt;

use serde::Deserializer;
use serde::de::{Error, Visitor};
use utoipa::openapi::{RefOr, Schema};

use crate::problem::Result;

/// Newtype names by which a type tells `input::Reader` what it wants. Other deserializers
/// ignore them.
pub(crate) enum Tag {}

impl Tag {
    /// A number's own digits; a failure is `invalid_amount`.
    pub(crate) const AMOUNT: &'static str = "pitboss::amount";
    /// A number's own digits.
    pub(crate) const DIGITS: &'static str = "pitboss::digits";
    /// One card in any notation, handed over as a byte.
    pub(crate) const CARD: &'static str = "pitboss::card";
    /// A list of cards in any notation, handed over as bytes.
    pub(crate) const CARDS: &'static str = "pitboss::cards";
    /// Anything; a bad value is `invalid_rules`.
    pub(crate) const RULES: &'static str = "pitboss::rules";
}

/// Deserializes a type from the text of a string, number or boolean, never through a float.
pub(crate) fn from_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    tag: &'static str,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(tag, TextVisitor { expected, parse })
}

struct TextVisitor<F> {
    expected: &'static str,
    parse: F,
}

impl<'de, T, F: FnOnce(&str) -> Result<T>> Visitor<'de> for TextVisitor<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).map_err(|problem| E::custom(problem.detail()))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<T, E> {
        self.visit_str(if flag { "true" } else { "false" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }
}

/// A whole number's digits, without the `.0` that a spreadsheet or a data frame adds.
pub(crate) fn whole_digits(text: &str) -> &str {
    text.trim().strip_suffix(".0").unwrap_or(text.trim())
}

/// Reads yes and no as people and spreadsheets write them.
pub(crate) fn read_flag(text: &str) -> Option<bool> {
    let is_one_of =
        |words: [&str; 3]| words.iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    if is_one_of(["true", "yes", "on"]) {
        Some(true)
    } else {
        is_one_of(["false", "no", "off"]).then_some(false)
    }
}

pub(crate) fn schema_from(json: serde_json::Value) -> RefOr<Schema> {
    serde_json::from_value(json).expect("a schema written in the source is well formed")
}

/// Gives a type the JSON schema that follows it, and registers the types listed after that.
macro_rules! schema {
    ($type:ident, $json:tt $(, $used:ty)*) => {
        impl utoipa::PartialSchema for $type {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::wire::schema_from(serde_json::json!($json))
            }
        }

        impl utoipa::ToSchema for $type {
            fn schemas(_all: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
                $(
                    let schema = <$used as utoipa::PartialSchema>::schema();
                    _all.push((<$used as utoipa::ToSchema>::name().into(), schema));
                    <$used as utoipa::ToSchema>::schemas(_all);
                )*
            }
        }
    };
}
pub(crate) use schema;

/// For `skip_serializing_if`, so that a request is written as short as it can be.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
