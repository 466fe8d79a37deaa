//! The OpenAPI document. utoipa derives the schemas from the types; each route's operations come
//! from its `Route`, and each example answer from answering its example.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::metrics;
use super::reply::PROBLEM_JSON;
use super::routes::RULESET;
use super::schemas::{for_generators, reference, without_unknown_case};
use crate::api::{
    AuditRequest, ChartFormat, DistributionRequest, Engine, NamedRuleSet, PageFormat, PlanRequest,
    Rendered, Request, Route, RouteVisitor, StrategyRequest, visit_routes,
};
use crate::audit::{ReportFormat, limits::BODY_BYTES as LOG_BYTES};
use crate::output::json_value;
use crate::problem::Problem;
use crate::rules::RuleChanges;

const DESCRIPTION: &str = "Exact blackjack: score hands, settle and play rounds, advise on play, price rules and \
    audit logs.\n\nA body is read as JSON whatever its Content-Type. An unknown field is refused. Money goes in as a \
    number or a string, is read exactly from its digits, and comes out as a decimal string. Errors are RFC 9457 problems \
    with a stable `code` and a `pointer`. In a GET, rule fields stand beside `rules`, as in `?rules=european&decks=8`.";

/// The OpenAPI document, as it is served at `/openapi.json`.
pub fn openapi() -> String {
    let mut document =
        Document { engine: Engine::new(), paths: Map::new(), schemas: BTreeMap::new() };
    visit_routes(&mut document);
    document.add_ruleset();
    document.add_audit();
    document.add_probes();
    let assembled = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "pitboss",
            "version": env!("CARGO_PKG_VERSION"),
            "description": DESCRIPTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")}
        },
        "paths": document.paths,
        "components": {"schemas": for_generators(document.schemas)}
    });
    format!("{assembled:#}\n")
}

/// A type's schema and those that it uses, by name.
pub(super) fn schemas_of<T: ToSchema>() -> BTreeMap<String, Value> {
    let mut schemas = vec![(T::name().into_owned(), T::schema())];
    T::schemas(&mut schemas);
    as_json(schemas)
}

fn as_json(schemas: Vec<(String, RefOr<Schema>)>) -> BTreeMap<String, Value> {
    let mut written = BTreeMap::new();
    for (name, schema) in schemas {
        let schema = without_unknown_case(&name, json!(schema));
        written.insert(name, schema);
    }
    written
}

pub(super) struct Document {
    pub engine: Engine,
    pub paths: Map<String, Value>,
    schemas: BTreeMap<String, Value>,
}

impl Document {
    /// Adds a type's schema and those that it uses, and returns a reference to it.
    pub(super) fn schema<T: ToSchema>(&mut self) -> Value {
        self.schemas.extend(schemas_of::<T>());
        reference(&T::name())
    }

    /// The responses of an operation: `content` for success, and a problem for each status.
    pub(super) fn responses(&mut self, content: Value, statuses: &[u16]) -> Value {
        let mut responses = json!({"200": {"description": "The answer.", "content": content}});
        for status in statuses {
            let description = match status {
                400 => "The request is not JSON.",
                404 => "There is no such thing.",
                408 => "The request did not arrive in time.",
                413 => "The request is past a limit.",
                415 => "The body is compressed with something other than gzip.",
                422 => "The request cannot be answered as it stands.",
                _ => {
                    "The service is too busy, or is shutting down. Try again after `Retry-After` seconds."
                }
            };
            responses[status.to_string()] = json!({"description": description, "content": {PROBLEM_JSON: {"schema": self.schema::<Problem>()}}});
        }
        responses
    }

    /// JSON content of this type, with an example.
    pub(super) fn content<T: ToSchema + serde::Serialize>(&mut self, example: &T) -> Value {
        json_content(self.schema::<T>(), abridged(json_value(example)))
    }

    /// A query parameter for each field of a type, and for each rule if it has `rules`.
    pub(super) fn parameters<T: ToSchema>(&mut self, example: &Value) -> Vec<Value> {
        self.schema::<T>();
        self.parameters_of(&T::name(), example)
    }

