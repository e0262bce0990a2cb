//! The table against Intel's: numbers, names, classes, platforms and the bytes that follow.

use isa_visa::op::{Class, Entry, Group, Kind, LscKind, Op, Platform, Presence, Types, Width};
use isa_visa::word::{Caching, Exec, ExecSize, Predicate, Region, Stride, Type};

fn rows(tsv: &str) -> Vec<Vec<&str>> {
    tsv.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

fn number(hex: &str) -> u8 {
    u8::from_str_radix(&hex[2..], 16).unwrap()
}

/// An operation's slots in the notation of the tables.
fn bytes_of(op: Op) -> String {
    let slots = op.form().slots.iter().map(|slot| {
        let width = |width| match width {
            Width::U8 => "u8",
            Width::U16 => "u16",
            Width::U32 => "u32",
            Width::Id => "id",
            Width::SamplerOp => "op",
        };
        let kind = match slot.kind {
            Kind::Exec(_) => "exec",
            _ if slot.name == "pred" => "pred",
            Kind::Field(field) => width(field.width),
            Kind::String(string) => width(string),
            Kind::Label(_) => "u16",
            Kind::Vector(_) => "vec",
            Kind::Raw => "raw",
            _ => "u8",
        };
        format!("{kind}{}", if slot.presence == Presence::Repeated { "*n" } else { "" })
    });
    slots.collect::<Vec<_>>().join(" ")
}

/// The notation without its remarks in brackets.
fn plain(bytes: &str) -> String {
    let fields = bytes.split(' ').filter(|field| *field != "-");
    fields.map(|field| field.split('(').next().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn all_opcodes_agree_with_intels_table() {
    let rows = rows(include_str!("data/ops.tsv"));
    assert_eq!(rows.len(), Entry::COUNT);
    assert_eq!(Entry::of(Entry::COUNT as u8), None);
    for row in rows {
        let [opcode, name, class, platform, sources, destinations, bytes] = row[..] else {
            panic!("{row:?}")
        };
        let entry = Entry::of(number(opcode)).unwrap();
        let ours = format!("ISA_Inst_{:?}", entry.class());
        assert!(ours.replace('_', "").eq_ignore_ascii_case(&class.replace('_', "")), "{row:?}");
        let platform = match (name, platform.trim_start_matches("GENX_")) {
            ("add3" | "add3.o" | "bfn", _) => Platform::XeHp,
            (_, "ALL") => Platform::Bdw,
            (_, platform) => Platform::from_name(platform).unwrap(),
        };
        assert_eq!(entry.platform(), platform, "{row:?}");
        match entry {
            Entry::Reserved => assert!(name.starts_with("reserved")),
            Entry::Group(group) => assert_eq!(group.name(), name),
            Entry::Op(op) => {
                assert_eq!((op.name(), bytes_of(op)), (name, plain(bytes)));
                if matches!(
                    entry.class(),
                    Class::Mov | Class::Arith | Class::Logic | Class::Compare | Class::Address
                ) {
                    let counts = [op.form().sources(), op.form().destinations()]
                        .map(|count| count.to_string());
                    assert_eq!(counts, [sources, destinations], "{name}");
                }
            }
        }
    }
}

#[test]
fn all_sub_opcodes_agree_with_intels_tables() {
    let rows = rows(include_str!("data/subops.tsv"));
    assert_eq!(rows.len(), Group::ALL.iter().flat_map(|group| group.ops()).count());
    for row in rows {
        let [opcode, sub_opcode, name, bytes, kind, encoding, extra] = row[..] else {
            panic!("{row:?}")
        };
        let Some(Entry::Group(group)) = Entry::of(number(opcode)) else { panic!("{row:?}") };
        let op = group.by_number(number(sub_opcode)).unwrap();
        assert_eq!((group.by_name(name), bytes_of(op)), (Some(op), plain(bytes)), "{name}");
        let ours = op.lsc().map(|info| (info.kind.name(), info.encoding, info.extra_operands));
        assert_eq!(
            ours,
            (kind != "-").then(|| (kind, number(encoding), extra.parse().unwrap_or(0)))
        );
    }
    assert_eq!(Group::Svm.by_number(0), None);
    assert_eq!(Group::LscUntyped.by_name("lsc_nothing"), None);
}

#[test]
fn cache_policies_encode_by_the_kind_of_operation() {
    let bits = |op: Op, l1, l3| op.lsc().unwrap().cache_bits(l1, l3).map(|bits| bits.to_bits());
    assert_eq!(bits(Op::LscLoad, Caching::Cached, Caching::Cached), Ok(4 << 17));
    assert_eq!(bits(Op::LscStore, Caching::WriteBack, Caching::WriteBack), Ok(7 << 17));
    let error = bits(Op::LscAtomicIadd, Caching::Cached, Caching::Cached).unwrap_err();
    assert_eq!(error.kind, LscKind::Atomic);
    assert!(error.to_string().ends_with(".ca.ca, only .df.df, .uc.uc or .uc.wb"));
}

#[test]
fn words_have_intels_bits() {
    assert_eq!(Exec::UNIFORM.with_size(ExecSize::S16).to_bits(), 0x84);
    assert_eq!((!Predicate::new().with_id(gpu_instr::u12!(5)).all()).to_bits(), 0xc005);
    assert_eq!(Region::of(Stride::S8, Stride::S8, Stride::S1).to_bits(), 0x255);
    assert!(Types::INTEGER.contains(Type::Ud) && !Types::INTEGER.contains(Type::Bf));
}
