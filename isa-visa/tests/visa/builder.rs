//! The typed API.

use isa_visa::LabelError;
use isa_visa::operand::Storage::{self, Address, General, Indirect};
use isa_visa::prelude::*;
use isa_visa::word::{ExecSize, FenceOp, FenceScope};

const X8: Exec = Exec::SIMD8;

#[test]
fn a_kernel_and_a_function() -> Result<(), BuildError> {
    let mut b = Builder::new(Target::Skl);
    b.function("helper", 1, 1);
    b.push(mov(X8, Var::RETVAL, Var::ARG));
    b.push(fret(X8));
    b.kernel("main");
    b.attribute("SimdSize", 8);
    let (buffer, n, x) = (b.surface("buffer"), b.var("n", Type::Uq, 1), b.var("x", Type::F, 16));
    let (high, ids) = (b.alias("high", Type::Ud, 8, x, 32), b.var("ids", Type::Uw, 3));
    assert_eq!([b.input(buffer), b.input(n), b.input(x)], [32, 40, 64]);
    assert_eq!(b.implicit_input(Implicit::LocalId, ids), 128);
    let (helper, sub, done) = (b.symbol("helper"), b.subroutine("sub"), b.label("done"));
    b.push(fcall(X8, helper, 1, 1));
    b.push_branch(call(X8), sub);
    b.push_switch(high, &[done, done]);
    b.bind(done);
    b.push(ret(Exec::SIMD1));
    b.bind(sub);
    b.push(oword_st(Owords::X2, buffer, high, high));
    b.push(ret(X8));
    let program = b.finish()?;

    assert_eq!(program.check(), []);
    assert_eq!(program.routines[1].base(high), (x, 32));
    let bytes = program.encode()?;
    assert_eq!(bytes[program.label_offset(done)?], Op::Label.info().opcode);
    let text = Target::Skl.listing(&bytes).unwrap();
    assert!(text.find(".kernel ") < text.find(".global_function "));
    assert_eq!(Target::Skl.assemble(&text).unwrap(), bytes);
    assert_eq!(text, program.to_string());
    assert!(
        text.contains("switchjmp (M1, 1) high(0,0)<0;1,0> (done, done)")
            && text.contains(".function \"sub\"")
    );
    Ok(())
}

#[test]
fn the_file_is_the_one_that_its_listing_assembles_to() -> Result<(), BuildError> {
    let mut b = Builder::new(Target::Skl);
    b.kernel("k.1");
    let (late, _unused, early) = (b.label("same"), b.label("unused"), b.label("same"));
    let (first, second) = (b.symbol("f.1"), b.symbol("f.1"));
    b.sampler("a sampler");
    b.surface("");
    let (p, a) = (b.predicate(8), b.address(1));
    let [x, y] = ["add"; 2].map(|name| b.var(name, Type::F, 8));
    for (name, value) in [("NoBarrier", 1), ("Extern", 0), ("SimdSize", 8), ("Target", 0)] {
        b.attribute(name, value);
    }
    b.bind(early);
    b.push(addr_add(Exec::UNIFORM, a, x, 0u16));
    b.push(cmp(Relation::Lt, X8, p, x, y));
    b.push(fcall(X8, second, 0, 0));
    b.push_branch(goto(X8).when(p), late);
    b.push(fcall(X8, first, 0, 0));
    b.push_branch(jmp(), early);
    b.bind(late);
    b.push(ret(Exec::SIMD1));
    let program = b.finish()?;

    let (bytes, text) = (program.encode()?, program.to_string());
    assert_eq!(Target::Skl.assemble(&text).unwrap(), bytes);
    assert!(text.contains("goto (M1, 8) same\n") && text.contains("jmp (M1, 1) same_0\n"));
    assert_eq!(bytes[program.label_offset(late)?..][..3], [Op::Label.info().opcode, 2, 0]);
    Ok(())
}

