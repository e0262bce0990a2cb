//! Mistakes other than those of position, which the macro can see by itself.

use quote::ToTokens;
use syn::{Data, DeriveInput, Expr, Fields, Lit};

use crate::ast::{Body, Field, Item, Role, Variant};
use crate::attr::is_named;
use crate::errors::Errors;
use crate::number::Integer;
use crate::ty::{Shape, Ty};

/// Whether the item has a form that can be expanded.
pub fn outline(input: &DeriveInput, item: &Item, errors: &mut Errors) -> bool {
    if let (Some(span), Data::Struct(_) | Data::Enum(_)) = (item.options.tagged, &input.data) {
        errors.at(span, "only a union can be `tagged`; remove this");
    }
    let custom = "or add `custom` and write `from_bits` and `to_bits`";
    let (tokens, message): (&dyn ToTokens, _) = match &input.data {
        _ if !input.generics.params.is_empty() => {
            (&input.generics, "a #[gpu_instr] type can't be generic; declare each form".to_owned())
        }
        _ if item.options.custom.is_some() && item.bits > 64 => {
            (&input.ident, "a `custom` type has at most 64 bits".to_owned())
        }
        _ if item.options.custom.is_some() => return true,
        Data::Struct(data) => match &data.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() != 1 => {
                (fields, format!("name the fields, {custom}"))
            }
            Fields::Unnamed(_) if item.bits > 64 => {
                (&input.ident, "a newtype has at most 64 bits; name its field".to_owned())
            }
            _ => return true,
        },
        Data::Union(_) => return true,
        Data::Enum(_) if item.bits > 64 => (&input.ident, "an enum has at most 64 bits".to_owned()),
        Data::Enum(data) => match data.variants.iter().find(|variant| !variant.fields.is_empty()) {
            Some(variant) => (
                &variant.fields,
                format!("a variant can't have fields; use a `tagged` union, {custom}"),
            ),
            None if data.variants.is_empty() => (&input.ident, "add a variant".to_owned()),
            None => return true,
        },
    };
    errors.on(tokens, message);
    false
}

/// Checks the item, and takes out what would make its expansion fail as well.
pub fn item(item: &mut Item, errors: &mut Errors) {
    derives(item, errors);
    let tagged = item.options.tagged.is_some();
    match &mut item.body {
        Body::Struct { fields, .. } => {
            fields.iter().for_each(|field| struct_field(field, errors));
            method_names(fields, &["from_fields", "to_fields"], errors);
        }
        Body::Union { fields } => {
            fields.iter().for_each(|field| union_field(field, tagged, errors));
            method_names(fields, if tagged { &["kind"] } else { &[] }, errors);
            members(fields, tagged, errors);
            if !fields.iter().any(Field::is_member) {
                errors.on(&item.ident, "a union needs a member, which is a field without #[at]");
            }
        }
        Body::Enum { variants } => discriminants(variants, item.bits, errors),
        Body::Newtype { ty, .. } if item.options.bits.is_some() => {
            newtype(ty, &item.name, item.bits, errors)
        }
        Body::Newtype { .. } | Body::Custom(_) | Body::Refused(_) => {}
    }
}

/// Derives and the attributes that go with them.
fn derives(item: &mut Item, errors: &mut Errors) {
    let twin_derive = item.options.fields_derive.first();
    if let Some(path) =
        twin_derive.filter(|_| !matches!(item.body, Body::Struct { .. } | Body::Refused(_)))
    {
        errors.on(path, "only a struct with named fields has a twin; remove `fields_derive`");
    }
    let has_spare_bits = !item.fills_storage();
    let (Body::Struct { fields, .. } | Body::Union { fields }) = &mut item.body else {
        return;
    };
    for field in fields.iter_mut().filter(|field| twin_derive.is_none() || !field.in_twin()) {
        for attr in field.attrs.passed.other.drain(..) {
            let own = "#[at], #[bits], #[tag], #[must_be], #[default], #[join], #[fallback]";
            let rust = "docs, #[cfg], #[deprecated] and lint levels";
            errors.on(attr.path(), format!("unknown attribute; a field takes {own}, {rust}"));
        }
    }
    let casts = ["Pod", "AnyBitPattern", "FromBytes"];
    let is_wrong = |path: &mut _| has_spare_bits && casts.iter().any(|name| is_named(path, name));
    for path in item.attrs.derives.extract_if(.., is_wrong) {
        let problem = format!("a cast could set bits above the {} of {}", item.bits, item.name);
        errors.on(path, format!("{problem}; pad it to 8, 16, 32 or a multiple of 64 bits"));
    }
}

fn struct_field(field: &Field, errors: &mut Errors) {
    let has = |name| field.attrs.span(name).is_some();
    for &(name, span) in &field.attrs.own {
        let message = match name {
            "fallback" => "#[fallback] is for a member of a tagged union",
            "at" if has("join") => "a join takes no space; put #[at] on its parts",
            "tag" | "must_be" if has("join") => "a join can't be fixed; fix its parts in its place",
            "must_be" if has("tag") => "a field has #[tag] or #[must_be]; remove one",
            "default" if has("tag") || has("must_be") => "a fixed field has its value; remove this",
            "default" if field.attrs.bare_default => "give the value: `#[default(value)]`",
            _ => continue,
        };
        errors.at(span, message);
    }
    if field.is_join() && !field.has_getter() {
        errors.on(&field.ident, "a join can't be padding; remove the leading `_`");
    }
    let Some(value) = field.given() else {
        return;
    };
    if field.fixed().is_some() && field.is_opaque() {
        if Integer::of(value).is_none_or(|value| value.magnitude != 0) {
            let message = "an array or a float can only be fixed at `0`; or use an integer field";
            errors.on(value, message);
        }
    } else if is_float(value)
        && !field.is_opaque()
        && (field.fixed().is_some() || !field.ty.is_named())
    {
        errors.on(value, format!("`{}` takes an integer; remove the fraction", field.name));
    } else if let Some(Err(reason)) = field.literal(value) {
        errors.on(value, format!("the value of `{}` {reason}", field.name));
    }
}

