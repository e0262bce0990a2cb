//! The listing and the assembler.

use isa_a3xx::op::Opc;
use isa_a3xx::{Instr, Isa, Program};
use isa_common::testing::{assemble, assert_round_trip, assert_tolerant, errors, list};

use crate::{ISA, LARGE, SWEEP};

#[test]
fn the_sweep_lists_as_mesa_lists_it() {
    let reference = include_str!("data/sweep.txt");
    let program = Program::decode(*ISA, SWEEP).unwrap();
    assert_eq!(program.instrs().len(), reference.lines().count());
    for (instr, line) in program.instrs().iter().zip(reference.lines()) {
        assert_eq!(line.parse::<Instr>().unwrap(), *instr, "{line}");
        // Mesa prints a move's float with six decimals, and we with as many as it needs.
        let before_float =
            |text: &str| text.split(", (").next().unwrap().split("h(").next().unwrap().to_owned();
        match line.contains("v.f") {
            true => assert_eq!(before_float(&format!("{instr:#}")), before_float(line)),
            false => assert_eq!(format!("{instr:#}"), line),
        }
    }
    assert_round_trip(ISA, SWEEP);
}

#[test]
fn every_opcode_is_printed_and_parsed() {
    let mut rest: Vec<_> = Opc::ALL.to_vec();
    assert_eq!(rest.len(), 140);
    for top in 0..=u16::MAX {
        let instr = Instr::from_bits(u64::from(top) << 48);
        if let Some(place) = rest.iter().position(|opc| instr.opc() == Ok(*opc)) {
            assert!(instr.to_string().starts_with(rest.remove(place).name()), "{instr}");
            assert_eq!(instr.to_string().parse::<Instr>().unwrap(), instr);
        }
    }
    assert_eq!(rest, []);
}

#[test]
fn hidden_bits_are_named() {
    for (bits, plain, annotation) in [
        (0x00900000_0000ffe0, "br !p0.x, #-32", " {dummy1=0}"),
        (0xc1820302_00800016, "sti.f32 hr0.y+2, r2.w, 0", ""),
        (0x40a040f8_00010000, "cmps.f.lt p0.x, hr0.x, hr0.y", " {dst_half=1}"),
        (0x20444000_7fc00001, "mov.f32f32 r0.x, (nan)", ""),
        (0x24044000_00000001, "mov.f32f32 r0.x, r0.y", " {must_be_0=2}"),
    ] {
        let instr = Instr::from_bits(bits);
        assert_eq!(format!("{instr:#}"), plain);
        assert_eq!(instr.to_string(), plain.replace("nan", "nan(0x400001)") + annotation);
        assert_eq!(instr.to_string().parse::<Instr>().unwrap(), instr);
    }
}

#[test]
fn branch_targets_get_labels() {
    let listing = "L0:\nnop\nbr p0.x, #L0\njump #L4\ncall #-9\nL4:\n";
    assert_eq!(
        ISA.listing(&assemble(ISA, "top: nop\nbr p0.x, top\njump #out\ncall #-9\nout:")).unwrap(),
        listing
    );
}

#[test]
fn undefined_words_and_odd_bytes_are_raw() {
    let mut bytes = u64::MAX.to_le_bytes().to_vec();
    bytes.extend([1, 2, 3, 4, 5]);
    assert!(!list(ISA, &bytes).1);
    assert_eq!(
        assert_round_trip(ISA, &bytes),
        ".raw 0xffffffff, 0xffffffff // category 7 is not defined; the categories are 0 to 6\n\
         .raw 0x04030201, 0x05 // the last instruction has 5 of its 8 bytes\n"
    );
}

#[test]
fn text_as_people_type_it_means_the_same() {
    let listing = ISA.listing(LARGE).unwrap();
    assert_tolerant(ISA, &listing);
    for (source, bytes) in [(listing, LARGE), (ISA.listing(SWEEP).unwrap(), SWEEP)] {
        assert!(assemble(ISA, &source.to_uppercase()) == bytes);
    }
    for (typed, listed) in [
        ("(rpt1) (sy) add.f r0.x,-r1.y,2.0 ; doubled", "(sy)(rpt1)add.f r0.x, (neg)r1.y, (2.0)"),
        ("mul.f hr0.x, hr0.y, -0.5", "mul.f hr0.x, hr0.y, (neg)h(0.5)"),
        ("mov.f32f32 r0.x, c<a0.x - 2>", "mov.f32f32 r0.x, c<a0.x + -2>"),
        ("mov.f32f32 r0.x, 3", "mov.f32f32 r0.x, (3.0)"),
        ("sam.s2en (f32)(yx)r0.x, r1.x, hr0.x", "sam.s2en.uniform (f32)(xy)r0.x, r1.x, hr0.x"),
    ] {
        assert_eq!(typed.parse::<Instr>().unwrap().to_string(), listed);
    }
}

