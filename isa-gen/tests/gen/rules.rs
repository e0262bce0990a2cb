//! Each rule, broken once.

use isa_gen::Target::{Gen7, Gen8, Gen75};
use isa_gen::{Isa, Target};

use crate::program;

const END: &str = "send(8) null<1>UW g127<8,8,1>UD 0x82000010 thread_spawner { EOT }";

/// Each finding as its severity's initial and its variant's name.
fn findings(target: Target, source: &str) -> String {
    let findings = program(target, &format!("{source}\n{END}")).check();
    let name = |finding: &isa_gen::Finding<_>| {
        let name: String = format!("{:?}", finding.reason)
            .chars()
            .take_while(char::is_ascii_alphanumeric)
            .collect();
        format!("{} {name}", if finding.is_error() { 'E' } else { 'W' })
    };
    findings.iter().map(name).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_findings(cases: &[(Target, &str, &str)]) {
    let wrong =
        cases.iter().map(|&(target, source, wanted)| (source, wanted, findings(target, source)));
    let wrong: Vec<_> = wrong.filter(|(_, wanted, found)| wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn registers() {
    assert_findings(&[
        (Gen8, "illegal(1)", "E Illegal"),
        (Gen7, "mov(8) m1<1>F g2<8,8,1>F", "E MessageRegister"),
        (Gen8, "mov(16) g127<1>F g2<8,8,1>F", "E PastLastRegister"),
        (Gen8, "mov(8) g127<1>F g128<8,8,1>F", "E PastLastRegister"),
        (Gen8, "pln(16) g4<1>F g2<0,1,0>F g124<8,8,1>F", ""),
        (Gen8, "pln(16) g4<1>F g2<0,1,0>F g125<8,8,1>F", "E PastLastRegister"),
        (Gen8, "math intdivmod(8) g127<1>D g2<8,8,1>D 3D", "E PastLastRegister"),
        (Gen8, "add(8) acc0<1>F acc0<8,8,1>F g2<8,8,1>F", ""),
        (Gen8, "add(8) g4<1>F g2<8,8,1>F acc0<8,8,1>F", "W Accumulator"),
        (Gen8, "mul(8) g4<1>F acc0<8,8,1>F g2<8,8,1>F", "W Accumulator"),
        (Gen8, "math inv(8) acc0<1>F g2<8,8,1>F", "W Accumulator"),
        (Gen8, "mov(1) f2<1>UW 0x0UW", "E NoSuchRegister"),
        (Gen8, "add(8) g4<1>F g2<8,8,1>F null<8,8,1>F", "E NullSource"),
        (Gen8, "mov(1) g4<1>F g2<0,1,0>F; {src0_subreg_nr=2}", "E Misaligned"),
        (Gen8, "(+f0.1) mov(16) g4<1>F g2<8,8,1>F { 2H }", "W FlagOverrun"),
        (Gen8, "mov(8) g4<1>F g2<8,8,1>F { 2N }", "W FirstChannel"),
    ]);
}

#[test]
fn regions() {
    assert_findings(&[
        (Gen8, "mov(4) g4<1>F g2<8,8,1>F", "W WideRow"),
        (Gen8, "mov(8) g4<1>F g2<4,8,1>F", "W RegionSpelling"),
        (Gen8, "mov(8) g4<1>F g2<1,1,1>F", "W RegionSpelling"),
        (Gen8, "mov(1) g4<1>F g2<1,1,0>F", "W RegionSpelling"),
        (Gen8, "mov(8) g4<1>F g2<0,4,0>F", "W RegionSpelling"),
        (Gen8, "mov(8) g4<1>F g2.4<8,8,1>F", "E RowCrossesRegister"),
        (Gen8, "mov(8) g4<1>F g2.4<4,4,1>F", ""),
        (Gen8, "mov(16) g4<1>F g8<16,4,1>F", "E Span"),
        (Gen8, "mov(16) g4<1>DF g8<8,8,1>F", "E Span"),
        (Gen8, "mad(16) g4<1>DF g8.0<0,1,0>DF g8.0<0,1,0>DF g8.0<0,1,0>DF", "E Span"),
        (Gen8, "mov(16) g[a0]<2>F g8<8,8,1>F", "E Span"),
        (Gen8, "mov(8) g4<1>F g[a0]<16,8,2>F", "E RowCrossesRegister"),
        (Gen8, "mov(8) g4<1>F g[a0]<8,4,2>F", ""),
        (Gen8, "mov(8) g4<1>F g2<VxH,1,0>F", "E Gather"),
        (Gen7, "mov(8) g4<1>F g2<2>F", "E VectorStride"),
        (Gen75, "mov(8) g4<1>F g2<2>F", ""),
        (Gen8, "mov(8) g4<0>F g2<8,8,1>F", "E DstStride"),
        (Gen8, "mov(8) g4.1<1>F g2<8,8,1>F", "E UnevenSplit"),
        (Gen8, "mov(4) g4.1<1>F g2<4,1,0>F", "E UnevenSplit"),
        (Gen7, "mov(16) g4<1>F g2<0,8,1>F", "E SplitSource"),
        (Gen7, "mov(16) g4<1>D g2<16,16,1>W", ""),
        (Gen8, "mov(16) g4<1>F g2<0,8,1>F", ""),
    ]);
}

#[test]
fn types() {
    assert_findings(&[
        (Gen8, "frc(8) g4<1>F g2<8,8,1>D", "E SourceType"),
        (Gen8, "math intdiv(8) g4<1>D g2<8,8,1>D g3<8,8,1>F", "E SourceType"),
        (Gen8, "not(8) g4<1>D g2<8,8,1>F", "W SourceType"),
        (Gen8, "add(8) g4<1>F g2<8,8,1>F 1D", "E MixedSources"),
        (Gen8, "mov(4) g4<1>DF g2<4,4,1>HF", "E Conversion"),
        (Gen8, "xor(8) g4<1>Q g8<4,4,1>Q g2<8,8,1>UB", ""),
        (Gen8, "mov(4) g4<4>B g2<4,4,1>Q", "E Conversion"),
        (Gen8, "add(8) g4<1>B g2<8,8,1>B g3<8,8,1>B", "E PackedBytes"),
        (Gen8, "mov(8) g4<1>UB g2<8,8,1>B", ""),
        (Gen8, "mov(8) g4<1>W g2<8,8,1>D", "E DstStride"),
        (Gen8, "mov(8) g4<1>HF g2<8,8,1>W", "E DstStride"),
        (Gen8, "mov(8) g4<2>D g2<8,8,1>HF", "E DstStride"),
        (Gen8, "mov(8) g4<1>D g2<8,8,1>HF", ""),
        (Gen8, "mov(4) g4.1<4>B g2<4,4,1>HF", "E Misaligned"),
        (Gen8, "mov(4) g4.1<4>B g2<4,4,1>F", ""),
        (Gen8, "add(8) g4<1>F g2<8,8,1>F g3<8,8,1>HF", "W MixedFloats"),
        (Gen8, "mov(16) g4<1>F g2<16,16,1>HF", ""),
        (Gen8, "add(8) g4<1>F g2<8,8,1>HF g3<8,8,1>HF", "W MixedFloats"),
        (Gen75, "mov(8) g4<1>W g2<4>D", "E VectorConversion"),
        (Gen8, "mov(4) g4<1>Q g2<4>D", "E VectorConversion"),
        (Gen8, "mov(2) g4<1>Q g2<4>D", ""),
        (Gen75, "mov(4) g4<1>DF g2<4>F", ""),
        (Gen8, "mov(4) g4.1<2>W g2<4,4,1>D", "E Misaligned"),
        (Gen8, "mov(4) g4<1>W 0x0VF", "E VectorImmediate, E DstStride"),
        (Gen8, "mov(8) g4<1>D 0x76543210V", "W VectorImmediate"),
        (Gen8, "mov(4) g4.1<1>F 0x0VF", "E Misaligned"),
    ]);
}

#[test]
fn opcodes() {
    assert_findings(&[
        (Gen8, "cmp(8) g4<1>F g2<8,8,1>F 0F", "E NoCondition"),
        (Gen7, "cmp.z(8) null<1>F g2<8,8,1>F 0F", "W NeedsSwitch"),
        (Gen75, "mul(8) g4<1>D g2<8,8,1>D g3<8,8,1>D", "W NarrowMultiply"),
        (Gen75, "mul(8) g4<1>D g2<8,8,1>D 65535D", ""),
        (Gen7, "cmp.z(8) acc0<1>F g2<8,8,1>F 0F", "E CompareIntoArf"),
        (Gen7, "math pow(8) g4<1>F g2<8,8,1>F 2F", "E Unsupported"),
        (Gen8, "math intmod(8) g4<1>D -g2<8,8,1>D 2D", "E Unsupported"),
        (Gen8, "cbit(8) g4<1>UD -g2<8,8,1>UD", "E Unsupported"),
        (Gen8, "not(8) g4<1>D (abs)g2<8,8,1>D", "E Unsupported"),
        (Gen75, "math rsqrtm(4) g4<1>.F g2<4>F null<4>F", "E MacroFunction"),
        (Gen8, "math pow(8) g4<1>F g2<8,8,1>F 2F\nmov(16) g6<1>F 0F", "E WideAfterPow"),
    ]);
}

#[test]
fn messages() {
    assert_findings(&[
        (Gen8, "send(8) g4<1>UW g[a0]<8,8,1>UD 0x02100000 data", "E Payload"),
        (Gen8, "send(8) g4<1>UW g2<8,8,1>UD 0x00100000 data", "E EmptyMessage"),
        (Gen8, "send(8) g4<1>UW g2<8,8,1>UD g3<0,1,0>UD data", "E Unsupported"),
        (
            Gen8,
            "send(8) null<1>UW g111<8,8,1>UD 0x02000010 thread_spawner { EOT }",
            "E EotRegister",
        ),
        (Gen8, "send(8) g4<1>UW g112<8,8,1>UD 0x02100010 thread_spawner { EOT }", "E EotResponse"),
        (Gen8, "send(8) null<1>UW g127<8,8,1>UD 0x04000000 data", "E PastLastRegister"),
        (Gen8, "send(8) g126<1>UW g126<8,8,1>UD 0x02200000 data", "E ResponseOverlap"),
        (Gen7, "send(8) g4<1>UW g2<8,8,1>UD 0x02106e01 dp data 1", "E SharedFunction"),
    ]);
}

#[test]
fn urb_messages() {
    for (target, descriptor, wanted) in [
        (Gen8, "0x04080007", ""),
        (Gen8, "0x04000007", "E Urb"),
        (Gen8, "0x04080009", "E Urb"),
        (Gen8, "0x02080008", "E Urb"),
        (Gen8, "0x02180008", ""),
        (Gen75, "0x04080007", "E Urb"),
        (Gen75, "0x04080006", ""),
        (Gen7, "0x04080006", "E Urb"),
    ] {
        let source = format!("send(8) g4<1>UW g2<8,8,1>UD {descriptor} urb");
        assert_findings(&[(target, &source, wanted)]);
    }
}

#[test]
fn zeros_after_the_last_message_are_padding() {
    let mut bytes = program(Gen8, END).encode();
    bytes.resize(152, 0);
    assert_eq!(Gen8.check(&bytes).len(), 0);
    assert!(Gen8.listing(&bytes).unwrap().ends_with(".padding 0x00000000, 0x00000000\n"));
    isa_common::testing::assert_round_trip(&Gen8, &bytes);
    assert_eq!(isa_gen::Program::decode(Gen8, &bytes).unwrap().encode(), bytes);
    assert!(Gen8.check(&bytes[..151])[0].is_error());
    bytes.push(1);
    assert!(Gen8.check(&bytes)[0].is_error());
}

#[test]
fn jumps() {
    assert_findings(&[
        (Gen8, "jmpi(1) 8D { WE_all }", "E JumpTarget"),
        (Gen7, "endif(8) JIP: 800", "E JumpTarget"),
        (Gen8, "while(8) JIP: next\nnext:", "E JumpDirection"),
        (Gen8, "back: nop\nendif(8) JIP: back", "E JumpDirection"),
        (Gen8, "endif(8) JIP: 0", "W JumpToItself"),
        (Gen8, "(+f0) if(8) JIP: next UIP: next\nnext:", "E Unmatched"),
        (Gen8, "jmpi(1) next\nnext:", "W MaskedJmpi"),
    ]);
}

#[test]
fn checking_goes_on_after_bytes_that_mean_nothing() {
    let bytes = [[0x5f; 16], [0; 16]].concat();
    let findings: Vec<_> = Gen8.check(&bytes).iter().map(ToString::to_string).collect();
    assert_eq!(
        findings,
        [
            "error at byte 0x0: gen8 has no opcode 95",
            "error at byte 0x10: `illegal` stops the thread",
            "warning at byte 0x10: no message has EOT, so the thread runs past the end of the program",
        ]
    );
}

#[test]
fn findings_past_the_limit_are_counted() {
    let findings = Gen8.check(&vec![0x5f; 16 * 100_002]);
    assert_eq!(findings.len(), 100_001);
    assert_eq!(
        findings[100_000].to_string(),
        "error at byte 0x186a10: 2 more errors and 1 more warnings are not listed"
    );
}
