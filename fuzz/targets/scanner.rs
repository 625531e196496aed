//! The XML scanner, held to roxmltree: a sheet gives the same cells however it is spelled.
//!
//! The input is the content of `sheetData`, then a zero byte, then the content of `sst`.

#![no_main]

use xlsx_fuzz::respell::respell;
use xlsx_fuzz::{options, parts};
use xlsx_serde::{Extra, Result, Row};

/// The size of the blocks in which a stored part reaches the scanner.
const BLOCK: usize = 256 << 10;

libfuzzer_sys::fuzz_target!(|input: &str| {
    // A leading `!` has a block end somewhere in the rows.
    let (input, is_cut) = input
        .strip_prefix('!')
        .map_or((input, false), |rest| (rest, true));
    let (rows, strings) = input
        .split_once('\0')
        .unwrap_or((input, "<si><t>a</t></si>"));
    let cut = rows.bytes().map(usize::from).sum::<usize>() % (rows.len() + 1);
    let head = r#"<worksheet xmlns:x="x"><sheetData>"#;
    let padding = " ".repeat(if is_cut {
        BLOCK.saturating_sub(head.len() + cut)
    } else {
        0
    });
    let sheet = format!("{head}{rows}</sheetData></worksheet>");
    let strings = format!(r#"<sst xmlns:x="x">{strings}</sst>"#);

    let formulas = input.len() % 4 == 0;
    let found = cells(&format!("{padding}{sheet}"), &strings, formulas);
    if let (Some(sheet), Some(strings)) = (respell(&sheet), respell(&strings)) {
        match (found, cells(&sheet, &strings, formulas)) {
            (Ok(found), Ok(expected)) => assert_eq!(found, expected),
            (Err(_), Err(_)) => {}
            (found, expected) => panic!("{found:?}, but respelled {expected:?}"),
        }
    }
});

fn cells(sheet: &str, strings: &str, formulas: bool) -> Result<Vec<String>> {
    let mut input = Vec::new();
    for (name, xml) in [
        (
            "_rels/.rels",
            r#"<a><b Type="officeDocument" Target="w"/></a>"#,
        ),
        (
            "_rels/w.rels",
            r#"<a><b Id="1" Type="worksheet" Target="s"/><b Type="sharedStrings" Target="t"/></a>"#,
        ),
        (
            "w",
            r#"<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>"#,
        ),
        ("s", sheet),
        ("t", strings),
    ] {
        parts::append(&mut input, name, xml.as_bytes());
    }
    let workbook = options().open_bytes(parts::zip(&input));
    let mut sheet = workbook.expect("the package is sound").first_sheet()?;
    if formulas {
        sheet = sheet.with(Extra::Formulas);
    }
    let (mut row, mut cells) = (Row::new(), Vec::new());
    while sheet.read_row(&mut row)? {
        cells.extend(row.cells().map(|cell| {
            let formula = row.formula(cell.position().column);
            format!("{cell:?} {formula:?} {}", row.is_hidden())
        }));
    }
    Ok(cells)
}