    fn parameters_of(&mut self, schema_name: &str, example: &Value) -> Vec<Value> {
        self.schema::<RuleChanges>();
        let own = &self.schemas[schema_name];
        let fields = |schema: &Value| schema["properties"].as_object().cloned().unwrap_or_default();
        let rules = fields(&self.schemas["RuleChanges"])
            .into_iter()
            .filter(|(name, _)| name != "base" && fields(own).contains_key("rules"));
        let parameter = |(name, field): (String, Value)| {
            let required =
                own["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            let mut parameter = json!({"name": name, "in": "query", "required": required, "schema": self.query_schema(&field)});
            let described = [&field, &field["oneOf"][0], &field["oneOf"][1]]
                .into_iter()
                .find_map(|schema| schema.get("description"));
            for (key, value) in [("description", described), ("example", example.get(&name))] {
                if let Some(value) = value {
                    parameter[key] = value.clone();
                }
            }
            parameter
        };
        fields(own).into_iter().chain(rules).map(parameter).collect()
    }

    /// A field's schema in a query, where anything but a plain scalar is written as text.
    fn query_schema(&self, field: &Value) -> Value {
        let options = field["oneOf"].as_array().into_iter().flatten();
        let reference = options.chain([field]).find_map(|schema| schema["$ref"].as_str());
        let named = reference.and_then(|reference| self.schemas.get(reference.rsplit('/').next()?));
        match (reference, named) {
            (Some(reference), Some(named)) if named.get("enum").is_some() => {
                json!({"$ref": reference})
            }
            _ => {
                let kind = field["type"].as_str().or(field["type"][0].as_str());
                json!({"type": kind.filter(|kind| ["boolean", "integer", "number"].contains(kind)).unwrap_or("string")})
            }
        }
    }

    fn add_ruleset(&mut self) {
        let content =
            self.content::<NamedRuleSet>(&self.engine.ruleset("european").expect("it is built in"));
        let operation = json!({
            "operationId": "get_ruleset",
            "tags": ["pitboss"],
            "summary": "One named rule set",
            "parameters": [{"name": "name", "in": "path", "required": true, "schema": {"type": "string"}, "example": "european"}],
            "responses": self.responses(content, &[404, 422])
        });
        self.paths.insert(RULESET.to_owned(), json!({"get": operation}));
    }

    fn add_audit(&mut self) {
        const LOG: &str = "id,bet,player,dealer,net\nr1,10,A K,9 9,12\nr2,10,8 10|8 3 9,10 7,20\n";
        let report = AuditRequest::read_query("rules=american")
            .and_then(|request| request.audit(&self.engine, LOG.as_bytes()));
        let mut content = self.content(&report.expect("the example is a good log"));
        for format in ReportFormat::ALL.into_iter().filter(|&format| format != ReportFormat::Json) {
            content[format.media_type()] = json!({"schema": {"type": "string"}});
        }
        let example = serde_json::from_str(AuditRequest::EXAMPLE).expect("the example is JSON");
        let description = format!(
            "The body is the log itself, up to {} MiB, whatever its Content-Type: NDJSON, a JSON \
             array, CSV or TSV, plain or gzipped, or an .xlsx workbook. A round that cannot be read \
             is a finding; a log with no header or no rounds is refused.",
            LOG_BYTES >> 20
        );
        let operation = json!({
            "operationId": AuditRequest::NAME,
            "tags": ["pitboss"],
            "summary": AuditRequest::SUMMARY,
            "description": description,
            "parameters": self.parameters::<AuditRequest>(&example),
            "requestBody": {"required": true, "content": {
                "application/octet-stream": {
                    "schema": {"type": "string", "format": "binary"},
                    "example": LOG
                }
            }},
            "responses": self.responses(content, &[400, 408, 413, 422, 503])
        });
        let preview = AuditRequest::default().preview(&self.engine, LOG.as_bytes());
        let content = self.content(&preview.expect("the example is a good log"));
        let mut of_columns = operation.clone();
        of_columns["operationId"] = "audit_columns".into();
        of_columns["summary"] = "List a log's own columns, to pick a mapping from".into();
        of_columns["description"] =
            "It takes the audit's body and query, and audits nothing.".into();
        of_columns["responses"] = self.responses(content, &[400, 408, 413, 422, 503]);
        self.paths.insert(AuditRequest::PATH.to_owned(), json!({"post": operation}));
        self.paths.insert(super::audit::COLUMNS.to_owned(), json!({"post": of_columns}));
    }

    fn add_probes(&mut self) {
        let probe = json!({"type": "object", "required": ["status"], "properties": {"status": {"type": "string"}}});
        self.schemas.insert("Probe".to_owned(), probe);
        let status = |status: &str| json_content(reference("Probe"), json!({"status": status}));
        let text =
            json!({"schema": {"type": "string"}, "example": "pitboss_queue_depth 0\n# EOF\n"});
        let metrics = json!({metrics::MEDIA_TYPE: text, metrics::PLAIN_MEDIA_TYPE: text});
        let probes = [
            ("healthz", "Whether the process is alive", status("ok"), &[][..]),
            ("readyz", "Whether this replica should be sent requests", status("ready"), &[503]),
            ("metrics", "Prometheus metrics", metrics, &[]),
        ];
        for (name, summary, content, statuses) in probes {
            let responses = self.responses(content, statuses);
            let operation = json!({"operationId": name, "tags": ["operations"], "summary": summary, "responses": responses});
            self.paths.insert(format!("/{name}"), json!({"get": operation}));
        }
    }
}

/// What the document says of one route.
struct Described {
    path: &'static str,
    name: &'static str,
    summary: &'static str,
    example: &'static str,
    is_lookup: bool,
    request_schema: String,
    /// The media types that `format` can ask for.
    other_formats: Vec<&'static str>,
    content: Value,
}

impl RouteVisitor for Document {
    fn visit<R: Route + Request<Response: ToSchema>>(&mut self) {
        let answer =
            R::from_json(R::EXAMPLE.as_bytes()).and_then(|request| request.answer(&self.engine));
        let content = self.content(&answer.expect("a route's example is a good request"));
        self.schema::<R>();
        self.add_route(Described {
            path: R::PATH,
            name: R::NAME,
            summary: R::SUMMARY,
            example: R::EXAMPLE,
            is_lookup: R::IS_LOOKUP,
            request_schema: R::name().into_owned(),
            other_formats: other_formats(R::PATH),
            content,
        });
    }
}

fn other_formats(path: &str) -> Vec<&'static str> {
    let formats = ChartFormat::ALL.into_iter().filter(|&format| format != ChartFormat::Json);
    match path {
        StrategyRequest::PATH => formats.map(ChartFormat::media_type).collect(),
        DistributionRequest::PATH | PlanRequest::PATH => vec![PageFormat::HTML],
        _ => Vec::new(),
    }
}

