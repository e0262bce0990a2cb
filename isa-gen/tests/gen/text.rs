//! The listing and the assembler.

use isa_common::testing;
use isa_gen::Target::{Gen7, Gen8, Gen75};
use isa_gen::prelude::*;

use crate::{program, squeezed};

const SHADER: &str = "\
top:
cmp.l.f0.1(8) null<1>F -(abs)g2.1<0,1,0>F 0x3f800000F { align1 1Q };
(-f0.1.any8h) if(8) JIP: end UIP: end { align1 1Q };
math.sat pow(8) g4<1>F g2<8,8,1>F g3<8,8,1>F { align1 2Q NoDDClr,NoDDChk };
mad(8) g5<1>.xyF g1.0<0,1,0>F g2<4,4,1>.wzyxF g3<4,4,1>F { align16 1Q };
mov(8) g[a0.1 -32]<1>UW 0x00ffUW { align1 1Q }; {imm_high=0}
end:
endif(8) JIP: 16 { align1 1Q };
send(8) g12<1>UW g10<8,8,1>UD 0x02106e01
    dp data 1 MsgDesc: (untyped surface read, Surface = 1, SIMD8, Mask = 0xe) mlen 1 rlen 1 { align1 1Q };
jmpi(1) top { align1 WE_all 1N };
";

#[track_caller]
fn assert_lists(target: Target, source: &str, listing: &str) {
    let text = testing::assert_round_trip(&target, &testing::assemble(&target, source));
    assert_eq!(squeezed(&text), listing);
}

#[track_caller]
fn assert_stays(target: Target, text: &str) {
    assert_lists(target, text, text);
}

#[test]
fn plain_listings_are_mesas() {
    for (target, bytes, listing) in [
        (
            Gen75,
            &include_bytes!("data/gen75-rare-forms.bin")[..],
            include_str!("data/gen75-rare-forms.txt"),
        ),
        (
            Gen8,
            include_bytes!("data/gen8-rare-forms.bin"),
            include_str!("data/gen8-rare-forms.txt"),
        ),
    ] {
        assert_eq!(
            squeezed(&format!("{:#}", Program::decode(target, bytes).unwrap())),
            squeezed(listing)
        );
        assert_eq!(squeezed(&format!("{:#}", program(target, listing))), squeezed(listing));
    }
}

/// The targets are those that `iga64 -d` gives for these bytes.
#[test]
fn calls_and_branches_have_their_operands() {
    let program =
        Program::decode(Gen8, include_bytes!("data/gen8-calls-and-branches.bin")).unwrap();
    let targets =
        |(index, instr): (usize, &Instr)| instr.branch_targets(16 * index).into_iter().flatten();
    let targets: Vec<_> = program.instrs().iter().enumerate().flat_map(targets).collect();
    assert_eq!(targets, [112, 32, 112, 128, 128, 0, 112, 176, 192, 176, 144, 192]);
    let text = squeezed(&format!("{program:#}"));
    for line in [
        "call(2) g10<1>D JIP: LABEL2",
        "jmpi(1) g3<0,1,0>D",
        "ret(2) g10<2,2,1>D",
        "1H BranchCtrl",
        "join(16) JIP:",
        "0x3e00HF /* 1.5HF */",
    ] {
        assert!(text.contains(line), "no `{line}` in\n{text}");
    }
}

#[test]
fn forms_that_mesa_cannot_print() {
    assert_stays(
        Gen8,
        "add(8) g[a0.2 -32]<1>.xzF g[a0.9 496]<4>.wF -g[a0 -512]<0>F { align16 1Q };",
    );
    assert_stays(
        Gen7,
        "add(8) g[a0.2 -32]<1>.xzF g[a0.7 496]<4>.wF -g[a0 -512]<0>F { align16 1Q };",
    );
    assert_stays(
        Gen75,
        "send(8) g4<1>UW g2<8,8,1>UD 0x08686000\nvme MsgDesc: mlen 4 rlen 6 { align1 1Q };",
    );
    assert_stays(
        Gen8,
        "send(8) g4<1>UW g0<8,8,1>UD 0x022c1005\ndata MsgDesc: (DC scratch read, offset 5, registers = 2) mlen 1 rlen 2 { align1 1Q };",
    );
}

