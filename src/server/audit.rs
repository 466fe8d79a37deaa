//! `POST /v1/audit`.

use actix_web::web::ServiceConfig;

use super::openapi::Document;

pub(super) fn configure(_config: &mut ServiceConfig) {}

pub(super) fn document(_document: &mut Document) {}