impl Document {
    fn add_route(&mut self, mut route: Described) {
        for media_type in route.other_formats {
            route.content[media_type] = json!({"schema": {"type": "string"}});
        }
        let example: Value =
            serde_json::from_str(route.example).expect("the example was just read");
        let responses = self.responses(route.content, &[400, 408, 413, 415, 422, 503]);
        let operation = |id: String| json!({"operationId": id, "tags": ["pitboss"], "summary": route.summary, "responses": responses});
        let mut item = json!({"post": operation(route.name.to_owned())});
        let content = json_content(reference(&route.request_schema), example.clone());
        item["post"]["requestBody"] = json!({"required": true, "content": content});
        if route.is_lookup {
            item["get"] = operation(format!("get_{}", route.name));
            item["get"]["parameters"] = self.parameters_of(&route.request_schema, &example).into();
        }
        self.paths.insert(route.path.to_owned(), item);
    }
}

fn json_content(schema: Value, example: Value) -> Value {
    json!({Rendered::JSON: {"schema": schema, "example": example}})
}

/// An example with long lists cut short, and with floats rounded so that it is the same on any CPU.
fn abridged(value: Value) -> Value {
    const LONGEST_LIST: usize = 4;
    match value {
        Value::Number(number) if number.is_f64() => {
            json!(number.as_f64().map(|float| (float * 1e6).round() / 1e6 + 0.0))
        }
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            items.into_iter().take(LONGEST_LIST).map(abridged).collect()
        }
        Value::Object(fields) => {
            fields.into_iter().map(|(name, field)| (name, abridged(field))).collect()
        }
        other => other,
    }
}
