//! What every capability has in common.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::Engine;
use crate::input::{self, Json};
use crate::output;
use crate::problem::Result;
use crate::rules::Rules;

/// A question that an [`Engine`], or a client of a server, can answer.
pub trait Request: Serialize + sealed::Sealed {
    /// The answer.
    type Response: Serialize + DeserializeOwned;

    /// The HTTP route.
    const PATH: &'static str;

    /// Answers in this process, on this thread. A new shoe or new rules can take milliseconds.
    fn answer(&self, engine: &Engine) -> Result<Self::Response>;

    /// Reads a request just as the service reads a body: any notation, exact money, and an error
    /// with a pointer for an unknown field.
    fn from_json(json: &[u8]) -> Result<Self> {
        Self::read_bytes(json)
    }
}

mod sealed {
    use super::{Json, Result, Route};

    pub trait Sealed: Sized {
        fn read_bytes(json: &[u8]) -> Result<Self>;
    }

    impl<R: Route> Sealed for R {
        fn read_bytes(json: &[u8]) -> Result<Self> {
            R::read(&Json::parse(json)?)
        }
    }
}

/// How much work a request is, which decides where a server answers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// Usually well under a millisecond, so an HTTP worker tries it. Work that can take longer
    /// must pass `parallel::checkpoint`s, and is then moved off the worker.
    Instant,
    /// A few milliseconds.
    Brief,
    /// Many solves or rounds. An HTTP worker runs it as far as its first `parallel::map` or solve,
    /// so that whatever is checked before then is refused without queueing.
    Long,
}

/// How a request is read, scheduled, written and documented.
pub(crate) trait Route: DeserializeOwned + ToSchema + Send + 'static {
    /// The OpenAPI operation's id.
    const NAME: &'static str;
    const SUMMARY: &'static str;
    /// A request, as JSON.
    const EXAMPLE: &'static str;
    /// Whether a GET can ask it too, and the answer is worth keeping.
    const IS_LOOKUP: bool = true;
    /// The memory that a server sets aside for it, if it holds much while it waits for a turn.
    const WORKING_BYTES: usize = 0;

    /// What answering takes once its tables are solved. A server learns of a missing table by
    /// itself, from `parallel::shared_solve`.
    fn cost(&self) -> Cost {
        Cost::Brief
    }

    /// Refuses what the command line may do but a shared server should not.
    fn check_service_limits(&self, _: &Engine) -> Result<()> {
        Ok(())
    }

    fn read(json: &Json<'_>) -> Result<Self> {
        input::read(json)
    }

    /// Reads a query string, in which rule fields stand beside `rules`.
    fn read_query(query: &str) -> Result<Self> {
        let mut fields = input::query_fields(query)?;
        let is_rule = |name: &str| name == "base" || Rules::FIELDS.contains(&name);
        let mut changes: Vec<_> = fields.extract_if(.., |(name, _)| is_rule(name)).collect();
        if !changes.is_empty() {
            match fields.extract_if(.., |(name, _)| name == "rules").next() {
                Some((_, Json::Object(given))) => changes.extend(given),
                Some((_, name)) => changes.push(("base".into(), name)),
                None => {}
            }
            fields.push(("rules".into(), Json::Object(changes)));
        }
        input::read_with_hints(&Json::Object(fields), Rules::FIELDS)
    }

    fn render(&self, response: &<Self as Request>::Response) -> Result<Rendered>
    where
        Self: Request,
    {
        Rendered::json(response)
    }
}

/// An answer as it is sent.
#[derive(Clone, Debug)]
pub(crate) struct Rendered {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Rendered {
    pub(crate) const JSON: &str = "application/json";

    pub(crate) fn json(response: &impl Serialize) -> Result<Self> {
        Ok(Self { media_type: Self::JSON, body: output::json_bytes(response)? })
    }
}

/// Something to do once for each route.
pub(crate) trait RouteVisitor {
    fn visit<R: Route + Request<Response: ToSchema>>(&mut self);
}
