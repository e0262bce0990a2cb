//! The listing and the assembler.

use isa_common::testing;
use isa_visa::{Builder, Isa, Program, Target, word::Type};

use crate::{DECLARATIONS, program, samples, source};

const PVC: Target = Target::Pvc;

/// The lines without comments and blanks. Intel's printer numbers labels anew, so those go too.
fn essence(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.split("//").next().unwrap().replace(' ', ""));
    let has_label = |line: &str| {
        line.ends_with(':')
            || [".function", "jmp(", "goto(", ")call("]
                .iter()
                .any(|word| format!("){line}").contains(word))
    };
    lines.filter(|line| !line.is_empty() && !has_label(line)).collect()
}

#[track_caller]
fn listed(lines: &str) -> String {
    program(PVC, lines).to_string().lines().last().unwrap().trim().into()
}

#[track_caller]
fn error(lines: &str) -> String {
    let errors = testing::errors(&PVC, &source(lines));
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].split_once(':').unwrap().1.into()
}

#[test]
fn the_plain_listing_is_intels_and_assembles() {
    let mut compared = 0;
    for sample in samples() {
        let plain = |bytes: &[u8]| {
            essence(&format!("{:#}", Program::decode(sample.target, bytes).unwrap()))
        };
        let Ok(intels) = std::fs::read_to_string(sample.path.with_extension("txt")) else {
            continue;
        };
        assert_eq!(plain(&sample.bytes), essence(&intels));
        assert_eq!(plain(&testing::assemble(&sample.target, &intels)), essence(&intels));
        compared += 1;
    }
    assert_eq!(compared, 11);
}

#[test]
fn text_is_a_fixed_point() {
    for sample in samples() {
        let mut program = Program::decode(sample.target, &sample.bytes).unwrap();
        program.routines.iter_mut().for_each(|routine| routine.gen_binaries.clear());
        let text = program.to_string();
        assert_eq!(sample.target.listing(&testing::assemble(&sample.target, &text)).unwrap(), text);
    }
}

