//! Decides whether a struct or union can be ported, and lists its fields as Rust will have them.

use std::collections::HashMap;

use super::c::{Id, Kind, Member, Record, Unit, Unnamed};

/// The widest `#[gpu_instr]` type.
const MAX_BITS: u64 = 4096;
const MAX_DEPTH: usize = 64;
const MAX_MEMBERS: usize = 10_000;

/// A record in which anonymous structs have dissolved into structs, and unions into unions.
pub struct Flat {
    pub is_union: bool,
    pub members: Vec<Member>,
    pub tail: Unnamed,
    /// The names of the members that hold nothing.
    pub empty: Vec<String>,
    /// How many records deep it is.
    depth: usize,
}

/// Why a type can't be ported: the path of a member, which may be empty, and what that is.
#[derive(Clone)]
pub struct Obstacle {
    path: Vec<String>,
    what: String,
}

impl Obstacle {
    fn new(what: impl Into<String>) -> Self {
        let (path, what) = (Vec::new(), what.into());
        Self { path, what }
    }

    fn within(mut self, member: &Member) -> Self {
        self.path.splice(..0, member.name.clone());
        self
    }
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.path.join(".").as_str() {
            "" => write!(f, "it is {}", self.what),
            path if path.contains("_vptr") => f.write_str("it has virtual methods"),
            path => write!(f, "`{path}` is {}", self.what),
        }
    }
}

pub struct Flattener<'a> {
    unit: &'a Unit,
    /// Every record that has passed [`Self::check`], with those within it.
    pub records: HashMap<Id, Flat>,
}

impl<'a> Flattener<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let records = HashMap::new();
        Self { unit, records }
    }

    pub fn check(&mut self, id: Id) -> Result<(), Obstacle> {
        self.depth(id, MAX_DEPTH).map(drop)
    }

    /// Checks a type, which may be `room` records and arrays deep, and says how deep it is.
    fn depth(&mut self, id: Id, room: usize) -> Result<usize, Obstacle> {
        let ty = &self.unit[id];
        let known = self.records.get(&id).map(|flat| flat.depth);
        if known.unwrap_or(1) > room {
            return Err(Obstacle::new(format!("nested over {MAX_DEPTH} deep")));
        }
        match (&ty.kind, known) {
            (_, Some(depth)) => Ok(depth),
            (Kind::Other(what), _) => Err(Obstacle::new(*what)),
            (Kind::Opaque, _) => Err(Obstacle::new("declared, but not defined or instantiated")),
            (Kind::Array { element, .. }, _) => Ok(self.depth(*element, room - 1)? + 1),
            (Kind::Struct(_) | Kind::Union(_), _) if ty.bits > MAX_BITS => {
                Err(Obstacle::new(format!("{} bits wide, and the limit is {MAX_BITS}", ty.bits)))
            }
            (Kind::Struct(record) | Kind::Union(record), _) => {
                let flat = self.flatten(record, matches!(ty.kind, Kind::Union(_)), room)?;
                Ok(self.records.entry(id).or_insert(flat).depth)
            }
            _ => Ok(0),
        }
    }

    fn flatten(&mut self, record: &Record, is_union: bool, room: usize) -> Result<Flat, Obstacle> {
        let mut flat = Flat {
            // A union of one member is a struct.
            is_union: is_union && record.members.len() > 1,
            members: Vec::new(),
            tail: Unnamed::default(),
            empty: Vec::new(),
            depth: 1,
        };
        for member in &record.members {
            flat.tail.add(member.before);
            if self.unit.is_empty(member) {
                // What precedes it is there to align it.
                flat.tail.aligns = true;
                flat.empty.extend(member.name.clone());
                continue;
            }
            let depth = self.depth(member.ty, room - 1);
            flat.depth = flat.depth.max(depth.map_err(|why| why.within(member))? + 1);
            match self.records.get(&member.ty) {
                Some(inner) if member.name.is_none() && inner.is_union == flat.is_union => {
                    for part in &inner.members {
                        flat.tail.add(part.before);
                        flat.push(part, member.lsb + part.lsb);
                    }
                    flat.tail = inner.tail;
                    flat.empty.extend_from_slice(&inner.empty);
                }
                _ => flat.push(member, member.lsb),
            }
            if flat.members.len() + flat.empty.len() > MAX_MEMBERS {
                return Err(Obstacle::new(format!("over {MAX_MEMBERS} members long")));
            }
        }
        flat.tail.add(record.tail);
        if flat.members.is_empty() {
            return Err(Obstacle::new("empty"));
        }
        if !flat.is_union {
            self.check_order(&flat.members)?;
        }
        Ok(flat)
    }

    fn check_order(&self, members: &[Member]) -> Result<(), Obstacle> {
        for (first, second) in members.iter().zip(&members[1..]) {
            if second.lsb < first.lsb + self.unit.width(first) {
                return Err(Obstacle::new("laid over the member before it").within(second));
            }
        }
        let too_wide = |member: &&Member| member.bit_field > Some(self.unit.bits(member.ty));
        match members.iter().find(too_wide) {
            Some(member) => Err(Obstacle::new("wider than its type").within(member)),
            None => Ok(()),
        }
    }
}

impl Flat {
    fn push(&mut self, member: &Member, lsb: u64) {
        self.members.push(Member { lsb, before: std::mem::take(&mut self.tail), ..member.clone() });
    }
}

impl Unnamed {
    fn add(&mut self, more: Self) {
        self.bits += more.bits;
        self.aligns |= more.aligns;
    }
}
