//! Compile errors with computed numbers. A constant can panic with one `&str`, but can't format.

/// A message under construction. What exceeds its buffer is left out.
pub(super) struct Message {
    bytes: [u8; 512],
    len: usize,
}

impl Message {
    pub(super) const fn new(text: &str) -> Self {
        Self { bytes: [0; 512], len: 0 }.text(text)
    }

    const fn push(mut self, bytes: &[u8]) -> Self {
        let free = self.bytes.split_at_mut(self.len).1;
        if let Some((room, _)) = free.split_at_mut_checked(bytes.len()) {
            room.copy_from_slice(bytes);
            self.len += bytes.len();
        }
        self
    }

    pub(super) const fn text(self, text: &str) -> Self {
        self.push(text.as_bytes())
    }

    const fn digits(self, number: u128) -> Self {
        let message = if number < 10 { self } else { self.digits(number / 10) };
        message.push(&[b'0' + (number % 10) as u8])
    }

    pub(super) const fn number(self, number: i128) -> Self {
        self.text(if number < 0 { "-" } else { "" }).digits(number.unsigned_abs())
    }

    pub(super) const fn count(self, number: u32) -> Self {
        self.digits(number as u128)
    }

    #[track_caller]
    pub(super) const fn fail(self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => panic!("invalid layout"),
        }
    }
}
