//! The tables that stand before a routine's instructions.

use alloc::vec::Vec;

use super::directory::Entry;
use super::reader::Read;
use super::{Directory, Reader, Writer};
use crate::op::Width::{self, Id, U8, U16};
use crate::operand::Var;
use crate::program::{
    Attribute, Decl, Input, LabelDecl, Routine, RoutineKind, StringId, Strings, Undecodable,
    Variable,
};
use crate::word::{InputKind, LabelKind, TypeAlign};

impl<'a> Directory<'a> {
    /// A routine without its instructions and machine code, and a reader of the instructions.
    pub fn routine(&self, entry: &Entry<'_>) -> Read<(Routine, Reader<'a>)> {
        let mut reader = Reader::new(self.file, entry.body.clone(), self.version, "routine");
        let mut routine = Routine {
            strings: reader.strings()?,
            name_id: reader.name()?,
            variables: reader.table(Id, "variables", Reader::variable)?,
            addresses: reader.table(U16, "address variables", Reader::decl)?,
            predicates: reader.table(U16, "predicates", Reader::decl)?,
            labels: reader.table(U16, "labels", Reader::label)?,
            samplers: reader.table(U8, "samplers", Reader::decl)?,
            surfaces: reader.table(U8, "surfaces", Reader::decl)?,
            ..Routine::new(RoutineKind::Kernel, entry.name)
        };
        reader.obsolete(U8, "VME variables")?;
        if entry.linkage.is_none() {
            reader.confirm("the offset of the inputs", entry.input_offset, reader.position())?;
            routine.inputs = reader.table(self.version.input_count(), "inputs", Reader::input)?;
        }
        let (size, start) = (reader.u32()?, reader.u32()?);
        if let Some(linkage) = entry.linkage {
            let [input_size, return_size] = reader.array()?;
            routine.kind = RoutineKind::Function { linkage, input_size, return_size };
        }
        routine.attributes = reader.attributes(U16)?;
        reader.confirm(
            "the offset of the instructions",
            start,
            reader.position() - entry.body.start,
        )?;
        reader.confirm("the size of the instructions", size, reader.rest().len())?;
        Ok((routine, reader))
    }
}

impl Reader<'_> {
    fn confirm(&self, what: &'static str, given: u32, actual: usize) -> Read<()> {
        if given as usize == actual {
            return Ok(());
        }
        Err(self.error(0, Undecodable::Misplaced { what, given, actual }))
    }

    fn strings(&mut self) -> Read<Strings> {
        let mut strings = Strings::default();
        for _ in 0..self.count(Id, "strings")? {
            let len = self.rest().iter().position(|byte| *byte == 0).unwrap_or(self.rest().len());
            if len > Strings::MAX_LEN {
                return Err(self.error(0, Undecodable::LongString(len)));
            }
            strings.push(&self.take(len + 1)?[..len]);
        }
        Ok(strings)
    }

    #[inline]
    fn name(&mut self) -> Read<StringId> {
        self.number(Id).map(StringId)
    }

    #[inline]
    fn attributes(&mut self, count: Width) -> Read<Vec<Attribute>> {
        self.table(count, "attributes", |reader| {
            let (name, len) = (reader.name()?, reader.u8()?);
            Ok(Attribute { name, value: reader.take(len.into())?.into() })
        })
    }

    fn variable(&mut self) -> Read<Variable> {
        Ok(Variable {
            name: self.name()?,
            ty: TypeAlign::from_bits(self.u8()?),
            elements: self.u16()?,
            alias: Var(self.number(Id)?),
            alias_offset: self.u16()?,
            alias_scope: self.u8()?,
            attributes: self.attributes(U8)?,
        })
    }

    fn decl(&mut self) -> Read<Decl> {
        Ok(Decl { name: self.name()?, elements: self.u16()?, attributes: self.attributes(U8)? })
    }

    fn label(&mut self) -> Read<LabelDecl> {
        let (name, kind) = (self.name()?, self.u8()?);
        let kind = LabelKind::from_code(kind.into()).ok_or(kind);
        Ok(LabelDecl { name, kind, attributes: self.attributes(U8)? })
    }

    fn input(&mut self) -> Read<Input> {
        Ok(Input {
            kind: InputKind::from_bits(self.u8()?),
            id: self.number(Id)?,
            offset: self.u16()?.cast_signed(),
            size: self.u16()?,
        })
    }
}

