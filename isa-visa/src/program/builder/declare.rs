//! A routine's variables and inputs.

use alloc::vec::Vec;

use gpu_instr::u12;

use super::Builder;
use crate::operand::{Addr, Sampler, Storage, Surface, Var};
use crate::program::{Decl, EncodeError, Input, Routine, Variable, Version};
use crate::word::{Align, Implicit, Predicate, Type, TypeAlign};

impl Builder {
    /// Declares a variable. One that fills a register is aligned to a register.
    pub fn var(&mut self, name: &str, ty: Type, elements: u16) -> Var {
        let fills = u32::from(elements) * ty.bytes() >= self.target.register_bytes();
        self.aligned_var(name, ty, elements, if fills { Align::Grf } else { ty.align() })
    }

    /// Declares a variable with an alignment.
    pub fn aligned_var(&mut self, name: &str, ty: Type, elements: u16, align: Align) -> Var {
        let routine = self.routine();
        let ty = TypeAlign::new().with_ty(ty).with_align(align);
        routine.variables.push(Variable::new(routine.strings.push(name), ty, elements));
        let id = routine.variables.len() - 1 + Var::FIRST.0 as usize;
        Var(self.fit("a variable's number", id, u32::MAX))
    }

    /// Declares a variable that is another view of the bytes of `base`, from `offset` on.
    pub fn alias(&mut self, name: &str, ty: Type, elements: u16, base: Var, offset: u16) -> Var {
        let var = self.aligned_var(name, ty, elements, ty.align());
        if let Some(variable) = self.routine().variables.last_mut() {
            (variable.alias, variable.alias_offset) = (base, offset);
        }
        var
    }

    /// Declares a predicate variable of 1, 2, 4, 8, 16 or 32 bits. It has a number and no name.
    pub fn predicate(&mut self, bits: u16) -> Predicate {
        let id = self.declare(|routine| &mut routine.predicates, "", bits) + 1;
        let id = self.fit("a predicate's number", id, u12::MAX.get());
        Predicate::new().with_id(u12::try_from(id).unwrap_or_default())
    }

    /// Declares an address variable. It has a number and no name.
    pub fn address(&mut self, elements: u16) -> Addr {
        let id = self.declare(|routine| &mut routine.addresses, "", elements);
        Addr(self.fit("an address variable's number", id, u16::MAX))
    }

    /// Declares a surface variable.
    pub fn surface(&mut self, name: &str) -> Surface {
        let id = self.declare(|routine| &mut routine.surfaces, name, 1);
        Surface(self.fit("a surface's number", id + usize::from(Surface::FIRST.0), u8::MAX))
    }

    /// Declares a sampler variable.
    pub fn sampler(&mut self, name: &str) -> Sampler {
        let id = self.declare(|routine| &mut routine.samplers, name, 1);
        Sampler(self.fit("a sampler's number", id, Sampler::BINDLESS.0 - 1))
    }

    /// Makes a variable, surface or sampler the kernel's next argument, and returns its byte offset
    /// in the registers. The first register is the thread's header.
    pub fn input(&mut self, variable: impl Into<Storage>) -> u16 {
        self.implicit_input(Implicit::Explicit, variable)
    }

    /// As [`input`](Self::input), for one that the runtime fills in. These come after the others.
    pub fn implicit_input(&mut self, kind: Implicit, variable: impl Into<Storage>) -> u16 {
        let (variable, register) = (variable.into(), self.target.register_bytes());
        let draft = self.draft();
        let size = draft.routine.bytes_of(variable).unwrap_or(0);
        let declared = match variable {
            Storage::General(var) => draft.routine.variable(var).and_then(|v| v.ty.align().ok()),
            _ => None,
        };
        // A small input may not straddle two registers.
        let align = size
            .next_power_of_two()
            .min(register)
            .max(declared.map_or(1, |align| align.bytes(register)));
        let offset = draft.input_end.next_multiple_of(align);
        let offset = self.fit("an input's offset", offset as usize, i16::MAX.cast_unsigned());
        self.input_at(kind, variable, offset);
        offset
    }

    /// Makes a variable an input at a byte offset that the runtime has fixed.
    pub fn input_at(&mut self, kind: Implicit, variable: impl Into<Storage>, offset: u16) {
        let variable = variable.into();
        let size = self.routine().bytes_of(variable).unwrap_or(0);
        let size = self.fit("an input's size", size as usize, u16::MAX);
        let offset = self.fit("an input's offset", offset.into(), i16::MAX.cast_unsigned());
        let Some(mut input) = Input::new(variable, offset.cast_signed(), size) else {
            let what = "an input that is a predicate or an address variable";
            return self.fail(EncodeError::NoPlace { what, version: Version::LATEST });
        };
        input.kind.set_implicit(kind);
        let draft = self.draft();
        draft.input_end = draft.input_end.max(u32::from(offset) + u32::from(size));
        draft.routine.inputs.push(input);
    }

    /// Adds to a table, and returns the index.
    fn declare(
        &mut self,
        table: fn(&mut Routine) -> &mut Vec<Decl>,
        name: &str,
        elements: u16,
    ) -> usize {
        let name = self.symbol(name);
        let table = table(self.routine());
        table.push(Decl { name, elements, attributes: Vec::new() });
        table.len() - 1
    }
}
