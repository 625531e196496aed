//! Who made a workbook, and when.

use xlsx_serde::Properties;
use xlsx_tests::{Package, open};

fn properties(core: &str) -> Properties {
    let file = Package::with_rows("")
        .relate("", "core", "metadata/core-properties", "docProps/core.xml")
        .xml("docProps/core.xml", "coreProperties", core)
        .relate("", "app", "extended-properties", "docProps/app.xml")
        .xml(
            "docProps/app.xml",
            "Properties",
            "<Application>Calc</Application>",
        );
    open(file.bytes()).unwrap().properties().unwrap()
}

#[test]
fn the_program_and_the_author_are_named() {
    let named = properties("<dc:creator>R&amp;D</dc:creator>");
    assert_eq!(named.application.as_deref(), Some("Calc"));
    assert_eq!(named.author.as_deref(), Some("R&D"));
    assert_eq!(properties("<dc:creator/>").author, None);
}

#[test]
fn moments_are_in_utc() {
    for (stored, expected) in [
        ("2024-03-15T08:30:00Z", "2024-03-15 08:30:00"),
        ("2024-03-15T08:30:00.5+02:00", "2024-03-15 06:30:00.500"),
        ("2024-03-15T08:30Z", "2024-03-15 08:30:00"),
        ("2024-03-15T08:30:00", "2024-03-15 08:30:00"),
        ("2024-03-15", "2024-03-15 00:00:00"),
    ] {
        let read = properties(&format!(
            "<created>{stored}</created><modified>soon</modified>"
        ));
        assert_eq!(read.created.unwrap().to_string(), expected);
        assert_eq!(read.modified, None);
    }
}

#[test]
fn a_file_need_not_have_properties() {
    let workbook = open(Package::with_rows("").bytes()).unwrap();
    assert_eq!(workbook.properties().unwrap(), Properties::default());
}
