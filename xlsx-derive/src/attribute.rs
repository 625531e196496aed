//! Parses the settings in `#[xlsx(..)]`, each with a check of its value.

use chrono::format::{Fixed, Item, StrftimeItems};
use syn::meta::ParseNestedMeta;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, ExprPath, Ident, LitBool, LitChar, LitInt, LitStr, Result, Token};

pub(crate) const ON_STRUCT: [&str; 2] = ["sheet", "header_row"];
/// These may also stand on the struct, as defaults.
pub(crate) const INHERITED: [&str; 9] = [
    "date_format",
    "serial",
    "date1904",
    "decimal",
    "number_format",
    "verbatim",
    "blank",
    "non_blank",
    "fill_merged",
];
pub(crate) const PLACES: [&str; 4] = ["name", "alias", "index", "column"];
pub(crate) const SOURCES: [&str; 7] = [
    "with",
    "display",
    "comment",
    "hyperlink",
    "formula",
    "row_number",
    "sheet_name",
];
const REPEATABLE: [&str; 3] = ["alias", "date_format", "blank"];
const LAST_COLUMN: u32 = 16_383;

pub(crate) struct Setting {
    pub(crate) key: Ident,
    pub(crate) value: Value,
}

pub(crate) enum Value {
    Flag(bool),
    Number(u32),
    Mark(char),
    Texts(Vec<String>),
    Function(ExprPath),
}

pub(crate) struct Settings(pub(crate) Vec<Setting>);

impl Settings {
    pub(crate) fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut settings = Self(Vec::new());
        for attribute in attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("xlsx"))
        {
            attribute.parse_nested_meta(|meta| {
                let key = meta.path.require_ident()?.clone();
                let name = key.to_string();
                if !REPEATABLE.contains(&&*name) && settings.find(&[&name]).is_some() {
                    return Err(Error::new(key.span(), format!("`{key}` is given twice")));
                }
                settings.0.push(Setting {
                    value: value(&key, &meta)?,
                    key,
                });
                Ok(())
            })?;
        }
        Ok(settings)
    }

    /// The settings with any of these keys.
    pub(crate) fn all<'a>(&'a self, keys: &[&str]) -> impl Iterator<Item = &'a Setting> {
        self.0
            .iter()
            .filter(move |setting| keys.iter().any(|key| setting.key == key))
    }

    pub(crate) fn find(&self, keys: &[&str]) -> Option<&Setting> {
        self.all(keys).next()
    }
}

fn value(key: &Ident, meta: &ParseNestedMeta<'_>) -> Result<Value> {
    let has_value = meta.input.peek(Token![=]);
    let one_text =
        |check: fn(&str) -> Option<&'static str>| texts(vec![meta.value()?.parse()?], check);
    match &*key.to_string() {
        "name" | "alias" => texts(text_list(meta)?, not_empty),
        "blank" => texts(text_list(meta)?, not_empty),
        "date_format" => texts(text_list(meta)?, date_pattern_problem),
        "sheet" => one_text(not_empty),
        "number_format" => one_text(number_format_problem),
        "index" => number(meta, 0..=LAST_COLUMN, "`index` counts from 0 to 16383"),
        "header_row" => number(
            meta,
            1..=u32::MAX,
            "`header_row` counts as Excel does, from 1",
        ),
        "column" => column(&meta.value()?.parse()?),
        "decimal" => match meta.value()?.parse::<LitChar>()? {
            mark if matches!(mark.value(), '.' | ',') => Ok(Value::Mark(mark.value())),
            mark => Err(Error::new(mark.span(), "the decimal mark is '.' or ','")),
        },
        "with" => {
            let input = meta.value()?;
            Ok(Value::Function(if input.peek(LitStr) {
                input.parse::<LitStr>()?.parse()?
            } else {
                input.parse()?
            }))
        }
        name if SOURCES.contains(&name) && has_value => Err(Error::new(
            key.span(),
            format!("`{key}` takes no value; name the column with `name = \"..\"`"),
        )),
        name if INHERITED.contains(&name) && has_value => {
            Ok(Value::Flag(meta.value()?.parse::<LitBool>()?.value))
        }
        name if INHERITED.contains(&name) || SOURCES.contains(&name) => Ok(Value::Flag(true)),
        "default" | "skip" | "flatten" | "rename" | "rename_all" => Err(Error::new(
            key.span(),
            format!("`{key}` is serde's: write it in #[serde(..)]"),
        )),
        _ => {
            let known = [&PLACES[..], &INHERITED, &SOURCES, &ON_STRUCT]
                .concat()
                .join(", ");
            Err(Error::new(
                key.span(),
                format!("unknown attribute `{key}`; expected one of {known}"),
            ))
        }
    }
}

