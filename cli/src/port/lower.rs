//! From C types to Rust items.

use std::collections::{HashMap, HashSet};

use super::c::{self, Enumerator, Id, Kind, Member, Source, Unit};
use super::comments::{Comments, Doc};
use super::enums;
use super::fields::Fields;
use super::flatten::Flat;
use super::names::{self, Names};
use super::rust::{Enum, Item, Record, Shape, Ty};

/// Where an inline type stands, from which it gets its name.
#[derive(Default)]
struct Site {
    /// As C reaches it: `insn.bits1.da1`. An anonymous member is `insn.{first_field, ..}`.
    path: String,
    /// What its Rust name starts with.
    stem: String,
}

pub struct Lowering<'a> {
    unit: &'a Unit,
    flats: &'a HashMap<Id, Flat>,
    comments: Comments<'a>,
    type_names: Names,
    constant_names: Names,
    /// The names of named C types, which choose before the inline ones.
    reserved: HashMap<Id, String>,
    /// How many of the types to port want each name. Their C++ scopes then tell them apart.
    namesakes: HashMap<String, usize>,
    /// Whether there is only one named record, whose name its inline types needn't repeat.
    has_one_word: bool,
    /// The Rust type of each record and enum at each width.
    done: HashMap<(Id, u64), Ty>,
    enums_done: HashSet<Id>,
    shapes: HashMap<Shape, usize>,
    enums: Vec<(Source, Item)>,
    records: Vec<Item>,
    warnings: &'a mut Vec<String>,
}

impl<'a> Lowering<'a> {
    /// Ports `roots`, whose records are among `flats`, and what they need.
    pub fn run(
        unit: &'a Unit,
        flats: &'a HashMap<Id, Flat>,
        roots: &[Id],
        warnings: &'a mut Vec<String>,
    ) -> Vec<Item> {
        let mut this = Self {
            unit,
            flats,
            comments: Comments::new(unit),
            type_names: Names::of_types(),
            constant_names: Names::default(),
            reserved: HashMap::new(),
            namesakes: HashMap::new(),
            has_one_word: roots.iter().filter(|id| flats.contains_key(id)).count() == 1,
            done: HashMap::new(),
            enums_done: HashSet::new(),
            shapes: HashMap::new(),
            enums: Vec::new(),
            records: Vec::new(),
            warnings,
        };
        for c_name in roots.iter().filter_map(|&id| unit[id].names.first()) {
            *this.namesakes.entry(names::of_type(c_name)).or_default() += 1;
        }
        for &id in roots {
            this.own_name(id);
        }
        for &id in roots.iter().filter(|id| flats.contains_key(id)) {
            this.record(id, unit[id].bits, &Site::default());
        }
        // An enum's width comes from the fields that use it, so it has to wait for them.
        for &id in roots {
            if let Kind::Enum(enumerators) = &unit[id].kind {
                this.unused_enum(id, enumerators);
            }
        }
        this.enums.sort_by_key(|(source, _)| source.line);
        let enums = this.enums.into_iter().map(|(_, item)| item);
        enums.chain(this.records).collect()
    }

    /// The Rust name of a type that has a name in C.
    fn own_name(&mut self, id: Id) -> Option<String> {
        let c_name = self.unit[id].names.first()?;
        let is_struct = self.flats.get(&id).is_some_and(|flat| !flat.is_union);
        let mut name = names::of_type(c_name);
        if self.namesakes.get(&name) > Some(&1) {
            name.insert_str(0, &names::of_scope(c_name));
        }
        let take = || self.type_names.take_type(&name, is_struct);
        Some(self.reserved.entry(id).or_insert_with(take).clone())
    }

    /// A type that is declared along with a field leaves the comment to that.
    fn doc(&mut self, id: Id) -> Doc {
        let ty = &self.unit[id];
        let doc = ty.names.first().map(|_| self.comments.of_type(ty.source));
        doc.unwrap_or_default()
    }

    fn aliases(&self, id: Id) -> Vec<String> {
        let names = self.unit[id].names.iter();
        names.map(|name| c::unscoped(name).into()).collect()
    }

    fn ty(&mut self, id: Id, bits: u64, site: &Site) -> Ty {
        match &self.unit[id].kind {
            Kind::Int { signed: false } if bits == 1 => Ty::Bool,
            &Kind::Int { signed } => Ty::Int { signed, bits },
            Kind::Float => Ty::Float { bits },
            Kind::Enum(enumerators) => self.enumeration(id, enumerators, bits, site),
            Kind::Array { element, lengths } => {
                let element = self.ty(*element, self.unit.bits(*element), site);
                let wrap = |element, len: &u64| Ty::Array(Box::new(element), *len);
                lengths.iter().rev().fold(element, wrap)
            }
            _ => self.record(id, bits, site),
        }
    }

