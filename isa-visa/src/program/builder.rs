//! Routines from typed declarations and instructions.

use alloc::vec::Vec;

use gpu_instr::u12;
use isa_common::{Label, LabelError, Labels, Rejected};

use super::{
    Attribute, Decl, EncodeError, Input, LabelDecl, Program, Routine, RoutineKind, StringId,
    Variable, Version,
};
use crate::check::Fault;
use crate::instr::OperandError;
use crate::instr::flow::Branch;
use crate::operand::{Addr, Operand, Sampler, Storage, Surface, Var, Vector};
use crate::word::{Align, Implicit, LabelKind, Predicate, Type, TypeAlign};
use crate::{Instr, Op, Target};

/// Why there is no program. `?` turns an [`OperandError`] into one, so a backend needs only this.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An instruction has no place for an operand.
    #[error(transparent)]
    Operand(#[from] OperandError),
    /// A branch can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// There is more of something than a file holds.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The program breaks the rules of vISA.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}

/// A routine under construction. Its labels are at instruction indices.
#[derive(Clone, Debug)]
struct Draft {
    routine: Routine,
    labels: Labels,
    input_end: u32,
}

/// Gathers kernels and functions, and resolves branches to labels.
///
/// Everything goes into the routine that was started last, or else into a kernel named `main`.
/// Variables and labels belong to their routine. All errors wait for [`finish`](Self::finish).
///
/// ```
/// use isa_visa::prelude::*;
///
/// let mut b = Builder::new(Target::Tgllp);
/// b.kernel("countdown");
/// let (n, more) = (b.var("n", Type::D, 8), b.predicate(8));
/// b.input(n);
/// let again = b.label("again");
/// b.bind(again);
/// b.push(add(Exec::SIMD8, n, n, -1));
/// b.push(cmp(Relation::Gt, Exec::SIMD8, more, n, 0));
/// b.branch(goto(Exec::SIMD8).when(more), again);
/// b.push(ret(Exec::SIMD1));
/// assert!(b.finish()?.to_string().contains("(P1) goto (M1, 8) again"));
/// # Ok::<(), BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    target: Target,
    drafts: Vec<Draft>,
    /// Every label that a branch names, with the routine of the branch.
    used: Vec<(usize, Label)>,
    error: Option<BuildError>,
}