#[test]
fn constructors_print_as_their_mnemonics() {
    let (x, y, p, t) = (Var(32), Var(33), Predicate::from_bits(1), Surface(6));
    let (a, null) = (Addr(0), Var::NULL);
    for (instr, text) in [
        (
            max(X8, x.sat(), -y.abs(), -Vector::from(1.0)),
            "max.sat (M1, 8) V32(0,0)<1> (-abs)V33(0,0)<1;1,0> 0xbf800000:f",
        ),
        (
            sel(X8, x, -2i16, 7u8).when(!p.any()),
            "(!P1.any) sel (M1, 8) V32(0,0)<1> 0xfffffffe:w 0x7:ub",
        ),
        (
            cmp(Relation::Le, X8, p, y.scalar(), Vector::double(1.0)),
            "cmp.le (M1, 8) P1 V33(0,0)<0;1,0> 0x3ff0000000000000:df",
        ),
        (
            and(X8, x.at(1, 2).scalar(), !y, -1i64),
            "and (M1, 8) V32(1,2)<1> (~)V33(0,0)<1;1,0> 0xffffffffffffffff:q",
        ),
        (subb(X8, x, y, 1u32, 2u32), "subb (M1, 8) V32(0,0)<1> V33(0,0)<1> 0x1:ud 0x2:ud"),
        (
            bfn(0xe8, X8, x, [1.into(), 2.into(), 3.into()]),
            "bfn.xe8 (M1, 8) V32(0,0)<1> 0x1:d 0x2:d 0x3:d",
        ),
        (movs(Exec::UNIFORM, t, 3u32), "movs (M1_NM, 1) T6(0) 0x3:ud"),
        (
            addr_add(Exec::UNIFORM, a.at(1, ExecSize::S1), x, 4u16),
            "addr_add (M1_NM, 1) A0(1)<1> &V32 0x4:uw",
        ),
        (
            mov(X8, a.indirect(0, -4, Type::F), y.step(Stride::S2)),
            "mov (M1, 8) r[A0(0),-4]<1>:f V33(0,0)<2;1,0>",
        ),
        (
            gather4_scaled(X8, Channels::Rgb, t, 0u32, x, y.raw(32)),
            "gather4_scaled.RGB (M1, 8) T6 0x0:ud V32.0 V33.32",
        ),
        (
            scatter_scaled(X8, Blocks::X4, t, y, x, y),
            "scatter_scaled.4 (M1, 8) T6 V33(0,0)<0;1,0> V32.0 V33.0",
        ),
        (
            dword_atomic(X8, t, AtomicOp::Inc, x, null, null, y),
            "dword_atomic.inc (M1, 8) T6 V32.0 %null.0 %null.0 V33.0",
        ),
        (
            svm_atomic(X8, AtomicOp::Add, x, y, null, y),
            "svm_atomic.add (M1, 8) V32.0 V33.0 V33.0 %null.0",
        ),
        (svm_gather(X8, BlockSize::Qword, Blocks::X2, x, y), "svm_gather.8.2 (M1, 8) V32.0 V33.0"),
        (svm_block_st(Owords::X4, x, y), "svm_block_st (4) V32(0,0)<0;1,0> V33.0"),
        (
            lsc_load(X8, LscUnit::Slm, DataSize::D64, AddressSize::A16, x, y),
            "lsc_load.slm (M1, 8) V33:d64 flat[V32]:a16",
        ),
        (
            lsc_store(X8, LscUnit::Ugm, DataSize::D32, AddressSize::A64, x, y),
            "lsc_store.ugm (M1, 8) flat[V32]:a64 V33:d32",
        ),
        (lsc_fence(LscUnit::Ugm, FenceOp::Evict, FenceScope::Gpu), "lsc_fence.ugm.evict.gpu"),
        (fence(FenceMask::new().with_local(true).with_commit(true)), "fence_local.E"),
        (ifcall(X8, x, 2, 1), "ifcall (M1, 8) V32(0,0)<0;1,0> 2 1"),
        (loc(9), "LOC 9"),
    ] {
        assert_eq!(instr.to_string(), text);
    }
}

