//! The rules of declarations, inputs and attributes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Broken, Checker, documented, quoted};
use crate::op::Types;
use crate::operand::{Sampler, Storage, Var};
use crate::program::{Attribute, Input, StringId, Variable, Version};
use crate::text::AttributeKind;
use crate::word::{ExecSize, Implicit};

/// The registers of a thread, in the largest mode.
const REGISTERS: u32 = 256;
const MAX_ADDRESSES: u32 = 16;
const MAX_STATES: u32 = 128;

impl Checker<'_> {
    pub(super) fn tables(&mut self, version: Version) {
        let routine = self.routine;
        if routine.name.contains(&0) {
            self.report("the routine", Broken::Needs("a name without a zero byte"));
        }
        for (id, variable) in (Var::FIRST.0..).zip(&routine.variables) {
            let is_alias = variable.alias != Var::NULL && variable.alias.0 < id;
            let (base, offset) = if is_alias { self.base(variable.alias) } else { (Var(id), 0) };
            self.bases.push((base, offset.saturating_add(variable.alias_offset.into())));
            let broken = self.variable(Var(id), variable);
            self.declaration(Var(id).into(), variable.name, &variable.attributes, broken);
        }
        for (storage, decl) in routine.decls() {
            self.declaration(storage, decl.name, &decl.attributes, limits(storage, decl.elements));
        }
        for (id, label) in routine.labels.iter().enumerate() {
            if let Err(kind) = label.kind {
                self.report(format_args!("label {id}"), Broken::undefined("a label's kind", kind));
            }
            if routine.strings.get(label.name).is_none() {
                self.report(format_args!("the name of label {id}"), Broken::Undeclared);
            }
        }
        self.inputs(version);
        self.attributes(&routine.attributes);
        for once in ["SLMSize", "NBarrierCnt"] {
            let named = routine
                .attributes
                .iter()
                .filter(|a| routine.strings.get(a.name) == Some(once.as_bytes()));
            if named.count() > 1 {
                self.report(
                    format_args!("attribute `{once}`"),
                    Broken::Needs("to stand only once"),
                );
            }
        }
    }

    fn declaration(
        &mut self,
        storage: Storage,
        name: StringId,
        attributes: &[Attribute],
        broken: Option<Broken>,
    ) {
        if let Some(broken) = broken {
            self.report(format_args!("variable {}", self.name(storage)), broken);
        }
        if self.routine.strings.get(name).is_none() {
            self.report(format_args!("the name of {}", self.name(storage)), Broken::Undeclared);
        }
        self.attributes(attributes);
    }

    fn variable(&self, var: Var, variable: &Variable) -> Option<Broken> {
        let ty = variable.ty.ty();
        if !Types::NUMBER.contains(ty) {
            return Some(Broken::Type { found: ty, allowed: Types::NUMBER, strict: true });
        }
        if let Err(bits) = variable.ty.align() {
            return Some(Broken::undefined("the alignment", bits.get()));
        }
        Broken::range("the number of elements", variable.elements, 1, REGISTERS * self.register)
            .or_else(|| self.alias(var, variable))
    }

    fn alias(&self, var: Var, variable: &Variable) -> Option<Broken> {
        if variable.alias == Var::NULL {
            return (variable.alias_offset != 0)
                .then_some(Broken::Needs("a base for its alias offset"));
        }
        if variable.alias >= var
            || variable.alias_scope != 0
            || self.routine.type_of(variable.alias).is_none()
        {
            return Some(Broken::Needs("a base that is declared before it"));
        }
        let (base, offset) = self.base(var);
        let base = self.routine.variable(base)?;
        let (element, size) = (variable.ty.ty().bytes(), base.bytes());
        let base_align =
            base.ty.align().map_or(1, |align| align.bytes(self.register)).max(base.ty.ty().bytes());
        let needed = offset.saturating_add(variable.bytes());
        if offset >= size {
            Some(Broken::Bounds { needed, size, unit: "bytes" })
        } else if base_align < element && size < self.register {
            Some(Broken::Needs("a base that is aligned at least as its own type is"))
        } else {
            let overhang = (needed > size).then_some(Broken::Overhang { needed, size });
            overhang.or(documented::alias(variable))
        }
    }

    fn attributes(&mut self, attributes: &[Attribute]) {
        for attribute in attributes {
            let Some(name) = self.routine.strings.get(attribute.name) else {
                self.report("the name of an attribute", Broken::Undeclared);
                continue;
            };
            let broken = match (AttributeKind::of(name), attribute.number()) {
                (None, _) if AttributeKind::is_misspelt(name) => {
                    Broken::Needs("its usual spelling")
                }
                (None, _) => Broken::UnknownAttribute,
                (Some(AttributeKind::Path), _) => continue,
                (_, None) => Broken::Needs("a value of 0, 1, 2 or 4 bytes"),
                (Some(AttributeKind::Target), Some(..0 | 2..)) => {
                    Broken::Needs("to be \"cm\" or \"3d\"")
                }
                (_, Some(size)) if name == b"SimdSize" && !matches!(size, 0 | 8 | 16 | 32) => {
                    Broken::Needs("to be 0, 8, 16 or 32")
                }
                _ => continue,
            };
            self.report(format!("attribute {}", quoted(&String::from_utf8_lossy(name))), broken);
        }
    }

    fn inputs(&mut self, version: Version) {
        let mut inputs: Vec<&Input> = self.routine.inputs.iter().collect();
        let is_explicit = |input: &Input| input.kind.implicit() == Ok(Implicit::Explicit);
        let late =
            inputs.iter().skip_while(|input| is_explicit(input)).find(|input| is_explicit(input));
        if let Some(input) = late.filter(|_| version >= Version::V3_3) {
            self.at_input(input, Broken::Needs("to come before the implicit inputs"));
        }
        inputs.sort_by_key(|input| input.offset);
        let mut end = 0;
        for input in inputs {
            let offset = u32::from(input.offset.cast_unsigned());
            let overlap = (offset < end).then_some(Broken::Overlap { offset, end });
            end = end.max(offset + u32::from(input.size));
            let documented = || self.documented_input(input.storage()?, offset);
            if let Some(broken) = self.input(input, offset).or(overlap).or_else(documented) {
                self.at_input(input, broken);
            }
        }
    }

    fn input(&self, input: &Input, offset: u32) -> Option<Broken> {
        let Some(storage) = input.storage() else {
            return Some(Broken::undefined("an input's kind", input.kind.to_bits()));
        };
        let Some(whole) = self.routine.bytes_of(storage) else {
            return Some(Broken::Undeclared);
        };
        let (size, register) = (u32::from(input.size), self.register);
        if size < register && offset % register + size > register {
            return Some(Broken::Needs("to lie within one register, being smaller than one"));
        }
        let exact = Broken::range("its size", size, whole, whole)
            .filter(|_| !matches!(storage, Storage::Sampler(_)));
        exact.or(Broken::range("its end", offset + size, 0, (REGISTERS - 1) * register - 1))
    }

    fn at_input(&mut self, input: &Input, broken: Broken) {
        let name =
            input.storage().map_or_else(|| format!("{}", input.id), |storage| self.name(storage));
        self.report(format_args!("input {name}"), broken);
    }
}

fn limits(storage: Storage, elements: u16) -> Option<Broken> {
    let at_most = |max| Broken::range("the number of elements", elements, 0, max);
    match storage {
        Storage::Predicate(_) => ExecSize::of(elements.into())
            .is_none()
            .then_some(Broken::Needs("1, 2, 4, 8, 16 or 32 elements")),
        Storage::Sampler(id) => {
            Broken::range("its number", id, 0, u32::from(Sampler::BINDLESS.0) - 1)
                .or(at_most(MAX_STATES))
        }
        Storage::Surface(id) => {
            Broken::range("its number", id, 0, u8::MAX.into()).or(at_most(MAX_STATES))
        }
        _ => at_most(MAX_ADDRESSES),
    }
}
