//! The playground's files.
