//! Writes the `Deserialize` impl.
//!
//! serde derives it for a private twin of the struct, whose fields are then moved across. The
//! `#[xlsx]` attributes go into a schema, which only a sheet's deserializer receives.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, parse_quote};

use crate::attribute::{SOURCES, Settings, Value};
use crate::model::{Field, RowType};

pub(crate) fn deserialize_impl(row: &RowType<'_>) -> TokenStream {
    let name = &row.input.ident;
    let (_, type_generics, _) = row.input.generics.split_for_impl();
    // serde buffers flattened fields untyped, so a sheet reads them as groups, through a twin of its own.
    let (plain, grouped) = (format_ident!("__Twin"), format_ident!("__SheetTwin"));
    let mut twins = vec![(&plain, &[][..])];
    if row.fields.iter().any(Field::is_flattened) {
        twins.push((&grouped, &["flatten"]));
    }
    let for_sheets = twins[twins.len() - 1].0;

    let mut generics = row.input.generics.clone();
    generics.params.insert(0, parse_quote!('__de));
    for (twin, _) in &twins {
        let bound = parse_quote!(#twin #type_generics: __xlsx::serde::Deserialize<'__de>);
        generics.make_where_clause().predicates.push(bound);
    }
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    let definitions = twins
        .iter()
        .map(|(twin, dropped)| twin_struct(row, twin, dropped));
    let (schema, converters) = (schema(row), converters(row));
    let idents: Vec<_> = row.fields.iter().map(|field| field.ident).collect();
    let read = |twin: &Ident| {
        quote! {
            <#twin #type_generics as __xlsx::serde::Deserialize<'__de>>::deserialize(__deserializer)
                .map(|__twin| Self { #(#idents: __twin.#idents),* })
        }
    };
    let (read_sheet, read_other) = (read(for_sheets), read(&plain));
    quote! {
        #[allow(non_snake_case, private_bounds, private_interfaces, unreachable_pub, missing_docs, clippy::all)]
        const _: () = {
            use ::xlsx_serde::__private as __xlsx;

            #(#definitions)*
            #converters
            static __SCHEMA: __xlsx::Schema = #schema;

            #[automatically_derived]
            impl #impl_generics __xlsx::serde::Deserialize<'__de> for #name #type_generics #where_clause {
                #[inline]
                fn deserialize<__D>(__deserializer: __D) -> ::core::result::Result<Self, __D::Error>
                where
                    __D: __xlsx::serde::Deserializer<'__de>,
                {
                    if __xlsx::offer_schema::<__D>(&__SCHEMA) { #read_sheet } else { #read_other }
                }
            }
        };
    }
}

fn twin_struct(row: &RowType<'_>, twin: &Ident, dropped: &[&str]) -> TokenStream {
    let (name, generics) = (&row.input.ident, &row.input.generics);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let turbofish = type_generics.as_turbofish();
    let fields = row.fields.iter().map(|field| {
        let (ident, ty, options) = (field.ident, field.ty, field.serde.without(dropped));
        let converter = field.settings.find(&["with"]).map(|_| {
            let function = converter_name(field);
            let path = quote!(#name #turbofish::#function).to_string();
            quote!(#[serde(deserialize_with = #path)])
        });
        quote!(#options #converter #ident: #ty)
    });
    let options = row.serde.without(&["crate", "default", "into"]);
    let own_name = name.unraw().to_string();
    let rename = row
        .serde
        .find(&["rename"])
        .is_none()
        .then(|| quote!(#[serde(rename = #own_name)]));
    let expecting = format!("struct {own_name}");
    let expecting = row
        .serde
        .find(&["expecting"])
        .is_none()
        .then(|| quote!(#[serde(expecting = #expecting)]));
    let (default_option, default_impl) = row.serde.find(&["default"]).map(|_| {
        let idents = row.fields.iter().map(|field| field.ident);
        let mut bounded = generics.clone();
        let function = match row.serde.text("default") {
            Some(path) => path.parse().unwrap_or_else(syn::Error::into_compile_error),
            None => {
                bounded.make_where_clause().predicates.push(parse_quote!(#name #type_generics: ::core::default::Default));
                quote!(::core::default::Default::default)
            }
        };
        let where_clause = &bounded.where_clause;
        let default_impl = quote! {
            impl #impl_generics ::core::default::Default for #twin #type_generics #where_clause {
                fn default() -> Self {
                    let __row: #name #type_generics = #function();
                    Self { #(#idents: __row.#idents),* }
                }
            }
        };
        (quote!(#[serde(default)]), default_impl)
    }).unzip();
    quote! {
        #[derive(__xlsx::serde::Deserialize)]
        #[serde(crate = "::xlsx_serde::__private::serde")]
        #options #rename #expecting #default_option
        pub struct #twin #generics #where_clause { #(#fields),* }
        #default_impl
    }
}

fn converter_name(field: &Field<'_>) -> Ident {
    format_ident!("__xlsx_convert_{}", field.ident)
}

/// They are methods of the struct, so that its generics and `Self` are in scope.
fn converters(row: &RowType<'_>) -> TokenStream {
    let name = &row.input.ident;
    let (impl_generics, type_generics, where_clause) = row.input.generics.split_for_impl();
    let functions = row.fields.iter().filter_map(|field| {
        let Value::Function(path) = &field.settings.find(&["with"])?.value else {
            return None;
        };
        let (function, ty) = (converter_name(field), field.ty);
        let call = match field.inside_option() {
            Some(_) => quote_spanned!(path.span()=> __xlsx::convert_optional(__deserializer, #path)),
            None => quote_spanned!(path.span()=> __xlsx::convert(__deserializer, #path)),
        };
        let parameter = quote_spanned!(path.span()=> __deserializer);
        Some(quote! {
            fn #function<'__de, __D: __xlsx::serde::Deserializer<'__de>>(#parameter: __D) -> ::core::result::Result<#ty, __D::Error> {
                #call
            }
        })
    });
    quote!(impl #impl_generics #name #type_generics #where_clause { #(#functions)* })
}

fn schema(row: &RowType<'_>) -> TokenStream {
    let (sheet, header_row) = (
        optional(&row.settings, "sheet"),
        optional(&row.settings, "header_row"),
    );
    let attributes = inherited(&row.settings);
    let all_have_defaults = row.serde.find(&["default"]).is_some();
    let fields = row
        .fields
        .iter()
        .filter(|field| !field.is_skipped())
        .map(|field| field_schema(field, all_have_defaults));
    quote!(__xlsx::Schema { sheet: #sheet, header_row: #header_row, attributes: #attributes, fields: &[#(#fields),*] })
}

fn field_schema(field: &Field<'_>, all_have_defaults: bool) -> TokenStream {
    let settings = &field.settings;
    let ident = field.ident.unraw().to_string();
    let name = texts(settings, "name");
    let aliases = settings.all(&["alias"]).map(|alias| tokens(&alias.value));
    let place = match settings.find(&["index", "column"]) {
        Some(place) => {
            let (variant, number) = (variant_name(&place.key), tokens(&place.value));
            quote!(::core::option::Option::Some(__xlsx::Place::#variant(#number)))
        }
        None => quote!(::core::option::Option::None),
    };
    let source = match settings.find(&SOURCES) {
        Some(source) if source.key == "with" => format_ident!("Converter"),
        Some(source) => variant_name(&source.key),
        None => format_ident!("Value"),
    };
    let has_default = all_have_defaults || field.serde.find(&["default"]).is_some();
    let (flatten, attributes) = (field.is_flattened(), inherited(settings));
    quote! {
        __xlsx::FieldSchema {
            ident: #ident,
            name: #name,
            aliases: &[#(&[#aliases]),*],
            place: #place,
            source: __xlsx::Source::#source,
            has_default: #has_default,
            flatten: #flatten,
            attributes: #attributes,
        }
    }
}

fn inherited(settings: &Settings) -> TokenStream {
    let values = crate::attribute::INHERITED.map(|key| {
        let value = if matches!(key, "date_format" | "blank") {
            texts(settings, key)
        } else {
            optional(settings, key)
        };
        let key = format_ident!("{key}");
        quote!(#key: #value)
    });
    quote!(__xlsx::Attributes { #(#values),* })
}

/// `row_number` becomes `RowNumber`.
fn variant_name(key: &Ident) -> Ident {
    let name: String = key
        .to_string()
        .split('_')
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect();
    format_ident!("{name}")
}

/// Every text under a key, as one slice.
fn texts(settings: &Settings, key: &str) -> TokenStream {
    let texts: Vec<_> = settings
        .all(&[key])
        .map(|setting| tokens(&setting.value))
        .collect();
    quote!(&[#(#texts),*])
}

fn optional(settings: &Settings, key: &str) -> TokenStream {
    match settings.find(&[key]).map(|setting| tokens(&setting.value)) {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

fn tokens(value: &Value) -> TokenStream {
    match value {
        Value::Flag(flag) => quote!(#flag),
        Value::Number(number) => quote!(#number),
        Value::Mark(mark) => quote!(#mark),
        Value::Texts(texts) => quote!(#(#texts),*),
        Value::Function(path) => quote!(#path),
    }
}
