//! The one XML scanner, and the two ways to drive it over a part.
//!
//! [`Scanner`] works on text in memory and stops where a token is cut off. [`Reader`] refills it
//! to stream any part. [`Items`] cuts a long list of like elements into chunks for two threads.
//!
//! Elements are known by their local names and their place in the tree, whatever their prefix.

#[cfg(feature = "ods")]
mod ahead;
mod input;
mod items;
#[cfg_attr(
    not(feature = "ods"),
    allow(dead_code, reason = "only ods reads events")
)]
mod reader;
mod scanner;
pub(crate) mod search;
mod skim;
mod tag;
#[cfg(test)]
pub(crate) mod tests;
mod unescape;

pub(crate) use items::{ItemParser, Items};
#[cfg(any(feature = "ods", test))]
pub(crate) use reader::Event;
pub(crate) use reader::Reader;
pub(crate) use scanner::{Scanner, Step, Stop};
pub(crate) use tag::{Tag, is_true};

use crate::error::Error;

#[cold]
fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::damaged(format!("malformed XML: {cause}"))
}
