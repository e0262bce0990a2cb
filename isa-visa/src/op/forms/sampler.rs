//! The sampler, with its video analytics (VA) and motion estimation (VME).

use super::*;
use crate::word::SamplerFunction as Function;

type Choices = &'static [(u32, &'static str)];

macro_rules! functions {
    ($($function:ident)+) => {
        &[$((Function::$function as u32, Function::$function.name())),+]
    };
}

const SAMPLES: Choices = functions!(
    Sample SampleB SampleL SampleC SampleD SampleBC SampleLC Lod SampleKillpix SampleDC SampleLz SampleCLz
);
const LOADS: Choices = functions!(Load LoadLz Load2dmsW LoadMcs);
const GATHERS: Choices = functions!(Gather4 Gather4C Gather4Po Gather4PoC);
const QUERIES: Choices = functions!(ResInfo SampleInfo);

const OUTPUT_FORMATS: Choices =
    &[(0, "AVS_16_FULL"), (1, "AVS_16_DOWN_SAMPLE"), (2, "AVS_8_FULL"), (3, "AVS_8_DOWN_SAMPLE")];
const AVS_BLOCKS: Choices = &[(0, "AVS_16x4"), (1, "AVS_8x4"), (2, "AVS_16x8"), (3, "AVS_4x4")];
const CONVOLVE_BLOCKS: Choices = &[(0, "VA_CONV_16x4"), (2, "VA_CONV_16x1"), (3, "VA_CONV_1x1")];
const FILTER_BLOCKS: Choices = &[(0, "VA_MMF_16x4"), (2, "VA_MMF_16x1"), (3, "VA_MMF_1x1")];
const MORPH_BLOCKS: Choices =
    &[(0, "VA_ED_64x4"), (1, "VA_ED_32x4"), (2, "VA_ED_64x1"), (3, "VA_ED_32x1")];
const LINE_BLOCKS: Choices = &[(0, "4x16"), (2, "1x16"), (3, "1x1")];
const KERNELS: Choices = &[(0, "15x15"), (1, "31x31")];
const PIXELS: Choices = &[(0, "VA_Y16_FORMAT"), (1, "VA_Y8_FORMAT")];
const LBP_MODES: Choices = &[(0, "VA_5x5_mode"), (1, "VA_3x3_mode"), (2, "VA_BOTH_mode")];
pub(crate) const MIN_MAX_MODES: Choices =
    &[(0, "VA_MINMAX_ENABLE"), (1, "VA_MAX_ENABLE"), (2, "VA_MIN_ENABLE")];

const U: Slot = scalar("u", F);
const V: Slot = scalar("v", F);
const OUT: Slot = raw_dst(ANY);
const TARGET: Slot = Slot { name: "dst_surface", ..IMAGE };
const X: Slot = scalar("x", WORD);
const Y: Slot = scalar("y", WORD);
const PIXEL: Slot = choice!("pixel", PIXELS);
const TEXEL_OFFSET: Slot = scalar("texel_offset", WORD.or(DWORD)).with(Rules::ONCE_PLAIN);
const PARAMETER: Slot = raw("parameter", ANY).present(Presence::Repeated);
const SAMPLE_MODE: Slot = packed!(
    "mode",
    U8,
    SampleMode { channels: Choice(Channels::CHOICES), simd: Choice(&[(0, "8"), (1, "16")]) }
);
const UNIVERSAL: Slot = raw("universal", BYTE).covering(128);

const FILTER: &str = "{} {surface} {sampler} {u..}";
const UNFILTERED: &str = "{} {surface..}";

const fn parameters(most: u8) -> Slot {
    Slot::new("count", Kind::Count(0, most))
}

