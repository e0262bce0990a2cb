//! Enums whose variants have a spelling and properties, one row each.

/// An enum that assembly text spells by name. [`table!`](crate::table!) implements it.
pub trait Named: Copy + 'static {
    /// Every variant, in the table's order.
    const ALL: &'static [Self];

    /// The variant's spelling.
    fn name(self) -> &'static str;

    /// The variant with this spelling, in any letter case.
    fn from_name(name: &str) -> Option<Self>;
}

/// The length of [`rows_by_number`]: 0 where the numbers are the places, or too large for a table.
#[doc(hidden)]
pub const fn numbers_spanned(numbers: &[usize]) -> usize {
    let (mut row, mut span, mut in_place) = (0, 0, true);
    while row < numbers.len() {
        in_place &= numbers[row] == row;
        if numbers[row] >= span {
            span = numbers[row].saturating_add(1);
        }
        row += 1;
    }
    if in_place || span > 1024 { 0 } else { span }
}

/// For each number, its place in `numbers`.
#[doc(hidden)]
pub const fn rows_by_number<const SPAN: usize>(numbers: &[usize]) -> [u16; SPAN] {
    let (mut rows, mut row) = ([0; SPAN], 0);
    while SPAN > 0 && row < numbers.len() {
        rows[numbers[row]] = row as u16;
        row += 1;
    }
    rows
}

/// Declares an enum with one row for each variant: its number, its spelling and its properties.
///
/// The number and the properties are optional. The enum gets `ALL`, `name()`, `text()` (the name
/// as a [`Text`](crate::Text)), `from_name()`, `info()`, `Display` and [`Named`]. A number or a name
/// that stands twice does not compile. The enum must be `Copy`, as `#[gpu_instr]` makes it.
///
/// ```
/// pub struct Info {
///     pub sources: u8,
/// }
///
/// isa_common::table! {
///     /// What the ALU does.
///     #[gpu_instr::gpu_instr(bits = 4)]
///     pub enum Opc: Info {
///         Add = 0, "add", Info { sources: 2 };
///         /// Rounds down.
///         Floor = 9, "floor", Info { sources: 1 };
///     }
/// }
///
/// assert_eq!(Opc::from_name("FLOOR"), Some(Opc::Floor));
/// assert_eq!(Opc::Add.info().sources, 2);
/// ```
#[macro_export]
macro_rules! table {
    (
        $(#[$($attribute:tt)*])*
        $visibility:vis enum $enum:ident: $info:ty {
            $($(#[$($row_attribute:tt)*])* $variant:ident $(= $number:literal)?, $name:literal, $row:expr;)+
        }
    ) => {
        $crate::table! {
            $(#[$($attribute)*])*
            $visibility enum $enum {
                $($(#[$($row_attribute)*])* $variant $(= $number)?, $name;)+
            }
        }

        impl $enum {
            /// The properties in this variant's row.
            #[inline]
            pub const fn info(self) -> &'static $info {
                const ROWS: &[$info] = &[$($row),+];
                &ROWS[self.row()]
            }
        }
    };
    (
        $(#[$($attribute:tt)*])*
        $visibility:vis enum $enum:ident {
            $($(#[$($row_attribute:tt)*])* $variant:ident $(= $number:literal)?, $name:literal;)+
        }
    ) => {
        $(#[$($attribute)*])*
        $visibility enum $enum {
            $(
                #[doc = ::core::concat!("`", $name, "`.")]
                $(#[$($row_attribute)*])*
                $variant $(= $number)?,
            )+
        }

        impl $enum {
            /// Every variant, in the table's order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            /// The variant's place in `ALL`. Arrays indexed by it need no pointer for each row.
            #[inline(always)]
            const fn row(self) -> usize {
                // The `match` may be compiled to a jump that is hard to guess.
                const ROWS: &[u16] = &{
                    const NUMBERS: &[usize] = &[$($enum::$variant as usize),+];
                    $crate::rows_by_number::<{ $crate::numbers_spanned(NUMBERS) }>(NUMBERS)
                };
                if !ROWS.is_empty() {
                    return ROWS[self as usize] as usize;
                }
                #[allow(clippy::enum_variant_names)]
                enum Row {
                    $($variant),+
                }
                (match self {
                    $(Self::$variant => Row::$variant,)+
                }) as usize
            }

            /// The spelling in assembly text.
            #[inline]
            pub const fn name(self) -> &'static str {
                Self::NAMES[self.row()]
            }

            /// The spelling, ready for a listing.
            #[inline]
            pub const fn text(
                self,
            ) -> &'static $crate::Text<{ $crate::text::width_for(&[$($name),+]) }> {
                &(const { &[$($crate::Text::new($name)),+] })[self.row()]
            }

            /// The variant with this spelling, in any letter case.
            #[inline]
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                static INDEX: $crate::NameIndex<{ $crate::slots_for($enum::ALL.len()) }> =
                    $crate::NameIndex::new($enum::NAMES);
                INDEX.find(name).map(|row| Self::ALL[row])
            }
        }

        impl $crate::Named for $enum {
            const ALL: &'static [Self] = Self::ALL;

            fn name(self) -> &'static str {
                Self::name(self)
            }

            #[inline]
            fn from_name(name: &str) -> ::core::option::Option<Self> {
                Self::from_name(name)
            }
        }

        impl ::core::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
