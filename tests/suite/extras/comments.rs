//! Notes and threaded comments.

use xlsx_serde::{ErrorKind, Extra, Limit, Row, Sheet};
use xlsx_tests::Package;

use super::{SHEET_PART, found, limited, sheet_of};

const STAND_IN: &str = "[Threaded comment]\n\nA notice. Learn more: \
    https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    Paid?\nIn full?\nReply:\n    Yes";

/// Notes as their cell, author's index and rich text, on a sheet with a value in A2 alone.
fn with_notes(notes: &[(&str, u32, &str)]) -> Package {
    let list: String = (notes.iter())
        .map(|(cell, author, text)| {
            format!(r#"<comment ref="{cell}" authorId="{author}"><text>{text}</text></comment>"#)
        })
        .collect();
    let authors = "<authors><author>Sales</author><author/><author>tc={1}</author></authors>";
    Package::with_rows(r#"<row r="2"><c><v>1</v></c></row>"#)
        .relate(SHEET_PART, "notes", "comments", "../comments1.xml")
        .xml(
            "xl/comments1.xml",
            "comments",
            &format!("{authors}<commentList>{list}</commentList>"),
        )
}

fn comments(sheet: Sheet) -> Vec<String> {
    let describe = |row: &Row, column| {
        assert_eq!(row.comment(column), row.comments(column).first());
        let messages: Vec<_> = (row.comments(column).iter())
            .map(|comment| {
                format!(
                    "{}: {}",
                    comment.author.as_deref().unwrap_or("?"),
                    comment.text
                )
            })
            .collect();
        (!messages.is_empty()).then(|| messages.join(" | "))
    };
    found(sheet.with(Extra::Comments), describe).unwrap()
}

#[test]
fn notes_arrive_also_on_empty_cells_and_in_empty_rows() {
    let file = with_notes(&[
        ("C9", 7, "<t>last</t>"),
        (
            "B2",
            0,
            "<r><t>two </t></r><r><t>runs_x0021_</t></r><rPh><t>no</t></rPh>",
        ),
        ("A1", 1, "<t>first</t>"),
    ]);
    assert_eq!(
        comments(sheet_of(&file)),
        ["A1 ?: first", "B2 Sales: two runs!", "C9 ?: last"]
    );
    let part = sheet_of(&file).within("B1:C8".parse().unwrap());
    assert_eq!(comments(part), ["B2 Sales: two runs!"]);
}

#[test]
fn a_thread_replaces_the_note_that_stands_in_for_it() {
    let file = with_notes(&[("A2", 2, &format!("<t>{STAND_IN}</t>")), ("B2", 0, "<t>note</t>")])
        .relate("xl/workbook.xml", "people", "person", "persons/person.xml")
        .xml(
            "xl/persons/person.xml",
            "personList",
            r#"<person id="{A}" displayName="Audit"/><person id="{B}" displayName="Billing"/>"#,
        )
        .relate(SHEET_PART, "threads", "threadedComment", "../threads.xml")
        .xml(
            "xl/threads.xml",
            "ThreadedComments",
            r#"<threadedComment ref="A2" personId="{A}" id="{1}"><text>Paid?</text><mentions/></threadedComment>
            <threadedComment ref="A2" personId="{B}" id="{2}" parentId="{1}"><text>Yes</text></threadedComment>"#,
        );
    assert_eq!(
        comments(sheet_of(&file)),
        ["A2 Audit: Paid? | Billing: Yes", "B2 Sales: note"]
    );
}

#[test]
fn a_stand_in_whose_thread_is_lost_gives_its_messages() {
    let file = with_notes(&[("A2", 2, &format!("<t>{STAND_IN}</t>"))]);
    assert_eq!(
        comments(sheet_of(&file)),
        ["A2 ?: Paid?\nIn full? | ?: Yes"]
    );
}

#[test]
fn notes_are_held_to_the_limit_on_lists() {
    let file = with_notes(&[("A1", 0, "<t>x</t>"); 100]);
    let error = limited(&file, Limit::ListBytes, 5000)
        .comments()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::ListBytes));
}

#[test]
fn a_damaged_comments_part_fails_only_the_read_that_asks_for_it() {
    let file = with_notes(&[("nowhere!", 0, "")]);
    assert!(sheet_of(&file).read_row(&mut Row::new()).unwrap());
    let failed = sheet_of(&file)
        .with(Extra::Comments)
        .read_row(&mut Row::new());
    assert_eq!(
        failed.unwrap_err().to_string(),
        r#"Sheet1: xl/comments1.xml: "nowhere!" is not valid for the attribute "ref""#
    );
}
