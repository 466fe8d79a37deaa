//! The integration tests, as one binary.

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "server")]
mod playground;
mod support;
