//! From a C header to a Rust module.
//!
//! [`compiler`] and [`dwarf`] give the [`c`] types, [`flatten`] picks those that can be ported,
//! [`lower`] turns them into [`rust`] items, and [`print`](mod@print) writes those.

mod c;
mod comments;
mod compiler;
mod dwarf;
mod enums;
mod fields;
mod flatten;
mod lower;
mod names;
mod print;
mod rust;
mod unnamed;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use c::{Id, Kind, Unit};
use rust::Module;

use crate::failure::Failure;
use crate::input;

/// Ports the `wanted` types or, if there are none, all that the header itself declares.
pub fn port(
    header: &Path,
    wanted: &[String],
    flags: &[OsString],
    warnings: &mut Vec<String>,
) -> Result<Module, Failure> {
    let name = &input::name_of(header);
    let compiler = compiler::Compiler::new(header, name, flags)?;
    let unit = compiler.types(warnings)?;
    let mut roots = match wanted {
        [] => declared_in(&unit, &compiler.header),
        _ => named(&unit, wanted, name)?,
    };
    let mut seen = HashSet::new();
    roots.retain(|id| seen.insert(*id));

    let (mut flattener, mut skipped) = (flatten::Flattener::new(&unit), Vec::new());
    roots.retain(|&id| {
        let obstacle = flattener.check(id).err();
        let c_name = unit[id].names.first().map_or("enum", |name| name);
        skipped.extend((obstacle.as_ref()).map(|why| format!("`{c_name}` is skipped: {why}")));
        obstacle.is_none()
    });
    if let ([_, ..], Some(reason)) = (wanted, skipped.first()) {
        return Err(Failure::faulty(name, reason.replacen("is skipped", "can't be ported", 1)));
    }
    warnings.extend_from_slice(&skipped);

    let items = lower::Lowering::run(&unit, &flattener.records, &roots, warnings);
    if items.is_empty() {
        let hint = "`--type NAME` ports a type from a header that this one includes";
        let reason = "it declares no struct, union or enum that can be ported";
        return Err(Failure::faulty(name, reason).hinting(Some(hint.into())));
    }
    Ok(Module {
        header: input::name_of(header.file_name().map_or(header, Path::new)).into_owned(),
        skipped: skipped.into_iter().map(|reason| reason + ".").collect(),
        items,
    })
}

/// The named records and all enums of a file, and those that it has a typedef of, in its order.
fn declared_in(unit: &Unit, header: &Path) -> Vec<Id> {
    let header = fs::canonicalize(header).ok();
    let files: HashSet<_> = (unit.files.iter())
        .filter(|(_, path)| fs::canonicalize(path).ok() == header)
        .map(|(index, _)| *index)
        .collect();
    let mut roots: Vec<_> = (unit.types.iter())
        .filter(|(_, ty)| files.contains(&ty.source.file))
        .filter(|(_, ty)| !ty.names.is_empty() || matches!(ty.kind, Kind::Enum(_)))
        .filter(|&(&id, ty)| {
            let target = &unit[unit.resolve(id)];
            // These are no handles or pointers, so the user is told why they are missing.
            let is_template = matches!(target.kind, Kind::Opaque)
                && target.names.iter().any(|name| name.contains('<'));
            target.is_tagged() || is_template || matches!(ty.kind, Kind::Other(_))
        })
        .map(|(&id, ty)| (ty.source.line, unit.resolve(id)))
        .collect();
    roots.sort();
    roots.into_iter().map(|(_, id)| id).collect()
}

/// The types with these names, as C writes them or as we do.
fn named(unit: &Unit, wanted: &[String], header: &str) -> Result<Vec<Id>, Failure> {
    let spellings: [fn(&str) -> String; 3] =
        [str::to_owned, |name| c::unscoped(name).into(), names::of_type];
    let mut roots = Vec::new();
    for name in wanted {
        let keywords = ["struct ", "union ", "enum ", "class "];
        let bare = keywords.iter().find_map(|word| name.strip_prefix(word));
        let bare = bare.unwrap_or(name).trim();
        let found = spellings.iter().map(|spell| {
            (unit.types.iter())
                .filter(|(_, ty)| ty.is_tagged() || matches!(ty.kind, Kind::Opaque))
                .filter(|(_, ty)| ty.names.iter().any(|name| spell(name) == bare))
                .map(|(&id, _)| id)
                .collect::<Vec<_>>()
        });
        roots.extend({ found }.find(|ids| !ids.is_empty()).ok_or_else(|| {
            let name = input::printable(name);
            Failure::faulty(header, format!("no struct, union or enum is called `{name}`"))
        })?);
    }
    Ok(roots)
}
