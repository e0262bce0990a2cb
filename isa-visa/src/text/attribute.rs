//! The attributes that Intel's tools know. A file does not say whether a value is a number.

/// What an attribute's bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttributeKind {
    /// It holds by being there.
    Flag,
    Number,
    /// A number that the text spells as one of [`TARGETS`].
    Target,
    /// The name of the finalizer's output, which Intel's listing leaves out.
    Path,
}

pub(super) const TARGETS: [&str; 2] = ["cm", "3d"];

#[rustfmt::skip]
const KNOWN: [(AttributeKind, &[&str]); 4] = [
    (AttributeKind::Target, &["Target"]),
    (AttributeKind::Path, &["OutputAsmPath", "AsmName"]),
    (AttributeKind::Number, &[
        "SimdSize", "SLMSize", "SpillMemOffset", "ArgSize", "RetValSize", "PerThreadInputSize",
        "CrossThreadInputSize", "NBarrierCnt", "Scope", "SurfaceUsage", "perThreadInputSize",
        "crossThreadInputSize",
    ]),
    (AttributeKind::Flag, &[
        "Extern", "NoBarrier", "Callable", "Caller", "Composable", "Entry", "SepSpillPvtSS",
        "LTO_InvokeOptTarget", "Input", "Output", "PayloadLiveOut", "Input_Output", "NoWidening",
        "DoNotSpill",
    ]),
];

impl AttributeKind {
    pub fn of(name: &[u8]) -> Option<Self> {
        let found =
            KNOWN.iter().find(|(_, names)| names.iter().any(|known| known.as_bytes() == name));
        found.map(|(kind, _)| *kind)
    }

    /// Whether the text of this unknown name would be read as a known one.
    pub fn is_misspelt(name: &[u8]) -> bool {
        let is_near = || {
            let shown = super::names::identifier(name);
            Self::names().any(|known| known.eq_ignore_ascii_case(&shown))
        };
        Self::of(name).is_none() && is_near()
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().flat_map(|(_, names)| names.iter().copied())
    }
}
