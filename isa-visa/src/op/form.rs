//! An instruction's bytes and its text, stated once for the reader, writer, printer and parser.

use isa_common::Text;

use super::{Kind, Part, Presence, Slot};

const MAX_PIECES: usize = 20;

/// The slots of an instruction in the order of its bytes, and how its text arranges them.
#[derive(Debug)]
pub struct Form {
    /// What follows the opcode and the sub-opcode.
    pub slots: &'static [Slot],
    /// Whether there is a [`Kind::Predicate`] slot.
    pub predicated: bool,
    pieces: [Piece; MAX_PIECES],
    len: usize,
}

/// Fixed text, and then one thing that varies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub lead: Text<8>,
    /// Whether the lead has nothing that a parser must find.
    pub is_blank: bool,
    pub item: Item,
    pub place: Place,
    /// The operand that an idiom also looks at.
    pub other: u8,
}

/// Where a name of the template points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub slot: u8,
    pub operand: u8,
    pub part: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Nothing,
    Mnemonic,
    Exec,
    Operand,
    Part,
    Idiom(Idiom),
}

isa_common::table! {
    /// Text that is more than one operand or one part in its usual spelling.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Idiom {
        /// `.sat`, which the destination stores.
        Saturate, "sat";
        /// `(M1, 1)`, whatever is stored: the instruction is always scalar.
        ScalarExec, "scalar";
        /// `name:`, after a `.function` line for a subroutine.
        Definition, "definition";
        /// `call` or `fccall`, by the kind of the label.
        Call, "call";
        /// A function's name.
        Symbol, "symbol";
        /// A dot and the flags that are set, if any is.
        Flags, "flags";
        /// The whole of a `fence`.
        Fence, "fence";
        /// The thread count, which only a signal has.
        IfSignal, "if_signal";
        /// The variable of a `lifetime`.
        Variable, "variable";
        /// `.mod`, which Intel's tools accept and ignore.
        Modified, "modified";
        /// A media plane, which the text may leave out.
        Plane, "plane";
        /// The shared function, which `raw_sendsc` leaves out.
        SharedFunction, "shared_function";
        /// A mode that has names when it is an immediate.
        MinMaxEnable, "enable";
        /// Both cache policies, unless both are the default.
        Caching, "caching";
        /// A raw operand without `.0`.
        Payload, "payload";
        /// A vector operand without type or region.
        Bare, "bare";
        /// `(surface)`, if the address model has one.
        Surface, "surface";
        /// `0x4*`, unless it is 1.
        Scale, "scale";
        /// `+0x40`, unless it is 0.
        Displacement, "displacement";
        /// `, pitch`, which the text may leave out.
        Pitch, "pitch";
        /// Four coordinates, less the null ones at the end.
        Coordinates, "coordinates";
        /// `2x16x8`, without a block count of 1.
        Block, "block";
    }
}

impl Form {
    /// Compiles a template; a name that it lacks is a compile error.
    ///
    /// `{}` is the row's mnemonic. `{x}` is the slot or part `x`, and `{x..y}` or `{x..}` a run of
    /// slots. `{x:idiom}` and `{x:idiom:y}` name an [`Idiom`]. An absent operand drops the text
    /// before it.
    pub(super) const fn new(slots: &'static [Slot], mut template: &'static str) -> Self {
        let mut form =
            Self { slots, predicated: false, pieces: [Piece::NOTHING; MAX_PIECES], len: 0 };
        let mut slot = 0;
        while slot < slots.len() {
            form.predicated |= matches!(slots[slot].kind, Kind::Predicate);
            slot += 1;
        }
        while !template.is_empty() {
            let (lead, rest) = split(template, b'{');
            let Some(rest) = rest else {
                form.push(lead, Piece::NOTHING);
                break;
            };
            let (inside, rest) = split(rest, b'}');
            form.push_item(lead, inside);
            template = rest.expect("a template's `{` is never closed");
        }
        form
    }

    #[inline]
    pub(crate) const fn pieces(&self) -> &[Piece] {
        self.pieces.split_at(self.len).0
    }

