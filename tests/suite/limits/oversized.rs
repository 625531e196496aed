//! Files that unpack to far more than they should, read under the default limits.

use std::io::{self, Read};

use xlsx_serde::{ErrorKind, Limit, Limits, Workbook};
use xlsx_tests::xlsb::{self, record};
use xlsx_tests::{Package, sheet, workbook};

use super::cap::{each_isolated, isolated, within_memory};
use super::swell::{part_bytes, part_names, swell, swell_at};
use super::{
    GIB, MIB, SHEET, count_all, count_cells, fixture_bytes, ods, past, read, read_with_extras,
};
use crate::xls::biff::compound;

const STRINGS: &str = "xl/sharedStrings.xml";
const CONTENT: &str = "content.xml";

fn xlsx() -> Vec<u8> {
    let rows = r#"<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>b</t></is></c></row>"#;
    Package::with_rows(rows)
        .strings("<si><t>a</t></si>")
        .bytes()
}

fn one_xlsb_cell() -> Vec<u8> {
    let mut book = xlsb::Builder::new("S");
    book.row(&[xlsb::Cell::Text("one")])
        .rows
        .extend(record(0x3FFF, &[b"end of row"]));
    book.bytes()
}

fn one_ods_cell() -> Vec<u8> {
    let row = "<t:table-row><t:table-cell><x:p>a</x:p></t:table-cell></t:table-row>";
    ods(&format!("<t:table>{row}</t:table>")).bytes()
}

/// A file, one of its parts, where in that a gigabyte goes, and what it is made of.
type Swelling<'a> = (fn() -> Vec<u8>, &'a str, &'a str, &'a [u8]);

fn swollen((file, part, mark, unit): Swelling<'_>) -> Vec<u8> {
    swell(&file(), part, mark, unit, GIB)
}

