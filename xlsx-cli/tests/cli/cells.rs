//! `xlsx cells`

use xlsx_tests::{date, formatted, raw, sheet, workbook};

use crate::xlsx;

#[test]
fn every_cell_of_every_sheet_is_a_line_of_json() {
    let uncalculated = raw("n", "<f>1+1</f>");
    let file = workbook([
        sheet![
            ["a\"", true, raw("e", "<v>#N/A</v>"), uncalculated],
            [u64::MAX, 0.1 + 0.2]
        ],
        sheet![[date(44603), formatted(0.5, "h:mm"), formatted(1.5, "[h]")]]
            .named("B")
            .hidden(),
    ]);
    assert_eq!(
        xlsx("cells in", file.bytes()).quiet(),
        r##"{"sheet":"Sheet1","cell":"A1","type":"text","value":"a\""}
{"sheet":"Sheet1","cell":"B1","type":"bool","value":true}
{"sheet":"Sheet1","cell":"C1","type":"error","value":"#N/A"}
{"sheet":"Sheet1","cell":"A2","type":"number","value":18446744073709551615}
{"sheet":"Sheet1","cell":"B2","type":"number","value":0.30000000000000004}
{"sheet":"B","cell":"A1","type":"date","value":"2022-02-11","serial":44603}
{"sheet":"B","cell":"B1","type":"time","value":"12:00:00","serial":0.5}
{"sheet":"B","cell":"C1","type":"duration","value":"PT36H","serial":1.5}
"##
    );
}

#[test]
fn extras_add_formats_formulas_and_merges() {
    let file = sheet![[formatted(raw("n", "<f>1/4</f><v>0.25</v>"), "0%")]].merge("A1:B2");
    assert_eq!(
        xlsx("cells in --extras", file.hide_row(1).bytes()).quiet(),
        r#"{"sheet":"Sheet1","cell":"A1","type":"number","value":0.25,"format":"0%","display":"25%","formula":"1/4","hidden_row":true}
{"sheet":"Sheet1","range":"A1:B2","type":"merge"}
{"type":"properties","application":null,"author":null,"created":null,"modified":null}
"#
    );
}

#[test]
fn excels_false_leap_day_is_a_date_but_a_negative_serial_is_not() {
    assert_eq!(
        xlsx("cells in", sheet![[date(60), date(60.5), date(-1)]].bytes()).quiet(),
        r#"{"sheet":"Sheet1","cell":"A1","type":"date","value":"1900-02-29","serial":60}
{"sheet":"Sheet1","cell":"B1","type":"date","value":"1900-02-29T12:00:00","serial":60.5}
{"sheet":"Sheet1","cell":"C1","type":"number","value":-1}
"#
    );
}
