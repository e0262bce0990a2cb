//! Reads the types out of an object file's DWARF.

use std::error::Error;
use std::path::PathBuf;

use gimli::{AttributeValue, DwAt, EndianSlice, LittleEndian, Reader as _, RelocateReader};
use object::{Object, ObjectSection, RelocationMap};

use super::c::{Enumerator, Id, Kind, Member, Record, Source, Type, Unit, Unnamed, unscoped};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Reader<'a> = RelocateReader<EndianSlice<'a, LittleEndian>, &'a Section<'a>>;
type Entry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
type UnitRef<'u, 'a> = gimli::UnitRef<'u, Reader<'a>>;

#[derive(Debug, Default)]
struct Section<'a> {
    data: &'a [u8],
    relocations: RelocationMap,
}

impl gimli::Relocate for &Section<'_> {
    fn relocate_address(&self, offset: usize, value: u64) -> gimli::Result<u64> {
        Ok(self.relocations.relocate(offset as u64, value))
    }

    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(self.relocations.relocate(offset as u64, value as u64) as usize)
    }
}

pub fn read(object: &[u8]) -> Result<Unit> {
    let file = object::File::parse(object)?;
    if !file.is_little_endian() {
        return Err("its target is big-endian, where bit-fields run the other way".into());
    }
    let sections = gimli::DwarfSections::load(|id| section(&file, id.name()))?;
    let dwarf = sections.borrow(|section| {
        RelocateReader::new(EndianSlice::new(section.data, LittleEndian), section)
    });
    let mut unit = Unit::default();
    if let Some(header) = dwarf.units().next()? {
        let parsed = dwarf.unit(header)?;
        read_files(parsed.unit_ref(&dwarf), &mut unit)?;
        read_entries(parsed.unit_ref(&dwarf), &mut unit)?;
    }
    unit.types.values_mut().for_each(unwrap_std_array);
    see_through_aliases(&mut unit);
    Ok(unit)
}

fn section<'a>(file: &object::File<'a>, name: &str) -> Result<Section<'a>> {
    let Some(section) = file.section_by_name(name) else {
        return Ok(Section::default());
    };
    let mut relocations = RelocationMap::default();
    // The other formats have their offsets in place.
    let is_elf = file.format() == object::BinaryFormat::Elf;
    for (offset, relocation) in section.relocations().filter(|_| is_elf) {
        // The map refuses those that compute the addresses of code, which we don't read.
        let _ = relocations.add(file, offset, relocation);
    }
    let data = section.data()?;
    Ok(Section { data, relocations })
}

fn text<'a>(dwarf: UnitRef<'_, 'a>, value: AttributeValue<Reader<'a>>) -> Result<String> {
    Ok(dwarf.attr_string(value)?.to_string_lossy()?.into_owned())
}

fn number(entry: &Entry<'_>, name: DwAt) -> Option<u64> {
    let value = entry.attr_value_raw(name)?;
    let signed = || Some(value.sdata_value()? as u64);
    value.udata_value().or_else(signed)
}

fn read_files(dwarf: UnitRef<'_, '_>, unit: &mut Unit) -> Result<()> {
    let Some(header) = dwarf.line_program.as_ref().map(|lines| lines.header()) else {
        return Ok(());
    };
    for index in 0..=header.file_names().len() as u64 {
        let Some(file) = header.file(index) else {
            continue;
        };
        let mut path = PathBuf::new();
        for part in file.directory(header).into_iter().chain([file.path_name()]) {
            path.push(text(dwarf, part)?);
        }
        unit.files.insert(index, path);
    }
    Ok(())
}

/// An entry that encloses the one being read.
struct Parent {
    id: Id,
    /// What qualifies the names within it: `ns::Outer::`.
    scope: String,
    in_function: bool,
}

