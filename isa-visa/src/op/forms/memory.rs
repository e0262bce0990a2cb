//! The data port, shared virtual memory and raw messages.

use super::*;
use crate::program::Version;

const OWORDS: Slot = packed!("block", U8, OwordBlock { owords: Choice(Owords::CHOICES) });
const SVM_OWORDS: Slot = packed!(
    "block",
    U8,
    OwordBlock { owords: Choice(Owords::CHOICES), unaligned: Flag(".unaligned") }
);
const MODIFIED: Slot = unused("modified", Width::U8, 0);
const SCALE: Slot = unused("scale", Width::U16, 0);
const OFFSET: Slot = scalar("offset", DWORD);
const OFFSETS: Slot = raw("offsets", DWORD);
const ADDRESS: Slot = scalar("address", Types::QWORD);
const BASE: Slot = scalar("address", Types::QWORD.or(DWORD));
const ADDRESSES: Slot = raw("addresses", Types::QWORD);
const BLOCKS: Slot = choice!("blocks", Blocks::CHOICES);
const BLOCK_SIZE: Slot = choice!("block_size", BlockSize::CHOICES);
const UNUSED_BLOCK_SIZE: Slot = unused("block_size", Width::U8, 0);
const ELEMENT_SIZE: Slot = choice!("element_size", ElementSize::CHOICES);
const ELEMENTS: Slot = Slot::new("exec", Kind::ElementCount);
const PLANE: Slot = whole!("plane", U8, Decimal(0, 3));
const WIDTH: Slot = whole!("width", U8, Decimal(1, 64));
const HEIGHT: Slot = whole!("height", U8, Decimal(1, 64));
const QWORD_DATA: Types = Types::QWORD.or(DF);
const SVM_EXEC: Slot = {
    use ExecSize::*;
    exec(&[S1, S2, S4, S8, S16]).strict()
};
const ATOMIC: Slot = packed!(
    "atomic",
    U8,
    Atomic {
        op: Choice(AtomicOp::CHOICES),
        width: Choice(&joined::<4>(AtomicWidth::CHOICES, &[(AtomicWidth::W32 as u32, ".32")])),
    }
);
const STORE_MODES: &[(u32, &str)] =
    &[MediaMode::CHOICES[0], MediaMode::CHOICES[2], MediaMode::CHOICES[3]];

const MEDIA: &str = "{}.{mode} ({width},{height}) {surface}{plane:plane} {x..}";
const GATHER_TEXT: &str = "{}.{element_size} {exec}{modified:modified} {surface..}";
const BY_CHANNEL: &str = "{}.{channels} {exec} {surface..}";
const BY_BLOCK: &str = "{}.{blocks} {exec} {surface..}";
const ATOMIC_TEXT: &str = "{}.{op}{width} {exec} {surface..}";
const SVM_BLOCK: &str = "{}{unaligned} ({owords}) {address..}";
const SVM_SCATTERED: &str = "{}.{block_size}.{blocks} {exec} {addresses..}";
const SVM_SCALED: &str = "{}.{channels} {exec} {address..}";

const fn data(types: Types) -> Slot {
    raw("src", types)
}

const fn coordinate(name: &'static str) -> Slot {
    raw(name, DWORD)
}

const fn if_mode(slot: Slot, flag: &str) -> Slot {
    let mask = mask(RenderTargetMode::LAYOUT, flag);
    slot.present(Presence::When { mask, bits: mask })
}