    fn enumeration(&mut self, id: Id, enumerators: &[Enumerator], bits: u64, site: &Site) -> Ty {
        if !enums::suits(enumerators, bits) {
            let signed = enums::has_negative(enumerators);
            if signed {
                self.unused_enum(id, enumerators);
            }
            return Ty::Int { signed, bits };
        }
        if let Some(ty) = self.done.get(&(id, bits)) {
            return ty.clone();
        }
        let name = match (self.own_name(id), self.enums_done.insert(id)) {
            (Some(name), true) => name,
            (Some(name), false) => self.type_names.take(&format!("{name}In{bits}Bits")),
            (None, _) => self.type_names.take(&site.stem),
        };
        let mut item = Enum {
            doc: self.doc(id),
            name,
            origin: self.unit[id].names.first().unwrap_or(&site.path).clone(),
            aliases: self.aliases(id),
            bits,
            variants: Vec::new(),
            synonyms: Vec::new(),
            left_out: Vec::new(),
        };
        item.fill(enumerators);
        let ty = item.field_type();
        self.enums.push((self.unit[id].source, Item::Enum(item)));
        self.done.entry((id, bits)).or_insert(ty).clone()
    }

    /// Ports an enum, unless it is the type of a field already.
    fn unused_enum(&mut self, id: Id, enumerators: &[Enumerator]) {
        if enumerators.is_empty() || self.enums_done.contains(&id) {
            return;
        }
        let (name, bits) = (self.unit[id].names.first(), enums::least_bits(enumerators));
        if name.is_some() && enums::suits(enumerators, bits) && !enums::repeats_values(enumerators)
        {
            self.enumeration(id, enumerators, bits, &Site::default());
        } else {
            let item = enums::constants(name, enumerators, &mut self.constant_names);
            self.enums.push((self.unit[id].source, Item::Constants(item)));
            self.enums_done.insert(id);
        }
    }

    /// A struct or union of `bits` bits. Those are more than its own where it fills up a union.
    fn record(&mut self, id: Id, bits: u64, site: &Site) -> Ty {
        if let Some(ty) = self.done.get(&(id, bits)) {
            return ty.clone();
        }
        let (flat, name) = (&self.flats[&id], self.own_name(id));
        let path = self.unit[id].names.first().unwrap_or(&site.path);
        let stem = match &name {
            Some(_) if self.has_one_word => "",
            Some(name) => name,
            None => &site.stem,
        };
        let outer = path.split_once(".{").map_or(&**path, |(outer, _)| outer);
        let mut fields = Fields::new(flat, bits, path);
        for (member, field) in flat.members.iter().zip(self.field_names(flat)) {
            let site = Site {
                path: match &member.name {
                    Some(name) => format!("{outer}.{name}"),
                    None => format!("{outer}.{{{}, ..}}", self.first_name(member)),
                },
                stem: format!("{stem}{}", names::camel(&field)),
            };
            let width = if flat.is_union { bits } else { self.unit.width(member) };
            let ty = self.member(member, &field, width, &site);
            let doc = (member.name.as_ref()).map(|_| self.comments.of_field(member.source));
            fields.push(member, field, ty, width, doc.unwrap_or_default());
        }
        let mut record = fields.finish(self.warnings);
        record.aliases = self.aliases(id);
        record.doc = self.doc(id);
        let ty = self.add(record, name.clone(), stem);
        self.done.entry((id, bits)).or_insert(ty).clone()
    }

    /// The type of a member that has to be `bits` wide.
    fn member(&mut self, member: &Member, field: &str, bits: u64, site: &Site) -> Ty {
        let own = self.unit.width(member);
        let is_inline =
            self.flats.contains_key(&member.ty) && self.unit[member.ty].names.is_empty();
        if own == bits || is_inline {
            return self.ty(member.ty, bits, site);
        }
        let ty = self.ty(member.ty, own, site);
        let record = Fields::padded(field, ty, own, bits, &site.path);
        self.add(record, None, &site.stem)
    }

    /// Adds a record under its own name or one made from `stem`, unless its shape is known.
    fn add(&mut self, mut record: Record, name: Option<String>, stem: &str) -> Ty {
        let known = self.shapes.get(&record.shape);
        if let Some(Item::Record(first)) = known.map(|&index| &mut self.records[index]) {
            let (target, origin) = (first.name.clone(), record.origins[0].clone());
            first.absorb(record);
            self.records.extend(name.map(|name| Item::Same {
                name,
                origin,
                target: target.clone(),
            }));
            return Ty::Named(target);
        }
        let is_struct = !record.shape.is_union;
        record.name = name.unwrap_or_else(|| self.type_names.take_type(stem, is_struct));
        let ty = Ty::Named(record.name.clone());
        self.shapes.insert(record.shape.clone(), self.records.len());
        self.records.push(Item::Record(record));
        ty
    }

    fn field_names(&self, flat: &Flat) -> Vec<String> {
        let anonymous = flat.members.iter().filter(|m| m.name.is_none()).count();
        let wanted = flat.members.iter().map(|member| match &member.name {
            Some(name) => (name.clone(), true),
            None if flat.is_union && anonymous == 1 => ("parts".into(), false),
            None => (self.name_from_within(member).into(), false),
        });
        names::fields(&Vec::from_iter(wanted))
    }

    fn first_name(&self, member: &'a Member) -> &'a str {
        let within = || self.first_name(&self.flats[&member.ty].members[0]);
        member.name.as_deref().unwrap_or_else(within)
    }

    /// An anonymous member is called by what its members' names start with, or after its first.
    fn name_from_within(&self, member: &'a Member) -> &'a str {
        let members = &self.flats[&member.ty].members;
        let names: Vec<_> = members.iter().filter_map(|m| m.name.as_deref()).collect();
        match names::common_prefix(&names).trim_matches('_') {
            "" => self.first_name(member),
            prefix => prefix,
        }
    }
}
