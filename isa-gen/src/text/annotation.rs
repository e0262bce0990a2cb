//! `{field=value, ...}` after an instruction.
//!
//! The fields are those of the native word, also for a compacted instruction. They go by their bare
//! names; padding, whose names repeat, has its union's in front. Some compilers leave stray bits in
//! every third instruction, so the names are tabled from the layouts at compile time.

use gpu_instr::layout::Role;
use isa_common::{AsmError, Cursor, PlacedWord, Sink, Text, Token, lookup};

use crate::instr::{Fetched, Member, Spare};
use crate::{Instr, Target};

const DWORDS: usize = 4;
const MOST_FIELDS: usize = 18;

#[derive(Clone, Copy)]
struct Field {
    name: Text<32>,
    /// Its bits in its dword.
    mask: u32,
}

/// The fields of one dword.
#[derive(Clone, Copy)]
struct Fields {
    fields: [Field; MOST_FIELDS],
    count: u8,
    /// For each bit, the place of its field.
    by_bit: [u8; u32::BITS as usize],
}

/// By [`Member`] and generation.
static MEMBERS: [[Fields; 2]; Member::WORDS.len()] =
    lookup!(Member::WORDS.len(), [Fields::NONE; 2], |member| {
        lookup!(2, Fields::NONE, |generation| Fields::of(&Member::WORDS[member][generation], false))
    });
static SPARE: Fields = Fields::of(&PlacedWord::new("compact", 0, Spare::LAYOUT), true);

impl Fields {
    const NONE: Self = Self {
        fields: [Field { name: Text::EMPTY, mask: 0 }; MOST_FIELDS],
        count: 0,
        by_bit: [0; 32],
    };

    const fn of(word: &PlacedWord, always_prefixed: bool) -> Self {
        let mut union_len = 0;
        while union_len < word.name.len() && word.name.as_bytes()[union_len] != b'.' {
            union_len += 1;
        }
        let prefix = Text::new(word.name.split_at(union_len).0).and(".");
        let (mut all, mut rest) = (Self::NONE, word.layout.fields());
        while let [field, tail @ ..] = rest {
            rest = tail;
            let name = match field.role {
                Role::Join(_) => continue,
                Role::Padding => prefix.and(field.name.split_at("_".len()).1),
                _ if always_prefixed => prefix.and(field.name),
                _ => Text::new(field.name),
            };
            all.fields[all.count as usize] =
                Field { name, mask: u32::MAX >> (u32::BITS - field.width()) << field.lsb };
            let mut bit = field.lsb;
            while bit < field.lsb + field.width() {
                all.by_bit[bit as usize] = all.count;
                bit += 1;
            }
            all.count += 1;
        }
        all
    }

    #[inline(always)]
    fn in_use(member: Member, target: Target) -> &'static Self {
        &MEMBERS[member as usize][usize::from(target == Target::Gen8)]
    }

    fn all(&self) -> &[Field] {
        &self.fields[..self.count.into()]
    }

    /// Returns what comes before the next field.
    #[inline(always)]
    fn write(
        &self,
        out: &mut Sink<'_>,
        value: u32,
        mut differing: u32,
        mut separator: &'static Text<2>,
    ) -> &'static Text<2> {
        while differing != 0 {
            let field = &self.fields[usize::from(self.by_bit[differing.trailing_zeros() as usize])];
            out.put(separator).put(&field.name).str("=");
            match (value & field.mask) >> (field.mask.trailing_zeros() % u32::BITS) {
                small @ ..256 => out.unsigned(small),
                large => out.str("0x").hex(large, 1),
            };
            // The lowest bit goes in any case, so that this ends.
            differing &= !field.mask & (differing - 1);
            separator = const { &Text::new(", ") };
        }
        separator
    }
}

/// Names the fields that hold any of the `differing` bits, and the spare bits that are set.
#[inline(never)]
pub(super) fn write(
    out: &mut Sink<'_>,
    target: Target,
    member: impl Fn(usize) -> Member,
    found: &Fetched,
    differing: u128,
) {
    let spare = u32::from(found.spare.to_bits());
    if differing == 0 && spare == 0 {
        return;
    }
    let mut separator = const { &Text::new(" {") };
    let (values, differing) = (dwords(found.native), dwords(differing));
    // Written out, so that each `in_use` is compiled for its dword and runs only if it is needed.
    macro_rules! write_dwords {
        ($($dword:literal)*) => {$(
            if differing[$dword] != 0 {
                separator = Fields::in_use(member($dword), target).write(out, values[$dword], differing[$dword], separator);
            }
        )*};
    }
    write_dwords!(0 1 2 3);
    SPARE.write(out, spare, spare, separator);
    out.str("}");
}

#[inline(always)]
fn dwords(bits: u128) -> [u32; DWORDS] {
    core::array::from_fn(|dword| (bits >> (dword as u32 * u32::BITS)) as u32)
}

/// The bits that an annotation sets: those of the native word's dwords, then the spare ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Annotation {
    masks: [u32; DWORDS + 1],
    bits: [u32; DWORDS + 1],
}

impl Annotation {
    /// Takes the annotation that is next.
    pub fn parse(cursor: &mut Cursor<'_>, target: Target, instr: &Instr) -> Result<Self, AsmError> {
        let words = core::array::from_fn(|dword| {
            if dword < DWORDS {
                Fields::in_use(instr.member(target, dword), target)
            } else {
                &SPARE
            }
        });
        let mut annotation = Self::default();
        cursor.each_annotation(|name, cursor| {
            let (dword, mask) = find(&words, name)?;
            let number = cursor.integer_in(name.text, 0..=mask >> mask.trailing_zeros())?;
            annotation.masks[dword] |= mask;
            annotation.bits[dword] =
                annotation.bits[dword] & !mask | number << mask.trailing_zeros();
            Ok(())
        })?;
        Ok(annotation)
    }

    /// The bits with these set.
    pub fn apply(&self, usual: Fetched) -> Fetched {
        let joined = |dwords: &[u32]| {
            dwords[..DWORDS].iter().rfold(0, |high, dword| high << u32::BITS | u128::from(*dword))
        };
        // The spare fields' masks hold them to their word.
        let spare = Spare::from_bits(self.bits[DWORDS].try_into().unwrap_or_default());
        Fetched { native: usual.native & !joined(&self.masks) | joined(&self.bits), spare, ..usual }
    }
}

/// The dword and the mask of the field with this name.
fn find(words: &[&Fields; DWORDS + 1], name: Token<'_>) -> Result<(usize, u32), AsmError> {
    for (dword, word) in words.iter().enumerate() {
        if let Some(field) = word.all().iter().find(|field| field.name.is(name.text)) {
            return Ok((dword, field.mask));
        }
    }
    Err(name.unknown(
        "field",
        words.iter().flat_map(|word| word.all()).map(|field| field.name.as_str()),
    ))
}
