//! The rules of the load/store cache.

use super::{Broken, Checker, payload};
use crate::Instr;
use crate::op::{Group, LscKind, Op};
use crate::word::{
    AddressModel, AddressSize, Caching, DataOrder, DataSize, FenceOp, FenceScope, LscUnit,
};

/// The most registers that a message's data has.
const MAX_DATA_REGISTERS: u32 = 8;

/// An option as its enum. One whose value means nothing has been reported with its slot.
fn option<T>(instr: &Instr, name: &str, from_code: fn(u32) -> Option<T>) -> Option<T> {
    from_code(instr.option(name)?)
}

impl Checker<'_> {
    pub(super) fn lsc(&mut self, instr: &Instr, channels: u32) {
        let typed = (instr.op.group() == Some(Group::LscTyped)).then_some(LscUnit::Tgm);
        let Some(unit) = typed.or(option(instr, "unit", LscUnit::from_code)) else {
            return;
        };
        if instr.op == Op::LscFence {
            let plain = instr.option("op") == Some(FenceOp::None as u32)
                && instr.option("scope") == Some(FenceScope::Group as u32);
            return self.require(instr, unit != LscUnit::Slm || plain, "`.none.group` for `.slm`");
        }
        self.caching(instr, unit);
        if matches!(instr.op, Op::LscLoadBlock2d | Op::LscStoreBlock2d) {
            self.block(instr);
        } else {
            self.address(instr, unit);
            self.data(instr, unit, channels);
        }
    }

    fn caching(&mut self, instr: &Instr, unit: LscUnit) -> Option<()> {
        let (l1, l3) =
            (option(instr, "l1", Caching::from_code)?, option(instr, "l3", Caching::from_code)?);
        if matches!(unit, LscUnit::Tgm | LscUnit::Ugml) {
            self.require(
                instr,
                (l1, l3) == (Caching::Default, Caching::Default),
                "the default cache policies for `.tgm` and `.ugml`",
            );
        } else if let Err(error) = instr.op.lsc()?.cache_bits(l1, l3) {
            self.at_instr(instr, error.into());
        }
        Some(())
    }

    fn address(&mut self, instr: &Instr, unit: LscUnit) -> Option<()> {
        let model = option(instr, "model", AddressModel::from_code)?;
        let has_null = instr.get("surface")?.is_null();
        if model.has_surface() {
            self.require(instr, unit != LscUnit::Slm, "a flat address for `.slm`");
            self.require(instr, !has_null, "a surface other than `%null`");
        } else {
            self.require(instr, unit != LscUnit::Tgm, "a surface for `.tgm`");
            self.require(
                instr,
                has_null || instr.immediate("surface") == Some(0),
                "no surface with a flat address",
            );
        }
        match option(instr, "address_size", AddressSize::from_code)? {
            AddressSize::A16 => {
                self.require(instr, unit == LscUnit::Slm, "`.slm` for `:a16`");
                let offset = instr.option("offset").unwrap_or(0).cast_signed().unsigned_abs();
                self.require(
                    instr,
                    i16::try_from(offset).is_ok(),
                    "an offset within 16 bits for `:a16`",
                );
            }
            AddressSize::A32 => {}
            AddressSize::A64 => self.require(
                instr,
                matches!(unit, LscUnit::Ugm | LscUnit::Ugml),
                "`.ugm` or `.ugml` for `:a64`",
            ),
        }
        self.require(
            instr,
            instr.option("scale").is_none_or(|scale| scale.count_ones() <= 1),
            "a scale that is a power of two",
        );
        self.require(
            instr,
            instr.immediate("pitch").is_none_or(|pitch| u16::try_from(pitch).is_ok()),
            "a pitch within 16 bits",
        );
        Some(())
    }

    fn data(&mut self, instr: &Instr, unit: LscUnit, channels: u32) -> Option<()> {
        let (info, size) = (instr.op.lsc()?, option(instr, "size", DataSize::from_code)?);
        let transposed = option(instr, "order", DataOrder::from_code)? == DataOrder::Transposed;
        let (components, is_atomic) = (instr.option("components"), info.kind == LscKind::Atomic);
        let elements = payload::lsc_elements(instr)?;
        let is_wide = matches!(size, DataSize::D32 | DataSize::D64);
        if transposed {
            self.require(
                instr,
                channels == 1 && components.is_none() && !is_atomic,
                "one channel of a plain load or store to transpose",
            );
            self.require(
                instr,
                elements == 1 || is_wide || size.bytes() < 4,
                "one element of a converted size",
            );
        } else if let Some(components) = components {
            let is_store = matches!(instr.op, Op::LscStoreQuad | Op::LscTypedStoreQuad);
            self.require(
                instr,
                !is_store || (components + 1).is_power_of_two(),
                "`.x`, `.xy`, `.xyz` or `.xyzw`",
            );
        } else {
            self.require(
                instr,
                elements == 1 || (is_wide && !is_atomic),
                "`d32` or `d64`, and no atomic, for a vector",
            );
            self.require(
                instr,
                unit == LscUnit::Tgm || elements <= 8,
                "a transposed access for more than 8 elements",
            );
            self.require(
                instr,
                unit != LscUnit::Ugml || matches!(elements, 1 | 2 | 4),
                "1, 2 or 4 elements for `.ugml`",
            );
        }
        let registers = |bytes: u32| (bytes / self.register).max(1);
        let registers = if transposed {
            registers(elements * size.bytes())
        } else {
            elements * registers(channels * size.bytes())
        };
        if let Some(broken) =
            Broken::range("the number of data registers", registers, 0, MAX_DATA_REGISTERS)
        {
            self.at_instr(instr, broken);
        }
        if is_atomic {
            self.require(instr, is_wide || size == DataSize::D16In32, "`d16c32`, `d32` or `d64`");
            let is_cas = instr.op == Op::LscAtomicIcas;
            self.require(
                instr,
                unit != LscUnit::Slm || size != DataSize::D64 || is_cas,
                "less than `d64` for `.slm`",
            );
            let adds_floats = matches!(
                instr.op,
                Op::LscAtomicFadd
                    | Op::LscAtomicFsub
                    | Op::LscTypedAtomicFadd
                    | Op::LscTypedAtomicFsub
            );
            self.require(
                instr,
                !adds_floats || matches!(unit, LscUnit::Ugm | LscUnit::Ugml),
                "`.ugm` or `.ugml`",
            );
            for (index, name) in ["src1", "src2"].into_iter().enumerate() {
                let used = index < info.extra_operands;
                if instr.get(name)?.is_null() == used {
                    self.at_operand(
                        instr,
                        name,
                        Broken::Needs(if used {
                            "a variable other than `%null`"
                        } else {
                            "to be `%null`"
                        }),
                    );
                }
            }
        }
        Some(())
    }

    fn block(&mut self, instr: &Instr) -> Option<()> {
        let size = option(instr, "size", DataSize::from_code)?;
        let transposed = option(instr, "order", DataOrder::from_code)? == DataOrder::Transposed;
        let (blocks, vnni) = (instr.option("blocks")?, instr.option("vnni")? != 0);
        let (width, height) = (instr.option("width")?, instr.option("height")?);
        let (columns, rows) = if transposed { (height, width) } else { (width, height) };
        let is_store = instr.op == Op::LscStoreBlock2d;
        let most_blocks = match size {
            _ if is_store || (transposed && !vnni) => 1,
            DataSize::D8 | DataSize::D16 => 4,
            DataSize::D32 => 2,
            _ => 1,
        };
        self.require(instr, !(is_store && vnni), "no VNNI transform");
        self.require(instr, blocks != 3, "1, 2 or 4 blocks");
        self.require(instr, (size as u8) <= DataSize::D64 as u8, "`d8`, `d16`, `d32` or `d64`");
        let limits = [
            Broken::range("the number of blocks", blocks, 0, most_blocks),
            Broken::range("the size of a row in bytes", columns * size.bytes(), 0, 64),
            Broken::range("the number of rows", rows, 0, 32),
        ];
        limits.into_iter().flatten().for_each(|broken| self.at_instr(instr, broken));
        Some(())
    }
}
