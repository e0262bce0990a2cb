//! Where the fields are. What the macro can compute it checks here; the rest is left to constants.

use proc_macro2::Span;

use crate::ast::{Field, Item, Role};
use crate::errors::Errors;
use crate::number::{Count, Stated};
use crate::ty::Ty;

/// A stated position, `#[at]` or the end of the word, that only the compiler can check.
pub struct Anchor {
    /// The field with the `#[at]`.
    pub field: Option<String>,
    pub stated: Stated,
    /// Where the fields before it end, counted from the anchor before.
    pub found: Count,
    /// The same, counted from bit 0. After a slip one of the two is right, so there is one error.
    pub total: Count,
}

impl Anchor {
    /// Whether the fields since the anchor before can't end here, whatever their types.
    pub fn is_missed(&self) -> bool {
        let stated = self.stated.value;
        self.found.get().map_or(self.found.at_least() > stated, |found| found != stated)
    }
}

/// A field's width, by its type's name or by `#[bits]`.
pub fn width(ty: &Ty, stated: Option<Stated>, errors: &mut Errors) -> Count {
    let width = ty.width();
    match (width.get(), stated) {
        (None, Some(stated)) => stated.value.into(),
        (Some(found), Some(Stated { value, span })) if found != value => {
            let fix =
                format!("#[bits] only asserts a width; for {value} bits, use the type `u{value}`");
            errors.at(span, format!("this field's type has {found} bits, not {value}. {fix}"));
            value.into()
        }
        _ => width,
    }
}

pub fn place_struct(item: &Item, fields: &mut [Field], errors: &mut Errors) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    // The width of a faulty type is a guess, and no reason for a second error.
    let is_sound = !fields.iter().any(|field| field.ty.scalar().faulty);
    let mut close =
        |run: &mut [&mut Field], anchor: Anchor| match (anchor.found.get(), anchor.total.get()) {
            _ if !is_sound => {}
            (Some(found), _) if found == anchor.stated.value => {}
            (_, Some(total)) if total == anchor.stated.value => {}
            (Some(found), Some(_)) => errors.at(anchor.stated.span, mismatch(item, &anchor, found)),
            _ => {
                infer_backwards(run, anchor.stated.value);
                anchors.push(anchor);
            }
        };
    let (mut found, mut total, mut run) = (Count::default(), Count::default(), Vec::new());
    for field in fields.iter_mut().filter(|field| !field.is_join()) {
        if let Some(stated) = field.attrs.at {
            let (field, total) = (Some(field.name.clone()), total.clone());
            close(&mut run, Anchor { field, stated, found, total });
            run.clear();
            found = stated.value.into();
        }
        field.lsb = found.clone();
        found = found.plus(&field.width);
        total = total.plus(&field.width);
        run.push(field);
    }
    if let Some(stated) = item.options.bits {
        close(&mut run, Anchor { field: None, stated, found, total });
    }
    for index in 0..fields.len() {
        place_join(fields, index, errors);
    }
    anchors
}

fn mismatch(item: &Item, anchor: &Anchor, found: u32) -> String {
    let stated = anchor.stated.value;
    let fix = match stated.checked_sub(found) {
        Some(missing @ ..=128) => {
            format!("widen a field, or add padding such as `_pad: u{missing}`")
        }
        Some(_) => "add fields or padding".to_owned(),
        None => "narrow or remove a field".to_owned(),
    };
    match &anchor.field {
        None => format!("{} declares {stated} bits, its fields cover {found}; {fix}", item.name),
        Some(field) => format!(
            "`{field}` is declared at bit {stated}, but the fields before it end at bit \
             {found}; correct the #[at], or {fix}"
        ),
    }
}

/// Fixes the positions that follow from where `run` ends, and the width of a lone unknown type.
fn infer_backwards(run: &mut [&mut Field], mut end: u32) {
    for field in run.iter_mut().rev() {
        match (field.lsb.get(), field.width.get()) {
            (None, Some(width)) => end = end.saturating_sub(width),
            (Some(lsb), None) => return field.width = end.saturating_sub(lsb).into(),
            _ => return,
        }
        field.lsb = end.into();
    }
}

/// The sum of the widths of `parts`.
pub fn joined_width(fields: &[Field], parts: &[usize]) -> Count {
    parts.iter().fold(Count::default(), |sum, &part| sum.plus(&fields[part].width))
}

fn place_join(fields: &mut [Field], index: usize, errors: &mut Errors) {
    let Role::Join(parts) = &fields[index].role else {
        return;
    };
    let Some(&first) = parts.first() else { return };
    let (sum, lsb) = (joined_width(fields, parts), fields[first].lsb.clone());
    let join = &mut fields[index];
    join.lsb = lsb;
    match (sum.get(), join.width.get()) {
        (Some(sum), Some(width)) if sum != width => errors.on(
            &join.ty.written,
            format!("the parts of `{}` have {sum} bits, but its type has {width}", join.name),
        ),
        _ if sum.at_least().max(join.width.at_least()) > 64 => {
            errors.on(&join.ident, "a join has at most 64 bits; split it in two");
        }
        (Some(_), None) => join.width = sum,
        _ => {}
    }
}

pub fn place_union(item: &Item, fields: &mut [Field], errors: &mut Errors) {
    let Some(Stated { value: bits, .. }) = item.options.bits else {
        return;
    };
    for field in fields {
        let at = field.attrs.at.unwrap_or(Stated { value: 0, span: Span::call_site() });
        field.lsb = at.value.into();
        if field.is_member() {
            if let Some(width) = field.width.get().filter(|&width| width != bits) {
                let what = format!("member `{}` of {}", field.name, item.name);
                let fix = "use a struct that pads it to that width";
                let message = format!("{what} must be {bits} bits wide, but has {width}; {fix}");
                errors.on(&field.ty.written, message);
            }
            field.width = bits.into();
        } else if field.lsb.plus(&field.width).at_least() > bits {
            let message = format!("`{}` ends beyond the {bits} bits of {}", field.name, item.name);
            errors.at(at.span, message);
        }
    }
}
