//! Intel's `iga64` (Debian: `libigc-tools`) reads Gen8 programs that the typed API built.
//!
//! Run with `cargo test -p isa-gen --test judge`.

use std::process::Command;

use gpu_instr::u4;
use isa_gen::op::Traits;
use isa_gen::operand::Region;
use isa_gen::prelude::*;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Its lines, without comments and labels, and with single spaces.
fn iga(platform: &str, bytes: &[u8]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let output =
        Command::new("iga64").args(["-d", &format!("-p={platform}")]).arg(file.path()).output();
    let output = output.expect("iga64 must be on PATH; Debian has it in libigc-tools");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = text.lines().map(|line| {
        line.split("//").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    });
    lines.filter(|line| !line.is_empty() && !line.ends_with(':')).collect()
}

fn assert_read_as(cases: &[(Instr, impl AsRef<str>)]) {
    let bytes: Vec<u8> =
        cases.iter().flat_map(|(instr, _)| instr.encode(Target::Gen8).unwrap().to_vec()).collect();
    let lines = iga("8", &bytes);
    assert_eq!(lines.len(), cases.len());
    let wrong: Vec<_> = lines
        .iter()
        .zip(cases)
        .map(|(line, (_, wanted))| (line, wanted.as_ref()))
        .filter(|(line, wanted)| line != wanted)
        .collect();
    assert!(wrong.is_empty(), "iga64, then ours: {:#?}", &wrong[..wrong.len().min(20)]);
}

#[test]
fn each_kind_of_operand() {
    let small = |instr: Instr| instr.compacted(Target::Gen8).unwrap();
    let sample = Message::sample(SamplerOp::Sample, SamplerSimd::Simd8, 1, u4!(0), u4!(2));
    assert_read_as(&[
        (Instr::mov(X8, g(4), 1.5), "mov (8|M0) r4.0<1>:f 1.5:f"),
        (Instr::mov(X4, g(4).df(), Imm::df(-0.25)), "mov (4|M0) r4.0<1>:df -0.25:df"),
        (Instr::mov(X4, g(4).q(), -2i64), "mov (4|M0) r4.0<1>:q -2:q"),
        (Instr::mov(X8, g(4).uw(), Imm::CHANNEL_INDICES), "mov (8|M0) r4.0<1>:uw 0x76543210:uv"),
        (Instr::add(X8, g(4).w(), g(2).w(), -3i16), "add (8|M0) r4.0<1>:w r2.0<8;8,1>:w -3:w"),
        (
            Instr::and(X8, g(4).ud(), -g(2).ud(), 255u32),
            "and (8|M0) r4.0<1>:ud ~r2.0<8;8,1>:ud 0xFF:ud",
        ),
        (Instr::mov(X1, Reg::from(Flag::F1_1), 0u16).we_all(), "(W) mov (1|M0) f1.1<1>:uw 0x0:uw"),
        (Instr::mov(X8, g(4), Reg::ACC1), "mov (8|M0) r4.0<1>:f acc1.0<8;8,1>:f"),
        (
            Instr::add(X8, Reg::indirect(15, -32), Reg::indirect(9, -512), Reg::indirect(1, 511)),
            "add (8|M0) r[a0.15,-32]<1>:f r[a0.9,-512]<8;8,1>:f r[a0.1,511]<8;8,1>:f",
        ),
        (
            Instr::mov(X8, g(4), Reg::indirect(0, 4).with_region(Region::GATHER)),
            "mov (8|M0) r4.0<1>:f r[a0.0,4]<1,0>:f",
        ),
        (
            Instr::cmp(X16, Cond::Ge, Flag::F1_0, g(2), g(4)),
            "cmp (16|M0) (ge)f1.0 null<1>:f r2.0<8;8,1>:f r4.0<8;8,1>:f",
        ),
        (
            Instr::math(MathFn::Rsq, X8, g(4), g(2).abs()),
            "math.rsqt (8|M0) r4.0<1>:f (abs)r2.0<8;8,1>:f",
        ),
        (
            Instr::mad(X8, g(4), g(1).at(5).scalar(), g(2).at(7).scalar(), -g(3)),
            "mad (8|M0) r4.0<1>:f r1.5<0;0>:f r2.7<0;0>:f -r3.0<1>:f",
        ),
        (
            small(Instr::mad(X8, g(4), g(1), -g(2), g(3))),
            "mad (8|M0) r4.0<1>:f r1.0<2;1>:f -r2.0<2;1>:f r3.0<1>:f {Compacted}",
        ),
        (
            small(Instr::add(X8, g(4).d(), g(2).d(), -4096)),
            "add (8|M0) r4.0<1>:d r2.0<8;8,1>:d -4096:d {Compacted}",
        ),
        (Instr::send(X8, g(10), g(2), sample), "send (8|M0) r10:uw r2 0x2 0x04420001"),
        (
            Instr::send(X8, Reg::NULL, g(127), Message::end_thread()),
            "send (8|M0) null:uw r127 0x27 0x02000010 {EOT}",
        ),
        (Instr::wait(Reg::N0), "(W) wait n0.0<0;1,0>:ud"),
    ]);
}

