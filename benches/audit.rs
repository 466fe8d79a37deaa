//! How fast logs are audited.

fn main() {}
