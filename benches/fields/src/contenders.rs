//! How each contender spells a declaration, a write and a read.

use crate::words::{Field, Word};

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    Shifts,
    C,
    GpuInstr,
    /// The same bits as a struct of unions of structs.
    GpuInstrNested,
    Chapa,
    Bitbybit,
    BitfieldStruct,
    Bilge,
    ModularBitfield,
}

use Contender::*;

impl Contender {
    pub const ALL: [Self; 9] = [
        Shifts,
        C,
        GpuInstr,
        GpuInstrNested,
        Chapa,
        Bitbybit,
        BitfieldStruct,
        Bilge,
        ModularBitfield,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Shifts => "plain shifts",
            C => "C bitfields",
            GpuInstr => "gpu-instr",
            GpuInstrNested => "gpu-instr nested",
            Chapa => "chapa",
            Bitbybit => "bitbybit",
            BitfieldStruct => "bitfield-struct",
            Bilge => "bilge",
            ModularBitfield => "modular-bitfield",
        }
    }

    pub fn module(self) -> String {
        format!("with_{}", self.title().replace([' ', '-'], "_").to_lowercase())
    }

    /// Its lines under `[dependencies]`, if it is a crate.
    pub fn dependencies(self) -> Option<&'static str> {
        Some(match self {
            Shifts | C | GpuInstrNested => return None,
            GpuInstr => "gpu-instr.workspace = true\n",
            Chapa => "chapa = '=0.11.0'\n",
            Bitbybit => "bitbybit = '=2.0.1'\narbitrary-int = '2'\n",
            BitfieldStruct => "bitfield-struct = '=0.13.0'\n",
            Bilge => "bilge = '=0.5.0'\n",
            ModularBitfield => "modular-bitfield = '=0.13.1'\n",
        })
    }

    pub fn imports(self) -> &'static str {
        match self {
            GpuInstr | GpuInstrNested => "pub use gpu_instr::*;",
            Bitbybit => "pub use arbitrary_int::prelude::*;",
            Bilge => "pub use bilge::prelude::*;",
            ModularBitfield => "use modular_bitfield::prelude::*;",
            Shifts | C | Chapa | BitfieldStruct => "",
        }
    }

    /// The type that the contender's setters take.
    pub fn field_type(self, field: &Field) -> String {
        match self {
            GpuInstr | GpuInstrNested | Bitbybit | Bilge => field.typed("u", field.width),
            _ => field.primitive(),
        }
    }

    /// The word as a Rust item. Each has `Copy` and `Debug`.
    pub fn declare(self, word: &Word) -> String {
        let Word { name, bits, .. } = word;
        let attribute = match self {
            Shifts | C => return String::new(),
            GpuInstrNested => return nested(word),
            GpuInstr => format!("#[gpu_instr(bits = {bits})]"),
            Chapa => {
                format!("#[chapa::bitfield(u{bits}, order = lsb0)] #[derive(Clone, Copy, Debug)]")
            }
            Bitbybit => format!("#[bitbybit::bitfield(u{bits}, debug)]"),
            BitfieldStruct => format!("#[bitfield_struct::bitfield(u{bits})]"),
            Bilge => {
                format!("#[bitsize({bits}, new = pub)] #[derive(Clone, Copy, FromBits, DebugBits)]")
            }
            ModularBitfield => "#[bitfield] #[derive(Clone, Copy, Debug)]".to_owned(),
        };
        let fields = word.each(|field| {
            let (Field { name, lsb, width, .. }, ty) = (field, self.field_type(field));
            let msb = lsb + width - 1;
            match self {
                Chapa => format!("    #[bits({lsb}..={msb})] pub {name}: {ty},\n"),
                Bitbybit if *width == 1 => format!("    #[bit({lsb}, rw)] {name}: {ty},\n"),
                Bitbybit => format!("    #[bits({lsb}..={msb}, rw)] {name}: {ty},\n"),
                BitfieldStruct => format!("    #[bits({width})] pub {name}: {ty},\n"),
                ModularBitfield => format!("    pub {name}: {},\n", field.typed("B", *width)),
                _ => format!("    pub {name}: {ty},\n"),
            }
        });
        format!("{attribute}\npub struct {name} {{\n{fields}}}\n")
    }

    /// A primitive as the setter's type, with the range check that the contender has there.
    pub fn checked(self, field: &Field, value: &str) -> String {
        match self {
            GpuInstr | GpuInstrNested if field.is_ranged() => {
                format!("u{}::new({value}).unwrap()", field.width)
            }
            Bitbybit | Bilge if field.is_ranged() => format!("u{}::new({value})", field.width),
            _ => value.to_owned(),
        }
    }

    /// What turns a getter's result into a primitive.
    pub fn primitive(self, field: &Field) -> &'static str {
        match self {
            GpuInstr | GpuInstrNested if field.is_ranged() => ".get()",
            Bitbybit | Bilge if field.is_ranged() => ".value()",
            _ => "",
        }
    }

    /// The word with the raw bits `bits`.
    pub fn wrap(self, Word { name, .. }: &Word, bits: &str) -> String {
        match self {
            Shifts | C => bits.to_owned(),
            GpuInstr | GpuInstrNested | BitfieldStruct => format!("{name}::from_bits({bits})"),
            Chapa => format!("{name}::from_raw({bits})"),
            Bitbybit => format!("{name}::new_with_raw_value({bits})"),
            Bilge => format!("{name}::from({bits})"),
            ModularBitfield => format!("{name}::from_bytes(({bits}).to_le_bytes())"),
        }
    }

    /// The raw bits of `value`.
    pub fn unwrap(self, Word { bits, .. }: &Word, value: &str) -> String {
        match self {
            Shifts | C => value.to_owned(),
            GpuInstr | GpuInstrNested => format!("{value}.to_bits()"),
            BitfieldStruct => format!("{value}.into_bits()"),
            Chapa => format!("{value}.raw()"),
            Bitbybit => format!("{value}.raw_value()"),
            Bilge => format!("u{bits}::from({value})"),
            ModularBitfield => format!("u{bits}::from_le_bytes({value}.into_bytes())"),
        }
    }

    /// A whole word, from a `value` for each field.
    pub fn build(self, word: &Word, value: &dyn Fn(&Field) -> String) -> String {
        let Word { name, bits, .. } = word;
        let chain = word.each(|field| format!(".with_{}({})", field.name, value(field)));
        match self {
            Shifts | C => {
                let checks = word.each(|field| range_check(field, &value(field)));
                let terms =
                    word.each(|field| format!(" | ({} as u{bits}) << {}", value(field), field.lsb));
                format!("{{ {checks} 0{terms} }}")
            }
            GpuInstr => {
                let fields = word.each(|field| format!("{}: {},", field.name, value(field)));
                format!("{name}::from_fields({name}Fields {{ {fields} }})")
            }
            GpuInstrNested => {
                let groups = word.groups().map(|group| {
                    format!("{}: {}.into(),", group.fields[0].group, GpuInstr.build(&group, value))
                });
                format!("{name}::from_fields({name}Fields {{ {} }})", String::from_iter(groups))
            }
            Chapa => format!("{name}::zeroed(){chain}"),
            Bitbybit => format!("{name}::ZERO{chain}"),
            BitfieldStruct | ModularBitfield => format!("{name}::new(){chain}"),
            Bilge => format!("{name}::new({})", word.each(|field| value(field) + ",")),
        }
    }

    /// A field of `word`.
    pub fn read(self, field: &Field) -> String {
        let Field { name, lsb, group, .. } = field;
        match self {
            Shifts | C if field.width == 1 => format!("word >> {lsb} & 1 != 0"),
            Shifts | C => format!("(word >> {lsb} & {}) as {}", field.max(), field.primitive()),
            GpuInstrNested => format!("word.{group}().view().{name}()"),
            _ => format!("word.{name}()"),
        }
    }

    /// A statement that sets a field of `word`.
    pub fn write(self, word: &Word, field: &Field, value: &str) -> String {
        let (Field { name, lsb, group, .. }, bits) = (field, word.bits);
        match self {
            Shifts | C => {
                let (check, max) = (range_check(field, value), field.max());
                format!("{check} word = word & !({max} << {lsb}) | ({value} as u{bits}) << {lsb};")
            }
            GpuInstrNested => format!("set!(word.{group}.view.{name} = {value});"),
            _ => format!("word.set_{name}({value});"),
        }
    }
}

fn range_check(field: &Field, value: &str) -> String {
    if field.is_ranged() { format!("assert!({value} <= {});", field.max()) } else { String::new() }
}

fn nested(word: &Word) -> String {
    let (mut types, mut fields) = (String::new(), String::new());
    for group in word.groups() {
        let Word { name, bits, .. } = &group;
        types += &GpuInstr.declare(&group);
        types += &format!(
            "#[gpu_instr(bits = {bits})]\npub union {name}Union {{ pub view: {name}, pub raw: u{bits} }}\n"
        );
        fields += &format!("#[bits({bits})] pub {}: {name}Union,", group.fields[0].group);
    }
    format!("{types}#[gpu_instr(bits = {})]\npub struct {} {{ {fields} }}\n", word.bits, word.name)
}
