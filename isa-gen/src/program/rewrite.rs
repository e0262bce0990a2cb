//! Replacing instructions under the jumps that cross them.

use alloc::vec::Vec;

use super::{BuildError, Program, offsets};
use crate::Instr;
use crate::instr::Options;

impl Program {
    /// Replaces each instruction by any number of others, and keeps jumps and labels on their targets.
    ///
    /// A jump to a replaced instruction goes to the first replacement. A replacement's own JIP and
    /// UIP count from the old instruction in the old program. A compacted instruction that no longer
    /// has that form grows, as does any compacted jump. Like decoding, this neither pads nor runs
    /// `check`.
    ///
    /// ```
    /// use isa_gen::prelude::*;
    ///
    /// let bytes = Target::Gen8.assemble("top: add(8) g4<1>D g4<8,8,1>D 1D { compacted }; jmpi(1) top")?;
    /// let patched = Program::decode(Target::Gen8, &bytes)?.rewrite(|mut instr| {
    ///     if instr.op == Opcode::Add {
    ///         instr.src[1] = 100_000.into();
    ///     }
    ///     [instr]
    /// })?;
    /// assert_eq!((bytes.len(), patched.encode().len()), (24, 32));
    /// assert_eq!(patched.instrs()[1].jip, Some(-16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A replacement has no encoding, or a jump goes to no instruction or no longer reaches.
    pub fn rewrite<I: IntoIterator<Item = Instr>>(
        &self,
        mut replace: impl FnMut(Instr) -> I,
    ) -> Result<Self, BuildError> {
        let target = self.target;
        let old_offsets = offsets(self.instrs());
        let (mut instrs, mut jumps) = (Vec::new(), Vec::new());
        // For each old instruction and the end, the index of what replaces it.
        let mut moved = Vec::with_capacity(old_offsets.len());
        for (index, (old, offset)) in self.instrs().iter().zip(&old_offsets).enumerate() {
            moved.push(instrs.len());
            for mut instr in replace(*old) {
                for (which, to) in instr.branch_targets(*offset).into_iter().enumerate() {
                    let Some(to) = to else { continue };
                    let found =
                        usize::try_from(to).ok().and_then(|to| old_offsets.binary_search(&to).ok());
                    jumps.push((
                        instrs.len(),
                        which,
                        found.ok_or(BuildError::StrayJump { index, to })?,
                    ));
                }
                // A jump's size is settled before its distance is known.
                if instr.has(Options::COMPACTED)
                    && (instr.jip.is_some() || instr.encode(target).is_err())
                {
                    instr.options.remove(Options::COMPACTED);
                }
                instrs.push(instr);
            }
        }
        moved.push(instrs.len());
        let new_offsets = offsets(&instrs);
        for (index, which, to) in jumps {
            let aimed =
                instrs[index].aim(target, new_offsets[index], which, new_offsets[moved[to]]);
            aimed.map_err(|error| BuildError::Encode { index, reason: error.into() })?;
        }
        let mut labels = self.labels.clone();
        labels.relocate(|offset| {
            new_offsets[moved[old_offsets.partition_point(|old| *old < offset)]]
        });
        Self::with_labels(target, instrs, labels)
    }
}
