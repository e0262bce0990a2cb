//! The load/store cache. Idioms rely on the order of neighbouring slots here.

use super::*;

const UNITS: &[(u32, &str)] = &[LscUnit::CHOICES[0], LscUnit::CHOICES[1], LscUnit::CHOICES[3]];
const MODELS: &[(u32, &str)] =
    &joined::<6>(AddressModel::CHOICES, &[(AddressModel::Flat as u32, "")]);
const VECTORS: &[(u32, &str)] = &joined::<9>(VectorSize::CHOICES, &[(VectorSize::X1 as u32, "x1")]);
#[rustfmt::skip]
const SIZES: &[(u32, &str)] = &joined::<14>(DataSize::CHOICES, &[
    (1, "u8"), (2, "u16"), (3, "u32"), (4, "u64"), (5, "u8c32"), (6, "u16c32"), (7, "u16c32h"),
]);
#[rustfmt::skip]
const COMPONENT_SETS: &[(u32, &str)] = &[
    (1, "x"), (2, "y"), (3, "xy"), (4, "z"), (5, "xz"), (6, "yz"), (7, "xyz"), (8, "w"),
    (9, "xw"), (10, "yw"), (11, "xyw"), (12, "zw"), (13, "xzw"), (14, "yzw"), (15, "xyzw"),
];

const UNIT: Slot = choice!("unit", UNITS);
const L1: Slot = choice!("l1", Caching::CHOICES);
const L3: Slot = choice!("l3", Caching::CHOICES);
const MODEL: Slot = choice!("model", MODELS);
const SCALE: Slot = whole!("scale", U16, Hex, 1);
const OFFSET: Slot = whole!("offset", U32, Hex);
const ADDRESS_SIZE: Slot =
    whole!("address_size", U8, Choice(AddressSize::CHOICES), AddressSize::A32);
const SIZE: Slot = whole!("size", U8, Choice(SIZES), DataSize::D32);
const ORDER: Slot = choice!("order", DataOrder::CHOICES);
const VECTOR: Slot = choice!("vector", VECTORS);
const COMPONENTS: Slot = choice!("components", COMPONENT_SETS);
const NO_VECTOR: Slot = unused("vector", Width::U8, VectorSize::X1 as u32);
const NO_COMPONENTS: Slot = unused("components", Width::U8, 0);
const STATE: Slot = number("surface");
const ADDRESS: Slot = raw("address", ANY);
const DST: Slot = raw_dst(ANY);
const NO_DST: Slot = DST.with(Rules::NULL);
const SRC1: Slot = raw("src1", ANY);
const DATA: Slot = SRC1.with(Rules::NOT_NULL);
const NO_SRC1: Slot = SRC1.with(Rules::NULL);
const SRC2: Slot = raw("src2", ANY);
const NO_SRC2: Slot = SRC2.with(Rules::NULL);
const PITCH: Slot = number("pitch").with(Rules::NOT_NULL);

const fn number(name: &'static str) -> Slot {
    scalar(name, ANY).only(Classes::DIRECT)
}

/// Assembles a template from its head, its data operand and its address, in the order of `$kind`.
macro_rules! text {
    (load $head:expr, $shape:expr, $address:expr) => {
        concat!($head, " {dst:payload}", $shape, " ", $address)
    };
    (store $head:expr, $shape:expr, $address:expr) => {
        concat!($head, " ", $address, " {src1:payload}", $shape)
    };
    (atomic $head:expr, $shape:expr, $address:expr) => {
        concat!(text!(load $head, $shape, $address), " {src1:payload} {src2:payload}")
    };
}

macro_rules! shape {
    (VECTOR) => {
        ":{size}{vector}{order}"
    };
    (NO_VECTOR) => {
        ":{size}.{components}"
    };
}

macro_rules! untyped {
    ($($name:ident = $kind:ident, $vector:ident, $components:ident, $dst:expr, $pitch:literal, [$($rest:expr),+];)+) => {
        forms! {$(
            $name = text!($kind "{}.{unit}{l1:caching} {exec}", shape!($vector), concat!(
                "{model}{surface:surface:model}[{scale:scale}{address:payload}{offset:displacement}",
                $pitch,
                "]:{address_size}",
            )), [EXEC, PRED, UNIT, L1, L3, MODEL, SCALE, OFFSET, ADDRESS_SIZE, SIZE, ORDER, $vector, $components,
                STATE, $dst, ADDRESS, $($rest),+];
        )+}
    };
}

