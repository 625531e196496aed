//! Tables, names and merges, and how `cells --extras` lists them.

use rust_xlsxwriter::{Note, Table, Workbook, XlsxError};
use xlsx_tests::sheet;

use crate::xlsx;

fn report() -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet();
    let sheet = workbook.add_worksheet().set_name("Data")?;
    sheet.write_url_with_text(0, 0, "https://example.com/", "Title")?;
    sheet.insert_note(
        0,
        3,
        &Note::new("Check")
            .set_author("Audit")
            .add_author_prefix(false),
    )?;
    sheet
        .write_row(2, 1, ["Id", "Total"])?
        .write_row(3, 1, [7, 20])?;
    sheet.add_table(
        2,
        1,
        4,
        2,
        &Table::new().set_name("Orders").set_total_row(true),
    )?;
    sheet.write(4, 2, 20)?.set_column_hidden(5)?;
    workbook.define_name("Totals", "=Data!$C$3:$C$4")?;
    workbook.save_to_buffer()
}

#[test]
fn a_table_or_a_name_chooses_sheet_and_cells() {
    let file = report().unwrap();
    assert_eq!(
        xlsx("csv in --table orders", &file).quiet(),
        "Id,Total\n7,20\n"
    );
    assert_eq!(
        xlsx("csv in --named-range Totals", &file).quiet(),
        "Total\n20\n"
    );
}

#[test]
fn extras_list_comments_links_tables_and_names() {
    let lines = xlsx("cells in --extras", report().unwrap()).quiet();
    for line in [
        r#"{"sheet":"Data","cell":"D1","type":"comment","value":"Check","author":"Audit"}"#,
        r#"{"sheet":"Data","range":"A1","type":"hyperlink","value":"https://example.com/"}"#,
        r#"{"sheet":"Data","column":"F","type":"hidden_column"}"#,
        r#"{"sheet":"Data","range":"B3:C5","type":"table","name":"Orders","columns":["Id","Total"]}"#,
        r#"{"sheet":"Data","range":"C3:C4","type":"name","name":"Totals","scope":null}"#,
    ] {
        assert!(lines.lines().any(|it| it == line), "{line} in {lines}");
    }
}

#[test]
fn merged_cells_are_filled_on_request() {
    let file = sheet![["a", (), 1], [(), (), 2]].merge("A1:B2").bytes();
    assert_eq!(xlsx("csv in", &file).quiet(), "a,,1\n,,2\n");
    assert_eq!(
        xlsx("csv in --fill-merged", &file).quiet(),
        "a,a,1\na,a,2\n"
    );
}
