//! The directives before a routine's instructions.

use super::Printer;
use crate::operand::{Storage, Var};
use crate::program::{Attribute, Decl, Input, StringId, Variable, Version};
use crate::text::attribute::{AttributeKind, TARGETS};
use crate::text::names::{decl_name, identifier};
use crate::word::{Align, Implicit};

impl<'p> Printer<'p, '_> {
    pub(super) fn declarations(&mut self, version: Version, functions: &[&[u8]]) {
        let (routine, plain) = (self.routine, self.out.is_plain());
        super::file::version(version, self.out);
        self.out.str(if routine.is_kernel() { ".kernel " } else { ".global_function " });
        self.malformed_if(routine.name.contains(&0), "a name with a zero byte");
        if plain {
            // Intel's printer turns a dot into a blank.
            let blanked = |byte: &u8| if *byte == b'.' { b' ' } else { *byte };
            self.quoted(routine.name.iter().map(blanked));
        } else if routine.is_kernel() {
            self.quoted(routine.name.iter().copied());
        } else {
            self.function_name(&routine.name);
        }
        self.out.newline();
        for function in functions.iter().filter(|_| routine.is_kernel()) {
            self.out.str(".funcdecl ");
            self.function_name(function);
            self.out.newline();
        }
        self.out.newline();
        for (id, variable) in (Var::FIRST.0..).zip(&routine.variables) {
            self.variable(Var(id), variable);
        }
        routine.decls().for_each(|(storage, decl)| self.decl(storage, decl));
        routine.inputs.iter().for_each(|input| self.input(input));

        let kind = |attribute: &Attribute| AttributeKind::of(routine.strings.get(attribute.name)?);
        for attribute in
            routine.attributes.iter().filter(|a| !plain || kind(a) != Some(AttributeKind::Path))
        {
            self.out.str(".kernel_attr ");
            self.attribute(attribute);
            self.out.newline();
        }
        // This is what `GenX_IR` assumes.
        if !routine
            .attributes
            .iter()
            .any(|attribute| kind(attribute) == Some(AttributeKind::Target))
        {
            self.out.str(".kernel_attr Target=\"3d\"").newline();
        }
    }

    fn function_name(&mut self, name: &[u8]) {
        let escaped = self.callees.spelling(name).filter(|_| !self.out.is_plain());
        self.quoted(escaped.as_ref().map_or(name, |name| name.as_bytes()).iter().copied());
    }

    fn variable(&mut self, var: Var, variable: &Variable) {
        self.out.str(".decl ");
        self.var(var);
        self.out
            .str(" v_type=G type=")
            .put(variable.ty.ty().text())
            .str(" num_elts=")
            .unsigned(variable.elements);
        match variable.ty.align() {
            Ok(Align::Byte) => {}
            Ok(align) => _ = self.out.str(" align=").put(align.text()),
            Err(bits) => self.undefined(" align=?", "alignment", bits.get()),
        }
        if variable.alias != Var::NULL {
            self.malformed_if(variable.alias > var, "an alias of a later variable");
            self.out.str(" alias=<");
            self.var(variable.alias);
            self.out.str(", ").unsigned(variable.alias_offset).str(">");
        }
        self.end_decl(&variable.attributes);
    }

    fn decl(&mut self, storage: Storage, decl: &Decl) {
        let (letter, id) = storage.number();
        self.out.str(".decl ").str(letter).unsigned(id).str(" v_type=").str(letter);
        self.out.str(" num_elts=").unsigned(decl.elements);
        if matches!(storage, Storage::Sampler(_) | Storage::Surface(_)) {
            self.out.str(" v_name=").str(&decl_name(self.routine, storage, decl));
        }
        self.end_decl(&decl.attributes);
    }

    fn end_decl(&mut self, attributes: &[Attribute]) {
        for (index, attribute) in attributes.iter().enumerate() {
            self.out.str(if index == 0 { " attrs={" } else { ", " });
            self.attribute(attribute);
        }
        self.out.str_if(!attributes.is_empty(), "}").newline();
    }

    fn attribute(&mut self, attribute: &Attribute) {
        let Some(name) = self.string(attribute.name) else {
            return;
        };
        let kind = AttributeKind::of(name);
        self.malformed_if(AttributeKind::is_misspelt(name), "a misspelt attribute");
        self.out.str(&identifier(name));
        match (kind, attribute.number()) {
            // Intel's printer shows a flag that is off as it does one that is on.
            (Some(AttributeKind::Flag), number) => {
                let is_off = number == Some(0) && !self.out.is_plain();
                self.out.str_if(is_off, "=0");
            }
            (Some(AttributeKind::Target), Some(target @ 0..=1)) => {
                self.out.str("=\"").str(TARGETS[target as usize]).str("\"");
            }
            (Some(AttributeKind::Number | AttributeKind::Target), Some(number)) => {
                self.out.str("=").signed(number);
            }
            _ if attribute.value.is_empty() => {}
            _ => {
                let is_numeric =
                    matches!(kind, Some(AttributeKind::Number | AttributeKind::Target));
                self.malformed_if(is_numeric, "a numeric attribute of that size");
                self.out.str("=");
                self.quoted(attribute.value.iter().copied());
            }
        }
    }

    fn input(&mut self, input: &Input) {
        let implicit = input.kind.implicit();
        match implicit {
            Ok(Implicit::Explicit) => self.out.str(".input "),
            Ok(kind) if self.out.is_plain() => self.out.str(".implicit_").put(kind.text()).str(" "),
            // Intel's parser takes every name for kind 5, and reads only numbers rightly.
            _ => {
                let number = implicit.map_or_else(|bits| bits.get(), |kind| kind as u8);
                self.out.str(".implicit_UNDEFINED_").unsigned(number).str(" ")
            }
        };
        match input.storage() {
            Some(storage) => self.storage(storage),
            None => self.undefined("?", "kind of input", input.kind.to_bits()),
        }
        self.out.str(" offset=").signed(input.offset).str(" size=").unsigned(input.size);
        if let Some(kind) =
            implicit.ok().filter(|kind| *kind != Implicit::Explicit && !self.out.is_plain())
        {
            self.out.str(" // ").put(kind.text());
        }
        self.out.newline();
    }

    /// A string of the routine. If there is none, its index is written.
    pub(super) fn string(&mut self, id: StringId) -> Option<&'p [u8]> {
        let string = self.routine.strings.get(id);
        if string.is_none() {
            self.undefined("string", "string", id.0);
        }
        string
    }
}