untyped! {
    LOAD = load, VECTOR, NO_COMPONENTS, DST, "", [NO_SRC1, NO_SRC2];
    LOAD_QUAD = load, NO_VECTOR, COMPONENTS, DST, "", [NO_SRC1, NO_SRC2];
    LOAD_STRIDED = load, VECTOR, NO_COMPONENTS, DST, "{pitch:pitch}", [PITCH, NO_SRC1];
    STORE = store, VECTOR, NO_COMPONENTS, NO_DST, "", [DATA, NO_SRC2];
    STORE_QUAD = store, NO_VECTOR, COMPONENTS, NO_DST, "", [DATA, NO_SRC2];
    STORE_STRIDED = store, VECTOR, NO_COMPONENTS, NO_DST, "{pitch:pitch}", [PITCH, DATA];
    UPDATE = store, VECTOR, NO_COMPONENTS, NO_DST, "", [SRC1, NO_SRC2];
    ATOMIC = atomic, VECTOR, NO_COMPONENTS, DST, "", [SRC1, SRC2];
}

macro_rules! typed {
    ($($name:ident = $kind:ident, $vector:ident, $components:ident, $dst:expr, $src1:expr, $src2:expr;)+) => {
        forms! {$(
            $name = text!($kind "{}{l1:caching} {exec}", shape!($vector),
                "{model}{surface:surface:model}[{u:coordinates}]:{address_size}"),
                [EXEC, PRED, L1, L3, MODEL, ADDRESS_SIZE, SIZE, ORDER, $vector, $components, STATE, $dst,
                raw("u", ANY).with(Rules::NOT_NULL), raw("v", ANY), raw("r", ANY), raw("lod", ANY), $src1, $src2];
        )+}
    };
}

typed! {
    TYPED_LOAD = load, VECTOR, NO_COMPONENTS, DST, NO_SRC1, NO_SRC2;
    TYPED_LOAD_QUAD = load, NO_VECTOR, COMPONENTS, DST, NO_SRC1, NO_SRC2;
    TYPED_STORE = store, VECTOR, NO_COMPONENTS, NO_DST, DATA, NO_SRC2;
    TYPED_STORE_QUAD = store, NO_VECTOR, COMPONENTS, NO_DST, DATA, NO_SRC2;
    TYPED_UPDATE = store, VECTOR, NO_COMPONENTS, NO_DST, SRC1, NO_SRC2;
    TYPED_ATOMIC = atomic, VECTOR, NO_COMPONENTS, DST, SRC1, SRC2;
}

macro_rules! block {
    ($($name:ident = $kind:ident, $dst:expr, $src1:expr;)+) => {
        forms! {$(
            $name = text!($kind "{}.{unit}{l1:caching} {exec}", ":{size}.{blocks:block}{order}{vnni}",
                "flat[{base:bare}, {surface_width:bare}, {surface_height:bare}, {pitch:bare}, {x:bare}, {y:bare}]"),
                [EXEC, PRED, UNIT, L1, L3, SIZE, choice!("order", &[(1, "n"), (2, "t"), (1, "")]),
                whole!("blocks", U8, Decimal(1, 4), 1), whole!("width", U16, Decimal(1, 64)),
                whole!("height", U16, Decimal(1, 64)), choice!("vnni", &[(0, "n"), (1, "t"), (0, "")]), $dst,
                given("base"), given("surface_width"), given("surface_height"), PITCH, given("x"), given("y"), $src1];
        )+}
    };
}

block! {
    LOAD_BLOCK = load, DST, NO_SRC1;
    STORE_BLOCK = store, NO_DST, DATA;
}

const fn given(name: &'static str) -> Slot {
    number(name).with(Rules::NOT_NULL)
}

const fn null(name: &'static str) -> Slot {
    raw(name, ANY).with(Rules::NULL)
}

forms! {
    READ_STATE_INFO = "{}{l1:caching} {dst:payload} {model}{surface:surface:model}", [
        EXEC, PRED, L1, L3, MODEL, ADDRESS_SIZE, SIZE, ORDER, VECTOR, NO_COMPONENTS, STATE, DST,
        null("u"), null("v"), null("r"), null("lod"), NO_SRC1, NO_SRC2];
    // Intel's reader drops this predicate, so it is no predicate slot.
    FENCE = "{}.{unit}.{op}.{scope}", [EXEC, unused("pred", Width::U16, 0),
        choice!("unit", LscUnit::CHOICES), choice!("op", FenceOp::CHOICES), choice!("scope", FenceScope::CHOICES)];
}
