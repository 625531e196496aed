//! One struct and one loop, over copies of one table in every format and from every source.

use std::fs::{self, File};

use chrono::{NaiveDate, NaiveDateTime};
use rust_decimal::Decimal;
use xlsx_serde::{DeserializeRows, Workbook, XlsxRow};
use xlsx_tests::fixture;

const WORKBOOKS: [&str; 10] = [
    "table.xlsx",
    "table.xls",
    "table.xlsb",
    "table.ods",
    "table-agile.xlsx",
    "table-standard.xlsx",
    "table-rc4.xls",
    "table-cryptoapi.xls",
    "table-xor.xls",
    "table-default-password.xls",
];

/// The file from a path, from bytes and from a stream.
fn opened(name: &str) -> [Workbook; 3] {
    let (options, path) = (Workbook::options().password("secret"), fixture(name));
    let from_stream = options.open_reader(File::open(&path).unwrap());
    [
        options.open(&path),
        options.open_bytes(fs::read(&path).unwrap()),
        from_stream,
    ]
    .map(Result::unwrap)
}

#[test]
fn values_are_the_same() {
    #[derive(serde::Deserialize)]
    struct Order {
        id: u8,
        customer: String,
        code: String,
        total: Decimal,
        placed: NaiveDate,
        shipped_at: Option<NaiveDateTime>,
        paid: bool,
    }
    let spell =
        |Order {
             id,
             customer,
             code,
             total,
             placed,
             shipped_at,
             paid,
         }| { format!("{id} {customer} {code} {total} {placed} {shipped_at:?} {paid}") };
    for name in WORKBOOKS.into_iter().chain(["table.csv"]) {
        for workbook in opened(name) {
            let orders: Vec<_> = workbook
                .deserialize()
                .unwrap()
                .map(|order| spell(order.unwrap()))
                .collect();
            let expected = [
                "1 Müller & Söhne 00007 1234.5 2024-03-15 Some(2024-03-16T08:30:00) true",
                "2 東京商事 00420 19.99 2024-02-29 None false",
                "3 Café, Inc. 90210 -0.75 1999-12-31 Some(2000-01-01T23:59:59) true",
            ];
            assert_eq!(orders, expected, "{name}");
        }
    }
}

#[test]
fn extras_are_the_same() {
    #[derive(XlsxRow)]
    struct Order {
        #[xlsx(display)]
        total: String,
        #[xlsx(fill_merged)]
        region: String,
        #[xlsx(name = "Customer", comment)]
        note: Option<String>,
        #[xlsx(name = "Customer", hyperlink)]
        link: Option<String>,
    }
    let spell = |Order {
                     total,
                     region,
                     note,
                     link,
                 }| format!("{total} {region} {note:?} {link:?}");
    for name in WORKBOOKS {
        let [workbook, ..] = opened(name);
        let orders: Vec<_> = workbook
            .deserialize()
            .unwrap()
            .map(|order| spell(order.unwrap()))
            .collect();
        let expected = [
            r#"1,234.50 North Some("Pays late") None"#,
            r#"19.99 North None Some("https://example.com/customers/2")"#,
            "-0.75 South None None",
        ];
        assert_eq!(orders, expected, "{name}");
    }
}
