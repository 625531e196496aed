//! Tests of extras.
