//! Writes XML again, as roxmltree understands it.

use std::fmt::Write;

use roxmltree::{Document, Node};

/// Below any `Limit::XmlDepth` that the targets use.
const DEEPEST: usize = 50;

/// The same elements, attributes and text, without comments, CDATA or a choice of quotes, and
/// spaced so that no shortcut for usual cells applies. `None` unless it is well-formed.
pub fn respell(xml: &str) -> Option<String> {
    // roxmltree drops an empty prefix, and keeps a lone CR that stands before an entity.
    let is_misread = ["<:", "</:", "\r&"].iter().any(|text| xml.contains(text));
    let document = Document::parse(xml).ok().filter(|_| !is_misread)?;
    let mut out = String::new();
    element(document.root_element(), 0, &mut out)?;
    Some(out)
}

fn element(node: Node<'_, '_>, depth: usize, out: &mut String) -> Option<()> {
    // The reader goes by local names, so to it a declaration of `r` could be a cell's `r`.
    let declares = |parent: Node<'_, '_>| !parent.namespaces().eq(node.namespaces());
    if depth > DEEPEST || node.parent_element().is_some_and(declares) {
        return None;
    }
    let (xml, name) = (node.document().input_text(), node.tag_name().name());
    writeln!(out, "<{name}").ok()?;
    for attribute in node.attributes() {
        write!(out, "{} = \"", &xml[attribute.range_qname()]).ok()?;
        escape(attribute.value(), out)?;
        out.push_str("\"\n");
    }
    out.push('>');
    for child in node.children() {
        if child.is_element() {
            element(child, depth + 1, out)?;
        } else if child.is_text() {
            escape(child.text()?, out)?;
        }
    }
    write!(out, "</{name}\n>").ok()
}

fn escape(text: &str, out: &mut String) -> Option<()> {
    text.chars()
        .try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => write!(out, "&#{};", character as u32),
            _ => out.write_char(character),
        })
        .ok()
}
