//! The OpenAPI document and Swagger UI.

use actix_web::http::header::LOCATION;
use actix_web::web::ServiceConfig;
use actix_web::{HttpRequest, HttpResponse};
use utoipa_swagger_ui::Config;

use super::reply::Reply;
use super::routes::{gettable, not_found};
use crate::api::Rendered;
use crate::problem::Result;

/// Generating it answers every example, so the service sends the copy that CI keeps current.
const OPENAPI: Reply =
    Reply::built_in(Rendered::JSON, include_bytes!("../../openapi/openapi.json"));

pub(super) fn configure(config: &mut ServiceConfig) {
    config
        .service(gettable(
            "/openapi.json",
            |http: HttpRequest| async move { OPENAPI.respond_to(&http) },
        ))
        .service(gettable("/docs", || async {
            HttpResponse::Found().insert_header((LOCATION, "docs/")).finish()
        }))
        .service(gettable("/docs/{file:.*}", swagger_ui));
}

async fn swagger_ui(http: HttpRequest) -> Result<HttpResponse> {
    // The default validator badge would call an outside host.
    let config = Config::from("../openapi.json").validator_url("none").use_base_layout();
    match utoipa_swagger_ui::serve(http.match_info().query("file"), config.into()) {
        Ok(Some(file)) => {
            Ok(HttpResponse::Ok().content_type(file.content_type).body(file.bytes.into_owned()))
        }
        _ => not_found(http).await,
    }
}
