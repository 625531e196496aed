//! The struct under the derive, with its attributes parsed and checked.

use syn::{
    Data, DataStruct, DeriveInput, Error, Fields, GenericArgument, Ident, PathArguments, Result,
    Type,
};

use crate::attribute::Settings;
use crate::check;
use crate::serde_options::SerdeOptions;

pub(crate) struct RowType<'a> {
    pub(crate) input: &'a DeriveInput,
    pub(crate) settings: Settings,
    pub(crate) serde: SerdeOptions,
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) ty: &'a Type,
    pub(crate) settings: Settings,
    pub(crate) serde: SerdeOptions,
}

impl<'a> RowType<'a> {
    /// Reports the first mistake on the struct and on each field.
    pub(crate) fn new(input: &'a DeriveInput) -> Result<Self> {
        let Data::Struct(DataStruct {
            fields: Fields::Named(named),
            ..
        }) = &input.data
        else {
            let message =
                "XlsxRow needs a struct with named fields; other types derive serde's Deserialize";
            return Err(Error::new(input.ident.span(), message));
        };
        let mut row = Self {
            input,
            settings: Settings::parse(&input.attrs)?,
            serde: SerdeOptions::parse(&input.attrs)?,
            fields: Vec::new(),
        };
        let mut errors: Vec<_> = check::row_type(&row).err().into_iter().collect();
        for field in &named.named {
            match Field::new(field) {
                Ok(field) => row.fields.push(field),
                Err(error) => errors.push(error),
            }
        }
        let combined = errors.into_iter().reduce(|mut all, error| {
            all.combine(error);
            all
        });
        combined.map_or(Ok(row), Err)
    }
}

impl<'a> Field<'a> {
    fn new(field: &'a syn::Field) -> Result<Self> {
        let field = Self {
            ident: field
                .ident
                .as_ref()
                .ok_or_else(|| Error::new_spanned(field, "the field needs a name"))?,
            ty: &field.ty,
            settings: Settings::parse(&field.attrs)?,
            serde: SerdeOptions::parse(&field.attrs)?,
        };
        check::field(&field)?;
        Ok(field)
    }

    pub(crate) fn is_skipped(&self) -> bool {
        self.serde.find(&["skip", "skip_deserializing"]).is_some()
    }

    pub(crate) fn is_flattened(&self) -> bool {
        self.serde.find(&["flatten"]).is_some()
    }

    /// The `T` of a type that is written `Option<T>`.
    pub(crate) fn inside_option(&self) -> Option<&Type> {
        let segment = last_segment(self.ty).filter(|segment| segment.ident == "Option")?;
        match &segment.arguments {
            PathArguments::AngleBracketed(arguments) => match arguments.args.first()? {
                GenericArgument::Type(inner) => Some(inner),
                _ => None,
            },
            _ => None,
        }
    }

    /// The last word of its type, inside any `Option`.
    pub(crate) fn type_name(&self) -> String {
        last_segment(self.inside_option().unwrap_or(self.ty))
            .map(|segment| segment.ident.to_string())
            .unwrap_or_default()
    }
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Path(ty) => ty.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}
