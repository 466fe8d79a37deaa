//! The SDK reads a number with a fraction as a float, which would round a long stake. So before
//! it sees a message, each such number among a tool's arguments is made a string.

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::api::Rendered;
use crate::input::Json;
use crate::problem::Result;

pub(super) fn with_digits_kept(message: &[u8]) -> Result<Vec<u8>> {
    Ok(Rendered::json(&Part { json: &Json::parse(message)?, is_argument: false })?.body)
}

struct Part<'a> {
    json: &'a Json<'a>,
    is_argument: bool,
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_argument = self.is_argument;
        match self.json {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(flag) => serializer.serialize_bool(*flag),
            Json::Number(digits) if !is_argument || digits.parse::<i64>().is_ok() => {
                RawValue::from_string(digits.to_string())
                    .map_err(S::Error::custom)?
                    .serialize(serializer)
            }
            Json::Number(text) | Json::Text(text) => serializer.serialize_str(text),
            Json::List(items) => {
                serializer.collect_seq(items.iter().map(|json| Part { json, is_argument }))
            }
            Json::Object(fields) => serializer.collect_map(fields.iter().map(|(name, json)| {
                (name, Part { json, is_argument: is_argument || name == "arguments" })
            })),
        }
    }
}
