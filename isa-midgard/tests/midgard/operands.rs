//! Typed operands and constructors against the text that says the same.

use gpu_instr::{i4, i18, u4, u5};
use isa_midgard::instr::{Access, Place};
use isa_midgard::op::AluOp::*;
use isa_midgard::prelude::*;
use isa_midgard::word::{IndexFormat, TextureMode};

fn build(instr: impl Into<Instr>) -> Result<String, String> {
    let mut b = Builder::new(Target::T860);
    b.push(instr);
    let listing = b.finish().map_err(|error| error.to_string())?.to_string();
    Ok(listing.lines().next().unwrap().into())
}

#[track_caller]
fn assert_is(instr: impl Into<Instr>, text: &str) {
    assert_eq!(build(instr).as_deref(), Ok(text));
}

#[track_caller]
fn assert_refused(instr: Alu, reason: &str) {
    assert_eq!(build(instr), Err(format!("instruction 0: {reason}")));
}

#[test]
fn alu() {
    assert_is(
        Alu::new(Fadd, R0.at([Y, W]), -R1.at([Z, X]).abs(), U3.y()),
        "vadd.FADD.f32 R0.yw, R1.zx.abs.neg, U3.yy",
    );
    assert_is(Alu::new(Fmul, R0.x(), 2.0, R1.w()), "smul.FMUL.f32 R0.x, R1.w, #2");
    assert_is(Alu::new(Isub, R0.x(), 2, R1.w()), "sadd.SUB.i32 R0.x, #2@x, R1.w");
    assert_is(Alu::new(Iand, R0.x(), R0.x(), -40), "sadd.AND.i32 R0.x, R0.x, #4294967256");
    assert_is(
        Alu::new(Fdot3, R0.w(), R1, [1.0, 2.0, 1.0]),
        "vmul.FDOT3.f32 R0.w, R1, <1, 2, 1>@xyx",
    );
    assert_is(
        Alu::mov(R0.clamped(OutmodFloat::Clamp01), R1.widen()),
        "vmul.FMOV.f32 R0.clamp_0_1, TMP0.xxxx, R1.xyzw.widen",
    );
    let halves =
        Alu::new(Fadd, R0.elements([4, 5]), R1.elements([1, 0]), 0.25).bits(RegMode::Bits16);
    assert_is(halves, "vadd.FADD.f16 R0.ef, R1.yx, #0.25");
    let wide = Alu::new(Iadd, R0.y(), R1.x(), 1i64 << 40).bits(RegMode::Bits64);
    assert_is(wide, "vmul.ADD.i64 R0.y, R1.X, #1099511627776@X");
}

#[test]
fn errors_name_the_operand() {
    assert_refused(
        Alu::new(Iadd, R0, -R1, R2),
        "the first source of ADD: `-` does not apply to an integer",
    );
    assert_refused(
        Alu::new(Fadd, R0, R1, 1),
        "the second source of FADD: the operation reads floats",
    );
    assert_refused(Alu::unary(Fadd, R0, R1), "the second source of FADD: it is missing");
    let halves = Alu::new(Iadd, R0, R1, 70000).bits(RegMode::Bits16);
    assert_refused(halves, "the second source of ADD: 70000 does not fit 16 bits");
    assert_refused(
        Alu::new(Fadd, R0, R1, R2).on(Unit::Sadd),
        "this FADD can't run on sadd, only on vadd",
    );
}

