//! Small macros that the instruction sets share.

/// Builds an array at compile time, from an expression in the index. `$blank` is any item.
///
/// ```
/// static SQUARES: [usize; 16] = isa_common::lookup!(16, 0, |n| n * n);
/// assert_eq!(SQUARES[5], 25);
/// ```
#[macro_export]
macro_rules! lookup {
    ($count:expr, $blank:expr, |$index:ident| $item:expr) => {{
        let mut table = [$blank; $count];
        let mut $index = 0;
        while $index < $count {
            table[$index] = $item;
            $index += 1;
        }
        table
    }};
}

/// Implements `From` for the variants of an enum that each hold one value.
///
/// ```
/// enum Number {
///     Int(i32),
///     Float(f32),
/// }
/// isa_common::variants!(Number: Int(i32), Float(f32));
/// assert!(matches!(Number::from(7), Number::Int(7)));
/// ```
#[macro_export]
macro_rules! variants {
    ($enum:ident: $($variant:ident($inner:ty)),+) => {$(
        impl ::core::convert::From<$inner> for $enum {
            #[inline]
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )+};
}
