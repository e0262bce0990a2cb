//! The front end, against an interpreter of its operations.

use gpu_instr_examples::front::*;

use crate::{GLOW, random};

fn run(shader: &Shader, inputs: &[f32]) -> Vec<f32> {
    let mut registers = vec![0.0; shader.registers as usize];
    registers[..shader.inputs as usize].copy_from_slice(&inputs[..shader.inputs as usize]);
    block(&shader.body, &mut registers);
    shader.outputs.iter().map(|reg| registers[reg.0 as usize]).collect()
}

fn read(source: Source, registers: &[f32]) -> f32 {
    registers[source.reg.0 as usize] * if source.negate { -1.0 } else { 1.0 }
}

fn holds(condition: &Condition, registers: &[f32]) -> bool {
    let (a, b) = (read(condition.a, registers), read(condition.b, registers));
    match condition.relation {
        Relation::Less => a < b,
        Relation::LessOrEqual => a <= b,
        Relation::Equal => a == b,
        Relation::NotEqual => a != b,
    }
}

fn block(ops: &[Op], registers: &mut [f32]) {
    for op in ops {
        match op {
            Op::Const(dst, number) => registers[dst.0 as usize] = *number,
            Op::Unary(dst, op, a) => {
                let a = read(*a, registers);
                registers[dst.0 as usize] = match op {
                    Unary::Move => a,
                    Unary::Sqrt => a.sqrt(),
                    Unary::Reciprocal => a.recip(),
                };
            }
            Op::Binary(dst, op, a, b) => {
                let (a, b) = (read(*a, registers), read(*b, registers));
                registers[dst.0 as usize] = match op {
                    Binary::Add => a + b,
                    Binary::Mul => a * b,
                    Binary::Min => a.min(b),
                    Binary::Max => a.max(b),
                };
            }
            Op::If(condition, then, _) if holds(condition, registers) => block(then, registers),
            Op::If(_, _, otherwise) => block(otherwise, registers),
            Op::DoWhile(body, condition) => {
                block(body, registers);
                while holds(condition, registers) {
                    block(body, registers);
                }
            }
        }
    }
}

fn value_of(source: &str, inputs: &[f32]) -> Vec<f32> {
    let mut shader = parse(source).unwrap();
    allocate(&mut shader, 32).unwrap();
    run(&shader, inputs)
}

#[test]
fn shaders_compute_what_they_say() {
    assert_eq!(value_of(GLOW, &[0.0, 0.25]), [0.75, 0.25]);
    assert_eq!(value_of(GLOW, &[1.5, 0.0]), [0.5f32.powi(8), 1.5]);
    assert_eq!(
        value_of("in a, b\nout a - b * 2 - -1, 8 / b / 2, -(a + b), a, a", &[7.0, 2.0]),
        [4.0, 2.0, -9.0, 7.0, 7.0]
    );
    assert_eq!(
        value_of("in a; let b = a; a = 5; let c = 1; let d = c; c = 2; out a, b, c, d", &[3.0]),
        [5.0, 3.0, 2.0, 1.0]
    );
    assert_eq!(value_of("let n = 0\nrepeat 3 { repeat 4 { n = n + 1 } }\nout n", &[]), [12.0]);
}

#[test]
fn else_if_takes_the_first_test_that_holds() {
    let sign = "in x; if x < 0 { x = -1 } else if x * 2 > 0 { x = 1 } else { x = 5 }; out x";
    assert_eq!([-3.0, 3.0, 0.0].map(|x| value_of(sign, &[x])[0]), [-1.0, 1.0, 5.0]);
    let chain = format!("in x\n{}{{ }}\nout x", "if x < 1 { } else ".repeat(100_000));
    assert!(parse(&chain).unwrap_err().to_string().ends_with("at most 32 deep"));
}

#[test]
fn allocation_changes_no_result() {
    for seed in 0..300 {
        let source = random::shader(seed);
        let inputs = [0.5, 2.0, 1.25, 7.0, 0.125];
        let (before, after) = (run(&parse(&source).unwrap(), &inputs), value_of(&source, &inputs));
        assert_eq!(format!("{before:?}"), format!("{after:?}"), "{source}");
    }
}

#[test]
fn faults_say_where_and_why() {
    let error = |source: &str| parse(source).unwrap_err().to_string();
    assert_eq!(error("in speed\nout sped"), "2:5: unknown name `sped`; did you mean `speed`?");
    assert_eq!(
        error("in x\nif x < 1 { let y = 2 }\nout y"),
        "3:5: unknown name `y`; did you mean `x`?"
    );
    assert_eq!(
        error("const k = 1\nk = 2\nout k"),
        "2:1: this is a constant; declare it with `let` to change it"
    );
    assert_eq!(
        error("in x\nx = 1"),
        "2:6: expected a statement or `out`, found the end of the line"
    );
    assert_eq!(
        error(&format!("out {}", "(".repeat(100_000))),
        "1:37: blocks and brackets nest at most 32 deep"
    );
}

#[test]
fn text_as_people_save_it_means_the_same() {
    for variant in [
        GLOW.replace('\n', "\r\n"),
        format!("\u{feff}{GLOW}"),
        GLOW.replace(' ', "\t"),
        GLOW.to_uppercase(),
    ] {
        assert_eq!(parse(&variant).unwrap(), parse(GLOW).unwrap());
    }
}