#[test]
fn loads_and_stores() {
    use LoadStoreWord as Word;
    let address = Address::pointer(LdstReg::Al0, Z)
        .indexed(LdstReg::Al1, Y, IndexFormat::S32, u4!(2))
        .offset(i18!(-8));
    assert_is(
        Word::load(R0.at([Z, W]), address),
        "ldst0.LD.64 R0.~~xy, AL0.u64.z + AL1.s32.y << 2 - 0x8",
    );
    assert_is(
        Word::store(Address::SCRATCH, LdstReg::Al1, [X, Y, Z, W]),
        "ldst0.ST.128 AL1, LOCAL_STORAGE_PTR.u64.x",
    );
    assert_is(Word::load_attribute(R1, 2), "ldst0.LD_ATTR.f32 R1.xyzw, 0.x + 0x2, 0.x");
    assert_is(
        Word::load_varying(R1.x(), 0, VaryingParams::FLAT),
        "ldst0.LD_VARY.f32.flat R1.x~~~, 0.x, 0.x",
    );
    assert_is(Word::store_varying(1, LdstReg::Al0), "ldst0.ST_VARY.f32.a32 AL0, 0.x + 0x1, 0.x");
    assert_is(Word::load_ubo(R0.z(), 0, 0x24), "ldst0.LD_UBO.32 R0.~~x~, AL0.x, 0.x + 0x24");
    assert_is(Word::load_tilebuffer(R2, u5!(1)), "ldst0.LD_TILEBUFFER.f32 R2.xyzw, target 1");
    let add = Word::atomic(
        LoadStoreOp::AtomicAdd,
        R1.w(),
        Address::pointer(LdstReg::Al1, X),
        (LdstReg::Al0, Y),
    );
    assert_is(add.unwrap(), "ldst0.AADD.32 R1.~~~w, AL1.u64.x, AL0.y");
}

#[test]
fn textures() {
    let sample = TextureWord::sample(TexReg::T1, TextureFormat::D2, 3, TexReg::T0);
    let biased = sample.with_lod(-0.5).unwrap().with_texel_offset([i4!(1), i4!(2), i4!(0)]);
    assert_is(biased, "TEX.2d TA1.f32, texture3, fsampler3, AT0.32 + <1, 2, 0>, lod - 0.5");
    assert_eq!(
        sample.display(Target::T720).to_string(),
        "TEX.2d R1.f32, texture3, fsampler3, AL0.32"
    );
    let derivative = TextureWord::derivative(TexReg::T0, TextureMode::DFDY, TexReg::T1);
    assert_is(derivative, "DERIVATIVE.y.2d TA0.xy.f32, texture0, fsampler0, AT1.32");
    assert!(sample.with_lod(128.0).is_err());
}

#[test]
fn reads_and_writes_count_bytes() {
    let of = |reg, bytes| Access { place: Place::Reg(reg), bytes };
    let accesses = |instr: Instr, target| (instr.reads(target), instr.writes(target));
    let dot = Alu::new(Fdot3, R0.w(), R1, R2.x().widen());
    assert_eq!(
        accesses(dot.into(), Target::T860),
        (vec![of(R1, 0x0fff), of(R2, 0x0003)], vec![of(R0, 0xf000)])
    );
    let load = LoadStoreWord::load(R3.y(), Address::pointer(LdstReg::Al1, Z));
    assert_eq!(accesses(load.into(), Target::T860), (vec![of(Al1, 0xff00)], vec![of(R3, 0x00f0)]));
    let sample = TextureWord::sample(TexReg::T1, TextureFormat::D2, 0, TexReg::T0);
    assert_eq!(
        accesses(sample.into(), Target::T720),
        (vec![of(Al0, 0xffff)], vec![of(R1, 0xffff)])
    );
}

#[test]
fn an_image_takes_two_or_four_coordinates() {
    let read = |word: LoadStoreWord| word.reads().last().unwrap().bytes;
    let flat = LoadStoreWord::load_image(R0, 1, ImageCoords::Two(LdstReg::Al0, Z));
    assert_eq!(flat.to_string(), "LD_IMAGE.f32 R0.xyzw, 0.x + 0x1, AL0.u32.z");
    let deep = LoadStoreWord::store_image(1, ImageCoords::Four(LdstReg::Al1, X), LdstReg::Al0);
    assert_eq!(deep.to_string(), "ST_IMAGE.f32 AL0, 0.x + 0x1, AL1.u64.x");
    assert_eq!([read(flat), read(deep)], [0x0f00, 0x00ff]);
}
