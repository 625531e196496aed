//! Each limit is enforced, in each format that it bears on, and its error says how to raise it.

use xlsx_serde::{ErrorKind, Limit, Limits, Workbook};

use super::{count_cells, count_with_extras, fixture_bytes};

const ZIPS: [&str; 4] = ["table.xlsx", "table.xlsb", "table.ods", "table-agile.xlsx"];
const WORKBOOKS: [&str; 4] = ["table.xlsx", "table.xlsb", "table.ods", "table.xls"];
const ALL: [&str; 5] = [
    "table.xlsx",
    "table.xlsb",
    "table.ods",
    "table.xls",
    "table.csv",
];

#[test]
fn each_limit_refuses_with_its_name() {
    for (limit, most, counted, fixtures) in [
        (
            Limit::InflatedBytes,
            2000,
            "bytes of unzipped data",
            &ZIPS[..],
        ),
        (Limit::CellBytes, 10, "bytes in one cell or token", &ALL),
        (Limit::RowBytes, 50, "bytes in one row", &ALL),
        (
            Limit::SharedStringBytes,
            50,
            "bytes of shared strings",
            &["table.xlsb", "table.xls"],
        ),
        (
            Limit::UnspilledStringBytes,
            50,
            "bytes of shared strings that may not go to disk",
            &["table-rc4.xls"],
        ),
        (
            Limit::MetadataPartBytes,
            100,
            "bytes in one metadata part",
            &ZIPS,
        ),
        (
            Limit::SmallPartBytes,
            100,
            "bytes in a part that is read whole",
            &["table.xls", "table-agile.xlsx"],
        ),
        (
            Limit::ListBytes,
            50,
            "bytes of names, formats, merges, comments or links",
            &WORKBOOKS,
        ),
        (Limit::Styles, 2, "styles or number formats", &WORKBOOKS),
        (Limit::Entries, 2, "entries in the container", &WORKBOOKS),
        (Limit::XmlDepth, 1, "levels of nested XML", &ZIPS),
        (Limit::Columns, 7, "columns", &ALL),
        (
            Limit::PasswordRounds,
            49_999,
            "rounds of password hashing",
            &["table-agile.xlsx", "table-standard.xlsx"],
        ),
        (
            Limit::RepeatedCells,
            1,
            "cells made by repetition",
            &WORKBOOKS,
        ),
    ] {
        let options = Workbook::options()
            .password("secret")
            .limits(Limits::default().with(limit, most));
        let ending = format!(
            "more than {most} {counted}; if the file is trusted, raise Limit::{limit:?} with Limits::with"
        );
        for name in fixtures {
            let error = count_with_extras(&options, fixture_bytes(name))
                .expect_err(&format!("{name}: {limit:?}"));
            assert_eq!(
                error.kind(),
                ErrorKind::LimitExceeded(limit),
                "{name}: {error}"
            );
            assert!(error.to_string().ends_with(&ending), "{name}: {error}");
        }
    }
}

#[test]
fn stream_past_its_limit_is_refused_with_its_name() {
    let options = Workbook::options().limits(Limits::default().with(Limit::StreamBytes, 2));
    assert_eq!(
        options.open_reader(&b"a,b"[..]).unwrap_err().to_string(),
        "more than 2 bytes in the stream; if the file is trusted, raise Limit::StreamBytes with Limits::with"
    );
}

#[test]
fn usual_files_pass_the_limits_for_uploads() {
    let options = Workbook::options()
        .password("secret")
        .limits(Limits::upload());
    for name in WORKBOOKS.into_iter().chain(["table-agile.xlsx"]) {
        let book = options.open_bytes(fixture_bytes(name)).unwrap();
        assert_eq!(
            count_cells(book.first_sheet().unwrap()).unwrap(),
            30,
            "{name}"
        );
    }
}

#[test]
fn limits_can_be_lifted_altogether() {
    use Limit::*;
    let all = [
        InflatedBytes,
        StreamBytes,
        CellBytes,
        RowBytes,
        SharedStringBytes,
        UnspilledStringBytes,
        MetadataPartBytes,
        SmallPartBytes,
        ListBytes,
        Styles,
        Entries,
        XmlDepth,
        Columns,
        PasswordRounds,
        RepeatedCells,
    ];
    let limits = all.into_iter().fold(Limits::default(), |limits, limit| {
        limits.with(limit, u64::MAX)
    });
    for name in WORKBOOKS {
        let count = count_with_extras(&Workbook::options().limits(limits), fixture_bytes(name));
        assert_eq!(count.unwrap(), 31, "{name}");
    }
}
