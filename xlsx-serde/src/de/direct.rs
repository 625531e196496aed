//! Hands a chrono value to a field of that very type, past its visitor.
//!
//! chrono's visitors take only text. Writing a date out for them to parse again would slow every
//! typed read. This is the project's only unsafe code; the fuzz target for text dates covers it.

use std::any::TypeId;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

/// A type without lifetimes, which is therefore told from all others by its type id.
pub(super) trait LifetimeFree: Copy + 'static {}

impl LifetimeFree for NaiveDate {}
impl LifetimeFree for NaiveDateTime {}
impl LifetimeFree for NaiveTime {}

/// The value, if `U` is its type. `Any` cannot do this, since serde does not promise that `U` is
/// `'static`.
#[inline(always)]
#[expect(unsafe_code)]
pub(super) fn as_same_type<T: LifetimeFree, U>(value: T) -> Option<U> {
    if typeid::of::<U>() != TypeId::of::<T>() {
        return None;
    }
    // SAFETY: `typeid::of` gives the id of `U` with its lifetimes erased. It equals that of `T`,
    // which has no lifetimes, so `U` is `T`. `T` is `Copy`, so nothing is dropped twice.
    Some(unsafe { std::mem::transmute_copy(&value) })
}

#[test]
fn only_the_same_type_is_given() {
    assert_eq!(as_same_type(NaiveDate::MAX), Some(NaiveDate::MAX));
    assert_eq!(as_same_type(NaiveDate::MAX), None::<u32>);
    assert_eq!(as_same_type(NaiveDate::MAX), None::<&NaiveDate>);
}
