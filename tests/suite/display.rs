//! Tests of display.
