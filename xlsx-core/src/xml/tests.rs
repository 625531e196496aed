//! Holds the scanner to roxmltree, over random spellings and every chunk boundary.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::input::Input;
use super::{Event, Reader};
use crate::error::Result;
use crate::limits::Limits;

struct Pieces(std::vec::IntoIter<String>);

impl Input for Pieces {
    fn append_to(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        out.extend(self.0.next().unwrap_or_default().into_bytes());
        Ok(self.0.len() > 0)
    }

    fn progress(&self) -> f64 {
        0.0
    }
}

/// Readers of the text: cut in two at every place, and cut into pieces of a few characters.
pub(crate) fn readers(xml: &str) -> impl Iterator<Item = Reader> {
    let halves = xml
        .char_indices()
        .map(|(cut, _)| vec![xml[..cut].to_owned(), xml[cut..].to_owned()]);
    let characters: Vec<char> = xml.chars().collect();
    let crumbs =
        [1, 2, 7, 31, 64].map(|len| characters.chunks(len).map(String::from_iter).collect());
    halves.chain(crumbs).map(|pieces: Vec<String>| {
        Reader::from_input(Box::new(Pieces(pieces.into_iter())), Limits::default())
    })
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20_240_315),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn space() -> impl Strategy<Value = &'static str> + Clone {
    select(&["", "", "", "", "", "", " ", "\r\n\t"][..])
}

/// What may stand between elements, some of it made to look like the end of a row.
pub(crate) fn filler() -> impl Strategy<Value = &'static str> + Clone {
    prop_oneof![6 => Just(""), 1 => select(&["\n  ", "<!-- </row> </x:row> -->", "<?note </row> ?>", "<!---->"][..])]
}

pub(crate) fn content() -> impl Strategy<Value = String> + Clone {
    let pieces = &[
        "a",
        "plain words of some length",
        " ",
        "é",
        "表",
        "😀",
        "_",
        "&amp;",
        "&lt;",
        "&gt;",
        "&quot;",
        "&apos;",
        "&#65;",
        "&#x1F600;",
        "&#13;",
        "\r\n",
        "\n",
        "\t",
        ">",
        "\"",
        "'",
        "<![CDATA[</row> &amp; \r\n]]]>",
        "<!-- c -->",
    ][..];
    prop::collection::vec(select(pieces), 0..4).prop_map(|pieces| pieces.concat())
}

fn attributes() -> impl Strategy<Value = String> {
    let value = prop::collection::vec(
        select(
            &[
                "1", "a b", ">", "/>", "=", "é", "&amp;", "&#10;", "\r\n", "\t", "QUOTE",
            ][..],
        ),
        0..3,
    );
    let attribute =
        (value, any::<bool>(), space(), space()).prop_map(|(value, double, before, after)| {
            let (quote, other) = if double { ("\"", "'") } else { ("'", "\"") };
            format!(
                "{before}={after}{quote}{}{quote}",
                value.concat().replace("QUOTE", other)
            )
        });
    prop::collection::vec(attribute, 0..4).prop_map(|values| {
        [" r", "\nx:s", "  longer-name.3"]
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{name}{value}"))
            .collect()
    })
}

fn element(children: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let name = select(&["c", "row", "x:row", "größe"][..]);
    (name, attributes(), space(), children, any::<bool>()).prop_map(
        |(name, attributes, space, children, short)| {
            if short && children.is_empty() {
                format!("<{name}{attributes}{space}/>")
            } else {
                format!("<{name}{attributes}{space}>{children}</{name}{space}>")
            }
        },
    )
}

fn document() -> impl Strategy<Value = String> {
    let body = content().prop_recursive(4, 24, 4, |inner| {
        prop::collection::vec((element(inner), content(), filler()), 1..4).prop_map(|parts| {
            parts
                .into_iter()
                .map(|(element, text, filler)| element + &text + filler)
                .collect()
        })
    });
    (
        select(&["", "<?xml version='1.0'?>\n"][..]),
        filler(),
        body,
        filler(),
    )
        .prop_map(|(declaration, before, body, after)| {
            format!("{declaration}{before}<root xmlns:x='x'>{body}</root>{after}")
        })
}

fn outline_by_scanner(mut reader: Reader) -> Result<String> {
    let mut outline = String::new();
    reader.root()?;
    while reader.depth() > 0 {
        match reader.event()? {
            Event::Start(tag) => {
                outline += &format!("⟨{}", tag.local_name());
                for attribute in tag.attributes() {
                    let attribute = attribute?;
                    outline += &format!(
                        "⟦{}={}⟧",
                        attribute.name.trim_start_matches("x:"),
                        attribute.value()?
                    );
                }
            }
            Event::Text(text) => text.append_to(&mut outline)?,
            Event::End => outline.push('⟩'),
        }
    }
    reader.finish().map(|()| outline)
}

fn outline_by_roxmltree(node: roxmltree::Node<'_, '_>, outline: &mut String) {
    for child in node.children() {
        if child.is_element() {
            *outline += &format!("⟨{}", child.tag_name().name());
            outline.extend(
                child
                    .attributes()
                    .map(|attribute| format!("⟦{}={}⟧", attribute.name(), attribute.value())),
            );
            outline_by_roxmltree(child, outline);
        } else if child.is_text() {
            *outline += child.text().unwrap();
        }
    }
    outline.push('⟩');
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn events_agree_with_roxmltree_at_every_chunk_boundary(xml in document()) {
        let mut expected = String::new();
        outline_by_roxmltree(roxmltree::Document::parse(&xml).unwrap().root_element(), &mut expected);
        for reader in readers(&xml) {
            prop_assert_eq!(&outline_by_scanner(reader).unwrap(), &expected);
        }
    }

    #[test]
    fn a_document_cut_off_anywhere_is_an_error(xml in document()) {
        for (cut, _) in xml[..xml.rfind("</root>").unwrap() + "</root>".len()].char_indices() {
            let reader = Reader::from_input(Box::new(Pieces(vec![xml[..cut].to_owned()].into_iter())), Limits::default());
            prop_assert!(outline_by_scanner(reader).is_err());
        }
    }
}

#[test]
fn malformed_xml_is_refused_with_its_cause() {
    for (xml, message) in [
        (
            "<a><b></a></b>",
            r#"malformed XML: the element "b" is closed by "a""#,
        ),
        ("<a>R&D</a>", r#"malformed XML: "&D" is no entity"#),
        (
            "<a>&#xD800;</a>",
            r#"malformed XML: "&#xD800;" is no entity"#,
        ),
        ("<a><b c=d/></a>", r#"malformed XML: "c=d" is no attribute"#),
        ("<a>1 < 2</a>", r#"malformed XML: "< 2</a>" is no tag"#),
        (
            "<!DOCTYPE a []><a/>",
            "it has a DOCTYPE, which a workbook may not have",
        ),
    ] {
        assert_eq!(
            outline_by_scanner(readers(xml).next().unwrap())
                .unwrap_err()
                .to_string(),
            message
        );
    }
}
