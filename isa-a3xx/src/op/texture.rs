//! Category 5.

use gpu_instr::gpu_instr;
use isa_common::table;

/// What a texture instruction's first source holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TexSource {
    /// It has none.
    None,
    /// One value.
    Scalar,
    /// One value for each component that is written.
    PerComponent,
    /// Two coordinates, and one more for each of `.3d`, `.s`, `.a` and `.p`.
    Coordinates,
    /// Coordinates padded to four, then their gradients in x and in y.
    Gradients,
}

/// The properties of a category 5 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexInfo {
    /// What the first source holds.
    pub src1: TexSource,
    /// It has a second source even without `.o`: a level of detail or a bias, say.
    pub has_src2: bool,
    /// It names a sampler.
    pub has_samp: bool,
    /// It names a texture.
    pub has_tex: bool,
    /// Its text shows the type.
    pub has_type: bool,
}

const SAMPLE: TexInfo = TexInfo {
    src1: TexSource::Coordinates,
    has_src2: false,
    has_samp: true,
    has_tex: true,
    has_type: true,
};
const SAMPLE_2: TexInfo = TexInfo { has_src2: true, ..SAMPLE };
const FINE_DERIVATIVE: TexInfo = TexInfo { has_type: false, ..unbound(TexSource::PerComponent) };

const fn query(src1: TexSource) -> TexInfo {
    TexInfo { src1, has_samp: false, ..SAMPLE }
}

const fn unbound(src1: TexSource) -> TexInfo {
    TexInfo { has_tex: false, ..query(src1) }
}

table! {
    /// Category 5: textures.
    #[gpu_instr(bits = 5)]
    #[doc(alias = "opc_t")]
    pub enum Cat5Opc: TexInfo {
        Isam = 0, "isam", SAMPLE;
        Isaml = 1, "isaml", SAMPLE_2;
        Isamm = 2, "isamm", SAMPLE;
        Sam = 3, "sam", SAMPLE;
        Samb = 4, "samb", SAMPLE_2;
        Saml = 5, "saml", SAMPLE_2;
        Samgq = 6, "samgq", TexInfo { src1: TexSource::Gradients, ..SAMPLE };
        Getlod = 7, "getlod", SAMPLE;
        Conv = 8, "conv", SAMPLE_2;
        Convm = 9, "convm", SAMPLE_2;
        Getsize = 10, "getsize", query(TexSource::Scalar);
        Getbuf = 11, "getbuf", query(TexSource::None);
        Getpos = 12, "getpos", query(TexSource::Scalar);
        Getinfo = 13, "getinfo", query(TexSource::None);
        Dsx = 14, "dsx", unbound(TexSource::PerComponent);
        Dsy = 15, "dsy", unbound(TexSource::PerComponent);
        Gather4r = 16, "gather4r", SAMPLE;
        Gather4g = 17, "gather4g", SAMPLE;
        Gather4b = 18, "gather4b", SAMPLE;
        Gather4a = 19, "gather4a", SAMPLE;
        Samgp0 = 20, "samgp0", SAMPLE;
        Samgp1 = 21, "samgp1", SAMPLE;
        Samgp2 = 22, "samgp2", SAMPLE;
        Samgp3 = 23, "samgp3", SAMPLE;
        Dsxpp1 = 24, "dsxpp.1", FINE_DERIVATIVE;
        Dsypp1 = 25, "dsypp.1", FINE_DERIVATIVE;
        Rgetpos = 26, "rgetpos", unbound(TexSource::Scalar);
        Rgetinfo = 27, "rgetinfo", unbound(TexSource::None);
    }
}
