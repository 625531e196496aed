//! Every cell type, as Excel and other producers write it.

use xlsx_tests::{Package, cells, formatted, sheet};

fn read(rows: &str) -> Vec<String> {
    cells(
        Package::with_rows(rows)
            .strings("<si><t>zero</t></si><si><t/></si><si><t>two</t></si>")
            .bytes(),
    )
    .unwrap()
}

#[test]
fn every_cell_type_is_read() {
    let found = read(concat!(
        r#"<row r="1"><c r="A1" t="b"><v>1</v></c><c r="B1" t="d"><v>2024-03-15T08:30:00Z</v></c>"#,
        r#"<c r="C1" t="e"><v>#N/A</v></c><c r="D1" t="inlineStr"><is><t>in</t></is></c>"#,
        r#"<c r="E1" t="n"><v>-1.5E2</v></c><c r="F1" t="s"><v>2</v></c><c r="G1" t="str"><v>007</v></c></row>"#,
    ));
    assert_eq!(
        found,
        [
            "A1: Bool(true)",
            "B1: DateTime(2024-03-15T08:30:00)",
            "C1: Error(NotAvailable)",
            r#"D1: Text("in")"#,
            "E1: Number(-150.0)",
            r#"F1: Text("two")"#,
            r#"G1: Text("007")"#,
        ]
    );
}

#[test]
fn a_formula_never_calculated_is_not_a_blank() {
    let found = read(
        r#"<row><c><f>1+1</f><v>2</v></c><c><f>1+1</f></c><c><f>1+1</f><v/></c><c t="str"><f>""</f><v></v></c><c s="1"/></row>"#,
    );
    assert_eq!(
        found,
        ["A1: Number(2)", "B1: Uncalculated", "C1: Uncalculated"]
    );
}

