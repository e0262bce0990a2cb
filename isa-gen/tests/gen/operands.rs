//! Constructors, messages, compaction and the registers in use.

use gpu_instr::{u4, u11, u12};
use isa_gen::Target::{Gen7, Gen8, Gen75};
use isa_gen::operand::Arf;
use isa_gen::prelude::*;

use crate::{program, squeezed};

fn text(instr: Instr, target: Target) -> String {
    squeezed(&instr.display(target).unwrap().to_string())
}

#[test]
fn constructors_fit_regions_to_the_execution_size() {
    for (instr, wanted) in [
        (Instr::mov(X1, g(4), g(2).at(3)), "mov(1) g4<1>F g2.3<0,1,0>F { align1 1N };"),
        (Instr::mov(X4, g(4).df(), g(2).df()), "mov(4) g4<1>DF g2<4,4,1>DF { align1 1N };"),
        (Instr::mov(X8, g(4), g(2).at(12)), "mov(8) g4<1>F g3.4<4,4,1>F { align1 1Q };"),
        (
            Instr::not(X8, g(4).ud(), -g(2).ud()).at_channel(8),
            "not(8) g4<1>UD ~g2<8,8,1>UD { align1 2Q };",
        ),
        (
            Instr::max(X8, g(4), g(2).abs(), g(3)).sat(),
            "sel.sat.ge(8) g4<1>F (abs)g2<8,8,1>F g3<8,8,1>F { align1 1Q };",
        ),
        (
            Instr::dp3(X8, g(4).mask(WriteMask::X), g(2), g(1).at(6).scalar()),
            "dp3(8) g4<1>.xF g2<4>F g1.4<0>.zF { align16 1Q };",
        ),
        (
            Instr::mad(X8, g(4), g(1).scalar(), -g(2), g(3)),
            "mad(8) g4<1>F g1.0<0,1,0>F -g2<4,4,1>F g3<4,4,1>F { align16 1Q };",
        ),
    ] {
        assert_eq!(text(instr, Gen8), wanted);
    }
}

#[test]
fn what_has_no_encoding_names_its_operand() {
    let error = |instr: Instr, target| instr.encode(target).unwrap_err().to_string();
    assert_eq!(
        error(Instr::mad(X8, g(4), g(1), Reg::ACC0, g(3)), Gen8),
        "src1 must be a general register, named directly"
    );
    assert_eq!(
        error(Instr::mad(X8, g(4), g(1), g(2), g(3).d()), Gen8),
        "src2 must have the type of src0"
    );
    assert_eq!(
        error(Instr::add(X4, g(4).df(), g(2).df(), Imm::df(1.0)), Gen8),
        "src1 is a 64-bit immediate, which only an instruction with one source can have"
    );
    assert_eq!(
        error(Instr::mov(X8, g(4), Reg::indirect(8, 0)), Gen7),
        "src0 has no room for its address subregister: 8 does not fit u3 (0 to 7)"
    );
}

#[test]
fn messages_have_each_targets_descriptor() {
    let described = |target, message: Message| {
        let send = Instr::send(X8, g(4), g(112), message);
        assert_eq!(
            Instr::decode(target, &send.encode(target).unwrap()).unwrap().message(target),
            Some(message)
        );
        text(send, target).split(['\n', '{']).nth(1).unwrap().trim().to_owned()
    };
    let read = |target| {
        described(target, Message::untyped_read(target, 3, SurfaceSimd::Simd16, WriteMask::XY))
    };
    assert_eq!(read(Gen7), "data MsgDesc: (DC untyped surface read, bti 3, 28) mlen 2 rlen 4");
    assert_eq!(
        read(Gen75),
        "dp data 1 MsgDesc: (untyped surface read, Surface = 3, SIMD16, Mask = 0xc) mlen 2 rlen 4"
    );
    for &target in Target::ALL {
        assert_eq!(
            described(target, Message::scratch_write(target, u12!(7), Block::Four)),
            "data MsgDesc: (DC scratch write, offset 7, registers = 4) mlen 5 rlen 0"
        );
    }
    for (message, wanted) in [
        (
            Message::sample(SamplerOp::SampleL, SamplerSimd::Simd8, 1, u4!(2), u4!(3)),
            "sampler MsgDesc: sample_l SIMD8 Surface = 1 Sampler = 2 mlen 3 rlen 4",
        ),
        (
            Message::render_target_write(0, RenderTargetSimd::Simd16, true),
            "render MsgDesc: RT write SIMD16 LastRT Surface = 0 mlen 8 rlen 0",
        ),
        (
            Message::urb_write(Gen8, u11!(1), u4!(5)),
            "urb MsgDesc: offset 1 SIMD8 write mlen 5 rlen 0",
        ),
        (
            Message::untyped_atomic(Gen8, 2, AtomicOp::Cmpwr, false, true),
            "dp data 1 MsgDesc: (DC untyped atomic op, Surface = 2, SIMD8, cmpwr) mlen 3 rlen 1",
        ),
        (
            Message::block_read(9, Block::Two),
            "data MsgDesc: (DC OWORD block read, bti 9, owords = 4, aligned = 0) mlen 1 rlen 2",
        ),
        (Message::barrier(), "gateway MsgDesc: (barrier msg) mlen 1 rlen 0"),
        (Message::fence(), "data MsgDesc: (DC mfence, bti 0, 32) mlen 1 rlen 1"),
    ] {
        assert_eq!(described(Gen8, message), wanted);
    }
}