/// `= "a"` or `= ["a", "b"]`
fn text_list(meta: &ParseNestedMeta<'_>) -> Result<Vec<LitStr>> {
    let input = meta.value()?;
    if !input.peek(syn::token::Bracket) {
        return Ok(vec![input.parse()?]);
    }
    let content;
    let brackets = syn::bracketed!(content in input);
    let list = Punctuated::<LitStr, Token![,]>::parse_terminated(&content)?;
    if list.is_empty() {
        return Err(Error::new(brackets.span.join(), "the list is empty"));
    }
    Ok(list.into_iter().collect())
}

fn texts(literals: Vec<LitStr>, problem: fn(&str) -> Option<&'static str>) -> Result<Value> {
    let checked = literals
        .iter()
        .map(|literal| match problem(&literal.value()) {
            Some(problem) => Err(Error::new(literal.span(), problem)),
            None => Ok(literal.value()),
        });
    checked.collect::<Result<_>>().map(Value::Texts)
}

fn not_empty(text: &str) -> Option<&'static str> {
    text.trim().is_empty().then_some("the text is empty")
}

fn date_pattern_problem(pattern: &str) -> Option<&'static str> {
    use chrono::format::Numeric::{Day, Hour, Hour12, Minute};
    let items = StrftimeItems::new(pattern).parse().unwrap_or_default();
    let has = |wanted| {
        items
            .iter()
            .any(|item| matches!(item, Item::Numeric(field, _) if *field == wanted))
    };
    if !items
        .iter()
        .any(|item| matches!(item, Item::Numeric(..) | Item::Fixed(_)))
    {
        Some("this is not a chrono pattern such as \"%d/%m/%Y\"")
    } else if has(Day) && has(Minute) && !has(Hour) && !has(Hour12) {
        Some("%M is the minute; the month is %m")
    } else if items.contains(&Item::Fixed(Fixed::TimezoneName)) {
        Some("the zone that %Z names cannot be read; use %z, or write the name out")
    } else {
        None
    }
}

fn number_format_problem(code: &str) -> Option<&'static str> {
    if !code.contains(['0', '#', '?']) {
        Some("this is not a number format such as \"#,##0.00\"")
    } else if code.contains("#.##0") || code.contains("0,00") && !code.contains("0,000") {
        Some("write the format with a decimal point, as in \"#,##0.00\", and add `decimal = ','`")
    } else {
        None
    }
}

fn number(
    meta: &ParseNestedMeta<'_>,
    allowed: std::ops::RangeInclusive<u32>,
    rule: &str,
) -> Result<Value> {
    let literal: LitInt = meta.value()?.parse()?;
    let number = literal
        .base10_parse()
        .ok()
        .filter(|number| allowed.contains(number));
    number
        .map(Value::Number)
        .ok_or_else(|| Error::new(literal.span(), rule))
}

/// Only capitals, since `column = "Qty"` means a header.
fn column(literal: &LitStr) -> Result<Value> {
    let count = literal.value().bytes().try_fold(0u32, |count, letter| {
        let number = letter.is_ascii_uppercase().then(|| letter - b'A' + 1)?;
        count.checked_mul(26)?.checked_add(number.into())
    });
    let index = count
        .and_then(|count| count.checked_sub(1))
        .filter(|&index| index <= LAST_COLUMN);
    index.map(Value::Number).ok_or_else(|| {
        Error::new(
            literal.span(),
            "a column is letters, from \"A\" to \"XFD\"; a header is a `name`",
        )
    })
}
