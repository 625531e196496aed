//! Tests of xlsb.
