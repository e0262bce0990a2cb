//! A layout as a bit diagram.

use core::fmt::{self, Display, Formatter, Write};

use super::{Bits, each_char, joined, kind_name, len, try_walk};
use crate::layout::{Kind, Layout, Place, Role};

/// The most bits side by side.
const BAND: u32 = 32;

// Lengths in pixels.
const BIT: u32 = 26;
const MARGIN: u32 = 14;
const LINE: u32 = 12;
const CAPTION: u32 = 16;
const CELL: u32 = 30;
const GAP: u32 = 6;

/// The card is opaque, so that the diagram is legible on a page of either colour.
const STYLE: &str = "\
.gpu-instr text{font:11px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#1f2328;\
text-anchor:middle}\
.gpu-instr .title{font-size:13px;font-weight:bold;text-anchor:start}\
.gpu-instr .caption{font-weight:bold;text-anchor:start;fill:#0550ae}\
.gpu-instr .note{text-anchor:start}\
.gpu-instr .bit{font-size:9px}.gpu-instr .bit,.gpu-instr .faint{fill:#59636e}\
.gpu-instr rect,.gpu-instr path{stroke:#59636e;fill:#fff}.gpu-instr .card{stroke:#d1d9e0}\
.gpu-instr .group{fill:#ddf4ff}.gpu-instr .tag{fill:#fff1b3}.gpu-instr .part{fill:#dafbe1}\
.gpu-instr .unused{fill:#e9ecef}
@media(prefers-color-scheme:dark){\
.gpu-instr text{fill:#f0f6fc}.gpu-instr .caption{fill:#79c0ff}\
.gpu-instr .bit,.gpu-instr .faint{fill:#aab2bd}\
.gpu-instr rect,.gpu-instr path{stroke:#9198a1;fill:#0d1117}.gpu-instr .card{stroke:#3d444d}\
.gpu-instr .group{fill:#12304f}.gpu-instr .tag{fill:#4d3d0c}.gpu-instr .part{fill:#143d22}\
.gpu-instr .unused{fill:#262c36}}";

/// A bit diagram in the style of a hardware manual, with the highest bit on the left.
///
/// Each 32 bits have a row. A nested struct is opened in a row below, and a union in a row for
/// each member. Tags and `must_be` fields show their bits.
#[derive(Clone, Copy, Debug)]
pub struct Svg(pub &'static Layout);

impl Display for Svg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = Canvas::draw(&mut Nowhere, self.0)?;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gpu-instr\" role=\"img\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>The bits of {}</title>\n<style>{STYLE}</style>\n\
             <rect class=\"card\" x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"6\"/>",
            escaped(self.0),
            width - 1,
            height - 1,
        )?;
        Canvas::draw(f, self.0)?;
        writeln!(f, "</svg>")
    }
}

struct Nowhere;

impl Write for Nowhere {
    fn write_str(&mut self, _: &str) -> fmt::Result {
        Ok(())
    }
}

/// A field with what to call it.
#[derive(Clone, Copy)]
struct Cell {
    place: Place,
    name: &'static str,
    index: Option<u32>,
}

impl Display for Cell {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(f, "[{index}]"))
    }
}

impl Cell {
    /// Its fields, members or elements that have bits of their own.
    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let Self { place, name, .. } = self;
        let cell = |place, name, index| Self { place, name, index };
        let fields = place.layout.fields().iter();
        let elements = (0..).map_while(move |n| Some(cell(place.element(n)?, name, Some(n))));
        (fields.map(move |field| cell(place.child(field), field.name, None)))
            .chain(elements)
            .filter(|cell| cell.place.takes_space())
    }

    fn is_group(self) -> bool {
        matches!(self.place.role, Role::Plain | Role::Member | Role::Fallback)
            && self.children().next().is_some()
    }

    fn is_union(self) -> bool {
        matches!(self.place.layout.kind, Kind::Union { .. })
    }

    fn fixed(self) -> Option<u128> {
        match self.place.role {
            Role::Tag(value) | Role::MustBe(value) => Some(value),
            _ => None,
        }
    }

    /// Its name on one line, or on two that are as short as a break after a `_` makes them.
    fn lines(self, room: u32) -> [Option<Self>; 2] {
        let name = self.name;
        let breaks = name.match_indices('_').map(|(at, _)| at + 1);
        let breaks = breaks.filter(|at| (2..name.len()).contains(at));
        match breaks.min_by_key(|at| (*at).max(name.len() - at)) {
            Some(at) if text_width(self) > room => {
                let (first, name) = name.split_at(at);
                let first = Self { name: first, index: None, ..self };
                [Some(first), Some(Self { name, ..self })]
            }
            _ => [Some(self), None],
        }
    }

    /// The length of its longest line, given so much room.
    fn label_width(self, room: u32) -> u32 {
        let lines = self.lines(room).into_iter().flatten();
        lines.map(text_width).max().unwrap_or(0)
    }
}

/// With a little room at both ends.
fn text_width(text: impl Display) -> u32 {
    len(text) as u32 * 20 / 3 + 4
}

struct Canvas<'a> {
    out: &'a mut dyn Write,
    /// The bits of a full row.
    band: u32,
    /// The lowest bit of the rows being drawn.
    low: u32,
    /// How far right anything reaches.
    right: u32,
}