#[test]
fn compaction_keeps_the_meaning() {
    let mad = Instr::mad(X8, g(4), g(1).at(2).scalar(), g(2), -g(3));
    assert_eq!(mad.compacted(Gen75), None);
    assert_eq!(Instr::add(X8, g(4).d(), g(2).d(), 4096).compacted(Gen8), None);
    for instr in [mad, Instr::add(X8, g(4).d(), g(2).d(), -4096), Instr::mul(X16, g(4), g(2), g(6))]
    {
        let bytes = instr.compacted(Gen8).unwrap().encode(Gen8).unwrap();
        assert_eq!(
            (bytes.len(), Instr::decode(Gen8, &bytes)),
            (8, Ok(instr.with(Options::COMPACTED)))
        );
    }
    let zero = Instr::mov(X8, g(4), 0.0).compacted(Gen7).unwrap();
    assert_eq!(zero.src[0], Src::Imm(Imm::vf([0.0; 4]).unwrap()));
    assert_eq!(Instr::mov(X8, g(4), -0.0).compacted(Gen7), None);
}

#[test]
fn an_edit_drops_unused_bits_that_it_gives_a_use() {
    let mut instr =
        program(Gen8, "add(8) g4<1>F g2<8,8,1>F g3<8,8,1>F; {flag_reg_nr=1}").instrs()[0];
    instr.dst = g(5).into();
    assert!(text(instr, Gen8).ends_with("{flag_reg_nr=1}"));
    assert_eq!(
        text(instr.when(Flag::F0_1), Gen8),
        "(+f0.1) add(8) g5<1>F g2<8,8,1>F g3<8,8,1>F { align1 1Q };"
    );
}

#[test]
fn registers_read_and_written() {
    let grfs = |instr: Instr| {
        [instr.reads(Gen8), instr.writes(Gen8)].map(|set| set.grfs().collect::<Vec<_>>())
    };
    assert_eq!(grfs(Instr::add(X16, g(4), g(8), g(1).scalar())), [vec![1, 8, 9], vec![4, 5]]);
    assert_eq!(
        grfs(Instr::pln(X16, g(10), g(1).scalar(), g(2))),
        [vec![1, 2, 3, 4, 5], vec![10, 11]]
    );
    let sample = Message::sample(SamplerOp::Sample, SamplerSimd::Simd8, 0, u4!(0), u4!(2));
    assert_eq!(grfs(Instr::send(X8, g(10), g(2), sample)), [vec![2, 3], vec![10, 11, 12, 13]]);

    let gather = Instr::mov(X8, g(4), Reg::indirect(0, 0)).reads(Gen8);
    assert!(gather.has_arf(Arf::Address) && gather.grfs().count() == 128);
    let upper = Instr::cmp(X16, Cond::Eq, Flag::F0_0, g(2), 0.0).at_channel(16).writes(Gen8);
    assert!(upper.has_flag(Flag::F0_1) && !upper.has_flag(Flag::F0_0));
    assert!(upper.overlaps(Instr::mov(X1, g(4).uw(), Reg::from(Flag::F0_1)).reads(Gen8)));
    assert!(Instr::mac(X8, g(4), g(2), g(3)).reads(Gen8).has_arf(Arf::Accumulator));
    assert_eq!(
        program(Gen8, "mov(16) g40<1>F g2<0,1,0>F").footprint().used.grfs().next_back(),
        Some(41)
    );
}
