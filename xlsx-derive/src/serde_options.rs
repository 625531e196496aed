//! The options in `#[serde(..)]`, as far as the derive must look at them.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, LitStr, Result};

/// Each option's name, and the tokens after it.
pub(crate) struct SerdeOptions(Vec<(Ident, TokenStream)>);

impl SerdeOptions {
    pub(crate) fn parse(attributes: &[Attribute]) -> Result<Self> {
        let mut options = Vec::new();
        for attribute in attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("serde"))
        {
            let tokens: Vec<_> = attribute
                .meta
                .require_list()?
                .tokens
                .clone()
                .into_iter()
                .collect();
            for option in tokens
                .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','))
            {
                match option {
                    [TokenTree::Ident(name), rest @ ..] => {
                        options.push((name.clone(), rest.iter().cloned().collect()))
                    }
                    [other, ..] => {
                        return Err(syn::Error::new(
                            other.span(),
                            "expected the name of a serde attribute",
                        ));
                    }
                    [] => {}
                }
            }
        }
        Ok(Self(options))
    }

    /// The first option with any of these names.
    pub(crate) fn find(&self, names: &[&str]) -> Option<&Ident> {
        self.0
            .iter()
            .map(|option| &option.0)
            .find(|found| names.iter().any(|name| *found == name))
    }

    /// The text of an option such as `default = "path"`.
    pub(crate) fn text(&self, name: &str) -> Option<LitStr> {
        let option = self.0.iter().find(|option| option.0 == name)?;
        syn::parse2(option.1.clone().into_iter().skip(1).collect()).ok()
    }

    /// The attribute again, without some options.
    pub(crate) fn without(&self, names: &[&str]) -> TokenStream {
        let kept = self
            .0
            .iter()
            .filter(|option| names.iter().all(|name| option.0 != name));
        let kept = kept.map(|(name, rest)| quote!(#name #rest));
        quote!(#[serde(#(#kept),*)])
    }
}
