//! Edits to a decoded program, in place and through the builder.

use Target::{Cayman, R700};
use isa_r600::prelude::*;

fn decoded(target: Target, source: &str) -> Program {
    Program::decode(target, &target.assemble(source).unwrap()).unwrap()
}

#[track_caller]
fn assert_is(program: &Program, source: &str) {
    assert_eq!(program.to_string(), decoded(program.target(), source).to_string());
}

#[test]
fn a_patch_that_changes_a_size_is_an_error() {
    let program = decoded(R700, "ALU\n MOV R0.x, R1.x\nNOP EOP");
    let patches: [fn(&mut Program); _] = [
        |program| program.alus_mut()[0] = Alu::mov(R0.x(), Src::literal_in(Chan::X, 7)),
        |program| *program.cf_of_mut(0).unwrap() = CfOp::Alu.into(),
    ];
    for patch in patches {
        let mut program = program.clone();
        patch(&mut program);
        let error = EncodeError::Layout { op: "ALU", offset: 0 };
        assert_eq!(program.encode(), Err(error));
        assert_eq!(program.check()[0].reason, error.into());
    }
}

#[test]
fn nodes_that_share_a_clause_share_its_patches() {
    let source = "TEX\n SAMPLE R1.xyzw, R0.xyzw\nALU @20\n MOV R0.x, R1.x\nALU\n MOV R2.x, R1.y
        ALU 1 @20 SHARED\nNOP EOP";
    let mut program = decoded(R700, source);
    let shared = Vec::from_iter(program.nodes().iter().map(|node| node.is_shared()));
    assert_eq!(shared, [false, false, false, true, false]);
    assert_eq!([0, 1, 9].map(|node| program.fetches_of(node).len()), [1, 0, 0]);
    program.groups_of_mut(3).flatten().for_each(|alu| alu.clamp = true);
    assert!(program.groups_of(1).eq(program.groups_of(3)));
    assert_eq!(program.encode(), Ok(R700.assemble(&source.replacen("MOV", "MOV_sat", 1)).unwrap()));
}

#[test]
fn a_patch_in_place_changes_only_what_it_names() {
    let source = "TEX\n SAMPLE R1.xyzw, R0.xyzw\nTEX\n SAMPLE R2.xyzw, R0.xyzw
        ALU\n x: MUL R0.x, R1.x, 2.5\n y: MOV R0.y, R1.y\n MOV R0.z, R1.z\nNOP EOP";
    let mut program = decoded(R700, source);
    let [Fetch::Tex(tex)] = program.fetches_of_mut(1) else { panic!() };
    tex.dst = R3;
    program.alus_mut()[2].sources_mut()[0] = R4.w().into();
    // The group's pair of literals has a channel to spare.
    let mut group = program.groups_mut().next().unwrap();
    group.instrs_mut()[1].sources_mut()[0] = 7.5.into();
    let placed = group.placed(R700).unwrap();
    group.instrs_mut().copy_from_slice(placed.instrs());
    program.cfs_mut().last().unwrap().flags_mut().barrier = false;
    assert!(program.cf_of_mut(4).is_none());

    let edits = [("R2", "R3"), ("R1.z", "R4.w"), ("R1.y", "7.5"), ("NOP", "NOP NO_BARRIER")];
    assert_is(
        &program,
        &edits.iter().fold(source.into(), |text: String, (old, new)| text.replace(old, new)),
    );
}

#[test]
fn a_register_becomes_a_literal_and_back() {
    let source = "ALU\n MOV R0.x, R1.x\n MOV R0.y, R1.y\nNOP EOP";
    let mut program = decoded(R700, source);
    for (src, text) in [(Src::from(2.5), "2.5"), (R1.x().into(), "R1.x")] {
        program.alus_mut()[0].sources_mut()[0] = src;
        assert!(program.encode().is_err());
        program = program.to_builder().finish().unwrap();
        assert_is(&program, &source.replace("R1.x", text));
    }
}

#[test]
fn instructions_groups_and_fetches_come_and_go() {
    let before = "TEX\n SAMPLE R1.xyzw, R0.xyzw\n SAMPLE R2.xyzw, R0.xyzw
        ALU\n x: MOV R0.x, R1.x\n y: MOV R0.y, 2.5\n MOV R3.x, R1.x\nNOP EOP";
    let after = "TEX\n SAMPLE R2.xyzw, R0.xyzw
        ALU\n x: MOV R0.x, R1.x\n z: MOV R0.z, R1.z\n MOV R4.x, 3.5\nNOP EOP";
    let builder = decoded(R700, before).to_builder_with(|_, instrs| match &mut instrs[..] {
        [_, Instr::Fetch(_), _] => drop(instrs.remove(1)),
        [_, Instr::Group(first), second] => {
            first.retain(|alu| alu.dst.chan == Chan::X);
            first.try_push(R700, Alu::mov(R0.z(), R1.z())).unwrap();
            *second = Alu::mov(R4.x(), 3.5).into();
        }
        _ => {}
    });
    assert_is(&builder.finish().unwrap(), after);
}

#[test]
fn branches_and_the_end_follow_an_edit_of_control_flow() {
    for (target, end) in [(R700, " EOP"), (Cayman, "\nCF_END")] {
        let program =
            decoded(target, &format!("JUMP to\nNOP\nto:\nEXPORT_DONE PIXEL 0 R0.xyzw{end}"));
        let last = program.nodes().len() - 1;
        let builder = program.to_builder_with(|node, instrs| {
            match node {
                1 => instrs.clear(),
                2 => instrs.insert(0, Alu::mov(R0.x(), R1.x()).into()),
                _ => {}
            }
            if node == last {
                instrs.push(Export::param(u5!(0), R1).done().into());
            }
        });
        let after = "JUMP to\nto:\nALU\n MOV R0.x, R1.x
            EXPORT_DONE PIXEL 0 R0.xyzw\nEXPORT_DONE PARAM 0 R1.xyzw";
        assert_is(&builder.finish().unwrap(), &format!("{after}{end}"));
    }
}

#[test]
fn an_end_that_an_edit_clears_is_gone() {
    let program = decoded(R700, "CALL sub\nNOP EOP\nsub:\nRET");
    let builder = program.to_builder_with(|_, instrs| {
        if let [Instr::Cf(cf)] = &mut instrs[..] {
            cf.flags_mut().end_of_program = false;
        }
    });
    assert_is(&builder.finish().unwrap(), "CALL sub\nNOP\nsub:\nRET");
}

#[test]
fn the_builder_parts_nodes_that_share_a_clause() {
    let program = decoded(R700, "ALU @6\n MOV R0.x, R1.x\nALU 1 @6 SHARED\nNOP EOP");
    let builder = program.to_builder_with(|node, instrs| {
        if let (1, [_, Instr::Group(group)]) = (node, &mut instrs[..]) {
            group.instrs_mut()[0].clamp = true;
        }
    });
    let after = "ALU\n MOV R0.x, R1.x\nALU\n MOV_sat R0.x, R1.x\nNOP EOP";
    assert_is(&builder.finish().unwrap(), after);
}