forms! {
    OWORD_LD = "{}{modified:modified} ({owords}) {surface..}", [OWORDS, MODIFIED, SURFACE, OFFSET, raw_dst(ANY)];
    OWORD_ST = "{} ({owords}) {surface..}", [OWORDS, SURFACE, OFFSET, data(ANY)];
    MEDIA_LD = MEDIA, [choice!("mode", MediaMode::CHOICES), IMAGE, PLANE, WIDTH, HEIGHT,
        scalar("x", DWORD), scalar("y", DWORD), raw_dst(ANY)];
    MEDIA_ST = MEDIA, [choice!("mode", STORE_MODES), IMAGE, PLANE, WIDTH, HEIGHT,
        scalar("x", DWORD), scalar("y", DWORD), data(ANY)];
    GATHER = GATHER_TEXT, [ELEMENT_SIZE, MODIFIED, ELEMENTS, SURFACE, OFFSET, OFFSETS, raw_dst(DWORD_OR_F).strict()];
    SCATTER = "{}.{element_size} {exec} {surface..}",
        [ELEMENT_SIZE, ELEMENTS, SURFACE, OFFSET, OFFSETS, data(DWORD_OR_F).strict()];
    GATHER4_TYPED = BY_CHANNEL, [EXEC, PRED, CHANNELS, IMAGE,
        coordinate("u"), coordinate("v"), coordinate("r"), coordinate("lod"), raw_dst(DWORD_OR_F)];
    SCATTER4_TYPED = BY_CHANNEL, [EXEC, PRED, CHANNELS, IMAGE,
        coordinate("u"), coordinate("v"), coordinate("r"), coordinate("lod"), data(DWORD_OR_F)];
    GATHER4_SCALED = BY_CHANNEL, [EXEC, PRED, CHANNELS, SCALE, SURFACE, OFFSET, OFFSETS, raw_dst(ANY)];
    SCATTER4_SCALED = BY_CHANNEL, [EXEC, PRED, CHANNELS, SCALE, SURFACE, OFFSET, OFFSETS, data(ANY)];
    GATHER_SCALED = BY_BLOCK, [EXEC, PRED, UNUSED_BLOCK_SIZE, BLOCKS, SCALE, SURFACE, OFFSET, OFFSETS, raw_dst(ANY)];
    SCATTER_SCALED = BY_BLOCK, [EXEC, PRED, UNUSED_BLOCK_SIZE, BLOCKS, SCALE, SURFACE, OFFSET, OFFSETS, data(ANY)];
    QW_GATHER = BY_BLOCK, [EXEC, PRED, BLOCKS, SURFACE, OFFSETS, raw_dst(QWORD_DATA)];
    QW_SCATTER = BY_BLOCK, [EXEC, PRED, BLOCKS, SURFACE, OFFSETS, data(QWORD_DATA)];
    DWORD_ATOMIC = ATOMIC_TEXT, [ATOMIC, EXEC, PRED, SURFACE, raw("offsets", UD).strict(),
        raw("src0", DWORD_OR_F), raw("src1", DWORD_OR_F), raw_dst(DWORD_OR_F)];
    TYPED_ATOMIC = ATOMIC_TEXT, [ATOMIC, EXEC, PRED, SURFACE,
        coordinate("u"), coordinate("v"), coordinate("r"), coordinate("lod"),
        raw("src0", DWORD_OR_F), raw("src1", DWORD_OR_F), raw_dst(DWORD_OR_F)];

    RT_WRITE = "{}{mode:flags} {exec} {surface..}", [EXEC, PRED,
        packed!("mode", U16, RenderTargetMode {
            has_target_index: Flag("<RTI>"),
            has_alpha: Flag("<A>"),
            has_mask: Flag("<O>"),
            has_depth: Flag("<Z>"),
            has_stencil: Flag("<ST>"),
            last: Flag("<LRTW>"),
            has_cps_counter: Flag("<CPS>"),
            per_sample: Flag("<PS>"),
            coarse: Flag("<CM>"),
            has_sample_index: Flag("<SI>"),
            null_target: Flag("<NULLRT>"),
        }),
        SURFACE, raw("header", ANY),
        if_mode(scalar("sample_index", INTEGER), "has_sample_index"),
        if_mode(scalar("cps_counter", INTEGER), "has_cps_counter"),
        if_mode(scalar("target_index", INTEGER), "has_target_index"),
        if_mode(raw("src0_alpha", ANY), "has_alpha"),
        if_mode(raw("coverage", ANY), "has_mask"),
        raw("r", ANY), raw("g", ANY), raw("b", ANY), raw("a", ANY),
        if_mode(raw("depth", F), "has_depth"),
        if_mode(raw("stencil", ANY), "has_stencil")];
    URB_WRITE = "{} {exec} {outputs} {offset} {channel_mask} {handle..}", [
        exec(&[ExecSize::S1, ExecSize::S8]).strict(), PRED, whole!("outputs", U8, Decimal(1, 8)),
        raw("channel_mask", DWORD), whole!("offset", U16, Decimal(0, 2047)), raw("handle", DWORD),
        raw("slot_offsets", DWORD), data(DWORD_OR_F)];

    SVM_BLOCK_LD = SVM_BLOCK, [SVM_OWORDS, ADDRESS, raw_dst(ANY)];
    SVM_BLOCK_ST = SVM_BLOCK, [SVM_OWORDS, ADDRESS, data(ANY)];
    SVM_GATHER = SVM_SCATTERED, [SVM_EXEC, PRED, BLOCK_SIZE, BLOCKS, ADDRESSES, raw_dst(ANY)];
    SVM_SCATTER = SVM_SCATTERED, [SVM_EXEC, PRED, BLOCK_SIZE, BLOCKS, ADDRESSES, data(ANY)];
    SVM_ATOMIC = "{}.{op}{width} {exec} {addresses} {dst} {src0} {src1}",
        [SVM_EXEC, PRED, ATOMIC, ADDRESSES, raw("src0", ANY), raw("src1", ANY), raw_dst(ANY)];
    SVM_GATHER4 = SVM_SCALED, [SVM_EXEC, PRED, CHANNELS, SCALE, BASE, raw("offsets", Types::QWORD), raw_dst(ANY)];
    SVM_SCATTER4 = SVM_SCALED, [SVM_EXEC, PRED, CHANNELS, SCALE, BASE, raw("offsets", Types::QWORD), data(ANY)];

    RAW_SEND = "{conditional} {exec} 0x{extended_descriptor..}", [
        packed!("modifiers", U8, SendModifiers { conditional: Choice(&[(0, "raw_send"), (1, "raw_sendc")]) }),
        EXEC, PRED, whole!("extended_descriptor", U32, Hex),
        whole!("src_registers", U8, Decimal(1, 15)), whole!("dst_registers", U8, Decimal(0, 16)),
        scalar("descriptor", DWORD), data(ANY), raw_dst(ANY)];
    RAW_SENDS = "{conditional}{function:shared_function:modifiers}.{src0_registers}.{src1_registers}.{dst_registers} \
        {exec} {extended_descriptor..}", [
        packed!("modifiers", U8, SendModifiers {
            conditional + end_of_thread:
                Choice(&[(0, "raw_sends"), (1, "raw_sendsc"), (2, "raw_sends_eot"), (3, "raw_sendsc_eot")]),
        }),
        EXEC, PRED, whole!("src0_registers", U8, Decimal(1, 32)), whole!("src1_registers", U8, Decimal(0, 32)),
        whole!("dst_registers", U8, Decimal(0, 32)),
        whole!("function", U8, Decimal(0, 255)).present(Presence::Since(Version::V3_6)),
        scalar("extended_descriptor", DWORD), scalar("descriptor", DWORD),
        raw("src0", ANY), raw("src1", ANY), raw_dst(ANY)];
}
