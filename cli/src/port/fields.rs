//! A record's fields in order, with padding in the gaps and a warning for each that looks like a slip.

use super::c::{Member, Unnamed};
use super::comments::Doc;
use super::flatten::Flat;
use super::rust::{Field, Record, Remarks, Role, Shape, Ty};

pub struct Fields<'a> {
    flat: &'a Flat,
    record: Record,
    follows_bit_field: bool,
}

impl<'a> Fields<'a> {
    pub fn new(flat: &'a Flat, bits: u64, path: &str) -> Self {
        let mut record = Record::new(flat.is_union, bits, path);
        record.empty.clone_from(&flat.empty);
        Self { flat, record, follows_bit_field: false }
    }

    /// A struct that widens a union's member of `own` bits to the union's `bits`.
    pub fn padded(name: &str, ty: Ty, own: u64, bits: u64, path: &str) -> Record {
        let mut record = Record::new(false, bits, path);
        record.push(name.into(), ty, own, Role::Named, Remarks::default());
        record.pad(bits - own, None);
        record
    }

    pub fn push(&mut self, member: &Member, name: String, ty: Ty, width: u64, doc: Doc) {
        if !self.flat.is_union {
            let c_name = member.name.as_ref().unwrap_or(&name);
            let warning = |path: &str, bits: &str| {
                let lsb = member.lsb;
                format!("`{path}` has {bits} missing before `{c_name}`, which starts at bit {lsb}")
            };
            // Whole bytes before a plain member are just its alignment.
            let ends_in_byte = !(self.record.end() + member.before.bits).is_multiple_of(8);
            let suspect = ends_in_byte || self.follows_bit_field && member.bit_field.is_some();
            self.skip_to(member.lsb, member.before, suspect, warning);
        }
        self.follows_bit_field = member.bit_field.is_some();
        let alias = (member.name.clone()).filter(|c_name| !c_name.eq_ignore_ascii_case(&name));
        let warnings = Vec::new();
        let remarks = Remarks { doc, alias, warnings };
        self.record.push(name, ty, width, Role::Named, remarks);
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> Record {
        if !self.flat.is_union {
            let (bits, tail) = (self.record.shape.bits, self.flat.tail);
            // What follows plain members is alignment, or the rest of a union.
            let has_bit_fields = self.flat.members.iter().any(|m| m.bit_field.is_some());
            let covered = self.record.end() + tail.bits;
            let warning = |path: &str, missing: &str| {
                format!("`{path}` fills {covered} of its {bits} bits: {missing} missing")
            };
            self.skip_to(bits, tail, has_bit_fields, warning);
        }
        let remarks = self.record.remarks.iter();
        warnings.extend(remarks.flat_map(|remarks| remarks.warnings.clone()));
        self.record
    }

    /// Pads up to `lsb`. If the gap is `suspect`, what `declared` doesn't explain gets a warning.
    fn skip_to(
        &mut self,
        lsb: u64,
        declared: Unnamed,
        suspect: bool,
        warning: impl Fn(&str, &str) -> String,
    ) {
        let gap = lsb.saturating_sub(self.record.end());
        let missing = match suspect && !declared.aligns {
            true => gap.saturating_sub(declared.bits),
            false => 0,
        };
        let warning =
            warning(&self.record.origins[0], &crate::commands::counted(missing as usize, "bit"));
        self.record.pad(gap - missing, None);
        self.record.pad(missing, Some(warning));
    }
}

impl Record {
    fn new(is_union: bool, bits: u64, path: &str) -> Self {
        let fields = Vec::new();
        Self {
            doc: Doc::new(),
            name: String::new(),
            origins: vec![path.into()],
            aliases: Vec::new(),
            shape: Shape { is_union, bits, fields },
            remarks: Vec::new(),
            empty: Vec::new(),
        }
    }

    /// Where the next field starts.
    fn end(&self) -> u64 {
        let last = self.shape.fields.last().filter(|_| !self.shape.is_union);
        last.map_or(0, |field| field.lsb + field.width)
    }

    fn push(&mut self, name: String, ty: Ty, width: u64, role: Role, remarks: Remarks) {
        let lsb = self.end();
        self.shape.fields.push(Field { name, ty, lsb, width, role });
        self.remarks.push(remarks);
    }

    /// Adds padding, named after its lowest bit.
    fn pad(&mut self, bits: u64, warning: Option<String>) {
        let (role, stem) = match warning {
            Some(_) => (Role::Missing, "missing_at"),
            None => (Role::Padding, "pad_at"),
        };
        let mut remarks = Remarks { warnings: Vec::from_iter(warning), ..Remarks::default() };
        // No integer has over 128 bits.
        let bytes = if bits > 128 { bits / 8 } else { 0 };
        let odd = bits - bytes * 8;
        let array = Ty::Array(Box::new(Ty::unsigned(8)), bytes);
        for (ty, width) in [(Ty::unsigned(odd), odd), (array, bytes * 8)] {
            if width > 0 {
                let name = format!("_{stem}_{}", self.end());
                self.push(name, ty, width, role, std::mem::take(&mut remarks));
            }
        }
    }

    /// Takes on the names and warnings of another record of the same shape.
    pub fn absorb(&mut self, other: Self) {
        // What was said of one of them need not hold for the other.
        if self.doc != other.doc {
            self.doc.clear();
        }
        self.origins.extend(other.origins);
        self.aliases.extend(other.aliases);
        for (ours, theirs) in self.remarks.iter_mut().zip(other.remarks) {
            ours.warnings.extend(theirs.warnings);
        }
    }
}