#[test]
fn jumps_reach_their_labels_after_compaction() {
    let mut b = Builder::new(Target::Gen8).compacting();
    let (function, end) = (b.label("function"), b.label("end"));
    b.begin_loop(X8);
    b.push(Instr::add(X8, g(4), g(4), g(5)));
    b.begin_if(X8, !Flag::F0_1);
    b.break_loop();
    b.begin_else();
    b.continue_if(Flag::F1_0);
    b.end_if();
    b.end_loop_while(Flag::F0_0);
    b.push_branch(Instr::call(X2, g(10)), function);
    b.push_branch(Instr::jmpi(), end);
    b.bind(function);
    b.push(Instr::ret(X2, g(10)));
    b.bind(end);
    // Its labels are byte offsets.
    assert_eq!(
        iga("8", &b.finish().unwrap().encode())[..10],
        [
            "add (8|M0) r4.0<1>:f r4.0<8;8,1>:f r5.0<8;8,1>:f {Compacted}",
            "(~f0.1) if (8|M0) L56 L72",
            "break (8|M0) L40 L88",
            "else (8|M0) L72 L72",
            "(f1.0) cont (8|M0) L72 L88",
            "endif (8|M0) L88",
            "(f0.0) while (8|M0) L0",
            "call (2|M0) r10.0 L136",
            "(W) jmpi L152",
            "ret (2|M0) r10.0",
        ]
    );
}

#[test]
fn every_jump_in_both_directions() {
    use isa_gen::op::Form::{Call, Jump};
    for (target, platform) in [(Target::Gen75, "7p5"), (Target::Gen8, "8")] {
        let jumps = |op: &&Opcode| matches!(op.form(), Jump | Call) && op.exists_on(target);
        for &op in Opcode::ALL.iter().filter(jumps) {
            for (jip, uip) in [(8, 0), (40, 48)] {
                let mut instr = match op.form() {
                    Call => Instr::call(X2, g(10)),
                    _ if op == Opcode::Jmpi => Instr::jmpi(),
                    _ => Instr::jump(op, X8),
                };
                let origin = if op == Opcode::Calla { 0 } else { 16 };
                (instr.op, instr.jip) = (op, Some(jip - origin));
                instr.uip = op.has_uip(target).then_some(uip - origin);
                let small = Instr::add(X8, g(4), g(4), g(5)).compacted(target).unwrap();
                let bytes = [small, small, instr, small, small, small]
                    .map(|instr| instr.encode(target).unwrap().to_vec());
                let line = &iga(platform, &bytes.concat())[2];
                let labels = line
                    .split([' ', ':'])
                    .filter_map(|word| word.strip_prefix('L')?.parse::<i32>().ok());
                let wanted = [jip].into_iter().chain(instr.uip.map(|_| uip));
                assert!(labels.eq(wanted), "{target}: {line}");
            }
        }
    }
}

/// Picks operands, and spells each in Intel's syntax from the same numbers.
struct Picker(TestRng);

