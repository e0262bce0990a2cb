//! The bits that Mesa's syntax hides, as `{field=value}` after the instruction.
//!
//! The fields are those of the native word, also for a compacted instruction. They go by their bare
//! names; padding, whose names repeat, has its union's in front.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use gpu_instr::layout::{Field, Role};
use isa_common::text::Annotation;
use isa_common::{AsmError, Cursor, PlacedWord, Sink, Token};

use crate::instr::{Fetched, Function, Options, Spare};
use crate::op::{Form, Opcode};
use crate::operand::{
    Arf, ArfNr, Dst, ExecSize, File, Flag, HorizStride, Location, Reg, Src, SrcReg,
};
use crate::word::AccessMode;
use crate::{Instr, Target};

const SPARE: PlacedWord = PlacedWord::new("compact", 0, Spare::LAYOUT);

impl Instr {
    /// Drops what has a meaning but no place in the text.
    #[inline]
    pub(super) fn forget_hidden(&mut self) {
        if self.first_channel.is_multiple_of(8) && self.exec as u8 >= ExecSize::X16 as u8 {
            self.first_channel -= self.first_channel % self.exec.get() as u8;
        }
        match self.function {
            Function::Send(_) => self.options.remove(Options::SATURATE),
            Function::Math(function) if function.is_macro() => {
                self.flag = self.pred.map_or(Flag::F0_0, |pred| pred.flag)
            }
            _ => {}
        }
        let mode = self.mode;
        if mode == AccessMode::Align16 {
            self.dst.stride = HorizStride::H1;
        }
        if !forget_in(&mut self.dst.reg) {
            self.dst = Dst::from(self.dst.reg);
        }
        let count = self.sources().len();
        for source in &mut self.src[..count] {
            if let Src::Reg(source) = source
                && !forget_in(&mut source.reg)
            {
                *source = SrcReg {
                    negate: source.negate,
                    abs: source.abs,
                    ..source.reg.scalar_in(mode)
                };
            }
        }
    }
}

/// Whether the text surely has all of an operand's register. One that is indirect hides its file.
#[inline(always)]
pub(super) fn is_shown(reg: Reg) -> bool {
    match reg.location {
        Location::Direct { file, nr, byte } => {
            let numbered = || !matches!(ArfNr::from_bits(nr).kind(), Ok(kind) if kind == Arf::Null || kind.is_bare());
            (byte == 0 || usize::from(byte).is_multiple_of(reg.ty.size()))
                && (file != File::Arf || nr == 0 || numbered())
        }
        Location::Indirect { .. } => false,
    }
}

/// Says whether the text has the operand's region and type.
#[inline(always)]
fn forget_in(reg: &mut Reg) -> bool {
    let Location::Direct { file, nr, byte } = &mut reg.location else {
        return true;
    };
    if *byte != 0 {
        *byte -= *byte % reg.ty.size() as u16;
    }
    if *file == File::Arf {
        match ArfNr::from_bits(*nr).kind() {
            Ok(Arf::Null) => *nr = 0,
            Ok(kind) if kind.is_bare() => {
                *reg = Reg::arf(kind, gpu_instr::u4::ZERO);
                return false;
            }
            _ => {}
        }
    }
    true
}

/// Names the fields in which the `found` bits differ from what the printed text assembles to.
#[inline]
pub(super) fn annotate(
    out: &mut Sink<'_>,
    target: Target,
    instr: &mut Instr,
    found: &Fetched,
    labelled: bool,
) {
    instr.forget_hidden();
    // What was decoded always packs.
    let mut assumed = Fetched {
        native: instr.pack(target).unwrap_or(found.native),
        ..*found
    };
    if assumed.native == found.native && found.spare == Spare::NONE {
        return;
    }
    // The text has these dwords whole.
    if instr.op.form() == Form::Send
        || (instr.op == Opcode::Jmpi && instr.jip.is_some() && !labelled)
    {
        assumed.set_dword3(found.dword3());
    }
    differences(
        &mut out.annotation(),
        target,
        instr,
        found,
        assumed.native ^ found.native,
    );
}

#[inline(never)]
fn differences(
    out: &mut Annotation<'_, '_>,
    target: Target,
    instr: &Instr,
    found: &Fetched,
    differing: u128,
) {
    let (values, differing) = (dwords(found.native), dwords(differing));
    for (dword, (value, differing)) in (0..).zip(values.into_iter().zip(differing)) {
        if differing != 0 {
            write_fields(out, &instr.native_word(target, dword), value, differing);
        }
    }
    let spare = found.spare.to_bits().into();
    if spare != 0 {
        write_fields(out, &SPARE, spare, spare);
    }
}

