//! Containers: the bytes of a part.

#[cfg(any(feature = "xls", feature = "encryption"))]
pub(crate) mod cfb;
#[cfg(feature = "encryption")]
pub(crate) mod crypto;
#[cfg(any(feature = "xls", feature = "encryption"))]
pub(crate) mod fields;
pub(crate) mod part;
pub(crate) mod relationships;
pub(crate) mod zip;