type Bottom = Result<u32, fmt::Error>;

impl Canvas<'_> {
    /// Draws all, and returns the width and height.
    fn draw(out: &mut dyn Write, layout: &'static Layout) -> Result<(u32, u32), fmt::Error> {
        let band = layout.bits.min(BAND);
        let right = MARGIN + band * BIT;
        let mut canvas = Canvas { out, band, low: 0, right };
        let (place, name) = (layout.place(), layout.name);
        let word = Cell { place, name, index: None };
        let title = format_args!("{layout}: {}, {} bits", kind_name(layout), layout.bits);
        let mut y = canvas.line("title", MARGIN, MARGIN - 4, title, 8)? + GAP;
        if word.is_union() {
            // Each member's rows stay together.
            for member in word.children() {
                y = canvas.line("caption", MARGIN, y, member, 7)?;
                y = canvas.bands(member, y)?;
            }
        } else {
            y = canvas.bands(word, y)?;
        }
        try_walk(layout, |node| {
            if let Role::Join(parts) = node.role {
                let parts = joined(parts.iter().rev().map(|part| part.name), ", ");
                let note = format_args!("{node}: {} = {{{parts}}}", node.layout);
                y = canvas.line("note", MARGIN, y, note, 7)?;
            }
            Ok(true)
        })?;
        Ok((canvas.right + MARGIN, y + GAP))
    }

    /// A line of text whose characters are at most `pitch` wide.
    fn line(&mut self, class: &str, x: u32, y: u32, text: impl Display, pitch: u32) -> Bottom {
        self.right = self.right.max(x + len(&text) as u32 * pitch);
        self.text(class, x, y + CAPTION - 3, text)?;
        Ok(y + CAPTION)
    }

    fn text(&mut self, class: &str, x: u32, y: u32, text: impl Display) -> fmt::Result {
        let text = escaped(text);
        match class {
            "" => writeln!(self.out, "<text x=\"{x}\" y=\"{y}\">{text}</text>"),
            _ => writeln!(self.out, "<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{text}</text>"),
        }
    }

    fn bands(&mut self, word: Cell, mut y: u32) -> Bottom {
        for low in (0..word.place.width()).step_by(BAND as usize) {
            self.low = low;
            y = self.open(word, y)? + 2 * GAP;
        }
        Ok(y)
    }

    /// The lowest and highest of a cell's bits that are in this band.
    fn span(&self, cell: Cell) -> Option<(u32, u32)> {
        let end = (cell.place.lsb + cell.place.width()).min(self.low + self.band);
        let lsb = cell.place.lsb.max(self.low);
        (lsb < end).then(|| (lsb, end - 1))
    }

    /// The left edge of a bit.
    fn x(&self, bit: u32) -> u32 {
        MARGIN + (self.low + self.band - 1 - bit) * BIT
    }

    /// Draws what is within a cell.
    fn open(&mut self, cell: Cell, mut y: u32) -> Bottom {
        let Some((_, msb)) = self.span(cell) else {
            return Ok(y);
        };
        if !cell.is_group() {
            return self.row([cell].into_iter(), y);
        }
        if cell.is_union() {
            for member in cell.children() {
                if member.is_group() {
                    y = self.line("caption", self.x(msb), y, format_args!("{cell}.{member}"), 7)?;
                }
                y = self.open(member, y)?;
            }
            return Ok(y);
        }
        let below = self.row(cell.children(), y)?;
        let mut groups = cell.children().filter(|child| child.is_group());
        groups.try_fold(below, |bottom, group| Ok(bottom.max(self.open(group, below)?)))
    }

    /// Cells side by side, under their bit numbers.
    fn row(&mut self, cells: impl Iterator<Item = Cell> + Clone, y: u32) -> Bottom {
        let heights = cells.clone().filter_map(|cell| {
            let (lsb, msb) = self.span(cell)?;
            let room = (msb + 1 - lsb) * BIT;
            let is_upright = cell.label_width(room) > room && !cell.name.starts_with('_');
            is_upright.then(|| cell.label_width(3 * CELL) + 8)
        });
        let (top, height) = (y + LINE, heights.fold(CELL, u32::max));
        for cell in cells {
            if let Some((lsb, msb)) = self.span(cell) {
                self.frame(cell, (lsb, msb), top, height)?;
                self.label(cell, (lsb, msb), top, height)?;
            }
        }
        Ok(top + height + GAP)
    }

    fn frame(&mut self, cell: Cell, (lsb, msb): (u32, u32), y: u32, height: u32) -> fmt::Result {
        let (x, width) = (self.x(msb), (msb + 1 - lsb) * BIT);
        let class = match cell.place.role {
            Role::Tag(_) => " class=\"tag\"",
            Role::MustBe(_) | Role::Padding => " class=\"unused\"",
            Role::Part => " class=\"part\"",
            _ if cell.is_group() => " class=\"group\"",
            _ => "",
        };
        let tip = format_args!("{cell}: {}, {}", cell.place.layout, Bits(cell.place));
        writeln!(
            self.out,
            "<rect{class} x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\
             <title>{}</title></rect>",
            escaped(tip),
        )?;
        self.text("bit", x + BIT / 2, y - 3, msb)?;
        if msb == lsb {
            return Ok(());
        }
        self.text("bit", self.x(lsb) + BIT / 2, y - 3, lsb)?;
        write!(self.out, "<path d=\"M{x} {}", y + height)?;
        for _ in lsb..msb {
            write!(self.out, "m{BIT} -3v3")?;
        }
        writeln!(self.out, "\"/>")
    }

    fn label(&mut self, cell: Cell, (lsb, msb): (u32, u32), top: u32, height: u32) -> fmt::Result {
        let room = (msb + 1 - lsb) * BIT;
        let (x, y) = (self.x(msb) + room / 2, top + height / 2);
        let class = if cell.name.starts_with('_') { "faint" } else { "" };
        if let Some(value) = cell.fixed() {
            let name = cell.name.trim_start_matches('_');
            let has_name = text_width(name) <= room;
            if has_name {
                self.text("faint", x, y - 4, name)?;
            }
            return (lsb..=msb).try_for_each(|bit| {
                let digit = value >> (bit - cell.place.lsb) & 1;
                self.text("", self.x(bit) + BIT / 2, y + if has_name { 9 } else { 4 }, digit)
            });
        }
        let fits = cell.label_width(room) <= room;
        if !fits && cell.name.starts_with('_') {
            return Ok(());
        }
        if !fits {
            writeln!(self.out, "<g transform=\"rotate(-90 {x} {y})\">")?;
        }
        match cell.lines(if fits { room } else { height - 8 }) {
            [Some(first), Some(second)] => {
                self.text(class, x, y - 3, first)?;
                self.text(class, x, y + 8, second)?;
            }
            _ => self.text(class, x, y + 4, cell)?,
        }
        self.out.write_str(if fits { "" } else { "</g>\n" })
    }
}

fn escaped(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        each_char(&text, |character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to write these.
            ..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    })
}
