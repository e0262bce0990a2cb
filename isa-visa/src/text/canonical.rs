//! What text leaves open in a file, settled as the assembler settles it.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::AttributeKind;
use super::names::{Names, decl_name, identifier};
use crate::operand::{Operand, Var};
use crate::program::{LabelDecl, Routine, StringId, Strings};

/// The strings that instructions name. A file has each once.
#[derive(Default)]
pub(super) struct SharedStrings(HashMap<Vec<u8>, StringId>);

impl SharedStrings {
    pub fn add(&mut self, string: &[u8], strings: &mut Strings) -> StringId {
        *self.0.entry_ref(string).or_insert_with(|| strings.push(string))
    }
}

impl Routine {
    /// Gives a builder's routine the names that its listing has, and numbers its strings and labels
    /// in the listing's order. What nothing uses is dropped. The routine must have passed `check`.
    pub(crate) fn canonicalize(&mut self) {
        let mut code = core::mem::take(&mut self.code);
        let old = self.clone();
        let (names, strings) = (Names::of(&old), &mut self.strings);
        let string = |id| old.strings.get(id).unwrap_or_default();
        *strings = Strings::default();
        self.name_id = strings.push(&old.name);

        for (id, variable) in (Var::FIRST.0..).zip(&mut self.variables) {
            variable.name = strings.push(names.variable(Var(id)).unwrap_or_default());
        }
        let tables =
            [&mut self.addresses, &mut self.predicates, &mut self.samplers, &mut self.surfaces];
        for (decl, (storage, _)) in tables.into_iter().flatten().zip(old.decls()) {
            decl.name = strings.push(&*decl_name(&old, storage, decl));
        }
        for attribute in &mut self.attributes {
            let name = string(attribute.name);
            match (AttributeKind::of(name), attribute.number()) {
                (Some(AttributeKind::Target), _) => attribute.value.truncate(1),
                (Some(AttributeKind::Flag), number) if number != Some(0) => attribute.value.clear(),
                _ => {}
            }
            attribute.name = strings.push(&*identifier(name));
        }

        let (mut numbers, mut shared) = (vec![None; old.labels.len()], SharedStrings::default());
        self.labels.clear();
        for operand in code.iter_mut().flat_map(|instr| &mut instr.operands) {
            match operand {
                Operand::String(id) => *id = shared.add(string(*id), strings),
                Operand::Label(label) => {
                    let index = usize::from(*label);
                    *label = *numbers[index].get_or_insert_with(|| {
                        let name = strings.push(names.label(*label).unwrap_or_default());
                        self.labels.push(LabelDecl { name, ..old.labels[index].clone() });
                        (self.labels.len() - 1) as u16
                    });
                }
                _ => {}
            }
        }
        self.code = code;
    }
}
