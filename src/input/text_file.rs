//! Small settings files, in JSON or TOML, however an editor saved them.

use std::borrow::Cow;

use toml::de::{DeTable, DeValue};

use super::Json;
use super::json::too_deep;
use crate::limits;
use crate::problem::{Code, Result};

/// The text of a file in UTF-8, UTF-16 or Windows-1252.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match bytes {
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte order mark overrides the guess.
    encoding.decode(bytes).0
}

/// Parses JSON if the text opens with a brace, and TOML otherwise.
pub(crate) fn parse_settings(text: &str) -> Result<Json<'_>> {
    if text.trim_start().starts_with('{') {
        return Json::parse(text.as_bytes());
    }
    let table = DeTable::parse(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        let line = before.matches('\n').count() + 1;
        Code::InvalidJson
            .because(format!("neither a JSON object nor TOML: {} at line {line}", error.message()))
    })?;
    from_toml(DeValue::Table(table.into_inner()), 0)
}

fn from_toml(value: DeValue<'_>, depth: usize) -> Result<Json<'_>> {
    if depth > limits::NESTING {
        return Err(too_deep());
    }
    Ok(match value {
        DeValue::String(text) => Json::Text(text),
        DeValue::Integer(integer) => Json::Number(integer.to_string().into()),
        DeValue::Float(float) => Json::Number(float.as_str().to_owned().into()),
        DeValue::Boolean(flag) => Json::Bool(flag),
        DeValue::Datetime(moment) => Json::Text(moment.to_string().into()),
        DeValue::Array(items) => Json::List(
            items
                .into_iter()
                .map(|v| from_toml(v.into_inner(), depth + 1))
                .collect::<Result<_>>()?,
        ),
        DeValue::Table(table) => Json::Object(
            table
                .into_iter()
                .map(|(k, v)| Ok((k.into_inner(), from_toml(v.into_inner(), depth + 1)?)))
                .collect::<Result<_>>()?,
        ),
    })
}
