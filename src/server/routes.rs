//! The JSON routes and the probes.

use std::sync::atomic::Ordering;

use actix_web::http::Method;
use actix_web::http::header::{ALLOW, CACHE_CONTROL, HeaderValue};
use actix_web::web::{self, Data, Payload, ServiceConfig};
use actix_web::{
    FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder, ResponseError,
};

use super::State;
use super::recent::Recent;
use super::reply::Reply;
use crate::api::{Rendered, Request, Route, RouteVisitor, RuleSetsRequest, visit_routes};
use crate::limits;
use crate::problem::{Code, Problem, Result, quoted};

pub(super) const RULESET: &str = "/v1/rulesets/{name}";

pub(super) fn configure(config: &mut ServiceConfig) {
    config.service(gettable("/healthz", health));
    visit_routes(config);
    config
        .service(gettable(RULESET, ruleset))
        .service(gettable("/readyz", readiness))
        .service(gettable("/metrics", metrics));
}

/// A resource that names its methods to a request with any other.
pub(super) fn resource(path: &str, methods: &'static str) -> Resource {
    web::resource(path).default_service(web::to(move |request: HttpRequest| async move {
        let detail =
            format!("{} is not taken here; use {methods}", quoted(request.method().as_str()));
        let mut response = Code::MethodNotAllowed.because(detail).error_response();
        response.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
        response
    }))
}

/// A resource for GET and HEAD alone.
pub(super) fn gettable<H, A>(path: &str, handler: H) -> Resource
where
    H: Handler<A, Output: Responder + 'static>,
    A: FromRequest + 'static,
{
    resource(path, "GET, HEAD").get(handler.clone()).head(handler)
}

impl RouteVisitor for ServiceConfig {
    fn visit<R: Route + Request>(&mut self) {
        self.service(match R::IS_LOOKUP {
            true => resource(R::PATH, "GET, HEAD, POST")
                .get(look_up::<R>)
                .post(post::<R>)
                .route(web::method(Method::HEAD).to(look_up::<R>)),
            false => resource(R::PATH, "POST").post(post::<R>),
        });
    }
}

async fn look_up<R: Route + Request>(
    state: Data<State>,
    recent: Data<Recent>,
    http: HttpRequest,
) -> Result<HttpResponse> {
    let target = http.uri().path_and_query().map_or("", |target| target.as_str());
    if let Some(reply) = recent.get(target) {
        return Ok(reply.respond_to(&http));
    }
    let answer = async {
        let request = R::read_query(http.query_string())?;
        let Some(reply) = state.answer_if_quick(&request)? else {
            return state.answer_in_turn(request, ()).await;
        };
        recent.keep(target, &reply);
        Ok(reply)
    };
    let reply = answer.await.map_err(|problem| point_into_query(problem, http.query_string()))?;
    Ok(reply.respond_to(&http))
}

/// A rule field stands beside `rules` in a query, not inside it.
pub(super) fn point_into_query(problem: Problem, query: &str) -> Problem {
    let Some(inner) = problem.pointer().strip_prefix("/rules/").map(str::to_owned) else {
        return problem;
    };
    let is_given = form_urlencoded::parse(query.as_bytes())
        .any(|(name, _)| inner.split('/').next() == Some(&name));
    problem.with_pointer(if is_given { format!("/{inner}") } else { "/rules".to_owned() })
}

async fn post<R: Route + Request>(
    state: Data<State>,
    http: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    let body = state.bodies.read(&http, payload, limits::BODY_BYTES).await?;
    if let Some((name, _)) = form_urlencoded::parse(http.query_string().as_bytes()).next() {
        let detail = format!(
            "a POST takes its fields in the body, so {} in the URL would be ignored",
            quoted(&name)
        );
        return Err(Code::InvalidField.because(detail).at(name));
    }
    let request = R::from_json(&body.bytes)?;
    Ok(state.answer(request, body.share).await?.respond_to(&http))
}

async fn ruleset(state: Data<State>, http: HttpRequest) -> Result<HttpResponse> {
    RuleSetsRequest::read_query(http.query_string())?;
    let found = state.engine.ruleset(http.match_info().query("name"));
    let named = found.map_err(|problem| problem.with_status(404))?;
    Ok(Reply::from(Rendered::json(&named)?).respond_to(&http))
}

fn probe(body: &'static str) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(Rendered::JSON)
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(body)
}

async fn health() -> HttpResponse {
    probe(r#"{"status":"ok"}"#)
}

async fn readiness(state: Data<State>) -> Result<HttpResponse> {
    if state.draining.load(Ordering::Relaxed) {
        return Err(Code::Overloaded.because("this replica is shutting down"));
    }
    Ok(probe(r#"{"status":"ready"}"#))
}

async fn metrics(state: Data<State>) -> HttpResponse {
    let text = state.metrics.text(&state.engine, state.answers.bytes().await);
    HttpResponse::Ok()
        .content_type(super::metrics::MEDIA_TYPE)
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(text)
}

pub(super) async fn not_found(http: HttpRequest) -> Result<HttpResponse> {
    Err(Code::NotFound
        .because(format!("there is no route {}; /docs lists them all", quoted(http.path()))))
}