fn read_entries(dwarf: UnitRef<'_, '_>, unit: &mut Unit) -> Result<()> {
    let mut parents: Vec<Parent> = Vec::new();
    let mut entries = dwarf.entries();
    while let Some(entry) = entries.next_dfs()? {
        parents.truncate(entry.depth() as usize);
        let name = entry.attr_value(gimli::DW_AT_name);
        let name = name.map(|name| text(dwarf, name)).transpose()?;
        let mut this = Parent {
            id: entry.offset().0,
            scope: String::new(),
            in_function: entry.tag() == gimli::DW_TAG_subprogram,
        };
        let Some(parent) = parents.last() else {
            unit.is_cpp = is_cpp(entry);
            parents.push(this);
            continue;
        };
        this.in_function |= parent.in_function;
        this.scope = match &name {
            Some(name) if entry.has_children() => format!("{}{name}::", parent.scope),
            _ => parent.scope.clone(),
        };
        if this.in_function {
            // Nothing outside a function can name its types.
        } else if let Some(kind) = kind(entry) {
            let ty = Type {
                names: Vec::from_iter(name.map(|name| format!("{}{name}", parent.scope))),
                source: source(entry),
                bits: byte_size(entry).saturating_mul(8),
                kind,
            };
            unit.types.insert(this.id, ty);
        } else if let Some(ty) = unit.types.get_mut(&parent.id) {
            add_child(&mut ty.kind, entry, name);
        }
        parents.push(this);
    }
    Ok(())
}

fn is_cpp(root: &Entry<'_>) -> bool {
    matches!(root.attr_value(gimli::DW_AT_language), Some(AttributeValue::Language(language))
        if language.static_string().is_some_and(|name| name.contains("C_plus_plus")))
}

fn byte_size(entry: &Entry<'_>) -> u64 {
    number(entry, gimli::DW_AT_byte_size).unwrap_or(0)
}

fn source(entry: &Entry<'_>) -> Source {
    Source {
        file: number(entry, gimli::DW_AT_decl_file).unwrap_or(u64::MAX),
        line: number(entry, gimli::DW_AT_decl_line).unwrap_or(0),
    }
}

fn type_of(entry: &Entry<'_>) -> Id {
    match entry.attr_value(gimli::DW_AT_type) {
        Some(AttributeValue::UnitRef(offset)) => offset.0,
        _ => 0,
    }
}

/// `None` if the entry is no type.
fn kind(entry: &Entry<'_>) -> Option<Kind> {
    let opaque = entry.has_attr(gimli::DW_AT_declaration);
    Some(match entry.tag() {
        gimli::DW_TAG_structure_type
        | gimli::DW_TAG_class_type
        | gimli::DW_TAG_union_type
        | gimli::DW_TAG_enumeration_type
            if opaque =>
        {
            Kind::Opaque
        }
        gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type => Kind::Struct(Record::default()),
        gimli::DW_TAG_union_type => Kind::Union(Record::default()),
        gimli::DW_TAG_enumeration_type => Kind::Enum(Vec::new()),
        gimli::DW_TAG_array_type => Kind::Array { element: type_of(entry), lengths: Vec::new() },
        gimli::DW_TAG_typedef
        | gimli::DW_TAG_const_type
        | gimli::DW_TAG_volatile_type
        | gimli::DW_TAG_restrict_type
        | gimli::DW_TAG_atomic_type => Kind::Alias(type_of(entry)),
        gimli::DW_TAG_pointer_type | gimli::DW_TAG_ptr_to_member_type => Kind::Other("a pointer"),
        gimli::DW_TAG_reference_type | gimli::DW_TAG_rvalue_reference_type => {
            Kind::Other("a reference")
        }
        gimli::DW_TAG_base_type => base_kind(entry),
        _ => return None,
    })
}

fn base_kind(entry: &Entry<'_>) -> Kind {
    if number(entry, gimli::DW_AT_endianity) == Some(gimli::DW_END_big.0.into()) {
        return Kind::Other("big-endian");
    }
    let encoding = gimli::DwAte(number(entry, gimli::DW_AT_encoding).unwrap_or(0) as u8);
    match (encoding, byte_size(entry)) {
        (gimli::DW_ATE_float, 4 | 8) => Kind::Float,
        (gimli::DW_ATE_float, _) => Kind::Other("a float of neither 32 nor 64 bits"),
        (gimli::DW_ATE_signed | gimli::DW_ATE_signed_char, ..=16) => Kind::Int { signed: true },
        (
            gimli::DW_ATE_unsigned
            | gimli::DW_ATE_unsigned_char
            | gimli::DW_ATE_boolean
            | gimli::DW_ATE_UTF,
            ..=16,
        ) => Kind::Int { signed: false },
        _ => Kind::Other("a kind of number that Rust lacks"),
    }
}