#[test]
fn people_may_leave_out_what_has_a_default() {
    assert_lists(Gen8, "MOV(8) G4<1>f G2<8;8,1>f", "mov(8) g4<1>F g2<8,8,1>F { align1 1Q };");
    assert_lists(
        Gen8,
        "dp4(8) g4<1>.XF g2<4>F g3<0>.YF",
        "dp4(8) g4<1>.xF g2<4>F g3<0>.yF { align16 1Q };",
    );
    assert_lists(
        Gen8,
        "(f1) add.z(8) g4<1>D g2<8,8,1>D -7D",
        "(+f1.0) add.z.f1.0(8) g4<1>D g2<8,8,1>D -7D { align1 1Q };",
    );
    assert_lists(
        Gen8,
        "send(8) null<1>UW g127<8,8,1>UD 0x02000010 thread_spawner { EOT }",
        "send(8) null<1>UW g127<8,8,1>UD 0x82000010\nthread_spawner MsgDesc: mlen 1 rlen 0 { align1 1Q EOT };",
    );
}

#[test]
fn immediates_are_bits_in_hex_and_values_in_decimal() {
    for (text, imm) in [
        ("1.5F", Imm::from(1.5)),
        ("-2e3F", Imm::from(-2000.0)),
        ("0x3f80000dF", Imm::from(f32::from_bits(0x3f80_000d))),
        ("0X3F80000DF", Imm::from(f32::from_bits(0x3f80_000d))),
        ("0xdF", Imm::from(f32::from_bits(0xd))),
        ("0x3ff0000000000000DF", Imm::df(1.0)),
        ("0.1DF", Imm::df(0.1)),
        ("0xffffffffD", Imm::from(-1)),
        ("65535UW", Imm::from(u16::MAX)),
        ("-3Q", Imm::from(-3i64)),
        ("0x30201000VF", Imm::vf([0.0, 0.25, 0.5, 1.0]).unwrap()),
    ] {
        assert_eq!(
            program(Gen8, &format!("mov(1) g4<1>F {text}")).instrs()[0].src[0],
            Src::Imm(imm),
            "{text}"
        );
    }
}

#[test]
fn hidden_bits_are_named() {
    assert_stays(
        Gen8,
        "mov(8) g4<1>F g2<8,8,1>F { align1 1Q }; {header.pad=1, flag_reg_nr=1, src1_reg_type=7}",
    );
    assert_stays(
        Gen7,
        "cmp.z.f0.0(8) null<1>F g2<8,8,1>F g3<8,8,1>F { align1 1Q switch }; {dest_reg_nr=1}",
    );
    assert_stays(Gen8, "mov(8) g4<1>F g2<8,8,1>F { align1 1Q compacted }; {compact.reserved0=1}");
    // Beignet's backward jumps fill only the 16 bits that Gen7 reads.
    assert_lists(
        Gen7,
        "nop\njmpi(1) 65532D { WE_all }",
        "LABEL0:\nnop ;\njmpi(1) LABEL0 { align1 WE_all 1N }; {uip=0}",
    );
}

#[test]
fn text_may_be_saved_in_any_way() {
    testing::assert_tolerant(&Gen8, SHADER);
    assert_eq!(testing::assemble(&Gen8, &SHADER.to_uppercase()), testing::assemble(&Gen8, SHADER));
}

