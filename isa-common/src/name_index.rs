//! Finding a name in any letter case.

/// A case-blind hash index over a list of names, built at compile time.
///
/// `SLOTS` is [`slots_for`] the number of names.
#[derive(Clone, Debug)]
pub struct NameIndex<const SLOTS: usize> {
    names: &'static [&'static str],
    /// One more than a name's place in `names`; 0 is empty.
    slots: [u16; SLOTS],
}

/// The size of a [`NameIndex`] for so many names.
pub const fn slots_for(names: usize) -> usize {
    (names * 3).next_power_of_two()
}

impl<const SLOTS: usize> NameIndex<SLOTS> {
    /// Builds the index. Use it in a `const` or `static`.
    ///
    /// # Panics
    /// When two names differ only in case or not at all, or `SLOTS` is too small.
    pub const fn new(names: &'static [&'static str]) -> Self {
        assert!(names.len() < SLOTS && names.len() < u16::MAX as usize);
        let mut slots = [0; SLOTS];
        let mut row = 0;
        while row < names.len() {
            let mut slot = hash(names[row]) % SLOTS;
            while slots[slot] != 0 {
                assert!(
                    !names[slots[slot] as usize - 1].eq_ignore_ascii_case(names[row]),
                    "two rows of this table have the same name"
                );
                slot = (slot + 1) % SLOTS;
            }
            row += 1;
            slots[slot] = row as u16;
        }
        Self { names, slots }
    }

    /// The name's place in the list.
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let mut slot = hash(name) % SLOTS;
        loop {
            let row = usize::from(self.slots[slot]).checked_sub(1)?;
            if same_name(self.names[row].as_bytes(), name.as_bytes()) {
                return Some(row);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}

/// Case-blind equality that is cheapest when the case agrees, as it nearly always does.
#[inline]
pub(crate) fn same_name(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| a == b || (a ^ b == b'a' - b'A' && a.is_ascii_alphabetic()))
}

#[inline]
const fn hash(name: &str) -> usize {
    let (mut hash, mut rest) = (0u32, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = hash.wrapping_mul(33) ^ (*byte | (b'a' - b'A')) as u32;
        rest = tail;
    }
    (hash.wrapping_mul(0x9e37_79b9) >> 16) as usize
}
