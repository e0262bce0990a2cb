//! The file's header, which says where the routines and their machine code are.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::once;
use core::ops::Range;

use super::reader::Read;
use super::{Reader, Writer};
use crate::op::Width;
use crate::program::{DecodeError, GenBinary, Routine, RoutineKind, Undecodable, Version};

const MAGIC: [u8; 4] = *b"CISA";

/// What the header says of a routine.
pub(crate) struct Entry<'a> {
    /// A function's linkage. A kernel has none.
    pub linkage: Option<u8>,
    pub name: &'a [u8],
    pub body: Range<usize>,
    pub(super) input_offset: u32,
    /// Each piece of machine code, with its platform.
    pub gen_binaries: Vec<(u8, Range<usize>)>,
}

pub(crate) struct Directory<'a> {
    pub(super) file: &'a [u8],
    pub version: Version,
    pub entries: Vec<Entry<'a>>,
    header_end: usize,
    /// The sections in the order of the file, each with its number in the order of the header.
    sections: Vec<(Range<usize>, usize)>,
}

/// The order of a file's sections and the bytes between them, which mean nothing but are kept.
///
/// A section is a routine or a piece of its machine code. By default they follow the header's order
/// with no gaps, as they also do once one is added or removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    /// Each section's number, and the bytes before it.
    sections: Vec<(usize, Vec<u8>)>,
    tail: Vec<u8>,
}

impl<'a> Directory<'a> {
    pub fn read(file: &'a [u8]) -> Read<Self> {
        let mut reader = Reader::new(file, 0..file.len(), Version::LATEST, "file");
        if reader.array() != Ok(MAGIC) {
            return Err(DecodeError { offset: 0, reason: Undecodable::Magic });
        }
        let number = reader.array()?;
        let version = Version::ALL.iter().find(|version| *version.info() == number);
        reader.version =
            *version.ok_or_else(|| reader.error(2, Undecodable::Version(number[0], number[1])))?;
        let mut entries =
            reader.table(Width::U16, "kernels", |reader| reader.entry(None, file.len()))?;
        reader.obsolete(Width::U16, "variables at file scope")?;
        entries.extend(reader.table(Width::U16, "functions", |reader| {
            let linkage = reader.u8()?;
            reader.entry(Some(linkage), file.len())
        })?);

        let ranges = entries
            .iter()
            .flat_map(|e| once(&e.body).chain(e.gen_binaries.iter().map(|gen_| &gen_.1)));
        let mut sections: Vec<_> = ranges.cloned().zip(0..).collect();
        sections.sort_by_key(|(range, _)| (range.start, range.end));
        // Shared bytes would let a small file demand a huge listing.
        let mut end = reader.position();
        for (range, _) in &sections {
            if range.start < end {
                return Err(DecodeError { offset: range.start, reason: Undecodable::Overlap(end) });
            }
            end = range.end;
        }
        Ok(Self { file, version: reader.version, entries, header_end: reader.position(), sections })
    }

    pub fn gen_binaries(&self, entry: &Entry<'_>) -> Vec<GenBinary> {
        let copy = |(platform, range): &(u8, Range<usize>)| GenBinary {
            platform: *platform,
            code: self.file[range.clone()].into(),
        };
        entry.gen_binaries.iter().map(copy).collect()
    }

    pub fn arrangement(&self) -> Arrangement {
        let mut end = self.header_end;
        let sections = self.sections.iter().map(|(range, number)| {
            let gap = core::mem::replace(&mut end, range.end)..range.start;
            (*number, self.file[gap].into())
        });
        Arrangement { sections: sections.collect(), tail: self.file[end..].into() }
    }
}

