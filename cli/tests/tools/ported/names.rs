// Ported from names.h by `gpu-isa port`.

use gpu_instr::gpu_instr;

/// `dim`.
#[gpu_instr(bits = 32)]
#[doc(alias = "dim")]
pub enum Dim {
    Dim1d = 0,
    Dim2d = 1,
}

/// `format`.
#[gpu_instr(bits = 2)]
#[doc(alias = "format")]
pub enum Format {
    Rgb5_6_5 = 0,
    Rgb56_5 = 1,
    Self2 = 2,
    Bits = 3,
}

impl Format {
    pub const LAYOUT2: Self = Self::Rgb5_6_5;
}

// `tables`, which has repeated values.
pub const ALU_ADD: u8 = 0;
pub const ALU_MUL: u8 = 1;
pub const TEX_LOAD: u8 = 0;
pub const TEX_STORE: u8 = 1;

/// `wide.pick`.
#[gpu_instr(bits = 32)]
pub enum WidePick {
    X = 0,
    Y = 1,
}

/// `Result`.
#[gpu_instr(bits = 8)]
#[doc(alias = "Result")]
pub struct Result2 {
    #[doc(alias = "self")]
    pub self_: bool,
    #[doc(alias = "Self")]
    pub self3: bool,
    #[doc(alias = "_")]
    pub field_: bool,
    #[doc(alias = "__x")]
    pub x3: bool,
    pub x: bool,
    #[doc(alias = "with_x")]
    pub with_x_: bool,
    pub r#gen: bool,
    #[doc(alias = "_3d")]
    pub field_3d: bool,
}

/// `Some`.
#[gpu_instr(bits = 8)]
#[doc(alias = "Some")]
pub struct Some2 {
    pub a: i8,
}

/// `foo`.
#[gpu_instr(bits = 8)]
#[doc(alias = "foo")]
pub struct Foo {
    pub b: i8,
}

/// `FooFields`.
#[gpu_instr(bits = 8)]
#[doc(alias = "FooFields")]
pub struct FooFields2 {
    pub c: i8,
}

/// `foo_t`.
#[gpu_instr(bits = 8)]
#[doc(alias = "foo_t")]
pub struct Foo2 {
    pub d: i8,
}

/// `wide.dims`.
#[gpu_instr(bits = 256)]
pub struct WideDims {
    pub dims: [Result<Dim, u32>; 2],
    _pad_at_64: [u8; 24],
}

/// `wide.pick`.
#[gpu_instr(bits = 256)]
pub struct WidePick2 {
    pub pick: Result<WidePick, u32>,
    _pad_at_32: [u8; 28],
}

/// `wide`.
#[gpu_instr(bits = 256)]
#[doc(alias = "wide")]
pub union Wide {
    pub dims: WideDims,
    pub pick: WidePick2,
    pub all: [u8; 32],
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each field's name, lowest bit and width, as the C compiler laid them out.
    #[test]
    #[rustfmt::skip]
    fn fields_are_where_c_has_them() {
        check(Result2::LAYOUT, 8, &[
            ("self_", 0, 1), ("self3", 1, 1), ("field_", 2, 1), ("x3", 3, 1), ("x", 4, 1),
            ("with_x_", 5, 1), ("gen", 6, 1), ("field_3d", 7, 1),
        ]);
        check(Some2::LAYOUT, 8, &[
            ("a", 0, 8),
        ]);
        check(Foo::LAYOUT, 8, &[
            ("b", 0, 8),
        ]);
        check(FooFields2::LAYOUT, 8, &[
            ("c", 0, 8),
        ]);
        check(Foo2::LAYOUT, 8, &[
            ("d", 0, 8),
        ]);
        check(WideDims::LAYOUT, 256, &[
            ("dims", 0, 64),
        ]);
        check(WidePick2::LAYOUT, 256, &[
            ("pick", 0, 32),
        ]);
        check(Wide::LAYOUT, 256, &[
            ("dims", 0, 256), ("pick", 0, 256), ("all", 0, 256),
        ]);
    }

    /// A field may gain a leading `_`, or keep its old name as a `#[doc(alias)]`.
    #[track_caller]
    fn check(layout: &gpu_instr::Layout, bits: u32, fields: &[(&str, u32, u32)]) {
        assert_eq!(layout.bits, bits, "the width of {layout}");
        for &(name, lsb, width) in fields {
            let found = layout.fields().iter().find(|field| {
                field.name.trim_start_matches('_') == name || field.aliases.contains(&name)
            });
            let place = found.map(|field| (field.lsb, field.width()));
            assert_eq!(place, Some((lsb, width)), "{layout}.{name}");
        }
    }
}
