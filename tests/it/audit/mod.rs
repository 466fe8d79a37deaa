//! Auditing logs, generating cases and certifying games.
