//! `u1` to `u127` and `i1` to `i127`: each name is a type and a macro for its literals.

#![allow(non_camel_case_types)]

use super::Int;

// `$d` is a dollar sign, which a macro can't otherwise write into the macro that it defines.
// rustfmt indents the inner macro further on each run.
#[rustfmt::skip]
macro_rules! name {
    ($d:tt $name:ident $base:ident $bits:literal $kind:literal) => {
        #[doc = concat!($kind, " integer of width ", $bits, ".")]
        pub type $name = Int<$base, $bits>;

        #[doc = concat!("A constant `", stringify!($name), "`, checked at compile time.")]
        #[macro_export]
        macro_rules! $name {
            // Without these two rules, `literal` would take the sign of `-OFFSET` and then fail.
            (-$d first:ident $d($d rest:tt)*) => { $crate::$name!((-$d first $d($d rest)*)) };
            (-($d($d inner:tt)*) $d($d rest:tt)*) => { $crate::$name!((-($d($d inner)*) $d($d rest)*)) };
            ($d value:literal) => {{
                const __VALUE: $crate::$name = $crate::$name::__literal($d value);
                __VALUE
            }};
            ($d value:expr) => {{
                #[allow(unused_parens)]
                const __VALUE: $crate::$name = $crate::$name::__constant($d value);
                __VALUE
            }};
        }
    };
}

macro_rules! names {
    ($d:tt $unsigned:ident $signed:ident: $($bits:literal $u:ident $i:ident,)*) => {
        $(
            name!($d $u $unsigned $bits "An unsigned");
            name!($d $i $signed $bits "A signed");
        )*
        super::convert::ascending!($($bits)*);
    };
}

names! { $ u8 i8:
    1 u1 i1, 2 u2 i2, 3 u3 i3, 4 u4 i4, 5 u5 i5, 6 u6 i6,
    7 u7 i7,
}

names! { $ u16 i16:
    9 u9 i9, 10 u10 i10, 11 u11 i11, 12 u12 i12, 13 u13 i13, 14 u14 i14,
    15 u15 i15,
}

names! { $ u32 i32:
    17 u17 i17, 18 u18 i18, 19 u19 i19, 20 u20 i20, 21 u21 i21, 22 u22 i22,
    23 u23 i23, 24 u24 i24, 25 u25 i25, 26 u26 i26, 27 u27 i27, 28 u28 i28,
    29 u29 i29, 30 u30 i30, 31 u31 i31,
}

names! { $ u64 i64:
    33 u33 i33, 34 u34 i34, 35 u35 i35, 36 u36 i36, 37 u37 i37, 38 u38 i38,
    39 u39 i39, 40 u40 i40, 41 u41 i41, 42 u42 i42, 43 u43 i43, 44 u44 i44,
    45 u45 i45, 46 u46 i46, 47 u47 i47, 48 u48 i48, 49 u49 i49, 50 u50 i50,
    51 u51 i51, 52 u52 i52, 53 u53 i53, 54 u54 i54, 55 u55 i55, 56 u56 i56,
    57 u57 i57, 58 u58 i58, 59 u59 i59, 60 u60 i60, 61 u61 i61, 62 u62 i62,
    63 u63 i63,
}

names! { $ u128 i128:
    65 u65 i65, 66 u66 i66, 67 u67 i67, 68 u68 i68, 69 u69 i69, 70 u70 i70,
    71 u71 i71, 72 u72 i72, 73 u73 i73, 74 u74 i74, 75 u75 i75, 76 u76 i76,
    77 u77 i77, 78 u78 i78, 79 u79 i79, 80 u80 i80, 81 u81 i81, 82 u82 i82,
    83 u83 i83, 84 u84 i84, 85 u85 i85, 86 u86 i86, 87 u87 i87, 88 u88 i88,
    89 u89 i89, 90 u90 i90, 91 u91 i91, 92 u92 i92, 93 u93 i93, 94 u94 i94,
    95 u95 i95, 96 u96 i96, 97 u97 i97, 98 u98 i98, 99 u99 i99, 100 u100 i100,
    101 u101 i101, 102 u102 i102, 103 u103 i103, 104 u104 i104, 105 u105 i105, 106 u106 i106,
    107 u107 i107, 108 u108 i108, 109 u109 i109, 110 u110 i110, 111 u111 i111, 112 u112 i112,
    113 u113 i113, 114 u114 i114, 115 u115 i115, 116 u116 i116, 117 u117 i117, 118 u118 i118,
    119 u119 i119, 120 u120 i120, 121 u121 i121, 122 u122 i122, 123 u123 i123, 124 u124 i124,
    125 u125 i125, 126 u126 i126, 127 u127 i127,
}
