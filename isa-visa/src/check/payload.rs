//! How much of its variable a message reads or writes.

use crate::Instr;
use crate::op::{Class, Group, Op, Slot, Types};
use crate::word::{
    AddressSize, BlockSize, Blocks, Channels, DataOrder, DataSize, Owords, Type, VectorSize,
};

/// The distance between the rows of a media block in its variable.
pub(super) fn media_pitch(width: u32) -> u32 {
    width.next_power_of_two().max(4)
}

/// The least bytes that a raw operand of type `ty` covers. It is 1 where that is not known.
pub(super) fn bytes(instr: &Instr, slot: &Slot, ty: Type, channels: u32, register: u32) -> u32 {
    let option = |name| instr.option(name).unwrap_or(0);
    let dwords = channels * Type::Ud.bytes();
    let is_data = matches!(slot.name, "dst" | "src");
    let colours = || Channels::from_code(option("channels")).map_or(1, Channels::count);
    let known = match instr.op {
        Op::OwordLd | Op::OwordLdUnaligned | Op::OwordSt | Op::SvmBlockLd | Op::SvmBlockSt => {
            Owords::from_code(option("owords")).map_or(0, Owords::bytes)
        }
        Op::MediaLd | Op::MediaSt => {
            option("height").saturating_sub(1) * media_pitch(option("width")) + option("width")
        }
        Op::Gather4Scaled
        | Op::Scatter4Scaled
        | Op::SvmGather4scaled
        | Op::SvmScatter4scaled
        | Op::Gather4Typed
        | Op::Scatter4Typed
            if is_data =>
        {
            rows(colours(), dwords, register)
        }
        Op::Sample3d | Op::Load3d if is_data => {
            rows(colours(), channels * ty.bytes().min(Type::F.bytes()), register)
        }
        Op::SvmGather | Op::SvmScatter if is_data => {
            let blocks = Blocks::from_code(option("blocks")).map_or(1, Blocks::count);
            match BlockSize::from_code(option("block_size")) {
                Some(BlockSize::Byte) => dwords,
                Some(BlockSize::Qword) => 2 * dwords * blocks,
                _ => dwords * blocks,
            }
        }
        Op::Gather
        | Op::Scatter
        | Op::GatherScaled
        | Op::ScatterScaled
        | Op::Gather4Scaled
        | Op::Scatter4Scaled => dwords,
        op if op.info().class == Class::Lsc => lsc(instr, slot, channels, register).unwrap_or(0),
        _ if slot.types == Types::QWORD => channels * Type::Uq.bytes(),
        _ => slot.bytes.into(),
    };
    known.max(1)
}

/// The bytes of `count` rows, each of which starts a register.
fn rows(count: u32, row: u32, register: u32) -> u32 {
    count.saturating_sub(1) * row.max(register) + row
}

fn lsc(instr: &Instr, slot: &Slot, channels: u32, register: u32) -> Option<u32> {
    if instr.op.group() != Some(Group::LscUntyped) || instr.op == Op::LscLoadStatus {
        return None;
    }
    // A block has no address size, and its own layout.
    let address = match AddressSize::from_code(instr.option("address_size")?)? {
        AddressSize::A16 => Type::Uw,
        AddressSize::A32 => Type::Ud,
        AddressSize::A64 => Type::Uq,
    };
    if slot.name == "address" {
        let is_strided = instr.get("pitch").is_some();
        return Some(address.bytes() * if is_strided { 1 } else { channels });
    }
    let (size, elements) =
        (DataSize::from_code(instr.option("size")?)?.bytes(), lsc_elements(instr)?);
    Some(match DataOrder::from_code(instr.option("order")?)? {
        DataOrder::Transposed => elements * size,
        DataOrder::PerChannel => rows(elements, channels * size, register),
    })
}

/// How many elements an LSC access has for each address.
pub(super) fn lsc_elements(instr: &Instr) -> Option<u32> {
    let vector = || VectorSize::from_code(instr.option("vector")?).map(VectorSize::elements);
    instr.option("components").map(u32::count_ones).or_else(vector)
}
