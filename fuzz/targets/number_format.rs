//! A number format's code, and the values that it shows. The input ends with a number.

#![no_main]

use std::hint::black_box;

use xlsx_serde::{DateSystem, Number, NumberFormat, Value};

const EDGES: [f64; 7] = [
    0.0,
    -0.5,
    59.999_999_9,
    2_958_465.999_999_9,
    1e15,
    f64::MIN,
    5e-324,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((code, bits)) = input.split_last_chunk::<8>() else {
        return;
    };
    let format = NumberFormat::new(&String::from_utf8_lossy(code));
    let whole = i64::from_le_bytes(*bits);
    let floats = [
        f64::from_le_bytes(*bits),
        f64::from(whole as i32) / 1000.0,
        EDGES[whole as usize % EDGES.len()],
    ];
    let numbers = floats.into_iter().filter_map(Number::from_f64);
    let moment = chrono::DateTime::from_timestamp_millis(whole >> 11).unwrap_or_default();
    let others = [
        Value::Number(whole.into()),
        Value::Text("text"),
        Value::DateTime(moment.naive_utc()),
        Value::Time(moment.time()),
        Value::Duration(chrono::TimeDelta::milliseconds(whole.max(-i64::MAX))),
    ];
    let system = [DateSystem::From1900, DateSystem::From1904][code.len() % 2];
    for value in numbers.map(Value::Number).chain(others) {
        black_box(format.display(value, system));
    }
});