impl Picker {
    fn below(&mut self, bound: u8) -> u8 {
        (self.0.next_u32() % u32::from(bound)) as u8
    }

    fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// Mostly 0, so that many instructions can be compacted.
    fn rarely(&mut self, bound: u8) -> u8 {
        self.below(bound) * u8::from(self.below(4) == 0)
    }

    fn register(&mut self, ty: Type) -> (Reg, String) {
        let (nr, element) = (self.below(128), self.rarely((32 / ty.size()) as u8));
        (g(nr).retype(ty).at(element), format!("r{nr}.{element}"))
    }

    fn source(&mut self, ty: Type, op: Opcode) -> (Src, String) {
        let (logic, plain) = (op.is(Traits::LOGIC), op.is(Traits::PLAIN_SOURCES));
        let (reg, name) = self.register(ty);
        let (vert, width, horiz) = self.among(&[
            (8, 8, 1),
            (8, 8, 1),
            (0, 1, 0),
            (16, 8, 2),
            (4, 4, 1),
            (32, 8, 4),
            (2, 1, 0),
        ]);
        let mut source = reg.with_region(Region::new(vert, width, horiz).unwrap());
        (source.negate, source.abs) =
            (!plain && self.rarely(2) == 1, !plain && !logic && self.rarely(2) == 1);
        let sign = if source.negate { if logic { "~" } else { "-" } } else { "" };
        let abs = if source.abs { "(abs)" } else { "" };
        (
            source.into(),
            format!("{sign}{abs}{name}<{vert};{width},{horiz}>:{}", ty.name().to_lowercase()),
        )
    }

    fn instruction(&mut self, op: Opcode) -> (Instr, String) {
        let ty = match op {
            _ if op.is(Traits::FLOAT) => Type::F,
            _ if op.is(Traits::INTEGER | Traits::LOGIC) => {
                self.among(&[Type::D, Type::UD, Type::W, Type::UW])
            }
            _ => self.among(&[
                Type::F,
                Type::F,
                Type::D,
                Type::UD,
                Type::W,
                Type::HF,
                Type::DF,
                Type::UQ,
            ]),
        };
        let mut instr = Instr::new(op, self.among(&[X8, X8, X16]));
        let mut text = String::new();
        if self.rarely(2) == 1 {
            let (flag, name) = self.among(&[
                (Flag::F0_0, "f0.0"),
                (Flag::F0_1, "f0.1"),
                (Flag::F1_0, "f1.0"),
                (Flag::F1_1, "f1.1"),
            ]);
            let (pred, sign) = self.among(&[(flag.into(), ""), (!flag, "~")]);
            (instr, text) = (instr.when(pred), format!("({sign}{name}) "));
        }
        instr = instr.at_channel(16 * self.rarely(2));
        let (dst, name) = self.register(ty);
        instr.dst = dst.into();
        text += &format!(
            "{op} ({}|M{}) {name}<1>:{}",
            instr.exec,
            instr.first_channel,
            ty.name().to_lowercase()
        );
        for index in 0..op.form().sources() {
            let (source, name) = self.source(ty, op);
            (instr.src[index], text) = (source, text + " " + &name);
        }
        match instr.compacted(Target::Gen8) {
            Some(small) => (small, text + " {Compacted}"),
            None => (instr, text),
        }
    }
}

#[test]
fn every_plain_opcode_with_random_operands() {
    use isa_gen::op::Form::{Binary, Unary};
    let mut picker = Picker(TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let special = [Opcode::Math, Opcode::Cmp, Opcode::Cmpn, Opcode::Movi];
    let plain = |op: &&Opcode| {
        matches!(op.form(), Unary | Binary) && op.exists_on(Target::Gen8) && !special.contains(op)
    };
    let cases: Vec<_> = Opcode::ALL
        .iter()
        .filter(plain)
        .flat_map(|op| [*op; 100])
        .map(|op| picker.instruction(op))
        .collect();
    assert!(cases.iter().filter(|(instr, _)| instr.size() == 8).count() > 200);
    assert_read_as(&cases);
}
