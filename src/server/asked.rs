//! Routes and requests with their types erased, so that the server's code is compiled once rather
//! than once for each route.

use super::reply::Reply;
use crate::api::{Cost, Engine, Request, Route};
use crate::output::json_bytes;
use crate::problem::Result;

/// How one route reads its requests.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub path: &'static str,
    pub json: fn(&[u8]) -> Result<Box<dyn Asked>>,
    pub query: fn(&str) -> Result<Box<dyn Asked>>,
}

impl Reader {
    pub(super) fn of<R: Route + Request>() -> Self {
        Self {
            path: R::PATH,
            json: |json| Ok(Box::new(R::from_json(json)?)),
            query: |query| Ok(Box::new(R::read_query(query)?)),
        }
    }
}

/// A request that has been read.
pub(super) trait Asked: Send {
    /// What it costs, unless it is past a shared server's limits.
    fn admitted_cost(&self, engine: &Engine) -> Result<Cost>;

    /// Its route, and the request as it was understood, if its answer is worth keeping.
    fn key(&self) -> Option<(&'static str, Vec<u8>)>;

    fn working_bytes(&self) -> usize;

    fn reply(&self, engine: &Engine) -> Result<Reply>;
}

impl<R: Route + Request> Asked for R {
    fn admitted_cost(&self, engine: &Engine) -> Result<Cost> {
        self.check_service_limits(engine).map(|()| self.cost())
    }

    fn key(&self) -> Option<(&'static str, Vec<u8>)> {
        R::IS_LOOKUP.then(|| Some((R::PATH, json_bytes(self).ok()?)))?
    }

    fn working_bytes(&self) -> usize {
        R::WORKING_BYTES
    }

    fn reply(&self, engine: &Engine) -> Result<Reply> {
        self.render(&self.answer(engine)?).map(Reply::from)
    }
}
