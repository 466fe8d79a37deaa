//! serde's complaints, put in words for people who have never seen the Rust types.

use std::fmt::Display;

use serde::de::{Error, Expected, Unexpected};

use super::Json;
use crate::problem::{Code, Problem, quoted, unknown_name};

impl Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::provisional(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "an array".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Str(text) => quoted(text),
            Unexpected::Float(_) | Unexpected::Signed(_) | Unexpected::Unsigned(_) => {
                "a number".to_owned()
            }
            other => other.to_string(),
        };
        Self::provisional(format!("expected {expected}, found {found}"))
    }

    fn unknown_variant(given: &str, known: &'static [&'static str]) -> Self {
        Self::provisional(unknown_name("value", given, known))
    }

    fn unknown_field(given: &str, known: &'static [&'static str]) -> Self {
        Code::InvalidField.because(unknown_name("field", given, known))
    }

    fn missing_field(name: &'static str) -> Self {
        Code::InvalidField.because(format!("`{name}` is required")).at(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Code::InvalidField.because(format!("`{name}` is given twice")).at(name)
    }
}

pub(super) fn mismatch(expected: &str, found: &Json<'_>) -> Problem {
    let found = match found {
        Json::Null => "null".to_owned(),
        Json::Bool(flag) => flag.to_string(),
        Json::Number(text) | Json::Text(text) => quoted(text),
        Json::List(_) => "an array".to_owned(),
        Json::Object(_) => "an object".to_owned(),
    };
    Problem::provisional(format!("expected {expected}, found {found}"))
}
