use xlsx_derive::XlsxRow;

#[derive(XlsxRow)]
#[xlsx(name = "A")]
struct Row {
    #[xlsx(sheet = "A")]
    misplaced: u8,
    #[xlsx(name = "A", name = "B")]
    twice: u8,
    #[xlsx(index = 1, name = "B")]
    two_places: u8,
    #[xlsx(display, comment)]
    two_sources: String,
    #[xlsx(row_number, name = "A")]
    no_column: u32,
    #[xlsx(with = parse, decimal = ',')]
    converted: f64,
    #[serde(skip)]
    #[xlsx(name = "A")]
    skipped: u8,
    #[xlsx(date_format = "%Y")]
    not_a_date: Option<u32>,
    #[xlsx(non_blank)]
    optional: Option<String>,
    #[xlsx(alias = ["A", "B"])]
    aliases: u8,
}

#[derive(XlsxRow)]
enum NotAStruct {}

#[derive(XlsxRow)]
#[serde(try_from = "Row")]
struct Converted {}

fn main() {}
