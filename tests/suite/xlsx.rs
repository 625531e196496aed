//! Tests of xlsx.
