//! `gpu-isa explain`.

use crate::folder::{Folder, Run};

fn explain(arguments: &str) -> Run {
    Folder::with(&[]).run(&format!("explain --target {arguments}"))
}

/// The lines, with one space between columns.
fn lines(run: Run) -> Vec<String> {
    let squeeze = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    run.text().lines().map(squeeze).collect()
}

#[track_caller]
fn assert_has(lines: &[String], wanted: &[&str]) {
    for line in wanted {
        assert!(lines.contains(&line.to_string()), "{line} in {lines:#?}");
    }
}

#[test]
fn it_follows_the_members_in_use() {
    let lines = lines(explain("a3xx 4070040e108e000e"));
    assert_eq!(lines[0], "(sat)mul.f r3.z, r3.z, c35.z");
    assert_has(&lines, &["10:2 src1.gpr.src.num 3", "27:18 src2.c.src.num 35", "58:53 opc 3 MulF"]);
    assert!(!lines.iter().any(|line| line.contains("src2.gpr") || line.starts_with('!')));
}

#[test]
fn words_are_read_as_logs_print_them() {
    let wanted = explain("a3xx 4070040e108e000e").text();
    for hex in ["0x108e000e, 0x4070040E,", "0e 00 8e 10 0e 04 70 40", "0000:~[4070040ex_108e000ex]"]
    {
        assert_eq!(explain(&format!("a3xx {hex}")).text(), wanted, "{hex}");
    }
    let twice = explain("a3xx 4070040e108e000e 4070040e108e000e").text();
    assert_eq!(twice, format!("{wanted}\n{wanted}"));
}

#[test]
fn violations_and_stray_bits_are_marked() {
    assert_has(&lines(explain("a3xx 2604400100000005")), &["! 58:57 _must_be_0 3 must be 0"]);
    assert_has(
        &lines(explain("a3xx 0300000500000000")),
        &["! 39:32 _dummy2 5 stray bits in padding"],
    );
}

#[test]
fn bad_input_is_refused() {
    explain("a3xx 108e000e").assert_fails(1, "4 of its 8 bytes");
    explain("a3xx mul.f").assert_fails(1, "these are not hex words");
    explain("a3xx ffffffffffffffff").assert_fails(1, "no instruction");
}

#[cfg(feature = "gen")]
#[test]
fn gen_takes_a_member_of_each_plain_union() {
    let lines = lines(explain("gen8 00600001 20403ae8 008d0060 00000000"));
    assert_has(
        &lines,
        &[
            "6:0 header.opcode 1 mov",
            "40:37 bits1.da1.dest_reg_type 7 F",
            "60:53 bits1.da1.dest_reg_nr 2",
            "76:69 bits2.da1.src0_reg_nr 3",
        ],
    );
    assert!(!lines.iter().any(|line| line.contains("ia1")));
}

#[cfg(feature = "r600")]
#[test]
fn r600_has_a_reading_for_each_kind_of_word() {
    let text = explain("evergreen 00000002 a0000000").text();
    assert!(text.contains("as control flow") && text.contains("as ALU"));
}

#[cfg(feature = "r600")]
#[test]
fn r600_puts_the_likeliest_reading_first_and_passes_over_no_slot() {
    let literal = lines(explain("evergreen 0004 801FA400 00000110 3f800000 00000000"));
    assert!(literal[0].ends_with("as ALU"));
    let wanted = [
        "49:39 alu_inst 2 MUL_IEEE",
        "21:13 src1.sel 253 a literal",
        "95:64 literal.x 0x3f800000 1065353216",
    ];
    assert_has(&literal, &wanted);
    let two = explain("evergreen 00002400 00000110 80002401 20000110").text();
    assert_eq!(two.matches("as ALU").count(), 2);
}

#[cfg(all(feature = "gen", feature = "visa"))]
#[test]
fn an_immediate_means_a_value_of_its_type() {
    let mul = lines(explain("gen8 00600041 20403ae8 3e8d0060 3fc00000"));
    assert_has(&mul, &["127:96 bits3.ud 0x3fc00000 1.5"]);
    let hex = "29 03 00 00 00 20 00 00 00 00 00 00 02 05 07 00 00 c0 3f";
    let wanted = ["7:0 opcode 41 mov", "71:40 dst.var 32", "151:120 src0.bits 0x3fc00000 1.5"];
    assert_has(&lines(explain(&format!("visa-skl {hex}"))), &wanted);
}

#[cfg(feature = "midgard")]
#[test]
fn a_plain_union_is_never_taken_for_stray_bits() {
    let folder = Folder::with(&[("x.s", b"FMUL.f32 R0.xy, R0.yx, R1.xy\n")]);
    folder.run("asm --target t860 x.s -o x.bin").text();
    let hex = Vec::from_iter(folder.read("x.bin").iter().map(|byte| format!("{byte:02x}")));
    let lines = lines(explain(&format!("t860 {}", hex.join(" "))));
    assert!(lines.iter().any(|line| line.ends_with("vmul.outmod.float 0 None")));
    assert!(!lines.iter().any(|line| line.starts_with('!')), "{lines:#?}");
}