#[test]
fn errors_say_where_and_why() {
    for (source, error) in [
        ("addd.f r0.x, r0.y, r0.z", "1:1: unknown instruction `addd.f`; did you mean `add.f`?"),
        ("cmp.f.lt p0.x, r0.y, r0.z", "1:1: unknown instruction `cmp.f`; did you mean `cmps.f`?"),
        ("add.f r0.x, r0.y", "1:17: expected `,` and a further operand, found the end of the line"),
        (
            "add.f r64.x, r0.y, r0.z",
            "1:7: the destination of `add.f` has the number 64, but the field takes 0 to 63",
        ),
        (
            "add.s r0.x, r0.y, 1024",
            "1:19: source 2 of `add.s` has the value 1024, but the field takes -1024 to 1023",
        ),
        ("add.f r0.x, r0.y, hr0.z", "1:19: source 2 of `add.f` has to be full (`r`, `c`) here"),
        (
            "(rpt4)add.f r0.x, r0.y, r0.z",
            "1:2: 4 does not fit the repeat count of `add.f`, which takes 0 to 3",
        ),
        ("(ss)ldg.u32 r0.x, g[r1.x], 1", "1:2: `ldg` can't take `(ss)`; put `(ss)nop` before it"),
        ("(sy)(sy)nop", "1:6: this instruction already has that flag"),
        ("ldg.u32 r0.x, g[r1.x], 256", "1:24: 256 does not fit the count, which takes 0 to 255"),
        (
            "jump #32768",
            "1:7: 32768 does not fit the distance of a branch, which takes -32768 to 32767",
        ),
        ("loop: jump #lop", "1:13: unknown label `lop`; did you mean `loop`?"),
        ("a: nop\na: nop", "2:1: `a` is already defined"),
        ("nop {dummy2=256}", "1:13: 256 does not fit dummy2, which takes 0 to 255"),
        (
            "nop {ss=1}",
            "1:5: this annotation would change what the instruction's text says; edit the text instead",
        ),
        (
            ".raw 0x00\nnop",
            "2:1: this would start 1 bytes into an instruction; the `.raw` data before it must fill whole 8-byte words",
        ),
    ] {
        assert_eq!(errors(ISA, source), [error]);
    }
    let far = format!("jump #far\n{}far: end", "nop\n".repeat(32767));
    assert_eq!(
        errors(ISA, &far),
        ["1:7: label `far` is 32768 instructions away, but the branch reaches -32768 to 32767"]
    );
    assert_eq!(errors(ISA, "jump #x\nbad\nnop\nend 1").len(), 3);
}

#[test]
fn common_slips_are_named() {
    for (line, error) in [
        ("add r0.x, r1.x, r2.x", "did you mean `add.f`?"),
        ("mul.u r0.x, r1.x, r2.x", "did you mean `mul.u24`?"),
        ("add.f.lt r0.x, r1.x, r2.x", "with no further suffix"),
        ("add.f r0.x, (abs)(neg)r1.x, r2.x", "in the order `(neg)(abs)(r)`"),
    ] {
        let found = ISA.assemble(line).unwrap_err().to_string();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn a_moved_number_in_hex_is_its_bits() {
    assert_eq!(
        crate::program("mov.s32s32 r0.x, 0xfffffffe|mova a0.x, 0xffff"),
        crate::program("mov.s32s32 r0.x, -2|mova a0.x, -1")
    );
    assert_eq!(
        crate::program("mov.f32f32 r0.x, 0x3f800000|mov.f16f16 hr0.x, h(0x3800)"),
        crate::program("mov.f32f32 r0.x, (1.0)|mov.f16f16 hr0.x, h(0.5)")
    );
}

#[test]
fn reading_stops_past_the_limit_of_errors() {
    let source = format!("jump last\n{}last: end", "?\n".repeat(20_000));
    let errors = ISA.assemble(&source).unwrap_err().0;
    assert_eq!((errors.len(), errors[0].line()), (10_001, 2));
    assert_eq!(
        errors[10_000].to_string(),
        "10002:1: there are over 10000 errors; the rest are not reported"
    );
}
