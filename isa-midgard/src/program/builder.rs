//! Building a program from instructions and labels.

use alloc::vec::Vec;
use core::mem;

use isa_common::{Label, Labels, Rejected};

use super::link::{self, Form, Jump};
use super::pack::Ready;
use super::schedule::{self, Stuck};
use super::tape::Tape;
use super::{BuildError, Bundle, Pack, Program};
use crate::Target;
use crate::instr::{Alu, Branch, Goal, Instr};
use crate::op::{AluOp, Tag, Unit};
use crate::operand::Reg;

/// Packs instructions into bundles, in the order in which they are pushed.
///
/// The program computes what the instructions would one after another. A value in `TMP0`, `TMP1`
/// or `R31` keeps its writer, its readers and all between them in one bundle.
///
/// Nothing fails before [`finish`](Self::finish), which reports the first error.
#[derive(Clone, Debug)]
pub struct Builder {
    target: Target,
    labels: Labels,
    bundles: Tape,
    /// The branches, each with its bundle's index.
    branches: Vec<(usize, Branch)>,
    /// The bundles after which the shader ends.
    stops: Vec<usize>,
    /// How many bundles there were at the last label.
    labelled: usize,
    /// The instructions since the last label, which are not packed yet.
    run: Vec<Ready>,
    pushed: usize,
    error: Option<BuildError>,
}

impl Builder {
    /// An empty program.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            labels: Labels::default(),
            bundles: Tape::default(),
            branches: Vec::new(),
            stops: Vec::new(),
            labelled: 0,
            run: Vec::new(),
            pushed: 0,
            error: None,
        }
    }

    /// The GPU that the program is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Makes a label. The name serves error messages.
    pub fn label(&mut self, name: &str) -> Label {
        self.labels.create(name)
    }

    /// Puts a label before the next instruction, which starts a bundle.
    pub fn bind(&mut self, label: Label) {
        self.end_bundle();
        self.labelled = self.bundles.len();
        self.labels.bind(label, self.labelled);
    }

    /// Appends an instruction.
    pub fn push(&mut self, instr: impl Into<Instr>) {
        match Ready::new(&instr.into()) {
            Ok(ready) => self.run.push(ready),
            Err(reason) => {
                self.end_bundle();
                let index = self.pushed;
                self.error.get_or_insert(BuildError::Instr { index, reason });
            }
        }
        self.pushed += 1;
    }

    /// Appends a bundle that a scheduler has filled, unless it is empty.
    pub fn push_bundle(&mut self, pack: &Pack) {
        self.end_bundle();
        self.emit(pack);
    }

    /// Makes the next instruction start a bundle.
    pub fn end_bundle(&mut self) {
        let mut run = mem::take(&mut self.run);
        let before = self.pushed - run.len();
        if let Err(Stuck { first, index, reason }) = schedule::pack(&run, |pack| self.emit(pack)) {
            self.error.get_or_insert(match (before + first, before + index) {
                (first, index) if first < index => BuildError::Pipeline { first, index, reason },
                (_, index) => BuildError::Instr { index, reason },
            });
        }
        run.clear();
        self.run = run;
    }

    /// Ends the shader after the last instruction, unless that is a branch which is taken.
    ///
    /// The mark is part of a bundle, so directly after a label this adds a move with no effect. The
    /// end of the program needs no mark.
    pub fn end(&mut self) {
        self.end_bundle();
        if self.bundles.len() == self.labelled {
            let mut idle = Pack::new();
            let fits = idle.try_push(Alu::mov(Reg::Tmp0.x(), 0));
            debug_assert_eq!(fits, Ok(()));
            self.emit(&idle);
        }
        self.stops.push(self.bundles.len() - 1);
    }

    /// Ends a fragment shader: writes a colour to render target 0, retrying until that succeeds.
    ///
    /// As in Mesa's compiler, the colour passes through r0, and r1.w gets the address to which a
    /// blend shader returns.
    pub fn end_fragment(&mut self, colour: Reg) {
        let retry = self.label("retry writeout");
        let attempt = |builder: &mut Self, colour: Reg| {
            let mut pack = Pack::new();
            let address = Alu::new(AluOp::Iadd, Reg::R1.w(), Reg::PC_SP.x(), 0);
            let packed = (pack.try_push(Alu::mov(Reg::R0, colour).on(Unit::Vmul)))
                .and_then(|()| pack.try_push(address.on(Unit::Vadd)))
                .and_then(|()| pack.try_push(Branch::write_out(retry)));
            builder.push_bundle(&pack);
            builder.end();
            let index = builder.pushed;
            if let Err(reason) = packed {
                builder.error.get_or_insert(BuildError::Instr { index, reason });
            }
        };
        attempt(self, colour);
        self.bind(retry);
        attempt(self, Reg::R0);
    }

    /// Resolves the labels, sets the tags, appends the padding and checks the program.
    ///
    /// # Errors
    /// The first instruction that fits no bundle, the first label that can't be resolved, or the
    /// errors that [`Program::check`] finds.
    pub fn finish(mut self) -> Result<Program, BuildError> {
        self.end_bundle();
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        self.labels.verify()?;
        let mut jumps = Vec::with_capacity(self.branches.len());
        for &(from, branch) in &self.branches {
            let to = match branch.goal {
                Goal::None => continue,
                Goal::Label(label) => self.labels.position(label)?,
                Goal::ThisBundle => from,
                Goal::NextBundle => from + 1,
            };
            jumps.push(Jump { from, to, word: branch.word, form: branch.form() });
        }
        let mut bundles = self.bundles.into_bundles();
        let offsets = link::link(&mut bundles, &jumps).map_err(|(jump, too_far)| {
            let branch = self.branches.iter().find(|(from, _)| *from == jumps[jump].from);
            let label = branch.and_then(|(_, branch)| branch.target());
            too_far.error(label.map_or("", |label| self.labels.name(label)))
        })?;
        for stop in self.stops {
            bundles[stop].set_next_tag(Tag::Break);
        }
        if !bundles.is_empty() {
            bundles.push(Bundle::Padding);
        }
        self.labels.relocate(|bundle| offsets[bundle]);
        // They would add to the peak of memory in `check`.
        drop((self.branches, jumps, offsets));
        let program = Program { target: self.target, bundles, labels: self.labels };
        Rejected::if_errors(program.check())?;
        Ok(program)
    }

    fn emit(&mut self, pack: &Pack) {
        if pack.is_empty() {
            return;
        }
        let mut bundle = pack.bundle(self.target);
        if let (Bundle::Alu(bundle), Some(branch)) = (&mut bundle, pack.branch) {
            bundle.put_branch(branch.word, branch.form());
            self.branches.push((self.bundles.len(), branch));
        }
        self.bundles.push(&bundle);
    }
}

impl<I: Into<Instr>> Extend<I> for Builder {
    fn extend<T: IntoIterator<Item = I>>(&mut self, instrs: T) {
        instrs.into_iter().for_each(|instr| self.push(instr));
    }
}

impl Branch {
    fn form(&self) -> Form {
        if self.keep_extended { Form::Extended } else { Form::Shortest }
    }
}
