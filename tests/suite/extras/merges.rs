//! Merged ranges, and filling them.

use proptest::prelude::*;
use xlsx_serde::{ErrorKind, Extra, Limit, Position, Range, Row, Sheet};
use xlsx_tests::{MAIN_NAMESPACE, Package, cells_of, date, open, sheet, workbook};

use super::{SHEET_PART, cells_in, found, limited, package, sheet_of, small_range};

const MERGE: &str = r#"<mergeCells><mergeCell ref="A1:B2"/></mergeCells>"#;
const DECOY: &str = r#"</sheetData><mergeCells><mergeCell ref="X1:Y1"/></mergeCells>"#;

fn merges(package: &Package) -> String {
    format!("{:?}", sheet_of(package).merged_ranges().unwrap())
}

/// The cells as `A1 value`, with a `*` on copies.
fn filled(sheet: Sheet) -> Vec<String> {
    let describe = |row: &Row, column| {
        let cell = row.cell(column)?;
        let mark = if cell.is_merged_copy() { "*" } else { "" };
        Some(format!("{}{mark}", cell.value()))
    };
    found(sheet.with(Extra::FillMerged), describe).unwrap()
}

#[test]
fn only_the_true_end_of_the_rows_ends_the_search() {
    for inside in [
        format!("<!-- {DECOY} -->"),
        format!("<?note {DECOY}?>"),
        format!("<row><c t='str'><v><![CDATA[{DECOY}]]></v></c></row>"),
        "<row><sheetData a='/>'><sheetData/></sheetData\n></row>".into(),
        "<sheetDataX>sheetData></sheetDataX>".into(),
    ] {
        let file = package(&format!("<sheetData>{inside}</sheetData >{MERGE}"));
        assert_eq!(merges(&file), "[A1:B2]", "{inside}");
    }
    assert_eq!(merges(&package(&format!("<sheetData/>{MERGE}"))), "[A1:B2]");
}

#[test]
fn merges_are_found_under_a_prefix() {
    let xml = format!(
        "<x:worksheet xmlns:x='{MAIN_NAMESPACE}'><x:sheetData><x:row/></x:sheetData>\
         <x:mergeCells><x:mergeCell ref='$C$3:a1'/></x:mergeCells></x:worksheet>"
    );
    assert_eq!(merges(&package("").part(SHEET_PART, xml)), "[A1:C3]");
}

#[test]
fn merges_of_whole_rows_and_columns_end_with_the_grid() {
    let file = workbook([sheet![["x"]].merge("1:2").merge("C:D")]);
    assert_eq!(merges(&file), "[A1:XFD2, C1:D1048576]");
}

#[test]
fn markup_is_found_wherever_a_block_ends() {
    const BLOCK_LEN: usize = 256 << 10;
    let ending = format!("é<!--{DECOY}--></sheetData>{MERGE}</worksheet>");
    let start = "<worksheet><sheetData>";
    for cut in 0..ending.len() {
        let padding = " ".repeat(2 * BLOCK_LEN - start.len() - cut);
        let file = package("").part(SHEET_PART, format!("{start}{padding}{ending}"));
        assert_eq!(merges(&file), "[A1:B2]", "{cut}");
    }
}

#[test]
fn rows_that_never_end_are_an_error() {
    let file = package("").part(SHEET_PART, "<worksheet><sheetData><row/>");
    assert_eq!(
        sheet_of(&file).merged_ranges().unwrap_err().to_string(),
        "xl/worksheets/sheet1.xml: the XML ends in the middle; the part is cut short"
    );
}

#[test]
fn hidden_columns_are_listed_once_each_and_end_with_the_grid() {
    let file = package(
        r#"<cols><col min="16383" max="4000000000" hidden="1"/><col min="2" max="3" hidden="true"/>
        <col min="3" max="4" hidden="1"/><col min="6" max="6" hidden="0"/></cols><sheetData/>"#,
    );
    assert_eq!(
        sheet_of(&file).hidden_columns().unwrap(),
        [1, 2, 3, 16382, 16383]
    );
}

#[test]
fn copies_keep_the_type_and_replace_hidden_values() {
    let file = workbook([sheet![[date(45366), 7, "x"], ["hidden", (), 1]].merge("A1:B2")]);
    assert_eq!(
        filled(sheet_of(&file)),
        [
            "A1 2024-03-15",
            "B1 2024-03-15*",
            "C1 x",
            "A2 2024-03-15*",
            "B2 2024-03-15*",
            "C2 1"
        ]
    );
}

#[test]
fn rows_that_the_file_does_not_list_are_filled() {
    let file = package(
        r#"<sheetData><row><c t="s"><v>0</v></c></row><row r="3"><c r="B3"><v>5</v></c></row></sheetData>
        <mergeCells><mergeCell ref="A1:A4"/></mergeCells>"#,
    );
    assert_eq!(
        filled(sheet_of(&file.strings("<si><t>North</t></si>"))),
        ["A1 North", "A2 North*", "A3 North*", "B3 5", "A4 North*"]
    );
}

