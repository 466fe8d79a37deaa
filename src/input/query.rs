//! A query string as the fields of an object.

use std::borrow::Cow;

use super::{Fields, Json};
use crate::limits;
use crate::problem::{At, Result, at_most};

/// A value is text, or JSON if it is an object or array; a repeated name makes an array.
pub(crate) fn query_fields(query: &str) -> Result<Fields<'_>> {
    let mut fields = Fields::new();
    for (count, (name, text)) in form_urlencoded::parse(query.as_bytes()).enumerate() {
        at_most(limits::CARDS, count + 1, "query parameters")?;
        let value = value_of(text).at(&name)?;
        match fields.iter_mut().find(|(known, _)| *known == name) {
            Some((_, Json::List(values))) => values.push(value),
            Some((_, first)) => *first = Json::List(vec![first.clone(), value]),
            None => fields.push((name, value)),
        }
    }
    Ok(fields)
}

/// The value of a query parameter or a flag.
pub(crate) fn value_of(text: Cow<'_, str>) -> Result<Json<'_>> {
    // A `+` arrives as a space, so `true_count=+2` needs the trim.
    let trimmed = text.trim();
    Ok(match trimmed.as_bytes() {
        b"" | b"null" => Json::Null,
        [b'{', ..] => Json::parse(trimmed.as_bytes())?.into_owned(),
        [b'[', ..] if let Ok(list) = Json::parse(trimmed.as_bytes()) => list.into_owned(),
        _ if trimmed.len() == text.len() => Json::Text(text),
        _ => Json::Text(trimmed.to_owned().into()),
    })
}
