//! Has the Rust snippets of the manual's pages run as doctests.

#[doc = include_str!("../../docs/guide.md")]
mod guide {}

#[doc = include_str!("../../docs/import-rules.md")]
mod import_rules {}

#[doc = include_str!("../../docs/limits.md")]
mod limits {}

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/formats.md")]
mod formats {}

#[doc = include_str!("../../docs/migrating.md")]
mod migrating {}

#[doc = include_str!("../../docs/extras.md")]
mod extras {}

#[doc = include_str!("../../docs/display.md")]
mod display {}
