//! Asks a file for all that it can give, and checks what must hold of any answer.

use std::hint::black_box;

use xlsx_serde::{Error, Extra, Limit, Limits, OpenOptions, Result, Row, Sheet, Workbook};

/// More sheets, tables or names than this reach no more code.
const FEW: usize = 3;

/// Options under which no input may take long.
pub fn options() -> OpenOptions {
    let limits = Limits::upload()
        .with(Limit::InflatedBytes, 1 << 20)
        .with(Limit::RepeatedCells, 2_000)
        .with(Limit::PasswordRounds, 20);
    (Workbook::options().limits(limits).threads(false)).password("secret")
}

/// Reads every cell and every extra of a file.
pub fn read_everything(options: &OpenOptions, file: Vec<u8>) {
    let Some(workbook) = checked(options.open_bytes(file)) else {
        return;
    };
    checked(workbook.properties());
    for table in checked(workbook.tables()).iter().flatten().take(FEW) {
        checked(workbook.table(&table.name)).map(read_rows);
    }
    for name in checked(workbook.defined_names()).iter().flatten().take(FEW) {
        checked(workbook.named_range(&name.name));
    }
    for mut sheet in workbook.worksheets().take(FEW) {
        checked(sheet.hidden_columns());
        sheet = read_rows(sheet);
        // An extra that a format lacks would fail the read, and hide the others.
        for (extra, is_there) in [
            (Extra::Comments, checked(sheet.comments()).is_some()),
            (Extra::Hyperlinks, checked(sheet.hyperlinks()).is_some()),
            (Extra::FillMerged, checked(sheet.merged_ranges()).is_some()),
        ] {
            if is_there {
                sheet = sheet.with(extra);
            }
        }
        read_rows(read_rows(sheet).with(Extra::Formulas));
    }
}

fn read_rows(mut sheet: Sheet) -> Sheet {
    let (mut row, mut above) = (Row::new(), 0);
    loop {
        match checked(sheet.read_row(&mut row)) {
            Some(true) => {}
            Some(false) => return sheet,
            None => {
                assert!(sheet.read_row(&mut row).is_err(), "an error was forgotten");
                return sheet;
            }
        }
        assert!(row.number() > above, "rows are out of order");
        above = row.number();
        assert!((0.0..=1.0).contains(&sheet.progress().fraction));
        let columns = row.cells().map(|cell| cell.position().column);
        assert!(columns.is_sorted_by(|left, right| left < right));
        for cell in row.cells() {
            let column = cell.position().column;
            assert!(row.cell(column).is_some());
            black_box((cell.value().to_string(), cell.display()));
            black_box((row.formula(column), row.comments(column)));
            black_box((row.hyperlink(column), cell.is_merged_copy()));
        }
    }
}

fn checked<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(check_message).ok()
}

/// A file must not be able to steer the terminal that shows an error.
pub fn check_message(error: &Error) {
    let message = error.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
