//! The examples import what their sample workbooks hold.
#![expect(dead_code, reason = "their `main` functions are not called")]

#[path = "../../examples/bank_statement.rs"]
mod bank_statement;
#[path = "../../examples/staff_list.rs"]
mod staff_list;

#[test]
fn the_bank_statement_has_its_entries_and_no_totals() {
    let entries: Vec<_> = bank_statement::import()
        .unwrap()
        .iter()
        .map(|entry| format!("{entry:?}"))
        .collect();
    let expected = [
        r#"Entry { booked: 2024-03-01, description: "Salary", amount: 2500 }"#,
        r#"Entry { booked: 2024-03-04, description: "Rent", amount: -950.10 }"#,
        r#"Entry { booked: 2024-03-15, description: "Groceries", amount: -3.3 }"#,
    ];
    assert_eq!(entries, expected);
}

#[test]
fn the_staff_list_keeps_its_zeros_and_tells_its_cities_apart() {
    let staff: Vec<_> = staff_list::import()
        .unwrap()
        .iter()
        .map(|employee| format!("{employee:?}"))
        .collect();
    let expected = [
        r#"Employee { id: "000123", team: "Sales", home: "Leeds", office: Some("York") }"#,
        r#"Employee { id: "004711", team: "Sales", home: "Bath", office: None }"#,
    ];
    assert_eq!(staff, expected);
}
