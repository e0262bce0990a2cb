//! Routines from typed declarations and instructions.

mod declare;

use alloc::vec::Vec;

use isa_common::{Label, Labels, Rejected};

use super::{
    Attribute, BuildError, EncodeError, LabelDecl, Program, Routine, RoutineKind, StringId, Version,
};
use crate::instr::flow::Branch;
use crate::operand::{Operand, Vector};
use crate::word::LabelKind;
use crate::{Instr, Op, Target};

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
/// b.push_branch(goto(Exec::SIMD8).when(more), again);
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
        Self { target, drafts: Vec::new(), used: Vec::new(), error: None }
    }

    /// The GPU that the program is for.
    pub fn target(&self) -> Target {
        self.target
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
        let Routine { attributes, strings, .. } = self.routine();
        attributes.retain(|attribute| strings.get(attribute.name) != Some(name.as_bytes()));
        attributes.push(Attribute { name: strings.push(name), value: value.to_le_bytes().into() });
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
        let Draft { routine, labels, .. } = self.draft();
        labels.bind(label, routine.code.len());
        let is_block =
            routine.labels.get(label.index()).is_some_and(|l| l.kind == Ok(LabelKind::Block));
        let instr = Instr::new(if is_block { Op::Label } else { Op::Func });
        self.push_branch(Branch(instr), label);
    }

    /// Appends an instruction.
    pub fn push(&mut self, instr: Instr) {
        self.routine().code.push(instr);
    }

    /// Appends a `jmp`, `goto` or `call`.
    pub fn push_branch(&mut self, branch: Branch, label: Label) {
        let label = self.use_label(label);
        self.push(branch.0.known("label", label));
    }

    /// Appends a `switchjmp` to the label at an index.
    pub fn push_switch(&mut self, index: impl Into<Vector>, labels: &[Label]) {
        let instr = Instr::new(Op::Switchjmp).known("index", index.into());
        let instr =
            labels.iter().fold(instr, |instr, label| instr.known("label", self.use_label(*label)));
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
        self.drafts.iter().try_for_each(|draft| draft.labels.verify())?;
        for (draft, label) in self.used {
            self.drafts[draft].labels.position(label)?;
        }
        let (routines, mut labels): (_, Vec<_>) =
            self.drafts.into_iter().map(|d| (d.routine, d.labels)).unzip();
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

    fn declare_label(&mut self, name: &str, kind: LabelKind) -> Label {
        let Draft { routine, labels, .. } = self.draft();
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
        T::try_from(value).ok().filter(|value| *value <= max).unwrap_or_else(|| {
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

impl Extend<Instr> for Builder {
    fn extend<T: IntoIterator<Item = Instr>>(&mut self, instrs: T) {
        instrs.into_iter().for_each(|instr| self.push(instr));
    }
}
