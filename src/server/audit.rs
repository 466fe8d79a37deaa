//! `POST /v1/audit`: the body is the log, and the query says how to read it and report on it.

use std::collections::BTreeMap;

use actix_web::web::{Data, Payload, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::State;
use super::openapi::Document;
use super::reply::Reply;
use super::routes::{point_into_query, resource};
use crate::api::{Engine, Route};
use crate::audit::{
    Audit, Basis, Bounds, DecimalMark, Field, Mapping, Report, ReportFormat, limits,
};
use crate::cards::CardNumbers;
use crate::money::{Money, MoneyInput};
use crate::problem::{At, Result};
use crate::rules::RulesSpec;

const PATH: &str = "/v1/audit";
const EXAMPLE_LOG: &str = "id,bet,player,dealer,net\nr1,10,A K,9 9,12\nr2,10,8 10|8 3 9,10 7,20\n";

/// How to audit a log.
#[derive(Debug, Deserialize, ToSchema)]
struct AuditQuery {
    /// The rules to hold the game to. Left out, each round's own `rules` are used, or `classic`.
    #[serde(default)]
    rules: RulesSpec,
    /// How to write the report.
    #[serde(default)]
    format: ReportFormat,
    /// A JSON object that gives the header or JSON path of each field that is not recognised,
    /// such as `{"bet": "Einsatz", "player": "hands[*].cards"}`.
    #[schema(value_type = Option<String>)]
    #[serde(default)]
    columns: BTreeMap<Field, String>,
    /// Whether a column such as `win` or `payout` includes the stake.
    amounts: Option<Basis>,
    /// Whether the log's amounts are in hundredths.
    #[serde(default)]
    cents: bool,
    /// The bet, for a log that has none.
    #[schema(value_type = Option<MoneyInput>)]
    stake: Option<Money>,
    /// What a card written as a number means.
    #[serde(default)]
    card_numbers: CardNumbers,
    /// The log's decimal mark, where an amount such as `1,250` leaves it in doubt.
    decimal: Option<DecimalMark>,
    /// The sheet of a workbook that holds several logs.
    sheet: Option<String>,
}

impl Route for AuditQuery {
    const NAME: &'static str = "audit";
    const SUMMARY: &'static str = "Check that a game's log was played and paid by the rules";
    const EXAMPLE: &'static str = r#"{"rules": "american"}"#;
    const IS_LOOKUP: bool = false;
}

impl AuditQuery {
    fn audit(self, log: &[u8], engine: &Engine) -> Result<Report> {
        let Self { rules, format: _, columns, amounts, cents, stake, card_numbers, decimal, sheet } =
            self;
        stake.map(Money::as_stake).transpose().at("stake")?;
        let audit = Audit {
            rules: (!rules.is_left_out()).then(|| engine.rules(&rules)).transpose()?,
            catalog: engine.catalog(),
            mapping: &Mapping { columns, amounts, cents, stake, card_numbers, decimal, sheet },
            bounds: Bounds::SHARED,
            theory: &|rules| engine.full_table(rules).ok(),
        };
        audit.run(log)
    }
}

pub(super) fn configure(config: &mut ServiceConfig) {
    config.service(resource(PATH, "POST").post(audit));
}

async fn audit(state: Data<State>, http: HttpRequest, payload: Payload) -> Result<HttpResponse> {
    let body = state.bodies.read(&http, payload, limits::BODY_BYTES).await?;
    let in_query = |problem| point_into_query(problem, http.query_string());
    let query = AuditQuery::read_query(http.query_string()).map_err(in_query)?;
    let shared = state.clone();
    let job = move || {
        let (_share, format) = (body.share, query.format);
        let report = query.audit(&body.bytes, &shared.engine)?;
        Ok(Reply { media_type: format.media_type(), body: report.write(format).into() })
    };
    Ok(state.queue.run(job).await.map_err(in_query)?.respond_to(&http))
}

pub(super) fn document(document: &mut Document) {
    let report = AuditQuery::read_query("rules=american")
        .and_then(|query| query.audit(EXAMPLE_LOG.as_bytes(), &document.engine));
    let mut content = document.content(&report.expect("the example is a good log"));
    for format in ReportFormat::ALL.into_iter().filter(|&format| format != ReportFormat::Json) {
        content[format.media_type()] = json!({"schema": {"type": "string"}});
    }
    let example = serde_json::from_str(AuditQuery::EXAMPLE).expect("the example is JSON");
    let description = format!(
        "The body is the log itself, up to {} MiB, whatever its Content-Type: NDJSON, a JSON \
         array, CSV or TSV, plain or gzipped, or an .xlsx workbook. A round that cannot be read \
         is a finding; a log with no header or no rounds is refused.",
        limits::BODY_BYTES >> 20
    );
    let operation = json!({
        "operationId": AuditQuery::NAME,
        "tags": ["pitboss"],
        "summary": AuditQuery::SUMMARY,
        "description": description,
        "parameters": document.parameters::<AuditQuery>(&example),
        "requestBody": {"required": true, "content": {
            "application/octet-stream": {
                "schema": {"type": "string", "format": "binary"},
                "example": EXAMPLE_LOG
            }
        }},
        "responses": document.responses(content, &[400, 408, 413, 422, 503])
    });
    document.paths.insert(PATH.to_owned(), json!({"post": operation}));
}
