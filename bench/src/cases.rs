//! What is measured, and against what.

use crate::input::Producer::{
    self, Csv, Encrypted, LibreOffice, Openpyxl, RustXlsxWriter, Xlsb, Xlsx,
};
use crate::input::{Input, Shape, Spelling};

pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) input: Input,
    pub(crate) ours: &'static str,
    pub(crate) peer: &'static str,
    /// Where the peer reads another file.
    pub(crate) peer_input: Option<Input>,
    /// Whether both must read the same values.
    pub(crate) same_result: bool,
    pub(crate) with_excel_reader: bool,
    pub(crate) with_floor: bool,
    /// Whether ours reads in the process whose memory is measured.
    pub(crate) with_peak: bool,
}

const fn case(name: &'static str, input: Input, ours: &'static str, peer: &'static str) -> Case {
    Case {
        name,
        input,
        ours,
        peer,
        peer_input: None,
        same_result: true,
        with_excel_reader: false,
        with_floor: false,
        with_peak: true,
    }
}

const fn orders(name: &'static str, producer: Producer, rows: u32) -> Case {
    case(name, ORDERS.by(producer).rows(rows), "ours", "calamine")
}

const fn cells(name: &'static str, input: Input) -> Case {
    case(name, input, "ours cells", "calamine cells")
}

impl Case {
    const fn excel_reader(self) -> Self {
        Self {
            with_excel_reader: true,
            ..self
        }
    }

    const fn floor(self) -> Self {
        Self {
            with_floor: true,
            ..self
        }
    }

    const fn other_process(self) -> Self {
        Self {
            with_peak: false,
            ..self
        }
    }

    const fn other_result(self) -> Self {
        Self {
            same_result: false,
            ..self
        }
    }

    const fn peer_on(self, input: Input) -> Self {
        Self {
            peer_input: Some(input),
            ..self
        }
    }
}

const fn excel(shape: Shape, rows: u32) -> Input {
    Input {
        shape,
        rows,
        producer: Xlsx(Spelling::Excel),
    }
}

const LARGE: u32 = 300_000;
const MEDIUM: u32 = 60_000;
const ORDERS: Input = excel(Shape::Orders, LARGE);
const CONTACTS: Input = excel(Shape::Contacts, LARGE);
const SOME_ORDERS: Input = ORDERS.rows(MEDIUM);

pub(crate) const ALL: &[Case] = &[
    orders("typed: orders", Xlsx(Spelling::Excel), LARGE)
        .excel_reader()
        .floor(),
    orders(
        "typed: orders, inline strings",
        Xlsx(Spelling::InlineStrings),
        LARGE,
    )
    .excel_reader()
    .floor(),
    case(
        "typed: unique text",
        CONTACTS,
        "ours contacts",
        "calamine contacts",
    )
    .excel_reader()
    .floor(),
    case(
        "typed: orders, threads off",
        ORDERS,
        "ours one thread",
        "calamine",
    ),
    orders("typed: 200 rows", Xlsx(Spelling::Excel), 200),
    cells("untyped: orders", ORDERS),
    cells("untyped: floats", excel(Shape::Floats, 20_000)).floor(),
    cells("untyped: 200 rows", ORDERS.rows(200)),
    case("interface: XlsxRow", ORDERS, "ours XlsxRow", "ours"),
    case(
        "interface: XlsxRow, 200 rows",
        ORDERS.rows(200),
        "ours XlsxRow",
        "ours",
    ),
    case("interface: first row", ORDERS, "ours first row", "ours").other_result(),
    case("interface: stream", ORDERS, "ours stream", "ours"),
    case("interface: xlsx csv", ORDERS, "ours command", "ours cells")
        .other_result()
        .other_process(),
    case("interface: display", ORDERS, "ours display", "ours").other_result(),
    case(
        "interface: fill_merged",
        ORDERS.by(Xlsx(Spelling::Merged)),
        "ours fill_merged",
        "ours",
    )
    .other_result(),
    orders("format: xls", LibreOffice("xls"), MEDIUM).excel_reader(),
    orders("format: xlsb", Xlsb, LARGE).excel_reader(),
    case(
        "format: ods",
        SOME_ORDERS.by(LibreOffice("ods")),
        "ours",
        "calamine text dates",
    ),
    case("format: CSV", ORDERS.by(Csv), "ours", "csv").excel_reader(),
    case(
        "format: encrypted xlsx",
        ORDERS.by(Encrypted),
        "ours after opening",
        "ours after opening",
    )
    .peer_on(ORDERS),
    case(
        "strings: default budget",
        CONTACTS.rows(1_000_000),
        "ours contacts",
        "ours in memory",
    ),
    case(
        "strings: 4 MiB budget",
        CONTACTS.rows(1_000_000),
        "ours in 4 MiB",
        "ours in memory",
    ),
    orders("spelling: Excel", Xlsx(Spelling::Excel), MEDIUM),
    orders("spelling: LibreOffice", LibreOffice("xlsx"), MEDIUM),
    orders("spelling: openpyxl", Openpyxl, MEDIUM),
    orders("spelling: rust_xlsxwriter", RustXlsxWriter, MEDIUM),
    orders("spelling: prefixed", Xlsx(Spelling::Prefixed), MEDIUM),
    orders("spelling: indented", Xlsx(Spelling::Indented), MEDIUM),
    orders(
        "spelling: single quotes",
        Xlsx(Spelling::SingleQuotes),
        MEDIUM,
    ),
    orders("spelling: all formulas", Xlsx(Spelling::Formulas), MEDIUM),
    cells("shape: sparse", excel(Shape::Sparse, MEDIUM)),
    cells("shape: 16,384 columns", excel(Shape::Wide, 100)),
    case(
        "fields: text dates",
        excel(Shape::TextDates, MEDIUM),
        "ours",
        "calamine text dates",
    ),
    case(
        "fields: Decimal",
        SOME_ORDERS,
        "ours Decimal",
        "calamine Decimal",
    ),
    case("fields: enums", SOME_ORDERS, "ours enums", "calamine enums"),
    case(
        "fields: maps",
        CONTACTS.rows(MEDIUM),
        "ours maps",
        "calamine maps",
    ),
    case(
        "fields: flatten",
        SOME_ORDERS,
        "ours flatten",
        "calamine flatten",
    ),
    case(
        "fields: 3 of 14 columns",
        SOME_ORDERS,
        "ours summary",
        "calamine summary",
    ),
    case(
        "fields: every row bad",
        SOME_ORDERS,
        "ours misfit",
        "calamine misfit",
    ),
];