    #[inline]
    pub(crate) const fn slot(&self, place: Place) -> &'static Slot {
        &self.slots[place.slot as usize]
    }

    #[inline]
    pub(crate) const fn part(&self, place: Place) -> &'static Part {
        &self.slot(place).parts()[place.part as usize]
    }

    /// The slots that have an operand, in order. A repeated slot comes for ever.
    pub fn operand_slots(&self) -> impl Iterator<Item = &'static Slot> + Clone + use<> {
        let repeated = self.slots.last().filter(|slot| slot.presence == Presence::Repeated);
        let once = self.slots.iter().filter(|slot| slot.is_operand());
        once.chain(repeated.into_iter().cycle())
    }

    /// How many vector and raw operands are read, counting optional and repeated ones once.
    #[doc(alias = "n_srcs")]
    pub fn sources(&self) -> usize {
        self.data_slots(false)
    }

    /// How many vector and raw operands are written.
    #[doc(alias = "n_dsts")]
    pub fn destinations(&self) -> usize {
        self.data_slots(true)
    }

    fn data_slots(&self, written: bool) -> usize {
        let is_data = |slot: &&Slot| matches!(slot.kind, Kind::Vector(_) | Kind::Raw);
        self.slots.iter().filter(is_data).filter(|slot| slot.written == written).count()
    }

    /// Finds a part, or else a slot.
    pub(crate) const fn place(&self, name: &str) -> Option<Place> {
        let mut place = Place::FIRST;
        while (place.slot as usize) < self.slots.len() {
            let slot = &self.slots[place.slot as usize];
            let mut part = 0;
            while part < slot.parts().len() {
                if slot.parts()[part].name.eq_ignore_ascii_case(name) {
                    place.part = part as u8;
                    return Some(place);
                }
                part += 1;
            }
            if slot.name.eq_ignore_ascii_case(name) {
                return Some(place);
            }
            place = self.after(place);
        }
        None
    }

    const fn after(&self, place: Place) -> Place {
        Place {
            slot: place.slot + 1,
            operand: place.operand + self.slots[place.slot as usize].is_operand() as u8,
            part: 0,
        }
    }

    const fn known(&self, name: &str) -> Place {
        self.place(name).expect("a template names a slot or part that the form lacks")
    }

    const fn push_item(&mut self, lead: &str, inside: &str) {
        if inside.is_empty() {
            return self.push(lead, Piece::at(Item::Mnemonic, Place::FIRST));
        }
        if let (name, Some(idiom)) = split(inside, b':') {
            let (idiom, other) = split(idiom, b':');
            let mut piece = Piece::at(Item::Idiom(Idiom::named(idiom)), self.known(name));
            if let Some(other) = other {
                piece.other = self.known(other).operand;
            }
            return self.push(lead, piece);
        }
        let (first, last) = split(inside, b'.');
        let mut place = self.known(first);
        let end = match last {
            None => place.slot + 1,
            Some(dot) if dot.len() == 1 => self.slots.len() as u8,
            Some(dot_name) => self.known(dot_name.split_at(1).1).slot + 1,
        };
        let mut lead = lead;
        while place.slot < end {
            let item = match self.slots[place.slot as usize].kind {
                Kind::Exec(_) | Kind::ElementCount => Item::Exec,
                Kind::Field(_) => Item::Part,
                Kind::Predicate | Kind::Count(..) => panic!("this slot has no text of its own"),
                _ => Item::Operand,
            };
            self.push(lead, Piece::at(item, place));
            (lead, place) = (" ", self.after(place));
        }
    }

    const fn push(&mut self, lead: &str, mut piece: Piece) {
        piece.lead = Text::new(lead);
        piece.is_blank = lead.trim_ascii().is_empty();
        self.pieces[self.len] = piece;
        self.len += 1;
    }
}

impl Place {
    const FIRST: Self = Self { slot: 0, operand: 0, part: 0 };
}

impl Piece {
    const NOTHING: Self = Self::at(Item::Nothing, Place::FIRST);

    const fn at(item: Item, place: Place) -> Self {
        Self { lead: Text::EMPTY, is_blank: true, item, place, other: 0 }
    }
}

impl Idiom {
    /// How many operands [`Coordinates`](Self::Coordinates) covers.
    pub const COORDINATES: usize = 4;

    const fn named(name: &str) -> Self {
        let mut rest = Self::ALL;
        while let [idiom, tail @ ..] = rest {
            if idiom.name().eq_ignore_ascii_case(name) {
                return *idiom;
            }
            rest = tail;
        }
        panic!("a template names an unknown idiom")
    }
}

/// The text before the first `separator`, and after it if there is one.
const fn split(text: &str, separator: u8) -> (&str, Option<&str>) {
    let mut at = 0;
    while at < text.len() {
        if text.as_bytes()[at] == separator {
            return (text.split_at(at).0, Some(text.split_at(at + 1).1));
        }
        at += 1;
    }
    (text, None)
}