#[test]
fn rich_text_is_joined_without_phonetic_runs() {
    let strings = "<si><r><rPr><b/></rPr><t>東</t></r><r><t>京</t></r><rPh sb='0' eb='2'><t>トウキョウ</t></rPh><phoneticPr/></si>";
    let file = Package::with_rows(r#"<row><c t="s"><v>0</v></c></row>"#).strings(strings);
    assert_eq!(cells(file.bytes()).unwrap(), [r#"A1: Text("東京")"#]);
}

#[test]
fn entities_and_escapes_are_decoded_once() {
    for (spelled, text) in [
        ("R&amp;D &amp;lt;", "R&D &lt;"),
        ("a_x000D_b", "a\rb"),
        ("_x005F_x000D_", "_x000D_"),
        ("_xD83D__xde00_", "😀"),
        ("_xD83D_ _x00G0_ max_x", "_xD83D_ _x00G0_ max_x"),
    ] {
        assert_eq!(
            read(&format!(
                r#"<row><c t="inlineStr"><is><t>{spelled}</t></is></c></row>"#
            )),
            [format!("A1: Text({text:?})")]
        );
    }
}

#[test]
fn whole_numbers_stay_exact_to_64_bits() {
    let found = cells(sheet![[110_101_199_003_074_514_i64, u64::MAX, i64::MIN]].bytes()).unwrap();
    assert_eq!(
        found,
        [
            "A1: Number(110101199003074514)",
            "B1: Number(18446744073709551615)",
            "C1: Number(-9223372036854775808)"
        ]
    );
}

#[test]
fn dates_times_and_durations_are_known_by_their_format() {
    let file = sheet![[
        formatted(45366, "d/m/yy"),
        formatted(0.75, "h:mm"),
        formatted(1.5, "[h]:mm"),
        formatted(45366, "0 \"days\"")
    ]];
    assert_eq!(
        cells(file.bytes()).unwrap(),
        [
            "A1: DateTime(2024-03-15T00:00:00)",
            "B1: Time(18:00:00)",
            "C1: Duration(TimeDelta { secs: 129600, nanos: 0 })",
            "D1: Number(45366)",
        ]
    );
}

#[test]
fn the_1904_system_counts_from_its_own_day() {
    let file = sheet![[formatted(43904, "d/m/yy")]].date1904();
    assert_eq!(
        cells(file.bytes()).unwrap(),
        ["A1: DateTime(2024-03-15T00:00:00)"]
    );
}

#[test]
fn a_serial_that_is_no_date_stays_a_number() {
    let file = sheet![[
        formatted(60, "d/m/yy"),
        formatted(-1, "d/m/yy"),
        formatted(2_958_466, "d/m/yy")
    ]];
    assert_eq!(
        cells(file.bytes()).unwrap(),
        ["A1: Number(60)", "B1: Number(-1)", "C1: Number(2958466)"]
    );
}

#[test]
fn built_in_formats_need_no_declaration() {
    let styles = [14, 31, 71, 200]
        .map(|id| format!(r#"<xf numFmtId="{id}"/>"#))
        .concat();
    let row = (0..5)
        .map(|style| format!(r#"<c s="{style}"><v>45366</v></c>"#))
        .collect::<String>();
    let found = cells(
        Package::with_rows(&format!("<row>{row}</row>"))
            .styles(&format!("<cellXfs>{styles}</cellXfs>"))
            .bytes(),
    )
    .unwrap();
    let dates: Vec<bool> = found
        .iter()
        .map(|cell| cell.ends_with("DateTime(2024-03-15T00:00:00)"))
        .collect();
    assert_eq!(dates, [true, true, true, false, false]);
}

#[test]
fn a_style_with_alternatives_counts_once() {
    let styles = r#"<cellXfs xmlns:mc="mc"><mc:AlternateContent><mc:Choice><xf/></mc:Choice><mc:Fallback><xf/></mc:Fallback></mc:AlternateContent><xf numFmtId="14"/></cellXfs>"#;
    let file = Package::with_rows(r#"<row><c s="1"><v>45366</v></c></row>"#).styles(styles);
    assert_eq!(
        cells(file.bytes()).unwrap(),
        ["A1: DateTime(2024-03-15T00:00:00)"]
    );
}

#[test]
fn addresses_may_be_missing_empty_or_lower_case() {
    let found = read(
        r#"<row r="2"><c r="b2"><v>1</v></c><c/><c r=""><v>2</v></c></row><row r=""><c><v>3</v></c></row><row><c r="C9"><v>4</v></c></row><row><c><v>5</v></c></row>"#,
    );
    assert_eq!(
        found,
        [
            "B2: Number(1)",
            "D2: Number(2)",
            "A3: Number(3)",
            "C9: Number(4)",
            "A10: Number(5)"
        ]
    );
}

#[test]
fn cells_out_of_order_or_in_a_row_element_each_make_one_row() {
    let file = Package::with_rows(
        r#"<row r="1"><c r="C1"><v>3</v></c><c r="A1"><v>1</v></c></row><row r="1"><c r="B1" t="str"><v>b</v></c></row>"#,
    );
    let mut sheet = xlsx_tests::open(file.bytes())
        .unwrap()
        .first_sheet()
        .unwrap();
    let mut row = xlsx_serde::Row::new();
    assert!(sheet.read_row(&mut row).unwrap());
    assert_eq!(
        format!("{row:?}"),
        r#"[A1: Number(1), B1: Text("b"), C1: Number(3)]"#
    );
    assert!(!sheet.read_row(&mut row).unwrap());
}

#[test]
fn an_empty_row_element_may_stand_anywhere() {
    assert_eq!(
        read(
            r#"<row r="9" ht="30"/><row r="2"><c><v>1</v></c></row><row r="1"/><row r="3"/><row><c><v>2</v></c></row>"#
        ),
        ["A2: Number(1)", "A4: Number(2)"]
    );
}

#[test]
fn booleans_may_be_words_and_empty_text_is_no_cell() {
    let found = read(
        r#"<row><c t="b"><v>true</v></c><c t="b"><v>false</v></c><c t="s"><v>1</v></c><c t="s"/><c t="s"><v/></c></row>"#,
    );
    assert_eq!(found, ["A1: Bool(true)", "B1: Bool(false)"]);
}

#[test]
fn a_value_that_does_not_fit_its_type_is_text() {
    let found = read(
        r#"<row><c><v>1,5</v></c><c t="b"><v>maybe</v></c><c t="inlineStr"><v>kept</v></c></row>"#,
    );
    assert_eq!(
        found,
        [
            r#"A1: Text("1,5")"#,
            r#"B1: Text("maybe")"#,
            r#"C1: Text("kept")"#
        ]
    );
}