fn add_child(parent: &mut Kind, entry: &Entry<'_>, name: Option<String>) {
    match (&mut *parent, entry.tag()) {
        (_, gimli::DW_TAG_inheritance) if entry.has_attr(gimli::DW_AT_virtuality) => {
            *parent = Kind::Other("a class with a virtual base");
        }
        // A declaration is a static member.
        (
            Kind::Struct(record) | Kind::Union(record),
            gimli::DW_TAG_member | gimli::DW_TAG_inheritance,
        ) if !entry.has_attr(gimli::DW_AT_declaration) => record.members.push(Member {
            name,
            source: source(entry),
            ty: type_of(entry),
            lsb: lsb(entry),
            bit_field: number(entry, gimli::DW_AT_bit_size),
            before: Unnamed::default(),
        }),
        (Kind::Enum(enumerators), gimli::DW_TAG_enumerator) => {
            // Compilers give negative values in the signed form only.
            let value = match entry.attr_value_raw(gimli::DW_AT_const_value) {
                Some(AttributeValue::Sdata(value)) => Some(value.into()),
                _ => number(entry, gimli::DW_AT_const_value).map(i128::from),
            };
            match name.zip(value) {
                Some((name, value)) => enumerators.push(Enumerator { name, value }),
                None => *parent = Kind::Other("an enum of over 64 bits"),
            }
        }
        (Kind::Array { lengths, .. }, gimli::DW_TAG_subrange_type) => {
            let last = number(entry, gimli::DW_AT_upper_bound);
            let count = number(entry, gimli::DW_AT_count).or(last.map(|last| last.wrapping_add(1)));
            lengths.push(count.unwrap_or(0));
        }
        _ => {}
    }
}

fn lsb(member: &Entry<'_>) -> u64 {
    let get = |name| number(member, name);
    let start = get(gimli::DW_AT_data_member_location).map_or(0, |bytes| bytes.wrapping_mul(8));
    match (get(gimli::DW_AT_bit_offset), get(gimli::DW_AT_bit_size)) {
        // The older form counts down from the top of a storage unit. It is negative where a packed
        // field reaches beyond that.
        (Some(from_top), Some(width)) => {
            start.wrapping_add(byte_size(member) * 8).wrapping_sub(from_top).wrapping_sub(width)
        }
        _ => get(gimli::DW_AT_data_bit_offset).unwrap_or(start),
    }
}

/// A `std::array` stands for the array within it.
fn unwrap_std_array(ty: &mut Type) {
    let is_array =
        |name: &String| name.starts_with("std::") && unscoped(name).starts_with("array<");
    if ty.names.first().is_some_and(is_array)
        && let Some([member]) = ty.record().map(|record| &record.members[..])
    {
        ty.kind = Kind::Alias(member.ty);
    }
}

/// Makes members and arrays refer to real types, and gives those the names of their typedefs.
fn see_through_aliases(unit: &mut Unit) {
    let mut aliases: Vec<_> = (unit.types.iter())
        .filter(|(_, ty)| matches!(ty.kind, Kind::Alias(_)))
        .map(|(&id, ty)| (ty.source.line, id, unit.resolve(id), ty.names.clone()))
        .collect();
    aliases.sort();
    let mut targets = std::collections::HashMap::new();
    for (_, id, target, names) in aliases {
        targets.insert(id, target);
        if let Some(ty) = unit.types.get_mut(&target) {
            // A template's `value_type` is not what people call its argument.
            let is_named = !ty.names.is_empty();
            ty.names.extend(names.into_iter().filter(|name| !(is_named && name.contains(">::"))));
        }
    }
    let resolve = |id: &mut Id| *id = *targets.get(id).unwrap_or(id);
    for ty in unit.types.values_mut() {
        match &mut ty.kind {
            Kind::Array { element, .. } | Kind::Alias(element) => resolve(element),
            Kind::Struct(record) | Kind::Union(record) => {
                record.members.iter_mut().for_each(|m| resolve(&mut m.ty));
            }
            _ => {}
        }
    }
}
