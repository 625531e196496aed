//! The `XlsxRow` derive. Use it through `xlsx-serde`.