impl<'a> Reader<'a> {
    fn entry(&mut self, linkage: Option<u8>, file_len: usize) -> Read<Entry<'a>> {
        let name_length = self.number(self.version.name_length())?;
        let name = self.take(name_length as usize)?;
        let body = self.section(file_len)?;
        let input_offset = if linkage.is_none() { self.u32()? } else { 0 };
        self.obsolete(Width::U16, "relocations of variables")?;
        self.obsolete(Width::U16, "relocations of functions")?;
        let gen_binaries = match linkage {
            None => self.table(Width::U8, "Gen binaries", |reader| {
                Ok((reader.u8()?, reader.section(file_len)?))
            })?,
            Some(_) => Vec::new(),
        };
        Ok(Entry { linkage, name, body, input_offset, gen_binaries })
    }

    fn section(&mut self, len: usize) -> Read<Range<usize>> {
        let (start, size) = (self.u32()?, self.u32()?);
        match (start as usize).checked_add(size as usize) {
            Some(end) if end <= len => Ok(start as usize..end),
            _ => Err(self.error(8, Undecodable::Outside { start, size, len })),
        }
    }
}

/// A section to write, and the header's fields that wait for it.
struct Section<'a> {
    content: Content<'a>,
    offset_at: usize,
    size_at: usize,
}

enum Content<'a> {
    Routine { index: usize, input_offset_at: Option<usize> },
    Gen(&'a [u8]),
}

impl Writer {
    /// Writes a whole file, and returns where each routine starts.
    ///
    /// `code` writes the instructions of the routine at an index.
    pub fn file(
        &mut self,
        routines: &[Routine],
        arrangement: &Arrangement,
        mut code: impl FnMut(&mut Self, usize),
    ) -> Vec<usize> {
        let sections = self.header(routines);
        let plain;
        let arrangement = if arrangement.sections.len() == sections.len() {
            arrangement
        } else {
            let sections = (0..sections.len()).map(|number| (number, Vec::new())).collect();
            plain = Arrangement { sections, tail: Vec::new() };
            &plain
        };
        let mut starts = vec![0; routines.len()];
        for (number, gap) in &arrangement.sections {
            self.put(gap);
            let (section, start) = (&sections[*number], self.len());
            match section.content {
                Content::Gen(bytes) => self.put(bytes),
                Content::Routine { index, input_offset_at } => {
                    starts[index] = start;
                    self.routine(&routines[index], input_offset_at, |writer| code(writer, index));
                }
            }
            self.patch(section.offset_at, start);
            self.patch(section.size_at, self.len() - start);
        }
        self.put(&arrangement.tail);
        starts
    }

    fn header<'a>(&mut self, routines: &'a [Routine]) -> Vec<Section<'a>> {
        let (kernels, functions): (Vec<_>, Vec<_>) =
            routines.iter().enumerate().partition(|(_, r)| r.is_kernel());
        let mut sections = Vec::new();
        self.put(&MAGIC);
        self.put(self.version.info());
        let mut entry =
            |writer: &mut Self, &(index, routine): &_| writer.entry(index, routine, &mut sections);
        self.table(Width::U16, "the number of kernels", &kernels, &mut entry);
        self.put(&[0; 2]);
        self.table(Width::U16, "the number of functions", &functions, &mut entry);
        sections
    }

    fn entry<'a>(&mut self, index: usize, routine: &'a Routine, sections: &mut Vec<Section<'a>>) {
        if let RoutineKind::Function { linkage, .. } = routine.kind {
            self.put(&[linkage]);
            self.refuse_if(!routine.gen_binaries.is_empty(), "a function's Gen code");
        }
        self.count(
            self.version.name_length(),
            "the length of a routine's name",
            routine.name.len(),
        );
        self.put(&routine.name);
        let (offset_at, size_at) = (self.reserve(), self.reserve());
        let input_offset_at = routine.is_kernel().then(|| self.reserve());
        sections.push(Section {
            content: Content::Routine { index, input_offset_at },
            offset_at,
            size_at,
        });
        // The two empty tables of relocations.
        self.put(&[0; 4]);
        if routine.is_kernel() {
            self.count(Width::U8, "the number of Gen binaries", routine.gen_binaries.len());
            for binary in &routine.gen_binaries {
                self.put(&[binary.platform]);
                let (offset_at, size_at) = (self.reserve(), self.reserve());
                sections.push(Section { content: Content::Gen(&binary.code), offset_at, size_at });
            }
        }
    }
}