impl Builder {
    /// An empty program in the latest format.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            drafts: Vec::new(),
            used: Vec::new(),
            error: None,
        }
    }

    /// Starts a kernel.
    pub fn kernel(&mut self, name: &str) {
        self.start(RoutineKind::Kernel, name);
    }

    /// Starts a function that takes so many registers of `%arg`, and returns so many of `%retval`.
    pub fn function(&mut self, name: &str, arguments: u8, results: u8) {
        self.start(RoutineKind::FUNCTION, name);
        self.attribute("ArgSize", arguments.into());
        self.attribute("RetValSize", results.into());
    }

    /// Sets an attribute of the routine, such as `SimdSize` or `SLMSize`.
    ///
    /// `Target` starts as 1, which is Intel's `"3d"`: one work item in each channel. 0 is `"cm"`.
    pub fn attribute(&mut self, name: &str, value: i32) {
        let Routine {
            attributes,
            strings,
            ..
        } = self.routine();
        attributes.retain(|attribute| strings.get(attribute.name) != Some(name.as_bytes()));
        attributes.push(Attribute {
            name: strings.push(name),
            value: value.to_le_bytes().into(),
        });
    }

    /// Declares a variable. One that fills a register is aligned to a register.
    pub fn var(&mut self, name: &str, ty: Type, elements: u16) -> Var {
        let fills = u32::from(elements) * ty.bytes() >= self.target.register_bytes();
        self.aligned_var(
            name,
            ty,
            elements,
            if fills { Align::Grf } else { ty.align() },
        )
    }

    /// Declares a variable with an alignment.
    pub fn aligned_var(&mut self, name: &str, ty: Type, elements: u16, align: Align) -> Var {
        let routine = self.routine();
        let ty = TypeAlign::new().with_ty(ty).with_align(align);
        routine
            .variables
            .push(Variable::new(routine.strings.push(name), ty, elements));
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
        Surface(self.fit(
            "a surface's number",
            id + usize::from(Surface::FIRST.0),
            u8::MAX,
        ))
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
        let offset = self.fit(
            "an input's offset",
            offset as usize,
            i16::MAX.cast_unsigned(),
        );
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
            return self.fail(EncodeError::NoPlace {
                what,
                version: Version::LATEST,
            });
        };
        input.kind.set_implicit(kind);
        let draft = self.draft();
        draft.input_end = draft.input_end.max(u32::from(offset) + u32::from(size));
        draft.routine.inputs.push(input);
    }

    /// The name of a function, for [`fcall`](crate::instr::flow::fcall).
    pub fn symbol(&mut self, name: &str) -> StringId {
        self.routine().strings.push(name)
    }

    /// Makes a label to jump to. The name need not be unique.
    pub fn label(&mut self, name: &str) -> Label {
        self.declare_label(name, LabelKind::Block)
    }

    /// Makes a label to [`call`](crate::instr::flow::call). Bind it after the caller's last `ret`.
    pub fn subroutine(&mut self, name: &str) -> Label {
        self.declare_label(name, LabelKind::Subroutine)
    }

    /// Places a label before the next instruction.
    pub fn bind(&mut self, label: Label) {
        let Draft {
            routine, labels, ..
        } = self.draft();
        labels.bind(label, routine.code.len());
        let is_block = routine
            .labels
            .get(label.index())
            .is_some_and(|l| l.kind == Ok(LabelKind::Block));
        let instr = Instr::new(if is_block { Op::Label } else { Op::Func });
        self.branch(Branch(instr), label);
    }

    /// Appends an instruction.
    pub fn push(&mut self, instr: Instr) {
        self.routine().code.push(instr);
    }

    /// Appends a `jmp`, `goto` or `call`.
    pub fn branch(&mut self, branch: Branch, label: Label) {
        let label = self.use_label(label);
        self.push(branch.0.known("label", label));
    }

    /// Appends a `switchjmp` to the label at an index.
    pub fn switch(&mut self, index: impl Into<Vector>, labels: &[Label]) {
        let instr = Instr::new(Op::Switchjmp).known("index", index.into());
        let instr = labels.iter().fold(instr, |instr, label| {
            instr.known("label", self.use_label(*label))
        });
        self.push(instr);
    }

    /// The program. Its file is the one that its listing assembles to, so labels are numbered by
    /// first use, and names are those of the listing.
    ///
    /// # Errors
    /// A label is unbound or bound twice, something does not fit a file, or
    /// [`check`](Program::check) finds an error.
    pub fn finish(self) -> Result<Program, BuildError> {
        self.error.map_or(Ok(()), Err)?;
        self.drafts
            .iter()
            .try_for_each(|draft| draft.labels.verify())?;
        for (draft, label) in self.used {
            self.drafts[draft].labels.position(label)?;
        }
        let (routines, mut labels): (_, Vec<_>) = self
            .drafts
            .into_iter()
            .map(|d| (d.routine, d.labels))
            .unzip();
        let mut program = Program::new(self.target, Version::LATEST, routines);
        let (writer, offsets) = program.write();
        writer.finish()?;
        Rejected::if_errors(crate::check::program(&program, None, &offsets))?;

        program.routines.iter_mut().for_each(Routine::canonicalize);
        let (writer, offsets) = program.write();
        writer.finish()?;
        for (labels, offsets) in labels.iter_mut().zip(&offsets) {
            labels.relocate(|index| offsets.code[index]);
        }
        Ok(Program { labels, ..program })
    }

    fn start(&mut self, kind: RoutineKind, name: &str) {
        self.drafts.push(Draft {
            routine: Routine::new(kind, name),
            labels: Labels::default(),
            input_end: self.target.register_bytes(),
        });
        self.attribute("Target", 1);
        // Intel's finalizer takes the first subroutine for the routine's body.
        let body = self.subroutine(&alloc::format!("{name}_body"));
        self.bind(body);
    }

    fn draft(&mut self) -> &mut Draft {
        if self.drafts.is_empty() {
            self.kernel("main");
        }
        let last = self.drafts.len() - 1;
        &mut self.drafts[last]
    }

    fn routine(&mut self) -> &mut Routine {
        &mut self.draft().routine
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
        table.push(Decl {
            name,
            elements,
            attributes: Vec::new(),
        });
        table.len() - 1
    }

    fn declare_label(&mut self, name: &str, kind: LabelKind) -> Label {
        let Draft {
            routine, labels, ..
        } = self.draft();
        routine.labels.push(LabelDecl {
            name: routine.strings.push(name),
            kind: Ok(kind),
            attributes: Vec::new(),
        });
        labels.create(name)
    }

    fn use_label(&mut self, label: Label) -> Operand {
        self.draft();
        self.used.push((self.drafts.len() - 1, label));
        Operand::Label(self.fit("a label's number", label.index(), u16::MAX))
    }

    /// The value, or else `max` and an error from `finish`.
    fn fit<T: Copy + Ord + Into<u64> + TryFrom<usize>>(
        &mut self,
        what: &'static str,
        value: usize,
        max: T,
    ) -> T {
        T::try_from(value)
            .ok()
            .filter(|value| *value <= max)
            .unwrap_or_else(|| {
                self.fail(EncodeError::TooLarge {
                    what,
                    value: value as u64,
                    max: max.into(),
                    version: Version::LATEST,
                });
                max
            })
    }

    fn fail(&mut self, error: EncodeError) {
        self.error.get_or_insert(error.into());
    }
}