/// Whether `value` is a float literal, which a cast would truncate.
fn is_float(value: &Expr) -> bool {
    match value {
        Expr::Lit(literal) => matches!(literal.lit, Lit::Float(_)),
        Expr::Group(group) => is_float(&group.expr),
        Expr::Unary(unary) => is_float(&unary.expr),
        _ => false,
    }
}

impl Field {
    /// Whether the field's bits are not an integer.
    fn is_opaque(&self) -> bool {
        matches!(self.ty.shape, Shape::Array { .. } | Shape::Float { .. })
    }

    /// The raw bits of `value`, if the macro can compute them.
    pub fn literal(&self, value: &Expr) -> Option<Result<u128, String>> {
        if self.fixed().is_some() && self.is_opaque() {
            return Some(Ok(0));
        }
        let is_number =
            matches!(self.ty.shape, Shape::Bool | Shape::Int { .. } | Shape::Fallible { .. });
        let width = self.ty.width().get().filter(|_| is_number)?;
        Some(Integer::of(value)?.raw(width, self.ty.is_signed()))
    }
}

fn union_field(field: &Field, tagged: bool, errors: &mut Errors) {
    for &(name, span) in &field.attrs.own {
        let message = match name {
            "tag" | "must_be" | "join" => {
                &format!("put #[{name}] on a field of the member's struct")
            }
            "fallback" if !tagged => "only a `tagged` union has a fallback; add that option",
            "fallback" | "default" if field.role == Role::Shared => {
                "a field with #[at] is shared, and no member; remove this"
            }
            "default" if field.attrs.default.is_some() => {
                "mark the default member with a bare #[default]"
            }
            _ => continue,
        };
        errors.at(span, message);
    }
    if tagged && field.role == Role::Member && !field.ty.is_named() {
        let message = "this member can have no #[tag]; mark it #[fallback], or use a struct";
        errors.on(&field.ty.written, message);
    }
}

fn members(fields: &mut Vec<Field>, tagged: bool, errors: &mut Errors) {
    for name in ["default", "fallback"] {
        for span in fields.iter().filter_map(|field| field.attrs.span(name)).skip(1) {
            errors.at(span, format!("only one member can be the #[{name}]; remove this"));
        }
    }
    if tagged {
        let mut taken = vec!["Unclaimed".to_owned()];
        fields.retain(|field| {
            let variant = field.variant().to_string();
            let clashes = field.is_member() && taken.contains(&variant);
            if clashes {
                let message =
                    format!("`kind()` already has a variant `{variant}`; rename this member");
                errors.on(&field.ident, message);
            }
            taken.extend(field.is_member().then_some(variant));
            !clashes
        });
    }
}

/// Renames a field that clashes, so that the compiler doesn't report the clash again.
fn method_names(fields: &mut [Field], more: &[&str], errors: &mut Errors) {
    let of_words = [
        "new",
        "from_bits",
        "to_bits",
        "from_le_bytes",
        "to_le_bytes",
        "from_be_bytes",
        "to_be_bytes",
        "BITS",
        "LAYOUT",
    ];
    for index in 0..fields.len() {
        let name = fields[index].name.as_str();
        let owner = name.strip_prefix("with_").or_else(|| name.strip_prefix("set_"));
        let owner = owner.and_then(|owner| fields.iter().find(|field| field.name == owner));
        let problem = if !fields[index].has_getter() {
            continue;
        } else if fields[..index].iter().any(|earlier| earlier.name == name) {
            "is declared twice".to_owned()
        } else if of_words.contains(&name) || more.contains(&name) {
            format!("clashes with the generated `{name}`")
        } else if let Some(owner) = owner.filter(|owner| owner.has_setters()) {
            format!("clashes with a setter of `{}`", owner.name)
        } else {
            continue;
        };
        errors.on(&fields[index].ident, format!("the field `{name}` {problem}; rename it"));
        let field = &mut fields[index];
        field.name = format!("{}_{index}_", field.name);
        field.ident = syn::Ident::new(&field.name, field.ident.span());
    }
}

fn discriminants(variants: &mut [Variant], bits: u32, errors: &mut Errors) {
    for span in variants.iter().filter_map(|variant| variant.default).skip(1) {
        errors.at(span, "only one variant can be the #[default]");
    }
    for Variant { syntax, value, .. } in variants {
        let Some(Err(reason)) = value.map(|value| value.raw(bits, false)) else {
            continue;
        };
        let message = format!("`{}` {reason}; change it, or widen the enum", syntax.ident);
        match &syntax.discriminant {
            Some((_, value)) => errors.on(value, message),
            None => errors.on(&syntax.ident, message),
        }
    }
}

fn newtype(ty: &Ty, name: &str, bits: u32, errors: &mut Errors) {
    if let Some(width) = ty.width().get().filter(|&width| width != bits) {
        errors.on(&ty.written, format!("{name} declares {bits} bits, its field has {width}"));
    }
}
