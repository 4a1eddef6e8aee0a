//! Writing numbers.

/// Bytes, with the format's ways of adding a number.
#[derive(Default)]
pub(super) struct Buffer(pub Vec<u8>);

impl Buffer {
    /// Moves the bytes to a buffer of their size, and keeps the room.
    pub fn take_exactly(&mut self) -> Self {
        let exact = Self(self.0.clone());
        self.0.clear();
        exact
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// The trailing zeros of the first byte count the bytes that follow it.
    #[inline(always)]
    pub fn number(&mut self, value: u64) {
        if value < 0x80 {
            return self.byte((value << 1 | 1) as u8);
        }
        self.long_number(value);
    }

    #[inline]
    fn long_number(&mut self, value: u64) {
        let (length, start) = (value.ilog2() as usize / 7 + 1, self.0.len());
        if length > 8 {
            self.byte(0);
            return self.0.extend_from_slice(&value.to_le_bytes());
        }
        self.0.extend_from_slice(&((value << 1 | 1) << (length - 1)).to_le_bytes());
        self.0.truncate(start + length);
    }

    #[inline]
    pub fn size(&mut self, value: usize) {
        self.number(value as u64);
    }

    #[inline]
    pub fn flagged(&mut self, value: usize, flag: bool) {
        self.number((value as u64) << 1 | u64::from(flag));
    }

    pub fn signed(&mut self, value: i64) {
        self.number((value << 1 ^ value >> 63) as u64);
    }

    pub fn blob(&mut self, bytes: &[u8]) {
        self.size(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    /// Leaves room for the length of what follows, and gives where that starts.
    pub fn open_length(&mut self) -> usize {
        self.0.extend_from_slice(&[0; LENGTH_BYTES]);
        self.0.len()
    }

    /// A number may be longer than it needs to be, so nothing has to move. `elsewhere` more bytes are to be spliced in.
    pub fn close_length(&mut self, start: usize, elsewhere: usize) {
        let encoded = (((self.0.len() - start + elsewhere) as u64) << 1 | 1) << (LENGTH_BYTES - 1);
        self.0[start - LENGTH_BYTES..start].copy_from_slice(&encoded.to_le_bytes()[..LENGTH_BYTES]);
    }
}

/// Enough for 32 GiB.
const LENGTH_BYTES: usize = 5;