#[test]
fn a_plain_read_fills_nothing() {
    let file = workbook([sheet![[1], [(), 2]].merge("A1:B2")]);
    assert_eq!(cells_of(sheet_of(&file)).unwrap().len(), 2);
}

#[test]
fn a_merge_over_the_whole_grid_is_refused_at_once() {
    let file = workbook([sheet![["x"]].merge("A1:XFD1048576")]);
    let mut sheet = sheet_of(&file).with(Extra::FillMerged);
    assert_eq!(
        sheet.read_row(&mut Row::new()).unwrap_err().to_string(),
        "Sheet1: the merged range A1:XFD1048576: more than 50000000 cells made by repetition; \
         if the file is trusted, raise Limit::RepeatedCells with Limits::with"
    );
}

#[test]
fn a_merge_over_the_whole_grid_costs_only_what_is_read() {
    let file = workbook([sheet![["x"]].merge("A1:XFD1048576")]);
    let corner = sheet_of(&file).within("B1048575:B".parse().unwrap());
    assert_eq!(filled(corner), ["B1048575 x*", "B1048576 x*"]);
    let blank = workbook([sheet![[(), "hidden"]].merge("A1:XFD1048576")]);
    assert_eq!(filled(sheet_of(&blank)), [""; 0]);
}

#[test]
fn merges_and_their_text_are_held_to_the_limits() {
    let text = "x".repeat(640);
    let file = workbook([sheet![[&*text], [], [&*text]].merge("A1:A9").merge("B1:B2")]);
    for (limit, most) in [(Limit::RepeatedCells, 98), (Limit::RowBytes, 1000)] {
        let error = cells_of(limited(&file, limit, most).with(Extra::FillMerged)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(limit));
    }
}

/// Cells from A1 to H8 that each hold their address, and what filling should make of them.
fn model(held: &[bool], merges: &[Range], window: Range) -> (Package, Vec<String>) {
    let holds = |cell: Position| held[(cell.row * 8 + cell.column) as usize];
    let rows: String = (cells_in("A1:H8".parse().unwrap()).filter(|&cell| holds(cell)))
        .map(|cell| {
            format!(
                "<row r='{}'><c r='{cell}' t='str'><v>{cell}</v></c></row>",
                cell.row + 1
            )
        })
        .collect();
    let listed: String = (merges
        .iter()
        .map(|merge| format!("<mergeCell ref='{merge}'/>")))
    .collect();
    let mut kept = merges.to_vec();
    kept.retain(|merge| merge.first() != merge.last());
    kept.sort_by_key(|merge| (merge.first(), std::cmp::Reverse(merge.last())));
    let mut owners = std::collections::HashMap::new();
    for merge in kept {
        if cells_in(merge).all(|cell| !owners.contains_key(&cell)) {
            owners.extend(cells_in(merge).map(|cell| (cell, merge.first())));
        }
    }
    let expected = cells_in(window).filter_map(|cell| {
        let owner = owners.get(&cell).copied().unwrap_or(cell);
        holds(owner).then(|| format!("{cell} {owner}{}", if owner == cell { "" } else { "*" }))
    });
    let content = format!("<sheetData>{rows}</sheetData><mergeCells>{listed}</mergeCells>");
    (package(&content), expected.collect())
}

proptest! {
    #[test]
    fn any_merges_fill_any_range_and_the_earlier_of_two_that_overlap_wins(
        held in prop::collection::vec(prop::bool::weighted(0.3), 64),
        merges in prop::collection::vec(small_range(), 0..12),
        window in small_range(),
    ) {
        let (file, expected) = model(&held, &merges, window);
        prop_assert_eq!(filled(sheet_of(&file).within(window)), expected);
    }
}

#[test]
fn a_csv_file_has_no_extras_to_add() {
    let sheet = open("a,b\n").unwrap().first_sheet().unwrap();
    let sheet = sheet.with(Extra::Comments).with(Extra::Hyperlinks);
    assert_eq!(filled(sheet), ["A1 a", "B1 b"]);
}

#[test]
fn a_copy_shows_the_display_text_that_the_file_stores() {
    let content = r#"<o:document-content><o:body><o:spreadsheet><t:table t:name="S"><t:table-row>
        <t:table-cell o:value-type="float" o:value="1" t:number-columns-spanned="2"><x:p>1 kg</x:p></t:table-cell>
        <t:covered-table-cell o:value-type="float" o:value="2"><x:p>2 m</x:p></t:covered-table-cell>
        <t:table-cell o:value-type="float" o:value="3"><x:p>3 s</x:p></t:table-cell>
        </t:table-row></t:table></o:spreadsheet></o:body></o:document-content>"#;
    let sheet = sheet_of(&Package::default().part("content.xml", content));
    let display = |row: &Row, column| Some(row.cell(column)?.display().into_owned());
    assert_eq!(
        found(sheet.with(Extra::FillMerged), display).unwrap(),
        ["A1 1 kg", "B1 1 kg", "C1 3 s"]
    );
}
