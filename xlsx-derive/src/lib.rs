//! The `XlsxRow` derive. Use it through `xlsx-serde`.

mod attribute;
mod check;
mod expand;
mod model;
mod serde_options;

use proc_macro::TokenStream;

/// Implements `Deserialize` for a struct, with `#[xlsx(..)]` attributes for reading it from a sheet.
///
/// serde's own attributes work as usual, and other formats see an ordinary struct.
///
/// | On a field | Meaning |
/// |---|---|
/// | `name = "Id"`, `name = ["Home", "City"]` | The header, or its path over several rows, in place of serde's names |
/// | `alias = "No."` | Another header to accept, repeatable |
/// | `index = 2` (from 0), `column = "C"` | The column by position, not by header |
/// | `date_format = "%d/%m/%Y"` | A chrono pattern for text, repeatable. On a `String`, how a date is written |
/// | `serial`, `date1904` | A plain number is a date serial; the date system to assume |
/// | `decimal = ','`, `number_format = "0.00%"` | How numeric text is spelled. On a `String`, how a number is written |
/// | `with = path` | A converter, `fn(Cell) -> Result<T, E>` |
/// | `display` | The text that Excel shows |
/// | `verbatim` | As stored: untrimmed, with every digit |
/// | `blank = ["n/a"]`, `non_blank` | More values that count as blank; a blank `String` is an error |
/// | `fill_merged` | Every cell of a merged range has its value |
/// | `row_number`, `sheet_name` | Where the row came from |
/// | `comment`, `hyperlink`, `formula` | That extra of the cell, in place of its value |
///
/// On the struct, `sheet = ".."` and `header_row = 3` say where the table is. The attributes from
/// `date_format` to `fill_merged`, except `with` and `display`, set a default for every field
/// there, which a field turns off as in `non_blank = false`. A `number_format` there only says how
/// text is read.
#[proc_macro_derive(XlsxRow, attributes(xlsx, serde))]
pub fn derive_xlsx_row(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let code = model::RowType::new(&input).map(|row| expand::deserialize_impl(&row));
    code.unwrap_or_else(syn::Error::into_compile_error).into()
}
