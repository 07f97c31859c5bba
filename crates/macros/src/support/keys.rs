//! Errors about the keys of an attribute.

use gumption_script::nearest;
use quote::ToTokens;
use syn::meta::ParseNestedMeta;

/// Says what to write in place of a key that is none of `keys`.
pub(crate) fn unknown_key(meta: &ParseNestedMeta<'_>, keys: &[&str]) -> syn::Error {
    let key = meta.path.to_token_stream().to_string();
    let advice = match nearest(&key, keys.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the keys here are `{}`", keys.join("`, `")),
    };
    syn::Error::new_spanned(&meta.path, format!("unknown key `{key}`; {advice}"))
}

/// Parses the value of `key = value` into a slot that must still be empty.
pub(crate) fn set_once<T: syn::parse::Parse>(
    slot: &mut Option<T>,
    meta: &ParseNestedMeta<'_>,
) -> syn::Result<()> {
    let key = meta.path.to_token_stream();
    let error = |message: String| Err(syn::Error::new_spanned(&meta.path, message));
    if slot.is_some() {
        return error(format!("`{key}` is given twice; keep one"));
    }
    let Ok(value) = meta.value() else {
        return error(format!("`{key}` needs a value; write `{key} = ..`"));
    };
    *slot = Some(value.parse()?);
    Ok(())
}
