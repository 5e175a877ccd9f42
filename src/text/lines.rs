//! Splitting a stream into lines, in bounded memory.

use std::io::{self, ErrorKind};

use super::decode::{self, Source};
use super::error::{Fault, MAX_LINE_BYTES, Place, ReadError};

const LARGEST_READ: usize = 1 << 16;

/// The lines of a source. They may end in LF, CRLF or CR.
pub struct Lines<'a> {
    source: Source<'a>,
    /// Whether the source is gzip; `None` until the first read.
    is_gzip: Option<bool>,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    after_carriage_return: bool,
    at_end: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            is_gzip: None,
            buffer: Vec::new(),
            start: 0,
            after_carriage_return: false,
            at_end: false,
            number: 0,
        }
    }

    /// The next line, without its ending, and where it starts.
    pub fn next_line(&mut self) -> Result<Option<(Place, &[u8])>, ReadError> {
        self.number += 1;
        let place = Place { line: self.number, column: 1 };
        let mut searched = 0;
        loop {
            if self.after_carriage_return && self.start < self.buffer.len() {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_carriage_return = false;
            }
            let rest = &self.buffer[self.start..];
            let ending = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|at| searched + at);
            let length = ending.unwrap_or(rest.len());
            if length > MAX_LINE_BYTES {
                return Err(ReadError::new(place, Fault::LineTooLong));
            }
            if ending.is_some() || self.at_end {
                let (first, exists) = (self.start, !rest.is_empty());
                self.after_carriage_return = rest.get(length) == Some(&b'\r');
                self.start += length + usize::from(ending.is_some());
                return Ok(exists.then(|| (place, &self.buffer[first..first + length])));
            }
            searched = length;
            self.read_more().map_err(|error| ReadError::new(place, self.fault_for(error)))?;
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.is_gzip.is_none() {
            let (source, is_gzip) =
                decode::unwrap(std::mem::replace(&mut self.source, Box::new(io::empty())))?;
            (self.source, self.is_gzip) = (source, Some(is_gzip));
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        // Reads start small, since most texts are one puzzle.
        let (filled, wanted) = (self.buffer.len(), self.buffer.capacity().clamp(512, LARGEST_READ));
        self.buffer.resize(filled + wanted, 0);
        let count = self.source.read(&mut self.buffer[filled..])?;
        self.buffer.truncate(filled + count);
        self.at_end = count == 0;
        Ok(())
    }

    /// Our sources report their own failures as `Other`, so these kinds are the decoder's.
    fn fault_for(&self, error: io::Error) -> Fault {
        let is_corrupt = matches!(
            error.kind(),
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof
        );
        if is_corrupt && self.is_gzip != Some(false) {
            Fault::Gzip(error)
        } else {
            Fault::Io(error)
        }
    }
}
