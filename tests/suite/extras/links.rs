//! Hyperlinks.

use proptest::prelude::*;
use xlsx_serde::{Extra, Row, Sheet};
use xlsx_tests::Package;

use super::{SHEET_PART, cells_in, found, package, sheet_of, small_range};

fn with_links(rows: &str, links: &str) -> Package {
    package(&format!(
        "<sheetData>{rows}</sheetData><hyperlinks>{links}</hyperlinks>"
    ))
    .relate(
        SHEET_PART,
        "web",
        "hyperlink",
        "https://example.com/?a=1&amp;b=%20",
    )
    .relate(SHEET_PART, "part", "hyperlink", "guide.html#top")
}

fn targets(sheet: Sheet) -> Vec<String> {
    let target = |row: &Row, column| Some(row.hyperlink(column)?.target.clone());
    found(sheet.with(Extra::Hyperlinks), target).unwrap()
}

#[test]
fn a_target_joins_the_address_and_the_place() {
    let links = r#"<hyperlink ref="A1" r:id="web"/><hyperlink ref="B1" r:id="web" location="end"/>
        <hyperlink ref="C1" location="'My sheet'!A1"/><hyperlink ref="D1" r:id="part" location="top"/>
        <hyperlink ref="E1" display="leads nowhere"/>"#;
    assert_eq!(
        targets(sheet_of(&with_links("", links))),
        [
            "A1 https://example.com/?a=1&b=%20",
            "B1 https://example.com/?a=1&b=%20#end",
            "C1 #'My sheet'!A1",
            "D1 guide.html#top"
        ]
    );
}

#[test]
fn a_link_on_a_whole_column_adds_only_its_first_row() {
    let rows = r#"<row r="9"><c><v>1</v></c></row>"#;
    let file = with_links(rows, r#"<hyperlink ref="B2:B1048576" location="x"/>"#);
    assert_eq!(targets(sheet_of(&file)), ["B2 #x", "B9 #x"]);
}

#[test]
fn a_reused_row_keeps_no_links_of_an_earlier_read() {
    let file = with_links(
        "<row><c><v>1</v></c></row>",
        r#"<hyperlink ref="A1" r:id="web"/>"#,
    );
    let mut row = Row::new();
    sheet_of(&file)
        .with(Extra::Hyperlinks)
        .read_row(&mut row)
        .unwrap();
    assert!(row.hyperlink(0).is_some());
    sheet_of(&file).read_row(&mut row).unwrap();
    assert_eq!(row.hyperlink(0), None);
}

proptest! {
    #[test]
    fn the_last_link_over_a_cell_is_its_own(
        ranges in prop::collection::vec(small_range(), 0..12),
        window in small_range(),
    ) {
        let links: String = (ranges.iter().enumerate())
            .map(|(index, range)| format!("<hyperlink ref='{range}' location='{index}'/>"))
            .collect();
        let file = with_links(&format!("<row>{}</row>", "<c><v>1</v></c>".repeat(8)).repeat(8), &links);
        let expected = cells_in(window).filter_map(|cell| {
            Some(format!("{cell} #{}", ranges.iter().rposition(|range| range.contains(cell))?))
        });
        prop_assert_eq!(targets(sheet_of(&file).within(window)), expected.collect::<Vec<_>>());
    }
}
