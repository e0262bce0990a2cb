//! A message descriptor in words. The listing prints them, and the assembler holds text against them.

use isa_common::Sink;

use crate::Target;
use crate::op::{DataCache1Op, DataCacheOp, RenderCacheOp, RenderTargetSimd, Sfid, UrbOp};
use crate::word::{
    DataCache1, Gen6DpSamplerConstCache, Gen7AtomicOp, Gen7MsgGw, Gen7ScratchRw, Gen7UntypedRw,
    Gen7Urb, Gen8Urb, GenericGen5, OwordControl, PixelInterpolator, RenderTargetWrite, SamplerGen7,
};

/// Where a description goes.
pub(super) trait Words {
    fn text(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: impl Into<u64>) -> &mut Self;
    fn hex_digits(&mut self, number: u8, digits: usize) -> &mut Self;

    /// A name, or the code that has none.
    #[inline]
    fn name<T: isa_common::Named>(&mut self, value: Result<T, impl Into<u64>>) -> &mut Self {
        match value {
            Ok(value) => self.text(value.name()),
            Err(code) => self.text("reserved ").number(code),
        }
    }

    #[inline]
    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }
}

impl Words for Sink<'_> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.str(text)
    }

    #[inline(always)]
    fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        self.unsigned(number)
    }

    #[inline(always)]
    fn hex_digits(&mut self, number: u8, digits: usize) -> &mut Self {
        self.hex(number, digits)
    }
}

/// What follows `MsgDesc:`. With `as_mesa` it has the two wordings that Mesa gets wrong.
pub(super) fn message(
    out: &mut impl Words,
    target: Target,
    sfid: Sfid,
    descriptor: Option<GenericGen5>,
    as_mesa: bool,
) {
    let Some(descriptor) = descriptor else {
        out.text(" indirect");
        return;
    };
    let bits = descriptor.to_bits();
    match sfid {
        Sfid::Null | Sfid::ThreadSpawner | Sfid::Vme | Sfid::Cre => {}
        Sfid::Sampler => {
            let word = SamplerGen7::from_bits(bits);
            out.text(" ").name(word.msg_type()).text(" ").text(word.simd_mode().name());
            out.text(" Surface = ").number(word.bti()).text(" Sampler = ").number(word.sampler());
        }
        Sfid::Gateway => {
            out.text(" (").name(Gen7MsgGw::from_bits(bits).subfunc()).text(")");
        }
        Sfid::SamplerCache | Sfid::ConstantCache => {
            let word = Gen6DpSamplerConstCache::from_bits(bits);
            out.text(" (bti ").number(word.bti()).text(", msg_ctrl ").number(word.msg_control());
            out.text(", msg_type ").number(word.msg_type()).text(", write_commit 0)");
        }
        Sfid::PixelInterpolator => {
            let word = PixelInterpolator::from_bits(bits);
            out.text(if word.linear() { " (linear, " } else { " (persp, " })
                .text(word.location().name());
            out.text(", 0x").hex_digits(word.data(), 2).text(")");
        }
        Sfid::RenderCache => render_cache(out, bits, as_mesa),
        Sfid::Urb => urb(out, target, bits),
        Sfid::DataCache => data_cache(out, target, bits, as_mesa),
        Sfid::DataCache1 => data_cache1(out, bits),
    }
    out.text(" mlen ")
        .number(descriptor.msg_length())
        .text(" rlen ")
        .number(descriptor.response_length());
}

fn render_cache(out: &mut impl Words, bits: u32, as_mesa: bool) {
    let word = RenderTargetWrite::from_bits(bits);
    out.text(" ").name(word.msg_type());
    if word.msg_type() == Ok(RenderCacheOp::RenderTargetWrite) {
        out.text(" ")
            .name(word.simd())
            .text_if(word.slot_group(), " Hi")
            .text_if(word.last_render_target(), " LastRT");
    } else {
        let control = Gen6DpSamplerConstCache::from_bits(bits).msg_control().get();
        out.text(" MsgCtrl = 0x");
        // Mesa writes decimal digits after the `0x`.
        if as_mesa {
            out.number(control)
        } else {
            out.hex_digits(control, 1)
        };
    }
    out.text(" Surface = ").number(word.bti());
}

