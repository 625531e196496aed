//! Tests of xls.