impl Writer {
    pub(super) fn routine(
        &mut self,
        routine: &Routine,
        input_offset_at: Option<usize>,
        code: impl FnOnce(&mut Self),
    ) {
        let start = self.len();
        self.strings(&routine.strings);
        self.name(routine.name_id);
        self.table(Id, "the number of variables", &routine.variables, Self::variable);
        self.table(U16, "the number of address variables", &routine.addresses, Self::decl);
        self.table(U16, "the number of predicates", &routine.predicates, Self::decl);
        self.table(U16, "the number of labels", &routine.labels, Self::label);
        self.table(U8, "the number of samplers", &routine.samplers, Self::decl);
        self.table(U8, "the number of surfaces", &routine.surfaces, Self::decl);
        // No VME variables.
        self.put(&[0]);
        match input_offset_at {
            Some(at) => {
                self.patch(at, self.len());
                self.table(
                    self.version.input_count(),
                    "the number of inputs",
                    &routine.inputs,
                    Self::input,
                );
            }
            None => self.refuse_if(!routine.inputs.is_empty(), "a function's inputs"),
        }
        let (size_at, entry_at) = (self.reserve(), self.reserve());
        if let RoutineKind::Function { input_size, return_size, .. } = routine.kind {
            self.put(&[input_size, return_size]);
        }
        self.attributes(U16, &routine.attributes);
        let entry = self.len();
        code(self);
        self.patch(entry_at, entry - start);
        self.patch(size_at, self.len() - entry);
    }

    fn strings(&mut self, strings: &Strings) {
        self.count(Id, "the number of strings", strings.iter().len());
        for string in strings.iter() {
            self.limit("the length of a string", string.len() as u64, Strings::MAX_LEN as u64);
            self.refuse_if(string.contains(&0), "a zero byte in a string");
            self.put(string);
            self.put(&[0]);
        }
    }

    #[inline]
    fn name(&mut self, name: StringId) {
        self.number(Id, "the index of a string", name.0);
    }

    #[inline]
    fn attributes(&mut self, count: Width, attributes: &[Attribute]) {
        self.table(count, "the number of attributes", attributes, |writer, attribute| {
            writer.name(attribute.name);
            writer.count(U8, "the length of an attribute", attribute.value.len());
            writer.put(&attribute.value);
        });
    }

    fn variable(&mut self, variable: &Variable) {
        self.name(variable.name);
        self.put(&[variable.ty.to_bits()]);
        self.put(&variable.elements.to_le_bytes());
        self.var(variable.alias);
        self.put(&variable.alias_offset.to_le_bytes());
        self.put(&[variable.alias_scope]);
        self.attributes(U8, &variable.attributes);
    }

    fn decl(&mut self, decl: &Decl) {
        self.name(decl.name);
        self.put(&decl.elements.to_le_bytes());
        self.attributes(U8, &decl.attributes);
    }

    fn label(&mut self, label: &LabelDecl) {
        self.name(label.name);
        self.put(&[label.kind.map_or_else(|bits| bits, |kind| kind as u8)]);
        self.attributes(U8, &label.attributes);
    }

    fn input(&mut self, input: &Input) {
        self.put(&[input.kind.to_bits()]);
        self.var(Var(input.id));
        self.put(&input.offset.to_le_bytes());
        self.put(&input.size.to_le_bytes());
    }

    #[inline]
    pub(super) fn var(&mut self, var: Var) {
        self.number(Id, "a variable's number", var.0);
    }
}
