//! The memory that files are read into.

use std::io::{self, Read};

use memmap2::MmapMut;

/// Holds most shaders.
const FIRST_BYTES: usize = 64 << 10;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Holds one file at a time. A `Vec` would take a page fault for every 4 KB, which costs a third of
/// the time to list them.
#[derive(Default)]
pub struct Buffer(Option<MmapMut>);

impl Buffer {
    /// Reads to the end, or gives `None` if there are more than `limit` bytes.
    ///
    /// `size` tells how many to expect. It is asked only when they don't fit.
    pub fn read(
        &mut self,
        mut source: impl Read,
        size: impl Fn() -> io::Result<u64>,
        limit: usize,
    ) -> io::Result<Option<&[u8]>> {
        let memory = match &mut self.0 {
            Some(memory) => memory,
            none => none.insert(MmapMut::map_anon(FIRST_BYTES)?),
        };
        let mut len = 0;
        while len <= limit {
            if len == memory.len() {
                let Some(size) = usize::try_from(size()?).ok().filter(|size| *size <= limit) else {
                    break;
                };
                // The byte after the last is for the read that finds the end.
                let mut larger = huge_pages(size.max(len * 2).min(limit) + 1)?;
                larger[..len].copy_from_slice(memory);
                *memory = larger;
            }
            match source.read(&mut memory[len..]) {
                Ok(0) => return Ok(Some(&memory[..len])),
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

fn huge_pages(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE_BYTES))?;
    // This is only advice: small pages hold the same bytes.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_every_byte_up_to_the_limit_whatever_size_was_promised() {
        let limit = HUGE_PAGE_BYTES * 2;
        let bytes: Vec<u8> = (0..=limit).map(|index| (index % 251) as u8).collect();
        let mut used = Buffer::default();
        for len in [0, FIRST_BYTES, 1, HUGE_PAGE_BYTES, FIRST_BYTES + 1, limit, limit + 1, 7] {
            for promised in [0, len / 2, len, limit] {
                for buffer in [&mut Buffer::default(), &mut used] {
                    let (start, rest) = bytes[..len].split_at(len / 3);
                    let read = buffer.read(start.chain(rest), || Ok(promised as u64), limit);
                    let expected = Some(&bytes[..len]).filter(|_| len <= limit);
                    assert!(read.unwrap() == expected, "{len} bytes, {promised} promised");
                }
            }
        }
    }
}
