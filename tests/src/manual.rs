//! Has the Rust snippets of the manual's pages run as doctests.

#[doc = include_str!("../../docs/guide.md")]
mod guide {}

#[doc = include_str!("../../docs/import-rules.md")]
mod import_rules {}

#[doc = include_str!("../../docs/limits.md")]
mod limits {}
