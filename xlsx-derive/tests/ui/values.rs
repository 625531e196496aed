use xlsx_derive::XlsxRow;

#[derive(XlsxRow)]
struct Row {
    #[xlsx(nmae = "A")]
    unknown: u8,
    #[xlsx(date_format = "dd/mm/yyyy")]
    excel_pattern: String,
    #[xlsx(date_format = "%d/%M/%Y")]
    minutes: String,
    #[xlsx(column = "C7")]
    address: u8,
    #[xlsx(decimal = ';')]
    mark: f64,
    #[xlsx(number_format = "#.##0,00")]
    local_format: f64,
    #[xlsx(name = [])]
    no_path: u8,
    #[xlsx(comment = "A")]
    valued_flag: String,
    #[xlsx(default)]
    serdes: u8,
    #[xlsx(column = "Qty")]
    header: u8,
    #[xlsx(date_format = "%F %R %Z")]
    zone: String,
}

#[derive(XlsxRow)]
#[xlsx(header_row = 0)]
struct FromZero {}

fn main() {}
