//! Finding the parts of a package, however it is laid out and spelled.

use std::io::Write;

use xlsx_serde::{SheetKind, Visibility};
use xlsx_tests::{MAIN_NAMESPACE, Package, RELATIONSHIP_TYPES, cells, open, sheet, workbook};
use zip::write::SimpleFileOptions;

const SHEET: &str = "xl/worksheets/sheet1.xml";
const ROW: &str = r#"<row><c t="inlineStr"><is><t>é表</t></is></c></row>"#;
const FOUND: [&str; 1] = [r#"A1: Text("é表")"#];

#[test]
fn parts_are_found_by_relationships_whatever_their_names() {
    for (target, entry) in [
        ("../data/Blatt.xml", "data/Blatt.xml"),
        ("/data/blatt.xml", "DATA/Blatt.XML"),
        (r"sub\blatt.xml", r"book\sub\blatt.xml"),
        ("./my%20sheet.xml", "/book/my sheet.xml"),
    ] {
        let file = Package::default()
            .relate("", "a", "officeDocument", "/book/main.xml")
            .xml(
                "book/main.xml",
                "workbook",
                r#"<sheets><sheet name="S" r:id="b"/></sheets>"#,
            )
            .relate("book/main.xml", "b", "worksheet", target)
            .xml(entry, "worksheet", &format!("<sheetData>{ROW}</sheetData>"));
        assert_eq!(cells(file.bytes()).unwrap(), FOUND, "{target}");
    }
}

#[test]
fn strict_namespaces_and_other_prefixes_read_alike() {
    let mut file = Package::with_rows(ROW);
    for name in [
        "_rels/.rels",
        "xl/_rels/workbook.xml.rels",
        "xl/workbook.xml",
        SHEET,
    ] {
        let strict = file
            .text(name)
            .unwrap()
            .replace(
                MAIN_NAMESPACE,
                "http://purl.oclc.org/ooxml/spreadsheetml/main",
            )
            .replace(
                RELATIONSHIP_TYPES,
                "http://purl.oclc.org/ooxml/officeDocument/relationships",
            )
            .replace("xmlns=", "xmlns:p=")
            .replace("xmlns:r=", "xmlns:rel=")
            .replace("r:id", "rel:id")
            .replace('<', "<p:")
            .replace("<p:/", "</p:")
            .replace("<p:?", "<?");
        file = file.part(name, strict);
    }
    assert_eq!(cells(file.bytes()).unwrap(), FOUND);
}

#[test]
fn a_part_may_be_utf_16_or_declare_its_encoding() {
    let file = Package::with_rows(ROW);
    let text = file.text(SHEET).unwrap();
    let marked = format!("\u{feff}{text}");
    let spellings: [Vec<u8>; 6] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::GBK
            .encode(&text.replace("?>", " encoding='GBK'?>"))
            .0
            .into_owned(),
        format!("\n{}", text.replace("?>", " encoding='utf-16'?>")).into(),
        marked.into(),
    ];
    for bytes in spellings {
        assert_eq!(
            cells(file.clone().part(SHEET, bytes).bytes()).unwrap(),
            FOUND
        );
    }
}

#[test]
fn zip64_and_data_descriptors_are_read() {
    let file = Package::with_rows(ROW);
    assert_eq!(
        cells(file.bytes_with(SimpleFileOptions::default().large_file(true))).unwrap(),
        FOUND
    );

    let mut streamed = zip::ZipWriter::new_stream(Vec::new());
    for name in [
        "_rels/.rels",
        "xl/_rels/workbook.xml.rels",
        "xl/workbook.xml",
        SHEET,
    ] {
        streamed
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        streamed
            .write_all(file.text(name).unwrap().as_bytes())
            .unwrap();
    }
    assert_eq!(
        cells(streamed.finish().unwrap().into_inner()).unwrap(),
        FOUND
    );
}

#[test]
fn the_dimension_is_not_believed() {
    let file = Package::with_rows("").xml(
        SHEET,
        "worksheet",
        &format!(r#"<dimension ref="Z9:XFD1048576"/><sheetData>{ROW}</sheetData>"#),
    );
    assert_eq!(cells(file.bytes()).unwrap(), FOUND);
}

#[test]
fn a_sheet_may_have_no_rows() {
    for content in [
        "",
        "<sheetData/>",
        "<sheetData></sheetData>",
        "<sheetData/><row r=\"1\"><c><v>1</v></c></row>",
    ] {
        assert_eq!(
            cells(
                Package::with_rows("")
                    .xml(SHEET, "worksheet", content)
                    .bytes()
            )
            .unwrap(),
            [""; 0]
        );
    }
}

#[test]
fn sheets_have_a_name_a_kind_and_a_visibility() {
    let listed = r#"<sheets><sheet name="Plot" r:id="c"/><sheet name="A_x0026_B" state="veryHidden" r:id="rId1"/></sheets>"#;
    let file = Package::with_rows(ROW)
        .relate("xl/workbook.xml", "c", "chartsheet", "c.xml")
        .xml("xl/workbook.xml", "workbook", listed);
    let book = open(file.bytes()).unwrap();
    let sheets: Vec<_> = book
        .sheets()
        .iter()
        .map(|sheet| (sheet.name.as_str(), sheet.kind, sheet.visibility))
        .collect();
    assert_eq!(
        sheets,
        [
            ("Plot", SheetKind::Chart, Visibility::Visible),
            ("A&B", SheetKind::Worksheet, Visibility::VeryHidden)
        ]
    );
    assert_eq!(
        book.sheet_at(0).unwrap_err().to_string(),
        r#""Plot" is not a worksheet; the workbook has "Plot", "A&B""#
    );
}

#[test]
fn the_first_sheet_is_the_first_visible_one_and_names_ignore_case() {
    let book = open(
        workbook([
            sheet![[1]].named("Lookup").hidden(),
            sheet![[2]].named("Orders"),
        ])
        .bytes(),
    )
    .unwrap();
    assert_eq!(book.first_sheet().unwrap().name(), "Orders");
    assert_eq!(book.sheet("lookup ").unwrap().name(), "Lookup");
    assert_eq!(
        book.sheet("Order").unwrap_err().to_string(),
        r#"no sheet is named "Order"; the workbook has "Lookup", "Orders""#
    );
}
