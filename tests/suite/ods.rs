//! Tests of ods.

use xlsx_serde::{Cell, ErrorKind, FileFormat, Limit, Row, Sheet, Visibility};
use xlsx_tests::{Package, cells_of, open};

/// The prefixes are short, and none is the usual one.
fn package(styles: &str, body: &str) -> Package {
    let content = format!(
        "<o:document-content><o:automatic-styles>{styles}</o:automatic-styles>\
         <o:body><o:spreadsheet>{body}</o:spreadsheet></o:body></o:document-content>"
    );
    Package::default().part("content.xml", content)
}

fn table(name: &str, rows: &str) -> String {
    format!(r#"<t:table t:name="{name}">{rows}</t:table>"#)
}

fn row(attributes: &str, cells: &str) -> String {
    format!("<t:table-row {attributes}>{cells}</t:table-row>")
}

fn cell(attributes: &str, text: &str) -> String {
    format!("<t:table-cell {attributes}><x:p>{text}</x:p></t:table-cell>")
}

fn styled_sheet(styles: &str, rows: &str) -> Sheet {
    open(package(styles, &table("S", rows)).bytes())
        .unwrap()
        .first_sheet()
        .unwrap()
}

fn sheet(rows: &str) -> Sheet {
    styled_sheet("", rows)
}

fn each<T>(mut sheet: Sheet, take: impl Fn(Cell<'_>) -> T) -> Vec<T> {
    let (mut row, mut taken) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row).unwrap() {
        taken.extend(row.cells().map(&take));
    }
    taken
}

fn values(rows: &str) -> Vec<String> {
    each(sheet(rows), |cell| {
        format!("{} {}", cell.position(), cell.value())
    })
}

#[test]
fn value_type_decides_and_the_text_is_for_display() {
    for (attributes, expected) in [
        (r#"o:value-type="percentage" o:value="0.5""#, "0.5"),
        (r#"o:value='-3' o:value-type='currency'"#, "-3"),
        (
            r#"o:value-type="date" o:date-value="2024-03-15T08:30:00""#,
            "2024-03-15T08:30:00",
        ),
        (
            r#"o:value-type="date" o:date-value="1899-12-30T16:00:00""#,
            "16:00:00",
        ),
        (
            r#"o:value-type="time" o:time-value="PT08H30M00S""#,
            "08:30:00",
        ),
        (
            r#"o:value-type="time" o:time-value="PT26H30M00S""#,
            "PT26H30M",
        ),
        (r#"o:value-type="boolean" o:boolean-value="false""#, "FALSE"),
        (
            r#"o:value-type="string" o:string-value="a &amp; b""#,
            "a & b",
        ),
        (r#"o:value-type="float" o:value="1,5""#, "1,5"),
        (r#"o:value-type="string""#, "shown"),
    ] {
        let twice = row("", &cell(attributes, "shown")).repeat(2);
        let found = each(sheet(&twice), |cell| {
            format!("{} {}", cell.value(), cell.display())
        });
        assert_eq!(
            found,
            [format!("{expected} shown"), format!("{expected} shown")]
        );
    }
}

#[test]
fn cells_of_a_column_that_are_spelled_alike_keep_their_own_values() {
    let text = |value| {
        row(
            "",
            &cell(
                &format!(r#"o:string-value="{value}" o:value-type="string""#),
                "",
            ),
        )
    };
    let rows = ["a", "it's", "&lt;", "b"].map(text).concat() + &row("", "<t:table-cell/>");
    assert_eq!(values(&rows), ["A1 a", "A2 it's", "A3 <", "A4 b"]);
}

#[test]
fn errors_are_known_however_they_are_marked() {
    let cells = [
        cell(
            r##"o:value-type="string" o:string-value="" c:value-type="error""##,
            "#DIV/0!",
        ),
        cell(
            r#"t:formula="of:=NA()" o:value-type="float" o:value="0""#,
            "#N/A",
        ),
        cell(
            r#"t:formula="of:=A9" o:value-type="string" c:value-type="string""#,
            "#N/A",
        ),
        cell(r#"t:formula="of:=&quot;&quot;""#, ""),
        r#"<t:table-cell t:formula="of:=1+1"/>"#.into(),
    ];
    assert_eq!(
        cells_of(sheet(&row("", &cells.concat()))).unwrap(),
        [
            "A1: Error(DivisionByZero)",
            "B1: Error(NotAvailable)",
            r##"C1: Text("#N/A")"##,
            "E1: Uncalculated"
        ]
    );
}

#[test]
fn formula_that_shows_a_truth_value_is_one() {
    let result = |value, shown| {
        let types = r#"o:value-type="float" c:value-type="float""#;
        cell(
            &format!(r#"t:formula="=x" {types} o:value="{value}""#),
            shown,
        )
    };
    let cells = [(1, "TRUE"), (0, "FALSE"), (1, "1"), (5, "TRUE")];
    let cells = cells.map(|(value, shown)| result(value, shown));
    assert_eq!(
        values(&row("", &cells.concat())),
        ["A1 TRUE", "B1 FALSE", "C1 1", "D1 5"]
    );
}

#[test]
fn text_keeps_its_spaces_and_breaks_and_leaves_notes_out() {
    let content = r#"<t:table-cell> <o:annotation><x:p>note</x:p></o:annotation>
        <x:p>a<x:s x:c="3"/><x:span>b<x:tab/></x:span>c<x:line-break/>d<x:s/></x:p> <x:p/>
        <x:p><![CDATA[<e>]]></x:p></t:table-cell>"#;
    assert_eq!(values(&row("", content)), ["A1 a   b\tc\nd \n\n<e>"]);
}

#[test]
fn repeats_groups_and_covered_cells_keep_positions() {
    let gap = r#"<t:covered-table-cell t:number-columns-repeated="2"/>"#;
    let rows = format!(
        "<t:table-header-rows>{}</t:table-header-rows><t:table-row-group>{}\
         <t:table-row-group>{}</t:table-row-group></t:table-row-group>{}",
        row("", &cell("", "h")),
        row(r#"t:number-rows-repeated="1000000""#, gap),
        row(
            r#"t:number-rows-repeated="2""#,
            &(gap.to_owned() + &cell(r#"t:number-columns-repeated="2""#, "x"))
        ),
        row(
            r#"t:number-rows-repeated="4000000000""#,
            r#"<t:table-cell t:number-columns-repeated="4000000000"/>"#
        ),
    );
    assert_eq!(
        values(&rows),
        [
            "A1 h",
            "C1000002 x",
            "D1000002 x",
            "C1000003 x",
            "D1000003 x"
        ]
    );
}

#[test]
fn repetition_past_the_limits_is_refused_at_once() {
    let (down, across) = (
        r#"t:number-rows-repeated="1000000""#,
        r#"t:number-columns-repeated="16384""#,
    );
    for (rows, limit) in [
        (row(down, &cell(across, "x")), Limit::RepeatedCells),
        (
            row(down, &cell("", &"x".repeat(10_000))),
            Limit::RepeatedCells,
        ),
        (
            row("", &cell(r#"t:number-columns-repeated="16385""#, "x")),
            Limit::Columns,
        ),
        (
            row("", &cell("", r#"<x:s x:c="4000000000"/>"#)),
            Limit::CellBytes,
        ),
    ] {
        assert_eq!(
            cells_of(sheet(&rows)).unwrap_err().kind(),
            ErrorKind::LimitExceeded(limit)
        );
    }
    let overflowing = row(r#"t:number-rows-repeated="4000000000""#, "").repeat(2);
    assert_eq!(
        cells_of(sheet(&overflowing)).unwrap_err().kind(),
        ErrorKind::Damaged
    );
}

#[test]
fn number_styles_become_format_codes() {
    let digits = |attributes| format!("<n:number n:min-integer-digits={attributes}/>");
    for (family, content, code) in [
        ("number", digits(r#""6" n:decimal-places="0""#), "000000"),
        ("number", digits(r#""1""#), "General"),
        ("number", digits(r#""1" n:decimal-places="2" n:grouping="true""#), "#,##0.00"),
        ("number", "<n:text>No. </n:text>".to_owned() + &digits(r#""3""#), "\"No. \"000"),
        ("percentage", digits(r#""1" n:decimal-places="0""#) + "<n:text>%</n:text>", "0%"),
        (
            "number",
            r#"<n:number n:min-integer-digits="5"><n:embedded-text n:position="2">-</n:embedded-text></n:number>"#.into(),
            "000-00",
        ),
        // A number stays a number, whatever its style.
        ("date", "<n:year/>".into(), "General"),
    ] {
        let styles = format!(
            r#"<n:{family}-style s:name="N">{content}</n:{family}-style>
            <s:style s:name="parent" s:family="table-cell" s:data-style-name="N"/>
            <s:style s:name="child" s:family="table-cell" s:parent-style-name="parent"/>"#
        );
        let rows = r#"<t:table-column t:default-cell-style-name="child"/>"#.to_owned()
            + &row("", &cell(r#"o:value-type="float" o:value="123""#, ""));
        assert_eq!(each(styled_sheet(&styles, &rows), |cell| cell.format().code().to_owned()), [code]);
    }
}

#[test]
fn sheets_are_listed_and_read_in_any_order() {
    let hiding =
        r#"<s:style s:name="h" s:family="table"><s:table-properties t:display="false"/></s:style>"#;
    let inner = format!(
        "<t:table-cell>{}</t:table-cell>",
        table("inner", &row("", &cell("", "no")))
    );
    let body = table("A", &row("", &(inner + &cell("", "a"))))
        + r#"<!-- <t:table> --><t:table t:name="B" t:style-name="h"/>"#
        + &table("C", &row("", &cell("", "c")));
    let book = open(package(hiding, &body).bytes()).unwrap();
    assert_eq!(book.format(), FileFormat::Ods);
    assert_eq!(
        book.sheet("B").unwrap().info().visibility,
        Visibility::Hidden
    );
    let read = |index| {
        each(book.sheet_at(index).unwrap(), |cell| {
            cell.value().to_string()
        })
        .concat()
    };
    assert_eq!([2, 0, 1, 0, 2, 2].map(read), ["c", "a", "", "a", "c", "c"]);
    assert_eq!(book.sheets().len(), 3);
}

#[test]
fn hidden_rows_and_columns_are_known() {
    let columns = r#"<t:table-column/><t:table-column t:number-columns-repeated="2" t:visibility="collapse"/>"#;
    let mut sheet = sheet(&(columns.to_owned() + &row(r#"t:visibility="filter""#, &cell("", "x"))));
    assert_eq!(sheet.hidden_columns().unwrap(), [1, 2]);
    let mut row = Row::new();
    assert!(sheet.read_row(&mut row).unwrap() && row.is_hidden());
}

#[test]
fn merges_notes_and_links_are_listed() {
    let cells = [
        cell(
            r#"t:number-columns-spanned="2" t:number-rows-spanned="3""#,
            "",
        ),
        "<t:covered-table-cell/><t:table-cell><o:annotation><d:creator>Ann</d:creator>\
         <x:p>why</x:p><x:p>not?</x:p></o:annotation></t:table-cell>"
            .into(),
        cell(
            "",
            r#"see <x:a l:href="https://example.com/a.B2">this</x:a>"#,
        ),
        cell("", r##"<x:a l:href="#'My sheet'.B2">that</x:a>"##),
    ];
    let sheet = sheet(&(row("", "") + &row("", &cells.concat())));
    assert_eq!(sheet.merged_ranges().unwrap(), ["A2:B4".parse().unwrap()]);
    let note = &sheet.comments().unwrap()[0];
    assert_eq!(
        format!("{} {:?} {}", note.position, note.author, note.text),
        "C2 Some(\"Ann\") why\nnot?"
    );
    let links = sheet.hyperlinks().unwrap();
    let links: Vec<_> = links
        .iter()
        .map(|link| format!("{} {}", link.range, link.target))
        .collect();
    assert_eq!(links, ["D2 https://example.com/a.B2", "E2 #'My sheet'!B2"]);
}

#[test]
fn note_that_stands_in_for_a_thread_gives_its_messages() {
    let note = r#"<t:table-cell><o:annotation><x:p>[Threaded comment]</x:p><x:p/>
        <x:p>Learn more: https://go.microsoft.com/fwlink/?linkid=870924</x:p><x:p/>
        <x:p>Comment:</x:p><x:p><x:s x:c="4"/>Paid?</x:p>
        <x:p>Reply:</x:p><x:p><x:s x:c="4"/>Yes</x:p></o:annotation></t:table-cell>"#;
    let comments = sheet(&row("", note)).comments().unwrap();
    let texts: Vec<_> = comments.iter().map(|comment| &comment.text).collect();
    assert_eq!(texts, ["Paid?", "Yes"]);
}

#[test]
fn names_have_their_scope_and_target() {
    let named = |name, address| {
        format!(
            r#"<t:named-expressions><t:named-range t:name="{name}" t:cell-range-address="{address}"/></t:named-expressions>"#
        )
    };
    let body = table("It's", &named("Near", "$'It''s'.$A$1:.$B$2")) + &named("Deep", "$A.A1:$B.B2");
    let names = open(package("", &body).bytes())
        .unwrap()
        .defined_names()
        .unwrap();
    let found: Vec<_> = names
        .into_iter()
        .map(|it| (it.name, it.scope, it.target))
        .collect();
    let target = ("It's".into(), "A1:B2".parse().unwrap());
    assert_eq!(
        found,
        [
            ("Near".into(), Some("It's".into()), Some(target)),
            ("Deep".into(), None, None)
        ]
    );
}

#[test]
fn properties_come_from_the_meta_part() {
    let meta = "<o:document-meta><o:meta><m:initial-creator>Ann</m:initial-creator>\
        <d:date>2024-03-15T08:30:00.123456789</d:date></o:meta></o:document-meta>";
    let properties = open(package("", "").part("meta.xml", meta).bytes())
        .unwrap()
        .properties()
        .unwrap();
    assert_eq!(properties.author.as_deref(), Some("Ann"));
    assert_eq!(
        properties.modified.unwrap().to_string(),
        "2024-03-15 08:30:00.123"
    );
}

#[test]
fn encrypted_and_other_documents_are_refused_by_name() {
    let manifest = "<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>";
    let text = "<o:document-content><o:body><o:text/></o:body></o:document-content>";
    for (file, start) in [
        (
            package("", "").part("META-INF/manifest.xml", manifest),
            "an encrypted OpenDocument file",
        ),
        (
            Package::default().part("encrypted-package", ""),
            "an encrypted OpenDocument file",
        ),
        (
            Package::default().part("content.xml", text),
            "an OpenDocument text",
        ),
        (
            Package::default().part("word/document.xml", ""),
            "a Word document",
        ),
    ] {
        let error = open(file.bytes()).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("the file is {start}")),
            "{error}"
        );
    }
}