#[test]
#[ignore = "slow unless optimised"]
fn gigabyte_of_text_in_one_cell_is_refused() {
    let run = format!("<r><t>{}</t></r>", "a".repeat(1000));
    let cases: [Swelling<'_>; _] = [
        (xlsx, SHEET, "<t>", b"a"),
        (xlsx, SHEET, "<v>", b"1"),
        (xlsx, SHEET, r#"<c t=""#, b"a"),
        (xlsx, SHEET, "<is>", run.as_bytes()),
        (xlsx, STRINGS, "<t>", b"a"),
        (xlsx, STRINGS, "<si>", run.as_bytes()),
        (one_ods_cell, CONTENT, "<x:p>", b"a"),
    ];
    each_isolated(cases, |case| {
        assert_eq!(read(swollen(case)), past(Limit::CellBytes))
    });
}

#[test]
fn counted_spaces_of_ods_are_text_too() {
    isolated(|| {
        let file = swell(
            &one_ods_cell(),
            CONTENT,
            "<x:p>",
            r#"<x:s x:c="9999"/>"#,
            MIB,
        );
        assert_eq!(read(file), past(Limit::CellBytes));
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn gigabyte_in_one_row_is_refused_under_the_limits_for_uploads() {
    let text = "a".repeat(100_000);
    let cell = format!(r#"<c t="str"><v>{text}</v></c>"#);
    let piece = format!(r#"<row r="1">{cell}</row>"#);
    let ods_cell = format!("<t:table-cell><x:p>{text}</x:p></t:table-cell>");
    let xlsb_cell = record(6, &[&[0; 8], &xlsb::wide(&text)]);
    let cases: [Swelling<'_>; _] = [
        (xlsx, SHEET, "<row>", cell.as_bytes()),
        (xlsx, SHEET, "<sheetData>", piece.as_bytes()),
        (one_ods_cell, CONTENT, "<t:table-row>", ods_cell.as_bytes()),
        (
            one_xlsb_cell,
            "xl/worksheets/sheet1.bin",
            "end of row",
            &xlsb_cell,
        ),
    ];
    each_isolated(cases, |case| {
        let (options, file) = (Workbook::options().limits(Limits::upload()), swollen(case));
        let found = within_memory(|| count_all(&options, file));
        assert_eq!(found.map_err(|error| error.kind()), past(Limit::RowBytes));
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn gigabyte_of_padding_in_any_part_gives_the_same_cells_or_a_limit() {
    let element = format!("<padding>{}</padding>", "a".repeat(200));
    let unknown_record = record(0x3FFF, &[&[0; 200]]);
    let mut cases = Vec::new();
    for name in ["table.xlsx", "table.xlsb", "table.ods"] {
        let file = fixture_bytes(name);
        for part in part_names(&file) {
            if part.ends_with(".bin") {
                cases.push((name, part, 0, &unknown_record[..]));
            } else if let Some(offset) = inside_root(&part_bytes(&file, &part)) {
                cases.extend(
                    [b" ", element.as_bytes()].map(|unit| (name, part.clone(), offset, unit)),
                );
            }
        }
    }
    each_isolated(cases, |(name, part, offset, unit)| {
        let file = fixture_bytes(name);
        match read_with_extras(swell_at(&file, &part, offset, unit, GIB)) {
            Err(ErrorKind::LimitExceeded(_)) => {}
            found => assert_eq!(found, Ok(31), "{name} {part}"),
        }
    });
}

/// The offset after the start tag of the root element, if the part is XML.
fn inside_root(part: &[u8]) -> Option<usize> {
    let xml = str::from_utf8(part)
        .ok()
        .filter(|xml| xml.starts_with('<'))?;
    let mut ends = xml.match_indices('>').map(|(end, _)| end);
    Some(ends.find(|&end| !xml[..end].ends_with(['?', '/']))? + 1)
}

#[test]
#[ignore = "slow unless optimised"]
fn gigabyte_of_padding_among_rows_costs_little_memory() {
    let cases: [(Swelling<'_>, _); _] = [
        ((xlsx, SHEET, "<sheetData>", b"<row/>"), Ok(2)),
        (
            (xlsx, SHEET, "<sheetData>", b"<!-- </row> -->"),
            past(Limit::RowBytes),
        ),
        ((xlsx, SHEET, "<sheetData>", b" "), past(Limit::CellBytes)),
        ((xlsx, SHEET, "<row>", b"<x/>"), past(Limit::RowBytes)),
        (
            (xlsx, SHEET, "<row>", b"<c><v>1</v></c>"),
            past(Limit::Columns),
        ),
        ((xlsx, SHEET, "</worksheet>", b" "), Ok(2)),
        ((xlsx, STRINGS, "</si>", b"<!-- -->"), past(Limit::RowBytes)),
        (
            (one_ods_cell, CONTENT, "<t:table>", b"<t:table-row/>"),
            Ok(1),
        ),
    ];
    each_isolated(cases, |(case, expected)| {
        assert_eq!(read(swollen(case)), expected)
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn gigabyte_of_tiny_strings_goes_to_disk() {
    let string = record(19, &[&[0], &xlsb::wide("a")]);
    let cases: [(Swelling<'_>, _); _] = [
        ((xlsx, STRINGS, "</si>", b"<si><t>a</t></si>"), 2),
        ((xlsx, STRINGS, "</si>", b"<si/>"), 2),
        (
            (one_xlsb_cell, "xl/sharedStrings.bin", "o\0n\0e\0", &string),
            1,
        ),
    ];
    each_isolated(cases, |(case, cells)| {
        assert_eq!(read(swollen(case)), Ok(cells))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn millions_of_tiny_items_in_any_list_are_refused() {
    let (table, notes): (fn() -> _, _) =
        (|| fixture_bytes("table.xlsx"), "xl/comments/comment1.xml");
    let cases: [Swelling<'_>; _] = [
        (
            table,
            "xl/workbook.xml",
            "<sheets>",
            br#"<sheet name="a"/>"#,
        ),
        (
            table,
            "xl/workbook.xml",
            "<definedNames>",
            br#"<definedName name="a">a!A1</definedName>"#,
        ),
        (
            table,
            "xl/_rels/workbook.xml.rels",
            "/>",
            br#"<a Id="a" Type="a" Target="a"/>"#,
        ),
        (
            table,
            SHEET,
            r#"<mergeCells count="1">"#,
            br#"<mergeCell ref="J1:K1"/>"#,
        ),
        (
            table,
            SHEET,
            "<hyperlinks>",
            br#"<hyperlink ref="A1" location="a"/>"#,
        ),
        (table, notes, "<authors>", b"<author>a</author>"),
        (table, notes, "<commentList>", br#"<comment ref="A1"/>"#),
        (one_ods_cell, CONTENT, "<o:spreadsheet>", b"<t:table/>"),
    ];
    each_isolated(cases, |(file, part, mark, unit)| {
        // Much more would pass the limit on a metadata part first.
        let file = swell(&file(), part, mark, unit, 100 * MIB);
        assert_eq!(read_with_extras(file), past(Limit::ListBytes), "{mark}");
    });
}

#[test]
fn millions_of_styles_are_refused() {
    isolated(|| {
        let file = Package::with_rows("").styles("<cellXfs></cellXfs>").bytes();
        let file = swell(&file, "xl/styles.xml", "<cellXfs>", "<xf/>", GIB);
        assert_eq!(read(file), past(Limit::Styles));
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn million_number_formats_are_refused() {
    // With fewer, all the formats fit, and it is the styles that pass the limit.
    each_isolated([600_000, 1_000_000], |count| {
        let each = |item: fn(u32) -> String| (164..164 + count).map(item).collect::<String>();
        let styles = format!(
            "<numFmts>{}</numFmts><cellXfs>{}</cellXfs>",
            each(|id| format!(r#"<numFmt numFmtId="{id}" formatCode="0.0 {id}"/>"#)),
            each(|id| format!(r#"<xf numFmtId="{id}"/>"#)),
        );
        let file = Package::with_rows("").styles(&styles).bytes();
        drop(styles);
        assert_eq!(read(file), past(Limit::ListBytes));
    });
}

#[test]
fn counts_of_four_billion_reserve_nothing() {
    isolated(|| {
        let claim = r#" count="4000000000" uniqueCount="4000000000""#;
        let file = Package::with_rows(r#"<row spans="1:4000000000"><c t="s"><v>0</v></c></row>"#)
            .strings("")
            .part(STRINGS, format!("<sst{claim}><si><t>a</t></si></sst>"))
            .styles(&format!("<numFmts{claim}/><cellXfs{claim}><xf/></cellXfs>"));
        assert_eq!(read(file.bytes()), Ok(1));

        let mut book = xlsb::Builder::new("S");
        let package = book.row(&[xlsb::Cell::Text("a")]).package();
        let mut strings = part_bytes(&package.bytes(), "xl/sharedStrings.bin");
        strings[3..11].fill(0xEE);
        assert_eq!(
            read(package.part("xl/sharedStrings.bin", strings).bytes()),
            Ok(1)
        );
    });
}

#[test]
fn cells_in_far_corners_are_two_cells() {
    isolated(|| {
        let rows = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>"#;
        assert_eq!(read_with_extras(Package::with_rows(rows).bytes()), Ok(2));
    });
}

#[test]
fn row_numbers_do_not_wrap_round() {
    isolated(|| {
        let rows = r#"<row r="4294967295"><c><v>1</v></c></row><row><c><v>2</v></c></row>"#;
        assert_eq!(
            read(Package::with_rows(rows).bytes()),
            Err(ErrorKind::Damaged)
        );
        let gap = r#"<t:table-row t:number-rows-repeated="4294967295"/>"#;
        let row = "<t:table-row><t:table-cell><x:p>a</x:p></t:table-cell></t:table-row>";
        let file = ods(&format!("<t:table>{gap}{gap}{row}</t:table>"));
        assert_eq!(read(file.bytes()), Err(ErrorKind::Damaged));
    });
}

#[test]
fn merge_over_the_whole_grid_is_read_but_not_filled() {
    isolated(|| {
        let file = || sheet![[1]].merge("A1:XFD1048576").bytes();
        assert_eq!(read(file()), Ok(1));
        assert_eq!(read_with_extras(file()), past(Limit::RepeatedCells));
    });
}

#[test]
fn deep_nesting_is_refused_wherever_it_is() {
    isolated(|| {
        let nest = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        let plain = workbook([sheet![["a"]]]).strings("<si><t>a</t></si>");
        let paragraph = ods(
            "<t:table><t:table-row><t:table-cell><x:p>a</x:p></t:table-cell></t:table-row></t:table>",
        );
        for (package, part, mark) in [
            (&plain, "_rels/.rels", "</Relationships>"),
            (&plain, "xl/workbook.xml", "</sheets>"),
            (&plain, "xl/styles.xml", "</cellXfs>"),
            (&plain, STRINGS, "</si>"),
            (&plain, SHEET, "<sheetData>"),
            (&plain, SHEET, "</row>"),
            (&plain, SHEET, "</t>"),
            (&plain, SHEET, "</worksheet>"),
            (&paragraph, "content.xml", "</x:p>"),
        ] {
            let nested = package
                .text(part)
                .unwrap()
                .replace(mark, &format!("{nest}{mark}"));
            let file = package.clone().part(part, nested).bytes();
            assert_eq!(read(file), past(Limit::XmlDepth), "{part} {mark}");
        }
    });
}

#[test]
fn description_of_an_encryption_may_be_neither_deep_nor_wide() {
    let attributes: String = (0..300_000).map(|name| format!(" a{name}=''")).collect();
    let cases = ["<a>".repeat(100_000), format!("<a{attributes}/>")];
    each_isolated(cases, |xml| {
        let info = [b"\x04\0\x04\0\x40\0\0\0", xml.as_bytes()].concat();
        let file = compound(&[("EncryptionInfo", &info), ("EncryptedPackage", &[])]);
        assert_eq!(read(file), Err(ErrorKind::Damaged));
    });
}

#[test]
fn entities_are_never_expanded() {
    isolated(|| {
        let tenfold = |level| {
            format!(
                r#"<!ENTITY e{} "{}">"#,
                level + 1,
                format!("&e{level};").repeat(10)
            )
        };
        let entities: String = (0..9).map(tenfold).collect();
        let package = Package::with_rows("").strings("").styles("");
        for part in part_names(&package.bytes()) {
            let xml = package
                .text(&part)
                .unwrap()
                .replace(r#"<?xml version="1.0"?>"#, "");
            let xml = xml.replacen("</", "&e9;</", 1);
            let xml = format!(r#"<!DOCTYPE a [<!ENTITY e0 "a">{entities}]>{xml}"#);
            let file = package.clone().part(&part, xml).bytes();
            assert_eq!(read(file), Err(ErrorKind::Damaged), "{part}");
        }
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn csv_of_one_endless_field_is_refused() {
    let cases = [("", b'a'), ("a,b\n1,\"", b'\n')];
    each_isolated(cases, |(start, byte)| {
        let stream = start
            .as_bytes()
            .chain(io::repeat(byte))
            .take(200 * MIB as u64);
        let count = || count_cells(Workbook::options().open_reader(stream)?.first_sheet()?);
        assert_eq!(
            within_memory(count).map_err(|error| error.kind()),
            past(Limit::CellBytes)
        );
    });
}