forms! {
    SAMPLE = "{}.{channels} ({simd}) {sampler..}",
        [SAMPLE_MODE, SAMPLER, IMAGE, raw("u", F), raw("v", F), raw("r", F), OUT];
    LOAD = "{}.{channels} ({simd}) {surface..}",
        [SAMPLE_MODE, IMAGE, raw("u", DWORD), raw("v", DWORD), raw("r", DWORD), OUT];
    SAMPLE_UNORM = "{}.{channels}.{format} {sampler..}", [
        packed!("mode", U8, UnormMode { channels: Choice(Channels::CHOICES), format: Choice(UnormFormat::CHOICES) }),
        SAMPLER, IMAGE, U, V, scalar("delta_u", F), scalar("delta_v", F), OUT];
    AVS = "{}.{channels} {surface} {sampler} {u..}", [CHANNELS, SAMPLER, IMAGE, U, V,
        scalar("delta_u", F), scalar("delta_v", F), scalar("u2d", F), scalar("group", DWORD),
        scalar("vertical_block", DWORD), choice!("format", OUTPUT_FORMATS), scalar("v2d", F),
        choice!("block", AVS_BLOCKS), scalar("bypass", BYTE), OUT];

    SAMPLE_3D = "{function}{pixel_null_mask}{cps}{divergent}.{channels} {exec} {texel_offset..dst} {parameter}", [
        packed!("op", SamplerOp, SamplerOp {
            function: Choice(SAMPLES),
            pixel_null_mask: Flag(".pixel_null_mask"),
            cps: Flag(".cps"),
            divergent: Flag(".divS"),
        }),
        EXEC, PRED, CHANNELS, TEXEL_OFFSET, SAMPLER, SURFACE, OUT, parameters(15), PARAMETER];
    LOAD_3D = "{function}{pixel_null_mask}.{channels} {exec} {texel_offset..dst} {parameter}", [
        packed!("op", SamplerOp, SamplerOp { function: Choice(LOADS), pixel_null_mask: Flag(".pixel_null_mask") }),
        EXEC, PRED, CHANNELS, TEXEL_OFFSET, SURFACE, OUT, parameters(15), PARAMETER];
    GATHER4_3D = "{function}{pixel_null_mask}.{channel} {exec} {texel_offset..dst} {parameter}", [
        packed!("op", SamplerOp, SamplerOp { function: Choice(GATHERS), pixel_null_mask: Flag(".pixel_null_mask") }),
        EXEC, PRED, choice!("channel", Channel::CHOICES), TEXEL_OFFSET, SAMPLER, SURFACE, OUT,
        parameters(7), PARAMETER];
    INFO_3D = "{function}.{channels} {exec} {surface..}", [choice!("function", QUERIES), EXEC, CHANNELS, SURFACE,
        raw("lod", DWORD).present(Presence::When { mask: Width::U8.mask(), bits: Function::ResInfo as u32 }), OUT];

    VME_IME = "{}({stream_mode},{search_control}) {surface} {universal} {input} {reference0..}", [
        whole!("stream_mode", U8, Decimal(0, 3)),
        choice!("search_control", &[(0, "0"), (1, "1"), (3, "3"), (7, "7")]),
        UNIVERSAL, raw("input", BYTE), SURFACE, raw("reference0", WORD).covering(4),
        raw("reference1", WORD).covering(4), raw("cost_center", WORD).covering(32), raw_dst(BYTE)];
    VME_SIC = "{} {surface} {universal} {input} {dst}",
        [UNIVERSAL, raw("input", BYTE).covering(128), SURFACE, raw_dst(BYTE).covering(224)];
    VME_IDM = "{} {surface} {universal} {input} {dst}",
        [UNIVERSAL, raw("input", BYTE).covering(32), SURFACE, raw_dst(BYTE).covering(32)];
    VME_FBR = "{} ({mode}, {shape}, {prediction}) {surface} {universal} {input} {dst}", [
        UNIVERSAL, raw("input", BYTE).covering(128), SURFACE,
        scalar("mode", BYTE), scalar("shape", BYTE), scalar("prediction", BYTE), raw_dst(BYTE).covering(224)];

    CONVOLVE = "{} {surface} {sampler} {u} {v} {block} {big_kernel} {dst}", [SAMPLER, IMAGE, U, V,
        packed!("mode", U8, ConvolveMode { block: Choice(CONVOLVE_BLOCKS), big_kernel: Choice(KERNELS) }), OUT];
    MIN_MAX = "{} {surface..v} {enable:enable} {dst}", [IMAGE, U, V, scalar("enable", NARROW), OUT];
    MIN_MAX_FILTER = FILTER, [SAMPLER, IMAGE, U, V, choice!("format", OUTPUT_FORMATS),
        choice!("block", FILTER_BLOCKS), scalar("enable", NARROW), OUT];
    MORPH = FILTER, [SAMPLER, IMAGE, U, V, choice!("block", MORPH_BLOCKS), OUT];
    BOOL_CENTROID = UNFILTERED, [IMAGE, U, V, scalar("height", NARROW), scalar("width", NARROW), OUT];
    CENTROID = UNFILTERED, [IMAGE, U, V, scalar("height", NARROW), OUT];
    CONVOLVE_1D = FILTER, [SAMPLER, IMAGE, U, V, choice!("block", LINE_BLOCKS), OUT];
    CONVOLVE_PIXEL = FILTER, [SAMPLER, IMAGE, U, V, choice!("block", LINE_BLOCKS), raw("offsets", WORD), OUT];
    FLOOD_FILL = "{} {neighbours..}", [choice!("neighbours", &[(0, "4_connect"), (1, "8_connect")]),
        raw("horizontal_mask", WORD), scalar("left_mask", WORD), scalar("right_mask", WORD),
        scalar("loops", NARROW), OUT];
    LBP_CREATION = UNFILTERED, [IMAGE, U, V, choice!("mode", LBP_MODES), OUT];
    LBP_CORRELATION = UNFILTERED, [IMAGE, U, V, scalar("disparity", WORD), OUT];
    CORRELATION_SEARCH = UNFILTERED, [IMAGE, U, V, scalar("vertical_origin", F), scalar("horizontal_origin", F),
        scalar("width", BYTE), scalar("height", BYTE), scalar("search_width", BYTE), scalar("search_height", BYTE), OUT];

    HDC_CONVOLVE = "{} {surface} {sampler} {u} {v} {pixel} {big_kernel} {dst_surface..}", [SAMPLER, IMAGE, U, V,
        packed!("mode", U8, HdcConvolveMode { pixel: Choice(PIXELS), big_kernel: Choice(KERNELS) }), TARGET, X, Y];
    HDC_MIN_MAX_FILTER = FILTER, [SAMPLER, IMAGE, U, V, PIXEL, choice!("enable", MIN_MAX_MODES), TARGET, X, Y];
    HDC_MORPH = FILTER, [SAMPLER, IMAGE, U, V, TARGET, X, Y];
    HDC_LBP_CORRELATION = UNFILTERED, [IMAGE, U, V, scalar("disparity", WORD), TARGET, X, Y];
    HDC_LBP_CREATION = UNFILTERED, [IMAGE, U, V, choice!("mode", LBP_MODES), TARGET, X, Y];
    HDC_CONVOLVE_1D = FILTER, [SAMPLER, IMAGE, U, V, PIXEL, TARGET, X, Y];
    HDC_CONVOLVE_PIXEL = FILTER, [SAMPLER, IMAGE, U, V, PIXEL, raw("offsets", WORD), TARGET, X, Y];
}