fn urb(out: &mut impl Words, target: Target, bits: u32) {
    let (op, offset, per_slot, interleave, complete) = if target == Target::Gen8 {
        let word = Gen8Urb::from_bits(bits);
        (
            word.opcode(),
            word.global_offset(),
            word.per_slot_offset(),
            word.interleave_or_masked(),
            false,
        )
    } else {
        let word = Gen7Urb::from_bits(bits);
        let op = UrbOp::from_bits(word.opcode().into());
        (op, word.global_offset(), word.per_slot_offset(), word.interleave(), word.complete())
    };
    let simd8 = matches!(op, Ok(UrbOp::Simd8Read | UrbOp::Simd8Write));
    out.text(" offset ").number(offset).text(" ").name(op).text_if(per_slot, " per-slot");
    out.text_if(interleave && simd8, " masked")
        .text_if(interleave && !simd8, " interleave")
        .text_if(complete, " complete");
}

fn data_cache(out: &mut impl Words, target: Target, bits: u32, as_mesa: bool) {
    let (word, scratch) =
        (Gen6DpSamplerConstCache::from_bits(bits), Gen7ScratchRw::from_bits(bits));
    out.text(" (");
    if scratch.category() && !as_mesa {
        let code = scratch.block_size().get();
        let registers = if target == Target::Gen8 { 2u8.pow(code.into()) } else { code + 1 };
        out.text(if scratch.msg_type() { "DC scratch write" } else { "DC scratch read" });
        out.text(", offset ")
            .number(scratch.offset())
            .text(", registers = ")
            .number(registers)
            .text(")");
        return;
    }
    // Mesa does not know scratch messages. On Gen8 it names them from the table after this one's.
    if scratch.category() && target == Target::Gen8 {
        let code = word.msg_type();
        let name = RenderTargetSimd::ALL.iter().find(|simd| **simd as u8 == code.get());
        out.name(name.copied().ok_or(code)).text(", bti ").number(word.bti());
        out.text(", ").number(word.msg_control()).text(")");
        return;
    }
    let op = DataCacheOp::from_bits(word.msg_type());
    out.name(op).text(", bti ").number(word.bti()).text(", ");
    match op {
        Ok(DataCacheOp::UntypedAtomic) => {
            out.text(" ").name(Gen7AtomicOp::from_bits(bits).aop_type())
        }
        Ok(DataCacheOp::OwordRead | DataCacheOp::OwordWrite) => {
            owords(out, OwordControl::from_bits(word.msg_control()))
        }
        _ => out.number(word.msg_control()),
    }
    .text(")");
}

fn data_cache1(out: &mut impl Words, bits: u32) {
    use DataCache1Op::{
        A64Atomic, A64OwordRead, A64OwordWrite, A64UntypedRead, A64UntypedWrite, Counter,
        Counter4x2, TypedAtomic, TypedAtomic4x2, TypedRead, TypedWrite, UntypedAtomic,
        UntypedAtomic4x2, UntypedRead, UntypedWrite,
    };
    let (word, atomic) = (DataCache1::from_bits(bits), Gen7AtomicOp::from_bits(bits));
    out.text(" (").name(word.msg_type()).text(", Surface = ").number(word.bti()).text(", ");
    match word.msg_type() {
        Ok(UntypedAtomic | TypedAtomic | Counter) => out
            .text(if atomic.simd_mode() { "SIMD8, " } else { "SIMD16, " })
            .name(atomic.aop_type()),
        Ok(UntypedAtomic4x2 | TypedAtomic4x2 | Counter4x2 | A64Atomic) => {
            out.text(" ").name(atomic.aop_type())
        }
        Ok(
            UntypedRead | UntypedWrite | TypedRead | TypedWrite | A64UntypedRead | A64UntypedWrite,
        ) => {
            let surface = Gen7UntypedRw::from_bits(bits);
            out.name(surface.simd_mode())
                .text(", Mask = 0x")
                .hex_digits(surface.rgba().to_bits().get(), 1)
        }
        Ok(A64OwordRead | A64OwordWrite) => {
            owords(out, OwordControl::from_bits(word.msg_control()))
        }
        _ => out.text("0x").hex_digits(word.msg_control().get(), 1),
    }
    .text(")");
}

fn owords<W: Words>(out: &mut W, control: OwordControl) -> &mut W {
    let size = ["1-low", "1-high", "2", "4", "8"]
        .get(usize::from(control.block_size()))
        .unwrap_or(&"reserved");
    out.text("owords = ").text(size).text(", aligned = ").number(control.alignment())
}
