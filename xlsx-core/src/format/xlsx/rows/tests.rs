//! Holds the row reader, shortcuts and chunking included, to a plain reading by roxmltree.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::batch::Stored;
use crate::position::Position;
use crate::xml::tests::{content, filler, readers, seeded, space};

/// A cell's type, and its content with `~` for the prefix.
fn value() -> impl Strategy<Value = (&'static str, String)> {
    let number = prop_oneof![
        any::<i64>().prop_map(|number| number.to_string()),
        "-?[0-9]{1,10}(\\.[0-9]{1,10})?",
        (-1e9..1e9).prop_map(|number: f64| format!("{number:E}")),
        (-1e3..1e3).prop_map(|number: f64| number.to_string()),
    ];
    let formula = select(
        &[
            "",
            "",
            "",
            "<~f>A1&amp;\"x\"</~f>",
            "<~f t=\"shared\" si=\"0\"/>",
            "<~f ref='a>'>1</~f>",
        ][..],
    );
    let in_v = prop_oneof![
        (select(&["", "n"][..]), number),
        (Just("s"), "[0-9]{1,9}"),
        (Just("b"), "[01]"),
        (Just("str"), content()),
    ];
    let t = || {
        (select(&["", " xml:space=\"preserve\""][..]), content())
            .prop_map(|(keep, text)| format!("<~t{keep}>{text}</~t>"))
    };
    prop_oneof![
        6 => (formula, in_v, filler()).prop_map(|(f, (kind, v), filler)| (kind, format!("{f}{filler}<~v>{v}</~v>"))),
        2 => t().prop_map(|t| ("inlineStr", format!("<~is>{t}</~is>"))),
        1 => (t(), t()).prop_map(|(a, b)| ("inlineStr", format!("<~is><~r><~rPr><~b/></~rPr>{a}</~r><~r>{b}</~r></~is>"))),
        1 => Just(("", String::new())),
    ]
}

/// A cell with `@` for its address.
fn cell() -> impl Strategy<Value = String> {
    let style = select(&["", " s=\"0\"", " s=\"7\"", " s=\"123\""][..]);
    let odd = || prop::bool::weighted(0.1);
    (value(), style, odd(), odd(), odd(), space()).prop_map(
        |((kind, content), style, unnamed, reversed, single, space)| {
            let kind = if kind.is_empty() {
                String::new()
            } else {
                format!(" t=\"{kind}\"")
            };
            let mut attributes = [if unnamed { "" } else { " r=\"@\"" }, style, &kind];
            if reversed {
                attributes.reverse();
            }
            let attributes = attributes
                .concat()
                .replace('"', if single { "'" } else { "\"" });
            if content.is_empty() {
                format!("<~c{attributes}{space}/>")
            } else {
                format!("<~c{attributes}{space}>{content}</~c>")
            }
        },
    )
}

fn sheet() -> impl Strategy<Value = String> {
    let cells = prop::collection::vec((select(&[1, 1, 1, 25, 700][..]), cell(), filler()), 0..4);
    let row = (
        select(&[1, 1, 9, 99_999][..]),
        select(&["", "", " spans=\"1:3\"", " hidden=\"1\""][..]),
        cells,
        filler(),
    );
    (
        prop::collection::vec(row, 0..6),
        select(&["", "", "", "x:"][..]),
        prop::bool::weighted(0.2),
    )
        .prop_map(|(rows, prefix, single_quotes)| {
            let (mut xml, mut number) = (String::new(), 0);
            for (step, attributes, cells, filler) in rows {
                number += step;
                xml += &format!("<~row r=\"{number}\"{attributes}>");
                let mut column = 0;
                for (step, cell, filler) in cells {
                    column += step;
                    xml += &(cell.replace('@', &Position::new(number - 1, column - 1).to_string())
                        + filler);
                }
                xml += &format!("</~row>{filler}");
            }
            if single_quotes {
                xml = xml.replace('"', "'");
            }
            format!(
                "<~worksheet xmlns:x='x'><~sheetData>{xml}</~sheetData><~mergeCells/></~worksheet>"
            )
            .replace('~', prefix)
        })
}

fn read_by_scanner(mut reader: Reader, threads: bool) -> Vec<String> {
    assert!(enter_sheet_data(&mut reader).unwrap());
    let mut items = Items::new(
        reader,
        RowParser {
            formulas: false,
            strings: Default::default(),
        },
        threads,
    );
    let (mut found, mut batch, mut more) = (Vec::new(), Batch::default(), true);
    while more {
        batch.clear();
        more = items.next(&mut batch).unwrap();
        for (place, cell) in (0..).zip(&batch.cells) {
            let row = batch.rows.iter().rfind(|row| row.cells <= place).unwrap();
            let value = match cell.value {
                Stored::Text(span) => format!("{:?}", span.of(&batch.text)),
                Stored::Number(kind, bits) => format!("{:?}", crate::Number { kind, bits }),
                other => format!("{other:?}"),
            };
            found.push(format!(
                "{} {} {} {value}",
                Position::new(row.index.unwrap(), cell.column),
                row.hidden,
                cell.style.0
            ));
        }
    }
    found
}

fn read_by_roxmltree(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let mut found = Vec::new();
    for row in document
        .descendants()
        .filter(|node| node.has_tag_name("row"))
    {
        let mut next = Position::new(row.attribute("r").unwrap().parse::<u32>().unwrap() - 1, 0);
        for cell in row.children().filter(|node| node.is_element()) {
            let position = cell
                .attribute("r")
                .map_or(next, |address| address.parse().unwrap());
            next.column = position.column + 1;
            let is_value = |node: &roxmltree::Node<'_, '_>| {
                node.is_text() && matches!(node.parent().unwrap().tag_name().name(), "v" | "t")
            };
            let text: String = cell
                .descendants()
                .filter(is_value)
                .map(|node| node.text().unwrap())
                .collect();
            let value = match cell.attribute("t") {
                _ if !cell.has_children() => continue,
                Some("s") => format!("Shared({})", text.parse::<u32>().unwrap()),
                Some("b") => format!("Bool({})", text == "1"),
                Some("str" | "inlineStr") => format!("{text:?}"),
                _ => text.parse::<i64>().map_or_else(
                    |_| format!("{:?}", text.parse::<f64>().unwrap()),
                    |whole| whole.to_string(),
                ),
            };
            found.push(format!(
                "{position} {} {} {value}",
                row.has_attribute("hidden"),
                cell.attribute("s").unwrap_or("0")
            ));
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_agree_with_roxmltree_at_every_chunk_boundary(xml in sheet()) {
        let expected = read_by_roxmltree(&xml);
        for reader in readers(&xml) {
            prop_assert_eq!(&read_by_scanner(reader, false), &expected);
        }
        for reader in readers(&xml).skip(xml.chars().count()) {
            prop_assert_eq!(&read_by_scanner(reader, true), &expected);
        }
    }
}