#[test]
fn errors_say_where_and_why() {
    let cases = [
        (Gen8, "mvo(8) g4<1>F g2<8,8,1>F", "1:1: unknown instruction `mvo`; did you mean `mov`?"),
        (Gen7, "csel.z(8) g4<1>F g1<4,4,1>F g2<4,4,1>F g3<4,4,1>F", "1:1: gen7 has no `csel`"),
        (
            Gen8,
            "mov(3) g4<1>F g2<8,8,1>F",
            "1:5: the execution size can't be 3; it is 1, 2, 4, 8, 16 or 32",
        ),
        (
            Gen8,
            "mov(8) g256<1>F g2<8,8,1>F",
            "1:9: 256 does not fit a register's number, which takes 0 to 255",
        ),
        (
            Gen8,
            "mov(8) g4.8<1>F g2<8,8,1>F",
            "1:8: the destination has no room for its offset in bytes: 32 does not fit u5 (0 to 31)",
        ),
        (
            Gen8,
            "mov(8) g4<1>F g2",
            "1:17: expected a region such as `<8,8,1>`, found the end of the line",
        ),
        (
            Gen8,
            "mov(8) g4<1>F g2<4>F { align1 }",
            "1:15: src0 has a swizzle or write mask, which needs align16",
        ),
        (Gen8, "mov(8) g4<1>W 32768W", "1:15: 32768 does not fit W, which takes -32768 to 32767"),
        (
            Gen8,
            "mov(8) g4<1>W 0x10000UW",
            "1:15: 0x10000UW does not fit UW, which takes 0 to 65535",
        ),
        (Gen8, "mov(8) g4<1>D 1.5D", "1:16: expected the type, found `.`"),
        (
            Gen8,
            "mov(8) g4<1>F 0x0DF",
            "1:15: this could be an F that ends in the digit D, or a DF; write all 8 or 16 digits",
        ),
        (
            Gen8,
            "add(8) g4<1>F 1F g2<8,8,1>F",
            "1:15: src0 can't be an immediate; only the last of one or two sources can",
        ),
        (
            Gen8,
            "and(8) g4<1>D -g2<8,8,1>D 1D",
            "1:15: `and` on this target can only have `~` before a source",
        ),
        (
            Gen8,
            "(+f0.0) add.z.f1.0(8) g4<1>D g2<8,8,1>D 1D",
            "1:1: the predicate and the condition must use the same flag register",
        ),
        (
            Gen8,
            "mov(8) g4<1>F g2<8,8,1>F { 1Q 2Q }",
            "1:31: an earlier option has already set the first channel",
        ),
        (
            Gen8,
            "add(8) g4<1>D g2<8,8,1>D 5000D { compacted }",
            "1:1: the instruction can't be compacted: the 8-byte form lacks its immediate",
        ),
        (
            Gen8,
            "mov(8) g4<1>F g2<8,8,1>F; {dest_reg_nr=5}",
            "1:27: this annotation would change what the instruction's text says; edit the text instead",
        ),
        (
            Gen8,
            "nop; {cmpt_control=1}",
            "1:6: this annotation would change what the instruction's text says; edit the text instead",
        ),
        (Gen8, "again:\njmpi(1) agian", "2:9: unknown label `agian`; did you mean `again`?"),
        (
            Gen8,
            "send(8) g4<1>UW g2<8,8,1>UD 0x0\n  samplr MsgDesc: { align1 };",
            "2:3: unknown shared function `samplr`; did you mean `sampler`?",
        ),
        (
            Gen8,
            "send(8) g4<1>UW g2<8,8,1>UD 0x0\nnop",
            "1:32: expected a shared function such as `sampler`, here or on the next line, found the end of the line",
        ),
        (Gen8, "a: nop\na: nop", "2:1: `a` is already defined"),
        (
            Gen8,
            "send(8) g4<1>X g2<8,8,1>UD 0x02000010\n  urb MsgDesc: mlen 1 { align1 };",
            "1:14: unknown type `X`; did you mean `D`?",
        ),
        (
            Gen8,
            "send(8) g4<1>UW g2<8,8,1>UD 0x02000010\n  thread_spawner MsgDesc: mlen 2 rlen 0 { align1 };",
            "2:27: the descriptor means `mlen 1 rlen 0`; change the descriptor to change the message, and leave this text out",
        ),
    ];
    let found: Vec<_> = cases
        .iter()
        .map(|(target, source, _)| testing::errors(target, source).join("\n"))
        .collect();
    assert_eq!(found, cases.map(|(_, _, message)| message));
    assert_eq!(testing::errors(&Gen8, "mvo\nnop\nadd(8)\n").len(), 2);
}

#[test]
fn explain_gives_the_members_in_use() {
    let names = |source| {
        let readings = Gen8.explain(&testing::assemble(&Gen8, source)).unwrap();
        readings[0].words.iter().map(|word| word.layout.name).collect::<Vec<_>>()
    };
    assert_eq!(
        names("add(8) g[a0]<1>W g2<8,8,1>W 1W"),
        ["Gen8Header", "Gen8Bits1Ia1", "Gen8Bits2Da1", "Imm16"]
    );
    assert_eq!(names("send(8) g4<1>UW g2<8,8,1>UD 0x04420001 sampler")[3], "SamplerGen7");
    assert_eq!(names("mov(8) g4<1>F g2<8,8,1>F { compacted }"), ["CompactInstruction"]);
}

#[test]
fn a_source_that_is_not_read_may_be_left_out() {
    let built = Instr::math(
        isa_gen::op::MathFn::Inv,
        isa_gen::operand::ExecSize::X8,
        isa_gen::operand::g(4),
        isa_gen::operand::g(2),
    );
    for end in ["", ";", " { align1 1Q }", " // comment"] {
        let source = format!("math inv(8) g4<1>F g2<8,8,1>F{end}");
        assert_eq!(program(Gen8, &source).instrs(), [built]);
    }
    program(Gen8, "math inv(8) g4<1>.xF g2<4>F");
    assert!(isa_gen::text::assemble(Gen8, "math pow(8) g4<1>F g2<8,8,1>F").is_err());
}
