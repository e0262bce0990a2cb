//! The layouts that every contender declares.

/// A field: `bool` if it has one bit, and otherwise unsigned.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// The nested word that holds it, for the contender that nests.
    pub group: &'static str,
    pub lsb: u32,
    pub width: u32,
}

pub struct Word {
    pub name: String,
    pub bits: u32,
    pub fields: Vec<Field>,
}

impl Field {
    /// The smallest Rust primitive that holds the field.
    pub fn primitive(&self) -> String {
        self.typed("u", self.width.next_power_of_two().max(8))
    }

    /// `bool`, or a name such as `u11`.
    pub fn typed(&self, prefix: &str, width: u32) -> String {
        if self.width == 1 { "bool".to_owned() } else { format!("{prefix}{width}") }
    }

    /// Whether its primitive has values that don't fit.
    pub fn is_ranged(&self) -> bool {
        !matches!(self.width, 1 | 8 | 16 | 32)
    }

    pub fn max(&self) -> u64 {
        (1 << self.width) - 1
    }
}

impl Word {
    /// Each group is its name and its fields, as `name:width`.
    fn new(name: &str, groups: &[(&'static str, &str)]) -> Self {
        let (mut bits, mut fields) = (0, Vec::new());
        for (group, list) in groups {
            for (name, width) in list.split_whitespace().filter_map(|field| field.split_once(':')) {
                let width = width.parse().expect("a width");
                fields.push(Field { name: format!("{group}_{name}"), group, lsb: bits, width });
                bits += width;
            }
        }
        Self { name: name.to_owned(), bits, fields }
    }

    /// One piece of text for each field.
    pub fn each(&self, text: impl Fn(&Field) -> String) -> String {
        self.fields.iter().map(text).collect()
    }

    /// The nested words, with the positions of their fields in this one.
    pub fn groups(&self) -> impl Iterator<Item = Self> {
        self.fields.chunk_by(|a, b| a.group == b.group).map(|fields| Self {
            name: format!("{}_{}", self.name, fields[0].group),
            bits: fields.iter().map(|field| field.width).sum(),
            fields: fields.to_vec(),
        })
    }

    /// The field that the patch kernel writes.
    pub fn patched(&self) -> &Field {
        self.fields.iter().find(|field| field.name == "src1_reg").expect("a field to patch")
    }
}

/// An a3xx category 2 instruction, and a Gen8 instruction with three direct operands.
pub fn instructions() -> [Word; 2] {
    let a3xx_source = "reg:11 form:3 neg:1 abs:1";
    let a3xx_control = "dst:8 repeat:2 sat:1 src1_r:1 ss:1 ul:1 dst_half:1 ei:1 cond:3 src2_r:1 \
        full:1 opc:6 jmp_tgt:1 sync:1 cat:3";
    let header = "opcode:7 pad:1 access:1 dependency:2 nib:1 quarter:2 thread:2 predicate:4 \
        inverse:1 size:3 cond:4 acc_wr:1 compact:1 debug:1 saturate:1";
    let dst = "flag_sub:1 flag:1 mask:1 file:2 kind:4 src0_file:2 src0_kind:4 pad:1 subreg:5 reg:8 \
        stride:2 indirect:1";
    let source = "subreg:5 reg:8 abs:1 neg:1 indirect:1 stride:2 width:3 vertical:4";
    let (src0, src1) =
        (format!("{source} src1_file:2 src1_kind:4 pad:1"), format!("{source} pad:7"));
    [
        Word::new("Cat2", &[("src1", a3xx_source), ("src2", a3xx_source), ("op", a3xx_control)]),
        Word::new("Gen8", &[("header", header), ("dst", dst), ("src0", &src0), ("src1", &src1)]),
    ]
}

/// Structs of 64 bits in 20 fields, no two in the same order.
pub fn many(count: usize) -> Vec<Word> {
    let mut widths = [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 8, 11];
    let mut random = 1_usize;
    let word = |number| {
        for index in 0..widths.len() {
            random = (random * 75 + 74) % 65537;
            widths.swap(index, random % (index + 1));
        }
        let fields = widths.iter().enumerate().map(|(index, width)| format!("{index}:{width} "));
        Word::new(&format!("Word{number}"), &[("field", &String::from_iter(fields))])
    };
    (0..count).map(word).collect()
}
