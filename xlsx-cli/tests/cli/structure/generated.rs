use xlsx_serde::XlsxRow;

#[derive(Debug, XlsxRow)]
#[xlsx(sheet = "\"Orders\"", header_row = 2)]
pub struct Record {
    pub id: i64,
    #[xlsx(name = "Größe (cm)")]
    pub grosse_cm: f64,
    #[xlsx(name = "姓名")]
    pub column_c: Option<String>,
    #[xlsx(name = "type")]
    pub type_: bool,
    #[xlsx(name = "Self")]
    pub self_: String,
    #[xlsx(column = "F")]
    pub total: f64,
    #[xlsx(column = "G", blank = ["#N/A"])]
    pub total_2: Option<i64>,
    #[xlsx(column = "H")]
    pub column_h: Option<String>,
    #[xlsx(name = "say \"hi\"\\\n*/\u{202e}")]
    pub say_hi: chrono::NaiveTime,
    #[xlsx(name = "2024")]
    pub column_2024: chrono::TimeDelta,
    #[xlsx(name = "Zip")]
    pub zip: String,
    #[xlsx(name = "Placed")]
    pub placed: chrono::NaiveDate,
    #[xlsx(name = "At")]
    pub at: chrono::NaiveDateTime,
    // Some of these numbers seem to have lost their digits after the 15th.
    #[xlsx(name = "Card", verbatim)]
    pub card: String,
    #[xlsx(name = "Empty")]
    pub empty: Option<String>,
}
