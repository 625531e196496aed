//! Tests of ods.