#[test]
fn operands_by_name_are_checked_by_kind() -> Result<(), OperandError> {
    let error = |name, operand: isa_visa::operand::Operand| {
        Instr::new(Op::OwordSt).with(name, operand).unwrap_err().to_string()
    };
    assert_eq!(
        error("src", 1.0.into()),
        "src of `oword_st` is a raw operand, not a vector operand"
    );
    assert_eq!(error("owords", 8.into()), "owords of `oword_st` holds at most 7, not 8");
    assert_eq!(
        error("dst", 0.into()),
        "`oword_st` has no operand or option `dst`, only block, owords, surface, offset or src"
    );

    let write = Instr::new(Op::RtWrite3d).with("depth", Var(40))?.with("last", true)?;
    assert!(
        write.to_string().starts_with("rt_write_3d.<Z><LRTW> ")
            && write.to_string().ends_with(" V40.0")
    );
    let sample = Instr::new(Op::Sample3d).with("parameter", Var(32))?.with("parameter", Var(33))?;
    assert!(sample.to_string().ends_with("%null.0 V32.0 V33.0"));
    Ok(())
}

#[test]
fn reads_and_writes() {
    let access =
        |instr: Instr| (instr.reads().collect::<Vec<_>>(), instr.writes().collect::<Vec<_>>());
    let (x, y, a, p) = (Var(32), Var(33), Addr(0), Predicate::from_bits(2));
    assert_eq!(
        access(add(X8, x, y, 1).when(!p)),
        (vec![Storage::Predicate(2), General(y)], vec![General(x)])
    );
    assert_eq!(
        access(mov(X8, a.indirect(0, 0, Type::F), y)),
        (vec![General(y), Address(a)], vec![Indirect(a)])
    );
    assert_eq!(access(addr_add(X8, a, x, 0u16)), (vec![], vec![Address(a)]));
    assert_eq!(
        access(oword_ld(Owords::X1, Surface(6), 0u32, x)),
        (vec![Storage::Surface(6)], vec![General(x)])
    );
    assert_eq!(
        access(ifcall(X8, x, 1, 1)),
        (vec![General(x), General(Var::ARG)], vec![General(Var::RETVAL)])
    );
    assert_eq!(access(Instr::new(Op::Add3o).when(p)), (vec![], vec![Storage::Predicate(2)]));
}

#[test]
fn misuse_is_an_error_from_finish() {
    let error = |build: fn(&mut Builder)| {
        let mut b = Builder::new(Target::Skl);
        build(&mut b);
        b.finish().unwrap_err()
    };
    let unbound = error(|b| {
        let lost = b.label("lost");
        b.push_branch(jmp(), lost);
    });
    assert_eq!(unbound.to_string(), "label `lost` is used but never bound");
    let twice = error(|b| {
        let label = b.label("twice");
        b.bind(label);
        b.bind(label);
    });
    assert!(matches!(twice, BuildError::Label(LabelError::BoundTwice { .. })));
    let foreign = error(|b| {
        let label = b.label("first");
        b.bind(label);
        b.kernel("second");
        b.push_branch(jmp(), label);
    });
    assert_eq!(foreign, BuildError::Label(LabelError::Foreign));
    let many = error(|b| (0..4096).for_each(|_| _ = b.predicate(8)));
    assert_eq!(many.to_string(), "a predicate's number is 4096, but format 4.1 holds at most 4095");
    let short = error(|b| {
        let x = b.var("x", Type::F, 4);
        b.push(mov(X8, x, 0.0));
    });
    assert!(
        short
            .to_string()
            .ends_with("dst (`x`) of `mov`: it needs 32 bytes, but the variable has 16")
    );
}
