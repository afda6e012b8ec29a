//! The numbers that follow the first line.

use std::io::{self, BufRead, Read};

use crate::error::{Result, require};
use crate::set::Set;

pub(crate) struct Reader<'a> {
    input: &'a mut dyn BufRead,
    /// The last bytes taken from the input, and how many of them are used.
    buffer: Vec<u8>,
    used: usize,
    bytes_before_buffer: u64,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(input: &'a mut dyn BufRead, bytes_read: usize) -> Self {
        Self { input, buffer: vec![], used: 0, bytes_before_buffer: bytes_read as u64 }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.bytes_before_buffer + self.used as u64
    }

    pub(crate) fn is_at_end(&mut self) -> io::Result<bool> {
        if self.used == self.buffer.len() {
            (self.bytes_before_buffer, self.used) = (self.offset(), 0);
            self.buffer.clear();
            (&mut self.input).take(1 << 16).read_to_end(&mut self.buffer)?;
        }
        Ok(self.buffer.is_empty())
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self) -> Result<u8> {
        require(self.used < self.buffer.len() || !self.is_at_end()?, "the file is cut short")?;
        self.used += 1;
        Ok(self.buffer[self.used - 1])
    }

    /// A number below 2^32, in LEB128: seven bits to a byte, lowest first, with the top bit set if more follow.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(u32::try_from(number).or(Err("a number is too large"))? as usize);
            }
        }
        Err("a number is too long".into())
    }

    /// One of `cells`, which is taken out of them.
    #[inline]
    pub(crate) fn cell<const C: usize>(&mut self, cells: &mut Set<C>) -> Result<usize> {
        let cell = self.number()?;
        require(cells.contains(cell), "a cell is taken, repeated or off the board")?;
        *cells = *cells - Set::of(cell);
        Ok(cell)
    }

    /// A set of the numbers below `len`, as one bit for each, lowest first.
    pub(crate) fn bits<const N: usize>(&mut self, len: usize) -> Result<Set<N>> {
        let mut bytes = [[0; 8]; N];
        for byte in &mut bytes.as_flattened_mut()[..len.div_ceil(8)] {
            *byte = self.byte()?;
        }
        Ok(Set::from_words(bytes.map(u64::from_le_bytes)))
    }
}