#[test]
fn what_intels_printer_loses_is_kept() {
    for line in [
        "(P1) gather4_typed.R (M1, 8) T6 u.0 %null.0 %null.0 %null.0 f.0",
        "vme_idm T6 u.0 u.128 f.0",
        "va.convolve T6 S0 f(0,0)<0;1,0> 0x0:f VA_CONV_16x4 31x31 w.0",
        "lsc_load_quad.tgm (M1, 8) f:d32.xy bti(0x1)[u.64, %null, u]:a32",
        "lsc_load.ugm (M1, 8) f:d32 flat[0x4*q-0x10]:a64",
        "raw_sendsc.10.1.1.0 (M1, 8) 0x4c:ud 0x0:ud u.0 u.64 %null.0",
        "faddr \"a.b\" u(0,0)<1>",
        "fccall (M1, 1) elsewhere",
        ".kernel_attr Target=\"cm\"|FILE \"\\xe9\\t\\\"// x\"",
    ] {
        assert_eq!(listed(line), line.rsplit('|').next().unwrap());
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (typed, usual) in [
        ("MOV (8) f<1> -1.5:F", "mov (M1, 8) f(0,0)<1> 0xbfc00000:f"),
        ("mov (NoMask, 1) f(0, 1)<1> 1e+3:df", "mov (M1_NM, 1) f(0,1)<1> 0x408f400000000000:df"),
        ("mov (1) w<1> -2:w", "mov (M1, 1) w(0,0)<1> 0xfffffffe:w"),
        ("mov (1) w<1> 0xfffe:w", "mov (M1, 1) w(0,0)<1> 0xfffffffe:w"),
        ("mov (1) w<1> 1.0:hf", "mov (M1, 1) w(0,0)<1> 0x3c00:hf"),
        ("mov (1) u<1> V7(0,1)<0;1,0>", "mov (M1, 1) u(0,0)<1> %r0(0,1)<0;1,0>"),
        ("mov (1) r[A0(1)]<1>:d -1:ud", "mov (M1, 1) r[A0(1),0]<1>:d 0xffffffff:ud"),
        ("oword_ld.mod (2) T0 0:ud f", "oword_ld (2) %slm 0x0:ud f.0"),
        ("media_ld.nomod (4,1) T6 0:ud 1:ud f.0", "media_ld.nomod (4,1) T6 0 0x0:ud 0x1:ud f.0"),
        (
            "lsc_store_strided.ugm.uc (4) [q]:a64 f:u32x2",
            "lsc_store_strided.ugm.uc.df (M1, 4) flat[q, 0x8]:a64 f:d32x2",
        ),
        ("top: jmp (1) \"top\"", "jmp (M1, 1) top"),
        ("va.minmax T6 0:f 0:f 1:ub f", "va.minmax T6 0x0:f 0x0:f VA_MAX_ENABLE f.0"),
        (".loc 7", "LOC 7"),
    ] {
        assert_eq!(listed(typed), usual);
    }
}

#[test]
fn an_address_offset_counts_the_targets_registers() {
    let line = "addr_add (M1_NM, 1) A0(0)<1> &f[72] 0x0:uw";
    let program = program(PVC, line);
    assert!(program.to_string().contains(line));
    let program = isa_visa::Program::decode(Target::Skl, &program.encode().unwrap()).unwrap();
    assert!(program.to_string().contains("&f[40]"));
}

#[test]
fn implicit_inputs_are_numbered_for_intels_parser() {
    let program = program(PVC, ".implicit_LOCAL_SIZE f offset=64");
    assert!(
        program.to_string().contains(".implicit_UNDEFINED_1 f offset=64 size=256 // LOCAL_SIZE\n")
    );
    assert!(format!("{program:#}").contains(".implicit_LOCAL_SIZE f offset=64 size=256\n"));
}

#[test]
fn div_s_is_inverted_for_intels_parser() {
    let [uniform, divergent] =
        ["", ".divS"].map(|flag| format!("    sample_3d{flag}.R (M1, 8) 0x0:uw S0 T6 f.0 f.64\n"));
    let text = program(PVC, &format!("{uniform}{divergent}")).to_string();
    assert_eq!(text.matches(".funcdecl \".divS is inverted\"").count(), 1);
    assert!(text.ends_with(&format!("{divergent}{uniform}")));

    // The marker holds to the end of its routine.
    let both = testing::assemble(&PVC, &format!("{text}{}", source(&uniform)));
    let plain = format!("{:#}", Program::decode(PVC, &both).unwrap());
    assert!(plain.contains(&format!("{uniform}{divergent}.version")));
    assert!(plain.ends_with(&uniform) && !plain.contains("inverted"));
}

#[test]
fn a_called_function_gets_a_name_that_intels_parser_reads() {
    let program = program(
        PVC,
        r#"faddr "a.b" u<1>|faddr "c.d" u<1>|fcall (8) "a.b" 0 0|fcall (8) a_b 0 0
           .global_function "a.b"|.global_function "c.d"|.global_function __escaped__5f_5fescaped_5fx"#,
    );
    let (bytes, text) = (program.encode().unwrap(), program.to_string());
    assert_eq!(program.routines[3].name, b"__escaped_x");
    for line in [
        "faddr __escaped_a_2eb u",
        "faddr \"c.d\" u",
        "fcall (M1, 8) __escaped_a_2eb 0 0",
        "fcall (M1, 8) a_b 0 0",
        ".global_function \"__escaped_a_2eb\"",
        ".global_function \"c.d\"",
    ] {
        assert!(text.contains(line), "{line}\n{text}");
    }
    assert_eq!(PVC.listing(&bytes).unwrap(), text);
    let again = Program::decode(PVC, &testing::assemble(&PVC, &text)).unwrap();
    assert_eq!(format!("{again:#}"), format!("{program:#}"));
    assert_eq!(again.routines[1].name, b"a.b");
}

#[test]
fn a_flag_that_is_off_stays_off() {
    let program = program(PVC, ".kernel_attr NoBarrier=0|.kernel_attr Extern=1");
    assert!(program.to_string().contains("NoBarrier=0\n.kernel_attr Extern\n"));
}

#[test]
fn names_become_distinct_identifiers() {
    let mut b = Builder::new(PVC);
    b.predicate(8);
    for name in ["x", "x", "x_0", "a.b", "2d", "add", "P1", "P2", "", "V7", "\"\n"] {
        b.var(name, Type::F, 1);
    }
    let text = b.finish().unwrap().to_string();
    let general = text.lines().filter(|line| line.contains("v_type=G"));
    let names: Vec<_> = general.map(|line| line.split(' ').nth(1).unwrap()).collect();
    assert_eq!(
        names,
        ["x", "x_0", "x_0_0", "a_b", "_2d", "add_", "P1_0", "P2", "V0040", "V7_0", "__"]
    );
    assert_eq!(PVC.listing(&testing::assemble(&PVC, &text)).unwrap(), text);
}

#[test]
fn errors_say_where_and_why() {
    for (lines, message) in [
        ("mvo (8) f<1> 0:f", "1: unknown instruction `mvo`; did you mean `mov`?"),
        ("mov (3) f<1> 0:f", "6: expected 1, 2, 4, 8, 16 or 32, found `3`"),
        ("mov (8) ff<1> 0:f", "9: unknown variable `ff`; did you mean `f`?"),
        ("mov (8) 1:d 0:d", "9: expected a destination, found `1`"),
        ("mov (8) f(256,0)<1> 0:f", "11: 256 does not fit the row, which takes 0 to 255"),
        (
            "mov (8) w<1> 0x10000:uw",
            "14: 0x10000 does not fit this type, which takes -32768 to 65535",
        ),
        ("mov (8) f<1> 1", "15: expected `:` and the number's type, found the end of the line"),
        ("(P1) barrier", "1: `barrier` takes no predicate"),
        ("(f) ret (1)", "2: this is a general variable, but a predicate is needed here"),
        ("cmp.xx (8) P1 0:d 0:d", "5: expected `eq`, `ne`, `gt`, `ge`, `lt` or `le`, found `xx`"),
        ("done:|jmp (1) dnoe", "9: unknown label `dnoe`; did you mean `done`?"),
        ("a:|a:", "1: `a` is already defined"),
        (".decl f v_type=P num_elts=1", "7: `f` is already defined"),
        (".dcl x", "2: unknown directive `dcl`; did you mean `decl`?"),
        (".version 3.6", "10: a file has one format, and an earlier line made it 4.1"),
        ("FILE \"a\u{fffd}\"", "6: this is no UTF-8; write other bytes as `\\xNN`"),
        ("FILE \"a\\0\"", "6: a name can't have a zero byte"),
        ("FILE \"a", "8: expected the closing `\"`, found the end of the line"),
    ] {
        assert_eq!(error(lines), message);
    }
    assert!(error("mov (8) f<1> 1:f").contains("write a decimal point"));
    assert!(
        error("addr_add (1) A0(0)<1> &f[2] 0:uw").contains("multiple of the element's 4 bytes")
    );
    assert!(error("gather.4 (4) T6 0:ud u.0 f.0").contains("1, 8 or 16 channels"));
    assert_eq!(testing::errors(&PVC, &source("mvo|ret (1)|ret (5)")).len(), 2);
    assert_eq!(testing::errors(&PVC, ""), ["1:1: expected `.kernel`, found the end of the line"]);
    assert_eq!(testing::errors(&PVC, &DECLARATIONS[".kernel k".len()..]).len(), 1);
}

#[test]
fn a_fault_in_a_declaration_stays_one_error() {
    let lines = ".decl x v_type=G type=z num_elts=1|.decl y v_type=G type=f num_elts=1|mov (1) x<1> y<0;1,0>";
    assert!(error(lines).contains("unknown type `z`"));
}

#[test]
fn saved_text_gives_the_same_bytes() {
    testing::assert_tolerant(
        &PVC,
        &source(
            ".decl v v_type=G type=w num_elts=2 alias=<f, 4> attrs={Output}|.input f offset=64 size=256|.kernel_attr NoBarrier
             .function \"body\"|body:|(!P1.any) add.sat (M1, 8) f(0,0)<1> (-)f(1,0)<8;8,1> 0.5:f
             lsc_load.ugm.uc.ca (M1, 8) f:d32x2 flat[q+0x8]:a64|fence_local.EI|next:|switchjmp (M1, 1) u(0,0)<0;1,0> (next, next)",
        ),
    );
}

/// Each byte of a small kernel, set to each of a few values.
#[test]
fn a_listing_without_a_fault_assembles() {
    let lines = ".decl a v_type=G type=d num_elts=8 alias=<d, 0>|.decl b v_type=G type=d num_elts=8|\
                 .kernel_attr SimdSize=8|top:|next:|jmp (M1, 1) top|jmp (M1, 1) out|out:|\
                 add (M1, 8) f(0,0)<1> (-)f(1,0)<8;8,1> 0x1:d|\
                 dpas.s8.s8.8.1 (M1, 16) d.0 d.0 d.0 u(0,0)";
    let sound = testing::assemble(&PVC, &source(lines));
    let mut reasons = std::collections::BTreeSet::new();
    for at in 0..sound.len() {
        for value in [0, 3, 5, 8, 0x0d, 0x10, 38, b's'] {
            let mut bytes = sound.clone();
            bytes[at] = value;
            match PVC.listing(&bytes) {
                Ok(listing) => drop(testing::assemble(&PVC, &listing)),
                Err(isa_common::ListError::Faulty { first, .. }) => {
                    reasons.insert(first.reason.to_string());
                }
                Err(error) => panic!("{error}"),
            }
        }
    }
    let mut unplaced = program(PVC, "jmp (M1, 1) out|out:");
    unplaced.routines[0].code.pop();
    let error = PVC.listing(&unplaced.encode().unwrap()).unwrap_err().to_string();
    assert!(error.ends_with("a branch to a label with no place is not valid vISA"), "{error}");
    for what in [
        "a name with a zero byte",
        "a misspelt attribute",
        "a label with two places",
        "an alias of a later variable",
        "a source modifier on a destination or immediate",
        "a direct source without a whole region",
    ] {
        assert!(reasons.contains(&format!("{what} is not valid vISA")), "{what}: {reasons:#?}");
    }
}