#[inline(always)]
fn dwords(bits: u128) -> [u32; 4] {
    core::array::from_fn(|dword| (bits >> (dword as u32 * u32::BITS)) as u32)
}

#[inline(always)]
fn mask(field: &Field) -> u32 {
    u32::MAX >> (u32::BITS - field.width()) << field.lsb
}

#[inline(always)]
fn write_fields(out: &mut Annotation<'_, '_>, word: &PlacedWord, value: u32, mut differing: u32) {
    // Fields run upwards, so the lowest differing bit is in the last that starts at or below it.
    let mut fields = word.layout.fields();
    while differing != 0 {
        let lowest = differing.trailing_zeros();
        let within = fields
            .iter()
            .skip(1)
            .take_while(|next| next.lsb <= lowest && takes_space(next))
            .count();
        let Some([field, rest @ ..]) = fields.get(within..) else {
            return;
        };
        let number = (value & mask(field)) >> field.lsb;
        if is_prefixed(word, field) {
            out.field(&full_name(word, field), number);
        } else {
            out.field(field.name, number);
        }
        (differing, fields) = (differing & !mask(field), rest);
    }
}

#[inline(always)]
fn takes_space(field: &Field) -> bool {
    !matches!(field.role, Role::Join(_))
}

#[inline(always)]
fn is_prefixed(word: &PlacedWord, field: &Field) -> bool {
    matches!(field.role, Role::Padding) || word.name == SPARE.name
}

fn full_name(word: &PlacedWord, field: &Field) -> String {
    if is_prefixed(word, field) {
        format!(
            "{}.{}",
            union_name(word),
            field.name.trim_start_matches('_')
        )
    } else {
        field.name.into()
    }
}

fn union_name(word: &PlacedWord) -> &'static str {
    word.name.split('.').next().unwrap_or_default()
}

/// The bits that an annotation sets.
#[derive(Clone, Copy, Default)]
pub(super) struct Hidden {
    mask: u128,
    bits: u128,
    spare: Spare,
}

impl Hidden {
    /// Takes the annotation that is next.
    pub fn parse(cursor: &mut Cursor<'_>, target: Target, instr: &Instr) -> Result<Self, AsmError> {
        let words = [0, 1, 2, 3].map(|dword| instr.native_word(target, dword));
        let mut hidden = Self::default();
        cursor.each_annotation(|name, cursor| {
            let (word, field) = find(&words, name)?;
            let number = cursor.integer_in(name.text, 0..=mask(field) >> field.lsb)?;
            if word.name == SPARE.name {
                let bits = u32::from(hidden.spare.to_bits()) & !mask(field) | number << field.lsb;
                hidden.spare = Spare::from_bits(bits.try_into().unwrap_or_default());
            } else {
                let mask = u128::from(mask(field)) << word.lsb;
                hidden.mask |= mask;
                hidden.bits = hidden.bits & !mask | u128::from(number) << (word.lsb + field.lsb);
            }
            Ok(())
        })?;
        Ok(hidden)
    }

    /// The bits with these set.
    pub fn apply(&self, usual: Fetched) -> Fetched {
        Fetched {
            native: usual.native & !self.mask | self.bits,
            spare: self.spare,
            ..usual
        }
    }
}

fn find<'w>(
    words: &'w [PlacedWord],
    name: Token<'_>,
) -> Result<(&'w PlacedWord, &'static Field), AsmError> {
    let fields = |word: &'w PlacedWord| {
        word.layout
            .fields()
            .iter()
            .filter(|field| takes_space(field))
            .map(move |field| (word, field))
    };
    let all = || words.iter().chain([&SPARE]).flat_map(fields);
    // Nearly every name is a bare one, in lower case.
    let bare = |word: &'w PlacedWord| {
        let field = word
            .layout
            .fields()
            .iter()
            .find(|field| field.name == name.text)?;
        (takes_space(field) && !is_prefixed(word, field)).then_some((word, field))
    };
    let found = words
        .iter()
        .rev()
        .find_map(bare)
        .or_else(|| all().find(|(word, field)| name.is(&full_name(word, field))));
    found.ok_or_else(|| {
        let names: Vec<_> = all().map(|(word, field)| full_name(word, field)).collect();
        name.unknown("field", names.iter().map(String::as_str))
    })
}
